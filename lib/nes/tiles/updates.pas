{ The update queue: runs of tiles that wait for VBlank. It is full when sending it would take UpdateBudget cycles.

  A run is PpuControl, the two bytes of an address, how many blocks of 16 tiles and how many more tiles, and the tiles.
  The main program adds runs between BeginUpdate and EndUpdate, and an NMI that falls there sends none. }
unit updates;
{$mode objfpc}

interface

uses boards, display, facts, frames, hardware, maps, numbers, read_back, sprite_sets, tiles, windows;

{ How many more tiles can go out at the next frame, if they come in rows of 32 and then one shorter row. }
function queue_room: byte;

{ ==== For the other parts ==== }

const
  HasCellPalettes = used(draw_image, set_cell_palette) or HasWindows;
  HasUpdates = LoadsSpriteTiles or HasCellPalettes or HasText or HasMaps or used(fill_tiles, put_row, put_column);
  UpdatesBeforeRun = used_before_run(draw_image, set_cell_palette, print, print_number, fill_tiles, put_row, put_column)
    or used_before_run(show_map) or ShiftsTiles and used_before_run(draw_sprite) or UsesWindowsBeforeRun;
  ControlDownward = $04;
  PatternBytes = 16;
  { What sending a run takes at worst, with every branch crossing a page. }
  RunCycles = 56;
  BlockCycles = 140;
  TileCycles = 16;

var
  { Within one page, so that indexing it costs no extra cycle. }
  Updates: array[0..UpdateBytes - 1] of byte; [page_aligned];
  IsUpdating: boolean;
  FreeCycles: word;

procedure SendUpdatesAtOnce;
procedure SendUpdatesInVblank;
procedure SendUpdatesInHeldFrame;
function IsPictureOff: boolean;
function IsQueueEmpty: boolean;
procedure BeginUpdate;
procedure EndUpdate;

{ Lets a frame send the runs of earlier calls, and keeps this call's together for the next. A call that fills the queue
  by itself is sent in parts. }
procedure MakeRoom;

{ Adds a run of 1 to 32 tiles, and returns where in Updates they go. }
function AddRun(Control, Page, Offset, Count: byte): byte;
function RunCost(Count: byte): word;

{ Removes the run that was added last. }
procedure TakeBackRun(Count: byte);

{ For a board with tiles in RAM: queues the pixels of up to Count tiles for an address of the pattern tables, and returns
  how many of them there was room for. It never waits. They go out at the next frame, or at once before nes.run. }
function QueuePatterns(Address: word; Source: pbyte; Count: byte): byte;

{ Whether it would take them all. }
function HasRoomForPatterns(Count: byte): boolean;

{ Sends all of them, while a scene has the picture off, or before nes.run. }
procedure SendPatternsNow(Address: word; Source: pbyte; Count: byte);

implementation

const
  RunHeaderBytes = 5;
  { What SendUpdates takes beside that. }
  CallCycles = 12 + 14 * ord(HasMaps or HasWindows) + 10 * ord(HasWindows);
  { A little more than it takes, so that a queue that is not full in cycles is not full in bytes either. }
  PatternCycles = BlockCycles + 6;
  { No budget is larger, and rows of 32 tiles are the most bytes that it can send. }
  MostUpdateCycles = CallCycles + 5 * (RunCycles + 2 * BlockCycles);
  UpdateBytes = 5 * (RunHeaderBytes + 32);
  { The least, which is the dearest run, and the most. After linking, the first grows by what the NMI has to spare. }
  DearestRunCycles = (RunCycles + BlockCycles + 15 * TileCycles) * (1 + ord(KeepsTwins));
  UpdateBudget: array[0..1] of word =
    (CallCycles + DearestRunCycles + ord(HasMaps) * (LeastEdgeCycles - DearestRunCycles), MostUpdateCycles);

var
  UpdatesEnd: byte; [zero_page(true)];
  SingleTiles: byte; [zero_page(true)];
  { UpdatesEnd and FreeCycles as BeginUpdate found them. }
  EarlierEnd: byte;
  EarlierFreeCycles: word;
  { The program waits for the queue to empty. }
  IsRoomWanted: boolean;
  { The latest run, while its twin still lacks the tiles: where they are, and how many. }
  TwinSource, TwinCount: byte;

