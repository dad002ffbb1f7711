{ A casino's blackjack table: three computer guests with different habits play against the dealer from one deck. }
program Blackjack;
{$I ../port.inc}
type
  TSuit = (Clubs, Diamonds, Hearts, Spades);
  TRank = (Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King);
  TCard = record
    Rank: TRank;
    Suit: TSuit;
  end;
  THand = record
    Count: integer;
    Cards: array[1..12] of TCard;
  end;
  THabit = (Timid, Bookish, Counter);
  TAction = (Stand, Hit, DoubleDown);
  TGuest = record
    Hand: THand;
    Chips, Bet: integer;
  end;
var
  Deck: array[1..52] of TCard;
  Guests: array[THabit] of TGuest;
  Dealer: THand;
  Top, Running, Game, I: integer;
  G: THabit;

procedure Shuffle;
var
  S: TSuit;
  R: TRank;
  K, Other: integer;
  Temp: TCard;
begin
  Top := 0;
  for S := Clubs to Spades do
    for R := Ace to King do
    begin
      Top := Top + 1;
      Deck[Top].Suit := S;
      Deck[Top].Rank := R;
    end;
  for K := 52 downto 2 do
  begin
    Other := Rand mod K + 1;
    Temp := Deck[K];
    Deck[K] := Deck[Other];
    Deck[Other] := Temp;
  end;
  Running := 0;
end;

function DrawCard: TCard;
begin
  if Top = 0 then Shuffle;
  Result := Deck[Top];
  Top := Top - 1;
  if Result.Rank in [Two..Six] then Running := Running + 1
  else if Result.Rank in [Ace, Ten..King] then Running := Running - 1;
end;

procedure Deal(var H: THand);
begin
  H.Count := H.Count + 1;
  H.Cards[H.Count] := DrawCard;
end;

function Pips(C: TCard): integer;
begin
  if C.Rank >= Ten then Pips := 10 else Pips := Ord(C.Rank) + 1;
end;

function Total(const H: THand; var Soft: boolean): integer;
var
  K, Sum: integer;
begin
  Sum := 0;
  Soft := false;
  for K := 1 to H.Count do
  begin
    Sum := Sum + Pips(H.Cards[K]);
    if H.Cards[K].Rank = Ace then Soft := true;
  end;
  if Soft and (Sum <= 11) then Sum := Sum + 10 else Soft := false;
  Total := Sum;
end;

function Decide(Who: THabit): TAction;
var
  Soft: boolean;
  Points, Shown: integer;
begin
  Points := Total(Guests[Who].Hand, Soft);
  Shown := Pips(Dealer.Cards[1]);
  Decide := Stand;
  if Who = Timid then
  begin
    if Points < 12 then Decide := Hit;
  end
  else if Soft then
  begin
    if Points < 18 then Decide := Hit;
  end
  else
    case Points of
      2..9: Decide := Hit;
      10, 11: if (Guests[Who].Hand.Count = 2) and (Shown in [2..9]) then Decide := DoubleDown else Decide := Hit;
      12..16: if not (Shown in [2..6]) and ((Who = Bookish) or (Running < 3)) then Decide := Hit;
    end;
end;

procedure PlayGame;
var
  Action: TAction;
  Soft: boolean;
  House, Points: integer;
begin
  Dealer.Count := 0;
  for G := Timid to Counter do
    with Guests[G] do
    begin
      Hand.Count := 0;
      Bet := 10;
      if (G = Counter) and (Running > 0) then Bet := Bet + Running * 5;
      Deal(Hand);
      Deal(Hand);
    end;
  Deal(Dealer);
  for G := Timid to Counter do
    repeat
      Action := Decide(G);
      if Action <> Stand then Deal(Guests[G].Hand);
      if Action = DoubleDown then Guests[G].Bet := Guests[G].Bet * 2;
    until Action <> Hit;
  repeat
    Deal(Dealer);
    House := Total(Dealer, Soft);
  until (House > 17) or ((House = 17) and not Soft);
  for G := Timid to Counter do
    with Guests[G] do
    begin
      Points := Total(Hand, Soft);
      if Points > 21 then Chips := Chips - Bet
      else if (Points = 21) and (Hand.Count = 2) then Chips := Chips + Bet * 3 div 2
      else if (House > 21) or (Points > House) then Chips := Chips + Bet
      else if Points < House then Chips := Chips - Bet;
    end;
end;

begin
  for Game := 1 to 60 do
  begin
    StartCount;
    if Top < 15 then Shuffle;
    PlayGame;
    StopCount;
    for G := Timid to Counter do MixWord(word(Guests[G].Chips));
    for I := 1 to Dealer.Count do Mix(Ord(Dealer.Cards[I].Suit) * 16 + Ord(Dealer.Cards[I].Rank));
  end;
  Finish;
end.
