{ CRC-16/CCITT of a saved game, a bit at a time. }
program Crc16;
{$I ../port.inc}

var
  Save: array[0..199] of byte;
  Sum: word;
  N, Pass: byte;

function Crc(Size: byte): word;
var
  I, B: byte;
  C: word;
begin
  C := $FFFF;
  for I := 0 to Size - 1 do
  begin
    C := C xor (word(Save[I]) shl 8);
    for B := 1 to 8 do
      if (C and $8000) <> 0 then
        C := (C shl 1) xor $1021
      else
        C := C shl 1;
  end;
  Result := C;
end;

begin
  for Pass := 1 to 3 do
  begin
    for N := 0 to 199 do Save[N] := Rand;
    N := (Rand shr 1) + 64;
    StartCount;
    Sum := Crc(N);
    StopCount;
    MixWord(Sum);
  end;
  Finish;
end.
