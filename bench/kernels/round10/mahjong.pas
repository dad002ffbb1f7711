{ A mahjong opponent draws, discards its loneliest tile, and searches its hand for the best split into melds. }
program Mahjong;
{$I ../port.inc}
const
  Kinds = 34;
  FirstHonour = 27;
  WallSize = 136;
type
  TTile = 0..Kinds - 1;
  TCounts = array[TTile] of byte;
var
  Wall: array[0..WallSize - 1] of TTile;
  Rank: array[TTile] of 0..9;
  Hand, Seen: TCounts;
  Drawn, Progress: byte;

procedure BuildWall;
var
  I, J: byte;
  Held: TTile;
begin
  for I := 0 to WallSize - 1 do Wall[I] := I shr 2;
  for I := WallSize - 1 downto 1 do
  begin
    J := Rand mod (I + 1);
    Held := Wall[I];
    Wall[I] := Wall[J];
    Wall[J] := Held;
  end;
  for I := Low(TTile) to High(TTile) do
  begin
    Hand[I] := 0;
    Seen[I] := 0;
  end;
  Drawn := 0;
end;

function Draw: TTile;
begin
  Result := Wall[Drawn];
  inc(Drawn);
end;

{ A meld is worth two and a part of one is worth one; only five groups count. }
function Evaluate(var Tiles: TCounts): byte;
var
  Best: byte;

  procedure Split(From, Groups, Worth: byte);
  begin
    if Worth > Best then Best := Worth;
    if Groups = 5 then exit;
    while (From < Kinds) and (Tiles[From] = 0) do inc(From);
    if From = Kinds then exit;
    if Tiles[From] >= 3 then
    begin
      dec(Tiles[From], 3);
      Split(From, Groups + 1, Worth + 2);
      inc(Tiles[From], 3);
    end;
    if Tiles[From] >= 2 then
    begin
      dec(Tiles[From], 2);
      Split(From, Groups + 1, Worth + 1);
      inc(Tiles[From], 2);
    end;
    if (Rank[From] in [1..8]) and (Tiles[From + 1] > 0) then
    begin
      dec(Tiles[From]);
      dec(Tiles[From + 1]);
      if (Rank[From] < 8) and (Tiles[From + 2] > 0) then
      begin
        dec(Tiles[From + 2]);
        Split(From, Groups + 1, Worth + 2);
        inc(Tiles[From + 2]);
      end
      else
        Split(From, Groups + 1, Worth + 1);
      inc(Tiles[From]);
      inc(Tiles[From + 1]);
    end;
    Split(From + 1, Groups, Worth);
  end;

begin
  Best := 0;
  Split(0, 0, 0);
  Result := Best;
end;

function Company(T: TTile): shortint;
var
  Sum: shortint;
begin
  Sum := Hand[T] * 6 - Seen[T];
  if Rank[T] > 0 then
  begin
    if Rank[T] > 1 then inc(Sum, Hand[T - 1] * 4);
    if Rank[T] > 2 then inc(Sum, Hand[T - 2] * 2);
    if Rank[T] < 9 then inc(Sum, Hand[T + 1] * 4);
    if Rank[T] < 8 then inc(Sum, Hand[T + 2] * 2);
    if Rank[T] in [3..7] then inc(Sum);
  end;
  Result := Sum;
end;

function ChooseDiscard: TTile;
var
  T: TTile;
  Least, Value: shortint;
begin
  Least := 127;
  Result := 0;
  for T := High(TTile) downto Low(TTile) do
    if Hand[T] > 0 then
    begin
      Value := Company(T);
      if Value < Least then
      begin
        Least := Value;
        Result := T;
      end;
    end;
end;

function TakeTurn: TTile;
var
  Rival: byte;
  T: TTile;
begin
  T := Draw;
  inc(Hand[T]);
  Progress := Evaluate(Hand);
  Result := ChooseDiscard;
  dec(Hand[Result]);
  inc(Seen[Result]);
  for Rival := 1 to 3 do
  begin
    T := Draw;
    inc(Seen[T]);
  end;
end;

var
  Deal, N: byte;
  Thrown: TTile;
begin
  for N := 0 to FirstHonour - 1 do Rank[N] := N mod 9 + 1;
  for Deal := 1 to 2 do
  begin
    BuildWall;
    for N := 1 to 13 do
    begin
      Thrown := Draw;
      inc(Hand[Thrown]);
    end;
    for N := 1 to 5 do
    begin
      StartCount;
      Thrown := TakeTurn;
      StopCount;
      Mix(Thrown);
      Mix(Progress);
    end;
  end;
  Finish;
end.
