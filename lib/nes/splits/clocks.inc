{ Raster splits: setting up what tells where the beam is, and the end of an NMI that has splits. }

const
  StatusOverflow = $20;
  StatusHit = $40;
  ClockFlag = StatusOverflow * ord(SplitClock = ClockOverflow) or StatusHit * ord(SplitClock = ClockSpriteZero);

procedure StartSplits; inline;
const
  { The PPU's faulty search for a ninth sprite may take any of its bytes for its Y. }
  BelowPicture = 239;
  FirstSpriteBank = 2;
var
  Index: byte;
begin
  SplitRecord[RecordIsPal] := ord(ConsoleRegion = pal);
  if HasColorSplits and HasLiveColors then Above := Shown;
  if SplitClock = ClockOverflow then
    for Index := FirstClockSprite * 4 to 255 do Oam[Index] := BelowPicture;
  if SplitClock <> ClockIrq then exit;
  if SpriteControl = 0 then
    for Index := 0 to 3 do
    begin
      Mmc3Register := FirstSpriteBank + Index;
      Mmc3Bank := Index;
    end;
  asm
    cli
  end;
end;

procedure PlantSpriteZero; inline;
begin
  Oam[FirstClockSprite * 4 + FieldY] := 0;
  Oam[FirstClockSprite * 4 + FieldTile] := MarkerTile;
  Oam[FirstClockSprite * 4 + FieldAttributes] := FlipVertical or BehindBackground;
  Oam[FirstClockSprite * 4 + FieldX] := 8;
  OamAddress := 4;
end;

{ Lines 0 and 1 show the last attribute bytes of the second nametable as tiles, and one of those is the marker. }
procedure ShowMarker; inline;
const
  SecondTablesAndLastNametable = $1B;
begin
  AimPpu($2F, $F9);
  PpuData := MarkerTile;
  PpuControl := ControlNmi or SecondTablesAndLastNametable;
  PpuScroll := 192;
  PpuScroll := 254;
end;

procedure ShowWithoutClock;
begin
  if SplitClock = ClockSpriteZero then
  begin
    ShowMarker;
    PpuMask := MaskLayers;
    exit;
  end;
  PpuControl := PictureControl;
  PpuMask := MaskLayers and MaskSprites;
end;

{ The compiler writes this one. On NROM it returns after the last split, and on the MMC3 once the IRQ can come. }
procedure PlaySplits; noinline; [plays_splits];
begin
end;

procedure ShowWithSplits; inline;
begin
  RecordSplits;
  { Every frame has to send the top's colours again, even one that comes in the middle of a change to them. }
  if HasColorSplits then
    if HasLiveColors and (Holds <> 0) then SendTopColors(Above) else SendTopColors(Shown);
  if not AreSplitsShown then
    RestoreDisplay
  else if ClockNeedsSprites and (PpuStatus and ClockFlag = 0) then
    ShowWithoutClock
  else
  begin
    if SplitClock = ClockIrq then
    begin
      SplitRecord[RecordHasBegun] := 0;
      IrqOff := 0;
      IrqLatch := FirstIrqLine + 1;
      IrqReload := 0;
      IrqOn := 0;
    end;
    if SplitClock = ClockSpriteZero then
    begin
      ShowMarker;
      PpuMask := SplitRecord[TopView + ViewMask] or MaskLayers;
    end
    else
      RestoreDisplay;
    PlaySplits;
  end;
  if HasColorSplits and HasLiveColors and (Holds = 0) and (DirtyPalettes <> 0) then
  begin
    DirtyPalettes := 0;
    Above := Shown;
  end;
end;
