{ Tower defence: creeps walk a path of waypoints while arrow, frost and cannon towers pick targets and fire. }
program TowerDefence;
{$I ../port.inc}
const
  MaxCreeps = 14;
  TowerCount = 6;
  LastWaypoint = 7;
type
  TPoint = record
    X, Y: integer;
  end;
  TEffect = (Slowed, Burning, Armoured);
  TCreep = record
    Alive: boolean;
    At: TPoint;
    Heading, Walked, Health, Chill: integer;
    Effects: set of TEffect;
  end;
  TTowerKind = (Arrow, Frost, Cannon);
  TPolicy = (Foremost, Weakest, Nearest);
  TTower = record
    Kind: TTowerKind;
    Policy: TPolicy;
    At: TPoint;
    Cooldown, Kills: integer;
  end;
const
  Path: array[0..LastWaypoint] of TPoint = ((X: 0; Y: 40), (X: 80; Y: 40), (X: 80; Y: 120), (X: 32; Y: 120),
    (X: 32; Y: 176), (X: 160; Y: 176), (X: 160; Y: 80), (X: 248; Y: 80));
  Sites: array[1..TowerCount] of TPoint = ((X: 56; Y: 64), (X: 104; Y: 96), (X: 56; Y: 148), (X: 120; Y: 152),
    (X: 136; Y: 104), (X: 192; Y: 104));
  Range: array[TTowerKind] of integer = (56, 40, 48);
  Power: array[TTowerKind] of integer = (14, 4, 30);
  Delay: array[TTowerKind] of integer = (4, 7, 12);
var
  Creeps: array[1..MaxCreeps] of TCreep;
  Towers: array[1..TowerCount] of TTower;
  Gold, Leaks, Tick, Luck, I: integer;

function Sign(N: integer): integer;
begin
  if N > 0 then Sign := 1
  else if N < 0 then Sign := -1
  else Sign := 0;
end;

function Distance(const A, B: TPoint): integer;
var
  Long, Short: integer;
begin
  Long := abs(A.X - B.X);
  Short := abs(A.Y - B.Y);
  if Long > Short then Distance := Long + Short div 2 else Distance := Short + Long div 2;
end;

procedure Spawn;
var
  N: integer;
  Fresh: TCreep;
begin
  Fresh.Alive := true;
  Fresh.At := Path[0];
  Fresh.Heading := 1;
  Fresh.Walked := 0;
  Fresh.Health := 60 + Tick + Luck;
  Fresh.Chill := 0;
  if Luck mod 4 = 0 then Fresh.Effects := [Armoured] else Fresh.Effects := [];
  N := 1;
  while (N <= MaxCreeps) and Creeps[N].Alive do N := N + 1;
  if N <= MaxCreeps then Creeps[N] := Fresh;
end;

procedure Walk(var C: TCreep);
var
  Speed: integer;
begin
  if Slowed in C.Effects then
  begin
    Speed := 2;
    C.Chill := C.Chill - 1;
    if C.Chill = 0 then C.Effects := C.Effects - [Slowed];
  end
  else Speed := 4;
  if (Burning in C.Effects) and (C.Health > 1) then C.Health := C.Health - 1;
  C.Walked := C.Walked + Speed;
  if Distance(C.At, Path[C.Heading]) > Speed then
  begin
    C.At.X := C.At.X + Speed * Sign(Path[C.Heading].X - C.At.X);
    C.At.Y := C.At.Y + Speed * Sign(Path[C.Heading].Y - C.At.Y);
  end
  else if C.Heading = LastWaypoint then
  begin
    C.Alive := false;
    Leaks := Leaks + 1;
  end
  else
  begin
    C.At := Path[C.Heading];
    C.Heading := C.Heading + 1;
  end;
end;

procedure Operate(var T: TTower);
var
  Target, N: integer;

  function Choose: integer;
  var
    K, Away, Merit, Best: integer;
  begin
    Result := 0;
    Best := -1;
    for K := 1 to MaxCreeps do
      if Creeps[K].Alive then
      begin
        Away := Distance(T.At, Creeps[K].At);
        if Away <= Range[T.Kind] then
        begin
          case T.Policy of
            Foremost: Merit := Creeps[K].Walked;
            Weakest: Merit := 1000 - Creeps[K].Health;
            Nearest: Merit := 100 - Away;
          end;
          if Merit > Best then
          begin
            Best := Merit;
            Result := K;
          end;
        end;
      end;
  end;

  procedure Wound(var C: TCreep);
  begin
    if Armoured in C.Effects then C.Health := C.Health - Power[T.Kind] * 2 div 3
    else C.Health := C.Health - Power[T.Kind];
    if C.Health <= 0 then
    begin
      C.Alive := false;
      T.Kills := T.Kills + 1;
      Gold := Gold + 5 + C.Heading;
    end;
  end;

begin
  if T.Cooldown > 0 then
  begin
    T.Cooldown := T.Cooldown - 1;
    exit;
  end;
  Target := Choose;
  if Target = 0 then exit;
  T.Cooldown := Delay[T.Kind];
  case T.Kind of
    Arrow: Wound(Creeps[Target]);
    Frost:
      with Creeps[Target] do
      begin
        Effects := Effects + [Slowed] - [Burning];
        Chill := 12;
        Wound(Creeps[Target]);
      end;
    Cannon:
      for N := 1 to MaxCreeps do
        if Creeps[N].Alive and (Distance(Creeps[N].At, Creeps[Target].At) < 24) then
        begin
          Include(Creeps[N].Effects, Burning);
          Wound(Creeps[N]);
        end;
  end;
end;

begin
  for I := 1 to TowerCount do
  begin
    Towers[I].Kind := TTowerKind(I mod 3);
    Towers[I].Policy := TPolicy(Rand mod 3);
    Towers[I].At := Sites[I];
  end;
  for Tick := 1 to 150 do
  begin
    Luck := Rand;
    StartCount;
    if Tick mod 8 = 1 then Spawn;
    for I := 1 to MaxCreeps do
      if Creeps[I].Alive then Walk(Creeps[I]);
    for I := 1 to TowerCount do Operate(Towers[I]);
    StopCount;
    MixWord(Gold + Leaks);
    for I := 1 to MaxCreeps do
      if Creeps[I].Alive then MixWord(Creeps[I].Health + Creeps[I].At.X + Creeps[I].At.Y);
  end;
  for I := 1 to TowerCount do Mix(Towers[I].Kills);
  Finish;
end.
