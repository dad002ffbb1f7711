{ An end of curling: stones slide, bend with their spin, knock each other about, and the nearest ones score. }
program Curling;
{$I ../port.inc}
const
  Stones = 8;
  Sub = 32; { steps to a pixel }
  TeeX = 64;
  TeeY = 170;
  Across = 10;
type
  TTeam = (Reds, Yellows);
  TState = (Waiting, Sliding, Resting, Removed);
  TStone = record
    Team: TTeam;
    State: TState;
    X, Y, VX, VY, Spin: integer;
  end;
var
  Sheet: array[1..Stones] of TStone;
  Points: array[TTeam] of integer;
  Clock, Knocks, Shot, I: integer;
  Moving: boolean;

function Slowed(V, By: integer): integer;
begin
  if V > By then Slowed := V - By
  else if V < -By then Slowed := V + By
  else Slowed := 0;
end;

procedure Glide(var S: TStone);
begin
  S.X := S.X + S.VX;
  S.Y := S.Y + S.VY;
  S.VY := Slowed(S.VY, 2);
  if Clock mod 4 = 0 then
  begin
    S.VX := Slowed(S.VX, 1);
    if (S.VY > 10) and (S.VY < 70) then S.VX := S.VX + S.Spin * 2;
  end;
  if S.VY = 0 then S.VX := Slowed(S.VX, 2);
  if (S.X < 8 * Sub) or (S.X > 120 * Sub) or (S.Y > 220 * Sub) or (S.Y < 0) then S.State := Removed
  else if (S.VX = 0) and (S.VY = 0) then S.State := Resting;
end;

procedure Collide(var A, B: TStone);
var
  DX, DY, Dist, Push, PX, PY: integer;
begin
  DX := B.X div Sub - A.X div Sub;
  if abs(DX) > Across then exit;
  DY := B.Y div Sub - A.Y div Sub;
  if abs(DY) > Across then exit;
  Dist := Sqr(DX) + Sqr(DY);
  if (Dist = 0) or (Dist > Across * Across) then exit;
  Push := (A.VX - B.VX) * DX + (A.VY - B.VY) * DY;
  if Push <= 0 then exit;
  PX := Push * DX div Dist;
  PY := Push * DY div Dist;
  A.VX := A.VX - PX;
  A.VY := A.VY - PY;
  B.VX := B.VX + PX;
  B.VY := B.VY + PY;
  B.State := Sliding;
  A.Spin := 0;
  B.Spin := 0;
  Knocks := Knocks + 1;
end;

procedure Step;
var
  A, B: integer;
begin
  Clock := Clock + 1;
  Moving := false;
  for A := 1 to Stones do
    if Sheet[A].State = Sliding then
    begin
      Moving := true;
      for B := 1 to Stones do
        if (B <> A) and (Sheet[B].State in [Sliding, Resting]) then Collide(Sheet[A], Sheet[B]);
      Glide(Sheet[A]);
    end;
end;

function FromTee(const S: TStone): integer;
var
  DX, DY: integer;
begin
  DX := abs(S.X div Sub - TeeX);
  DY := abs(S.Y div Sub - TeeY);
  if (S.State <> Resting) or (DX > 40) or (DY > 40) then FromTee := 9999 else FromTee := DX * DX + DY * DY;
end;

procedure CountEnd;
var
  Best: array[TTeam] of integer;
  Winner, Loser: TTeam;
  K: integer;
begin
  Best[Reds] := 1600;
  Best[Yellows] := 1600;
  for K := 1 to Stones do
    if FromTee(Sheet[K]) < Best[Sheet[K].Team] then Best[Sheet[K].Team] := FromTee(Sheet[K]);
  if Best[Reds] < Best[Yellows] then
  begin
    Winner := Reds;
    Loser := Yellows;
  end
  else
  begin
    Winner := Yellows;
    Loser := Reds;
  end;
  Points[Reds] := 0;
  Points[Yellows] := 0;
  for K := 1 to Stones do
    if (Sheet[K].Team = Winner) and (FromTee(Sheet[K]) < Best[Loser]) then Inc(Points[Winner]);
end;

procedure Throw(N: integer);
begin
  with Sheet[N] do
  begin
    if Odd(N) then Team := Reds else Team := Yellows;
    State := Sliding;
    X := TeeX * Sub;
    Y := 10 * Sub;
    VX := Rand mod 16 - 8;
    VY := 134 + Rand mod 16;
    if Rand < 128 then Spin := -1 else Spin := 1;
  end;
end;

begin
  for Shot := 1 to Stones do
  begin
    Throw(Shot);
    StartCount;
    repeat
      Step;
    until not Moving;
    CountEnd;
    StopCount;
    for I := 1 to Shot do
    begin
      MixWord(word(Sheet[I].X));
      MixWord(word(Sheet[I].Y));
    end;
    Mix(Points[Reds]);
    Mix(Points[Yellows]);
    MixWord(Knocks);
  end;
  Finish;
end.
