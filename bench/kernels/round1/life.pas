{ The game of Life on a 24 by 16 field that wraps. Each generation also lists the first
  changed cells as name-table writes. }
program Life;
{$I ../port.inc}
const
  Cols = 24;
  Rows = 16;
  MaxWrites = 48;
type
  TRow = array[0..Cols - 1] of byte;
var
  Field: array[0..Rows - 1] of TRow;
  Above, Here, FirstRow: TRow;
  Sums: array[0..Cols + 1] of byte;
  Writes: array[0..MaxWrites * 3 - 1] of byte;
  WriteEnd: byte;
  Population: word;
  Generation, R, C: byte;

procedure Queue(X, Y, Tile: byte);
var
  Address: word;
begin
  if WriteEnd = MaxWrites * 3 then
    exit;
  Address := $20C4 + word(Y) * 32 + X;
  Writes[WriteEnd] := hi(Address);
  Writes[WriteEnd + 1] := lo(Address);
  Writes[WriteEnd + 2] := Tile;
  inc(WriteEnd, 3);
end;

procedure AddColumns(const Below: TRow);
var
  X: byte;
begin
  for X := 0 to Cols - 1 do
    Sums[X + 1] := Above[X] + Here[X] + Below[X];
  Sums[0] := Sums[Cols];
  Sums[Cols + 1] := Sums[1];
end;

procedure Step;
var
  X, Y, Around, Next: byte;
begin
  WriteEnd := 0;
  Population := 0;
  FirstRow := Field[0];
  Above := Field[Rows - 1];
  for Y := 0 to Rows - 1 do
  begin
    Here := Field[Y];
    if Y = Rows - 1 then
      AddColumns(FirstRow)
    else
      AddColumns(Field[Y + 1]);
    for X := 0 to Cols - 1 do
    begin
      Around := Sums[X] + Sums[X + 1] + Sums[X + 2] - Here[X];
      if (Around = 3) or ((Around = 2) and (Here[X] <> 0)) then
      begin
        Next := 1;
        inc(Population);
      end
      else
        Next := 0;
      if Next <> Here[X] then
      begin
        Field[Y, X] := Next;
        Queue(X, Y, $60 + Next);
      end;
    end;
    Above := Here;
  end;
end;

begin
  for R := 0 to Rows - 1 do
    for C := 0 to Cols - 1 do
      Field[R, C] := ord(Rand < 90);
  for Generation := 1 to 8 do
  begin
    StartCount;
    Step;
    StopCount;
    MixWord(Population);
    for C := 1 to WriteEnd do
      Mix(Writes[C - 1]);
  end;
  for R := 0 to Rows - 1 do
    for C := 0 to Cols - 1 do
      Mix(Field[R, C]);
  Finish;
end.
