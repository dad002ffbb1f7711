{ Standard Pascal writes a routine's whole heading among the parameters. }
{$mode iso}
program Sums(output);

function Sum(function Term(N: integer): integer; Last: integer): integer;
var
  I, Total: integer;
begin
  Total := 0;
  for I := 1 to Last do Total := Total + Term(I);
  Sum := Total
end;

function Square(N: integer): integer;
begin
  Square := N * N
end;

procedure Twice(procedure Act);
begin
  Act;
  Act
end;

procedure Star;
begin
  write('*')
end;

begin
  Twice(Star);
  writeln(Sum(Square, 10):4)
end.
