{ Finds which words of a list can be spelt by a path through touching letter dice, using no die twice. }
program WordGrid;
{$I ../port.inc}
const
  Faces: string[16] = 'EEEAATTSSRRNOILD';
  Words: array[1..16] of string[6] = ('TEA', 'RATE', 'STONE', 'LINES', 'SEAT', 'TREE', 'DARTS', 'NOTE',
    'EAST', 'ROAD', 'ISLAND', 'REST', 'SEA', 'ORE', 'TASTE', 'ALERT');
var
  Dice: array[0..6, 0..6] of char;
  Used: array[0..6, 0..6] of boolean;
  Sought: string[6];
  Points, Shake, I, J: integer;

function Spells(Row, Col, Position: integer): boolean;
var
  R, C: integer;
  Found: boolean;
begin
  Found := Position = Length(Sought);
  Used[Row, Col] := true;
  R := Row - 1;
  while (R <= Row + 1) and not Found do
  begin
    for C := Col - 1 to Col + 1 do
      if (Dice[R, C] = Sought[Position + 1]) and not Used[R, C] then
        if Spells(R, C, Position + 1) then
        begin
          Found := true;
          break;
        end;
    R := R + 1;
  end;
  Used[Row, Col] := false;
  Spells := Found;
end;

function Present: boolean;
var
  R, C: integer;
begin
  Present := true;
  for R := 1 to 5 do
    for C := 1 to 5 do
      if (Dice[R, C] = Sought[1]) and Spells(R, C, 1) then exit;
  Present := false;
end;

begin
  for Shake := 1 to 10 do
  begin
    for I := 1 to 5 do
      for J := 1 to 5 do Dice[I, J] := Faces[Rand mod 16 + 1];
    StartCount;
    Points := 0;
    for I := 1 to 16 do
    begin
      Sought := Words[I];
      if Present then Points := Points + Length(Sought) * 10 + I;
    end;
    StopCount;
    MixWord(Points);
  end;
  Finish;
end.
