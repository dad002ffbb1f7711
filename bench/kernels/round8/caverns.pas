{ A digging game's cave: boulders and gems fall and roll, bats follow the walls, and whatever is crushed blows up. }
program Caverns;
{$I ../port.inc}
const
  CaveW = 16;
  CaveH = 14;
type
  TThing = (Air, Earth, Steel, Boulder, Gem, Bat, Miner, Blast);
  THeading = (GoUp, GoRight, GoDown, GoLeft);
  TSpot = record
    Thing: TThing;
    Heading: THeading;
    Falling, Done: boolean;
  end;
const
  Rounded = [Boulder, Gem];
  Fragile = [Bat, Miner];
  OffX: array[THeading] of integer = (0, 1, 0, -1);
  OffY: array[THeading] of integer = (-1, 0, 1, 0);
var
  Cave: array[1..CaveW, 1..CaveH] of TSpot;
  Stick: THeading;
  Gems, Tick, Col, Row: integer;

function Turned(D: THeading; Quarters: integer): THeading;
begin
  Turned := THeading((Ord(D) + Quarters + 4) mod 4);
end;

function IsAir(X, Y: integer): boolean;
begin
  IsAir := Cave[X, Y].Thing = Air;
end;

procedure Shift(X, Y, DX, DY: integer);
begin
  Cave[X + DX, Y + DY] := Cave[X, Y];
  Cave[X + DX, Y + DY].Done := true;
  Cave[X, Y].Thing := Air;
end;

procedure Explode(X, Y: integer);
var
  I, J: integer;
begin
  for I := X - 1 to X + 1 do
    for J := Y - 1 to Y + 1 do
      if Cave[I, J].Thing <> Steel then
      begin
        Cave[I, J].Thing := Blast;
        Cave[I, J].Done := true;
      end;
end;

procedure Tumble(X, Y: integer);
var
  Below: TThing;

  function TryRoll(DX: integer): boolean;
  begin
    Result := IsAir(X + DX, Y) and IsAir(X + DX, Y + 1);
    if Result then Shift(X, Y, DX, 0);
  end;

begin
  Below := Cave[X, Y + 1].Thing;
  if Below = Air then
  begin
    Cave[X, Y].Falling := true;
    Shift(X, Y, 0, 1);
  end
  else if (Below in Fragile) and Cave[X, Y].Falling then
    Explode(X, Y + 1)
  else
  begin
    Cave[X, Y].Falling := false;
    if Below in Rounded then
      if not TryRoll(-1) then TryRoll(1);
  end;
end;

procedure Flutter(X, Y: integer);
var
  D: THeading;
begin
  D := Turned(Cave[X, Y].Heading, -1);
  if not IsAir(X + OffX[D], Y + OffY[D]) then D := Cave[X, Y].Heading;
  if IsAir(X + OffX[D], Y + OffY[D]) then
  begin
    Cave[X, Y].Heading := D;
    Shift(X, Y, OffX[D], OffY[D]);
  end
  else
    Cave[X, Y].Heading := Turned(D, 1);
end;

procedure Dig(X, Y: integer);
var
  DX, DY: integer;
begin
  DX := OffX[Stick];
  DY := OffY[Stick];
  case Cave[X + DX, Y + DY].Thing of
    Air, Earth: Shift(X, Y, DX, DY);
    Gem:
      begin
        Gems := Gems + 1;
        Shift(X, Y, DX, DY);
      end;
    Boulder:
      if (DY = 0) and IsAir(X + 2 * DX, Y) then
      begin
        Shift(X + DX, Y, DX, 0);
        Shift(X, Y, DX, 0);
      end;
    Bat: Explode(X, Y);
  end;
end;

procedure Scan;
begin
  for Row := 2 to CaveH - 1 do
    for Col := 2 to CaveW - 1 do
      Cave[Col, Row].Done := false;
  for Row := 2 to CaveH - 1 do
    for Col := 2 to CaveW - 1 do
      if not Cave[Col, Row].Done then
        case Cave[Col, Row].Thing of
          Boulder, Gem: Tumble(Col, Row);
          Bat: Flutter(Col, Row);
          Miner: Dig(Col, Row);
          Blast:
            begin
              Cave[Col, Row].Thing := Gem;
              Cave[Col, Row].Falling := false;
            end;
        end;
end;

begin
  for Row := 1 to CaveH do
    for Col := 1 to CaveW do
      if (Row = 1) or (Row = CaveH) or (Col = 1) or (Col = CaveW) then
        Cave[Col, Row].Thing := Steel
      else
        case Rand of
          0..94: Cave[Col, Row].Thing := Earth;
          95..134: Cave[Col, Row].Thing := Boulder;
          135..149: Cave[Col, Row].Thing := Gem;
          150..159: Cave[Col, Row].Thing := Bat;
        end;
  Cave[8, 2].Thing := Miner;
  for Tick := 1 to 24 do
  begin
    Stick := THeading(Rand mod 4);
    StartCount;
    Scan;
    StopCount;
    for Row := 1 to CaveH do
      for Col := 1 to CaveW do Mix(Ord(Cave[Col, Row].Thing));
    Mix(Gems);
  end;
  Finish;
end.
