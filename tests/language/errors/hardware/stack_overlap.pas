program StackOverlap;
var
  Top: array[0..15] of byte absolute $01F0;
begin
  Top[0] := 1;
  writeln(Top[1]);
end.
