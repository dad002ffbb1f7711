program SetSieve(input, output);
const n = 255;
var sieve, primes: set of 2..n;
    next, j: integer;
    p: byte;
begin
  sieve := [2..n]; primes := []; next := 2;
  repeat
    while not (next in sieve) do next := succ(next);
    primes := primes + [next];
    j := next;
    while j <= n do begin sieve := sieve - [j]; j := j + next end
  until sieve = [];
  j := 0;
  for p in primes do
  begin
    write(p:4); j := j + 1;
    if j mod 12 = 0 then writeln
  end;
  writeln;
  writeln([2, 3, 251] <= primes, ' ', primes >= [4], ' ', primes * [90..96] = [])
end.
