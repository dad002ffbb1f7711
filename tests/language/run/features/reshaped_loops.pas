{ Loops that are unrolled or split into pages, with early exits and values that pass from trip to trip, and products
  that are hot enough for tables of squares. }
program ReshapedLoops;
{$mode objfpc}
const
  StepX: array[0..3] of shortint = (1, 0, -1, 0);
  StepY: array[0..3] of shortint = (0, 1, 0, -1);
var
  Cells: array[0..599] of byte;
  Grid: array[0..9, 0..9] of byte;
  Seed, Sum: word;

function Next: byte;
begin
  Seed := word(Seed * 75 + 74);
  Result := hi(Seed);
end;

procedure Note(Value: word);
begin
  Sum := word((Sum shl 1) + (Sum shr 15) + Value);
end;

procedure Pages;
var
  I: word;
  Last, Frame: byte;
begin
  for I := 0 to 599 do Cells[I] := Next;
  for Frame := 1 to 6 do
  begin
    Last := Frame;
    for I := 40 to 552 do
    begin
      Cells[I] := Cells[I] xor Last;
      Last := Cells[I + 1];
    end;
    for I := 1 to 257 do Cells[I - 1] := Cells[I];
    Note(Last);
  end;
  for I := 0 to 599 do Note(Cells[I]);
end;

function Around(X, Y: integer): integer;
var
  I, J: integer;
begin
  Result := 0;
  for J := Y - 1 to Y + 1 do
    for I := X - 1 to X + 1 do
    begin
      if Grid[J, I] = 7 then break;
      Result := Result + Grid[J, I];
    end;
  for I := 0 to 3 do
    if Grid[Y + StepY[I], X + StepX[I]] = 0 then exit(Result + 100 * I);
end;

procedure Neighbours;
var
  X, Y: integer;
begin
  for Y := 0 to 9 do
    for X := 0 to 9 do Grid[Y, X] := Next and 7;
  for Y := 1 to 8 do
    for X := 1 to 8 do Note(Around(X, Y));
end;

procedure Products;
var
  A, B: byte;
  Gap: smallint;
begin
  for A := 0 to 255 do
    for B := 0 to 15 do
    begin
      Note(A * byte(B * 17));
      Note(word((B - 8) * ((A and 63) - 32)));
      Gap := Next * (B and 1) + B;
      Note(word(longint(Gap) * Gap));
      Gap := A - byte(B * 17);
      Note(word((longint(Gap) * Gap) shr 8));
    end;
end;

begin
  Seed := 1;
  Pages;
  writeln(Sum);
  Neighbours;
  writeln(Sum);
  Products;
  writeln(Sum);
end.
