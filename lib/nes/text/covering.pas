{ Keeping sprites out of windows. The PPU cannot cut a sprite, so each hardware sprite that touches a window is hidden.
  Its Y is kept, for a list that is shown again and for a sprite with a handle. }
unit covering;
{$mode objfpc}

interface

uses facts, hardware_sprites, layers, sprite_list, windows;

{ ==== For the other parts ==== }

{ Before the sprite list is finished, and after the windows have had their step. }
procedure UncoverSprites;
procedure CoverSprites;

procedure StartCoveringFrame;

implementation

const
  { A Y below the picture that a program has no reason to give. }
  Covered = $F5;
  HasGuests = used(in_window);

var
  CoveredYs: array[0..ListSlotsEnd - ord(ListSlotsEnd > 0)] of byte;
  IsAnyCovered: boolean;
  { The window that sprites with in_window lie on: the one that was current when their frame began. }
  HostWindow, NextHostWindow: byte;

procedure StartCoveringFrame; inline;
begin
  if HasGuests then NextHostWindow := Current;
end;

procedure UncoverSprites; noinline;
var
  At, Past: byte;
begin
  Past := ListSlotsEnd;
  if HasSpriteList and HasNewList then
  begin
    Past := FirstListSlot;
    if HasGuests then HostWindow := NextHostWindow;
  end;
  if not IsAnyCovered then exit;
  IsAnyCovered := false;
  At := byte(4 * Past);
  if Past <> 0 then
    repeat
      At := byte(At - 4);
      if Oam[At] = Covered then Oam[At] := CoveredYs[At shr 2];
    until At = 0;
  ChangedSprite := 0;
end;

{ A sprite starts on the line after its Y. }
procedure CoverWindow(Window, Rows: byte); inline;
var
  Left, Right, Top, Bottom, At, Y: byte;
begin
  Left := ScreenXs[Window];
  Right := byte(Left + 8 * Widths[Window] - 1);
  if Left < 7 then Left := 0 else dec(Left, 7);
  Top := ScreenYs[Window];
  Bottom := byte(Top + 8 * Rows - 2);
  if Top < SpriteHeight then Top := 0 else dec(Top, SpriteHeight);
  if ListSlotsEnd = 0 then exit;
  At := byte(4 * ListSlotsEnd);
  repeat
    At := byte(At - 4);
    Y := Oam[At];
    if (Y > Bottom) or (Y < Top) or (Oam[At + FieldX] < Left) or (Oam[At + FieldX] > Right) then continue;
    if HasGuests and (Window <= HostWindow) and (Oam[At + FieldAttributes] and in_window <> 0) then continue;
    CoveredYs[At shr 2] := Y;
    Oam[At] := Covered;
    IsAnyCovered := true;
    ChangedSprite := 0;
  until At = 0;
end;

{ Otherwise a list that is shown again would leave them on the scene, or on the next window. }
procedure DismissGuests; inline;
const
  BelowPicture = $FF;
var
  Slot: byte;
begin
  if (HostWindow = 0) or (HostWindow < Depth) or (HostWindow = Depth) and (Motion <> Closing) then exit;
  HostWindow := 0;
  for Slot := ListSlotsEnd downto FirstListSlot + 1 do
    if Oam[byte(4 * Slot - 4) + FieldAttributes] and in_window <> 0 then Oam[byte(4 * Slot - 4)] := BelowPicture;
  ChangedSprite := 0;
end;

procedure CoverSprites; noinline;
var
  Window, Rows: byte;
begin
  if HasGuests then DismissGuests;
  for Window := Depth downto 1 do
  begin
    Rows := Heights[Window];
    if (Window = Depth) and (Motion <> Still) then Rows := DrawnRows + 2 * ord(DrawnColumns <> 0);
    if Rows <> 0 then CoverWindow(Window, Rows);
  end;
end;

end.
