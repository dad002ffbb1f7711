program Sudoku;
type
  TDigits = set of 1..9;
const
  Puzzle: array[0..8] of string[9] = ('12..5.78.', '.567..1.3', '7.9.23.5.', '.3.5.7..1', '5..8.1.34',
                                      '8.1.3.5..', '.4.6..91.', '67..1.3.5', '..2.45.7.');
var
  Cell: array[0..8, 0..8] of 0..9;
  Rows, Cols: array[0..8] of TDigits;
  Boxes: array[0..2, 0..2] of TDigits;

procedure Place(R, C, D: Byte);
begin
  Cell[R, C] := D;
  Include(Rows[R], D); Include(Cols[C], D); Include(Boxes[R div 3, C div 3], D);
end;

function Solve(At: Integer): Boolean;
var R, C, D: Integer; Free: TDigits;
begin
  if At = 81 then Exit(True);
  R := At div 9; C := At mod 9;
  if Cell[R, C] <> 0 then Exit(Solve(At + 1));
  Free := [1..9] - Rows[R] - Cols[C] - Boxes[R div 3, C div 3];
  for D in Free do
  begin
    Place(R, C, D);
    if Solve(At + 1) then Exit(True);
    Exclude(Rows[R], D); Exclude(Cols[C], D); Exclude(Boxes[R div 3, C div 3], D);
  end;
  Cell[R, C] := 0;
  Result := False;
end;

var R, C: Integer;
begin
  for R := 0 to 8 do
    for C := 0 to 8 do
      if Puzzle[R][C + 1] <> '.' then Place(R, C, Ord(Puzzle[R, C + 1]) - 48);
  WriteLn(Solve(0));
  for R := 0 to 8 do begin for C := 0 to 8 do Write(Cell[R, C]:2); WriteLn; end;
end.
