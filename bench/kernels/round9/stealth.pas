{ Guards patrol a warehouse, look along cones of sight, hear footsteps, and raise the alarm on a wandering thief. }
program Stealth;
{$I ../port.inc}
const
  MapW = 20;
  MapH = 15;
  NumGuards = 6;
type
  TFloor = (Carpet, Gravel, Shadow, Crate, Wall);
  TDir = (dUp, dRight, dDown, dLeft);
  TAlert = (Calm, Wary, Chasing);
  TCoord = record
    X, Y: integer;
  end;
  TGuard = record
    Pos, Lead: TCoord;
    Dir: TDir;
    Alert: TAlert;
    Doubt: integer;
  end;
var
  Map: array[0..MapH - 1, 0..MapW - 1] of TFloor;
  Guards: array[1..NumGuards] of TGuard;
  Thief: TCoord;
  Move: TDir;
  Noise, Caught, Turn, I, J: integer;

function Ahead(P: TCoord; D: TDir): TCoord;
begin
  case D of
    dUp: Dec(P.Y);
    dRight: Inc(P.X);
    dDown: Inc(P.Y);
    dLeft: Dec(P.X);
  end;
  Ahead := P;
end;

function Solid(P: TCoord): boolean;
begin
  Solid := Map[P.Y, P.X] in [Crate, Wall];
end;

function Walk(var P: TCoord; D: TDir): boolean;
var
  Next: TCoord;
begin
  Next := Ahead(P, D);
  Result := not Solid(Next);
  if Result then P := Next;
end;

function Distance(A, B: TCoord): integer;
begin
  Distance := abs(A.X - B.X) + abs(A.Y - B.Y);
end;

function Towards(A, B: TCoord): TDir;
begin
  if abs(B.X - A.X) > abs(B.Y - A.Y) then
  begin
    if B.X > A.X then Towards := dRight else Towards := dLeft;
  end
  else if B.Y > A.Y then Towards := dDown
  else Towards := dUp;
end;

function ClearLine(A, B: TCoord): boolean;
var
  DX, DY, Err: integer;
begin
  DX := abs(B.X - A.X);
  DY := abs(B.Y - A.Y);
  Err := DX - DY;
  while (A.X <> B.X) or (A.Y <> B.Y) do
  begin
    if (Err > 0) or (A.Y = B.Y) then
    begin
      if B.X > A.X then A.X := A.X + 1 else A.X := A.X - 1;
      Err := Err - 2 * DY;
    end
    else
    begin
      if B.Y > A.Y then A.Y := A.Y + 1 else A.Y := A.Y - 1;
      Err := Err + 2 * DX;
    end;
    if Solid(A) then exit(false);
  end;
  ClearLine := true;
end;

function Sees(const G: TGuard): boolean;
var
  Range: integer;
begin
  Range := 8 + 2 * Ord(G.Alert);
  if Map[Thief.Y, Thief.X] = Shadow then Range := Range div 2;
  Sees := (Distance(G.Pos, Thief) <= Range) and (Towards(G.Pos, Thief) = G.Dir) and ClearLine(G.Pos, Thief);
end;

procedure Shout(From: integer);
var
  K: integer;
begin
  for K := 1 to NumGuards do
    if (Guards[K].Alert = Calm) and (Distance(Guards[K].Pos, Guards[From].Pos) < 7) then
    begin
      Guards[K].Alert := Wary;
      Guards[K].Lead := Thief;
      Guards[K].Doubt := 8;
    end;
end;

procedure Think(N: integer);
begin
  with Guards[N] do
  begin
    if Sees(Guards[N]) then
    begin
      Alert := Chasing;
      Lead := Thief;
      Doubt := 6;
      Shout(N);
    end
    else if (Alert = Calm) and (Distance(Pos, Thief) < Noise) then
    begin
      Alert := Wary;
      Lead := Thief;
      Doubt := 5;
    end
    else if Alert <> Calm then
    begin
      Doubt := Doubt - 1;
      if Doubt = 0 then
      begin
        Alert := Pred(Alert);
        Doubt := 5;
      end;
    end;
    if Alert <> Calm then Dir := Towards(Pos, Lead);
    if (Alert = Chasing) or Odd(Turn + N) then
      if not Walk(Pos, Dir) then
        if Dir = dLeft then Dir := dUp else Dir := Succ(Dir);
    if Distance(Pos, Thief) = 0 then Caught := Caught + 1;
  end;
end;

begin
  for I := 0 to MapH - 1 do
    for J := 0 to MapW - 1 do
      if (I = 0) or (J = 0) or (I = MapH - 1) or (J = MapW - 1) then Map[I, J] := Wall
      else if Rand < 110 then Map[I, J] := TFloor(Rand mod 4);
  for I := 1 to NumGuards do
  begin
    Guards[I].Pos.X := I * 3 - 1;
    Guards[I].Pos.Y := 3 + Rand mod 8;
    Guards[I].Dir := TDir(Rand mod 4);
  end;
  Thief.X := 10;
  Thief.Y := 12;
  for Turn := 1 to 160 do
  begin
    if Rand < 100 then Move := TDir(Rand mod 4);
    StartCount;
    Noise := 0;
    if Walk(Thief, Move) then
      if Map[Thief.Y, Thief.X] = Gravel then Noise := 8 else Noise := 2;
    for I := 1 to NumGuards do Think(I);
    StopCount;
    for I := 1 to NumGuards do
    begin
      Mix(Guards[I].Pos.X);
      Mix(Guards[I].Pos.Y * 4 + Ord(Guards[I].Alert));
    end;
  end;
  MixWord(Caught);
  Finish;
end.
