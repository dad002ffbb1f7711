{ Enemies that think through a procedure variable and take their record by var. }
program ActorsKernel;
{$I ../port.inc}
const
  Count = 24;
type
  PActor = ^TActor;
  TActor = record
    Kind, State, Timer, Health, Frame: byte;
    X, Y: word;
    VX, VY: smallint;
  end;
  TThink = procedure(var A: TActor);
const
  Wave: array[0..15] of shortint = (0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24);
var
  Actors: array[0..Count - 1] of TActor;
  PlayerX, PlayerY, Hurt, Seed, N, Pass: byte;
  Score: word;

function Roll: byte;
begin
  if Seed >= 128 then Seed := byte(Seed shl 1) xor $1D else Seed := Seed shl 1;
  Result := Seed;
end;

function Distance(A, B: byte): byte;
begin
  if A > B then Result := A - B else Result := B - A;
end;

procedure Advance(var A: TActor);
begin
  A.X := A.X + A.VX;
  A.Y := A.Y + A.VY;
end;

procedure Animate(var A: TActor; Frames: byte);
begin
  inc(A.Frame);
  if A.Frame >= Frames then A.Frame := 0;
end;

procedure Fall(var A: TActor);
begin
  A.VY := A.VY + 40;
  if A.VY > 1024 then A.VY := 1024;
end;

procedure TurnAtWalls(var A: TActor);
begin
  if hi(A.X) < 16 then A.VX := abs(A.VX)
  else if hi(A.X) > 232 then A.VX := -abs(A.VX);
end;

function Touches(var A: TActor; Reach: byte): boolean;
begin
  Result := (Distance(hi(A.X), PlayerX) < Reach) and (Distance(hi(A.Y), PlayerY) < Reach);
end;

procedure Damage(var A: TActor);
begin
  dec(A.Health);
  if A.Health = 0 then
  begin
    A.Kind := 6;
    A.Timer := 8;
    Score := Score + 50;
  end;
end;

procedure Shoot(var From: TActor);
var
  I: byte;
begin
  for I := 0 to Count - 1 do
    if Actors[I].Kind = 0 then
      with Actors[I] do
      begin
        Kind := 5;
        X := From.X;
        Y := From.Y;
        VX := (PlayerX - hi(From.X)) * 8;
        VY := (PlayerY - hi(From.Y)) * 8;
        Timer := 20;
        exit;
      end;
end;

procedure Nothing(var A: TActor);
begin
end;

procedure Walker(var A: TActor);
begin
  TurnAtWalls(A);
  A.VY := 0;
  Advance(A);
  Animate(A, 6);
  if Touches(A, 24) then Damage(A);
end;

procedure Hopper(var A: TActor);
begin
  case A.State of
    0:
      begin
        dec(A.Timer);
        if A.Timer = 0 then
        begin
          A.State := 1;
          A.VY := -600 - Roll;
          if PlayerX < hi(A.X) then A.VX := -200 else A.VX := 200;
        end;
      end;
    1:
      begin
        Fall(A);
        Advance(A);
        if (A.VY > 0) and (hi(A.Y) >= 160) then
        begin
          A.State := 0;
          A.Timer := (Roll and 7) + 1;
        end;
      end;
  end;
  if Touches(A, 16) then inc(Hurt);
end;

procedure Flyer(var A: TActor);
begin
  inc(A.Timer);
  A.VY := Wave[A.Timer and 15] * 4;
  if PlayerX > hi(A.X) then
  begin
    if A.VX < 384 then A.VX := A.VX + 16;
  end
  else if A.VX > -384 then A.VX := A.VX - 16;
  Advance(A);
  Animate(A, 4);
  if Touches(A, 20) then Damage(A);
end;

procedure Turret(var A: TActor);
begin
  dec(A.Timer);
  if A.Timer = 0 then
  begin
    A.Timer := 12;
    if Touches(A, 100) then Shoot(A);
  end;
  Animate(A, 12);
end;

procedure Bullet(var A: TActor);
begin
  Advance(A);
  dec(A.Timer);
  if Touches(A, 8) then
  begin
    inc(Hurt);
    A.Kind := 0;
  end
  else if A.Timer = 0 then A.Kind := 0;
end;

procedure Blast(var A: TActor);
begin
  Animate(A, 8);
  Fall(A);
  Advance(A);
  dec(A.Timer);
  if A.Timer = 0 then A.Kind := 0;
end;

const
  Think: array[0..6] of TThink = (@Nothing, @Walker, @Hopper, @Flyer, @Turret, @Bullet, @Blast);

procedure UpdateAll;
var
  I: byte;
begin
  for I := 0 to Count - 1 do
    Think[Actors[I].Kind](Actors[I]);
end;

begin
  Seed := Rand or 1;
  for N := 0 to 17 do
    with Actors[N] do
    begin
      Kind := (Rand and 3) + 1;
      Timer := (Rand and 7) + 1;
      Health := 4;
      X := RandWord;
      Y := (RandWord shr 1) + $2000;
      VX := Rand * 2 - 256;
    end;
  for Pass := 1 to 40 do
  begin
    PlayerX := (Rand and 63) + 96;
    PlayerY := (Rand and 63) + 96;
    StartCount;
    UpdateAll;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      MixWord(Actors[N].X);
      MixWord(Actors[N].Y);
      Mix(Actors[N].Frame);
    end;
    Mix(Hurt);
    MixWord(Score);
  end;
  Finish;
end.
