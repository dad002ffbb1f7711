{ 32-bit work: xorshift and LCG generators, a score with a multiplier, an average, decimal digits. }
program Long32;
{$I ../port.inc}
var
  Shift, Lcg, Score, HighScore, Average: longword;
  Digits: array[0..7] of byte;
  Kills: word;
  Pass, N, Combo: byte;

function XorShift: longword;
begin
  Shift := Shift xor (Shift shl 13);
  Shift := Shift xor (Shift shr 17);
  Shift := Shift xor (Shift shl 5);
  Result := Shift;
end;

function Below(Limit: word): word;
begin
  Lcg := Lcg * 22695477 + 1;
  Result := (Lcg shr 16) * Limit shr 16;
end;

procedure Award(Points: word; Times: byte);
begin
  Score := Score + longword(Points) * Times;
  if Score > 99999999 then Score := 99999999;
  if Score > HighScore then HighScore := Score;
  inc(Kills);
end;

procedure ToDigits(Value: longword);
var
  I: byte;
begin
  for I := 7 downto 0 do
  begin
    Digits[I] := Value mod 10;
    Value := Value div 10;
  end;
end;

procedure Turn(Times: byte);
var
  I: byte;
begin
  for I := 1 to 4 do
    if XorShift and $300 <> 0 then Award(Below(5000 + Times), Times);
  if Kills > 0 then Average := Score div Kills;
  ToDigits(Score);
end;

begin
  Shift := RandWord;
  Shift := Shift shl 16 or RandWord or 1;
  Lcg := RandWord;
  HighScore := 500000;
  for Pass := 1 to 20 do
  begin
    Combo := Rand;
    StartCount;
    Turn(Combo);
    StopCount;
    for N := 0 to 7 do Mix(Digits[N]);
    MixWord(word(Average));
    MixWord(word(Average shr 16));
    MixWord(word(HighScore));
  end;
  Finish;
end.
