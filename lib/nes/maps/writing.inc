{ Writing over a map: where the tile calls find their places under the camera and in the status bar, and drawing
  cells again. }

var
  { What was last located is in the bar, or else at these pixels of the map. }
  IsPlaceInBar: boolean;
  PlaceX, PlaceY: word;

procedure SetRingPlace(X, Y: word);
var
  Row: byte;
begin
  IsPlaceInBar := false;
  PlaceX := X;
  PlaceY := Y;
  Row := RingRowOf(Y);
  PlaceColumn := lo(X) shr 3;
  PlaceRow := RowInTable(Row);
  if MirrorsVertically then PlaceTable := hi(X) and 1 else PlaceTable := ord(Row >= RowCount);
end;

function TwinOfPlace: byte; [always_inline];
begin
  Result := 0;
  if MapsUseTwins and IsMapShown then Result := TwinOf(word(TilesX + 256 * ord(PlaceColumn < lo(TilesX) shr 3)));
end;

function HoldsTile(X, Y: word): boolean;
begin
  Result := (word(X - TilesX) < 8 * HeldColumns) and (word(Y - TilesY) < 8 * HeldRows);
end;

function HoldsCell(X, Y: word): boolean;
begin
  Result := (word(X - CellsX) < 16 * HeldCellColumns) and (word(Y - CellsY) < 16 * HeldCellRows);
end;

function MapTopLine: byte; inline;
begin
  Result := byte(8 * RowsAboveMap);
end;

function MapBottomLine: byte; inline;
begin
  Result := byte(239 - 8 * (ShownBarRows - RowsAboveMap));
end;

function MapTopInRing: word; inline;
begin
  Result := 8 * RingRowOf(word(CameraY and not 7)) + CameraY and 7;
end;

{ As Locate does. }
procedure LocateOnScreen(X, Y: byte);
begin
  if IsMapRow(Y) then
    SetRingPlace(word(CameraX and not 7 + 8 * X), word(CameraY and not 7 + 8 * byte(Y - RowsAboveMap)))
  else
  begin
    IsPlaceInBar := true;
    PlaceTable := BarTable;
    PlaceColumn := X;
    PlaceRow := Y - ord(IsBarBelow) * (RowCount - BarRows);
  end;
end;

function IsPlaceInBarNow: boolean; inline;
begin
  Result := (BarRows > 0) and IsPlaceInBar;
end;

function LocateRun(X, Y: byte; IsDownward: boolean): byte; inline;
begin
  LocateOnScreen(X, Y);
  if IsDownward then Result := RowCount - PlaceRow else Result := ColumnCount - PlaceColumn;
  if IsPlaceInBarNow then
  begin
    if IsDownward then Result := 1;
  end
  else if not HoldsTile(PlaceX, PlaceY) then
  begin
    PlaceRow := RowCount;
    Result := 1;
  end
  else if IsBarBelow and IsDownward then
    Result := byte(min(Result, RowCount - ShownBarRows - Y));
end;

function LocateCell(X, Y: byte): boolean; inline;
begin
  LocateOnScreen(X, Y);
  Result := IsPlaceInBarNow or HoldsCell(PlaceX, PlaceY);
end;

