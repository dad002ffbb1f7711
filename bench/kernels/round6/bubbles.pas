{ A bubble shooter on a honeycomb: the shot banks off the walls and sticks, groups pop, and loose bubbles drop. }
program Bubbles;
{$I ../port.inc}
const
  Cells = 96;
  Seen = $80;
  Nowhere = $FF;
  AimX: array[0..7] of smallint = (-1330, -1100, -700, -240, 240, 700, 1100, 1330);
  AimY: array[0..7] of word = (770, 1070, 1370, 1520, 1520, 1370, 1070, 770);
  { Even rows hold eight bubbles; odd rows hold seven and sit half a bubble to the right. }
  SideColumn: array[boolean, 0..5] of shortint = ((-1, 1, -1, 0, -1, 0), (-1, 1, 0, 1, 0, 1));
  SideRow: array[0..5] of shortint = (0, 0, -1, -1, 1, 1);
type
  TColours = set of 1..7;
var
  Comb, Group: array[0..Cells - 1] of byte;
  GroupSize, Loaded, Luck, Shot, N: byte;
  Score: word;

function Neighbour(Cell, Side: byte): byte;
var
  Row, Column: shortint;
begin
  Row := Cell shr 3;
  Column := (Cell and 7) + SideColumn[odd(Row), Side];
  inc(Row, SideRow[Side]);
  if (Row < 0) or (Row >= Cells div 8) or (Column < 0) or (Column > 7 - Row and 1) then Result := Nowhere
  else Result := Row * 8 + Column;
end;

function CellAt(X, Y: byte): byte;
var
  Row: byte;
begin
  Row := Y shr 4;
  if odd(Row) then dec(X, 8);
  Result := Row * 8 + X shr 4;
end;

function Fly(Aim: byte): byte;
var
  X, Y: word;
  Speed: smallint;
  Cell: byte;
begin
  X := 64 * 256;
  Y := 190 * 256;
  Speed := AimX[Aim];
  Result := Nowhere;
  repeat
    Cell := CellAt(hi(X), hi(Y));
    if Comb[Cell] <> 0 then break;
    Result := Cell;
    X := X + Speed;
    if (hi(X) < 8) or (hi(X) >= 120) then
    begin
      Speed := -Speed;
      X := X + Speed;
    end;
    dec(Y, AimY[Aim]);
  until hi(Y) < 8;
end;

procedure Gather(Cell: byte);
begin
  Comb[Cell] := Comb[Cell] or Seen;
  Group[GroupSize] := Cell;
  inc(GroupSize);
end;

{ Grows the group through bubbles of one colour, or of any when Colour is 0. }
procedure Spread(Colour: byte);
var
  Next, Side, Cell: byte;
begin
  Next := 0;
  while Next < GroupSize do
  begin
    for Side := 0 to 5 do
    begin
      Cell := Neighbour(Group[Next], Side);
      if (Cell <> Nowhere) and (Comb[Cell] in [1..7]) and ((Colour = 0) or (Comb[Cell] = Colour)) then Gather(Cell);
    end;
    inc(Next);
  end;
end;

procedure DropLoose;
var
  Cell: byte;
  Prize: word;
begin
  GroupSize := 0;
  for Cell := 0 to 7 do
    if Comb[Cell] <> 0 then Gather(Cell);
  Spread(0);
  Prize := 20;
  for Cell := 0 to Cells - 1 do
    if Comb[Cell] >= Seen then dec(Comb[Cell], Seen)
    else if Comb[Cell] <> 0 then
    begin
      Comb[Cell] := 0;
      inc(Score, Prize);
      if Prize < 640 then Prize := Prize * 2;
    end;
end;

procedure Reload;
var
  Present: TColours;
  Cell: byte;
begin
  Present := [1];
  for Cell := 0 to Cells - 1 do
    if Comb[Cell] <> 0 then Include(Present, Comb[Cell]);
  Loaded := 1 + Luck shr 6;
  while not (Loaded in Present) do dec(Loaded);
end;

procedure Fire;
var
  Cell, I: byte;
begin
  Reload;
  Cell := Fly(Luck and 7);
  if Cell = Nowhere then exit;
  Comb[Cell] := Loaded;
  GroupSize := 0;
  Gather(Cell);
  Spread(Loaded);
  if GroupSize < 3 then
    for I := 0 to GroupSize - 1 do Comb[Group[I]] := Loaded
  else
  begin
    for I := 0 to GroupSize - 1 do Comb[Group[I]] := 0;
    inc(Score, GroupSize * 10);
    DropLoose;
  end;
end;

begin
  for N := 0 to 39 do
    if N and 15 <> 15 then Comb[N] := 1 + Rand mod 3;
  for Shot := 1 to 30 do
  begin
    Luck := Rand;
    StartCount;
    Fire;
    StopCount;
    MixWord(Score);
    for N := 0 to Cells - 1 do Mix(Comb[N]);
  end;
  Finish;
end.
