{ Adds points to a six-digit decimal score, keeps the best score, formats the status bar. }
program DecimalScore;
{$I ../port.inc}

type
  TDigits = array[0..5] of byte;

const
  Power: array[2..4] of word = (1000, 100, 10);
  Blank = $20;
  Zero = $30;

var
  Score, Best, Gain, Bar: TDigits;
  Points: array[0..7] of word;
  N, Pass: byte;

procedure ToDigits(Value: word);
var
  I, D: byte;
begin
  for I := 2 to 4 do
  begin
    D := 0;
    while Value >= Power[I] do
    begin
      Value := Value - Power[I];
      inc(D);
    end;
    Gain[I] := D;
  end;
  Gain[5] := lo(Value);
end;

procedure AddGain;
var
  I, D, Carry: byte;
begin
  Carry := 0;
  for I := 5 downto 0 do
  begin
    D := Score[I] + Gain[I] + Carry;
    Carry := 0;
    if D >= 10 then
    begin
      D := D - 10;
      Carry := 1;
    end;
    Score[I] := D;
  end;
end;

function BeatsBest: boolean;
var
  I: byte;
begin
  for I := 0 to 5 do
    if Score[I] <> Best[I] then exit(Score[I] > Best[I]);
  Result := false;
end;

procedure Award;
var
  K, I: byte;
begin
  for K := 0 to 7 do
  begin
    ToDigits(Points[K]);
    AddGain;
    if BeatsBest then Best := Score;
  end;
  I := 0;
  while (I < 5) and (Score[I] = 0) do
  begin
    Bar[I] := Blank;
    inc(I);
  end;
  repeat
    Bar[I] := Score[I] + Zero;
    inc(I);
  until I = 6;
end;

begin
  for Pass := 0 to 15 do
  begin
    if (Pass and 7) = 0 then
      for N := 0 to 5 do Score[N] := 0;
    for N := 0 to 7 do Points[N] := RandWord shr 3;
    StartCount;
    Award;
    StopCount;
    for N := 0 to 5 do
    begin
      Mix(Bar[N]);
      Mix(Best[N]);
    end;
  end;
  Finish;
end.
