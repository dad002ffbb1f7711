{ Four robots lay bombs in a brick maze: fuses, chain reactions, power-ups and a map of the dangerous squares. }
program Bomber;
{$I ../port.inc}
const
  MapW = 13;
  MapH = 11;
  MaxBombs = 8;
type
  TTile = (tFloor, tPillar, tBrick, tBomb, tFire, tBonus);
  TSquare = record
    Tile: TTile;
    Burn: integer;
    Danger: boolean;
  end;
  TCharge = record
    X, Y, Fuse, Reach, Owner: integer;
  end;
  TRobot = record
    X, Y, Reach, Stock, Burns: integer;
  end;
const
  DX: array[0..3] of integer = (0, 1, 0, -1);
  DY: array[0..3] of integer = (-1, 0, 1, 0);
  Walkable: set of TTile = [tFloor, tBonus];
var
  Map: array[0..MapW - 1, 0..MapH - 1] of TSquare;
  Bombs: array[1..MaxBombs] of TCharge;
  Robots: array[1..4] of TRobot;
  Whim: array[1..4] of integer;
  Broken, Turn, A, B: integer;

function BombAt(X, Y: integer): integer;
var
  N: integer;
begin
  BombAt := 0;
  for N := 1 to MaxBombs do
    if (Bombs[N].Fuse > 0) and (Bombs[N].X = X) and (Bombs[N].Y = Y) then BombAt := N;
end;

procedure Ignite(X, Y: integer);
begin
  Map[X, Y].Tile := tFire;
  Map[X, Y].Burn := 2;
end;

procedure Explode(N: integer);
var
  D, Step, FX, FY: integer;
begin
  with Bombs[N] do
  begin
    Fuse := 0;
    inc(Robots[Owner].Stock);
    Ignite(X, Y);
    for D := 0 to 3 do
      for Step := 1 to Reach do
      begin
        FX := X + DX[D] * Step;
        FY := Y + DY[D] * Step;
        case Map[FX, FY].Tile of
          tPillar: break;
          tBrick:
            begin
              inc(Broken);
              if Broken mod 3 = 0 then Map[FX, FY].Tile := tBonus else Ignite(FX, FY);
              break;
            end;
          tBomb:
            begin
              Explode(BombAt(FX, FY));
              break;
            end;
        else
          Ignite(FX, FY);
        end;
      end;
  end;
end;

procedure MarkDanger(const Bomb: TCharge);

  procedure Ray(StepX, StepY: integer);
  var
    X, Y, Left: integer;
  begin
    X := Bomb.X;
    Y := Bomb.Y;
    Left := Bomb.Reach;
    repeat
      Map[X, Y].Danger := true;
      X := X + StepX;
      Y := Y + StepY;
      dec(Left);
    until (Left < 0) or (Map[X, Y].Tile in [tPillar, tBrick]);
  end;

begin
  Ray(1, 0);
  Ray(-1, 0);
  Ray(0, 1);
  Ray(0, -1);
end;

procedure UpdateMap;
var
  X, Y, N: integer;
begin
  for X := 1 to MapW - 2 do
    for Y := 1 to MapH - 2 do
    begin
      Map[X, Y].Danger := false;
      if Map[X, Y].Tile = tFire then
      begin
        dec(Map[X, Y].Burn);
        if Map[X, Y].Burn = 0 then Map[X, Y].Tile := tFloor;
      end;
    end;
  for N := 1 to MaxBombs do
    if Bombs[N].Fuse = 1 then Explode(N)
    else if Bombs[N].Fuse > 1 then
    begin
      dec(Bombs[N].Fuse);
      MarkDanger(Bombs[N]);
    end;
end;

procedure LayBomb(Who: integer);
var
  N: integer;
begin
  for N := 1 to MaxBombs do
    if Bombs[N].Fuse = 0 then
    begin
      Bombs[N].X := Robots[Who].X;
      Bombs[N].Y := Robots[Who].Y;
      Bombs[N].Reach := Robots[Who].Reach;
      Bombs[N].Owner := Who;
      Bombs[N].Fuse := 6;
      Map[Bombs[N].X, Bombs[N].Y].Tile := tBomb;
      dec(Robots[Who].Stock);
      exit;
    end;
end;

procedure Think(Who: integer);
var
  K, D, Choice, Best, Value, Bricks: integer;
  Square: TSquare;
begin
  with Robots[Who] do
  begin
    if Map[X, Y].Tile = tFire then inc(Burns);
    Choice := -1;
    Best := 0;
    Bricks := 0;
    for K := 0 to 3 do
    begin
      D := (K + Whim[Who]) mod 4;
      Square := Map[X + DX[D], Y + DY[D]];
      if Square.Tile = tBrick then inc(Bricks);
      if Square.Tile in Walkable then
      begin
        Value := 1;
        if not Square.Danger then Value := Value + 4;
        if Square.Tile = tBonus then Value := Value + 2;
        if Value > Best then
        begin
          Best := Value;
          Choice := D;
        end;
      end;
    end;
    if Choice < 0 then exit;
    if (Bricks > 0) and (Stock > 0) and (Map[X, Y].Tile = tFloor) then LayBomb(Who);
    X := X + DX[Choice];
    Y := Y + DY[Choice];
    if Map[X, Y].Tile = tBonus then
    begin
      Map[X, Y].Tile := tFloor;
      if Reach < 5 then inc(Reach);
    end;
  end;
end;

begin
  for A := 0 to MapW - 1 do
    for B := 0 to MapH - 1 do
      if (A = 0) or (B = 0) or (A = MapW - 1) or (B = MapH - 1) or not (odd(A) or odd(B)) then
        Map[A, B].Tile := tPillar
      else if (A > 2) and (A < MapW - 3) and (Rand < 190) then Map[A, B].Tile := tBrick;
  for A := 1 to 4 do
  begin
    Robots[A].X := 1 + (A mod 2) * (MapW - 3);
    Robots[A].Y := 1 + (A div 3) * (MapH - 3);
    Robots[A].Reach := 2;
    Robots[A].Stock := 2;
  end;
  for Turn := 1 to 60 do
  begin
    for A := 1 to 4 do Whim[A] := Rand mod 4;
    StartCount;
    UpdateMap;
    for A := 1 to 4 do Think(A);
    StopCount;
    for A := 1 to 4 do
    begin
      Mix(Robots[A].X * 16 + Robots[A].Y);
      Mix(Robots[A].Burns);
    end;
    Mix(Broken);
  end;
  for A := 0 to MapW - 1 do
    for B := 0 to MapH - 1 do Mix(ord(Map[A, B].Tile));
  Finish;
end.
