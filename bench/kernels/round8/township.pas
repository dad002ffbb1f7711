{ A month in a small town-building game: power spreads along buildings, smoke drifts, zones grow or decay, and
  taxes come in. }
program Township;
{$I ../port.inc}
const
  W = 12;
  H = 9;
type
  TZone = (Dirt, Park, Street, House, Store, Factory, Plant);
  TLot = record
    Zone: TZone;
    Powered: boolean;
    Level, Smoke: integer;
  end;
const
  Upkeep: array[TZone] of integer = (0, 2, 1, 0, 0, 0, 25);
  Mixture: array[0..15] of TZone = (Dirt, Dirt, Park, Park, Street, Street, Street, Street, House, House, House,
    House, Store, Store, Factory, Factory);
var
  Town: array[0..H - 1, 0..W - 1] of TLot;
  People: array[House..Factory] of integer;
  Demand: array[House..Factory] of integer;
  Funds, Month, X, Y: integer;

function Clamp(V, Lo, Hi: integer): integer;
begin
  if V < Lo then Clamp := Lo
  else if V > Hi then Clamp := Hi
  else Clamp := V;
end;

function OnMap(X, Y: integer): boolean;
begin
  OnMap := (X >= 0) and (Y >= 0) and (X < W) and (Y < H);
end;

function Live(X, Y: integer): boolean;
begin
  Live := OnMap(X, Y) and Town[Y, X].Powered;
end;

procedure SpreadPower;
var
  Changed: boolean;
begin
  for Y := 0 to H - 1 do
    for X := 0 to W - 1 do
      Town[Y, X].Powered := Town[Y, X].Zone = Plant;
  repeat
    Changed := false;
    for Y := 0 to H - 1 do
      for X := 0 to W - 1 do
        if not Town[Y, X].Powered and (Town[Y, X].Zone in [Street..Factory]) then
          if Live(X - 1, Y) or Live(X + 1, Y) or Live(X, Y - 1) or Live(X, Y + 1) then
          begin
            Town[Y, X].Powered := true;
            Changed := true;
          end;
  until not Changed;
end;

procedure BlowSmoke;
var
  S: integer;
begin
  for Y := 0 to H - 1 do
    for X := W - 1 downto 0 do
    begin
      S := Town[Y, X].Smoke div 2;
      if X > 0 then S := S + Town[Y, X - 1].Smoke div 3;
      case Town[Y, X].Zone of
        Park: S := S - 10;
        Street: S := S + 2;
        Factory: S := S + Town[Y, X].Level * 6;
        Plant: S := S + 40;
      end;
      Town[Y, X].Smoke := Clamp(S, 0, 99);
    end;
end;

function Appeal(CX, CY: integer): integer;
var
  DX, DY, Sum: integer;
  Access: boolean;
begin
  Sum := 0;
  Access := false;
  for DY := -1 to 1 do
    for DX := -1 to 1 do
      if OnMap(CX + DX, CY + DY) then
        with Town[CY + DY, CX + DX] do
          case Zone of
            Street: Access := true;
            Park: Sum := Sum + 4;
            Store: Sum := Sum + Level;
          end;
  if Access then Appeal := Sum else Appeal := -20;
end;

procedure Grow;
var
  Mood: integer;
  Z: TZone;
begin
  for Z := House to Factory do People[Z] := 0;
  for Y := 0 to H - 1 do
    for X := 0 to W - 1 do
      with Town[Y, X] do
      begin
        Funds := Funds - Upkeep[Zone];
        if Zone in [House..Factory] then
        begin
          Mood := Appeal(X, Y) + Demand[Zone] - Level * 3;
          if Zone = House then Mood := Mood - Smoke div 4;
          if not Powered then Mood := -10;
          if (Mood > 2) and (Level < 5) then Level := Level + 1
          else if (Mood < -2) and (Level > 0) then Level := Level - 1;
          People[Zone] := People[Zone] + Level;
        end;
      end;
end;

procedure Budget;
begin
  Demand[House] := Clamp(People[Store] + People[Factory] - People[House] + 8, -12, 12);
  Demand[Store] := Clamp(People[House] div 2 - People[Store], -12, 12);
  Demand[Factory] := Clamp(People[House] - People[Factory] * 2 + 4, -12, 12);
  Funds := Funds + People[House] + People[Store] * 3 + People[Factory] * 2;
end;

begin
  for Y := 0 to H - 1 do
    for X := 0 to W - 1 do
      Town[Y, X].Zone := Mixture[Rand mod 16];
  Town[2, 3].Zone := Plant;
  Funds := 2000;
  for Month := 1 to 7 do
  begin
    X := Rand mod W;
    Y := 3 + Rand mod 4;
    Town[Y, X].Zone := Street;
    StartCount;
    SpreadPower;
    BlowSmoke;
    Grow;
    Budget;
    StopCount;
    for Y := 0 to H - 1 do
      for X := 0 to W - 1 do Mix(Town[Y, X].Level + Town[Y, X].Smoke * 2);
    MixWord(Funds);
  end;
  Finish;
end.
