{ Five-card draw for four computer players: shuffle, deal, sort, discard, rank the hands
  and pay the winner. }
program Poker;
{$I ../port.inc}
type
  TSuit = (Clubs, Diamonds, Hearts, Spades);
  TCard = record
    Rank: integer;
    Suit: TSuit;
  end;
  THand = array[1..5] of TCard;
  TKind = (HighCard, Pair, TwoPair, Trips, Straight, Flush, FullHouse, Quads, StraightFlush);
  TValue = record
    Kind: TKind;
    Top, Kicker: integer;
  end;
  TPlayer = record
    Hand: THand;
    Chips: integer;
  end;
const
  Bonus: array[TKind] of integer = (0, 1, 2, 3, 4, 6, 9, 25, 50);
var
  Deck: array[1..52] of TCard;
  Luck: array[1..52] of byte;
  Players: array[1..4] of TPlayer;
  NextCard: integer;
  Game, N: integer;

procedure Shuffle;
var
  S: TSuit;
  R, I, J: integer;
  Temp: TCard;
begin
  I := 0;
  for S := Clubs to Spades do
    for R := 2 to 14 do
    begin
      I := I + 1;
      Deck[I].Rank := R;
      Deck[I].Suit := S;
    end;
  for I := 52 downto 2 do
  begin
    J := Luck[I] mod I + 1;
    Temp := Deck[I];
    Deck[I] := Deck[J];
    Deck[J] := Temp;
  end;
  NextCard := 1;
end;

function Draw: TCard;
begin
  Draw := Deck[NextCard];
  NextCard := NextCard + 1;
end;

procedure SortHand(var H: THand);
var
  I, J: integer;
  Temp: TCard;
begin
  for I := 1 to 4 do
    for J := 1 to 5 - I do
      if H[J].Rank < H[J + 1].Rank then
      begin
        Temp := H[J];
        H[J] := H[J + 1];
        H[J + 1] := Temp;
      end;
end;

function CountRank(const H: THand; Rank: integer): integer;
var
  I, Count: integer;
begin
  Count := 0;
  for I := 1 to 5 do
    if H[I].Rank = Rank then
      Count := Count + 1;
  CountRank := Count;
end;

{ The hand is sorted, highest first. }
function Evaluate(const H: THand): TValue;
var
  V: TValue;
  Suits: set of TSuit;
  I, Same, Most, Matched: integer;
  OneSuit, InRow: boolean;
begin
  Suits := [];
  Most := 0;
  Matched := 0;
  V.Top := 0;
  V.Kicker := 0;
  for I := 1 to 5 do
  begin
    Suits := Suits + [H[I].Suit];
    Same := CountRank(H, H[I].Rank);
    if Same > Most then
    begin
      Most := Same;
      V.Top := H[I].Rank;
    end;
    if Same > 1 then
      Matched := Matched + 1
    else if V.Kicker = 0 then
      V.Kicker := H[I].Rank;
  end;
  OneSuit := Suits = [H[1].Suit];
  InRow := (Most = 1) and (H[1].Rank - H[5].Rank = 4);
  if OneSuit and InRow then
    V.Kind := StraightFlush
  else if OneSuit then
    V.Kind := Flush
  else if InRow then
    V.Kind := Straight
  else
    case Matched of
      2: V.Kind := Pair;
      3: V.Kind := Trips;
      4: if Most = 4 then
           V.Kind := Quads
         else
           V.Kind := TwoPair;
      5: V.Kind := FullHouse;
    else
      V.Kind := HighCard;
    end;
  Evaluate := V;
end;

function Beats(A, B: TValue): boolean;
begin
  if A.Kind <> B.Kind then
    Beats := A.Kind > B.Kind
  else if A.Top <> B.Top then
    Beats := A.Top > B.Top
  else
    Beats := A.Kicker > B.Kicker;
end;

procedure Discard(var H: THand);
var
  Toss: set of 1..5;
  I: integer;
begin
  if Evaluate(H).Kind >= Straight then
    exit;
  Toss := [];
  for I := 1 to 5 do
    if (H[I].Rank < 13) and (CountRank(H, H[I].Rank) = 1) then
      Toss := Toss + [I];
  for I := 1 to 5 do
    if I in Toss then
      H[I] := Draw;
  SortHand(H);
end;

procedure PlayGame;
var
  P, I, Winner: integer;
  Value, Best: TValue;
begin
  Shuffle;
  for I := 1 to 5 do
    for P := 1 to 4 do
      Players[P].Hand[I] := Draw;
  Winner := 1;
  Best.Kind := HighCard;
  Best.Top := 0;
  Best.Kicker := 0;
  for P := 1 to 4 do
    with Players[P] do
    begin
      Chips := Chips - 5;
      SortHand(Hand);
      Discard(Hand);
      Value := Evaluate(Hand);
      if Beats(Value, Best) then
      begin
        Best := Value;
        Winner := P;
      end;
    end;
  Players[Winner].Chips := Players[Winner].Chips + 20 + Bonus[Best.Kind];
end;

begin
  for N := 1 to 4 do
    Players[N].Chips := 500;
  for Game := 1 to 16 do
  begin
    for N := 1 to 52 do
      Luck[N] := Rand;
    StartCount;
    PlayGame;
    StopCount;
    for N := 1 to 4 do
    begin
      MixWord(Players[N].Chips);
      Mix(Players[N].Hand[3].Rank);
      Mix(Ord(Players[N].Hand[5].Suit));
    end;
  end;
  Finish;
end.
