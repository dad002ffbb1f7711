{ A* over 20 by 15 cells of varied cost, with a binary heap. }
program AStar;
{$I ../port.inc}
const
  W = 20; H = 15; Cells = W * H; HeapSize = 120;
  StepX: array[0..3] of shortint = (1, -1, 0, 0);
  StepY: array[0..3] of shortint = (0, 0, 1, -1);
type
  TNode = record
    F, X, Y: byte;
  end;
var
  Cost, Best, From: array[0..Cells - 1] of byte;
  Heap: array[1..HeapSize] of TNode;
  Size, Pass, SY, GY, Found: byte;
  N: word;

procedure Push(const Node: TNode);
var
  I: byte;
begin
  if Size = HeapSize then exit;
  inc(Size);
  I := Size;
  while (I > 1) and (Heap[I div 2].F > Node.F) do
  begin
    Heap[I] := Heap[I div 2];
    I := I div 2;
  end;
  Heap[I] := Node;
end;

function Pop: TNode;
var
  I, Child: byte;
  Last: TNode;
begin
  Result := Heap[1];
  Last := Heap[Size];
  dec(Size);
  I := 1;
  while I * 2 <= Size do
  begin
    Child := I * 2;
    if (Child < Size) and (Heap[Child + 1].F < Heap[Child].F) then inc(Child);
    if Heap[Child].F >= Last.F then break;
    Heap[I] := Heap[Child];
    I := Child;
  end;
  Heap[I] := Last;
end;

function Search(StartX, StartY, GoalX, GoalY: byte): byte;
var
  Here, Next: TNode;
  D, G: byte;
  Cell: word;
begin
  fillchar(Best, sizeof(Best), 255);
  Size := 0;
  Next.F := 0; Next.X := StartX; Next.Y := StartY;
  Best[StartY * W + StartX] := 0;
  Push(Next);
  while Size > 0 do
  begin
    Here := Pop;
    G := Best[Here.Y * W + Here.X];
    if (Here.X = GoalX) and (Here.Y = GoalY) then exit(G);
    for D := 0 to 3 do
    begin
      Next.X := Here.X + StepX[D];
      Next.Y := Here.Y + StepY[D];
      if (Next.X >= W) or (Next.Y >= H) then continue;
      Cell := Next.Y * W + Next.X;
      if (Cost[Cell] <> 0) and (G + Cost[Cell] < Best[Cell]) then
      begin
        Best[Cell] := G + Cost[Cell];
        From[Cell] := D;
        Next.F := Best[Cell] + abs(Next.X - GoalX) + abs(Next.Y - GoalY);
        Push(Next);
      end;
    end;
  end;
  Result := 255;
end;

begin
  for Pass := 1 to 4 do
  begin
    for N := 0 to Cells - 1 do
      if Rand < 40 then Cost[N] := 0 else Cost[N] := (Rand and 3) + 1;
    SY := (Rand and 7) + 3;
    GY := (Rand and 7) + 3;
    StartCount;
    Found := Search(1, SY, 18, GY);
    StopCount;
    Mix(Found);
    for N := 0 to Cells - 1 do Mix(From[N]);
  end;
  Finish;
end.
