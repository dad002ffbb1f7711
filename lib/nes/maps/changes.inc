{ Removing and replacing cells, and the array in which keep_changes remembers both.

  The replaced cells of the map on show are a short list. A bit for each of a page's 256 offsets tells whether any of them
  has that offset, so that most cells need no search. }

const
  NoChange = $FF;
  { In a map_change's PageX: its Value has a bit for each cell that is removed from one row of a page. }
  OfRemovals = $80;

var
  ChangeCount: byte;
  ChangePlaces: array[0..MostChangedCells - 1] of TPagePlace;
  ChangeOffsets, ChangeCells: array[0..MostChangedCells - 1] of byte;
  ChangedOffsets: array[0..31] of byte;
  Kept: ^map_change;
  KeptCount: word;

function HasChangedCells: boolean; inline;
begin
  Result := HasCellChanges and (ChangeCount <> 0);
end;

function MayBeChanged(Offset: byte): boolean; inline;
begin
  Result := HasChangedCells and (ChangedOffsets[Offset shr 3] and BitOf[Offset and 7] <> 0);
end;

function FindChange(Place: TPagePlace; Offset: byte): byte;
begin
  Result := ChangeCount;
  repeat
    Result := byte(Result - 1);
  until (Result = NoChange) or (ChangeOffsets[Result] = Offset) and (ChangePlaces[Result] = Place);
end;

function ChangedCell(Cell: byte; Place: TPagePlace; Offset: byte): byte; noinline;
var
  At: byte;
begin
  At := FindChange(Place, Offset);
  if At <> NoChange then Result := ChangeCells[At]
  else if HasRemovals and (Cell > LastPlainCell) then Result := CellAsItIs(Cell, Place, Offset)
  else Result := Cell;
end;

procedure ForgetChangedCells;
begin
  ChangeCount := 0;
  fillchar(ChangedOffsets, sizeof(ChangedOffsets), 0);
end;

{ The place is on the map. A cell that the map itself has there needs no entry. False if the list is full. }
function ReplaceCell(X, Y: word; Cell: byte): boolean;
var
  Place: TPagePlace;
  Offset, At: byte;
begin
  Place := PagePlace(X, Y);
  Offset := PageOffset(X, Y);
  At := FindChange(Place, Offset);
  Result := true;
  if Cell = PageData[Place][Offset] then
  begin
    if At = NoChange then exit;
    dec(ChangeCount);
    ChangePlaces[At] := ChangePlaces[ChangeCount];
    ChangeOffsets[At] := ChangeOffsets[ChangeCount];
    ChangeCells[At] := ChangeCells[ChangeCount];
  end
  else
  begin
    if At = NoChange then
    begin
      if ChangeCount = MostChangedCells then exit(false);
      At := ChangeCount;
      inc(ChangeCount);
    end;
    ChangePlaces[At] := Place;
    ChangeOffsets[At] := Offset;
    ChangeCells[At] := Cell;
    ChangedOffsets[Offset shr 3] := ChangedOffsets[Offset shr 3] or BitOf[Offset and 7];
  end;
  FetchedLine := NoLine;
end;

{ ---- Keeping ---- }

procedure keep_changes(var Changes: array of map_change);
begin
  Kept := @Changes[0];
  KeptCount := word(length(Changes));
end;

procedure forget_changes;
var
  At: word;
begin
  for At := KeptCount downto 1 do Kept[At - 1].Map := 0;
end;

{ Clears some bits of an entry's value and sets others. An entry whose value becomes 0 is free again. }
procedure Keep(PageX, PageY, Offset: byte; Cleared, Given: word);
var
  Entry, Free: ^map_change;
  Left, Tag: word;
begin
  Tag := MapTag[MapNumber];
  Free := nil;
  Entry := Kept;
  for Left := KeptCount downto 1 do
  begin
    if Entry^.Map = 0 then
      Free := Entry
    else if (Entry^.Offset = Offset) and (Entry^.PageX = PageX) and (Entry^.PageY = PageY) and (Entry^.Map = Tag) then
    begin
      Entry^.Value := Entry^.Value and not Cleared or Given;
      if Entry^.Value = 0 then Entry^.Map := 0;
      exit;
    end;
    inc(Entry);
  end;
  if (Given = 0) or (KeptCount = 0) then exit;
  if Free = nil then
  begin
    LossPort := LostChange;
    exit;
  end;
  Free^.Map := Tag;
  Free^.PageX := PageX;
  Free^.PageY := PageY;
  Free^.Offset := Offset;
  Free^.Value := Given;
end;

procedure KeepRemoval(X, Y: word; IsRemoved: boolean); inline;
var
  Bit: word;
begin
  Bit := word(1) shl (lo(X) shr 4);
  Keep(hi(X) or OfRemovals, hi(Y), lo(Y) and $F0, Bit, Bit * ord(IsRemoved));
end;

{ Cell is OutsideCell, whose tag is 0, if the map's own is back. }
procedure KeepCell(X, Y: word; Cell: byte); inline;
begin
  Keep(hi(X), hi(Y), PageOffset(X, Y), $FFFF, CellTag[CellIndex(Cell)]);
end;

{ The entry may come from an older build of the game. What no longer makes sense is passed over. }
procedure RepeatChange(const Entry: map_change); inline;
var
  X, Y, Bits: word;
  Cell: byte;
begin
  X := (Entry.PageX and not OfRemovals) shl 8 or byte(Entry.Offset shl 4);
  Y := Entry.PageY shl 8 or Entry.Offset and $F0;
  if not IsOnMap(X, Y) then exit;
  if Entry.PageX and OfRemovals <> 0 then
  begin
    Bits := Entry.Value;
    repeat
      if odd(Bits) and MarkRemoved(X, Y, true) then;
      inc(X, 16);
      Bits := Bits shr 1;
    until Bits = 0;
  end
  else if HasCellChanges then
    for Cell := MapLastCell[MapNumber] downto 1 do
      if CellTag[CellIndex(Cell)] = Entry.Value then
      begin
        if not ReplaceCell(X, Y, Cell) then LossPort := LostCell;
        exit;
      end;
end;

{ Follows OpenMap. }
procedure RepeatKeptChanges;
var
  Entry: ^map_change;
  Left: word;
begin
  if KeptCount = 0 then exit;
  if HasRemovals then fillchar(Removed, sizeof(Removed), 0);
  if HasCellChanges then ForgetChangedCells;
  Entry := Kept;
  for Left := KeptCount downto 1 do
  begin
    if Entry^.Map = MapTag[MapNumber] then RepeatChange(Entry^);
    inc(Entry);
  end;
end;

{ ---- The calls ---- }

function cell(Tile: map_cell): map_cell; begin end;

function get_cell(X, Y: integer): map_cell; inline;
begin
  Result := map_cell(CellAt(word(X), word(Y)));
end;

procedure set_cell(X, Y: integer; Cell: map_cell; Lasts: boolean = true);
var
  Number: byte;
begin
  Number := byte(Cell);
  if not IsOnMap(word(X), word(Y)) or (X >= map_width) or (Y >= map_height) or (Number = CellAt(word(X), word(Y))) then
    exit;
  if (Number = OutsideCell) or (Number > MapLastCell[MapNumber]) or (CellIsMissing[CellIndex(Number)] <> 0)
    or not ReplaceCell(word(X), word(Y), Number) then
  begin
    LossPort := LostCell;
    exit;
  end;
  if MarkRemoved(word(X), word(Y), false) and KeepsChanges and Lasts then KeepRemoval(word(X), word(Y), false);
  if KeepsChanges and Lasts then
  begin
    if FindChange(PagePlace(word(X), word(Y)), PageOffset(word(X), word(Y))) = NoChange then Number := OutsideCell;
    KeepCell(word(X), word(Y), Number);
  end;
  RedrawCell(word(X), word(Y));
end;

{ What remove_cell and restore_cell do to a cell that set_cell has replaced. False if it is not one. }
function SetChangeRemoved(X, Y: word; IsRemoved, Lasts: boolean): boolean; inline;
var
  Place: TPagePlace;
  At, Cell: byte;
begin
  if not HasChangedCells or not IsOnMap(X, Y) then exit(false);
  Place := PagePlace(X, Y);
  At := FindChange(Place, PageOffset(X, Y));
  Result := At <> NoChange;
  if not Result then exit;
  if IsRemoved then Cell := CellWhenRemoved[CellIndex(ChangeCells[At])] else Cell := PageData[Place][PageOffset(X, Y)];
  set_cell(integer(X), integer(Y), map_cell(Cell), Lasts);
end;

procedure SetRemoved(X, Y: word; IsRemoved, Lasts: boolean);
begin
  if HasCellChanges and SetChangeRemoved(X, Y, IsRemoved, Lasts) or not MarkRemoved(X, Y, IsRemoved) then exit;
  if KeepsChanges and Lasts then KeepRemoval(X, Y, IsRemoved);
  RedrawCell(X, Y);
end;

procedure remove_cell(X, Y: integer; Lasts: boolean = true); inline;
begin
  SetRemoved(word(X), word(Y), true, Lasts);
end;

procedure restore_cell(X, Y: integer; Lasts: boolean = true); inline;
begin
  SetRemoved(word(X), word(Y), false, Lasts);
end;
