{ A fishing pond: fish wander, notice a lure that they like, nibble, and fight the line until landed or lost. }
program Fishing;
{$I ../port.inc}
const
  NumFish = 10;
  Surface = 48;
  Bottom = 208;
  RodX = 24;
type
  TSpecies = (Perch, Trout, Carp, Pike);
  TBait = (Worm, Fly, Bread, Spinner);
  TMood = (Cruising, Curious, Nibbling, Hooked, Scared);
  TFish = record
    Species: TSpecies;
    Mood: TMood;
    X, Y, DX, DY, Timer, Weight, Stamina: integer;
  end;
const
  Likes: array[TSpecies] of set of TBait = ([Worm, Spinner], [Fly, Worm], [Bread, Worm], [Spinner, Fly]);
  Sight: array[TSpecies] of integer = (50, 70, 40, 90);
  Strength: array[TSpecies] of integer = (2, 3, 4, 6);
var
  Fish: array[1..NumFish] of TFish;
  Bait: TBait;
  LureX, LureY, Tension, OnLine, Basket, Snapped, Frame, I: integer;
  Reeling: boolean;

function Random(N: integer): integer;
begin
  Random := Rand mod N;
end;

function Sign(N: integer): integer;
begin
  if N > 0 then Sign := 1
  else if N < 0 then Sign := -1
  else Sign := 0;
end;

procedure Stock(var F: TFish);
begin
  F.Species := TSpecies(Random(4));
  F.Mood := Cruising;
  F.X := 40 + Random(200);
  F.Y := Surface + Random(128);
  F.DX := 1;
  F.DY := 0;
  F.Timer := 1 + Random(16);
  F.Weight := Strength[F.Species] * 10 + Random(32);
  F.Stamina := F.Weight div 2;
end;

procedure Cast;
begin
  LureX := 64 + Random(64);
  LureY := Surface;
  Bait := TBait(Random(4));
  Tension := 0;
  OnLine := 0;
end;

procedure Scare(var F: TFish);
begin
  F.Mood := Scared;
  F.Timer := 20;
  if F.X < LureX then F.DX := -2 else F.DX := 2;
  F.DY := 1;
end;

procedure Swim(var F: TFish);
begin
  with F do
  begin
    X := X + DX;
    Y := Y + DY;
    if (X < 16) or (X > 240) then
    begin
      X := X - DX;
      DX := -DX;
    end;
    if (Y < Surface) or (Y > Bottom) then
    begin
      Y := Y - DY;
      DY := 0;
    end;
  end;
end;

procedure Fight(var F: TFish);
begin
  if Reeling then
  begin
    F.DX := -3;
    F.DY := -1;
    if F.Stamina > 0 then Tension := Tension + Strength[F.Species];
  end
  else
  begin
    F.DX := Sign(F.Stamina);
    F.DY := Random(3) - 1;
    Tension := Tension - 4;
    if Tension < 0 then Tension := 0;
  end;
  if F.Stamina > 0 then F.Stamina := F.Stamina - 1;
  Swim(F);
  LureX := F.X;
  LureY := F.Y;
  if Tension > 60 then
  begin
    Snapped := Snapped + 1;
    Scare(F);
    Cast;
  end
  else if F.X <= RodX then
  begin
    Basket := Basket + F.Weight;
    Stock(F);
    Cast;
  end;
end;

procedure UpdateFish(N: integer);
var
  Dist: integer;
begin
  with Fish[N] do
  begin
    Dist := abs(X - LureX) + abs(Y - LureY);
    case Mood of
      Cruising:
        begin
          Timer := Timer - 1;
          if Timer = 0 then
          begin
            DX := Random(3) - 1;
            DY := Random(3) - 1;
            Timer := 8 + Random(16);
          end;
          if (OnLine = 0) and (Bait in Likes[Species]) and (Dist < Sight[Species]) then Mood := Curious;
        end;
      Curious:
        if OnLine <> 0 then Scare(Fish[N])
        else if Dist < 4 then
        begin
          Mood := Nibbling;
          Timer := 10;
        end
        else
        begin
          DX := Sign(LureX - X);
          DY := Sign(LureY - Y);
        end;
      Nibbling:
        if Reeling and (OnLine = 0) then
        begin
          Mood := Hooked;
          OnLine := N;
        end
        else
        begin
          Timer := Timer - 1;
          if Timer = 0 then Scare(Fish[N]);
        end;
      Hooked: Fight(Fish[N]);
      Scared:
        begin
          Timer := Timer - 1;
          if Timer = 0 then
          begin
            Mood := Cruising;
            Timer := 1;
          end;
        end;
    end;
    if Mood in [Cruising, Curious, Scared] then Swim(Fish[N]);
  end;
end;

begin
  for I := 1 to NumFish do Stock(Fish[I]);
  Cast;
  for Frame := 1 to 200 do
  begin
    Reeling := Rand > 90;
    StartCount;
    if (OnLine = 0) and (LureY < 130) and Odd(Frame) then LureY := LureY + 1;
    for I := 1 to NumFish do UpdateFish(I);
    StopCount;
    for I := 1 to NumFish do
    begin
      Mix(Fish[I].X);
      Mix(Fish[I].Y);
    end;
    Mix(Tension);
  end;
  MixWord(Basket);
  Mix(Snapped);
  Finish;
end.
