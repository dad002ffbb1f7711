{ A formation of aliens marches, drops bombs and wears down the shields while the cannon fires back. }
program Invaders;
{$I ../port.inc}
const
  Rows = 5;
  Cols = 8;
  MaxBombs = 4;
  MaxShots = 3;
  ShieldY = 176;
  CannonY = 200;
type
  TSpecies = (Dead, Squid, Crab, Jelly, Exploding);
  TAlien = record
    Species: TSpecies;
    X, Y: integer;
    Timer: integer;
  end;
  TMissile = record
    Active: boolean;
    X, Y: integer;
  end;
const
  Points: array[Squid..Jelly] of integer = (30, 20, 10);
var
  Aliens: array[1..Rows, 1..Cols] of TAlien;
  Bombs: array[1..MaxBombs] of TMissile;
  Shots: array[1..MaxShots] of TMissile;
  Shields: array[0..1, 0..31] of integer;
  CannonX, MarchDir, MarchWait, Living, Score, Hits, Reload: integer;
  Row, Col, I, Frame, Pad, Luck: integer;

function Inside(PX, PY, Left, Top, W, H: integer): boolean;
begin
  Result := (PX >= Left) and (PX < Left + W) and (PY >= Top) and (PY < Top + H);
end;

function Alive(const A: TAlien): boolean;
begin
  Result := A.Species in [Squid..Jelly];
end;

procedure Launch(var M: TMissile; X, Y: integer);
begin
  M.Active := true;
  M.X := X;
  M.Y := Y;
end;

procedure March;
var
  AtEdge: boolean;
begin
  MarchWait := MarchWait - 1;
  if MarchWait > 0 then exit;
  MarchWait := 1 + Living div 16;
  AtEdge := false;
  for Row := 1 to Rows do
    for Col := 1 to Cols do
      with Aliens[Row, Col] do
        if Species = Exploding then
        begin
          Timer := Timer - 1;
          if Timer = 0 then Species := Dead;
        end
        else if Species <> Dead then
        begin
          X := X + MarchDir * 4;
          if (X < 16) or (X > 224) then AtEdge := true;
        end;
  if AtEdge then
  begin
    MarchDir := -MarchDir;
    for Row := 1 to Rows do
      for Col := 1 to Cols do
        Aliens[Row, Col].Y := Aliens[Row, Col].Y + 8;
  end;
end;

procedure HitShield(var M: TMissile);
var
  R, C: integer;
begin
  if (M.Y >= ShieldY) and (M.Y < ShieldY + 16) then
  begin
    R := (M.Y - ShieldY) div 8;
    C := M.X div 8;
    if Shields[R, C] > 0 then
    begin
      Shields[R, C] := Shields[R, C] - 1;
      M.Active := false;
    end;
  end;
end;

procedure DropBomb(var B: TMissile);
begin
  Col := Luck mod Cols + 1;
  Row := Rows;
  while (Row >= 1) and not Alive(Aliens[Row, Col]) do Row := Row - 1;
  if Row >= 1 then Launch(B, Aliens[Row, Col].X + 6, Aliens[Row, Col].Y + 8);
  Luck := 255;
end;

procedure MoveBombs;
begin
  for I := 1 to MaxBombs do
    if Bombs[I].Active then
    begin
      Bombs[I].Y := Bombs[I].Y + 4;
      HitShield(Bombs[I]);
      if Inside(Bombs[I].X, Bombs[I].Y, CannonX, CannonY, 16, 8) then
      begin
        Hits := Hits + 1;
        Bombs[I].Active := false;
      end;
      if Bombs[I].Y > 216 then Bombs[I].Active := false;
    end
    else if Luck < 80 then DropBomb(Bombs[I]);
end;

procedure HitAliens(var S: TMissile);
begin
  for Row := Rows downto 1 do
    for Col := 1 to Cols do
      if Alive(Aliens[Row, Col]) and Inside(S.X, S.Y, Aliens[Row, Col].X, Aliens[Row, Col].Y, 12, 8) then
      begin
        Score := Score + Points[Aliens[Row, Col].Species];
        Aliens[Row, Col].Species := Exploding;
        Aliens[Row, Col].Timer := 3;
        Living := Living - 1;
        S.Active := false;
        exit;
      end;
end;

procedure MoveCannon;
begin
  if (Pad mod 4 = 0) and (CannonX > 16) then CannonX := CannonX - 3;
  if (Pad mod 4 >= 2) and (CannonX < 220) then CannonX := CannonX + 3;
  if Reload > 0 then Reload := Reload - 1;
  for I := 1 to MaxShots do
    if Shots[I].Active then
    begin
      Shots[I].Y := Shots[I].Y - 7;
      HitShield(Shots[I]);
      if Shots[I].Y < 16 then Shots[I].Active := false;
      if Shots[I].Active then HitAliens(Shots[I]);
    end
    else if (Reload = 0) and (Pad >= 100) then
    begin
      Launch(Shots[I], CannonX + 8, CannonY);
      Reload := 5;
    end;
end;

begin
  for Row := 1 to Rows do
    for Col := 1 to Cols do
      with Aliens[Row, Col] do
      begin
        Species := TSpecies(1 + Row div 2);
        X := 24 + Col * 18;
        Y := 32 + Row * 14;
      end;
  for Row := 0 to 1 do
    for Col := 0 to 31 do
      if Col mod 8 in [3..5] then Shields[Row, Col] := 1 + Rand mod 2;
  Living := Rows * Cols;
  MarchDir := 1;
  MarchWait := 1;
  CannonX := 60 + Rand mod 64;
  for Frame := 1 to 80 do
  begin
    Pad := Rand;
    Luck := Rand;
    StartCount;
    March;
    MoveBombs;
    MoveCannon;
    StopCount;
    MixWord(Score);
    Mix(Hits);
    for I := 1 to MaxBombs do Mix(Bombs[I].Y);
  end;
  for Row := 1 to Rows do
    for Col := 1 to Cols do
    begin
      Mix(Aliens[Row, Col].X);
      Mix(ord(Aliens[Row, Col].Species));
    end;
  for Col := 0 to 31 do Mix(Shields[0, Col] * 4 + Shields[1, Col]);
  Finish;
end.
