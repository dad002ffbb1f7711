{ Draughts: lists the legal moves, with compulsory jumps, and plays the one that leaves the best board. }
program Draughts;
{$I ../port.inc}
type
  TSide = (Nobody, White, Black);
  TPiece = record
    Side: TSide;
    King: boolean;
  end;
  TBoard = array[1..8, 1..8] of TPiece;
  TMove = record
    FromRow, FromCol, ToRow, ToCol: integer;
  end;
const
  NoPiece: TPiece = (Side: Nobody; King: false);
var
  Board, Trial: TBoard;
  Moves: array[1..40] of TMove;
  MoveCount: integer;
  MustJump: boolean;
  Turn: TSide;
  Ply, Whim, Rating, R, C: integer;

function Other(Side: TSide): TSide;
begin
  if Side = White then Other := Black else Other := White;
end;

function OnBoard(Row, Col: integer): boolean;
begin
  OnBoard := (Row >= 1) and (Row <= 8) and (Col >= 1) and (Col <= 8);
end;

function MayGo(Piece: TPiece; DRow: integer): boolean;
begin
  MayGo := Piece.King or ((Piece.Side = White) = (DRow > 0));
end;

function CanJump(var B: TBoard; Row, Col, DRow, DCol: integer): boolean;
begin
  CanJump := MayGo(B[Row, Col], DRow) and OnBoard(Row + 2 * DRow, Col + 2 * DCol)
    and (B[Row + DRow, Col + DCol].Side = Other(B[Row, Col].Side))
    and (B[Row + 2 * DRow, Col + 2 * DCol].Side = Nobody);
end;

procedure ListMoves;
var
  Row, Col: integer;

  procedure Add(ToRow, ToCol: integer);
  begin
    MoveCount := MoveCount + 1;
    Moves[MoveCount].FromRow := Row;
    Moves[MoveCount].FromCol := Col;
    Moves[MoveCount].ToRow := ToRow;
    Moves[MoveCount].ToCol := ToCol;
  end;

  procedure Look(DRow, DCol: integer);
  begin
    if CanJump(Board, Row, Col, DRow, DCol) then
    begin
      if not MustJump then MoveCount := 0;
      MustJump := true;
      Add(Row + 2 * DRow, Col + 2 * DCol);
    end
    else if not MustJump and MayGo(Board[Row, Col], DRow) and OnBoard(Row + DRow, Col + DCol) then
      if Board[Row + DRow, Col + DCol].Side = Nobody then Add(Row + DRow, Col + DCol);
  end;

begin
  MoveCount := 0;
  MustJump := false;
  for Row := 1 to 8 do
    for Col := 1 to 8 do
      if Board[Row, Col].Side = Turn then
      begin
        Look(1, -1);
        Look(1, 1);
        Look(-1, -1);
        Look(-1, 1);
      end;
end;

procedure MakeMove(var B: TBoard; M: TMove);
var
  Next: TMove;
  D, DRow, DCol: integer;
begin
  with M do
  begin
    B[ToRow, ToCol] := B[FromRow, FromCol];
    B[FromRow, FromCol] := NoPiece;
    if ToRow in [1, 8] then B[ToRow, ToCol].King := true;
    if abs(ToRow - FromRow) = 1 then exit;
    B[(FromRow + ToRow) div 2, (FromCol + ToCol) div 2] := NoPiece;
  end;
  for D := 0 to 3 do
  begin
    DRow := (D div 2) * 2 - 1;
    DCol := (D mod 2) * 2 - 1;
    if CanJump(B, M.ToRow, M.ToCol, DRow, DCol) then
    begin
      Next.FromRow := M.ToRow;
      Next.FromCol := M.ToCol;
      Next.ToRow := M.ToRow + 2 * DRow;
      Next.ToCol := M.ToCol + 2 * DCol;
      MakeMove(B, Next);
      exit;
    end;
  end;
end;

function Evaluate(var B: TBoard): integer;
var
  Row, Col, Worth, Total: integer;
begin
  Total := 0;
  for Row := 1 to 8 do
  begin
    Col := 1 + Row mod 2;
    while Col <= 8 do
    begin
      with B[Row, Col] do
        if Side <> Nobody then
        begin
          if King then Worth := 160
          else if Side = White then Worth := 100 + 2 * Row
          else Worth := 100 + 2 * (9 - Row);
          if Col in [3..6] then Worth := Worth + 3;
          if Side = Turn then Total := Total + Worth else Total := Total - Worth;
        end;
      Col := Col + 2;
    end;
  end;
  Evaluate := Total;
end;

procedure PlayTurn;
var
  I, Best, Value: integer;
begin
  ListMoves;
  Best := 0;
  Rating := -9999;
  for I := 1 to MoveCount do
  begin
    Trial := Board;
    MakeMove(Trial, Moves[I]);
    Value := Evaluate(Trial) + (Whim + I * 3) mod 8;
    if Value > Rating then
    begin
      Rating := Value;
      Best := I;
    end;
  end;
  if Best > 0 then MakeMove(Board, Moves[Best]);
  Turn := Other(Turn);
end;

begin
  for R := 1 to 8 do
    for C := 1 to 8 do
      if odd(R + C) then
        if R <= 3 then Board[R, C].Side := White
        else if R >= 6 then Board[R, C].Side := Black;
  Turn := White;
  for Ply := 1 to 22 do
  begin
    Whim := Rand;
    StartCount;
    PlayTurn;
    StopCount;
    MixWord(Rating + 10000);
    Mix(MoveCount);
  end;
  for R := 1 to 8 do
    for C := 1 to 8 do Mix(ord(Board[R, C].Side) + 4 * ord(Board[R, C].King));
  Finish;
end.
