{ The open windows, and what lies beneath each.

  The scene is layer 0, and the windows are layers 1 to Depth. Each window keeps the tiles and palettes that it covers.
  A write to a layer goes to the lowest window above it that has the place, and reaches the PPU only if none has drawn
  over it. So whatever a window puts back when it closes is up to date.

  The first window over a map keeps nothing if the program never writes on its maps, since the map can be drawn again.

  In Beneath, a window has this for each of its rows of cells: two rows of tiles, then four bytes with two bits for each
  cell's palette. }
unit layers;
{$mode objfpc}

interface

uses facts, hardware, maps, tiles, updates, view, window_colors;

{ ==== For the other parts ==== }

const
  { Written by src/compiler/nes/text/window_tables.c. }
  MostWindows = 1; [generated];
  BeneathBytes = 1; [generated];
  WritesOnMaps = true; [generated];
  { The frame's tiles row by row, and then the signs. }
  BorderTiles: array[0..11] of byte = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0); [generated];
  PaperTile = 0; [generated];

  TopBorder = 0;
  SideBorder = 3;
  BottomBorder = 6;
  CursorSign = 9;
  MoreSign = 10;
  LessSign = 11;

type
  TContents = (HoldsNothing, HoldsMenu, HoldsText);

var
  Depth: byte;
  { By window. A size counts the frame, and is even. An indent is what a portrait takes from each line. }
  ScreenXs, ScreenYs, Widths, Heights, Indents, Palettes: array[0..MostWindows] of byte;
  Contents: array[0..MostWindows] of TContents;
  { Of the top window: whether it is on its way, and then how many whole rows are drawn, and how much of the next two. }
  Motion: (Still, Opening, Closing);
  DrawnRows, DrawnColumns: byte;
  { Tiles on their way to WriteLine. }
  Line: array[0..ColumnCount - 1] of byte;

{ False if there is no room to keep what lies beneath it. }
function AddWindow(X, Y: integer; Width, Height: byte): boolean;
procedure RemoveWindow;
function LiesOnPlainMap(Window: byte): boolean;

{ X and Y count from the corner of the window's frame, here and below. }
procedure LocateInWindow(Window, X, Y: byte);
function TilesBeneath(Window, X, Y: byte): pbyte;
function PaletteBeneath(Window, X, Y: byte): byte;
procedure KeepPalette(Window, X, Y, Palette: byte);

{ Between BeginUpdate and EndUpdate. }
procedure WriteLine(Window, X, Y, Count: byte);
procedure WriteTile(Window, X, Y, Tile: byte);
procedure PaintInWindow(Window, X, Y, Palette: byte);

{ For work that can be put off: whether the queue has room for a line. After a few frames without, it says yes, and the
  write then waits for room. }
function HasRoomForLine(Count: byte): boolean;
function IsTiredOfWaiting: boolean;

{ The other parts' writes come through these, with their place located. }

{ How many of the tiles go the same way as the first. }
function ClipRun(Count: byte; IsDownward: boolean): byte;

{ Follows the run that ClipRun allowed, which is at At in Updates. }
procedure DivertRun(At, Count: byte; IsDownward: boolean);

{ Whether it must not reach the PPU. }
function DivertsTile(Tile: byte): boolean;
function DivertsPalette(Palette: byte): boolean;

procedure ReportLostText;

implementation

const
  PaletteBytes = 4;
  MostFramesWaited = 3;
  CellBits: array[0..3] of byte = ($03, $0C, $30, $C0);

var
  { Where RAM is short, the linker makes it smaller. It puts BeneathEnd just after it. }
  Beneath: array[0..BeneathBytes - 1] of byte;
  BeneathEnd: byte;
  Columns, Rows: array[0..MostWindows] of byte;
  { Where in Beneath each window's share ends. }
  Ends: array[0..MostWindows] of word;
  { The layer that is being written. }
  Layer: byte;
  { What FindCover has found: a window or 0, the place in it, and whether the window is drawn there. }
  Cover, CoverX, CoverY: byte;
  IsCovered: boolean;
  { Whether any window above the layer reaches that row. }
  IsRowShared: boolean;
  FramesWaited: byte;

procedure ReportLostText; inline;
begin
  LossPort := LostText;
end;

function BytesOfRows(Width, Height: byte): word; noinline;
begin
  Result := 0;
  for Height := Height shr 1 downto 1 do inc(Result, byte(2 * Width + PaletteBytes));
end;

function LiesOnPlainMap(Window: byte): boolean; inline;
begin
  Result := HasMaps and not WritesOnMaps and (Window = 1) and IsMapShown;
end;

function AddWindow(X, Y: integer; Width, Height: byte): boolean; noinline; [shrinks(Beneath, BeneathEnd)];
var
  Past: word;
begin
  HoldView;
  FitInView(X, Y, Width, Height);
  Past := Ends[Depth];
  if not LiesOnPlainMap(Depth + 1) then inc(Past, BytesOfRows(FitWidth, FitHeight));
  Result := (Depth < MostWindows) and (Past <= word(word(@BeneathEnd) - word(@Beneath))) and (FitHeight >= 4);
  if not Result then
  begin
    LossPort := LostWindow;
    if Depth = 0 then ReleaseView;
    exit;
  end;
  inc(Depth);
  Ends[Depth] := Past;
  ScreenXs[Depth] := FitX;
  ScreenYs[Depth] := FitY;
  Columns[Depth] := FitColumn;
  Rows[Depth] := FitRow;
  Widths[Depth] := FitWidth;
  Heights[Depth] := FitHeight;
  Indents[Depth] := 0;
  Palettes[Depth] := WindowPalette;
  Contents[Depth] := HoldsNothing;
end;

procedure RemoveWindow; inline;
begin
  dec(Depth);
  if Depth = 0 then ReleaseView;
end;

procedure LocateInWindow(Window, X, Y: byte); noinline;
begin
  LocateInRing(byte(Columns[Window] + X), byte(Rows[Window] + Y));
end;

function TilesBeneath(Window, X, Y: byte): pbyte; noinline;
begin
  if odd(Y) then inc(X, Widths[Window]);
  Result := @Beneath[word(Ends[Window - 1] + BytesOfRows(Widths[Window], Y) + X)];
end;

function PaletteByte(Window, X, Y: byte): pbyte; noinline;
begin
  Result := TilesBeneath(Window, byte(Widths[Window] + X shr 3), Y or 1);
end;

function PaletteBeneath(Window, X, Y: byte): byte;
begin
  Result := PaletteOfBits(PaletteByte(Window, X, Y)^ and CellBits[X shr 1 and 3]);
end;

procedure KeepPalette(Window, X, Y, Palette: byte); noinline;
var
  Kept: pbyte;
begin
  if LiesOnPlainMap(Window) then exit;
  Kept := PaletteByte(Window, X, Y);
  Kept^ := Kept^ xor (Kept^ xor InEveryCorner[Palette]) and CellBits[X shr 1 and 3];
end;

{ ---- Diverting writes ---- }

procedure FindCover(Column, Row: byte); noinline;
var
  Window: byte;
begin
  IsRowShared := false;
  for Window := Layer + 1 to Depth do
  begin
    CoverY := byte(Row - Rows[Window]);
    if Row < Rows[Window] then CoverY := byte(CoverY + RingHeight);
    if CoverY >= Heights[Window] then continue;
    IsRowShared := true;
    CoverX := byte(Column - Columns[Window]) and (RingWidth - 1);
    if CoverX >= Widths[Window] then continue;
    Cover := Window;
    IsCovered := (Window < Depth) or (Motion = Still) or (CoverY < DrawnRows)
      or (CoverY and $FE = DrawnRows) and (CoverX < DrawnColumns);
    exit;
  end;
  Cover := 0;
  IsCovered := false;
end;

{ The first tile is looked at last, so that what is found of it stays for DivertRun. }
function ClipRun(Count: byte; IsDownward: boolean): byte; noinline;
var
  Column, Row, FirstCover: byte;
  IsFirstCovered: boolean;
begin
  Cover := 0;
  if Layer = Depth then exit(Count);
  Column := PlaceInRingX;
  Row := PlaceInRingY;
  FindCover(Column, Row);
  if not IsDownward and not IsRowShared then exit(Count);
  FirstCover := Cover;
  IsFirstCovered := IsCovered;
  Result := 1;
  while Result < Count do
  begin
    if IsDownward then inc(Row) else inc(Column);
    FindCover(Column, Row);
    if (Cover <> FirstCover) or (IsCovered <> IsFirstCovered) then break;
    inc(Result);
  end;
  FindCover(PlaceInRingX, PlaceInRingY);
end;

procedure DivertRun(At, Count: byte; IsDownward: boolean); noinline;
var
  Step: byte;
begin
  if Cover = 0 then exit;
  if IsDownward then
    for Step := 0 to byte(Count - 1) do TilesBeneath(Cover, CoverX, byte(CoverY + Step))^ := Updates[byte(At + Step)]
  else if not LiesOnPlainMap(Cover) then
    move(Updates[At], TilesBeneath(Cover, CoverX, CoverY)^, Count);
  if IsCovered then TakeBackRun(Count);
end;

function DivertsTile(Tile: byte): boolean; noinline;
begin
  FindCover(PlaceInRingX, PlaceInRingY);
  if Cover <> 0 then TilesBeneath(Cover, CoverX, CoverY)^ := Tile;
  Result := IsCovered;
end;

{ A cell's palette is kept when the window is drawn over it, so until then it needs no copy. }
function DivertsPalette(Palette: byte): boolean; noinline;
begin
  FindCover(PlaceInRingX, PlaceInRingY);
  Result := IsCovered;
  if Result then KeepPalette(Cover, CoverX, CoverY, Palette);
end;

{ ---- Writing in a window ---- }

procedure WriteLine(Window, X, Y, Count: byte); noinline;
var
  Done, Part, At: byte;
begin
  Layer := Window;
  Done := 0;
  while Done < Count do
  begin
    LocateInWindow(Window, byte(X + Done), Y);
    Part := ColumnCount - PlaceColumn;
    if Part > byte(Count - Done) then Part := Count - Done;
    Part := ClipRun(Part, false);
    At := AddRun(0, PlacePage, PlaceOffset, Part);
    move(Line[Done], Updates[At], Part);
    DivertRun(At, Part, false);
    inc(Done, Part);
  end;
  Layer := 0;
end;

procedure WriteTile(Window, X, Y, Tile: byte); noinline;
begin
  Line[0] := Tile;
  WriteLine(Window, X, Y, 1);
end;

procedure PaintInWindow(Window, X, Y, Palette: byte); noinline;
begin
  Layer := Window;
  LocateInWindow(Window, X, Y);
  PaintPlace(Palette);
  Layer := 0;
end;

function IsTiredOfWaiting: boolean;
begin
  inc(FramesWaited);
  Result := FramesWaited > MostFramesWaited;
  if Result then FramesWaited := 0;
end;

{ A line may be cut in two by the ring's end, and then loses its quick block. }
function HasRoomForLine(Count: byte): boolean; noinline;
begin
  Result := FreeCycles >= 2 * RunCycles + Count * word(TileCycles);
  if Result then FramesWaited := 0 else Result := IsTiredOfWaiting;
end;

end.
