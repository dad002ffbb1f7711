{ Reading tiles from the PPU in VBlank, so that a window can keep what it covers.

  Reads are charged to the update queue's budget and follow its writes, whose memory they then fill. So they are asked
  for after a frame's last write, and taken before the next frame's first.

  A sample's fetch repeats the read that it interrupts, which skips tiles. Then each block is read twice. Fetches are at
  least 398 cycles apart and the two readings take less, so at most one is spoilt, and if they agree they are right. }
unit read_back;
{$mode objfpc}

interface

uses display, facts, hardware, maps, sound, tiles, updates, windows;

{ ==== For the other parts ==== }

const
  BlockTiles = 16;
  { What ReadBlocks takes at worst, with every branch and every index crossing a page. }
  ReadingCycles = 20;
  ReadBlockCycles = 190;

var
  { How many blocks wait for VBlank. }
  BlocksWanted: byte;

function HasPendingReads: boolean;

{ Blocks have been asked for and not yet taken, so nothing may be queued. }
function IsReadingBack: boolean;

{ For the queue. }
procedure ReadBlocks;

{ Between BeginUpdate and EndUpdate: asks for a block from the located place on. False if there is no room. }
function AskForBlock: boolean;

{ How many of them have been read since. It forgets the rest. }
function TakeBlocks: byte;

{ Where in Updates the tiles of one are, or SpoiltBlock. }
function BlockAt(Block, Count: byte): byte;

const
  SpoiltBlock = $FF;

implementation

const
  Readings = 1 + ord(MayPlaySamples);
  MostReadings = 10;

var
  BlockPages, BlockOffsets: array[0..MostReadings - 1] of byte;
  BlocksAsked: byte;
  ReadingControl: byte;

function HasPendingReads: boolean; inline;
begin
  Result := HasWindows and (BlocksWanted <> 0);
end;

function IsReadingBack: boolean; inline;
begin
  Result := HasWindows and (BlocksAsked <> 0);
end;

{ The PPU's reads lag by one. The carry is clear at the sum. }
procedure ReadBlocks; inline;
begin
  PpuControl := ReadingControl;
  asm
    ldx #0
    ldy #0
    clc
  @block:
    lda BlockPages,y
    sta PpuAddress
    lda BlockOffsets,y
    sta PpuAddress
    lda PpuData
    lda PpuData
    sta Updates,x
    lda PpuData
    sta Updates+1,x
    lda PpuData
    sta Updates+2,x
    lda PpuData
    sta Updates+3,x
    lda PpuData
    sta Updates+4,x
    lda PpuData
    sta Updates+5,x
    lda PpuData
    sta Updates+6,x
    lda PpuData
    sta Updates+7,x
    lda PpuData
    sta Updates+8,x
    lda PpuData
    sta Updates+9,x
    lda PpuData
    sta Updates+10,x
    lda PpuData
    sta Updates+11,x
    lda PpuData
    sta Updates+12,x
    lda PpuData
    sta Updates+13,x
    lda PpuData
    sta Updates+14,x
    lda PpuData
    sta Updates+15,x
    txa
    adc #BlockTiles
    tax
    iny
    cpy BlocksWanted
    bcc @block
  end;
  BlocksWanted := 0;
end;

function AskForBlock: boolean;
var
  Cycles: word;
  Reading: byte;
begin
  Cycles := Readings * ReadBlockCycles;
  if BlocksWanted = 0 then inc(Cycles, ReadingCycles);
  Result := (Cycles <= FreeCycles) and (BlocksWanted < MostReadings);
  if not Result then exit;
  dec(FreeCycles, Cycles);
  for Reading := 1 to Readings do
  begin
    BlockPages[BlocksWanted] := PlacePage or TwinOfPlace;
    BlockOffsets[BlocksWanted] := PlaceOffset;
    inc(BlocksWanted);
  end;
  BlocksAsked := BlocksWanted;
  ReadingControl := BitIf(not IsPictureOff, ControlNmi);
end;

function TakeBlocks: byte;
begin
  IsUpdating := true;
  if BlocksWanted = 0 then Result := BlocksAsked div Readings else Result := 0;
  BlocksWanted := 0;
  BlocksAsked := 0;
  IsUpdating := false;
end;

function BlockAt(Block, Count: byte): byte;
var
  At: byte;
begin
  Result := byte(Block * Readings * BlockTiles);
  if MayPlaySamples then
    for At := Result to byte(Result + Count - 1) do
      if Updates[At] <> Updates[byte(At + BlockTiles)] then exit(SpoiltBlock);
end;

end.
