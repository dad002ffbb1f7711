{ What a map holds: cells, their flags, and objects.

  A map is a grid of pages. A page is 256 pixels square and has a byte for each cell, so the high bytes of a place
  choose the page, and the high halves of its low bytes the cell. A cell's number is an index into the Cell tables.
  Numbers above LastPlainCell are of cells that can be removed. Each half of a page's row that has one of those owns a
  byte of Removed, and RemovalPlaces says which. }

const
  HasRemovals = used(remove_cell) and (RemovalBytes > 0);
  HasCellChanges = used(set_cell);
  KeepsChanges = used(keep_changes);
  OutsideCell = 0;
  BitOf: array[0..7] of byte = (1, 2, 4, 8, 16, 32, 64, 128);

var
  ShownMap: byte;
  { Zero until a map is shown, so that every place is outside. }
  PagesAcross, PagesDown: byte;
  FirstPageRow: TPageRow;
  FirstCell: word;
  LastPlainCell: byte;
  Removed: array[0..RemovalBytes - ord(RemovalBytes > 0)] of byte;
  { What FetchLine has found, in the even places. }
  Cells: array[0..33] of byte;
  { A line of cells is wanted three times as the camera passes it: for its palettes, and for each half of its tiles. This
    says which one Cells holds, if FetchedLine is not NoLine. }
  FetchedLine: (NoLine, WholeRow, WholeColumn);
  FetchedOffset, FetchedPageX, FetchedPageY: byte;

function map(const Path, Tiles, Palettes: string): background_map; begin end;

{ In changes.inc. }
function MayBeChanged(Offset: byte): boolean; forward;
function ChangedCell(Cell: byte; Place: TPagePlace; Offset: byte): byte; forward;
procedure ForgetChangedCells; forward;
procedure RepeatKeptChanges; forward;

function MapNumber: byte; inline;
begin
  if MapCount > 1 then Result := ShownMap else Result := 0;
end;

procedure OpenMap(Which: byte; KeepsRemovals: boolean); inline;
begin
  if HasRemovals and (not KeepsRemovals or (Which <> MapNumber)) then fillchar(Removed, sizeof(Removed), 0);
  if HasCellChanges and (not KeepsRemovals or (Which <> MapNumber)) then ForgetChangedCells;
  ShownMap := Which;
  PagesAcross := MapPagesAcross[MapNumber];
  PagesDown := MapPagesDown[MapNumber];
  FirstPageRow := MapFirstPageRow[MapNumber];
  FirstCell := MapFirstCell[MapNumber];
  LastPlainCell := MapLastPlainCell[MapNumber];
end;

function CellIndex(Cell: byte): word; inline;
begin
  if CellSetCount > 1 then Result := FirstCell + Cell else Result := Cell;
end;

function IsOnMap(X, Y: word): boolean; inline;
begin
  Result := (hi(X) < PagesAcross) and (hi(Y) < PagesDown);
end;

function PagePlace(X, Y: word): TPagePlace; inline;
begin
  Result := TPagePlace(PageRowStart[TPageRow(FirstPageRow + hi(Y))] + hi(X));
end;

function PageOffset(X, Y: word): byte; inline;
begin
  Result := lo(Y) and $F0 or lo(X) shr 4;
end;

function RemovalPlace(Place: TPagePlace; Offset: byte): byte; inline;
begin
  Result := RemovalPlaces[PageRemovals[Place] + Offset shr 3];
end;

function CellAsItIs(Cell: byte; Place: TPagePlace; Offset: byte): byte; noinline;
begin
  Result := Cell;
  if Removed[RemovalPlace(Place, Offset)] and BitOf[Offset and 7] <> 0 then Result := CellWhenRemoved[CellIndex(Cell)];
end;

function CellOfPage(Page: pbyte; Place: TPagePlace; Offset: byte): byte; inline;
begin
  Result := Page[Offset];
  if HasCellChanges and MayBeChanged(Offset) then
    Result := ChangedCell(Result, Place, Offset)
  else if HasRemovals and (Result > LastPlainCell) then
    Result := CellAsItIs(Result, Place, Offset);
