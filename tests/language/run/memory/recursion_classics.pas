program Recursion;
var n: integer;

function Fib(n: integer): longint;
begin if n < 2 then Fib := n else Fib := Fib(n - 1) + Fib(n - 2) end;

function Fact(n: byte): longint;
begin if n <= 1 then Fact := 1 else Fact := n * Fact(n - 1) end;

function Ack(m, n: integer): integer;
begin
  if m = 0 then Ack := n + 1
  else if n = 0 then Ack := Ack(m - 1, 1)
  else Ack := Ack(m - 1, Ack(m, n - 1))
end;

function Tak(x, y, z: integer): integer;
begin
  if y >= x then Tak := z else Tak := Tak(Tak(x - 1, y, z), Tak(y - 1, z, x), Tak(z - 1, x, y))
end;

function Male(n: integer): integer; forward;
function Female(n: integer): integer;
begin if n = 0 then Female := 1 else Female := n - Male(Female(n - 1)) end;
function Male(n: integer): integer;
begin if n = 0 then Male := 0 else Male := n - Female(Male(n - 1)) end;

function Choose(n, k: integer): integer;
begin if (k = 0) or (k = n) then Choose := 1 else Choose := Choose(n - 1, k - 1) + Choose(n - 1, k) end;

function M91(n: integer): integer;
begin if n > 100 then M91 := n - 10 else M91 := M91(M91(n + 11)) end;

begin
  writeln(Fib(16), ' ', Fact(12), ' ', Ack(2, 3), ' ', Ack(3, 2), ' ', Tak(9, 6, 3), ' ', Choose(11, 5), ' ', M91(17));
  for n := 0 to 12 do write(Female(n), ',', Male(n), ' ');
  writeln
end.
