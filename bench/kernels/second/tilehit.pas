{ Walks 16 actors through a tile map, stopping each at solid tiles on either axis. }
program TileHit;
{$I ../port.inc}

const
  Count = 16;
  Size = 7;
  Solid: array[0..7] of boolean = (false, false, false, true, false, false, true, false);

type
  TActor = record
    X, Y: byte;
    DX, DY: shortint;
    OnGround: boolean;
  end;

var
  Map: array[0..15, 0..15] of byte;
  Actor: array[0..Count - 1] of TActor;
  N, M, Pass: byte;

function Blocked(X, Y: byte): boolean;
begin
  Result := Solid[Map[Y div 16, X div 16]];
end;

procedure Walk(var A: TActor);
var
  Edge: byte;
begin
  Edge := A.X + A.DX;
  if A.DX > 0 then Edge := Edge + Size;
  if Blocked(Edge, A.Y) or Blocked(Edge, byte(A.Y + Size)) then A.DX := -A.DX
  else A.X := A.X + A.DX;
  if A.DY < 4 then inc(A.DY);
  Edge := A.Y + A.DY;
  if A.DY > 0 then Edge := Edge + Size;
  A.OnGround := false;
  if Blocked(A.X, Edge) or Blocked(byte(A.X + Size), Edge) then
  begin
    A.OnGround := A.DY > 0;
    A.DY := 0;
  end
  else A.Y := A.Y + A.DY;
end;

procedure WalkAll;
var
  I: byte;
begin
  for I := 0 to Count - 1 do Walk(Actor[I]);
end;

begin
  for N := 0 to 15 do
    for M := 0 to 15 do Map[N, M] := Rand shr 5;
  for N := 0 to Count - 1 do
  begin
    Actor[N].X := Rand;
    Actor[N].Y := Rand;
    Actor[N].DX := (Rand shr 6) * 2 - 3;
  end;
  for Pass := 1 to 24 do
  begin
    StartCount;
    WalkAll;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      Mix(Actor[N].X);
      Mix(Actor[N].Y);
      if Actor[N].OnGround and (Rand < 100) then Actor[N].DY := -6;
    end;
  end;
  Finish;
end.
