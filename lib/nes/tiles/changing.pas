{ Tiles whose pixels change while they are on show: a map's animations, and streamed images.

  A change is a run of tiles that goes through frames together. A map has a clock for each of its changes, which the NMI
  steps. Where tiles are in ROM, the NMI then selects the banks that have those frames. Where they are in RAM, the main
  program queues the new pixels when it has finished a frame's work, in the room that is left. }
unit changing;
{$mode objfpc}

interface

uses assets, boards, facts, maps, screens, tiles, updates;

{ ==== For the other parts ==== }

const
  { The most that one map has. }
  MostClocks = 0; [generated];
  StreamedSheets = 0; [generated];
  { A stage is what is on show: no scene, a screen from 1 on, or a map from this on. }
  FirstMapStage = 1; [generated];

  HasTileClocks = HasMaps and (MostClocks > 0);
  HasStreamedImages = used(draw_image, window_draw_image, show_portrait) and (StreamedSheets > 0);
  HasChangingTiles = HasTileClocks or HasStreamedImages;
  SwitchesTiles = HasChangingTiles and not HasChrRam;

{ While the picture is off, once the scene's page is in use. }
procedure StartStage(Stage: word);

{ Between BeginUpdate and EndUpdate. Where tiles are in RAM it comes before the image's runs, and where they are in ROM
  after them, so that the two show together. }
procedure StreamImage(Image: byte);

{ In VBlank, after the queue is sent. }
procedure SelectChangingTiles;

{ In the NMI. }
procedure StepTileClocks;

{ At the end of a frame's work. }
procedure QueueAnimatedTiles;

implementation

{ Written by src/assets/catalog/changing_tables.c, which describes the banks. }
type
  TTicks = byte; [generated];
  TBankPlace = byte; [generated];
const
  { By change. The streamed sheets come first. }
  ChangeFirstTile: TByteTable = (0); [generated];
  ChangeLastTile: TByteTable = (0); [generated];
  ChangeFirstFrame: TNumberTable = (0); [generated];
  ChangeLastFrame: TByteTable = (0); [generated];
  SheetStride: TNumberTable = (0); [generated];
  { By frame of a change: how long it shows, and with tiles in RAM its pixels. }
  FrameTicks: TNumberTable = (0); [generated];
  FrameTiles: TPointerTable = (nil); [generated];
  { By image. One that is not streamed has no change. }
  ImageChange: TNumberTable = (0); [generated];
  ImageFrame: TNumberTable = (0); [generated];
  { By stage. }
  StageFirstClock: TNumberTable = (0); [generated];
  StageClockCount: TNumberTable = (0); [generated];
  StageSwitches: TNumberTable = (0); [generated];
  { By clock of a stage. }
  ClockChange: TNumberTable = (0); [generated];
  ClockStride: TNumberTable = (0); [generated];
  { By window of a stage: its rows in WindowBanks, one for each choice of images, with a place for each moment. }
  WindowCount = 1; [generated];
  WindowStart: TNumberTable = (0); [generated];
  WindowRowLength: TNumberTable = (0); [generated];
  WindowMomentMask: TNumberTable = (0); [generated];
  WindowBanks: TNumberTable = (0); [generated];

  LastClock = MostClocks - ord(MostClocks > 0);
  LastSheet = StreamedSheets - ord(StreamedSheets > 0);
  { An animation that would fit in an empty queue waits so many frames for one, so as to change all at once. }
  MostFramesWaited = 2;

var
  ClockCount: byte;
  Changes, Strides, Frames: array[0..LastClock] of byte;
  TicksLeft: array[0..LastClock] of TTicks;

  { With tiles in ROM. A moment numbers a combination of the clocks' frames. }
  Moment: byte;
  FirstWindow: word;
  IsSwitching: boolean;
  SheetFrames: array[0..LastSheet] of byte;
  NextRows, Rows: array[0..WindowCount - 1] of TBankPlace;
  MomentMasks: array[0..WindowCount - 1] of byte;

  { With tiles in RAM: the frame that was last begun, how many of its tiles are still to go, and whose turn is first. }
  QueuedFrames, TilesLeft, FramesWaited: array[0..LastClock] of byte;
  FirstInTurn: byte;

function TileCountOf(Change: byte): byte; inline;
begin
  Result := byte(ChangeLastTile[Change] - ChangeFirstTile[Change] + 1);
end;

function PixelsOf(Change, Frame: byte): pbyte; inline;
begin
  Result := FrameTiles[ChangeFirstFrame[Change] + Frame];
end;

procedure FindRows;
var
  Window, Sheet: byte;
  Choice: word;
begin
  Choice := 0;
  if HasStreamedImages then
    for Sheet := 0 to LastSheet do inc(Choice, word(SheetFrames[Sheet] * SheetStride[Sheet]));
  for Window := 0 to WindowCount - 1 do
  begin
    NextRows[Window] := TBankPlace(WindowStart[FirstWindow + Window] + Choice * WindowRowLength[FirstWindow + Window]);
    MomentMasks[Window] := WindowMomentMask[FirstWindow + Window];
  end;
end;

procedure StartClocks(Stage: word); inline;
var
  Clock, Change: byte;
begin
  Moment := 0;
  FirstInTurn := 0;
  ClockCount := StageClockCount[Stage];
  for Clock := 0 to LastClock do
  begin
    if Clock = ClockCount then exit;
    Change := ClockChange[StageFirstClock[Stage] + Clock];
    Changes[Clock] := Change;
    Frames[Clock] := 0;
    TicksLeft[Clock] := FrameTicks[ChangeFirstFrame[Change]];
    if HasChrRam then
    begin
      QueuedFrames[Clock] := 0;
      TilesLeft[Clock] := 0;
      SendPatternsNow(ChangeFirstTile[Change] * PatternBytes, PixelsOf(Change, 0), TileCountOf(Change));
    end
    else
      Strides[Clock] := ClockStride[StageFirstClock[Stage] + Clock];
  end;
end;

procedure StartStage(Stage: word);
begin
  if HasTileClocks then StartClocks(Stage);
  if HasChrRam then exit;
  IsSwitching := StageSwitches[Stage] <> 0;
  FirstWindow := Stage * WindowCount;
  FindRows;
end;

procedure QueueImageTiles(Change, Frame: byte); inline;
var
  Pixels: pbyte;
  Address: word;
  Left, Bytes: byte;
begin
  Pixels := PixelsOf(Change, Frame);
  Address := ChangeFirstTile[Change] * PatternBytes;
  Left := TileCountOf(Change);
  repeat
    if Left = 1 then Bytes := PatternBytes else Bytes := 2 * PatternBytes;
    move(Pixels^, Updates[AddRun(0, hi(Address), lo(Address), Bytes)], Bytes);
    inc(Pixels, Bytes);
    inc(Address, Bytes);
    dec(Left, Bytes div PatternBytes);
  until Left = 0;
end;

procedure StreamImage(Image: byte);
var
  Change: byte;
begin
  Change := ImageChange[Image];
  if Change >= StreamedSheets then exit;
  if HasChrRam then
    QueueImageTiles(Change, ImageFrame[Image])
  else
  begin
    SheetFrames[Change] := ImageFrame[Image];
    IsSwitching := StageSwitches[FirstWindow div WindowCount] <> 0;
    FindRows;
  end;
end;

procedure SelectWindow(Window: byte); [always_inline];
var
  Place: TBankPlace;
begin
  if not HasStreamedImages or not IsUpdating and IsQueueEmpty then Rows[Window] := NextRows[Window];
  Place := Rows[Window];
  if HasTileClocks then inc(Place, Moment and MomentMasks[Window]);
  SelectTiles(Window * KibInPage div WindowCount, WindowBanks[Place]);
end;

procedure SelectChangingTiles; inline;
begin
  if not IsSwitching then exit;
  SelectWindow(0);
  if WindowCount > 1 then SelectWindow(WindowCount - 1);
end;

procedure StepTileClocks;
var
  Clock, Change, Frame: byte;
begin
  Moment := 0;
  for Clock := 0 to LastClock do
  begin
    if Clock = ClockCount then exit;
    dec(TicksLeft[Clock]);
    if TicksLeft[Clock] = 0 then
    begin
      Change := Changes[Clock];
      if Frames[Clock] = ChangeLastFrame[Change] then Frame := 0 else Frame := Frames[Clock] + 1;
      Frames[Clock] := Frame;
      TicksLeft[Clock] := FrameTicks[ChangeFirstFrame[Change] + Frame];
    end;
    if not HasChrRam then inc(Moment, byte(Frames[Clock] * Strides[Clock]));
  end;
end;

procedure QueueClock(Clock: byte); inline;
var
  Change, Count, Done: byte;
begin
  Change := Changes[Clock];
  Count := TileCountOf(Change);
  if TilesLeft[Clock] = 0 then
  begin
    if QueuedFrames[Clock] = Frames[Clock] then exit;
    inc(FramesWaited[Clock]);
    if (FramesWaited[Clock] <= MostFramesWaited) and not IsQueueEmpty and not HasRoomForPatterns(Count) then exit;
    FramesWaited[Clock] := 0;
    QueuedFrames[Clock] := Frames[Clock];
    TilesLeft[Clock] := Count;
  end;
  Done := Count - TilesLeft[Clock];
  dec(TilesLeft[Clock], QueuePatterns(byte(ChangeFirstTile[Change] + Done) * PatternBytes,
    PixelsOf(Change, QueuedFrames[Clock]) + Done * PatternBytes, TilesLeft[Clock]));
end;

{ One that is half sent keeps the first turn until it is whole. }
procedure QueueAnimatedTiles;
var
  Clock, Turn: byte;
begin
  if ClockCount = 0 then exit;
  Clock := FirstInTurn;
  for Turn := ClockCount downto 1 do
  begin
    QueueClock(Clock);
    FirstInTurn := Clock;
    if TilesLeft[Clock] <> 0 then exit;
    inc(Clock);
    if Clock = ClockCount then Clock := 0;
  end;
end;

end.
