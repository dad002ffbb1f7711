program Types;
type
  TSuit = (Clubs, Hearts);
const
  Table: array[1..3] of byte = (1, 2);
var
  A, B: byte;
  W: word;
  Done: boolean;
  Suit: TSuit;
  Letter: char;
  Color: nes_color;
begin
  A := 256;
  if A then Suit := 1;
  if A < B and W < 3 then Letter := 'ab';
  if Done and A = 1 then Color := A;
  A := hi(W + 1);
  A := Table[4] + Table[Suit];
  W := W div 0;
  Letter := Letter + 1;
end.
