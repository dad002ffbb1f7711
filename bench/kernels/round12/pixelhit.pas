{ Tests a ship against debris pixel by pixel, shifting 16-bit mask rows where their boxes overlap. }
program PixelHit;
{$I ../port.inc}
type
  Mask = array[0..15] of word;
var
  Shapes: array[0..3] of Mask;
  RockX, RockY, RockShape: array[1..12] of byte;
  ShipX, ShipY, Frame, K, R: byte;
  Touched: word;

function Overlap(const A, B: Mask; DX, DY: integer): byte;
var
  Row, Top, Bottom: integer;
  Both: word;
begin
  Result := 0;
  if (abs(DX) > 15) or (abs(DY) > 15) then exit;
  Top := 0;
  Bottom := 15;
  if DY > 0 then Top := DY else Bottom := 15 + DY;
  for Row := Top to Bottom do
  begin
    if DX >= 0 then Both := A[Row] and (B[Row - DY] shr DX)
    else Both := (A[Row] shr (-DX)) and B[Row - DY];
    while Both <> 0 do
    begin
      Both := Both and (Both - 1);
      inc(Result);
    end;
  end;
end;

begin
  for K := 0 to 3 do
    for R := 0 to 15 do Shapes[K][R] := RandWord;
  for K := 1 to 12 do
  begin
    RockX[K] := Rand mod 64;
    RockY[K] := Rand mod 64;
    RockShape[K] := 1 + K mod 3;
  end;
  for Frame := 1 to 100 do
  begin
    ShipX := Rand mod 64;
    ShipY := Rand mod 64;
    StartCount;
    Touched := 0;
    for K := 1 to 12 do
    begin
      RockY[K] := (RockY[K] + RockShape[K]) mod 64;
      inc(Touched, Overlap(Shapes[0], Shapes[RockShape[K]], RockX[K] - ShipX, RockY[K] - ShipY));
    end;
    StopCount;
    MixWord(Touched);
  end;
  Finish;
end.
