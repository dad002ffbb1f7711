{ The part of the update queue that holds a map's new edges: a column, a row, and their attributes. As ordinary runs
  they would not fit in one VBlank. They are charged to the same budget, and sent after the runs.

  An edge is whole if it fills one line of one nametable. Its tiles are then stored in that line's order. The other
  kind is two spans, which follow each other in Edges. Attributes and the status bar are sent from their copies.
  With twins, a row is two spans as well as a column, so a frame has only one of them. }

const
  { Bits of PendingEdges. }
  ColumnBit = $01;
  RowBit = $02;
  AttributeColumnBit = $04;
  AttributeRowBit = $08;

  BarRows = BarLines div 8;
  BarCellRows = BarLines div 16;
  TablesAcross = 1 + ord(MirrorsVertically);
  TablesDown = 3 - TablesAcross;
  { How much of the map the nametables hold: one more than the screen, on the axis that has two of them. }
  HeldColumns = 32 + ord(MirrorsVertically);
  HeldCellColumns = 16 + ord(MirrorsVertically);
  MostHeldRows = 31 - ord(MirrorsVertically) - BarRows * ord(not IsBarOptional);
  HasRowEdges = not MirrorsVertically or (BarLines = 0);
  IsColumnWhole = MirrorsVertically and HasRowEdges;

  { Places in Edges. The row is first. }
  ColumnAt = 32 + 2 * ord(MirrorsVertically);
  { SendWholeEdges reaches only the first page of Edges. A moving bar whose copy passes that has each row staged here. }
  IsBarTall = BarMoves and (BarRows > 6);
  StageAt = ColumnAt + 32;
  BarAt = StageAt + 32 * ord(IsBarTall);
  { What is added to a place in the bar's copy to make a byte that indexes Edges as directly as can be. }
  BarSkew = BarAt * ord(not IsBarTall);

  { What each part of SendEdges takes at worst, with every branch and every index outside Edges crossing a page. }
  EdgesCycles = 57 + 24 * ord(MapsUseTwins);
  AttributeColumnCycles = 153;
  AttributeRowCycles = 104;
  TwinRowCycles = 112 * ord(MapsUseTwins);
  WholeCycles = 34 + 8 * (32 - 2 * ord(MirrorsVertically));
  SpannedTiles = HeldColumns * ord(IsColumnWhole) + MostHeldRows * ord(not IsColumnWhole);
  SpansCycles = 66 + 44 * (SpannedTiles div 4) + 16 * (SpannedTiles mod 4) + 20 * ord(SpannedTiles mod 4 < 3);
  ColumnCycles = WholeCycles * ord(IsColumnWhole) + SpansCycles * ord(not IsColumnWhole);
  RowCycles = SpansCycles * ord(IsColumnWhole) + WholeCycles * ord(not IsColumnWhole and not MapsUseTwins)
    + (86 + 44 * 8) * ord(MapsUseTwins);
  BarAttributeRows = ord(BarMoves) * ((BarCellRows + 1) div 2);
  MostAttributeRows = TablesAcross + BarAttributeRows;
  StepAcrossCycles = ColumnCycles + TablesDown * AttributeColumnCycles;
  StepDownCycles =
    ord(HasRowEdges) * (RowCycles + ord(BarMoves) * WholeCycles + MostAttributeRows * AttributeRowCycles
    + TwinRowCycles);

var
  Edges: array[0..BarAt + 32 * BarRows * ord(BarMoves or IsBarOptional) - 1] of byte; [page_aligned];
  PendingEdges: byte; [zero_page(HasMaps)];
  { Four lists, which hold nothing once PendingEdges is 0. Each is sent from its end. }
  WholeCount, SpanCount, AttributeColumnCount, AttributeRowCount: byte;
  WholePages, WholeOffsets, WholeStarts: array[0..1] of byte;
  SpansStart: byte;
  SpanPages, SpanOffsets, SpanFours, SpanOnes: array[0..1] of byte;
  { Places in Attributes, of a column's top or a row's left end. }
  AttributeColumns, AttributeColumnPages: array[0..1] of byte;
  AttributeRows: array[0..MostAttributeRows - 1] of byte;
  { The one that goes to a twin as well. Its page is 0 if there is none. }
  TwinRow, TwinRowPage: byte;

function HasPendingEdges: boolean; inline;
begin
  Result := HasMaps and (PendingEdges <> 0);
end;

procedure ForgetEdges;
begin
  WholeCount := 0;
  SpanCount := 0;
  AttributeColumnCount := 0;
  AttributeRowCount := 0;
  if MapsUseTwins then TwinRowPage := 0;
end;

{ Takes room in the queue for so many more cycles of edges, if there is room. The caller then sets a bit. }
function TakeEdgeCycles(Cycles: word): boolean;
begin
  if PendingEdges = 0 then
  begin
    inc(Cycles, EdgesCycles);
    ForgetEdges;
  end;
  Result := Cycles <= FreeCycles;
  if Result then dec(FreeCycles, Cycles);
end;

procedure AddWholeEdge(Page, Offset, Start: byte); inline;
begin
  WholePages[WholeCount] := Page;
  WholeOffsets[WholeCount] := Offset;
  WholeStarts[WholeCount] := Start;
  inc(WholeCount);
end;

procedure SetSpan(Number, Page, Offset, Count: byte); inline;
begin
  SpanPages[Number] := Page;
  SpanOffsets[Number] := Offset;
  SpanFours[Number] := Count shr 2;
  SpanOnes[Number] := Count and 3;
  SpanCount := 2;
end;

procedure AddAttributeColumn(Place, Twin: byte); inline;
begin
  AttributeColumns[AttributeColumnCount] := Place;
  AttributeColumnPages[AttributeColumnCount] := TablePage(Place and 64) + 3 + Twin;
  inc(AttributeColumnCount);
  PendingEdges := PendingEdges or AttributeColumnBit;
end;

procedure AddAttributeRow(Place: byte);
begin
  AttributeRows[AttributeRowCount] := Place;
  inc(AttributeRowCount);
  PendingEdges := PendingEdges or AttributeRowBit;
end;

{ A column has two tiles fewer than a row. }
procedure SendWholeEdges; inline;
const
  IsColumn = ord(IsColumnWhole);
begin
  asm
    ldy WholeCount
    bne @edge
    jmp @done
  @edge:
    lda WholePages-1,y
    sta PpuAddress
    lda WholeOffsets-1,y
    sta PpuAddress
    ldx WholeStarts-1,y
    lda Edges,x
    sta PpuData
    lda Edges+1,x
    sta PpuData
    lda Edges+2,x
    sta PpuData
    lda Edges+3,x
    sta PpuData
    lda Edges+4,x
    sta PpuData
    lda Edges+5,x
    sta PpuData
    lda Edges+6,x
    sta PpuData
    lda Edges+7,x
    sta PpuData
    lda Edges+8,x
    sta PpuData
    lda Edges+9,x
    sta PpuData
    lda Edges+10,x
    sta PpuData
    lda Edges+11,x
    sta PpuData
    lda Edges+12,x
    sta PpuData
    lda Edges+13,x
    sta PpuData
    lda Edges+14,x
    sta PpuData
    lda Edges+15,x
    sta PpuData
    lda Edges+16,x
    sta PpuData
    lda Edges+17,x
    sta PpuData
    lda Edges+18,x
    sta PpuData
    lda Edges+19,x
    sta PpuData
    lda Edges+20,x
    sta PpuData
    lda Edges+21,x
    sta PpuData
    lda Edges+22,x
    sta PpuData
    lda Edges+23,x
    sta PpuData
    lda Edges+24,x
    sta PpuData
    lda Edges+25,x
    sta PpuData
    lda Edges+26,x
    sta PpuData
    lda Edges+27,x
    sta PpuData
    lda Edges+28,x
    sta PpuData
    lda Edges+29,x
    sta PpuData
    lda #IsColumn
    bne @done
    lda Edges+30,x
    sta PpuData
    lda Edges+31,x
    sta PpuData
    dey
    beq @done
    jmp @edge
  @done:
  end;
end;

{ The carry stays clear throughout. }
procedure SendSpans; inline;
begin
  asm
    lda SpanCount
    bne @first
    jmp @done
  @first:
    ldx SpansStart
    clc
    lda SpanPages
    sta PpuAddress
    lda SpanOffsets
    sta PpuAddress
    ldy SpanFours
    beq @first_rest
  @first_four:
    lda Edges,x
    sta PpuData
    lda Edges+1,x
    sta PpuData
    lda Edges+2,x
    sta PpuData
    lda Edges+3,x
    sta PpuData
    txa
    adc #4
    tax
    dey
    bne @first_four
  @first_rest:
    ldy SpanOnes
    beq @second
  @first_one:
    lda Edges,x
    sta PpuData
    inx
    dey
    bne @first_one
  @second:
    lda SpanPages+1
    sta PpuAddress
    lda SpanOffsets+1
    sta PpuAddress
    ldy SpanFours+1
    beq @second_rest
  @second_four:
    lda Edges,x
    sta PpuData
    lda Edges+1,x
    sta PpuData
    lda Edges+2,x
    sta PpuData
    lda Edges+3,x
    sta PpuData
    txa
    adc #4
    tax
    dey
    bne @second_four
  @second_rest:
    ldy SpanOnes+1
    beq @done
  @second_one:
    lda Edges,x
    sta PpuData
    inx
    dey
    bne @second_one
  @done:
  end;
end;

{ With steps of 32, one address serves for two bytes of a column. }
procedure SendAttributeColumns; inline;
begin
  asm
    ldy AttributeColumnCount
    beq @done
  @column:
    ldx AttributeColumns-1,y
    lda AttributeColumnPages-1,y
    sta PpuAddress
    txa
    ora #AttributeOffset
    sta PpuAddress
    lda Attributes,x
    sta PpuData
    lda Attributes+32,x
    sta PpuData
    lda AttributeColumnPages-1,y
    sta PpuAddress
    txa
    ora #AttributeOffset+8
    sta PpuAddress
    lda Attributes+8,x
    sta PpuData
    lda Attributes+40,x
    sta PpuData
    lda AttributeColumnPages-1,y
    sta PpuAddress
    txa
    ora #AttributeOffset+16
    sta PpuAddress
    lda Attributes+16,x
    sta PpuData
    lda Attributes+48,x
    sta PpuData
    lda AttributeColumnPages-1,y
    sta PpuAddress
    txa
    ora #AttributeOffset+24
    sta PpuAddress
    lda Attributes+24,x
    sta PpuData
    lda Attributes+56,x
    sta PpuData
    dey
    bne @column
  @done:
  end;
end;

procedure SendAttributeRows; inline;
const
  Fourth = SecondTablePage + 3;
begin
  asm
    ldy AttributeRowCount
    beq @done
  @row:
    ldx AttributeRows-1,y
    lda #NametablePage+3
    cpx #64
    bcc @aim
    lda #Fourth
  @aim:
    sta PpuAddress
    txa
    ora #AttributeOffset
    sta PpuAddress
    lda Attributes,x
    sta PpuData
    lda Attributes+1,x
    sta PpuData
    lda Attributes+2,x
    sta PpuData
    lda Attributes+3,x
    sta PpuData
    lda Attributes+4,x
    sta PpuData
    lda Attributes+5,x
    sta PpuData
    lda Attributes+6,x
    sta PpuData
    lda Attributes+7,x
    sta PpuData
    dey
    bne @row
  @done:
  end;
end;

procedure SendTwinRow; inline;
begin
  asm
    lda TwinRowPage
    beq @done
    sta PpuAddress
    ldx TwinRow
    txa
    ora #AttributeOffset
    sta PpuAddress
    lda Attributes,x
    sta PpuData
    lda Attributes+1,x
    sta PpuData
    lda Attributes+2,x
    sta PpuData
    lda Attributes+3,x
    sta PpuData
    lda Attributes+4,x
    sta PpuData
    lda Attributes+5,x
    sta PpuData
    lda Attributes+6,x
    sta PpuData
    lda Attributes+7,x
    sta PpuData
  @done:
  end;
end;

procedure SendEdges; inline;
begin
  PpuControl := EdgeControl or ControlDownward;
  SendAttributeColumns;
  if MapsUseTwins then
    asm
      lda PendingEdges
      and #RowBit
      beq @column
      lda EdgeControl
      sta PpuControl
    @column:
    end;
  if IsColumnWhole then SendWholeEdges else SendSpans;
  PpuControl := EdgeControl;
  if IsColumnWhole then SendSpans else if HasRowEdges then SendWholeEdges;
  if HasRowEdges then SendAttributeRows;
  if MapsUseTwins then SendTwinRow;
  PendingEdges := 0;
end;
