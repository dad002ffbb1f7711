{ A little factory floor: drills dig ore, belts carry it, splitters share it out, and machines turn it into gears. }
program Factory;
{$I ../port.inc}
const
  Wide = 12;
  Deep = 8;
  Plan: array[1..Deep] of string[Wide] = (
    'D>>v..D>v...',
    '...v....v...',
    'D>>S>F>>>>v.',
    '...v......v.',
    '...F>>>v.vS.',
    '.......v.vv.',
    'D>>F>>>>>Pv.',
    '....B<<<<<<.');
type
  TKind = (Bare, Belt, Drill, Splitter, Furnace, Press, Bin);
  TGoods = (None, Coal, Ore, Plate, Gear);
  TCell = record
    Kind: TKind;
    Holds: TGoods;
    DX, DY, Progress: integer;
    Toggle: boolean;
  end;
const
  Worth: array[TGoods] of integer = (0, 1, 2, 7, 20);
var
  Floor: array[1..Deep, 1..Wide] of TCell;
  Shipped: array[TGoods] of integer;
  Money, Jams, Tick, R, C: integer;

procedure Build(var Cell: TCell; K: TKind; DX, DY: integer);
begin
  Cell.Kind := K;
  Cell.DX := DX;
  Cell.DY := DY;
end;

function Offer(Row, Col: integer; What: TGoods): boolean;
begin
  Offer := false;
  if (Row < 1) or (Row > Deep) or (Col < 1) or (Col > Wide) then exit;
  with Floor[Row, Col] do
    if Kind = Bin then
    begin
      Inc(Shipped[What]);
      Money := Money + Worth[What];
      Offer := true;
    end
    else if (Holds = None) and not (Kind in [Bare, Drill]) then
    begin
      Holds := What;
      Progress := 0;
      Offer := true;
    end;
end;

procedure RunCell(Row, Col: integer);

  function Pass(DX, DY: integer): boolean;
  begin
    Result := Offer(Row + DY, Col + DX, Floor[Row, Col].Holds);
    if Result then
    begin
      Floor[Row, Col].Holds := None;
      Floor[Row, Col].Progress := 0;
    end
    else
      Jams := Jams + 1;
  end;

  function Busy(Time: integer): boolean;
  begin
    Result := Floor[Row, Col].Progress < Time;
    if Result then Inc(Floor[Row, Col].Progress);
  end;

begin
  with Floor[Row, Col] do
    case Kind of
      Belt:
        if (Holds <> None) and not Busy(1) then Pass(DX, DY);
      Drill:
        if not Busy(4) then
        begin
          if Holds = None then
            if Rand < 60 then Holds := Coal else Holds := Ore;
          Pass(DX, DY);
        end;
      Splitter:
        if (Holds <> None) and not Busy(1) then
        begin
          if Toggle then Pass(DX, DY) else Pass(0, 1);
          Toggle := not Toggle;
        end;
      Furnace:
        if Holds = Coal then
        begin
          Holds := None;
          Toggle := true;
        end
        else if (Holds <> None) and not Busy(6 - 3 * Ord(Toggle)) then
        begin
          Holds := Plate;
          if Pass(DX, DY) then Toggle := false;
        end;
      Press:
        if (Holds <> None) and not Busy(3) then
        begin
          if Holds = Plate then Holds := Gear;
          Pass(DX, DY);
        end;
    end;
end;

procedure RunFloor;
begin
  for R := Deep downto 1 do
    for C := Wide downto 1 do
      if Floor[R, C].Kind <> Bare then RunCell(R, C);
end;

begin
  for R := 1 to Deep do
    for C := 1 to Wide do
    begin
      case Plan[R][C] of
        '>': Build(Floor[R, C], Belt, 1, 0);
        '<': Build(Floor[R, C], Belt, -1, 0);
        'v': Build(Floor[R, C], Belt, 0, 1);
        'D': Build(Floor[R, C], Drill, 1, 0);
        'S': if C < 6 then Build(Floor[R, C], Splitter, 1, 0) else Build(Floor[R, C], Splitter, -1, 0);
        'F': Build(Floor[R, C], Furnace, 1, 0);
        'P': Build(Floor[R, C], Press, 0, 1);
        'B': Build(Floor[R, C], Bin, 0, 0);
      end;
      if (Floor[R, C].Kind = Belt) and (Rand < 100) then Floor[R, C].Holds := Ore;
    end;
  for Tick := 1 to 70 do
  begin
    StartCount;
    RunFloor;
    StopCount;
    for R := 1 to Deep do
      for C := 1 to Wide do Mix(Ord(Floor[R, C].Holds));
    MixWord(Money);
  end;
  MixWord(Jams);
  MixWord(Shipped[Gear]);
  Finish;
end.
