{ Finds every cell's distance from the hero in a 20 by 15 maze, breadth first. }
program PathFind;
{$I ../port.inc}

const
  Width = 20;
  Cells = Width * 15;
  Wall = 255;
  Unseen = 254;

var
  Walls: array[0..Cells - 1] of boolean;
  Distance: array[0..Cells - 1] of byte;
  Queue: array[0..63] of word;
  Head, Tail, Pass: byte;
  N, Hero: word;

procedure Visit(Cell: word; Steps: byte);
begin
  if Distance[Cell] = Unseen then
  begin
    Distance[Cell] := Steps;
    Queue[Tail] := Cell;
    Tail := (Tail + 1) mod 64;
  end;
end;

procedure Flood(Start: word);
var
  Cell: word;
  Steps: byte;
begin
  for Cell := 0 to Cells - 1 do
    if Walls[Cell] then Distance[Cell] := Wall else Distance[Cell] := Unseen;
  Head := 0;
  Tail := 0;
  Visit(Start, 0);
  while Head <> Tail do
  begin
    Cell := Queue[Head];
    Head := (Head + 1) mod 64;
    Steps := Distance[Cell] + 1;
    Visit(Cell - 1, Steps);
    Visit(Cell + 1, Steps);
    Visit(Cell - Width, Steps);
    Visit(Cell + Width, Steps);
  end;
end;

begin
  for Pass := 1 to 4 do
  begin
    for N := 0 to Cells - 1 do
      Walls[N] := (Rand < 50) or (N < Width) or (N >= Cells - Width) or (N mod Width = 0);
    Hero := 7 * Width + 2 + Rand shr 4;
    Walls[Hero] := false;
    StartCount;
    Flood(Hero);
    StopCount;
    for N := 0 to Cells - 1 do Mix(Distance[N]);
  end;
  Finish;
end.
