program StackOverlap;
var
  Top: array[0..15] of byte absolute $01F0;
procedure Fill; noinline;
begin
  Top[0] := Top[1];
end;
begin
  Fill;
  Fill;
end.
