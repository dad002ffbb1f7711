program Deep;
{ Deeper than the 6502's own stack could hold. }
const W = 24; H = 14;
var Grid: array[1..H, 1..W] of char; x, y: integer;

function SumTo(n: integer): longint;
begin
  if n = 0 then SumTo := 0 else SumTo := n + SumTo(n - 1)
end;

function Ack(m, n: integer): integer;
begin
  if m = 0 then Ack := n + 1
  else if n = 0 then Ack := Ack(m - 1, 1)
  else Ack := Ack(m - 1, Ack(m, n - 1))
end;

procedure Fill(x, y: integer);
begin
  if (x < 1) or (x > W) or (y < 1) or (y > H) then exit;
  if Grid[y, x] <> ' ' then exit;
  Grid[y][x] := '.';
  Fill(x + 1, y); Fill(x - 1, y); Fill(x, y + 1); Fill(x, y - 1)
end;

begin
  writeln(SumTo(200), ' ', Ack(3, 4));
  for y := 1 to H do
    for x := 1 to W do
      if abs(sqr(x - 12) + 2 * sqr(y - 7) - 40) < 12 then Grid[y, x] := '#' else Grid[y, x] := ' ';
  Fill(1, 1);
  for y := 1 to H do writeln(Grid[y])
end.
