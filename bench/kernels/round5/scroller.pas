{ Builds a side-scroller's columns from a list of level objects as the camera moves, with tiles and attributes. }
program Scroller;
{$I ../port.inc}
const
  Rows = 13;
  Slots = 4;
  ObjectCount = 60;
type
  TBlock = (Sky, Soil, Turf, Brick, Coin, PipeLeft, PipeRight, Rock);
  TShape = (Ledge, Coins, Pipe, Stairs, Pit, Tower);
  TSlot = record
    Shape: TShape;
    Row, Left, Done: byte;
  end;
const
  Corners: array[0..3, TBlock] of byte = (($00, $10, $12, $20, $30, $40, $42, $50),
    ($00, $11, $10, $21, $31, $40, $42, $51), ($00, $11, $13, $20, $32, $41, $43, $52),
    ($00, $10, $11, $21, $33, $41, $43, $53));
  Colours: array[TBlock] of byte = (0, 1, 2, 1, 3, 2, 2, 1);
var
  Level: array[0..2 * ObjectCount] of byte;
  Active: array[0..Slots - 1] of TSlot;
  Column: array[0..Rows - 1] of TBlock;
  Solid: array[0..31] of word;
  Attributes: array[0..127] of byte;
  Strip: array[0..2 * Rows - 1] of byte;
  Cursor: ^byte;
  StripAddress, Camera, Built: word;
  Wait, N: byte;

{ An object is two bytes: row and columns to the next object, then shape and length. }
procedure StartObjects;
var
  S, Head: byte;
begin
  while (Wait = 0) and (Cursor^ <> $FF) do
  begin
    Head := Cursor^;
    inc(Cursor);
    Wait := Head and 3;
    for S := 0 to Slots - 1 do
      if Active[S].Left = 0 then
      begin
        Active[S].Row := Head shr 4;
        Active[S].Shape := TShape(Cursor^ shr 4);
        Active[S].Left := Cursor^ and 15;
        Active[S].Done := 0;
        break;
      end;
    inc(Cursor);
  end;
  if Wait > 0 then dec(Wait);
end;

procedure Fill(Top, Bottom: byte; Block: TBlock);
var
  R: byte;
begin
  for R := Top to Bottom do Column[R] := Block;
end;

procedure BuildColumn;
var
  S: byte;
begin
  Fill(0, Rows - 3, Sky);
  Column[Rows - 2] := Turf;
  Column[Rows - 1] := Soil;
  StartObjects;
  for S := 0 to Slots - 1 do
    with Active[S] do
      if Left > 0 then
      begin
        case Shape of
          Ledge: Column[Row] := Brick;
          Coins: if Column[Row] = Sky then Column[Row] := Coin;
          Pipe:
            if Done = 0 then
            begin
              Fill(Row, Rows - 3, PipeLeft);
              Left := 2;
            end
            else Fill(Row, Rows - 3, PipeRight);
          Stairs: Fill(Rows - 3 - Done, Rows - 3, Rock);
          Pit: Fill(Rows - 2, Rows - 1, Sky);
          Tower: Fill(Row + Done and 1, Rows - 3, Brick);
        end;
        inc(Done);
        dec(Left);
      end;
end;

procedure RecordColumn(X: byte);
var
  R, At, Shift: byte;
  Bits: word;
begin
  Bits := 0;
  for R := 0 to Rows - 1 do
  begin
    Bits := Bits shl 1;
    if not (Column[R] in [Sky, Coin]) then inc(Bits);
    At := (X and 16) shl 2 + ((R + 2) shr 1) shl 3 + (X and 15) shr 1;
    Shift := (R and 1) shl 2 + (X and 1) shl 1;
    Attributes[At] := Attributes[At] and not (3 shl Shift) or (Colours[Column[R]] shl Shift);
  end;
  Solid[X] := Bits;
end;

procedure BuildStrip;
var
  R, Half, X: byte;
begin
  X := Built and 63;
  Half := (X and 1) * 2;
  if Half = 0 then
  begin
    BuildColumn;
    RecordColumn(X shr 1);
  end;
  for R := 0 to Rows - 1 do
  begin
    Strip[2 * R] := Corners[Half, Column[R]];
    Strip[2 * R + 1] := Corners[Half + 1, Column[R]];
  end;
  StripAddress := $2080 + (X and 32) * 32 + X and 31;
  inc(Built);
end;

begin
  for N := 0 to ObjectCount - 1 do
  begin
    Level[2 * N] := $20 + Rand and $73;
    Level[2 * N + 1] := (Rand mod 6) shl 4;
    inc(Level[2 * N + 1], 1 + Rand and 7);
  end;
  Level[2 * ObjectCount] := $FF;
  Cursor := @Level[0];
  while Built < 170 do
  begin
    inc(Camera, 4 + Rand and 3);
    StartCount;
    if Camera shr 3 >= Built then BuildStrip;
    StopCount;
    MixWord(StripAddress);
    for N := 0 to High(Strip) do Mix(Strip[N]);
  end;
  for N := 0 to 127 do Mix(Attributes[N]);
  for N := 0 to 31 do MixWord(Solid[N]);
  Finish;
end.
