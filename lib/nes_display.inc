{ The state that every NMI ends by giving back to the PPU: control, scroll and mask. }

const
  ControlNmi = $80;
  MaskGrayscale = $01;
  MaskBackground = $0A;
  MaskSprites = $14;

var
  ScrollX, ScrollY, NextScrollX, NextScrollY: byte;
  IsNextScrollWhole: boolean;
  MaskTints, MaskGray: byte;

procedure set_scroll(X, Y: byte);
begin
  IsNextScrollWhole := false;
  NextScrollX := X;
  NextScrollY := Y;
  IsNextScrollWhole := true;
end;

procedure TakeScroll; inline;
begin
  if not IsNextScrollWhole then exit;
  ScrollX := NextScrollX;
  ScrollY := NextScrollY;
end;

procedure set_emphasis(Tints: byte);
begin
  MaskTints := Tints and (tint_red or tint_green or tint_blue);
end;

procedure set_grayscale(Enabled: boolean);
begin
  MaskGray := ord(Enabled) and MaskGrayscale;
end;

function PictureControl: byte; inline;
begin
  Result := ControlNmi or SpriteControl;
  if ScreensUseBothTables then Result := Result or ScreenControl;
end;

{ Writes to PpuAddress share a register with the scroll, so this follows all of them. }
procedure RestoreDisplay;
var
  Mask: byte;
begin
  PpuControl := PictureControl;
  if used(set_scroll) then
  begin
    PpuScroll := ScrollX;
    PpuScroll := ScrollY;
  end
  else
  begin
    PpuScroll := 0;
    PpuScroll := 0;
  end;
  Mask := MaskBackground or MaskSprites * ord(HasSprites);
  if used(set_emphasis) then Mask := Mask or MaskTints;
  if used(set_grayscale) then Mask := Mask or MaskGray;
  PpuMask := Mask;
end;
