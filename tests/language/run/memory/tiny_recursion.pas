{ The stack for recursion takes the RAM that is left, whatever else needs some. }
program TinyRecursion;
var
  Low: array[0..1399] of byte;
  High: array[0..2599] of byte;

procedure Grow(S: string);
begin
  if length(S) < 3 then Grow(S + 'x') else writeln(S);
end;

function Count(N: word): word;
begin
  if N = 0 then exit(0);
  Result := Count(N - 1) xor N;
end;

begin
  Low[1399] := 1;
  High[2599] := 2;
  Grow('');
  writeln(Count(600), ' ', Low[1399] + High[2599]);
end.
