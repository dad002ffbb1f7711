program TicTacToe;
type
  TMark = (Empty, Cross, Nought);
  TBoard = array[0..8] of TMark;
const
  Lines: array[0..7, 0..2] of Byte =
    ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6));
  Other: array[Cross..Nought] of TMark = (Nought, Cross);
  Symbols = '.XO';
  Start: TBoard = (Cross, Empty, Empty, Empty, Empty, Nought, Empty, Empty, Empty);
var Visited: LongInt = 0;

function Won(const B: TBoard; M: TMark): Boolean;
var L: Integer;
begin
  for L := 0 to 7 do
    if (B[Lines[L, 0]] = M) and (B[Lines[L, 1]] = M) and (B[Lines[L, 2]] = M) then Exit(True);
  Result := False;
end;

function Search(B: TBoard; M: TMark; Alpha, Beta: ShortInt; out Choice: ShortInt): ShortInt;
var I, Score, Reply: ShortInt;
begin
  Inc(Visited);
  Choice := -1;
  if Won(B, Other[M]) then Exit(-1);
  for I := 0 to 8 do
    if B[I] = Empty then
    begin
      B[I] := M;
      Score := -Search(B, Other[M], -Beta, -Alpha, Reply);
      B[I] := Empty;
      if (Score > Alpha) or (Choice < 0) then Choice := I;
      if Score > Alpha then Alpha := Score;
      if Alpha >= Beta then Break;
    end;
  if Choice < 0 then Result := 0 else Result := Alpha;
end;

var Board: TBoard; Turn: TMark; Cell, Score: ShortInt; I: Integer;
begin
  Board := Start; Turn := Cross;
  repeat
    Score := Search(Board, Turn, -2, 2, Cell);
    if Cell >= 0 then Board[Cell] := Turn;
    for I := 0 to 8 do Write(Symbols[Ord(Board[I]) + 1]);
    WriteLn(Score:3, Visited:6);
    Turn := Other[Turn];
  until Cell < 0;
end.
