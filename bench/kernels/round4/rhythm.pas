{ A dancing game: arrows come off a chart and scroll up four lanes, presses are judged, and the sprites are built. }
program Rhythm;
{$I ../port.inc}
const
  RingSize = 8;
  Lead = 48;
  ChartLength = 96;
type
  TGrade = (Perfect, Great, Good, Miss);
  TLane = record
    Due: array[0..RingSize - 1] of word;
    Head, Tail, Flash: byte;
  end;
  TSprite = record
    Y, Tile, Attr, X: byte;
  end;
const
  Worth: array[TGrade] of byte = (50, 30, 10, 0);
  LifeChange: array[TGrade] of shortint = (4, 2, 0, -5);
var
  Chart: array[0..ChartLength - 1] of byte;
  Lanes: array[0..3] of TLane;
  Oam: array[0..63] of TSprite;
  Tally: array[TGrade] of byte;
  Clock, Frame: word;
  Score: longword;
  ChartAt, ChartWait, Held, Pad, Combo, Life, Used, LastUsed, N: byte;

procedure ReadChart;
var
  Entry, L: byte;
begin
  if ChartWait > 0 then
  begin
    dec(ChartWait);
    exit;
  end;
  Entry := Chart[ChartAt];
  inc(ChartAt);
  if ChartAt = ChartLength then ChartAt := 0;
  ChartWait := 7 + Entry shr 6;
  for L := 0 to 3 do
  begin
    if odd(Entry) then
      with Lanes[L] do
      begin
        Due[Tail] := Clock + Lead;
        Tail := (Tail + 1) mod RingSize;
      end;
    Entry := Entry shr 1;
  end;
end;

procedure Award(Grade: TGrade);
var
  NewLife: smallint;
begin
  inc(Tally[Grade]);
  if Grade = Miss then Combo := 0
  else if Combo < 99 then inc(Combo);
  inc(Score, word(Worth[Grade]) * (1 + Combo shr 1));
  NewLife := Life + LifeChange[Grade];
  if NewLife < 0 then Life := 0
  else if NewLife > 200 then Life := 200
  else Life := NewLife;
end;

procedure Judge(var Lane: TLane; Pressed: boolean);
var
  Early: smallint;
begin
  if Lane.Flash > 0 then dec(Lane.Flash);
  if Lane.Head = Lane.Tail then exit;
  Early := smallint(Lane.Due[Lane.Head] - Clock);
  if Early < -5 then Award(Miss)
  else if Pressed and (Early <= 5) then
  begin
    case abs(Early) of
      0, 1: Award(Perfect);
      2, 3: Award(Great);
    else
      Award(Good);
    end;
    Lane.Flash := 6;
  end
  else exit;
  Lane.Head := (Lane.Head + 1) mod RingSize;
end;

procedure AddSprite(AX, AY, ATile, AAttr: byte);
begin
  with Oam[Used] do
  begin
    Y := AY;
    Tile := ATile;
    Attr := AAttr;
    X := AX;
  end;
  inc(Used);
end;

procedure Draw;
var
  L, I, X, Ahead: byte;
begin
  Used := 0;
  for L := 0 to 3 do
    with Lanes[L] do
    begin
      X := 80 + L * 24;
      AddSprite(X, 40, $10 + L, Flash shr 1);
      I := Head;
      while I <> Tail do
      begin
        Ahead := Due[I] + 6 - Clock;
        AddSprite(X, 22 + Ahead * 3, $20 + L, lo(Due[I]) shr 2 and 3);
        I := (I + 1) mod RingSize;
      end;
    end;
  if Combo >= 2 then
  begin
    AddSprite(200, 100, $30 + Combo div 10, 0);
    AddSprite(208, 100, $30 + Combo mod 10, 0);
  end;
  I := Used;
  while I < LastUsed do
  begin
    Oam[I].Y := $F0;
    inc(I);
  end;
  LastUsed := Used;
end;

procedure Tick;
var
  L, Fresh: byte;
begin
  inc(Clock);
  Fresh := Pad and not Held;
  Held := Pad;
  ReadChart;
  for L := 0 to 3 do Judge(Lanes[L], Fresh and (1 shl L) <> 0);
  Draw;
end;

begin
  for N := 0 to ChartLength - 1 do Chart[N] := Rand;
  Life := 100;
  for Frame := 1 to 200 do
  begin
    Pad := Rand;
    StartCount;
    Tick;
    StopCount;
    for N := 0 to 23 do Mix(Oam[N].Y xor Oam[N].Tile xor Oam[N].Attr xor Oam[N].X);
    Mix(Life);
  end;
  MixWord(Score and $FFFF);
  MixWord(Score shr 16);
  for N := 0 to 3 do Mix(Tally[TGrade(N)]);
  Finish;
end.
