program Fractions;
const
  TooLarge: shortfixed = 128;
  Root = sqrt(-1);
var
  X: fixed = 1;
  I: integer = 1;
  A: array[0..3] of byte;
begin
  I := X;
  I := integer(X);
  A[X] := 1;
  X := X div 2;
  X := X shr 1;
  X := sin(X);
  X := X / 0.0;
  X := X * 0.01 + 0.001;
  writeln(I:4:2);
  for X := 1 to 2 do;
end.
