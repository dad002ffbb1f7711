{ Shuffles, deals and plays Klondike patience by itself, as the game's demo mode does. }
program Patience;
{$I ../port.inc}
type
  TSuit = (Clubs, Diamonds, Hearts, Spades);
  TRank = 1..13;
  TCard = record
    Rank: TRank;
    Suit: TSuit;
    FaceUp: boolean;
  end;
  TPile = record
    Count: integer;
    Cards: array[1..24] of TCard;
  end;
var
  Deck: array[1..52] of TCard;
  Luck: array[1..52] of byte;
  Table: array[1..7] of TPile;
  Stock, Waste: TPile;
  Home: array[TSuit] of integer;
  Score, Game, Moves, N: integer;

function IsRed(Card: TCard): boolean;
begin
  IsRed := Card.Suit in [Diamonds, Hearts];
end;

function Top(const Pile: TPile): TCard;
begin
  Top := Pile.Cards[Pile.Count];
end;

procedure Push(var Pile: TPile; Card: TCard);
begin
  Pile.Count := Pile.Count + 1;
  Pile.Cards[Pile.Count] := Card;
end;

function Pop(var Pile: TPile): TCard;
begin
  Pop := Top(Pile);
  Pile.Count := Pile.Count - 1;
end;

procedure Reveal(var Pile: TPile);
begin
  if (Pile.Count > 0) and not Pile.Cards[Pile.Count].FaceUp then
  begin
    Pile.Cards[Pile.Count].FaceUp := true;
    Score := Score + 5;
  end;
end;

procedure Deal;
var
  I, J, Next: integer;
  S: TSuit;
  Spare: TCard;
begin
  Next := 0;
  for S := Clubs to Spades do
  begin
    Home[S] := 0;
    for I := 1 to 13 do
    begin
      Next := Next + 1;
      Deck[Next].Rank := I;
      Deck[Next].Suit := S;
      Deck[Next].FaceUp := false;
    end;
  end;
  for I := 52 downto 2 do
  begin
    J := Luck[I] mod I + 1;
    Spare := Deck[I];
    Deck[I] := Deck[J];
    Deck[J] := Spare;
  end;
  for I := 1 to 7 do
  begin
    Table[I].Count := 0;
    for J := 1 to I do
    begin
      Push(Table[I], Deck[Next]);
      Next := Next - 1;
    end;
    Reveal(Table[I]);
  end;
  Stock.Count := 0;
  Waste.Count := 0;
  for I := 1 to Next do Push(Stock, Deck[I]);
end;

function Fits(Card: TCard; const Pile: TPile): boolean;
var
  Under: TCard;
begin
  if Pile.Count = 0 then Fits := Card.Rank = 13
  else
  begin
    Under := Top(Pile);
    Fits := (Under.Rank = Card.Rank + 1) and (IsRed(Under) <> IsRed(Card));
  end;
end;

function SendHome(var Pile: TPile): boolean;
var
  Card: TCard;
begin
  SendHome := false;
  if Pile.Count = 0 then exit;
  Card := Top(Pile);
  if Home[Card.Suit] + 1 = Card.Rank then
  begin
    Home[Card.Suit] := Card.Rank;
    Pile.Count := Pile.Count - 1;
    Reveal(Pile);
    Score := Score + 10;
    SendHome := true;
  end;
end;

function MoveRun(var From: TPile): boolean;
var
  First, Dest, K: integer;
begin
  MoveRun := false;
  if From.Count = 0 then exit;
  First := 1;
  while not From.Cards[First].FaceUp do First := First + 1;
  if (First = 1) and (From.Cards[1].Rank = 13) then exit;
  for Dest := 1 to 7 do
    if Fits(From.Cards[First], Table[Dest]) then
    begin
      for K := First to From.Count do Push(Table[Dest], From.Cards[K]);
      From.Count := First - 1;
      Reveal(From);
      MoveRun := true;
      exit;
    end;
end;

procedure TurnStock;
var
  Card: TCard;
begin
  if Stock.Count = 0 then
    while Waste.Count > 0 do Push(Stock, Pop(Waste))
  else
  begin
    Card := Pop(Stock);
    Card.FaceUp := true;
    Push(Waste, Card);
  end;
end;

procedure PlayOne;
var
  P: integer;
begin
  for P := 1 to 7 do
    if SendHome(Table[P]) then exit;
  if SendHome(Waste) then exit;
  for P := 7 downto 1 do
    if MoveRun(Table[P]) then exit;
  if Waste.Count > 0 then
    for P := 1 to 7 do
      if Fits(Top(Waste), Table[P]) then
      begin
        Push(Table[P], Pop(Waste));
        Score := Score + 5;
        exit;
      end;
  TurnStock;
end;

begin
  for Game := 1 to 2 do
  begin
    for N := 1 to 52 do Luck[N] := Rand;
    StartCount;
    Deal;
    StopCount;
    for Moves := 1 to 55 do
    begin
      StartCount;
      PlayOne;
      StopCount;
      MixWord(Score);
      Mix(Waste.Count);
      for N := 1 to 7 do Mix(Table[N].Count);
    end;
  end;
  Finish;
end.
