{ Cribbage: the computer scores every four cards it could keep from six, then counts the hand with the starter. }
program Cribbage;
{$I ../port.inc}
type
  TRank = 1..13;
  TSuit = (Clubs, Diamonds, Hearts, Spades);
  TCard = record
    Rank: TRank;
    Suit: TSuit;
  end;
  THand = record
    Count: 0..6;
    Cards: array[1..6] of TCard;
  end;
var
  Dealt, Kept: THand;
  Starter: TCard;
  Gone: set of 0..51;
  Deal, Player, N, Pegs: integer;

function Pips(const Card: TCard): integer;
begin
  if Card.Rank > 10 then
    Pips := 10
  else
    Pips := Card.Rank;
end;

function Fifteens(const Hand: THand): integer;

  function Ways(From, Wanted: integer): integer;
  begin
    if Wanted = 0 then
      Result := 1
    else if (Wanted < 0) or (From > Hand.Count) then
      Result := 0
    else
      Result := Ways(From + 1, Wanted - Pips(Hand.Cards[From])) + Ways(From + 1, Wanted);
  end;

begin
  Result := 2 * Ways(1, 15);
end;

function PairsAndRuns(const Hand: THand): integer;
var
  Tally: array[1..14] of byte;
  I, Run, Copies: integer;
begin
  Result := 0;
  for I := 1 to 14 do
    Tally[I] := 0;
  for I := 1 to Hand.Count do
    with Hand.Cards[I] do
    begin
      Result := Result + 2 * Tally[Rank];
      inc(Tally[Rank]);
    end;
  Run := 0;
  Copies := 1;
  for I := 1 to 14 do
    if Tally[I] > 0 then
    begin
      inc(Run);
      Copies := Copies * Tally[I];
    end
    else
    begin
      if Run >= 3 then Result := Result + Run * Copies;
      Run := 0;
      Copies := 1;
    end;
end;

function SuitPoints(const Hand: THand): integer;
var
  Seen: set of TSuit;
  I: integer;
begin
  Result := 0;
  Seen := [];
  for I := 1 to 4 do
    Include(Seen, Hand.Cards[I].Suit);
  if Seen = [Hand.Cards[1].Suit] then Result := 4;
  if Hand.Count = 5 then
  begin
    if Seen = [Hand.Cards[5].Suit] then inc(Result);
    for I := 1 to 4 do
      if (Hand.Cards[I].Rank = 11) and (Hand.Cards[I].Suit = Hand.Cards[5].Suit) then
        inc(Result);
  end;
end;

function Value(const Hand: THand): integer;
begin
  Result := Fifteens(Hand) + PairsAndRuns(Hand) + SuitPoints(Hand);
end;

procedure Append(var Hand: THand; Card: TCard);
begin
  inc(Hand.Count);
  Hand.Cards[Hand.Count] := Card;
end;

procedure Discard(OwnCrib: boolean);
var
  A, B, I, Worth, Crib, Best: integer;
  Trial: THand;
begin
  Best := -100;
  for A := 1 to 5 do
    for B := A + 1 to 6 do
    begin
      Trial.Count := 0;
      for I := 1 to 6 do
        if (I <> A) and (I <> B) then Append(Trial, Dealt.Cards[I]);
      Crib := 0;
      if Dealt.Cards[A].Rank = Dealt.Cards[B].Rank then Crib := 2;
      if Pips(Dealt.Cards[A]) + Pips(Dealt.Cards[B]) = 15 then inc(Crib, 2);
      if not OwnCrib then Crib := -Crib;
      Worth := Value(Trial) + Crib;
      if Worth > Best then
      begin
        Best := Worth;
        Kept := Trial;
      end;
    end;
end;

function Draw: TCard;
var
  Code: integer;
begin
  repeat
    Code := Rand mod 52;
  until not (Code in Gone);
  Gone := Gone + [Code];
  Result.Rank := Code div 4 + 1;
  Result.Suit := TSuit(Code mod 4);
end;

begin
  for Deal := 1 to 4 do
  begin
    Gone := [];
    Starter := Draw;
    for Player := 0 to 1 do
    begin
      Dealt.Count := 0;
      for N := 1 to 6 do
        Append(Dealt, Draw);
      StartCount;
      Discard(Player = Deal mod 2);
      Append(Kept, Starter);
      Pegs := Value(Kept);
      StopCount;
      Mix(Pegs);
      for N := 1 to 4 do
        Mix(Kept.Cards[N].Rank);
    end;
  end;
  Finish;
end.
