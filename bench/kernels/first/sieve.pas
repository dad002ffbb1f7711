{ Counts the primes below a limit: 16-bit indexes into an array larger than a page. }
program Sieve;
{$I ../port.inc}

var
  Composite: array[0..1023] of boolean;
  Limit, Primes, N: word;
  Pass: byte;

procedure FindPrimes;
var
  I, K: word;
begin
  for I := 0 to 1023 do Composite[I] := false;
  Primes := 0;
  for I := 2 to Limit - 1 do
    if not Composite[I] then
    begin
      inc(Primes);
      K := I + I;
      while K < Limit do
      begin
        Composite[K] := true;
        K := K + I;
      end;
    end;
end;

begin
  for Pass := 1 to 2 do
  begin
    Limit := 1024 - word(Rand);
    StartCount;
    FindPrimes;
    StopCount;
    MixWord(Primes);
    for N := 0 to 1023 do Mix(ord(Composite[N]));
  end;
  Finish;
end.
