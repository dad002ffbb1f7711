{ Encodes a drum sample as one-bit deltas for the DMC channel and measures the error. }
program Dpcm;
{$I ../port.inc}
var
  wave: array[0..767] of byte;
  bits: array[0..95] of byte;
  error: longint;
  take, i, v: integer;

procedure encode;
var
  n, b, level, acc, want: integer;
begin
  level := 64;
  error := 0;
  for n := 0 to 95 do
  begin
    acc := 0;
    for b := 0 to 7 do
    begin
      want := wave[n * 8 + b] div 2;
      acc := acc shr 1;
      if want > level then
      begin
        acc := acc + 128;
        if level < 126 then level := level + 2;
      end
      else if level > 1 then level := level - 2;
      error := error + abs(want - level);
    end;
    bits[n] := acc;
  end;
end;

begin
  for take := 1 to 4 do
  begin
    v := 128;
    for i := 0 to 767 do
    begin
      v := (v * 7 + Rand) div 8;
      wave[i] := v;
    end;
    StartCount;
    encode;
    StopCount;
    for i := 0 to 95 do Mix(bits[i]);
    MixWord(word(error));
  end;
  Finish;
end.
