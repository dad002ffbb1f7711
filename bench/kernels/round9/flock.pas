{ A sheepdog trial: sheep run from the dog, keep out of each other's way and drift towards the middle of the flock. }
program Flock;
{$I ../port.inc}
const
  Head = 10;
type
  TSheep = record
    X, Y, VX, VY: integer;
  end;
var
  Sheep: array[1..Head] of TSheep;
  DogX, DogY, MidX, MidY, Frame, I, J: integer;

function Sgn(N: integer): integer;
begin
  Sgn := Ord(N > 0) - Ord(N < 0);
end;

procedure Limit(var V: integer; Least, Most: integer);
begin
  if V < Least then V := Least;
  if V > Most then V := Most;
end;

procedure Avoid(var S: TSheep; X, Y, Reach, Force: integer);
begin
  if (abs(S.X - X) < Reach) and (abs(S.Y - Y) < Reach) then
  begin
    S.VX := S.VX + Sgn(S.X - X) * Force;
    S.VY := S.VY + Sgn(S.Y - Y) * Force;
  end;
end;

procedure Herd;
begin
  MidX := 0;
  MidY := 0;
  for I := 1 to Head do
  begin
    MidX := MidX + Sheep[I].X;
    MidY := MidY + Sheep[I].Y;
  end;
  MidX := MidX div Head;
  MidY := MidY div Head;
  for I := 1 to Head do
    with Sheep[I] do
    begin
      VX := VX + Sgn(MidX - X);
      VY := VY + Sgn(MidY - Y);
      Avoid(Sheep[I], DogX, DogY, 40, 3);
      for J := 1 to Head do
        if J <> I then Avoid(Sheep[I], Sheep[J].X, Sheep[J].Y, 12, 2);
      Limit(VX, -11, 11);
      Limit(VY, -11, 11);
      X := X + VX div 4;
      Y := Y + VY div 4;
      Limit(X, 8, 240);
      Limit(Y, 24, 216);
    end;
end;

begin
  for I := 1 to Head do
  begin
    Sheep[I].X := 64 + Rand div 2;
    Sheep[I].Y := 56 + Rand div 2;
  end;
  for Frame := 1 to 45 do
  begin
    DogX := 40 + Frame * 3;
    DogY := 100 + Rand mod 16;
    StartCount;
    Herd;
    StopCount;
    for I := 1 to Head do
    begin
      Mix(Sheep[I].X);
      Mix(Sheep[I].Y);
    end;
  end;
  Finish;
end.