end;

function CellAt(X, Y: word): byte;
var
  Place: TPagePlace;
begin
  if not IsOnMap(X, Y) then exit(OutsideCell);
  Place := PagePlace(X, Y);
  Result := CellOfPage(PageData[Place], Place, PageOffset(X, Y));
end;

{ The rest of FetchRun, from the first cell that can be removed or changed. It is apart so that the usual loop has no call. }
procedure FetchRunWithRemovals(Place: TPagePlace; Offset, Stride, At, Stop: byte); noinline;
begin
  repeat
    Cells[At] := CellOfPage(PageData[Place], Place, Offset);
    inc(Offset, Stride);
    inc(At, 2);
  until At = Stop;
end;

procedure FetchRun(Place: TPagePlace; Offset, Stride, At, Stop: byte); inline;
var
  Page: pbyte;
  Cell: byte;
begin
  Page := PageData[Place];
  repeat
    Cell := Page[Offset];
    if HasRemovals and (Cell > LastPlainCell) or HasCellChanges and MayBeChanged(Offset) then break;
    Cells[At] := Cell;
    inc(Offset, Stride);
    inc(At, 2);
    if At = Stop then exit;
  until false;
  FetchRunWithRemovals(Place, Offset, Stride, At, Stop);
end;

{ Fills Cells from At to just before Past, with the cells from a place rightwards, or downwards. }
procedure FetchLine(X, Y: word; At, Past: byte; IsDownward: boolean); inline;
var
  Offset, Stop: byte;
begin
  FetchedLine := NoLine;
  Offset := PageOffset(X, Y);
  while At <> Past do
  begin
    if IsDownward then Stop := byte(At + 32 - Offset shr 3 and $1E) else Stop := byte(At + 32 - 2 * (Offset and 15));
    if Stop > Past then Stop := Past;
    if IsOnMap(X, Y) then
      FetchRun(PagePlace(X, Y), Offset, 1 + 15 * ord(IsDownward), At, Stop)
    else
      repeat
        Cells[At] := OutsideCell;
        inc(At, 2);
      until At = Stop;
    At := Stop;
    if IsDownward then inc(Y, 256) else inc(X, 256);
    if IsDownward then Offset := Offset and $0F else Offset := Offset and $F0;
  end;
end;

procedure FetchRow(X, Y: word; At, Past: byte); noinline;
begin
  FetchLine(X, Y, At, Past, false);
end;

procedure FetchColumn(X, Y: word; At, Past: byte); noinline;
begin
  FetchLine(X, Y, At, Past, true);
end;

{ The same for a whole line, whose length is the same for all on its axis. It may be in Cells already. }
procedure FetchWhole(X, Y: word; Count: byte; IsDownward: boolean); inline;
var
  Offset: byte;
begin
  Offset := PageOffset(X, Y);
  if (ord(FetchedLine) = ord(WholeRow) + ord(IsDownward)) and (Offset = FetchedOffset) and (hi(X) = FetchedPageX)
    and (hi(Y) = FetchedPageY) then exit;
  FetchedOffset := Offset;
  FetchedPageX := hi(X);
  FetchedPageY := hi(Y);
  if IsDownward then FetchColumn(X, Y, 0, byte(2 * Count)) else FetchRow(X, Y, 0, byte(2 * Count));
  if IsDownward then FetchedLine := WholeColumn else FetchedLine := WholeRow;
end;

{ Returns whether that changed the cell. }
function MarkRemoved(X, Y: word; IsRemoved: boolean): boolean; inline;
var
  Place: TPagePlace;
  Offset, At, Bits: byte;
begin
  if not HasRemovals or not IsOnMap(X, Y) then exit(false);
  Place := PagePlace(X, Y);
  Offset := PageOffset(X, Y);
  if PageData[Place][Offset] <= LastPlainCell then exit(false);
  At := RemovalPlace(Place, Offset);
  Bits := Removed[At] xor BitOf[Offset and 7];
  Result := (Bits > Removed[At]) = IsRemoved;
  if not Result then exit;
  Removed[At] := Bits;
  FetchedLine := NoLine;
