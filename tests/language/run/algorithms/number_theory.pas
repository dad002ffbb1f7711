program NumberTheory;

function gcd(a, b: longint): longint;
begin
  if b = 0 then gcd := a else gcd := gcd(b, a mod b)
end;

procedure euclid(a, b: integer; var d, x, y: integer);
var x1, y1: integer;
begin
  if b = 0 then begin d := a; x := 1; y := 0 end
  else begin euclid(b, a mod b, d, x1, y1); x := y1; y := x1 - (a div b) * y1 end
end;

function powmod(b, e, m: longint): longint;
begin
  result := 1;
  while e > 0 do
  begin
    if odd(e) then result := result * b mod m;
    b := sqr(b) mod m; e := e shr 1
  end
end;

function isqrt(n: longint): integer;
var x, y: longint;
begin
  x := n; y := (x + 1) div 2;
  while y < x do begin x := y; y := (x + n div x) div 2 end;
  isqrt := x
end;

procedure factor(n: longint);
var d: longint;
begin
  write(n, ' =');
  d := 2;
  while d * d <= n do
    if n mod d = 0 then begin write(' ', d); n := n div d end else inc(d);
  writeln(' ', n)
end;

function divisorsum(n: integer): integer;
var i: integer;
begin
  result := 1;
  for i := 2 to isqrt(n) do
    if n mod i = 0 then
    begin inc(result, i); if i <> n div i then inc(result, n div i) end
end;

function collatz(n: longint): integer;
begin
  collatz := 0;
  while n <> 1 do begin if odd(n) then n := 3 * n + 1 else n := n div 2; inc(result) end
end;

var d, x, y, n: integer;
begin
  writeln(gcd(1071, 462), ' ', gcd(123456, 7890));
  euclid(240, 46, d, x, y); writeln(d, ' ', x, ' ', y);
  writeln(powmod(7, 560, 561), ' ', powmod(12345, 6789, 40009), ' ', isqrt(1000000000));
  factor(360); factor(1234567); factor(9973);
  for n := 2 to 300 do
    if divisorsum(divisorsum(n)) = n then write(n, '/', divisorsum(n), ' ');
  writeln(collatz(27), ' ', collatz(871));
  for n := 100 to 410 do
  begin
    d := n div 100; x := n div 10 mod 10; y := n mod 10;
    if d * d * d + x * sqr(x) + sqr(y) * y = n then write(n:4)
  end;
  writeln;
  for n := -7 to -5 do writeln(n div 2:3, n mod 2:3, n div -3:3, n mod 4:3, abs(n):3, -n mod 3:3)
end.
