{ A forest fire spreads with the wind across a wide map while a helicopter douses the nearest flames. }
program Wildfire;
{$I ../port.inc}
const
  W = 32;
  H = 20;
  MaxFires = 60;
  Ash = 0;
  Burning = 8;
  Around: array[0..3] of integer = (-W, 1, W, -1);
var
  Land: array[0..W * H - 1] of byte;   { 1 to 7 is fuel }
  FireAt: array[1..MaxFires] of integer;
  FireLife: array[1..MaxFires] of byte;
  Fires, Wind, HeliX, HeliY, Burnt, Minute, K: integer;

procedure Ignite(Spot: integer);
begin
  if (Fires = MaxFires) or not (Land[Spot] in [1..7]) then Exit;
  Inc(Fires);
  FireAt[Fires] := Spot;
  FireLife[Fires] := Land[Spot] + 2;
  Land[Spot] := Burning;
end;

procedure PutOut(F: integer);
begin
  Land[FireAt[F]] := Ash;
  FireAt[F] := FireAt[Fires];
  FireLife[F] := FireLife[Fires];
  Dec(Fires);
  Inc(Burnt);
end;

procedure Spread;
var
  F, Side, Chance: integer;
begin
  for F := Fires downto 1 do
  begin
    Side := Rand mod 4;
    Chance := Land[FireAt[F] + Around[Side]] * 24;
    if Side = Wind then Chance := Chance * 2
    else if Side = (Wind + 2) mod 4 then Chance := Chance div 2;
    if Rand < Chance then Ignite(FireAt[F] + Around[Side]);
    Dec(FireLife[F]);
    if FireLife[F] = 0 then PutOut(F);
  end;
end;

procedure Patrol;
var
  F, Nearest, Least, Away: integer;
begin
  if Fires = 0 then Exit;
  Least := 100;
  Nearest := 1;
  for F := 1 to Fires do
  begin
    Away := Abs(FireAt[F] mod W - HeliX) + Abs(FireAt[F] div W - HeliY);
    if Away < Least then
    begin
      Least := Away;
      Nearest := F;
    end;
  end;
  HeliX := HeliX + Ord(FireAt[Nearest] mod W > HeliX) - Ord(FireAt[Nearest] mod W < HeliX);
  HeliY := HeliY + Ord(FireAt[Nearest] div W > HeliY) - Ord(FireAt[Nearest] div W < HeliY);
  if Least <= 1 then PutOut(Nearest);
end;

begin
  for K := W to W * (H - 1) - 1 do
    if K mod W <> 0 then Land[K] := Rand mod 6 + 2;
  for Minute := 0 to 63 do
  begin
    if Minute mod 16 = 0 then Wind := Rand mod 4;
    StartCount;
    if Minute mod 4 = 0 then Ignite(64 + Rand * 2);
    Spread;
    Patrol;
    StopCount;
    Mix(Fires);
    Mix(HeliX + HeliY);
  end;
  MixWord(Burnt);
  for K := 0 to W * H - 1 do Mix(Land[K]);
  Finish;
end.
