{ Enemy behaviour: a case over eight states, with small shared routines. }
program States;
{$I ../port.inc}

const
  Count = 24;

type
  TState = (Idle, Patrol, Chase, WindUp, Strike, Hurt, Flee, Dead);
  TEnemy = record
    State: TState;
    X, Timer, Health: byte;
    Dir: shortint;
  end;

var
  Enemy: array[0..Count - 1] of TEnemy;
  HeroX, Damage: byte;
  HeroAttacks: boolean;
  N, Pass: byte;

function Distance(A, B: byte): byte;
begin
  if A > B then Result := A - B else Result := B - A;
end;

procedure Enter(I: byte; Next: TState; Time: byte);
begin
  Enemy[I].State := Next;
  Enemy[I].Timer := Time;
end;

function Expired(I: byte): boolean;
begin
  dec(Enemy[I].Timer);
  Result := Enemy[I].Timer = 0;
end;

procedure Think(I: byte);
begin
  case Enemy[I].State of
    Idle:
      if Expired(I) then
      begin
        Enemy[I].Dir := -Enemy[I].Dir;
        Enter(I, Patrol, 9);
      end;
    Patrol:
      begin
        Enemy[I].X := Enemy[I].X + Enemy[I].Dir;
        if Distance(Enemy[I].X, HeroX) < 64 then Enter(I, Chase, 12)
        else if Expired(I) then Enter(I, Idle, 4);
      end;
    Chase:
      begin
        if Enemy[I].X < HeroX then inc(Enemy[I].X, 3) else dec(Enemy[I].X, 3);
        if Distance(Enemy[I].X, HeroX) < 24 then Enter(I, WindUp, 3)
        else if Expired(I) then Enter(I, Idle, 4);
      end;
    WindUp:
      if HeroAttacks then
      begin
        dec(Enemy[I].Health);
        Enter(I, Hurt, 3);
      end
      else if Expired(I) then Enter(I, Strike, 2);
    Strike:
      begin
        if Distance(Enemy[I].X, HeroX) < 16 then inc(Damage);
        if Expired(I) then Enter(I, Flee, 6);
      end;
    Hurt:
      if Expired(I) then
      begin
        if Enemy[I].Health = 0 then Enter(I, Dead, 8) else Enter(I, Flee, 6);
      end;
    Flee:
      begin
        if Enemy[I].X < HeroX then dec(Enemy[I].X, 4) else inc(Enemy[I].X, 4);
        if Expired(I) then Enter(I, Patrol, 9);
      end;
    Dead:
      if Expired(I) then
      begin
        Enemy[I].Health := 2;
        Enemy[I].X := Enemy[I].X xor $80;
        Enter(I, Idle, 4);
      end;
  end;
end;

procedure ThinkAll;
var
  I: byte;
begin
  for I := 0 to Count - 1 do Think(I);
end;

begin
  for N := 0 to Count - 1 do
  begin
    Enemy[N].State := TState(Rand shr 5);
    Enemy[N].X := Rand;
    Enemy[N].Timer := (Rand shr 5) + 1;
    Enemy[N].Health := 2;
    Enemy[N].Dir := 1;
  end;
  for Pass := 1 to 64 do
  begin
    HeroX := HeroX + (Rand shr 5);
    HeroAttacks := Rand < 48;
    StartCount;
    ThinkAll;
    StopCount;
    Mix(Damage);
    for N := 0 to Count - 1 do
    begin
      Mix(ord(Enemy[N].State));
      Mix(Enemy[N].X);
    end;
  end;
  Finish;
end.
