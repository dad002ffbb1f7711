{ A pipe-turning puzzle: after each turn of a piece, water spreads from the tap, leaks are counted and changed
  cells are queued for drawing. }
program Plumber;
{$I ../port.inc}
const
  Cols = 10;
  Rows = 8;
  TapX = 5;
  TapY = 4;
type
  TSide = (North, East, South, West);
  TSides = set of TSide;
  TCell = record
    Open: TSides;
    Wet: boolean;
    Shown: integer;
  end;
const
  StepX: array[TSide] of integer = (0, 1, 0, -1);
  StepY: array[TSide] of integer = (-1, 0, 1, 0);
  Facing: array[TSide] of TSide = (South, West, North, East);
  Pieces: array[0..7] of TSides = ([North, South], [North, East], [North, East, South], [East, South, West],
    [North, East, South, West], [South, West, North], [West, North, East], [North, East, South, West]);
var
  Board: array[1..Rows, 1..Cols] of TCell;
  DrawAddr, DrawTile: array[1..Rows * Cols] of integer;
  DrawCount, Leaks, Filled, Score: integer;
  X, Y, Turn, I: integer;

function Inside(X, Y: integer): boolean;
begin
  Inside := (X >= 1) and (X <= Cols) and (Y >= 1) and (Y <= Rows);
end;

function Rotated(Sides: TSides): TSides;
var
  S: TSide;
begin
  Result := [];
  for S := North to West do
    if S in Sides then
      if S = West then Result := Result + [North] else Result := Result + [Succ(S)];
end;

procedure Drain;
var
  X, Y: integer;
begin
  for Y := 1 to Rows do
    for X := 1 to Cols do
      Board[Y, X].Wet := false;
  Leaks := 0;
  Filled := 0;
end;

procedure Flow;
var
  QX, QY: array[1..Rows * Cols] of integer;
  Head, CX, CY, NX, NY: integer;
  S: TSide;

  procedure Fill(X, Y: integer);
  begin
    Board[Y, X].Wet := true;
    Filled := Filled + 1;
    QX[Filled] := X;
    QY[Filled] := Y;
  end;

begin
  Fill(TapX, TapY);
  Head := 1;
  while Head <= Filled do
  begin
    CX := QX[Head];
    CY := QY[Head];
    Head := Head + 1;
    for S := North to West do
      if S in Board[CY, CX].Open then
      begin
        NX := CX + StepX[S];
        NY := CY + StepY[S];
        if not Inside(NX, NY) then
          Leaks := Leaks + 1
        else if not (Facing[S] in Board[NY, NX].Open) then
          Leaks := Leaks + 1
        else if not Board[NY, NX].Wet then
          Fill(NX, NY);
      end;
  end;
end;

function TileFor(const C: TCell): integer;
var
  T: integer;
begin
  T := 64;
  if North in C.Open then T := T + 1;
  if East in C.Open then T := T + 2;
  if South in C.Open then T := T + 4;
  if West in C.Open then T := T + 8;
  if C.Wet then T := T + 16;
  TileFor := T;
end;

procedure Redraw;
var
  X, Y, T: integer;
begin
  DrawCount := 0;
  for Y := 1 to Rows do
    for X := 1 to Cols do
    begin
      T := TileFor(Board[Y, X]);
      if T <> Board[Y, X].Shown then
      begin
        Board[Y, X].Shown := T;
        DrawCount := DrawCount + 1;
        DrawAddr[DrawCount] := $2000 + (Y + 8) * 32 + X + 10;
        DrawTile[DrawCount] := T;
      end;
    end;
end;

procedure TurnPiece(X, Y: integer);
begin
  Board[Y, X].Open := Rotated(Board[Y, X].Open);
  Drain;
  Flow;
  Score := Score + Filled * 2 - Leaks;
  Redraw;
end;

begin
  for Y := 1 to Rows do
    for X := 1 to Cols do
      Board[Y, X].Open := Pieces[Rand mod 8];
  Board[TapY, TapX].Open := [North..West];
  for Turn := 1 to 16 do
  begin
    X := Rand mod Cols + 1;
    Y := Rand mod Rows + 1;
    StartCount;
    TurnPiece(X, Y);
    StopCount;
    for I := 1 to DrawCount do
    begin
      MixWord(DrawAddr[I]);
      Mix(DrawTile[I]);
    end;
    MixWord(word(Score));
  end;
  Finish;
end.