{ There must be a run. The carry stays clear throughout. }
procedure SendRuns; inline;
begin
  asm
    ldx #0
    clc
  @run:
    lda Updates,x
    sta PpuControl
    lda Updates+1,x
    sta PpuAddress
    lda Updates+2,x
    sta PpuAddress
    lda Updates+4,x
    sta SingleTiles
    ldy Updates+3,x
    beq @rest
  @block:
    lda Updates+5,x
    sta PpuData
    lda Updates+6,x
    sta PpuData
    lda Updates+7,x
    sta PpuData
    lda Updates+8,x
    sta PpuData
    lda Updates+9,x
    sta PpuData
    lda Updates+10,x
    sta PpuData
    lda Updates+11,x
    sta PpuData
    lda Updates+12,x
    sta PpuData
    lda Updates+13,x
    sta PpuData
    lda Updates+14,x
    sta PpuData
    lda Updates+15,x
    sta PpuData
    lda Updates+16,x
    sta PpuData
    lda Updates+17,x
    sta PpuData
    lda Updates+18,x
    sta PpuData
    lda Updates+19,x
    sta PpuData
    lda Updates+20,x
    sta PpuData
    txa
    adc #16
    tax
    dey
    bne @block
  @rest:
    ldy SingleTiles
    beq @next
  @tile:
    lda Updates+5,x
    sta PpuData
    inx
    dey
    bne @tile
  @next:
    txa
    adc #RunHeaderBytes
    tax
    cpx UpdatesEnd
    bcs @done
    jmp @run
  @done:
    sty UpdatesEnd
  end;
end;

function IsQueueEmpty: boolean; inline;
begin
  Result := (UpdatesEnd = 0) and not HasPendingEdges and not HasPendingReads;
end;

{ The queue must not be empty. }
procedure SendUpdates; noinline; [metered(UpdateBudget)];
begin
  if not (HasMaps or HasWindows) or (UpdatesEnd <> 0) then SendRuns;
  if HasMaps and HasPendingEdges then SendEdges;
  if HasPendingReads then ReadBlocks;
end;

procedure SendUpdatesAtOnce;
begin
  if IsQueueEmpty then exit;
  SendUpdates;
  if used(put_column) then PpuControl := BitIf(not IsPictureOff, ControlNmi);
end;

procedure SendUpdatesInVblank; inline;
begin
  if IsUpdating or IsQueueEmpty then exit;
  SendUpdates;
  if used(put_column) then PpuControl := ControlNmi;
end;

