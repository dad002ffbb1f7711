program Hanoi;
type Peg = (Left, Middle, Right);
const Names: array[Peg] of string[6] = ('left', 'middle', 'right');
var Moves: Word;

procedure Move(N: Integer; Source, Target, Spare: Peg; Loud: Boolean);
begin
  if N = 0 then Exit;
  Move(N - 1, Source, Spare, Target, Loud);
  Inc(Moves);
  if Loud then WriteLn('Disk ', N, ': ', Names[Source], ' -> ', Names[Target]);
  Move(N - 1, Spare, Target, Source, Loud);
end;

procedure Towers(n: integer; a, b, c: string);
begin
  if n > 0 then
  begin
    Towers(n - 1, a, c, b);
    writeln(a, ' to ', b);
    Towers(n - 1, c, b, a)
  end
end;

begin
  Moves := 0;
  Move(3, Left, Right, Middle, True);
  Move(10, Left, Right, Middle, False);
  WriteLn(Moves, ' moves');
  Towers(3, 'first', 'last', 'spare');
end.
