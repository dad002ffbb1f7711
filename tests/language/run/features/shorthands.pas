{ What Free Pascal 3.2 lacks. }
program Shorthands;
const
  Letter = upcase('q');
var
  Row: array[1..3] of word;
begin
  Row := [1_000, %1111_0000, ord(Letter)];
  Row := [Row[3], Row[1], Row[2]];
  writeln(Row[1], ' ', Row[2], ' ', Row[3], ' ', 1_0.2_5);
end.
