{ The hint button of a sudoku game: it fills in every square that has only one digit left, until none has. }
program Sudoku;
{$I ../port.inc}
type
  Digit = 1..9;
  Digits = set of Digit;
var
  Grid: array[0..8, 0..8] of 0..9;
  InRow, InCol, InBox: array[0..8] of Digits;
  Solved, Puzzle, R, C, Shift: byte;

procedure Enter(Row, Col: byte; D: Digit);
var
  Box: byte;
begin
  Box := Row div 3 * 3 + Col div 3;
  Grid[Row, Col] := D;
  InRow[Row] := InRow[Row] + [D];
  InCol[Col] := InCol[Col] + [D];
  InBox[Box] := InBox[Box] + [D];
end;

function OnlyOne(const Choices: Digits; var Found: Digit): boolean;
var
  D: Digit;
begin
  Result := false;
  for D := 1 to 9 do
    if D in Choices then
    begin
      if Result then exit(false);
      Result := true;
      Found := D;
    end;
end;

procedure Solve;
var
  Row, Col, Before: byte;
  D: Digit;
begin
  for Row := 0 to 8 do
  begin
    InRow[Row] := [];
    InCol[Row] := [];
    InBox[Row] := [];
  end;
  for Row := 0 to 8 do
    for Col := 0 to 8 do
      if Grid[Row, Col] <> 0 then Enter(Row, Col, Grid[Row, Col]);
  Solved := 0;
  D := 1;
  repeat
    Before := Solved;
    for Row := 0 to 8 do
      for Col := 0 to 8 do
        if (Grid[Row, Col] = 0) and
          OnlyOne([1..9] - InRow[Row] - InCol[Col] - InBox[Row div 3 * 3 + Col div 3], D) then
        begin
          Enter(Row, Col, D);
          inc(Solved);
        end;
  until Solved = Before;
end;

begin
  for Puzzle := 1 to 5 do
  begin
    Shift := Rand and 7;
    for R := 0 to 8 do
      for C := 0 to 8 do
        if Rand < 125 then Grid[R, C] := 0 else Grid[R, C] := (R * 3 + R div 3 + C + Shift) mod 9 + 1;
    StartCount;
    Solve;
    StopCount;
    Mix(Solved);
    for R := 0 to 8 do
      for C := 0 to 8 do Mix(Grid[R, C]);
  end;
  Finish;
end.
