{ The products and quotients of game physics: 8x8, signed 8x8, 16x8, 16/8, and by a constant. }
program MulDiv;
{$I ../port.inc}

const
  Count = 16;

var
  Speed, Time, Tens, Ones: array[0..Count - 1] of byte;
  Sine: array[0..Count - 1] of shortint;
  Range, Travel, Scaled, Step: array[0..Count - 1] of word;
  Velocity: array[0..Count - 1] of smallint;
  N, Pass: byte;

procedure Compute;
var
  I: byte;
begin
  for I := 0 to Count - 1 do
  begin
    Travel[I] := Speed[I] * Time[I];
    Velocity[I] := Sine[I] * Speed[I];
    Scaled[I] := (Range[I] * Speed[I]) shr 8;
    Step[I] := Range[I] div Time[I];
    Tens[I] := Time[I] div 10;
    Ones[I] := Time[I] mod 10;
  end;
end;

begin
  for Pass := 1 to 6 do
  begin
    for N := 0 to Count - 1 do
    begin
      Speed[N] := Rand;
      Time[N] := Rand or 1;
      Sine[N] := shortint(Rand);
      Range[N] := RandWord;
    end;
    StartCount;
    Compute;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      MixWord(Travel[N]);
      MixWord(word(Velocity[N]));
      MixWord(Scaled[N]);
      MixWord(Step[N]);
      Mix(Tens[N]);
      Mix(Ones[N]);
    end;
  end;
  Finish;
end.
