{ A warehouse puzzle: finds where the keeper can walk, lists the pushes, spots stuck crates, and undoes moves. }
program Crates;
{$I ../port.inc}
const
  Cols = 12;
  Rows = 10;
  UndoSize = 32;
type
  TThing = (Wall, Crate, Goal, Reached);
  TSquare = set of TThing;
  TWay = (Up, Right, Down, Left);
  TPush = record
    FromX, FromY: integer;
    Way: TWay;
  end;
const
  DX: array[TWay] of integer = (0, 1, 0, -1);
  DY: array[TWay] of integer = (-1, 0, 1, 0);
var
  Room: array[1..Rows, 1..Cols] of TSquare;
  Undo: array[1..UndoSize] of TPush;
  Options: array[1..48] of TPush;
  ManX, ManY, UndoCount, OptionCount, Stored, Jams, Move, Luck, X, Y: integer;

function Blocked(X, Y: integer): boolean;
begin
  Blocked := Room[Y, X] * [Wall, Crate] <> [];
end;

procedure FindReach;
var
  QueueX, QueueY: array[1..Rows * Cols] of integer;
  Head, Tail: integer;

  procedure Visit(X, Y: integer);
  begin
    if Blocked(X, Y) or (Reached in Room[Y, X]) then exit;
    Include(Room[Y, X], Reached);
    Tail := Tail + 1;
    QueueX[Tail] := X;
    QueueY[Tail] := Y;
  end;

begin
  for Y := 1 to Rows do
    for X := 1 to Cols do Exclude(Room[Y, X], Reached);
  Head := 0;
  Tail := 0;
  Visit(ManX, ManY);
  while Head < Tail do
  begin
    Head := Head + 1;
    Visit(QueueX[Head], QueueY[Head] - 1);
    Visit(QueueX[Head] + 1, QueueY[Head]);
    Visit(QueueX[Head], QueueY[Head] + 1);
    Visit(QueueX[Head] - 1, QueueY[Head]);
  end;
end;

procedure ListPushes;
var
  W: TWay;
begin
  OptionCount := 0;
  Stored := 0;
  for Y := 2 to Rows - 1 do
    for X := 2 to Cols - 1 do
      if Crate in Room[Y, X] then
      begin
        if Goal in Room[Y, X] then Stored := Stored + 1;
        for W := Up to Left do
          if (Reached in Room[Y - DY[W], X - DX[W]]) and not Blocked(X + DX[W], Y + DY[W]) then
          begin
            OptionCount := OptionCount + 1;
            Options[OptionCount].FromX := X;
            Options[OptionCount].FromY := Y;
            Options[OptionCount].Way := W;
          end;
      end;
end;

{ A crate off its goal is stuck in a corner, or in a square of four blocked cells. }
function Stuck(X, Y: integer): boolean;
var
  W, Next: TWay;
begin
  Stuck := false;
  if Goal in Room[Y, X] then exit;
  Next := Up;
  for W := Left downto Up do
  begin
    if (Wall in Room[Y + DY[W], X + DX[W]]) and (Wall in Room[Y + DY[Next], X + DX[Next]]) then Stuck := true;
    if Blocked(X + DX[W], Y + DY[W]) and Blocked(X + DX[Next], Y + DY[Next])
      and Blocked(X + DX[W] + DX[Next], Y + DY[W] + DY[Next]) then Stuck := true;
    Next := W;
  end;
end;

procedure TakeBack;
begin
  if UndoCount = 0 then exit;
  with Undo[UndoCount] do
  begin
    Exclude(Room[FromY + DY[Way], FromX + DX[Way]], Crate);
    Include(Room[FromY, FromX], Crate);
    ManX := FromX - DX[Way];
    ManY := FromY - DY[Way];
  end;
  UndoCount := UndoCount - 1;
end;

procedure Shove(P: TPush);
var
  N: integer;
begin
  if UndoCount = UndoSize then
    for N := 1 to UndoSize - 1 do Undo[N] := Undo[N + 1]
  else UndoCount := UndoCount + 1;
  Undo[UndoCount] := P;
  ManX := P.FromX;
  ManY := P.FromY;
  Exclude(Room[ManY, ManX], Crate);
  Include(Room[ManY + DY[P.Way], ManX + DX[P.Way]], Crate);
  if Stuck(ManX + DX[P.Way], ManY + DY[P.Way]) then
  begin
    Jams := Jams + 1;
    TakeBack;
  end;
end;

procedure Play;
begin
  FindReach;
  ListPushes;
  if (OptionCount = 0) or (Luck > 230) then TakeBack else Shove(Options[Luck mod OptionCount + 1]);
end;

begin
  for Y := 1 to Rows do
    for X := 1 to Cols do
    begin
      Luck := Rand;
      if (X = 1) or (Y = 1) or (X = Cols) or (Y = Rows) or (Luck < 24) then Room[Y, X] := [Wall]
      else if Luck > 225 then Room[Y, X] := [Goal];
    end;
  for Move := 1 to 8 do
  begin
    X := 3 + Rand mod 8;
    Room[3 + Move mod 6, X] := [Crate];
  end;
  ManX := 6;
  ManY := 5;
  Room[ManY, ManX] := [];
  for Move := 1 to 24 do
  begin
    Luck := Rand;
    StartCount;
    Play;
    StopCount;
    Mix(ManX * 16 + ManY);
    Mix(OptionCount);
    Mix(Stored * 16 + Jams);
  end;
  Finish;
end.
