{ A farming game's night: weather, soil, growth and pests on every plot, then the farmhand's round and the market. }
program FarmNight;
{$I ../port.inc}
const
  FarmW = 10;
  FarmH = 8;
type
  TSeason = (Spring, Summer, Autumn, Winter);
  TWeather = (Sunny, Cloudy, Rain, Storm);
  TCrop = (Nothing, Turnip, Tomato, Corn, Pumpkin, Weeds);
  TFlag = (Tilled, Manured, Infested, Sprinkler);
  TPlot = record
    Crop: TCrop;
    Growth, Moisture, Quality: integer;
    Flags: set of TFlag;
  end;
  TCropInfo = record
    Ripe, Thirst, SeedCost, Price: integer;
    Seasons: set of TSeason;
  end;
const
  Info: array[Turnip..Pumpkin] of TCropInfo = (
    (Ripe: 30; Thirst: 8; SeedCost: 4; Price: 18; Seasons: [Spring, Autumn, Winter]),
    (Ripe: 45; Thirst: 14; SeedCost: 7; Price: 35; Seasons: [Spring, Summer]),
    (Ripe: 60; Thirst: 10; SeedCost: 9; Price: 50; Seasons: [Summer, Autumn]),
    (Ripe: 70; Thirst: 16; SeedCost: 12; Price: 90; Seasons: [Summer, Autumn]));
var
  Plots: array[1..FarmH, 1..FarmW] of TPlot;
  Barn, Demand: array[Turnip..Pumpkin] of integer;
  Season: TSeason;
  Weather: TWeather;
  Money, Energy, Day, Seed, X, Y: integer;

function Chance(Percent: integer): boolean;
begin
  Seed := (Seed * 5 + 17) and 4095;
  Chance := Seed div 41 < Percent;
end;

function Min(A, B: integer): integer;
begin
  if A < B then Min := A else Min := B;
end;

function Max(A, B: integer): integer;
begin
  if A > B then Max := A else Max := B;
end;

function NextTo(Flag: TFlag): boolean;
begin
  NextTo := ((X > 1) and (Flag in Plots[Y, X - 1].Flags)) or ((X < FarmW) and (Flag in Plots[Y, X + 1].Flags))
    or ((Y > 1) and (Flag in Plots[Y - 1, X].Flags)) or ((Y < FarmH) and (Flag in Plots[Y + 1, X].Flags));
end;

procedure Soak(var P: TPlot);
begin
  case Weather of
    Sunny: P.Moisture := P.Moisture - 12;
    Cloudy: P.Moisture := P.Moisture - 4;
    Rain: P.Moisture := P.Moisture + 25;
    Storm: P.Moisture := P.Moisture + 45;
  end;
  if NextTo(Sprinkler) then P.Moisture := P.Moisture + 20;
  P.Moisture := Max(0, Min(100, P.Moisture));
end;

procedure Grow(var P: TPlot);
var
  Gain: integer;
begin
  if P.Crop = Nothing then
  begin
    if not (Sprinkler in P.Flags) and Chance(6) then P.Crop := Weeds;
  end
  else if P.Crop <> Weeds then
    with Info[P.Crop] do
    begin
      if P.Moisture >= Thirst then
      begin
        P.Moisture := P.Moisture - Thirst;
        Gain := 8 + P.Moisture div 10;
        if Manured in P.Flags then Gain := Gain * 3 div 2;
        P.Growth := Min(Ripe, P.Growth + Gain);
      end
      else P.Quality := P.Quality - 15;
      if not (Season in Seasons) then P.Quality := P.Quality - 25;
      if Infested in P.Flags then P.Quality := P.Quality - 10
      else if Chance(3) or (NextTo(Infested) and Chance(30)) then Include(P.Flags, Infested);
      if P.Quality <= 0 then P.Crop := Weeds;
    end;
end;

function Spend(Effort: integer): boolean;
begin
  Spend := Energy >= Effort;
  if Energy >= Effort then Energy := Energy - Effort;
end;

procedure Sow(var P: TPlot);
var
  C, Best: TCrop;
  Profit, BestProfit: integer;
begin
  Best := Nothing;
  BestProfit := 0;
  for C := Turnip to Pumpkin do
    if (Season in Info[C].Seasons) and (Money >= Info[C].SeedCost) then
    begin
      Profit := Info[C].Price * Demand[C] div Info[C].Ripe;
      if Profit > BestProfit then
      begin
        BestProfit := Profit;
        Best := C;
      end;
    end;
  if Best = Nothing then exit;
  Money := Money - Info[Best].SeedCost;
  Demand[Best] := Max(20, Demand[Best] - 3);
  P.Crop := Best;
  P.Growth := 0;
  P.Quality := 100;
end;

procedure Tend(var P: TPlot);
begin
  if Sprinkler in P.Flags then exit;
  case P.Crop of
    Weeds:
      if Spend(3) then
      begin
        P.Crop := Nothing;
        P.Flags := [Manured];
      end;
    Nothing:
      if not (Tilled in P.Flags) then
      begin
        if Spend(2) then Include(P.Flags, Tilled);
      end
      else if Spend(1) then Sow(P);
  else
    if (P.Growth = Info[P.Crop].Ripe) and Spend(2) then
    begin
      Barn[P.Crop] := Barn[P.Crop] + 1 + P.Quality div 60;
      P.Crop := Nothing;
      P.Flags := P.Flags * [Tilled];
    end
    else if (P.Moisture < 20) and Spend(1) then P.Moisture := P.Moisture + 40;
  end;
end;

procedure Market;
var
  C: TCrop;
begin
  for C := Turnip to Pumpkin do
  begin
    while (Barn[C] > 0) and (Demand[C] > 40) do
    begin
      Money := Min(9999, Money + Info[C].Price * Demand[C] div 100);
      Barn[C] := Barn[C] - 1;
      Demand[C] := Demand[C] - 4;
    end;
    Demand[C] := Min(150, Demand[C] + 15);
  end;
end;

procedure Night;
begin
  Energy := 120;
  for Y := 1 to FarmH do
    for X := 1 to FarmW do
    begin
      Soak(Plots[Y, X]);
      Grow(Plots[Y, X]);
      Tend(Plots[Y, X]);
    end;
  Market;
end;

begin
  Seed := Rand * 16;
  Money := 600;
  for X := 1 to 4 do Demand[TCrop(X)] := 80 + Rand mod 64;
  for Y := 1 to FarmH do
    for X := 1 to FarmW do
    begin
      Plots[Y, X].Moisture := Rand mod 64;
      if Rand < 20 then Plots[Y, X].Flags := [Sprinkler] else Plots[Y, X].Flags := [Tilled];
    end;
  for Day := 0 to 7 do
  begin
    Season := TSeason(Day div 2);
    Weather := TWeather(Rand mod 4);
    StartCount;
    Night;
    StopCount;
    MixWord(Money);
    for Y := 1 to FarmH do
      for X := 1 to FarmW do Mix(Plots[Y, X].Growth + Plots[Y, X].Moisture + ord(Plots[Y, X].Crop));
  end;
  Finish;
end.
