{ The camera. The nametables are a ring, which holds the part of the map around the screen. When the camera passes into
  another tile or cell, the edge that comes into view takes the place of the one that has left.

  On the axis with one nametable the ring is no longer than the screen, so the two ends share a line of tiles and one
  of attributes. The biases say when it changes sides: docs/maps.md describes what that leaves to see.

  A status bar has the first rows of a nametable. A map too high to stay clear of them passes over the bar, which is
  therefore kept in both nametables. Each row is put back as the map leaves it, and the map never covers both. }

const
  TileBiasX = 7 * ord(not MirrorsVertically);
  CellBiasX = 12 * ord(not MirrorsVertically);
  TileBiasY = 4 * ord(MirrorsVertically);
  CellBiasY = 8 * ord(MirrorsVertically);
  RingRows = 60 - 30 * ord(MirrorsVertically);
  MostStep = 8;
  MaskLeftEdge = $06;

  { By a cell's row or column in the ring: its share of the place in Attributes, and of the bits there. }
  RowPlaces: array[0..29] of byte = (0, 0, 8, 8, 16, 16, 24, 24, 32, 32, 40, 40, 48, 48, 56,
    64, 64, 72, 72, 80, 80, 88, 88, 96, 96, 104, 104, 112, 112, 120);
  RowBits: array[0..29] of byte = ($0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F,
    $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F, $F0, $0F);
  ColumnPlaces: array[0..31] of byte = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7,
    64, 64, 65, 65, 66, 66, 67, 67, 68, 68, 69, 69, 70, 70, 71, 71);
  ColumnBits: array[0..31] of byte = ($33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC,
    $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC, $33, $CC);