end;

function cell_flags(X, Y: integer): byte;
begin
  Result := CellFlags[CellIndex(CellAt(word(X), word(Y)))];
end;

{ Of the cells from offset Corner to offset Last, in the page with those high bytes. }
function FlagsInPage(PageX, PageY, Corner, Last: byte): byte; noinline;
var
  Place: TPagePlace;
  Page: pbyte;
  Offset, RowEnd: byte;
begin
  Result := 0;
  if not IsOnMap(PageX shl 8, PageY shl 8) then exit;
  Place := PagePlace(PageX shl 8, PageY shl 8);
  Page := PageData[Place];
  RowEnd := Corner and $F0 or Last and 15;
  repeat
    Offset := Corner;
    repeat
      Result := Result or CellFlags[CellIndex(CellOfPage(Page, Place, Offset))];
      if Offset = RowEnd then break;
      inc(Offset);
    until false;
    if RowEnd = Last then exit;
    inc(Corner, 16);
    inc(RowEnd, 16);
  until false;
end;

{ A box is at most 255 pixels each way, so it lies in at most two pages each way. }
function FlagsInPages(PageX, PageY, Corner, Last: byte; CrossesRight, CrossesDown: boolean): byte; noinline;
var
  RowsEnd: byte;
begin
  RowsEnd := Last or BitIf(CrossesDown, $F0);
  Result := FlagsInPage(PageX, PageY, Corner, RowsEnd or BitIf(CrossesRight, $0F));
  if CrossesRight then Result := Result or FlagsInPage(byte(PageX + 1), PageY, Corner and $F0, RowsEnd);
  if not CrossesDown then exit;
  Result := Result or FlagsInPage(PageX, byte(PageY + 1), Corner and $0F, Last or BitIf(CrossesRight, $0F));
  if CrossesRight then Result := Result or FlagsInPage(byte(PageX + 1), byte(PageY + 1), 0, Last);
end;

function box_flags(X, Y: integer; Width, Height: byte): byte;
var
  Right, Bottom, Corner, Last: byte;
begin
  if (Width = 0) or (Height = 0) then exit(0);
  Right := byte(X + Width - 1);
  Bottom := byte(Y + Height - 1);
  Corner := PageOffset(word(X), word(Y));
  Last := PageOffset(Right, Bottom);
  if (Right >= byte(X)) and (Bottom >= byte(Y)) then
    Result := FlagsInPage(hi(word(X)), hi(word(Y)), Corner, Last)
  else
    Result := FlagsInPages(hi(word(X)), hi(word(Y)), Corner, Last, Right < byte(X), Bottom < byte(Y));
end;

function box_hits(X, Y: integer; Width, Height, Flags: byte): boolean; inline;
begin
  Result := box_flags(X, Y, Width, Height) and Flags <> 0;
end;

function map_width: integer; inline;
begin
  Result := MapWidth[MapNumber];
end;

function map_height: integer; inline;
begin
  Result := MapHeight[MapNumber];
end;

function object_count(Map: background_map): byte; inline;
begin
  Result := MapObjectCount[byte(Map)];
end;

function get_object(Map: background_map; Index: byte): map_object;
const
  FieldBytes = sizeof(map_object) - 11;
var
  At: word;
begin
  fillchar(Result, sizeof(Result), 0);
  if Index >= object_count(Map) then exit;
  At := MapFirstObject[byte(Map)] + Index;
  Result.Kind := ObjectKind[At];
  Result.X := integer(ObjectX[At]);
  Result.Y := integer(ObjectY[At]);
  Result.Width := ObjectWidth[At];
  Result.Height := ObjectHeight[At];
  Result.Value := integer(ObjectValue[At]);
  if FieldBytes > 0 then move(ObjectFields[At * FieldBytes], pbyte(@Result)[sizeof(Result) - FieldBytes], FieldBytes);
end;
