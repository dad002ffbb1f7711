{ Builds sprite tiles for CHR RAM: each is mirrored, turned on its side, recoloured and given an outline. }
program ChrTiles;
{$I ../port.inc}
type
  TPlane = array[0..7] of Byte;
  TTile = record
    Low, High: TPlane;
  end;
var
  Source, Built: array[0..7] of TTile;
  Batch, T, Y: Byte;

function Mirrored(B: Byte): Byte;
begin
  B := (B shr 4) or ((B and $0F) shl 4);
  B := ((B and $CC) shr 2) or ((B and $33) shl 2);
  Result := ((B and $AA) shr 1) or ((B and $55) shl 1);
end;

procedure Turn(const From: TPlane; var Into: TPlane);
var
  Row, Col, Mask, Bits: Byte;
begin
  Mask := $80;
  for Col := 0 to 7 do
  begin
    Bits := 0;
    for Row := 7 downto 0 do
    begin
      Bits := Bits shl 1;
      if From[Row] and Mask <> 0 then Bits := Bits or 1;
    end;
    Into[Col] := Bits;
    Mask := Mask shr 1;
  end;
end;

procedure Outline(var Tile: TTile);
var
  Solid: array[-1..8] of Byte;
  Row: ShortInt;
  Halo: Byte;
begin
  Solid[-1] := 0;
  Solid[8] := 0;
  for Row := 0 to 7 do Solid[Row] := Tile.Low[Row] or Tile.High[Row];
  for Row := 0 to 7 do
  begin
    Halo := Solid[Row - 1] or Solid[Row + 1] or Byte(Solid[Row] shl 1) or (Solid[Row] shr 1);
    Tile.Low[Row] := Tile.Low[Row] or (Halo and not Solid[Row]);
  end;
end;

procedure Build(const From: TTile; var Into: TTile; Style: Byte);
var
  Row: Byte;
begin
  if Style and 1 <> 0 then
  begin
    Turn(From.Low, Into.Low);
    Turn(From.High, Into.High);
  end
  else
    Into := From;
  with Into do
  begin
    if Style and 2 <> 0 then
      for Row := 0 to 7 do
      begin
        Low[Row] := Mirrored(Low[Row]);
        High[Row] := Mirrored(High[Row]);
      end;
    { Swaps colours 1 and 3. }
    if Style and 4 <> 0 then
      for Row := 0 to 7 do High[Row] := High[Row] xor Low[Row];
  end;
  Outline(Into);
end;

begin
  for Batch := 1 to 16 do
  begin
    for T := 0 to 7 do
      for Y := 0 to 7 do
      begin
        Source[T].Low[Y] := Rand and $3C;
        Source[T].High[Y] := Rand and $76;
      end;
    StartCount;
    for T := 0 to 7 do Build(Source[T], Built[T], Rand);
    StopCount;
    for T := 0 to 7 do
      for Y := 0 to 7 do
      begin
        Mix(Built[T].Low[Y]);
        Mix(Built[T].High[Y]);
      end;
  end;
  Finish;
end.
