{ Drawing the top window, and taking it away, as fast as the queue allows.

  Both go by pieces: cells of one row, whose tiles and palettes are sent in one VBlank. So no frame shows a tile in the
  wrong palette. A piece is drawn only when what it covers has been read. }
unit unrolling;
{$mode objfpc}

interface

uses facts, layers, maps, read_back, tiles, updates, view;

{ ==== For the other parts ==== }

procedure StartUnrolling;
procedure StepUnrolling;

{ At the start of a frame, before anything is queued. }
procedure KeepWhatWasRead;

implementation

var
  { The first tile that has not been read. }
  ReadColumn, ReadRow: byte;

procedure StartUnrolling; inline;
begin
  Motion := Opening;
  DrawnRows := 0;
  DrawnColumns := 0;
  ReadColumn := 0;
  if LiesOnPlainMap(Depth) then ReadRow := Heights[Depth] else ReadRow := 0;
end;

{ ---- Reading ---- }

{ Locates the next block, and returns how many of its tiles are the window's. }
function LocateBlock: byte; noinline;
begin
  LocateInWindow(Depth, ReadColumn, ReadRow);
  Result := Widths[Depth] - ReadColumn;
  if Result > BlockTiles then Result := BlockTiles;
  if Result > ColumnCount - PlaceColumn then Result := ColumnCount - PlaceColumn;
end;

procedure PassBlock(Count: byte);
begin
  inc(ReadColumn, Count);
  if ReadColumn < Widths[Depth] then exit;
  ReadColumn := 0;
  inc(ReadRow);
end;

procedure AskForBlocks(IsStalled: boolean); inline;
var
  Column, Row, Count: byte;
begin
  Column := ReadColumn;
  Row := ReadRow;
  while ReadRow < Heights[Depth] do
  begin
    Count := LocateBlock;
    if AskForBlock then PassBlock(Count)
    else if IsStalled and not HasPendingReads and IsTiredOfWaiting then MakeRoom
    else break;
  end;
  ReadColumn := Column;
  ReadRow := Row;
end;

procedure KeepWhatWasRead; noinline;
var
  Block, Count, At: byte;
begin
  if Motion <> Opening then exit;
  for Block := 1 to TakeBlocks do
  begin
    Count := LocateBlock;
    At := BlockAt(Block - 1, Count);
    if At = SpoiltBlock then exit;
    move(Updates[At], TilesBeneath(Depth, ReadColumn, ReadRow)^, Count);
    PassBlock(Count);
  end;
end;

{ ---- Pieces ---- }

{ Its attributes may start in the middle of one byte and end in the middle of another. }
function PieceCycles(Count: byte): word; noinline;
begin
  Result := word(2 * RunCost(Count) + RunCost(byte(Count + 4) shr 2));
end;

procedure LayBorder(Y: byte); inline;
var
  First: byte;
begin
  if Y = 0 then First := TopBorder else if Y = Heights[Depth] - 1 then First := BottomBorder else First := SideBorder;
  fillchar(Line, sizeof(Line), BorderTiles[First + 1]);
  Line[0] := BorderTiles[First];
  Line[Widths[Depth] - 1] := BorderTiles[First + 2];
end;

{ Finding a cell costs far more than its four tiles do, so Line keeps each at the column of its left half. }
procedure FindCells(X, Count: byte); inline;
begin
  for Count := Count shr 1 downto 1 do
  begin
    Line[X] := CellOnScreen(byte(ScreenXs[1] + 8 * X), byte(ScreenYs[1] + 8 * DrawnRows));
    inc(X, 2);
  end;
end;

procedure LayCells(X, Y, At, Count: byte); inline;
begin
  for Count := Count shr 1 downto 1 do
  begin
    Updates[At] := TileOfCell(Line[X], 0, byte(8 * Y));
    Updates[byte(At + 1)] := TileOfCell(Line[X], 8, byte(8 * Y));
    inc(X, 2);
    inc(At, 2);
  end;
end;

{ The piece lies in one nametable. }
procedure QueuePiece(X, Count: byte); noinline;
var
  Y, At, Column, First, Last, Palette: byte;
  Source: pbyte;
  RedrawsMap: boolean;
begin
  RedrawsMap := (Motion <> Opening) and LiesOnPlainMap(Depth);
  if RedrawsMap then FindCells(X, Count);
  for Y := DrawnRows to byte(DrawnRows + 1) do
  begin
    Source := @Line[X];
    if Motion = Opening then LayBorder(Y) else if not RedrawsMap then Source := TilesBeneath(Depth, X, Y);
    LocateInWindow(Depth, X, Y);
    At := AddRun(0, PlacePage, PlaceOffset, Count);
    if RedrawsMap then LayCells(X, Y, At, Count) else move(Source^, Updates[At], Count);
  end;
  First := PlaceAttribute;
  Column := X;
  repeat
    Last := PlaceAttribute;
    if Motion = Opening then KeepPalette(Depth, Column, DrawnRows, PaletteOfBits(Attributes[Last] and PlaceBits));
    if Motion = Opening then Palette := Palettes[Depth]
    else if RedrawsMap then Palette := PaletteOfCell(Line[Column])
    else Palette := PaletteBeneath(Depth, Column, DrawnRows);
    Attributes[Last] := Attributes[Last] xor (Attributes[Last] xor InEveryCorner[Palette]) and PlaceBits;
    inc(PlaceColumn, 2);
    inc(Column, 2);
  until Column = byte(X + Count);
  Count := byte(Last - First + 1);
  move(Attributes[First], Updates[AddRun(0, TablePage(PlaceTable) + 3, First or AttributeOffset, Count)], Count);
end;

{ How many of the tiles there is room for. A frame that has had a piece starts no row that it cannot finish. }
function FitPiece(Count: byte; IsFirst: boolean): byte; noinline;
var
  IsRowStart: boolean;
begin
  IsRowStart := (DrawnColumns = 0) or (DrawnColumns = Widths[Depth]);
  if not IsFirst and IsRowStart and (PieceCycles(Widths[Depth]) > FreeCycles) then exit(0);
  if IsFirst and (PieceCycles(2) > FreeCycles) and IsTiredOfWaiting then MakeRoom;
  Result := Count;
  while (Result <> 0) and (PieceCycles(Result) > FreeCycles) do dec(Result, 2);
end;

{ The camera's last edges would be sent after a piece, and might cover it. }
procedure Unroll; inline;
var
  Count: byte;
  IsFirst: boolean;
begin
  IsFirst := true;
  while (ReadRow >= byte(DrawnRows + 2)) and not HasPendingEdges do
  begin
    LocateInWindow(Depth, DrawnColumns, DrawnRows);
    Count := Widths[Depth] - DrawnColumns;
    if Count > ColumnCount - PlaceColumn then Count := ColumnCount - PlaceColumn;
    Count := FitPiece(Count, IsFirst);
    if Count = 0 then break;
    QueuePiece(DrawnColumns, Count);
    IsFirst := false;
    inc(DrawnColumns, Count);
    if DrawnColumns < Widths[Depth] then continue;
    DrawnColumns := 0;
    inc(DrawnRows, 2);
  end;
  if DrawnRows = Heights[Depth] then Motion := Still else AskForBlocks(IsFirst);
end;

procedure RollUp; inline;
var
  Count: byte;
  IsFirst: boolean;
begin
  IsFirst := true;
  repeat
    if DrawnColumns = 0 then
    begin
      dec(DrawnRows, 2);
      DrawnColumns := Widths[Depth];
    end;
    LocateInWindow(Depth, DrawnColumns - 1, DrawnRows);
    Count := DrawnColumns;
    if Count > PlaceColumn then Count := PlaceColumn + 1;
    Count := FitPiece(Count, IsFirst);
    if Count = 0 then break;
    dec(DrawnColumns, Count);
    QueuePiece(DrawnColumns, Count);
    IsFirst := false;
  until DrawnRows or DrawnColumns = 0;
  if DrawnColumns = Widths[Depth] then
  begin
    DrawnColumns := 0;
    inc(DrawnRows, 2);
  end;
  if DrawnRows or DrawnColumns <> 0 then exit;
  Motion := Still;
  RemoveWindow;
  DrawnRows := Heights[Depth];
end;

procedure StepUnrolling; noinline;
begin
  BeginUpdate;
  if Motion = Opening then Unroll else RollUp;
  EndUpdate;
end;

end.
