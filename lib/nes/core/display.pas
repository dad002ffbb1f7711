{ The state that every NMI ends by giving back to the PPU: control, scroll and mask. }
unit display;
{$mode objfpc}

interface

uses boards, facts, hardware, hardware_sprites, maps, region, screens, showing, splits, tiles, view, windows;

{ ---- Scroll and tints ---- }

const
  { Bits for set_emphasis. Join them with `or`. }
  tint_none = byte($00);
  tint_red = byte($20);
  tint_green = byte($40);
  tint_blue = byte($80);

{ Tints the whole picture, by dimming the other primaries. }
procedure set_emphasis([wraps] Tints: byte); [in_vblank, in_split(tint, EmphasisBelow)];

{ Shows every colour as the grey of its row. }
procedure set_grayscale(Enabled: boolean); [in_vblank, in_split(tint, GrayscaleBelow)];

{ Scrolls the background, from the next frame on. Y is 0 to 239: more shows two rows of rubbish at the top. }
procedure set_scroll([wraps] X, Y: byte); [arity(E3046), in_vblank, in_split(scroll, ScrollBelow)];

{ Hides all sprites, or shows them again. In a split it keeps them out of a status bar. }
procedure show_sprites(Enabled: boolean); [in_vblank, in_split(tint, SpritesBelow)];

{ ==== For the other parts ==== }

const
  ControlNmi = $80;
  MaskGrayscale = $01;
  MaskSprites = $14;
  MaskLayers = MaskBackground or MaskSprites * ord(HasSprites);

var
  ScrollX, ScrollY, NextScrollX, NextScrollY: byte;
  MaskTints, MaskGray, MaskHidden: byte;
  { One of those three has been set, and the splits have not yet seen it. }
  IsMaskChanged: boolean;

procedure TakeScroll;

{ Before the VBlank callback and after it. A scroll that it sets shows at once, even in a frame that is held. }
procedure WatchCallbackScroll;
function HasCallbackScrolled: boolean;

{ A PAL or Dendy PPU has the bits for red and green the other way round. }
function TintBits(Tints: byte): byte;

function ShownLayers: byte;
function PictureControl: byte;

{ Writes to PpuAddress share a register with the scroll, so this follows all of them. }
procedure RestoreDisplay;

implementation

const
  ControlSpriteTable = $08;
  MaskBackground = $0A;
  WatchesScroll = HoldsFrames and used_in_vblank(set_scroll);

var
  IsNextScrollWhole, IsScrollFresh: boolean;

procedure set_scroll(X, Y: byte);
begin
  if HasWindows and IsViewHeld then
  begin
    HeldScrollX := X;
    HeldScrollY := Y;
    exit;
  end;
  IsNextScrollWhole := false;
  NextScrollX := X;
  NextScrollY := Y;
  IsNextScrollWhole := true;
  if WatchesScroll then IsScrollFresh := true;
  if Y >= 240 then LossPort := LostScroll;
end;

procedure WatchCallbackScroll; inline;
begin
  if WatchesScroll then IsScrollFresh := false;
end;

function HasCallbackScrolled: boolean; inline;
begin
  Result := WatchesScroll and IsScrollFresh;
end;

procedure TakeScroll; inline;
begin
  if not IsNextScrollWhole or HasMaps and IsMapShown then exit;
  ScrollX := NextScrollX;
  ScrollY := NextScrollY;
end;

function TintBits(Tints: byte): byte; inline;
begin
  Result := Tints and (tint_red or tint_green or tint_blue);
  if ((Tints and tint_red = 0) <> (Tints and tint_green = 0)) and (ConsoleRegion <> ntsc) then
    Result := Result xor (tint_red or tint_green);
end;

procedure set_emphasis(Tints: byte);
begin
  MaskTints := TintBits(Tints);
  if HoldsSplitValues then IsMaskChanged := true;
end;

procedure set_grayscale(Enabled: boolean);
begin
  MaskGray := ord(Enabled) and MaskGrayscale;
  if HoldsSplitValues then IsMaskChanged := true;
end;

function ShownLayers: byte; inline;
begin
  if HasMaps and not MirrorsVertically then Result := MaskLayers and not HiddenEdge else Result := MaskLayers;
end;

procedure show_sprites(Enabled: boolean);
begin
  MaskHidden := BitIf(not Enabled, MaskSprites);
  if HoldsSplitValues then IsMaskChanged := true;
end;

function PictureControl: byte; inline;
begin
  Result := ControlNmi or SpriteControl;
  if HasMaps then Result := Result or TopTable;
  if SplitClock = ClockIrq then exit(Result or ControlSpriteTable);
  if ScenesUseBothTables then Result := Result or ScreenControl;
end;

procedure RestoreDisplay;
var
  Mask: byte;
begin
  PpuControl := PictureControl;
  if Scrolls then
  begin
    PpuScroll := ScrollX;
    PpuScroll := ScrollY;
  end
  else
  begin
    PpuScroll := 0;
    PpuScroll := 0;
  end;
  Mask := ShownLayers;
  if used(show_sprites) then Mask := Mask and not MaskHidden;
  if used(set_emphasis) then Mask := Mask or MaskTints;
  if used(set_grayscale) then Mask := Mask or MaskGray;
  PpuMask := Mask;
end;

end.
