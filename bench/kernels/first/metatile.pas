{ Expands columns of 16x16 metatiles into tiles and attribute bits, as a scroller does. }
program Metatile;
{$I ../port.inc}

type
  TMetatile = record
    TL, TR, BL, BR, Pal: byte;
  end;

var
  Level: array[0..14, 0..31] of byte;
  Meta: array[0..31] of TMetatile;
  Strip: array[0..1, 0..29] of byte;
  Attrs: array[0..63] of byte;
  N, M, Pass: byte;

procedure BuildColumn(Col: byte);
var
  Row, T, Mask, Cell: byte;
begin
  for Row := 0 to 14 do
  begin
    T := Level[Row, Col];
    Strip[0, Row * 2] := Meta[T].TL;
    Strip[0, Row * 2 + 1] := Meta[T].BL;
    Strip[1, Row * 2] := Meta[T].TR;
    Strip[1, Row * 2 + 1] := Meta[T].BR;
    if odd(Col) then Mask := $0C else Mask := $03;
    if odd(Row) then Mask := Mask shl 4;
    Cell := (Row shr 1) * 8 + ((Col shr 1) and 7);
    Attrs[Cell] := (Attrs[Cell] and (Mask xor $FF)) or (Meta[T].Pal and Mask);
  end;
end;

begin
  for N := 0 to 31 do
  begin
    Meta[N].TL := Rand;
    Meta[N].TR := Rand;
    Meta[N].BL := Rand;
    Meta[N].BR := Rand;
    Meta[N].Pal := (Rand and 3) * $55;
  end;
  for N := 0 to 14 do
    for M := 0 to 31 do Level[N, M] := Rand shr 3;
  for Pass := 1 to 32 do
  begin
    M := Rand shr 3;
    StartCount;
    BuildColumn(M);
    StopCount;
    for N := 0 to 29 do
    begin
      Mix(Strip[0, N]);
      Mix(Strip[1, N]);
    end;
    for N := 0 to 63 do Mix(Attrs[N]);
  end;
  Finish;
end.
