{ Tanks lob shells through the wind, correct their aim from each miss, and blast craters whose sides then slip. }
program Artillery;
{$I ../port.inc}
const
  Width = 128;
  Gravity = 3;
  Sine: array[0..8] of integer = (0, 12, 24, 36, 45, 53, 59, 63, 64);
var
  Ground: array[0..Width - 1] of integer;
  TankX, Armour, Power, Angle: array[1..4] of integer;
  ShellX, ShellY, SpeedX, SpeedY: integer;
  Wind, Shooter, Victim, Landed: integer;
  Shot, I: integer;

procedure MakeHills;
var
  X, H, Slope: integer;
begin
  H := 60;
  Slope := 0;
  for X := 0 to Width - 1 do
  begin
    if X mod 4 = 0 then Slope := Rand mod 5 - 2;
    H := H + Slope;
    if H < 30 then H := 30;
    if H > 100 then H := 100;
    Ground[X] := H;
  end;
end;

procedure PickVictim;
var
  T: integer;
begin
  Victim := 0;
  for T := 1 to 4 do
    if T <> Shooter then
      if Victim = 0 then
        Victim := T
      else if Armour[T] > Armour[Victim] then
        Victim := T;
end;

procedure Fire;
begin
  ShellX := TankX[Shooter] * 64;
  ShellY := (Ground[TankX[Shooter]] + 3) * 64;
  SpeedX := Power[Shooter] * Sine[8 - Angle[Shooter]] div 64;
  SpeedY := Power[Shooter] * Sine[Angle[Shooter]] div 64;
  if TankX[Victim] < TankX[Shooter] then SpeedX := -SpeedX;
end;

function Flying(Time: integer): boolean;
begin
  if Time mod 8 = 0 then SpeedX := SpeedX + Wind;
  SpeedY := SpeedY - Gravity;
  ShellX := ShellX + SpeedX;
  ShellY := ShellY + SpeedY;
  if ShellX < 0 then
  begin
    ShellX := 0;
    SpeedX := -SpeedX div 2;
  end;
  if ShellX >= Width * 64 then
  begin
    ShellX := Width * 64 - 1;
    SpeedX := -SpeedX div 2;
  end;
  Landed := ShellX div 64;
  Flying := ShellY > Ground[Landed] * 64;
end;

procedure Blast(Radius: integer);
var
  X, Depth, Middle, T: integer;
begin
  Middle := Ground[Landed];
  for X := Landed - Radius to Landed + Radius do
    if (X >= 0) and (X < Width) then
    begin
      Depth := Radius;
      while Depth * Depth + (X - Landed) * (X - Landed) > Radius * Radius do
        Depth := Depth - 1;
      if Ground[X] > Middle - Depth then Ground[X] := Middle - Depth;
      if Ground[X] < 1 then Ground[X] := 1;
    end;
  for T := 1 to 4 do
    if abs(TankX[T] - Landed) < Radius * 2 then
      Armour[T] := Armour[T] - (Radius * 2 - abs(TankX[T] - Landed)) * 5;
end;

procedure Landslide;
var
  X, Drop: integer;
  Moved: boolean;
begin
  repeat
    Moved := false;
    for X := 0 to Width - 2 do
    begin
      Drop := Ground[X] - Ground[X + 1];
      if abs(Drop) > 3 then
      begin
        Ground[X] := Ground[X] - Drop div 3;
        Ground[X + 1] := Ground[X + 1] + Drop div 3;
        Moved := true;
      end;
    end;
  until not Moved;
end;

procedure Correct;
var
  Short: integer;
begin
  Short := abs(TankX[Victim] - TankX[Shooter]) - abs(Landed - TankX[Shooter]);
  Power[Shooter] := Power[Shooter] + Short div 2;
  if Power[Shooter] < 40 then Power[Shooter] := 40;
  if Power[Shooter] > 180 then Power[Shooter] := 180;
  if (Short > 30) and (Angle[Shooter] < 6) then Angle[Shooter] := Angle[Shooter] + 1;
end;

begin
  MakeHills;
  for I := 1 to 4 do
  begin
    TankX[I] := I * 30 - 20 + Rand mod 16;
    Armour[I] := 500;
    Power[I] := 80 + Rand mod 32;
    Angle[I] := 4;
  end;
  for Shot := 0 to 15 do
  begin
    StartCount;
    Shooter := Shot mod 4 + 1;
    Wind := Rand mod 7 - 3;
    PickVictim;
    Fire;
    I := 1;
    while Flying(I) do I := I + 1;
    Blast(4 + Rand mod 4);
    Landslide;
    Correct;
    StopCount;
    Mix(Landed);
    MixWord(word(Armour[Victim]));
  end;
  for I := 0 to Width - 1 do Mix(Ground[I]);
  Finish;
end.
