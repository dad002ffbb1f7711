var
  A: byte absolute A;
  B: word absolute C[1];
  C: array[0..3] of byte absolute B;
begin
  writeln(A, B, C[0]);
end.
