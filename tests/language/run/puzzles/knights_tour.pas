program KnightsTour;
const N = 5;
      DX: array[1..8] of -2..2 = (2, 1, -1, -2, -2, -1, 1, 2);
      DY: array[1..8] of -2..2 = (1, 2, 2, 1, -1, -2, -2, -1);
type Index = 1..N;
var Board: array[Index, Index] of integer;
    i, j: Index;
    ok: boolean;

procedure Step(k: integer; x, y: Index; var q: boolean);
var m, u, v: integer; q1: boolean;
begin
  m := 0;
  repeat
    m := m + 1; q1 := false;
    u := x + DX[m]; v := y + DY[m];
    if (u in [1..N]) and (v in [1..N]) then
      if Board[u, v] = 0 then
      begin
        Board[u, v] := k;
        if k < sqr(N) then
        begin
          Step(k + 1, u, v, q1);
          if not q1 then Board[u, v] := 0
        end
        else q1 := true
      end
  until q1 or (m = 8);
  q := q1
end;

begin
  for i := 1 to N do for j := 1 to N do Board[i, j] := 0;
  Board[3, 3] := 1;
  Step(2, 3, 3, ok);
  if ok then
    for i := 1 to N do begin for j := 1 to N do write(Board[i, j]:3); writeln end
  else writeln('no tour')
end.
