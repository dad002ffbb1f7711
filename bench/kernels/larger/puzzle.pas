{ A falling-block board of 10 by 20: a bot places pieces; full lines and runs of five clear. }
program Puzzle;
{$I ../port.inc}
const
  W = 10;
  H = 20;
type
  TCell = record
    DX, DY: byte;
  end;
const
  Shapes: array[0..7, 0..3] of TCell = (
    ((DX: 0; DY: 0), (DX: 1; DY: 0), (DX: 2; DY: 0), (DX: 3; DY: 0)),
    ((DX: 0; DY: 0), (DX: 0; DY: 1), (DX: 0; DY: 2), (DX: 0; DY: 3)),
    ((DX: 0; DY: 0), (DX: 1; DY: 0), (DX: 0; DY: 1), (DX: 1; DY: 1)),
    ((DX: 1; DY: 0), (DX: 0; DY: 1), (DX: 1; DY: 1), (DX: 2; DY: 1)),
    ((DX: 0; DY: 0), (DX: 0; DY: 1), (DX: 1; DY: 1), (DX: 2; DY: 1)),
    ((DX: 2; DY: 0), (DX: 0; DY: 1), (DX: 1; DY: 1), (DX: 2; DY: 1)),
    ((DX: 0; DY: 0), (DX: 1; DY: 0), (DX: 1; DY: 1), (DX: 2; DY: 1)),
    ((DX: 0; DY: 0), (DX: 0; DY: 1), (DX: 1; DY: 1), (DX: 1; DY: 2)));
  LinePoints: array[0..4] of word = (0, 40, 100, 300, 1200);
var
  Board: array[0..H - 1, 0..W - 1] of byte;
  Marked: array[0..H - 1, 0..W - 1] of boolean;
  Score: word;
  Piece, Colour, Pass, R, C: byte;

function Fits(Shape, X, Y: byte): boolean;
var
  I, CX, CY: byte;
begin
  for I := 0 to 3 do
  begin
    CX := X + Shapes[Shape, I].DX;
    CY := Y + Shapes[Shape, I].DY;
    if (CX >= W) or (CY >= H) or (Board[CY, CX] <> 0) then exit(false);
  end;
  Result := true;
end;

function DropRow(Shape, X: byte): byte;
begin
  Result := 0;
  while Fits(Shape, X, Result + 1) do inc(Result);
end;

procedure Stamp(Shape, X, Y, Value: byte);
var
  I: byte;
begin
  for I := 0 to 3 do
    Board[Y + Shapes[Shape, I].DY, X + Shapes[Shape, I].DX] := Value;
end;

function Holes: byte;
var
  X, Y: byte;
  Covered: boolean;
begin
  Result := 0;
  for X := 0 to W - 1 do
  begin
    Covered := false;
    for Y := 0 to H - 1 do
      if Board[Y, X] <> 0 then Covered := true
      else if Covered then inc(Result);
  end;
end;

function RowFull(Y: byte): boolean;
var
  X: byte;
begin
  for X := 0 to W - 1 do
    if Board[Y, X] = 0 then exit(false);
  Result := true;
end;

function ClearLines: byte;
var
  X, Y, Above: byte;
begin
  Result := 0;
  for Y := 0 to H - 1 do
    if RowFull(Y) then
    begin
      for Above := Y downto 1 do Board[Above] := Board[Above - 1];
      for X := 0 to W - 1 do Board[0, X] := 0;
      inc(Result);
    end;
end;

function MarkRuns: boolean;
var
  X, Y, Run, K: byte;
begin
  Result := false;
  fillchar(Marked, sizeof(Marked), 0);
  for Y := 0 to H - 1 do
  begin
    Run := 1;
    for X := 1 to W - 1 do
      if (Board[Y, X] <> 0) and (Board[Y, X] = Board[Y, X - 1]) then
      begin
        inc(Run);
        if Run >= 5 then
        begin
          for K := 0 to 4 do Marked[Y, X - K] := true;
          Result := true;
        end;
      end
      else Run := 1;
  end;
  for X := 0 to W - 1 do
  begin
    Run := 1;
    for Y := 1 to H - 1 do
      if (Board[Y, X] <> 0) and (Board[Y, X] = Board[Y - 1, X]) then
      begin
        inc(Run);
        if Run >= 5 then
        begin
          for K := 0 to 4 do Marked[Y - K, X] := true;
          Result := true;
        end;
      end
      else Run := 1;
  end;
end;

procedure Collapse;
var
  X, Y, Put, Value: byte;
begin
  for X := 0 to W - 1 do
  begin
    Put := H - 1;
    for Y := H - 1 downto 0 do
    begin
      Value := Board[Y, X];
      Board[Y, X] := 0;
      if Marked[Y, X] then inc(Score, 5)
      else if Value <> 0 then
      begin
        Board[Put, X] := Value;
        dec(Put);
      end;
    end;
  end;
end;

procedure Play(Shape, Value: byte);
var
  X, Y, BestX, BestY, Lines: byte;
  Worth, Best: smallint;
begin
  Best := -1000;
  BestX := 255;
  BestY := 0;
  for X := 0 to W - 1 do
    if Fits(Shape, X, 0) then
    begin
      Y := DropRow(Shape, X);
      Stamp(Shape, X, Y, Value);
      Worth := Y * 2 - Holes * 3;
      Stamp(Shape, X, Y, 0);
      if Worth > Best then
      begin
        Best := Worth;
        BestX := X;
        BestY := Y;
      end;
    end;
  if BestX = 255 then exit;
  Stamp(Shape, BestX, BestY, Value);
  Lines := ClearLines;
  if Lines > 4 then Lines := 4;
  Score := Score + LinePoints[Lines];
  while MarkRuns do Collapse;
end;

begin
  for R := 12 to H - 1 do
    for C := 0 to W - 1 do
      if Rand < 230 then Board[R, C] := (Rand and 3) + 1;
  for Pass := 1 to 16 do
  begin
    Piece := Rand and 7;
    Colour := (Rand and 3) + 1;
    StartCount;
    Play(Piece, Colour);
    StopCount;
    MixWord(Score);
    for R := 0 to H - 1 do
      for C := 0 to W - 1 do Mix(Board[R, C]);
  end;
  Finish;
end.
