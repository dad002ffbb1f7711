{ Two computer snakes race for apples on a walled field, each looking ahead for room before it turns. }
program WormDuel;
{$I ../port.inc}
const
  FieldW = 24;
  FieldH = 18;
  MaxLen = 40;
  AppleCount = 3;
type
  TCell = (Empty, Wall, Apple, Body);
  TDirection = (North, East, South, West);
  TPoint = record
    X, Y: integer;
  end;
  TSnake = record
    Parts: array[0..MaxLen - 1] of TPoint;
    Len: integer;
    Heading: TDirection;
    Score, Crashes: integer;
  end;
var
  Field: array[0..FieldH - 1, 0..FieldW - 1] of TCell;
  Snakes: array[1..2] of TSnake;
  Apples: array[1..AppleCount] of TPoint;
  Seed: integer;
  I, J, Frame: integer;

function Dice(Sides: integer): integer;
begin
  Seed := (Seed * 13 + 7) mod 2048;
  Dice := (Seed div 8) mod Sides;
end;

function Moved(P: TPoint; D: TDirection): TPoint;
begin
  case D of
    North: P.Y := P.Y - 1;
    East: P.X := P.X + 1;
    South: P.Y := P.Y + 1;
    West: P.X := P.X - 1;
  end;
  Moved := P;
end;

function IsFree(P: TPoint): boolean;
begin
  IsFree := Field[P.Y, P.X] in [Empty, Apple];
end;

function FindSpot: TPoint;
var
  P: TPoint;
begin
  repeat
    P.X := 1 + Dice(FieldW - 2);
    P.Y := 1 + Dice(FieldH - 2);
  until Field[P.Y, P.X] = Empty;
  FindSpot := P;
end;

procedure DropApple(N: integer);
begin
  Apples[N] := FindSpot;
  Field[Apples[N].Y, Apples[N].X] := Apple;
end;

procedure Hatch(var S: TSnake);
var
  K: integer;
begin
  for K := 0 to S.Len - 1 do
    Field[S.Parts[K].Y, S.Parts[K].X] := Empty;
  S.Parts[0] := FindSpot;
  S.Len := 1;
  Field[S.Parts[0].Y, S.Parts[0].X] := Body;
end;

function AppleDistance(P: TPoint): integer;
var
  K, D, Best: integer;
begin
  Best := 99;
  for K := 1 to AppleCount do
  begin
    D := abs(Apples[K].X - P.X) + abs(Apples[K].Y - P.Y);
    if D < Best then Best := D;
  end;
  AppleDistance := Best;
end;

function RoomAhead(P: TPoint; D: TDirection): integer;
var
  Steps: integer;
begin
  Steps := 0;
  while (Steps < 3) and IsFree(P) do
  begin
    P := Moved(P, D);
    Steps := Steps + 1;
  end;
  RoomAhead := Steps;
end;

procedure Steer(var S: TSnake);
var
  D: TDirection;
  Next: TPoint;
  Value, Best: integer;
begin
  Best := -100;
  for D := North to West do
  begin
    Next := Moved(S.Parts[0], D);
    if IsFree(Next) then
    begin
      Value := RoomAhead(Next, D) - 2 * AppleDistance(Next);
      if Value > Best then
      begin
        Best := Value;
        S.Heading := D;
      end;
    end;
  end;
end;

procedure Crawl(var S: TSnake);
var
  Head: TPoint;
  K: integer;
  Ate: boolean;
begin
  Head := Moved(S.Parts[0], S.Heading);
  if not IsFree(Head) then
  begin
    S.Crashes := S.Crashes + 1;
    Hatch(S);
    exit;
  end;
  Ate := Field[Head.Y, Head.X] = Apple;
  if Ate and (S.Len < MaxLen) then
    S.Len := S.Len + 1
  else
    with S.Parts[S.Len - 1] do
      Field[Y, X] := Empty;
  for K := S.Len - 1 downto 1 do
    S.Parts[K] := S.Parts[K - 1];
  S.Parts[0] := Head;
  Field[Head.Y, Head.X] := Body;
  if Ate then
  begin
    S.Score := S.Score + 10 * S.Len;
    for K := 1 to AppleCount do
      if (Apples[K].X = Head.X) and (Apples[K].Y = Head.Y) then DropApple(K);
  end;
end;

begin
  Seed := Rand * 8;
  for I := 0 to FieldH - 1 do
    for J := 0 to FieldW - 1 do
      if (I = 0) or (J = 0) or (I = FieldH - 1) or (J = FieldW - 1) then Field[I, J] := Wall
      else if Rand < 12 then Field[I, J] := Wall
      else Field[I, J] := Empty;
  for I := 1 to AppleCount do DropApple(I);
  for I := 1 to 2 do Hatch(Snakes[I]);
  for Frame := 1 to 100 do
  begin
    StartCount;
    for I := 1 to 2 do
    begin
      Steer(Snakes[I]);
      Crawl(Snakes[I]);
    end;
    StopCount;
    for I := 1 to 2 do
    begin
      Mix(Snakes[I].Parts[0].X);
      Mix(Snakes[I].Parts[0].Y);
      MixWord(Snakes[I].Score);
      Mix(Snakes[I].Crashes);
    end;
  end;
  for I := 0 to FieldH - 1 do
    for J := 0 to FieldW - 1 do Mix(ord(Field[I, J]));
  Finish;
end.
