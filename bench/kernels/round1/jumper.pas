{ A one-screen platform game: a hero and six walkers run, jump and fall against a tile map,
  with coins, springs, spikes and stomping. Positions are in sixteenths of a pixel. }
program Jumper;
{$I ../port.inc}
const
  MapW = 16;
  MapH = 15;
  Gravity = 5;
  MaxFall = 64;
  NumWalkers = 6;
type
  TTile = (Air, Brick, Ledge, Coin, Spring, Spikes);
  TButton = (BtnLeft, BtnRight, BtnJump, BtnRun);
  TButtons = set of TButton;
  TBody = record
    X, Y, VX, VY: integer;
    OnGround: boolean;
  end;
  TWalker = record
    Body: TBody;
    Dir: integer;
    Stunned: integer;
  end;
var
  Map: array[0..MapH - 1, 0..MapW - 1] of TTile;
  Hero: TBody;
  Walkers: array[1..NumWalkers] of TWalker;
  Pad: TButtons;
  Score, Hits, Blink: integer;
  Frame, N, R: integer;

function TileAt(PX, PY: integer): TTile;
begin
  if (PX < 0) or (PX >= MapW * 16) or (PY < 0) or (PY >= MapH * 16) then
    TileAt := Brick
  else
    TileAt := Map[PY div 16, PX div 16];
end;

function IsFloor(PX, PY: integer): boolean;
begin
  IsFloor := TileAt(PX, PY) in [Brick, Ledge, Spring];
end;

{ A body is 12 pixels wide and 14 tall. True if it walked into a wall. }
function MoveBody(var B: TBody): boolean;
var
  Edge, Left, Top: integer;
begin
  Result := false;
  Top := B.Y div 16;
  Edge := (B.X + B.VX) div 16;
  if B.VX > 0 then
    Edge := Edge + 11;
  if (TileAt(Edge, Top) = Brick) or (TileAt(Edge, Top + 13) = Brick) then
  begin
    B.VX := 0;
    Result := true;
  end
  else
    B.X := B.X + B.VX;

  B.VY := B.VY + Gravity;
  if B.VY > MaxFall then
    B.VY := MaxFall;
  B.Y := B.Y + B.VY;
  B.OnGround := false;
  Left := B.X div 16;
  Top := B.Y div 16;
  if B.VY < 0 then
  begin
    if (TileAt(Left, Top) = Brick) or (TileAt(Left + 11, Top) = Brick) then
    begin
      B.Y := (Top div 16 + 1) * 256;
      B.VY := 0;
    end;
  end
  else if ((Top + 14) mod 16 < 5) and (IsFloor(Left, Top + 14) or IsFloor(Left + 11, Top + 14)) then
  begin
    B.Y := ((Top + 14) div 16 * 16 - 14) * 16;
    if TileAt(Left + 6, Top + 14) = Spring then
      B.VY := -112
    else
    begin
      B.VY := 0;
      B.OnGround := true;
    end;
  end;
end;

procedure Hurt;
begin
  if Blink = 0 then
  begin
    Hits := Hits + 1;
    Blink := 30;
    Hero.VY := -40;
  end;
end;

procedure UpdateHero;
var
  Limit, CX, CY: integer;
begin
  if BtnRun in Pad then
    Limit := 40
  else
    Limit := 24;
  with Hero do
  begin
    if BtnLeft in Pad then
      VX := VX - 3
    else if BtnRight in Pad then
      VX := VX + 3
    else if OnGround then
      VX := VX * 3 div 4;
    if VX > Limit then
      VX := Limit;
    if VX < -Limit then
      VX := -Limit;
    if OnGround and (BtnJump in Pad) then
      VY := -84 - abs(VX) div 4;
  end;
  MoveBody(Hero);
  CX := Hero.X div 16 + 6;
  CY := Hero.Y div 16 + 7;
  case TileAt(CX, CY) of
    Coin:
      begin
        Map[CY div 16, CX div 16] := Air;
        Score := Score + 10;
      end;
    Spikes: Hurt;
  end;
  if Blink > 0 then
    Blink := Blink - 1;
end;

procedure UpdateWalkers;
var
  I: integer;
begin
  for I := 1 to NumWalkers do
    with Walkers[I] do
      if Stunned > 0 then
        Stunned := Stunned - 1
      else
      begin
        Body.VX := Dir * 10;
        if MoveBody(Body) then
          Dir := -Dir
        else if Body.OnGround and not IsFloor(Body.X div 16 + 6 + Dir * 6, Body.Y div 16 + 15) then
          Dir := -Dir;
        if (abs(Body.X - Hero.X) < 12 * 16) and (abs(Body.Y - Hero.Y) < 14 * 16) then
          if (Hero.VY > 0) and (Hero.Y < Body.Y) then
          begin
            Stunned := 20;
            Hero.VY := -60;
            Score := Score + 50;
          end
          else
            Hurt;
      end;
end;

procedure BuildLevel;
var
  X, Y, Roll: integer;
begin
  for Y := 0 to MapH - 1 do
    for X := 0 to MapW - 1 do
    begin
      Roll := Rand;
      if (X = 0) or (X = MapW - 1) or (Y = 0) or (Y = MapH - 1) then
        Map[Y, X] := Brick
      else if Y mod 3 = 2 then
        case Roll of
          0..49: Map[Y, X] := Brick;
          50..159: Map[Y, X] := Ledge;
          160..184: Map[Y, X] := Spring;
        else
          Map[Y, X] := Air;
        end
      else if Roll < 80 then
        Map[Y, X] := Coin
      else if Roll > 235 then
        Map[Y, X] := Spikes
      else
        Map[Y, X] := Air;
    end;
end;

begin
  BuildLevel;
  Hero.X := 7 * 256;
  Hero.Y := 9 * 256;
  for N := 1 to NumWalkers do
  begin
    Walkers[N].Body.X := N * 512;
    Walkers[N].Body.Y := (Rand mod 2 * 3 + 10) * 256;
    Walkers[N].Dir := (N mod 2) * 2 - 1;
  end;
  for Frame := 0 to 149 do
  begin
    if Frame mod 10 = 0 then
    begin
      R := Rand;
      Pad := [];
      if R < 100 then
        Pad := [BtnLeft]
      else if R < 200 then
        Pad := [BtnRight];
      if odd(R) then
        Pad := Pad + [BtnJump];
      if R and 2 <> 0 then
        Pad := Pad + [BtnRun];
    end;
    StartCount;
    UpdateHero;
    UpdateWalkers;
    StopCount;
    MixWord(Hero.X);
    MixWord(Hero.Y);
    for N := 1 to NumWalkers do
      MixWord(Walkers[N].Body.X + Walkers[N].Body.Y);
  end;
  MixWord(Score);
  Mix(Hits);
  Finish;
end.