{ New edges take the place of tiles that the last frame shows, so they wait for the camera unless the program is waiting
  for them. They may then cover the bar's old place. }
procedure SendUpdatesInHeldFrame; inline;
begin
  if IsUpdating or HasPendingEdges and not IsRoomWanted then exit;
  SendUpdatesInVblank;
  if HasMaps then TakeBarTable;
end;

function IsPictureOff: boolean; inline;
begin
  Result := UpdatesBeforeRun and not IsRunning;
end;

{ Assembly, because the optimiser must not take the value that UpdateBudget has before linking. }
procedure ReadUpdateBudget; inline;
begin
  asm
    sec
    lda UpdateBudget
    sbc #CallCycles
    sta FreeCycles
    lda UpdateBudget+1
    sbc #0
    sta FreeCycles+1
  end;
end;

procedure BeginUpdate;
begin
  IsUpdating := true;
  if IsQueueEmpty then ReadUpdateBudget;
  EarlierEnd := UpdatesEnd;
  EarlierFreeCycles := FreeCycles;
end;

procedure FillTwin; inline;
begin
  if not KeepsTwins or (TwinCount = 0) then exit;
  move(Updates[TwinSource], Updates[byte(TwinSource + TwinCount + RunHeaderBytes)], TwinCount);
  TwinCount := 0;
end;

procedure EndUpdate; inline;
begin
  FillTwin;
  if IsPictureOff then SendUpdatesAtOnce;
  IsUpdating := false;
end;

procedure MakeRoom; noinline;
var
  Kept, At: byte;
  KeptCycles: word;
begin
  Kept := 0;
  KeptCycles := 0;
  if (EarlierEnd <> 0) or HasPendingEdges then
  begin
    Kept := UpdatesEnd - EarlierEnd;
    KeptCycles := EarlierFreeCycles - FreeCycles;
    UpdatesEnd := EarlierEnd;
  end;
  EndUpdate;
  IsRoomWanted := true;
  while not IsQueueEmpty do AwaitNewFrame;
  IsRoomWanted := false;
  IsUpdating := true;
  if Kept <> 0 then
    for At := 0 to Kept - 1 do Updates[At] := Updates[byte(EarlierEnd + At)];
  UpdatesEnd := Kept;
  EarlierEnd := 0;
  ReadUpdateBudget;
  dec(FreeCycles, KeptCycles);
end;

function StartRun(Control, Page, Offset, Blocks, Singles: byte): byte; [always_inline];
var
  At: byte;
begin
  At := UpdatesEnd;
  if not IsPictureOff then Control := Control or ControlNmi;
  Updates[At] := Control;
  Updates[At + 1] := Page;
  Updates[At + 2] := Offset;
  Updates[At + 3] := Blocks;
  Updates[At + 4] := Singles;
  Result := At + RunHeaderBytes;
end;

function RunCost(Count: byte): word; inline;
const
  BaseCycles: array[0..2] of word = (RunCycles, RunCycles + BlockCycles, RunCycles + 2 * BlockCycles);
begin
  Result := (BaseCycles[Count shr 4] + byte(Count * TileCycles)) shl ord(KeepsTwins);
end;

procedure TakeBackRun(Count: byte); inline;
begin
  dec(UpdatesEnd, (RunHeaderBytes + Count) shl ord(KeepsTwins));
  if KeepsTwins then TwinCount := 0;
  inc(FreeCycles, RunCost(Count));
end;

function AddRun(Control, Page, Offset, Count: byte): byte;
var
  Cycles: word;
begin
  FillTwin;
  Cycles := RunCost(Count);
  if KeepsTwins and (Page < NametablePage) then Cycles := Cycles shr 1;
  while Cycles > FreeCycles do MakeRoom;
  dec(FreeCycles, Cycles);
  Result := StartRun(Control, Page, Offset, Count shr 4, Count and 15);
  UpdatesEnd := Result + Count;
  if not KeepsTwins or (Page < NametablePage) then exit;
  UpdatesEnd := StartRun(Control, Page xor TwinPage, Offset, Count shr 4, Count and 15) + Count;
  TwinSource := Result;
  TwinCount := Count;
end;

function HasRoomForPatterns(Count: byte): boolean;
begin
  BeginUpdate;
  Result := RunCycles + Count * word(PatternCycles) <= FreeCycles;
  IsUpdating := false;
end;

function QueuePatterns(Address: word; Source: pbyte; Count: byte): byte;
var
  At, Bytes: byte;
  Cycles: word;
begin
  BeginUpdate;
  Result := 0;
  Cycles := RunCycles + PatternCycles;
  while (Result < Count) and (Cycles <= FreeCycles) do
  begin
    inc(Result);
    inc(Cycles, PatternCycles);
  end;
  if Result <> 0 then
  begin
    dec(FreeCycles, Cycles - PatternCycles);
    At := StartRun(0, hi(Address), lo(Address), Result, 0);
    Bytes := byte(PatternBytes * Result);
    UpdatesEnd := At + Bytes;
    move(Source^, Updates[At], Bytes);
  end;
  EndUpdate;
end;

procedure SendPatternsNow(Address: word; Source: pbyte; Count: byte);
var
  At: byte;
begin
  AimPpu(hi(Address), lo(Address));
  for Count := Count downto 1 do
  begin
    for At := 0 to PatternBytes - 1 do PpuData := Source[At];
    inc(Source, PatternBytes);
  end;
end;

function queue_room: byte;
var
  Cycles: word;
begin
  BeginUpdate;
  Cycles := FreeCycles shr ord(KeepsTwins);
  IsUpdating := false;
  Result := 0;
  while Cycles >= RunCycles + 2 * BlockCycles do
  begin
    dec(Cycles, RunCycles + 2 * BlockCycles);
    inc(Result, 32);
  end;
  if Cycles > RunCycles then inc(Result, min((Cycles - RunCycles) div TileCycles, 16));
end;

end.
