{ Two squads take turns on a grid: each soldier floods its movement range, picks a square and attacks. }
program Tactics;
{$I ../port.inc}
const
  Size = 12;
  Squad = 8;
type
  Terrain = (Plain, Forest, Hill, Lake);
  Job = (Knight, Archer, Rider);
  JobInfo = record
    Moves, Reach, Attack, Armour: integer;
  end;
  Soldier = record
    X, Y, Health, Side: integer;
    Kind: Job;
  end;
const
  Jobs: array[Job] of JobInfo = (
    (Moves: 3; Reach: 1; Attack: 9; Armour: 5),
    (Moves: 3; Reach: 2; Attack: 8; Armour: 1),
    (Moves: 5; Reach: 1; Attack: 10; Armour: 2));
  Cost: array[Terrain] of integer = (1, 2, 3, 99);
  Cover: array[Terrain] of integer = (0, 2, 3, 0);
var
  Land: array[1..Size, 1..Size] of Terrain;
  Spare: array[1..Size, 1..Size] of shortint;
  Army: array[1..Squad] of Soldier;
  Day, N, I, J, Luck: integer;

function EnemyAt(X, Y, Side: integer): boolean;
var
  K: integer;
begin
  EnemyAt := false;
  for K := 1 to Squad do
    if (Army[K].X = X) and (Army[K].Y = Y) and (Army[K].Health > 0) and (Army[K].Side <> Side) then
      EnemyAt := true;
end;

procedure Flood(X, Y, Left, Side: integer); forward;

procedure Enter(X, Y, Left, Side: integer);
begin
  if (X < 1) or (X > Size) or (Y < 1) or (Y > Size) then exit;
  Left := Left - Cost[Land[X, Y]];
  if (Left > Spare[X, Y]) and not EnemyAt(X, Y, Side) then
    Flood(X, Y, Left, Side);
end;

procedure Flood(X, Y, Left, Side: integer);
begin
  Spare[X, Y] := Left;
  if Left > 0 then
  begin
    Enter(X - 1, Y, Left, Side);
    Enter(X + 1, Y, Left, Side);
    Enter(X, Y - 1, Left, Side);
    Enter(X, Y + 1, Left, Side);
  end;
end;

function Damage(const From, Target: Soldier): integer;
var
  D: integer;
begin
  D := Jobs[From.Kind].Attack * (From.Health + 20) div 40;
  D := D - Jobs[Target.Kind].Armour - Cover[Land[Target.X, Target.Y]];
  if D < 1 then D := 1;
  Damage := D;
end;

procedure Strike(var From, Target: Soldier);
begin
  Target.Health := Target.Health - Damage(From, Target) - Luck;
  if (Target.Health > 0) and (Jobs[Target.Kind].Reach >= Jobs[From.Kind].Reach) then
    From.Health := From.Health - Damage(Target, From) div 2;
end;

procedure Command(var S: Soldier);
var
  X, Y, K, Gap, Worth, Best, BestX, BestY, Victim: integer;
begin
  for X := 1 to Size do
    for Y := 1 to Size do
      Spare[X, Y] := -1;
  Flood(S.X, S.Y, Jobs[S.Kind].Moves, S.Side);
  for K := 1 to Squad do
    if Army[K].Health > 0 then
      Spare[Army[K].X, Army[K].Y] := -1;
  Spare[S.X, S.Y] := 0;
  Best := -1000;
  BestX := S.X;
  BestY := S.Y;
  Victim := 0;
  for X := 1 to Size do
    for Y := 1 to Size do
      if Spare[X, Y] >= 0 then
        for K := 1 to Squad do
          if (Army[K].Side <> S.Side) and (Army[K].Health > 0) then
          begin
            Gap := abs(Army[K].X - X) + abs(Army[K].Y - Y);
            Worth := Cover[Land[X, Y]] - 4 * Gap;
            if Gap = Jobs[S.Kind].Reach then
              Worth := Worth + 40 + 3 * Damage(S, Army[K]) - Army[K].Health;
            if Worth > Best then
            begin
              Best := Worth;
              BestX := X;
              BestY := Y;
              if Gap = Jobs[S.Kind].Reach then
                Victim := K
              else
                Victim := 0;
            end;
          end;
  S.X := BestX;
  S.Y := BestY;
  if Victim > 0 then Strike(S, Army[Victim]);
end;

begin
  for I := 1 to Size do
    for J := 1 to Size do
    begin
      N := Rand mod 10;
      if N > 3 then N := 0;
      Land[I, J] := Terrain(N);
    end;
  for N := 1 to Squad do
    with Army[N] do
    begin
      Side := N mod 2;
      X := 3 + 7 * Side;
      Y := N + 2;
      Health := 20;
      Kind := Job(Rand mod 3);
    end;
  for Day := 1 to 2 do
    for N := 1 to Squad do
      if Army[N].Health > 0 then
      begin
        Luck := Rand mod 3;
        StartCount;
        Command(Army[N]);
        StopCount;
        Mix(Army[N].X);
        Mix(Army[N].Y);
      end;
  for N := 1 to Squad do
    MixWord(word(Army[N].Health));
  Finish;
end.
