{ A hero hops over a pyramid of cubes to paint them, dodging balls and a chaser, all drawn from back to front. }
program Pyramid;
{$I ../port.inc}
const
  Tiers = 7;
  Cast = 6;
  HopTime = 8;
type
  Role = (Absent, Hero, Ball, Chaser, Spoiler);
  Hop = (UpLeft, UpRight, DownLeft, DownRight);
  Figure = record
    Part: Role;
    Tier, Place: shortint;
    Way: Hop;
    Phase, X, Y: byte;
  end;
const
  TierStep: array[Hop] of shortint = (-1, -1, 1, 1);
  PlaceStep: array[Hop] of shortint = (-1, 0, 0, 1);
  SideStep: array[Hop] of shortint = (-2, 2, -2, 2);
  Arc: array[0..HopTime - 1] of byte = (0, 5, 8, 10, 10, 9, 7, 4);
var
  Paint: array[0..Tiers * (Tiers + 1) div 2 - 1] of 0..2;
  Figures: array[0..Cast - 1] of Figure;
  Order: array[0..Cast - 1] of byte;
  Sprites: array[0..Cast * 4 - 1] of byte;
  Filled, Bumps: byte;
  Points: word;

function OnBoard(T, P: shortint): boolean;
begin
  OnBoard := (T < Tiers) and (P >= 0) and (P <= T)
end;

function Cube(T, P: byte): byte;
begin
  Cube := T * (T + 1) div 2 + P
end;

function Appeal(var F: Figure; T, P: shortint): shortint;
var
  I: byte;
  Sum: shortint;
begin
  if F.Part = Chaser then
    Sum := -abs(T - Figures[0].Tier) - abs(P - Figures[0].Place)
  else
  begin
    Sum := Rand mod 4 - Paint[Cube(T, P)] * 3;
    for I := 1 to Cast - 1 do
      with Figures[I] do
        if (Part in [Ball, Chaser]) and (abs(Tier - T) <= 1) and (abs(Place - P) <= 1) then
          Sum := Sum - 8
  end;
  Appeal := Sum
end;

procedure Decide(var F: Figure);
var
  H: Hop;
  Best, Value: shortint;
begin
  if F.Part in [Ball, Spoiler] then
  begin
    if odd(Rand) then F.Way := DownLeft else F.Way := DownRight;
    exit
  end;
  Best := -128;
  for H := UpLeft to DownRight do
    if OnBoard(F.Tier + TierStep[H], F.Place + PlaceStep[H]) then
    begin
      Value := Appeal(F, F.Tier + TierStep[H], F.Place + PlaceStep[H]);
      if Value > Best then
      begin
        Best := Value;
        F.Way := H
      end
    end
end;

procedure Land(var F: Figure);
var
  C: byte;
begin
  F.Phase := 0;
  F.Tier := F.Tier + TierStep[F.Way];
  F.Place := F.Place + PlaceStep[F.Way];
  if not OnBoard(F.Tier, F.Place) then
  begin
    F.Part := Absent;
    exit
  end;
  C := Cube(F.Tier, F.Place);
  if (F.Part = Hero) and (Paint[C] < 2) then
  begin
    Paint[C] := Paint[C] + 1;
    Points := Points + 25
  end
  else if F.Part = Spoiler then
    Paint[C] := 0;
  Decide(F)
end;

procedure Enter(var F: Figure; Who: Role);
begin
  F.Part := Who;
  F.Tier := 1;
  F.Place := Rand mod 2;
  F.Phase := 0;
  Decide(F)
end;

procedure Animate;
const
  Casting: array[0..Cast - 1] of Role = (Hero, Chaser, Ball, Ball, Spoiler, Ball);
var
  I: byte;
begin
  for I := 0 to Cast - 1 do
    with Figures[I] do
    begin
      if Part <> Absent then
      begin
        Phase := Phase + 1;
        if Phase = HopTime then Land(Figures[I])
      end
      else if (I = 0) or (Rand < 24) then
        Enter(Figures[I], Casting[I]);
      if Part = Absent then continue;
      X := 120 + Place * 32 - Tier * 16 + SideStep[Way] * Phase;
      Y := 32 + Tier * 24 + TierStep[Way] * Phase * 3 - Arc[Phase];
      if (I > 0) and (abs(X - Figures[0].X) < 8) and (abs(Y - Figures[0].Y) < 8) then
      begin
        if Part = Spoiler then Points := Points + 300 else Bumps := Bumps + 1;
        Part := Absent
      end
    end
end;

procedure Show;
var
  I, Held: byte;
begin
  { One pass a frame is enough, since figures change places slowly. }
  for I := 1 to Cast - 1 do
    if Figures[Order[I]].Y > Figures[Order[I - 1]].Y then
    begin
      Held := Order[I];
      Order[I] := Order[I - 1];
      Order[I - 1] := Held
    end;
  Filled := 0;
  for I := 0 to Cast - 1 do
    with Figures[Order[I]] do
      if Part <> Absent then
      begin
        Sprites[Filled] := Y;
        Sprites[Filled + 1] := ord(Part) * 8 + ord(Way) * 2 + ord(Phase > 1);
        Sprites[Filled + 2] := ord(Part) - 1;
        Sprites[Filled + 3] := X;
        Filled := Filled + 4
      end
end;

var
  Frame, K: byte;
begin
  for K := 0 to Cast - 1 do Order[K] := K;
  for Frame := 1 to 220 do
  begin
    StartCount;
    Animate;
    Show;
    StopCount;
    for K := 1 to Filled do Mix(Sprites[K - 1])
  end;
  MixWord(Points);
  Mix(Bumps);
  Finish
end.
