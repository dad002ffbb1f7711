{ The cartridge's tiles, in pages of 256. Pages 0 and 1 start as the two pattern tables, and any other takes the place of
  the first. }
unit boards;
{$mode objfpc}

interface

uses facts, hardware, screens, splits;

var
  Mmc3Register: byte absolute $8000;
  Mmc3Bank: byte absolute $8001;
  { Writing N over the N that is here selects UNROM's bank N. }
  UnromBanks: array[0..31] of byte absolute BankTable;

const
  IsMmc3 = false; [generated];
  HasChrRam = false; [generated];
  MirrorsVertically = false; [generated];
  { The address of UnromBanks. }
  BankTable = 0; [generated];

procedure LoadChrRam;

{ With the picture off, and right after an NMI: one that switches banks must not come between the MMC3's two writes.
  That board counts lines only if the background comes from the first table, so with splits page 1 goes there too. }
procedure UseTilePage(Page: byte);

implementation

{ Written by src/compiler/nes/board.c. }
const
  { There are more than the first two. }
  HasMoreTilePages = false; [generated];
  { Packed, on a board with tiles in RAM. }
  TilePage0: TByteTable = (0); [generated];
  TilePage1: TByteTable = (0); [generated];
  TilePages: TPointerTable = (nil); [generated];

var
  LoadedTilePage: byte;

{ A packed page repeats this: a count of blank tiles, a count of other tiles, and their bytes. Two zeros end it. }
procedure UnpackTiles(Table: byte; Page: pbyte);
const
  TileBytes = 16;
var
  Drawn, Count, Row: byte;
begin
  AimPpu(Table, 0);
  while Page[0] or Page[1] <> 0 do
  begin
    for Count := Page[0] downto 1 do
      for Row := 1 to TileBytes do PpuData := 0;
    Drawn := Page[1];
    inc(Page, 2);
    for Count := Drawn downto 1 do
    begin
      for Row := 0 to TileBytes - 1 do PpuData := Page[Row];
      inc(Page, TileBytes);
    end;
  end;
end;

procedure LoadChrRam; inline;
begin
  UnpackTiles($00, @TilePage0);
  UnpackTiles($10, @TilePage1);
end;

procedure UseTilePage(Page: byte);
const
  ControlSecondTable = $10;
  Mmc3BanksInPage = 4;
begin
  if SplitClock <> ClockIrq then
  begin
    ScreenControl := ControlSecondTable * ord(Page = 1);
    if (Page = 1) or not HasMoreTilePages then exit;
  end;
  if not HasChrRam then
  begin
    Mmc3Register := 0;
    Mmc3Bank := Page * Mmc3BanksInPage;
    Mmc3Register := 1;
    Mmc3Bank := Page * Mmc3BanksInPage + 2;
  end
  else if Page <> LoadedTilePage then
  begin
    LoadedTilePage := Page;
    UnpackTiles($00, TilePages[Page]);
  end;
end;

end.
