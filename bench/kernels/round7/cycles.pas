{ Four light cycles leave walls behind them; each looks ahead and to both sides and takes the longest free run. }
program Cycles;
{$I ../port.inc}
type
  TSquare = (Free, Wall, Red, Green, Blue, Gold);
  TRider = record
    X, Y, DX, DY: integer;
    Alive: boolean;
  end;
var
  Arena: array[0..31, 0..23] of TSquare;
  Riders: array[Red..Gold] of TRider;
  Who: TSquare;
  X, Y, Tick: integer;

function Room(X, Y, DX, DY: integer): integer;
begin
  Result := 0;
  while (Result < 10) and (Arena[X + DX, Y + DY] = Free) do
  begin
    X := X + DX;
    Y := Y + DY;
    Inc(Result);
  end;
end;

procedure Ride(var R: TRider; Colour: TSquare);
var
  Ahead, Left, Right, Old: integer;
begin
  Ahead := Room(R.X, R.Y, R.DX, R.DY) * 2;
  Left := Room(R.X, R.Y, R.DY, -R.DX);
  Right := Room(R.X, R.Y, -R.DY, R.DX);
  Old := R.DX;
  if (Left > Ahead) and (Left >= Right) then
  begin
    R.DX := R.DY;
    R.DY := -Old;
  end
  else if Right > Ahead then
  begin
    R.DX := -R.DY;
    R.DY := Old;
  end;
  R.X := R.X + R.DX;
  R.Y := R.Y + R.DY;
  if Arena[R.X, R.Y] = Free then Arena[R.X, R.Y] := Colour else R.Alive := false;
end;

begin
  for X := 0 to 31 do
    for Y := 0 to 23 do
      if (Rand < 6) or (X = 0) or (X = 31) or (Y = 0) or (Y = 23) then Arena[X, Y] := Wall;
  for Who := Red to Gold do
  begin
    Riders[Who].X := Ord(Who) * 7 - 9;
    Riders[Who].Y := 4 + Rand mod 16;
    Riders[Who].DX := 1;
    Riders[Who].Alive := true;
  end;
  for Tick := 1 to 90 do
  begin
    StartCount;
    for Who := Red to Gold do
      if Riders[Who].Alive then Ride(Riders[Who], Who);
    StopCount;
  end;
  for X := 0 to 31 do
    for Y := 0 to 23 do Mix(Ord(Arena[X, Y]));
  Finish;
end.
