{ Four computer players at dominoes: each remembers what the others passed on and plays the tile that it rates best. }
program Dominoes;
{$I ../port.inc}
type
  TPips = 0..6;
  TTile = record
    A, B: TPips;
  end;
  TEnd = (LeftEnd, RightEnd);
  TPlayer = record
    Hand: array[1..7] of TTile;
    Count, Score: integer;
    Lacks: set of TPips;
  end;
var
  Box: array[1..28] of TTile;
  Players: array[1..4] of TPlayer;
  Ends: array[TEnd] of TPips;
  Gone: array[TPips] of integer;
  Chain: array[-28..28] of TTile;
  Leftmost, Rightmost, Passes, Current, Game, I, J: integer;

procedure DealTiles;
var
  N, K: integer;
begin
  N := 0;
  for I := 0 to 6 do
  begin
    Gone[I] := 0;
    for J := I to 6 do
    begin
      N := N + 1;
      Box[N].A := I;
      Box[N].B := J;
    end;
  end;
  for I := 1 to 4 do
  begin
    Players[I].Count := 7;
    Players[I].Lacks := [];
    for J := 1 to 7 do
    begin
      K := Rand mod N + 1;
      Players[I].Hand[J] := Box[K];
      Box[K] := Box[N];
      N := N - 1;
    end;
  end;
end;

function Flipped(T: TTile): TTile;
begin
  Result.A := T.B;
  Result.B := T.A;
end;

function After(P: integer): integer;
begin
  After := P mod 4 + 1;
end;

function TakeTile(var P: TPlayer; Index: integer): TTile;
var
  K: integer;
begin
  Result := P.Hand[Index];
  for K := Index to P.Count - 1 do P.Hand[K] := P.Hand[K + 1];
  P.Count := P.Count - 1;
  Inc(Gone[Result.A]);
  Inc(Gone[Result.B]);
end;

procedure TakeTurn(Who: integer);
var
  K, Best, BestIndex, Worth: integer;
  E, BestEnd: TEnd;
  T: TTile;

  function Rate(Tile: TTile): integer;
  var
    M: integer;
  begin
    Result := Tile.A + Tile.B + Gone[Tile.B];
    if Tile.A = Tile.B then Result := Result + 8;
    if Tile.B in Players[After(Who)].Lacks then Result := Result + 10;
    if Tile.B in Players[After(After(Who))].Lacks then Result := Result - 6;
    with Players[Who] do
      for M := 1 to Count do
        if (M <> K) and ((Hand[M].A = Tile.B) or (Hand[M].B = Tile.B)) then Result := Result + 3;
  end;

begin
  Best := -100;
  BestIndex := 0;
  BestEnd := LeftEnd;
  for K := 1 to Players[Who].Count do
    for E := LeftEnd to RightEnd do
    begin
      T := Players[Who].Hand[K];
      if T.A <> Ends[E] then T := Flipped(T);
      if T.A = Ends[E] then
      begin
        Worth := Rate(T);
        if Worth > Best then
        begin
          Best := Worth;
          BestIndex := K;
          BestEnd := E;
        end;
      end;
    end;
  if BestIndex = 0 then
  begin
    Players[Who].Lacks := Players[Who].Lacks + [Ends[LeftEnd], Ends[RightEnd]];
    Passes := Passes + 1;
    exit;
  end;
  Passes := 0;
  T := TakeTile(Players[Who], BestIndex);
  if T.A <> Ends[BestEnd] then T := Flipped(T);
  Ends[BestEnd] := T.B;
  if BestEnd = LeftEnd then
  begin
    Leftmost := Leftmost - 1;
    Chain[Leftmost] := Flipped(T);
  end
  else
  begin
    Rightmost := Rightmost + 1;
    Chain[Rightmost] := T;
  end;
end;

procedure PlayHand;
begin
  Chain[0] := TakeTile(Players[Current], 1);
  Ends[LeftEnd] := Chain[0].A;
  Ends[RightEnd] := Chain[0].B;
  Leftmost := 0;
  Rightmost := 0;
  Passes := 0;
  repeat
    Current := After(Current);
    TakeTurn(Current);
  until (Players[Current].Count = 0) or (Passes = 4);
  for I := 1 to 4 do
    for J := 1 to Players[I].Count do
      Players[Current].Score := Players[Current].Score + Players[I].Hand[J].A + Players[I].Hand[J].B;
end;

begin
  Current := 1;
  for Game := 1 to 14 do
  begin
    StartCount;
    DealTiles;
    PlayHand;
    StopCount;
    for I := Leftmost to Rightmost do Mix(Chain[I].A * 8 + Chain[I].B);
    MixWord(Players[Current].Score);
  end;
  Finish;
end.
