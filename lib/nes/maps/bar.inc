{ The status bar above or below a map: how much of the picture it takes, and keeping it while the splits are off.

  In the nametables it has the first rows, wherever it shows. Its tiles have a copy in Edges, from BarAt on, if it can move or be turned off. }

const
  BarAttributeBytes = 8 * ((BarCellRows + 1) div 2);

var
  { Which nametable has the bar. }
  BarTable: byte;
  { The map on show was drawn with the splits off. }
  WasDrawnWithoutBar: boolean;
  StagedRow: byte;
  KeptBarAttributes: array[0..BarAttributeBytes - ord(BarLines > 0)] of byte;

function HasBar: boolean; [always_inline];
begin
  Result := (BarLines > 0) and not (IsBarOptional and WasDrawnWithoutBar);
end;

function ShownBarRows: byte; [always_inline];
begin
  if HasBar then Result := BarRows else Result := 0;
end;

function RowsAboveMap: byte; [always_inline];
begin
  if IsBarBelow then Result := 0 else Result := ShownBarRows;
end;

{ Of a row of the screen. }
function IsMapRow(Y: byte): boolean; [always_inline];
begin
  if IsBarBelow then Result := Y < RowCount - ShownBarRows else Result := Y >= ShownBarRows;
end;

{ Returns where SendWholeEdges finds a row of the bar's copy. }
function StageBarRow(Row: byte): byte; [always_inline];
begin
  if not IsBarTall then exit(byte(BarAt + Row shl 5));
  StagedRow := Row;
  move(Edges[BarAt + byte(Row shl 5)], Edges[StageAt * ord(IsBarTall)], 32);
  Result := StageAt;
end;

{ How much of the map's height the nametables hold. }
function HeldRows: byte; [always_inline];
begin
  Result := 31 - ord(MirrorsVertically) - ShownBarRows;
end;

function HeldCellRows: byte; [always_inline];
begin
  Result := 16 - ord(MirrorsVertically) - ShownBarRows div 2;
end;

{ The rest is for while the picture is off. }

procedure ForgetBar; inline;
begin
  if BarMoves or IsBarOptional then fillchar(Edges[high(Edges) + 1 - 32 * BarRows], 32 * BarRows, 0);
  if IsBarOptional then fillchar(KeptBarAttributes, sizeof(KeptBarAttributes), 0);
end;

procedure KeepBar; inline;
var
  At: word;
begin
  move(Attributes[BitIf(BarMoves and (BarTable <> 0), 64)], KeptBarAttributes, BarAttributeBytes);
  if BarMoves then exit;
  if MayPlaySamples then
  begin
    for At := BarAt to high(Edges) do Edges[At] := ReadPpuSurely(NametablePage shl 8 + At - BarAt);
    exit;
  end;
  AimPpu(NametablePage, 0);
  { The PPU's reads lag by one. }
  if PpuData = 0 then;
  for At := BarAt to high(Edges) do Edges[At] := PpuData;
end;

procedure DrawBar(Table: byte);
var
  At: word;
begin
  AimPpu(TablePage(Table), 0);
  for At := 1 to 32 * BarRows do
    if IsBarOptional then PpuData := Edges[BarAt - 1 + At] else PpuData := 0;
end;
