{ What the cartridge's board can do. The compiler writes the body of each routine that has `writes_board`, from the
  board's file in src/hardware/boards.

  Tiles come in pages of 256. Pages 0 and 1 start as the two pattern tables, and any other takes the place of the first. }
unit boards;
{$mode objfpc}

interface

uses facts, hardware, screens, splits;

const
  HasChrRam = false; [generated];
  MirrorsVertically = false; [generated];
  SwitchesPartOfBank = false; [generated];
  KibInPage = 4;

  { A board with four screens mirrors nothing. If the picture can scroll to where a mirror would be, each write to a
    nametable is therefore made to its twin too, whose page differs by TwinPage. }
  HasFourScreens = false; [generated];
  MapsPassMirror = false; [generated];
  KeepsTwins = HasFourScreens and (used(set_scroll) or MapsPassMirror or HasSplits and not used(show_map));
  TwinPage = 4 + 4 * ord(MirrorsVertically);
  { A column of a map goes only to the twin in which it shows, and the scroll says which that is. }
  MapsUseTwins = HasFourScreens and MapsPassMirror;
  { With mirroring, the fourth nametable is the second either way. }
  SecondTablePage = (NametablePage + 12) xor (TwinPage * ord(HasFourScreens));

{ Brings a bank to $8000. Only the NMI may call it, from the fixed bank; it ends by giving the program its bank again. }
procedure SelectBank(Selector: byte); [always_inline, writes_board(select_bank)];

{ If SwitchesPartOfBank, these switch only the first 8 KiB, and sooner. The first serves for any number of the second. }
procedure PreparePartOfBank; [always_inline, writes_board(prepare_part)];
procedure SelectPartOfBank(Selector: byte); [always_inline, writes_board(select_part)];

{ The window that starts at WindowKib of the pattern tables, if one does, shows the tiles from RomKib of the tile ROM.
  The NMI may call it at any time. The main program may do so only where no NMI can come: right after one, say. }
procedure SelectTiles(WindowKib, RomKib: byte); [always_inline, writes_board(select_tiles)];

{ The same for all of pattern table 0 or 1. }
procedure SelectTilePage(Table, Page: byte); [always_inline];

{ The IRQ comes that many lines after the next. }
procedure StartLineCounter(Lines: byte); [always_inline, writes_board(start_line_counter)];
procedure StopLineCounter; [always_inline, writes_board(stop_line_counter)];

procedure LoadChrRam;

{ With the picture off, and right after an NMI. A board counts lines only if the background comes from the first table,
  so with its IRQ page 1 goes there too. }
procedure UseTilePage(Page: byte);

implementation

{ Written by src/compiler/nes/board.c. }
const
  { There are more than the first two. }
  HasMoreTilePages = false; [generated];
  { The board switches both tables at once, so its ROM has the pages 0 1, 2 1, 3 1 and so on. }
  PairsTilePages = false; [generated];
  { Packed, on a board with tiles in RAM. }
  TilePage0: TByteTable = (0); [generated];
  TilePage1: TByteTable = (0); [generated];
  TilePages: TPointerTable = (nil); [generated];

var
  LoadedTilePage: byte;

procedure SelectBank(Selector: byte); begin end;
procedure PreparePartOfBank; begin end;
procedure SelectPartOfBank(Selector: byte); begin end;
procedure SelectTiles(WindowKib, RomKib: byte); begin end;
procedure StartLineCounter(Lines: byte); begin end;
procedure StopLineCounter; begin end;

procedure SelectTilePage(Table, Page: byte);
begin
  SelectTiles(Table * KibInPage, Page * KibInPage);
  SelectTiles(Table * KibInPage + 1, Page * KibInPage + 1);
  SelectTiles(Table * KibInPage + 2, Page * KibInPage + 2);
  SelectTiles(Table * KibInPage + 3, Page * KibInPage + 3);
end;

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
begin
  if SplitClock <> ClockIrq then
  begin
    ScreenControl := ControlSecondTable * ord(Page = 1);
    if (Page = 1) or not HasMoreTilePages then exit;
  end;
  if PairsTilePages then
    SelectTiles(0, (Page - ord(Page > 0)) * 2 * KibInPage)
  else if not HasChrRam then
    SelectTilePage(0, Page)
  else if Page <> LoadedTilePage then
  begin
    LoadedTilePage := Page;
    UnpackTiles($00, TilePages[Page]);
  end;
end;

end.