var
  CameraX, CameraY, TargetX, TargetY, LastCameraX, LastCameraY: integer;
  { How far it has gone in this frame. }
  MovedX, MovedY: shortint;
  LackedRoom, IsRowsTurn: boolean;
  { The first pixels of the tiles and of the cells that the ring holds, and the ring's row for the first of those. }
  TilesX, TilesY, CellsX, CellsY: word;
  TopRingRow: byte;
  { Where the pending edges are on the map, and the cells that they start with. }
  ColumnX, ColumnTop, RowY, RowLeft: word;
  { What the NMI takes with the edges, and what it has taken. A table is PpuControl's two low bits. }
  IsCameraMoved: boolean;
  NextViewX, NextViewY, NextViewTable: byte;

function camera_x: integer; inline;
begin
  Result := CameraX;
end;

function camera_y: integer; inline;
begin
  Result := CameraY;
end;

{ ---- Places in the ring ---- }

function RingColumnOf(X: word): byte; inline;
begin
  Result := lo(X) shr 3;
  if MirrorsVertically and odd(hi(X)) then inc(Result, 32);
end;

{ Y is at most two rows above those held, or two below. }
function RingRowOf(Y: word): byte;
begin
  Result := byte(TopRingRow + byte(word(Y - TilesY + 16) shr 3));
  if Result < 2 then inc(Result, RingRows);
  dec(Result, 2);
  while Result >= RingRows do dec(Result, RingRows);
end;

{ What is added to a page, for the twin in which a column shows. }
function TwinOf(X: word): byte; [always_inline];
begin
  if MapsUseTwins and odd(hi(X)) then Result := TwinPage else Result := 0;
end;

function RowPage(RingRow: byte): byte; inline;
begin
  if not MirrorsVertically and (RingRow >= RowCount) then
    Result := TablePage(1) or byte(RingRow - RowCount) shr 3
  else
    Result := NametablePage or RingRow shr 3;
end;

function RowInTable(RingRow: byte): byte; inline;
begin
  Result := RingRow;
  if not MirrorsVertically and (Result >= RowCount) then dec(Result, RowCount);
end;

{ ---- Making edges ---- }

procedure LayCells(At, Count: byte; First, Second: pbyte); inline;
var
  Step, Cell: byte;
begin
  Step := byte(2 * Count);
  repeat
    dec(Step, 2);
    Cell := Cells[Step];
    Edges[At + Step] := First[Cell];
    Edges[At + 1 + Step] := Second[Cell];
  until Step = 0;
end;

{ Fetches a line of Count cells so that the first is at At, and those that pass the end go round to the start. }
procedure FetchAround(X, Y: word; At, Count: byte; IsDownward: boolean); inline;
var
  Ahead: word;
begin
  if IsDownward then FetchColumn(X, Y, At, byte(2 * Count)) else FetchRow(X, Y, At, byte(2 * Count));
  Ahead := word(byte(2 * Count - At) * 8);
  if IsDownward then FetchColumn(X, word(Y + Ahead), 0, At) else FetchRow(word(X + Ahead), Y, 0, At);
end;

procedure MakeColumn(X: word);
var
  Upper, Lower: pbyte;
  Column, Row, Count: byte;
begin
  ColumnX := X;
  ColumnTop := TilesY and $FFF0;
  Column := RingColumnOf(X);
  if odd(Column) then Upper := @CellTopRight[CellIndex(0)] else Upper := @CellTopLeft[CellIndex(0)];
  if odd(Column) then Lower := @CellBottomRight[CellIndex(0)] else Lower := @CellBottomLeft[CellIndex(0)];
  if IsColumnWhole then
  begin
    FetchAround(X, ColumnTop, TopRingRow and $FE, HeldCellRows, true);
    LayCells(ColumnAt, HeldCellRows, Upper, Lower);
    if odd(TopRingRow) then Edges[ColumnAt - 1 + TopRingRow] := Upper[CellAt(X, word(ColumnTop + 240))];
    AddWholeEdge(TablePage(Column and 32), Column and 31, ColumnAt);
  end
  else
  begin
    FetchWhole(X, ColumnTop, HeldCellRows, true);
    LayCells(ColumnAt, HeldCellRows, Upper, Lower);
    SpansStart := ColumnAt + TopRingRow and 1;
    Row := RowInTable(TopRingRow);
    Count := byte(min(RowCount - Row, HeldRows));
    SetSpan(0, RowPage(TopRingRow) or TablePage(Column and 32) or TwinOf(X), byte(Row shl 5) or Column and 31, Count);
    SetSpan(1, TablePage(ord(TopRingRow < RowCount)) or TwinOf(X), Column and 31, byte(HeldRows - Count));
  end;
  PendingEdges := PendingEdges or ColumnBit;
end;

procedure MakeRow(Y: word);
var
  Left, Right: pbyte;
  Column, Row, Page, Offset: byte;
begin
  RowY := Y;
  RowLeft := TilesX and $FFF0;
  Row := RingRowOf(Y);
  if odd(Row) then Left := @CellBottomLeft[CellIndex(0)] else Left := @CellTopLeft[CellIndex(0)];
  if odd(Row) then Right := @CellBottomRight[CellIndex(0)] else Right := @CellTopRight[CellIndex(0)];
  Page := RowPage(Row);
  Offset := byte(RowInTable(Row) shl 5);
  Column := lo(TilesX) shr 3;
  if MirrorsVertically then
  begin
    FetchWhole(RowLeft, Y, HeldCellColumns, false);
    LayCells(0, HeldCellColumns, Left, Right);
    SpansStart := Column and 1;
    SetSpan(0, Page or TablePage(hi(TilesX) and 1), Offset or Column, 32 - Column);
    SetSpan(1, Page or TablePage(not hi(TilesX) and 1), Offset, Column + 1);
  end
  else
  begin
    FetchAround(RowLeft, Y, Column and $FE, HeldCellColumns, false);
    LayCells(0, HeldCellColumns, Left, Right);
    if odd(Column) then Edges[Column - 1] := Left[CellAt(word(RowLeft + 256), Y)];
    if MapsUseTwins then
    begin
      SpansStart := 0;
      SetSpan(0, Page or TwinOf(word(TilesX + 256)), Offset, Column);
      SetSpan(1, Page or TwinOf(TilesX), Offset or Column, 32 - Column);
    end
    else
      AddWholeEdge(Page, Offset, 0);
  end;
  PendingEdges := PendingEdges or RowBit;
end;

{ Gives the fetched cells' palettes to a line of the ring. Returns a bit for each nametable that this changes. }
function PaintLine(Column, Row, Count: byte; IsDownward: boolean): byte; inline;
var
  Step, Place, Change, LinePlace, LineBits, Along: byte;
begin
  if IsDownward then LinePlace := ColumnPlaces[Column] else LinePlace := RowPlaces[Row];
  if IsDownward then LineBits := ColumnBits[Column] else LineBits := RowBits[Row];
  if IsDownward then Along := Row else Along := Column;
  Result := 0;
  Step := 0;
  repeat
    if IsDownward then Place := LinePlace or RowPlaces[Along] else Place := LinePlace or ColumnPlaces[Along];
    Change := (CellPalettes[CellIndex(Cells[Step])] xor Attributes[Place]) and LineBits;
    if IsDownward then Change := Change and RowBits[Along] else Change := Change and ColumnBits[Along];
    if Change <> 0 then
    begin
      Attributes[Place] := Attributes[Place] xor Change;
      if Place < 64 then Result := Result or 1 else Result := Result or 2;
    end;
    inc(Along);
    if not IsDownward then
      Along := Along and (15 + 16 * ord(MirrorsVertically))
    else if Along = RingRows div 2 then
      Along := 0;
    inc(Step, 2);
  until Step = 2 * Count;
end;

{ It gives back the cycles for what has not changed, and so does PaintRow. }
procedure PaintColumn(X: word);
var
  Column, Changed, Spare: byte;
begin
  FetchWhole(X, CellsY, HeldCellRows, true);
  Column := RingColumnOf(X) shr 1;
  Changed := PaintLine(Column, RingRowOf(CellsY) shr 1, HeldCellRows, true);
  { Attributes has what the other twin was last given. }
  if MapsUseTwins then Changed := 3;
  if Changed and 1 <> 0 then AddAttributeColumn(ColumnPlaces[Column], TwinOf(X));
  if Changed and 2 <> 0 then AddAttributeColumn(ColumnPlaces[Column] or 64, TwinOf(X));
  for Spare := TablesDown - AttributeColumnCount downto 1 do inc(FreeCycles, AttributeColumnCycles);
end;

{ Whether a row of cells is about to cover the bar. }
function ReachesBar(RingRow: byte): boolean; inline;
begin
  Result := BarMoves and HasBar and (byte(RingRow - BitIf(BarTable <> 0, RowCount)) < BarRows);
end;

{ The other nametable has the bar's tiles already. }
procedure SwitchBar;
var
  Place, Bits, Source: byte;
begin
  BarTable := BarTable xor 1;
  for Place := 0 to byte(8 * BarAttributeRows - 1) do
  begin
    if Place < 8 * (BarCellRows div 2) then Bits := $FF else Bits := $0F;
    Source := Place or BitIf(BarTable = 0, 64);
    Attributes[Source xor 64] := Attributes[Source xor 64] and not Bits or Attributes[Source] and Bits;
    if Place and 7 = 0 then AddAttributeRow(Source xor 64);
  end;
end;

procedure PaintRow(Y: word);
var
  Row, Changed, Spare: byte;
begin
  Row := RingRowOf(Y);
  if BarMoves and ReachesBar(Row) then SwitchBar;
  Row := Row shr 1;
  FetchWhole(CellsX, Y, HeldCellColumns, false);
  Changed := PaintLine(RingColumnOf(CellsX) shr 1, Row, HeldCellColumns, false);
  Spare := TablesAcross + AttributeRowCount;
  if Changed and 1 <> 0 then AddAttributeRow(RowPlaces[Row]);
  if Changed and 2 <> 0 then AddAttributeRow(RowPlaces[Row] or 64);
  if MapsUseTwins and (Changed <> 0) then
  begin
    TwinRow := RowPlaces[Row];
    TwinRowPage := TablePage(TwinRow and 64) + (3 + TwinPage);
  end;
  for Spare := Spare - AttributeRowCount downto 1 do inc(FreeCycles, AttributeRowCycles);
end;

{ ---- Moving ---- }

{ It waits for a queue that is full of runs. If the other axis has taken the room, this one is left for the next frame,
  so that the camera alone never makes a frame late. }
function FindEdgeCycles(Cycles: word): boolean;
begin
  while not TakeEdgeCycles(Cycles) do
  begin
    LackedRoom := PendingEdges <> 0;
    if LackedRoom then exit(false);
    MakeRoom;
  end;
  Result := true;
end;

{ The NMI must not take these before the edges, so IsUpdating is set. }
procedure PublishX; inline;
begin
  NextViewX := lo(word(CameraX));
  if MirrorsVertically then NextViewTable := hi(word(CameraX)) and 1;
  if MapsUseTwins then NextViewTable := NextViewTable and 2 or hi(word(CameraX)) and 1;
  IsCameraMoved := true;
end;

procedure PublishY;
var
  Row: byte;
begin
  Row := TopRingRow;
  { The camera may still be in the row that has changed sides. }
  if IsColumnWhole and (lo(word(CameraY)) and 4 <> 0) then
    if Row = 0 then Row := RowCount - 1 else dec(Row);
  NextViewY := byte(RowInTable(Row) shl 3) or lo(word(CameraY)) and 7;
  if not MirrorsVertically then NextViewTable := BitIf(Row >= RowCount, 2) or NextViewTable and ord(MapsUseTwins);
  IsCameraMoved := true;
end;

function StepTowards(Distance: integer; Moved: shortint): shortint;
begin
  if word(Distance + MostStep) <= 2 * MostStep then Result := shortint(Distance)
  else if Distance < 0 then Result := -MostStep
  else Result := MostStep;
  if Moved = 0 then exit;
  if shortint(Result + Moved) > MostStep then Result := MostStep - Moved;
  if shortint(Result + Moved) < -MostStep then Result := -MostStep - Moved;
end;

{ An edge of each kind fits in a frame, so a step that needs a second one is left for the next. }
procedure StepAcross; inline;
var
  Step: shortint;
  X, Cycles: word;
  HasNewTiles, HasNewCells: boolean;
begin
  Step := StepTowards(integer(TargetX - CameraX), MovedX);
  X := word(CameraX + Step);
  HasNewTiles := byte(lo(X) + TileBiasX) xor lo(TilesX) >= 8;
  HasNewCells := byte(lo(X) + CellBiasX) xor lo(CellsX) >= 16;
  if HasNewTiles or HasNewCells then
  begin
    if PendingEdges and (ColumnBit or AttributeColumnBit or RowBit) <> 0 then exit;
    if HasNewTiles then Cycles := ColumnCycles else Cycles := 0;
    if HasNewCells then inc(Cycles, TablesDown * AttributeColumnCycles);
    if not FindEdgeCycles(Cycles) then exit;
  end;
  if HasNewTiles then
  begin
    TilesX := word(X + TileBiasX) and $FFF8;
    if Step < 0 then MakeColumn(TilesX) else MakeColumn(word(TilesX + 8 * (HeldColumns - 1)));
  end;
  if HasNewCells then
  begin
    CellsX := word(X + CellBiasX) and $FFF0;
    if Step < 0 then PaintColumn(CellsX) else PaintColumn(word(CellsX + 16 * (HeldCellColumns - 1)));
  end;
  CameraX := integer(X);
  inc(MovedX, Step);
  PublishX;
end;

{ The ring's row that the map comes to, and the one that it leaves. }
function RowAhead(IsUpward: boolean): byte; inline;
begin
  if IsUpward then Result := TopRingRow + (RingRows - 1) else Result := TopRingRow + HeldRows;
  if Result >= RingRows then dec(Result, RingRows);
end;

function RowLeftBehind(IsUpward: boolean): byte; inline;
begin
  Result := TopRingRow;
  if not IsUpward then exit;
  inc(Result, HeldRows - 1);
  if Result >= RingRows then dec(Result, RingRows);
end;

procedure StepDown; inline;
var
  Step: shortint;
  Y, Cycles: word;
  HasNewTiles, HasNewCells, FreesBarRow: boolean;
  Freed: byte;
begin
  Step := StepTowards(integer(TargetY - CameraY), MovedY);
  Y := word(CameraY + Step);
  HasNewTiles := byte(lo(Y) + TileBiasY) xor lo(TilesY) >= 8;
  HasNewCells := byte(lo(Y) + CellBiasY) xor lo(CellsY) >= 16;
  if HasNewTiles or HasNewCells then
  begin
    if PendingEdges and (RowBit or AttributeRowBit or ColumnBit * ord(MapsUseTwins)) <> 0 then exit;
    Freed := RowLeftBehind(Step < 0);
    FreesBarRow := BarMoves and (RowInTable(Freed) < ShownBarRows);
    if HasNewTiles then Cycles := RowCycles else Cycles := 0;
    if HasNewCells then inc(Cycles, TablesAcross * AttributeRowCycles + TwinRowCycles);
    if FreesBarRow then inc(Cycles, WholeCycles);
    if BarMoves and ReachesBar(RowAhead(Step < 0)) then inc(Cycles, BarAttributeRows * AttributeRowCycles);
    if not FindEdgeCycles(Cycles) then exit;
    if FreesBarRow then
      AddWholeEdge(RowPage(Freed), byte(RowInTable(Freed) shl 5), StageBarRow(RowInTable(Freed)));
  end;
  if HasNewTiles then
  begin
    if Step < 0 then
    begin
      if TopRingRow = 0 then TopRingRow := RingRows;
      dec(TopRingRow);
    end
    else
    begin
      inc(TopRingRow);
      if TopRingRow = RingRows then TopRingRow := 0;
    end;
    TilesY := word(Y + TileBiasY) and $FFF8;
    if Step < 0 then MakeRow(TilesY) else MakeRow(word(TilesY + 8 * (HeldRows - 1)));
  end;
  if HasNewCells then
  begin
    CellsY := word(Y + CellBiasY) and $FFF0;
    if Step < 0 then PaintRow(CellsY) else PaintRow(word(CellsY + 16 * (HeldCellRows - 1)));
  end;
  CameraY := integer(Y);
  inc(MovedY, Step);
  PublishY;
end;

function IsCameraOnItsWay: boolean; [always_inline];
begin
  Result := ((CameraX <> TargetX) or (CameraY <> TargetY)) and not (HasWindows and IsViewHeld);
end;

procedure MoveCamera;
begin
  BeginUpdate;
  if not IsCameraMoved then
  begin
    MovedX := 0;
    MovedY := 0;
  end;
  { With twins, the axes take turns if both need an edge. }
  if (CameraX <> TargetX) and not (MapsUseTwins and IsRowsTurn) then StepAcross;
  if HasRowEdges and (CameraY <> TargetY) then StepDown;
  if MapsUseTwins then IsRowsTurn := not IsRowsTurn and (CameraY <> TargetY) and (MovedY = 0);
  EndUpdate;
end;

procedure AimCamera(X, Y: integer);
begin
  if X < 0 then X := 0 else if X > LastCameraX then X := LastCameraX;
  if Y < 0 then Y := 0 else if Y > LastCameraY then Y := LastCameraY;
  TargetX := X;
  TargetY := Y;
end;

procedure set_camera(X, Y: integer);
begin
  if not HasMaps or not IsMapShown then exit;
  AimCamera(X, Y);
  if IsCameraOnItsWay then MoveCamera;
  { No frame comes before nes.run, so there the whole way is gone at once. }
  while IsPictureOff and IsCameraOnItsWay do
  begin
    IsCameraMoved := false;
    MoveCamera;
  end;
end;

procedure StartCameraFrame; inline;
begin
  if LackedRoom then LackedRoom := false else if IsCameraOnItsWay then MoveCamera;
end;

procedure TakeCamera; inline;
begin
  if not IsCameraMoved or IsUpdating then exit;
  IsCameraMoved := false;
  if not HasBar or IsBarBelow then
  begin
    if IsBarBelow and BarMoves then ViewTable := byte(BarTable shl 1);
    ScrollX := NextViewX;
    ScrollY := NextViewY;
    TopTable := NextViewTable;
    exit;
  end;
  ViewScrollX := NextViewX;
  ViewScrollY := NextViewY;
  ViewTable := NextViewTable;
  if BarMoves then TopTable := byte(BarTable shl 1);
end;

procedure TakeBarTable; inline;
begin
  if not BarMoves or not HasBar or not IsMapShown then exit;
  if IsBarBelow then ViewTable := byte(BarTable shl 1) else TopTable := byte(BarTable shl 1);
end;

procedure apply_camera; begin end;

{ What apply_camera becomes inside a split. A screen goes on unbroken. }
procedure CameraBelow; inline;
begin
  if HasMaps and IsMapShown and HasBar then PlaceBelow(ViewTable, ViewScrollX, ViewScrollY, BarLines);
end;

procedure apply_bar; begin end;

procedure BarBelow; inline;
begin
  if HasMaps and IsMapShown and HasBar then PlaceBelow(ViewTable, 0, 0, 240 - BarLines);
end;

{ ---- Showing a map ---- }

procedure LeaveMap;
begin
  IsCameraMoved := false;
  IsMapShown := false;
  TargetX := CameraX;
  TargetY := CameraY;
  ScrollX := 0;
  ScrollY := 0;
  TopTable := 0;
  HiddenEdge := 0;
end;

{ The bar is drawn first, in both of its places, since the map may cover either. }
procedure DrawRing;
var
  Step: byte;
begin
  if HasBar then DrawBar(0);
  if HasBar and BarMoves then DrawBar(1);
  fillchar(Attributes, sizeof(Attributes), 0);
  if HasBar and IsBarOptional then move(KeptBarAttributes, Attributes, BarAttributeBytes);
  for Step := 0 to HeldColumns - 1 do
  begin
    ForgetEdges;
    MakeColumn(word(TilesX + 8 * Step));
    SendUpdatesAtOnce;
  end;
  for Step := 0 to HeldCellRows - 1 do
  begin
    ForgetEdges;
    PaintRow(word(CellsY + 16 * Step));
  end;
  PendingEdges := 0;
  for Step := 0 to 127 + 128 * ord(MapsUseTwins) do
  begin
    if Step and 63 = 0 then AimPpu(TablePage(Step and 64) + 3 + BitIf(Step > 127, TwinPage), AttributeOffset);
    PpuData := Attributes[Step and 127];
  end;
end;

procedure DrawMap(X, Y: integer);
begin
  if IsBarOptional then WasDrawnWithoutBar := not AreSplitsShown;
  LastCameraX := integer(max(map_width - 256, 0));
  LastCameraY := integer(max(map_height - (240 - 8 * ShownBarRows), 0));
  AimCamera(X, Y);
  CameraX := TargetX;
  CameraY := TargetY;
  TilesX := word(CameraX + TileBiasX) and $FFF8;
  CellsX := word(CameraX + CellBiasX) and $FFF0;
  TilesY := word(CameraY + TileBiasY) and $FFF8;
  CellsY := word(CameraY + CellBiasY) and $FFF0;
  TopRingRow := byte((TilesY shr 3 + ShownBarRows) mod RingRows);
  BarTable := 0;
  FetchedLine := NoLine;
  DrawRing;
  if not MirrorsVertically and (LastCameraX > 0) then HiddenEdge := MaskLeftEdge;
  IsMapShown := true;
  PublishX;
  PublishY;
  TakeCamera;
end;

procedure show_map(Map: background_map; X: integer = 0; Y: integer = 0; KeepsRemovals: boolean = false);
begin
  StartScene;
  if ScenesUseBothTables then UseTilePage(MapTilePage[byte(Map)]);
  OpenMap(byte(Map), KeepsRemovals);
  if KeepsChanges then RepeatKeptChanges;
  if HasChangingTiles then StartStage(FirstMapStage + byte(Map));
  if HasWindows then ShownStage := TStage(FirstMapStage + byte(Map));
  ForgetBar;
  DrawMap(X, Y);
  ChangeColors(0, 16, PColorList(@MapColors[16 * MapNumber]));
  FinishScene;
end;

procedure FitMapToBar;
var
  X, Y: integer;
begin
  if not IsBarOptional or not IsMapShown or (HasBar = AreSplitsShown) then exit;
  X := TargetX;
  Y := TargetY;
  BlankPicture;
  if HasBar then KeepBar;
  DrawMap(X, Y);
  FinishScene;
end;
