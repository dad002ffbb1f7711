{ A roguelike's field of view: lines of sight from the player to the rim of the torch's
  square, remembered cells, and monsters that close in once they are seen. }
program Torch;
{$I ../port.inc}
const
  Width = 20;
  Height = 12;
  Radius = 4;
type
  TTerrain = (tFloor, tWall, tDoor, tWater, tBush);
  TCell = record
    Terrain: TTerrain;
    Light: byte;
    Known: boolean;
  end;
  TPoint = record
    X, Y: integer;
  end;
var
  Level: array[1..Width, 1..Height] of TCell;
  Player: TPoint;
  Monsters: array[1..6] of TPoint;
  Explored, Bites: integer;
  Turn, I, J: integer;

function Inside(X, Y: integer): boolean;
begin
  Inside := (X >= 1) and (Y >= 1) and (X <= Width) and (Y <= Height);
end;

function Opaque(X, Y: integer): boolean;
begin
  Opaque := Level[X, Y].Terrain in [tWall, tDoor, tBush];
end;

function Walkable(X, Y: integer): boolean;
begin
  Walkable := Inside(X, Y) and not (Level[X, Y].Terrain in [tWall, tWater]);
end;

function Sgn(N: integer): integer;
begin
  if N > 0 then
    Sgn := 1
  else if N < 0 then
    Sgn := -1
  else
    Sgn := 0;
end;

procedure Reveal(X, Y, Brightness: integer);
begin
  with Level[X, Y] do
  begin
    if Brightness > Light then
      Light := Brightness;
    if not Known then
    begin
      Known := true;
      inc(Explored);
    end;
  end;
end;

procedure CastRay(DX, DY: integer);
var
  X, Y, StepX, StepY, Err, E2, Brightness: integer;
begin
  X := Player.X;
  Y := Player.Y;
  StepX := Sgn(DX);
  StepY := Sgn(DY);
  DX := abs(DX);
  DY := abs(DY);
  Err := DX - DY;
  for Brightness := Radius downto 1 do
  begin
    E2 := 2 * Err;
    if E2 > -DY then
    begin
      Err := Err - DY;
      X := X + StepX;
    end;
    if E2 < DX then
    begin
      Err := Err + DX;
      Y := Y + StepY;
    end;
    if not Inside(X, Y) then
      break;
    if sqr(X - Player.X) + sqr(Y - Player.Y) > Radius * Radius + 2 then
      break;
    Reveal(X, Y, Brightness);
    if Opaque(X, Y) then
      break;
  end;
end;

procedure Look;
var
  X, Y, K: integer;
begin
  for X := 1 to Width do
    for Y := 1 to Height do
      Level[X, Y].Light := 0;
  Reveal(Player.X, Player.Y, Radius + 1);
  for K := -Radius to Radius - 1 do
  begin
    CastRay(K, -Radius);
    CastRay(Radius, K);
    CastRay(-K, Radius);
    CastRay(-Radius, -K);
  end;
end;

function TryStep(var P: TPoint; DX, DY: integer): boolean;
begin
  Result := Walkable(P.X + DX, P.Y + DY);
  if Result then
  begin
    P.X := P.X + DX;
    P.Y := P.Y + DY;
  end;
end;

procedure Hunt(var M: TPoint);
var
  DX, DY: integer;
begin
  if Level[M.X, M.Y].Light = 0 then
    exit;
  DX := Player.X - M.X;
  DY := Player.Y - M.Y;
  if (abs(DX) <= 1) and (abs(DY) <= 1) then
    inc(Bites)
  else if not TryStep(M, Sgn(DX), Sgn(DY)) then
    if not TryStep(M, Sgn(DX), 0) then
      TryStep(M, 0, Sgn(DY));
end;

procedure TakeTurn(DX, DY: integer);
var
  M: integer;
begin
  TryStep(Player, DX, DY);
  if Level[Player.X, Player.Y].Terrain = tDoor then
    Level[Player.X, Player.Y].Terrain := tFloor;
  Look;
  for M := 1 to 6 do
    Hunt(Monsters[M]);
end;

begin
  for I := 1 to Width do
    for J := 1 to Height do
      case Rand mod 32 of
        0..2: Level[I, J].Terrain := tWall;
        3: Level[I, J].Terrain := tDoor;
        4..5: Level[I, J].Terrain := tWater;
        6: Level[I, J].Terrain := tBush;
      else
        Level[I, J].Terrain := tFloor;
      end;
  Player.X := 6;
  Player.Y := 6;
  for I := 1 to 6 do
  begin
    Monsters[I].X := 1 + Rand mod Width;
    Monsters[I].Y := 1 + Rand mod Height;
  end;
  for Turn := 1 to 20 do
  begin
    I := Sgn(Rand - 60);
    J := Rand mod 3 - 1;
    StartCount;
    TakeTurn(I, J);
    StopCount;
    Mix(Explored);
    Mix(Bites);
    for I := 1 to Width do
      for J := 1 to Height do
        Mix(Level[I, J].Light);
  end;
  Finish;
end.
