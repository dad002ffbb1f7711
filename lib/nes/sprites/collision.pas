{ Rectangles, and the collision map. Most tests fail, so the cheapest way to fail comes first. }
unit collision;
{$mode objfpc}

interface

uses facts, hardware_sprites, metasprites;

{ ---- Collision ---- }

{ Whether a pixel is in a rectangle. A rectangle ends at the edges of the 256 by 256 plane, and does not wrap. }
function point_in_rect(X, Y: byte; [mismatch(E4004)] const Box: nes_rect): boolean; [no_picture];

{ Whether two rectangles share a pixel. Touching is not enough. }
function collides([mismatch(E4004)] const A, B: nes_rect): boolean; [no_picture];

{ The same as collides. }
function overlaps(const A, B: nes_rect): boolean; [no_picture];

{ A rectangle placed from a sprite's position, and cut to the plane; all zero if nothing is left. }
procedure sprite_bounds(Slot: sprite; [wraps] OffsetX, OffsetY: byte; Width, Height: byte; out Box: nes_rect);

{ The collision box of a metasprite's frame, flipped with it and cut to the plane; all zero if nothing is left. }
procedure metasprite_bounds(Which: metasprite; out Box: nes_rect);

{ Whether the --collision-map file marks the tile under a pixel as solid. }
function background_collision(X, Y: byte): boolean; [no_picture, needs(collision_map)];

implementation

{ Written by src/assets/catalog/tables.c. }
const
  { A bit for each tile, row by row. The leftmost of eight is bit 0. }
  CollisionMap: TByteTable = (0); [generated];

{ Whether a stretch is not empty, and ends by 256. }
function Fits(Start, Size: byte): boolean; inline;
begin
  Result := (Size <> 0) and (byte(Size - 1) <= not Start);
end;

function IsInPlane(const Box: nes_rect): boolean; inline;
begin
  Result := Fits(Box.X, Box.Width) and Fits(Box.Y, Box.Height);
end;

{ In 0.5 a box that leaves the plane touches nothing. Its tests can then leave out the second comparison, since in a
  stretch that fits, a point before the start wraps to a distance beyond the size. }
function Covers(Start, Size, Point: byte): boolean; inline;
begin
  Result := (byte(Point - Start) < Size) and (IsOldDialect or (Point >= Start));
end;

function CanTouch(const Box: nes_rect): boolean; inline;
begin
  if IsOldDialect then Result := IsInPlane(Box) else Result := (Box.Width <> 0) and (Box.Height <> 0);
end;

function point_in_rect(X, Y: byte; const Box: nes_rect): boolean; inline;
begin
  Result := Covers(Box.X, Box.Width, X) and Covers(Box.Y, Box.Height, Y) and (not IsOldDialect or IsInPlane(Box));
end;

function collides(const A, B: nes_rect): boolean; inline;
begin
  Result := (Covers(A.Y, A.Height, B.Y) or Covers(B.Y, B.Height, A.Y))
    and (Covers(A.X, A.Width, B.X) or Covers(B.X, B.Width, A.X)) and CanTouch(A) and CanTouch(B);
end;

function overlaps(const A, B: nes_rect): boolean; inline;
begin
  Result := collides(A, B);
end;

{ A stretch that is wholly outside is left as it is. }
procedure CutToPlane(var Start: word; var Size: byte); inline;
begin
  if (hi(Start) = $FF) and (Size > byte(-Start)) then
  begin
    Size := byte(Size + Start);
    Start := 0;
  end
  else if (hi(Start) = 0) and (Size <> 0) and not Fits(lo(Start), Size) then
    Size := byte(-Start);
end;

procedure PlaceBox(Left, Top: word; Width, Height: byte; out Box: nes_rect); inline;
begin
  if not IsOldDialect then
  begin
    CutToPlane(Left, Width);
    CutToPlane(Top, Height);
  end;
  if (hi(Left) = 0) and (hi(Top) = 0) and Fits(lo(Left), Width) and Fits(lo(Top), Height) then
  begin
    Box.X := lo(Left);
    Box.Y := lo(Top);
    Box.Width := Width;
    Box.Height := Height;
  end
  else
  begin
    Box.X := 0;
    Box.Y := 0;
    Box.Width := 0;
    Box.Height := 0;
  end;
end;

procedure sprite_bounds(Slot: sprite; OffsetX, OffsetY, Width, Height: byte; out Box: nes_rect);
begin
  PlaceBox(Oam[OffsetOf(Slot) + FieldX] + OffsetX, SpriteY[byte(Slot)] + OffsetY, Width, Height, Box);
end;

{ Offset has 128 added, as a part's has. }
function BoxStart(Anchor, Offset, Size: byte; Flipped: boolean): word;
begin
  if Flipped then Offset := byte(-Offset - Size);
  Result := word(Anchor + Offset - 128);
end;

procedure metasprite_bounds(Which: metasprite; out Box: nes_rect);
var
  Actor, Frame, Width, Height: byte;
begin
  Actor := byte(Which);
  Frame := Actors[Actor].Frame;
  Width := FrameBoxWidth[Frame];
  Height := FrameBoxHeight[Frame];
  PlaceBox(BoxStart(Actors[Actor].X, FrameBoxX[Frame], Width, Actors[Actor].Flips and FlipHorizontal <> 0),
    BoxStart(Actors[Actor].Y, FrameBoxY[Frame], Height, Actors[Actor].Flips and FlipVertical <> 0), Width, Height, Box);
end;

function background_collision(X, Y: byte): boolean;
const
  ColumnBit: array[0..7] of byte = ($01, $02, $04, $08, $10, $20, $40, $80);
begin
  Result := (Y < 240) and (CollisionMap[(Y and $F8) shr 1 or X shr 6] and ColumnBit[X shr 3 and 7] <> 0);
end;

end.
