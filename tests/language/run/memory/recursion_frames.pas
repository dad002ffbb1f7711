{ What must outlast a recursive call: values, locals in memory, arguments that are only handed on, and captured locals.
  Calls that go no deeper open no frame, and a last call is a loop. }
program RecursionFrames;
{$mode objfpc}
type
  TRow = array[0..5] of byte;
var
  Grid: array[0..11, 0..11] of byte;
  Sorted: array[0..39] of word;

function Gcd(A, B: word): word;
begin
  if B = 0 then Result := A else Result := Gcd(B, A mod B);
end;

function Fib(N: byte): word;
begin
  if N < 2 then exit(N);
  Result := Fib(N - 1) + Fib(N - 2);
end;

procedure Flood(X, Y: integer; Old, Paint: byte);
begin
  if (X < 0) or (X > 11) or (Y < 0) or (Y > 11) or (Grid[Y, X] <> Old) then exit;
  Grid[Y, X] := Paint;
  Flood(X + 1, Y, Old, Paint);
  Flood(X - 1, Y, Old, Paint);
  Flood(X, Y + 1, Old, Paint);
  Flood(X, Y - 1, Old, Paint);
end;

function Find(Key: word; Low, High: integer): integer;
var
  Middle: integer;
begin
  if Low > High then exit(-1);
  Middle := (Low + High) div 2;
  if Sorted[Middle] = Key then exit(Middle);
  if Sorted[Middle] < Key then Result := Find(Key, Middle + 1, High) else Result := Find(Key, Low, Middle - 1);
end;

function Total(const Row: TRow): integer;
var
  I: byte;
begin
  Result := 0;
  for I := 0 to 5 do Result := Result + Row[I] * (I + 1);
end;

function Search(const Row: TRow; Depth: byte): integer;
var
  Next: TRow;
  Move: byte;
  Score: integer;
begin
  if Depth = 0 then exit(Total(Row));
  Result := -1000;
  for Move := 0 to 4 do
  begin
    Next := Row;
    Next[Move + 1] := (Next[Move + 1] + Next[Move] + Depth) and 15;
    Score := -Search(Next, Depth - 1) + Next[Move + 1];
    if Score > Result then Result := Score;
  end;
end;

function Outer(N: byte): word;
var
  Own: word;

  procedure Inner(K: byte);
  begin
    if K > 0 then Own := Own + Outer(K - 1) * 2;
    Own := Own + K;
  end;

begin
  Own := N + 1;
  Inner(N);
  Inner(N div 2);
  Result := Own and $FFF;
end;

var
  X, Y: byte;
  Row: TRow = (3, 1, 4, 1, 5, 9);
begin
  writeln(Gcd(46368, 28657), ' ', Gcd(1071, 462), ' ', Fib(15));
  for X := 0 to 11 do Grid[X * 5 mod 12, X] := 1;
  for X := 0 to 11 do Grid[7, X] := 1;
  Flood(1, 1, 0, 2);
  for Y := 0 to 11 do
  begin
    for X := 0 to 11 do write(Grid[Y, X]);
    writeln;
  end;
  for X := 0 to 39 do Sorted[X] := X * X;
  writeln(Find(0, 0, 39), ' ', Find(1521, 0, 39), ' ', Find(400, 0, 39), ' ', Find(401, 0, 39));
  writeln(Search(Row, 0), ' ', Search(Row, 3), ' ', Outer(6));
end.
