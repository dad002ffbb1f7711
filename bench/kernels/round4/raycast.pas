{ A first-person maze: casts a ray for each column of tiles and draws the walls into a buffer. }
program Raycast;
{$I ../port.inc}
const
  Columns = 24;
  ViewRows = 16;
  { 256 / cos, capped, for the 33 angles of a quarter turn. }
  Secant: array[0..32] of word = (256, 256, 257, 259, 261, 264, 268, 272, 277, 283, 290, 298, 308, 319, 331, 346,
    362, 381, 404, 430, 461, 498, 543, 599, 669, 760, 882, 1054, 1312, 1745, 2612, 5217, 8191);
var
  Maze: array[0..255] of byte;
  View: array[0..Columns * ViewRows - 1] of byte;
  PosX, PosY, Distance, W: word;
  Facing, WallKind, Pass, N: byte;

{ Span * Fraction / 256, without leaving 16 bits. }
function Part(Span: word; Fraction: byte): word;
begin
  Result := word(hi(Span)) * Fraction + (word(lo(Span)) * Fraction) shr 8;
end;

procedure Cast(Angle: byte);
var
  Cell, Turn, FracX, FracY: byte;
  StepX, StepY: shortint;
  DeltaX, DeltaY, NextX, NextY: word;
begin
  Turn := Angle and 31;
  if Angle and 32 <> 0 then Turn := 32 - Turn;
  DeltaX := Secant[Turn];
  DeltaY := Secant[32 - Turn];
  FracX := lo(PosX);
  FracY := lo(PosY);
  StepX := -1;
  StepY := -16;
  if (Angle + 32) and 64 = 0 then
  begin
    StepX := 1;
    FracX := 255 - FracX;
  end;
  if Angle and 64 = 0 then
  begin
    StepY := 16;
    FracY := 255 - FracY;
  end;
  NextX := Part(DeltaX, FracX);
  NextY := Part(DeltaY, FracY);
  Cell := hi(PosY) shl 4 + hi(PosX);
  repeat
    if NextX < NextY then
    begin
      Cell := Cell + StepX;
      Distance := NextX;
      inc(NextX, DeltaX);
      WallKind := 0;
    end
    else
    begin
      Cell := Cell + StepY;
      Distance := NextY;
      inc(NextY, DeltaY);
      WallKind := 8;
    end;
  until Maze[Cell] <> 0;
  inc(WallKind, Maze[Cell]);
end;

procedure DrawColumn(Column: byte);
var
  Height, Whole, Row, Tile: byte;
  Start: word;
begin
  if Distance < 256 then Height := 64 else Height := 16384 div Distance;
  Whole := Height shr 3;
  Start := Column * ViewRows;
  for Row := 0 to 7 do
  begin
    if Row < Whole then Tile := WallKind shl 3
    else if Row = Whole then Tile := WallKind shl 3 + (Height and 7)
    else Tile := 0;
    View[Start + 7 - Row] := Tile;
    View[Start + 8 + Row] := Tile or $80;
  end;
end;

procedure Render;
var
  Column: byte;
begin
  for Column := 0 to Columns - 1 do
  begin
    Cast((Facing + Column + 128 - Columns div 2) and 127);
    DrawColumn(Column);
  end;
end;

begin
  for N := 0 to 255 do
    if (N < 16) or (N >= 240) or (N and 15 = 0) or (N and 15 = 15) then Maze[N] := 1
    else if Rand < 36 then Maze[N] := 2 + (N and 3);
  for Pass := 1 to 8 do
  begin
    repeat
      PosX := RandWord and $0FFF;
      PosY := RandWord and $0FFF;
    until Maze[hi(PosY) * 16 + hi(PosX)] = 0;
    Facing := Rand and 127;
    StartCount;
    Render;
    StopCount;
    for W := 0 to High(View) do Mix(View[W]);
  end;
  Finish;
end.
