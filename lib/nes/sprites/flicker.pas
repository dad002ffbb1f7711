{ Sharing the lines that have more than eight sprites. The PPU draws only the first eight, so the sprites on such a line
  change places in every frame. All others keep their order.

  Looking at every line in every frame would cost more than drawing, so the search is spread over frames. A survey counts
  the sprites in bands of 8 lines, which shows cheaply where nine cannot meet. Each frame after it counts one of the
  remaining zones of 32 lines exactly, and marks the bands that have a full line. Lines here are values of a sprite's Y. }
unit flicker;
{$mode objfpc}

interface

uses hardware_sprites, sprite_list;

{ For a list that is about to be shown. The handles and the figures in front have the slots below FrontEnd, and the other
  figures those from FirstOther to ListSlotsEnd. }
procedure ShareFullLines(FrontEnd, FirstOther: byte);

implementation

const
  SpritesOnLine = 8;
  PictureLines = 239;
  ZoneLines = 32;
  { How many further bands a sprite can reach. }
  BandsReached = SpriteHeight div 8;
  { Odd, so that surveys do not keep step with figures that blink. }
  SurveyPeriod = 7;
  { Bits of FullBands. }
  HasNinthSprite = 1;
  IsFilledByFront = 2;
  HasFrontSlots = HasFront or (FirstListSlot > 0);
  ZoneBits: array[0..7] of byte = ($01, $02, $04, $08, $10, $20, $40, $80);

var
  FullBands: array[0..31 + BandsReached] of byte;
  { A bit for each zone: it has a full line, it waits to be counted, the last survey suspected it. }
  FullZones, DueZones, SuspectZones: byte;
  FramesToSurvey, SurveyedCount: byte;
  CutFraction: byte;
  HasJustSearched: boolean;

procedure Survey(FrontEnd, FirstOther: byte); noinline;
var
  { By band, from BandsReached on: how many sprites start there. }
  Starts: array[0..31 + BandsReached] of byte;
  Band, Sum, Suspects: byte;

  procedure CountSlots(First, Past: byte); inline;
  var
    At: byte;
  begin
    if First = Past then exit;
    At := byte(4 * First);
    repeat
      inc(Starts[BandsReached + Oam[At] shr 3]);
      inc(At, 4);
    until At = byte(4 * Past);
  end;

begin
  fillchar(Starts, sizeof(Starts), 0);
  if HasFrontSlots then CountSlots(0, FrontEnd);
  CountSlots(FirstOther, ListSlotsEnd);
  Suspects := 0;
  for Band := 29 downto 0 do
  begin
    Sum := Starts[Band] + Starts[Band + 1];
    if BandsReached = 2 then inc(Sum, Starts[Band + 2]);
    if Sum > SpritesOnLine then Suspects := Suspects or ZoneBits[Band shr 2];
  end;
  { A zone is counted twice over, in case its crowd is there only in every other frame. }
  DueZones := Suspects or SuspectZones or FullZones;
  SuspectZones := Suspects;
end;

procedure CountDueZone(FrontEnd, FirstOther: byte); noinline;
var
  { By line, from SpriteHeight above the zone: how many sprites start there. The first stays 0. }
  Starts: array[0..ZoneLines + SpriteHeight - 1] of byte;
  Zone, FirstLine, FirstBand: byte;

  procedure CountSlots(First, Past: byte); inline;
  var
    At, Line: byte;
  begin
    if First = Past then exit;
    At := byte(4 * First);
    repeat
      Line := byte(Oam[At] - FirstLine);
      if (Line < high(Starts)) and (Oam[At] < PictureLines) then inc(Starts[Line + 1]);
      inc(At, 4);
    until At = byte(4 * Past);
  end;

  { A line has the sprites of the one above, with those that start on it and without those that have ended. }
  procedure MarkLines(Least, Mark: byte); inline;
  var
    Line, Sum: byte;
  begin
    Sum := 0;
    for Line := 1 to SpriteHeight - 1 do inc(Sum, Starts[Line]);
    for Line := 0 to ZoneLines - 1 do
    begin
      Sum := byte(Sum + Starts[Line + SpriteHeight] - Starts[Line]);
      if Sum < Least then continue;
      FullBands[byte(FirstBand + Line shr 3)] := FullBands[byte(FirstBand + Line shr 3)] or Mark;
      if Mark = HasNinthSprite then FullZones := FullZones or ZoneBits[Zone];
    end;
  end;

begin
  Zone := 0;
  while DueZones and ZoneBits[Zone] = 0 do inc(Zone);
  DueZones := DueZones xor ZoneBits[Zone];
  FullZones := FullZones and not ZoneBits[Zone];
  FirstLine := byte(Zone * ZoneLines - (SpriteHeight - 1));
  FirstBand := byte(4 * Zone);
  fillchar(FullBands[FirstBand], 4, 0);
  fillchar(Starts, sizeof(Starts), 0);
  if HasFrontSlots then CountSlots(0, FrontEnd);
  if HasFront and (FrontEnd >= SpritesOnLine) then MarkLines(SpritesOnLine, IsFilledByFront);
  CountSlots(FirstOther, ListSlotsEnd);
  MarkLines(SpritesOnLine + 1, HasNinthSprite);
end;

{ Count times Fraction 256ths. A product would bring in the tables of fast multiplication. }
function ShareOf(Count, Fraction: byte): byte; inline;
begin
  Result := 0;
  Fraction := Fraction shr 2 or $40;
  repeat
    if odd(Fraction) then inc(Result, Count);
    Result := Result shr 1;
    Fraction := Fraction shr 1;
  until Fraction = 1;
end;

{ The sprites in the marked bands are cut into two runs, and each run is reversed: 12|345 becomes 21|543. That puts any
  one of them first. The cut moves on by the golden ratio, which spreads the turns evenly over the frames. }
procedure Reorder(FrontEnd, FirstOther: byte); noinline;
const
  GoldenStep = 159;
var
  Crowd: array[0..ListSlotsEnd - FirstListSlot - ord(ListSlotsEnd > FirstListSlot)] of byte;
  Count, Cut: byte;

  procedure Gather(First, Past, Marks: byte); inline;
  var
    At, Band, Found: byte;
  begin
    if First = Past then exit;
    At := byte(4 * First);
    repeat
      Band := Oam[At] shr 3;
      Found := FullBands[Band] or FullBands[Band + 1];
      if BandsReached = 2 then Found := Found or FullBands[Band + 2];
      if (Found <> 0) and (not HasFront or (Found and Marks = Marks)) then
      begin
        Crowd[Count] := At;
        inc(Count);
      end;
      inc(At, 4);
    until At = byte(4 * Past);
  end;

  { Assembly keeps both offsets in registers. }
  procedure Swap(One, Other: byte); [always_inline];
  var
    Kept: byte;
  begin
    asm
      ldx One
      ldy Other
      lda Oam,x
      sta Kept
      lda Oam,y
      sta Oam,x
      lda Kept
      sta Oam,y
      lda Oam+FieldTile,x
      sta Kept
      lda Oam+FieldTile,y
      sta Oam+FieldTile,x
      lda Kept
      sta Oam+FieldTile,y
      lda Oam+FieldAttributes,x
      sta Kept
      lda Oam+FieldAttributes,y
      sta Oam+FieldAttributes,x
      lda Kept
      sta Oam+FieldAttributes,y
      lda Oam+FieldX,x
      sta Kept
      lda Oam+FieldX,y
      sta Oam+FieldX,x
      lda Kept
      sta Oam+FieldX,y
    end;
  end;

  procedure Reverse(First, Past: byte); noinline;
  begin
    while byte(First + 1) < Past do
    begin
      dec(Past);
      Swap(Crowd[First], Crowd[Past]);
      inc(First);
    end;
  end;

begin
  Count := 0;
  if HasFront then Gather(FirstListSlot, FrontEnd, HasNinthSprite or IsFilledByFront);
  Gather(FirstOther, ListSlotsEnd, HasNinthSprite);
  inc(CutFraction, GoldenStep);
  Cut := ShareOf(Count, CutFraction);
  Reverse(0, Cut);
  Reverse(Cut, Count);
  ChangedSprite := 0;
end;

{ A frame either searches or reorders, so that no frame pays for both. Where several lines are full, those that the cut
  misses are reversed, and the frames that search give their other sprites a turn. }
procedure ShareFullLines(FrontEnd, FirstOther: byte); noinline;
var
  Count: byte;
begin
  Count := byte(FrontEnd + ListSlotsEnd - FirstOther);
  if Count <= SpritesOnLine then exit;
  if FramesToSurvey <> 0 then dec(FramesToSurvey);
  HasJustSearched := ((DueZones <> 0) or (FramesToSurvey = 0) or (Count > SurveyedCount))
    and not (HasJustSearched and (FullZones <> 0));
  if not HasJustSearched then
  begin
    if FullZones <> 0 then Reorder(FrontEnd, FirstOther);
  end
  else if DueZones <> 0 then
    CountDueZone(FrontEnd, FirstOther)
  else
  begin
    FramesToSurvey := SurveyPeriod;
    SurveyedCount := Count;
    Survey(FrontEnd, FirstOther);
  end;
end;

end.
