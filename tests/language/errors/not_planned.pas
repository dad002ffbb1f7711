program NotPlanned;
var
  R: real;
  Big: int64;
  F: file of byte;
  List: array of byte;
  P: ^byte;
  N: word;
begin
  new(P);
  N := N / 2;
  N := trunc(N);
  readln(N);
end.