{ The bar's copy gets the tiles, and so does the other nametable, unless the map covers that row of it. }
procedure CopyToOtherBar(At, Count: byte);
var
  Start, Step, Row: byte;
begin
  Start := byte(BarSkew + PlaceRow shl 5 + PlaceColumn);
  for Step := 0 to byte(Count - 1) do Edges[BarAt - BarSkew + byte(Start + Step)] := Updates[byte(At + Step)];
  if IsBarTall and (PlaceRow = StagedRow) then StageBarRow(PlaceRow);
  Row := PlaceRow + BitIf(BarTable = 0, RowCount);
  if Row < TopRingRow then inc(Row, RingRows);
  if byte(Row - TopRingRow) < HeldRows then exit;
  At := AddRun(0, TablePage(BarTable xor 1), byte(Start - BarSkew), Count);
  for Step := 0 to byte(Count - 1) do Updates[byte(At + Step)] := Edges[BarAt - BarSkew + byte(Start + Step)];
end;

{ Edges are sent after the runs, so one that is already made must get the run's tiles too. }
procedure CopyToEdges(At, Count: byte; IsDownward: boolean);
var
  X, Y, Along: word;
begin
  X := PlaceX;
  Y := PlaceY;
  for At := At to byte(At + Count - 1) do
  begin
    if (X = ColumnX) and (PendingEdges and ColumnBit <> 0) then
    begin
      if IsColumnWhole then Along := RingRowOf(Y) else Along := word(Y - ColumnTop) shr 3;
      if Along < 32 then Edges[ColumnAt + lo(Along)] := Updates[At];
    end;
    if HasRowEdges and (Y = RowY) and (PendingEdges and RowBit <> 0) then
    begin
      if MirrorsVertically then Along := word(X - RowLeft) else Along := lo(X);
      Edges[lo(Along shr 3)] := Updates[At];
    end;
    if IsDownward then inc(Y, 8) else inc(X, 8);
  end;
end;

procedure NoteRunOnMap(At, Count: byte; IsDownward: boolean); inline;
begin
  if IsPlaceInBarNow then
  begin
    if BarMoves then CopyToOtherBar(At, Count);
  end
  else if PendingEdges and (ColumnBit or RowBit) <> 0 then
    CopyToEdges(At, Count, IsDownward);
end;

function TileOfCell(Cell, X, Y: byte): byte; inline;
begin
  if Y and 8 = 0 then
    if X and 8 = 0 then Result := CellTopLeft[CellIndex(Cell)] else Result := CellTopRight[CellIndex(Cell)]
  else if X and 8 = 0 then
    Result := CellBottomLeft[CellIndex(Cell)]
  else
    Result := CellBottomRight[CellIndex(Cell)];
end;

function CellOnScreen(X, Y: byte): byte;
begin
  Result := CellAt(word(CameraX + X), word(CameraY + byte(Y - MapTopLine)));
end;

function PaletteOfCell(Cell: byte): byte; inline;
begin
  Result := CellPalettes[CellIndex(Cell)] and 3;
end;

{ Queues the tiles of a row that the ring holds, out of Count from a place on the map. }
procedure RedrawTiles(X, Y: word; Count: byte);
var
  Part, At, Step, Cell: byte;
begin
  while Count <> 0 do
  begin
    Part := 1;
    if HoldsTile(X, Y) then
    begin
      SetRingPlace(X, Y);
      Part := byte(min(Count, ColumnCount - PlaceColumn));
      while not HoldsTile(word(X + 8 * byte(Part - 1)), Y) do dec(Part);
      if HasWindows then Part := ClipRun(Part, false);
      At := AddRun(0, PlacePage, PlaceOffset, Part);
      Cell := OutsideCell;
      for Step := 0 to byte(Part - 1) do
      begin
        if (Step = 0) or (lo(X) and 8 = 0) then Cell := CellAt(X, Y);
        Updates[byte(At + Step)] := TileOfCell(Cell, lo(X), lo(Y));
        inc(X, 8);
      end;
      NoteRunOnMap(At, Part, false);
      if HasWindows then DivertRun(At, Part, false);
    end
    else
      inc(X, 8);
    dec(Count, Part);
  end;
end;

procedure RedrawPalette(X, Y: word);
begin
  if not HoldsCell(X, Y) then exit;
  SetRingPlace(X, Y);
  PaintPlace(CellPalettes[CellIndex(CellAt(X, Y))] and 3);
end;

procedure redraw_map(X: 0..31; Y: 0..29; Width, Height: byte);
var
  Left, Top: word;
  Step, Last: byte;
begin
  if not IsMapShown or (X >= ColumnCount) or (Width = 0) then exit;
  Width := byte(min(Width, ColumnCount - X));
  Left := word(CameraX and not 7 + 8 * X);
  BeginUpdate;
  while (Height <> 0) and (Y < RowCount) do
  begin
    if IsMapRow(Y) then
    begin
      Top := word(CameraY and not 7 + 8 * byte(Y - RowsAboveMap));
      RedrawTiles(Left, Top, Width);
      Last := byte(Width - 1 + ord(lo(Left) and 8 <> 0)) shr 1;
      for Step := 0 to Last do RedrawPalette(word(Left + 16 * Step), Top);
    end;
    inc(Y);
    dec(Height);
  end;
  QueueChangedAttribute;
  EndUpdate;
end;

procedure RedrawCell(X, Y: word); inline;
begin
  if not IsMapShown then exit;
  X := X and $FFF0;
  Y := Y and $FFF0;
  BeginUpdate;
  RedrawTiles(X, Y, 2);
  RedrawTiles(X, Y or 8, 2);
  RedrawPalette(X, Y);
  QueueChangedAttribute;
  EndUpdate;
end;
