{ A match-three board: try every swap, play the best one, then clear the runs, drop the
  gems and refill until the board is still. }
program Match3;
{$I ../port.inc}
const
  Size = 8;
type
  TGem = (Hole, Ruby, Topaz, Jade, Opal, Pearl, Onyx);
  TSwap = record
    Col, Row, DCol, DRow, Worth: integer;
  end;
var
  Board: array[1..Size, 1..Size] of TGem;
  Marked: array[1..Size, 1..Size] of boolean;
  Bag: array[0..63] of TGem;
  BagPos, Score: integer;
  Turn, X, Y: integer;

function GemAt(Col, Row: integer): TGem;
begin
  if (Col >= 1) and (Col <= Size) and (Row >= 1) and (Row <= Size) then
    Result := Board[Row, Col]
  else
    Result := Hole;
end;

function RunFrom(Col, Row, DCol, DRow: integer): integer;
var
  Gem: TGem;
begin
  Gem := Board[Row, Col];
  Result := 0;
  while GemAt(Col + DCol, Row + DRow) = Gem do
  begin
    Inc(Result);
    Col := Col + DCol;
    Row := Row + DRow;
  end;
end;

function WorthAt(Col, Row: integer): integer;
var
  Across, Down: integer;
begin
  Across := 1 + RunFrom(Col, Row, -1, 0) + RunFrom(Col, Row, 1, 0);
  Down := 1 + RunFrom(Col, Row, 0, -1) + RunFrom(Col, Row, 0, 1);
  Result := 0;
  if Across >= 3 then
    Result := Across;
  if Down >= 3 then
    Result := Result + Down;
end;

procedure Exchange(var A, B: TGem);
var
  T: TGem;
begin
  T := A;
  A := B;
  B := T;
end;

function BestSwap: TSwap;
var
  Best: TSwap;
  C, R: integer;

  procedure Consider(DC, DR: integer);
  var
    W: integer;
  begin
    if GemAt(C + DC, R + DR) = Hole then
      exit;
    Exchange(Board[R, C], Board[R + DR, C + DC]);
    W := WorthAt(C, R) + WorthAt(C + DC, R + DR);
    Exchange(Board[R, C], Board[R + DR, C + DC]);
    if W > Best.Worth then
    begin
      Best.Col := C;
      Best.Row := R;
      Best.DCol := DC;
      Best.DRow := DR;
      Best.Worth := W;
    end;
  end;

begin
  Best := Default(TSwap);
  for R := 1 to Size do
    for C := 1 to Size do
    begin
      Consider(1, 0);
      Consider(0, 1);
    end;
  Result := Best;
end;

function ClearRuns: integer;
var
  C, R, K: integer;
begin
  for R := 1 to Size do
    for C := 1 to Size do
      Marked[R, C] := false;
  for R := 1 to Size do
    for C := 1 to Size do
    begin
      if (C <= Size - 2) and (Board[R, C] = Board[R, C + 1]) and (Board[R, C] = Board[R, C + 2]) then
        for K := 0 to 2 do
          Marked[R, C + K] := true;
      if (R <= Size - 2) and (Board[R, C] = Board[R + 1, C]) and (Board[R, C] = Board[R + 2, C]) then
        for K := 0 to 2 do
          Marked[R + K, C] := true;
    end;
  Result := 0;
  for R := 1 to Size do
    for C := 1 to Size do
      if Marked[R, C] then
      begin
        Board[R, C] := Hole;
        Inc(Result);
      end;
end;

procedure DropGems;
var
  C, R, Bottom: integer;
begin
  for C := 1 to Size do
  begin
    Bottom := Size;
    for R := Size downto 1 do
      if Board[R, C] <> Hole then
      begin
        Board[Bottom, C] := Board[R, C];
        Dec(Bottom);
      end;
    for R := Bottom downto 1 do
    begin
      Board[R, C] := Bag[BagPos];
      BagPos := (BagPos + 1) mod 64;
    end;
  end;
end;

procedure PlayTurn;
var
  S: TSwap;
  Chain, Cleared: integer;
begin
  S := BestSwap;
  if S.Worth > 0 then
    Exchange(Board[S.Row, S.Col], Board[S.Row + S.DRow, S.Col + S.DCol]);
  Chain := 0;
  repeat
    Cleared := ClearRuns;
    if Cleared > 0 then
    begin
      Inc(Chain);
      Score := Score + Cleared * Chain * 5;
      DropGems;
    end;
  until (Cleared = 0) or (Chain = 8);
end;

begin
  for Y := 1 to Size do
    for X := 1 to Size do
      Board[Y, X] := TGem(1 + Rand mod 6);
  for Turn := 1 to 5 do
  begin
    for X := 0 to 63 do
      Bag[X] := TGem(1 + Rand mod 6);
    StartCount;
    PlayTurn;
    StopCount;
    MixWord(Score);
    for Y := 1 to Size do
      for X := 1 to Size do
        Mix(Ord(Board[Y, X]));
  end;
  Finish;
end.
