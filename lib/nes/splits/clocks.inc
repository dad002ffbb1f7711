{ Raster splits: setting up what tells where the beam is, and the end of an NMI that has splits. }

const
  StatusOverflow = $20;
  StatusHit = $40;
  ClockFlag = StatusOverflow * ord(SplitClock = ClockOverflow) or StatusHit * ord(SplitClock = ClockSpriteZero);

procedure StartSplits; inline;
const
  { The PPU's faulty search for a ninth sprite may take any of its bytes for its Y. }
  BelowPicture = 239;
var
  Index: byte;
begin
  SplitRecord[RecordIsPal] := ord(ConsoleRegion = pal);
  if HasColorSplits and HasLiveColors then Above := Shown;
  if SplitClock = ClockOverflow then
    for Index := FirstClockSprite * 4 to 255 do Oam[Index] := BelowPicture;
  if SplitClock <> ClockIrq then exit;
  if SpriteControl = 0 then SelectTilePage(1, 0);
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

{ The compiler writes this one. It returns after the last split, or once the IRQ can come if the board has one. }
procedure PlaySplits; noinline; [plays_splits];
begin
end;

procedure ShowWithSplits; inline;
begin
  RecordOrHoldSplits;
  { Every frame has to send the top's colours again, even one that comes in the middle of a change to them. }
  if HasColorSplits then
    if HasLiveColors and AreColorsHeld then SendTopColors(Above) else SendTopColors(Shown);
  if not AreSplitsShown then
    RestoreDisplay
  else if ClockNeedsSprites and (PpuStatus and ClockFlag = 0) then
    ShowWithoutClock
  else
  begin
    if SplitClock = ClockIrq then
    begin
      SplitRecord[RecordHasBegun] := 0;
      StopLineCounter;
      StartLineCounter(FirstIrqLine + 1);
    end;
    if SplitClock = ClockSpriteZero then
    begin
      ShowMarker;
      PpuMask := SplitRecord[TopView + ViewMask] or MaskLayers;
    end
    else
      RestoreDisplay;
    PlaySplits;
    if HoldsSplitValues then SplitRecord[RecordCopiesTables] := 0;
  end;
  if HasColorSplits and HasLiveColors and not AreColorsHeld and (DirtyPalettes <> 0) then
  begin
    DirtyPalettes := 0;
    Above := Shown;
  end;
end;
