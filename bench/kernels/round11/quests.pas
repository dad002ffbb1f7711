{ A quest log: events advance the open quests, story flags unlock new ones, and the journal page is rewritten. }
program Quests;
{$I ../port.inc}
type
  TFlag = (MetElder, HasLamp, BridgeFixed, CaveOpen, HasBoat, WolvesGone, Knighted, Cursed);
  TFlags = set of TFlag;
  TDeed = (Slay, Gather, Deliver, Explore);
  TState = (Locked, Open, Done, Failed);
  TQuest = record
    Title: string[11];
    Needs, Bars, Gives: TFlags;
    Deed: TDeed;
    Goal, Days: byte;
    Reward: word;
  end;
const
  Count = 10;
  Book: array[1..Count] of TQuest = (
    (Title: 'CELLAR RATS'; Needs: []; Bars: []; Gives: [MetElder];
      Deed: Slay; Goal: 5; Days: 0; Reward: 40),
    (Title: 'LAMP OIL'; Needs: []; Bars: []; Gives: [HasLamp];
      Deed: Gather; Goal: 8; Days: 0; Reward: 25),
    (Title: 'NEW PLANKS'; Needs: [MetElder]; Bars: []; Gives: [BridgeFixed];
      Deed: Deliver; Goal: 6; Days: 0; Reward: 90),
    (Title: 'OLD MINE'; Needs: [MetElder, HasLamp]; Bars: []; Gives: [CaveOpen];
      Deed: Explore; Goal: 7; Days: 0; Reward: 150),
    (Title: 'WOLF PACK'; Needs: [BridgeFixed]; Bars: [Cursed]; Gives: [WolvesGone];
      Deed: Slay; Goal: 12; Days: 30; Reward: 320),
    (Title: 'BLACK IDOL'; Needs: [CaveOpen]; Bars: [Knighted]; Gives: [Cursed];
      Deed: Gather; Goal: 14; Days: 25; Reward: 700),
    (Title: 'FERRYMAN'; Needs: [BridgeFixed, HasLamp]; Bars: []; Gives: [HasBoat];
      Deed: Deliver; Goal: 10; Days: 40; Reward: 200),
    (Title: 'FAR ISLE'; Needs: [HasBoat]; Bars: []; Gives: [];
      Deed: Explore; Goal: 15; Days: 35; Reward: 450),
    (Title: 'THE OATH'; Needs: [WolvesGone, CaveOpen]; Bars: [Cursed]; Gives: [Knighted];
      Deed: Deliver; Goal: 4; Days: 12; Reward: 900),
    (Title: 'HERBS'; Needs: []; Bars: [HasBoat]; Gives: [];
      Deed: Gather; Goal: 30; Days: 60; Reward: 60));
  Marks: array[TState] of char = ' >*X';
  PageLines = 4;
var
  Log: array[1..Count] of record
    State: TState;
    Tally, Age: byte;
  end;
  Story: TFlags;
  Page: array[1..PageLines] of string[19];
  Lines, Level: byte;
  Fame: word;

procedure NewGame;
var
  Q: byte;
begin
  Story := [];
  Fame := 0;
  Level := 1;
  for Q := 1 to Count do
  begin
    Log[Q].State := Locked;
    Log[Q].Tally := 0;
    Log[Q].Age := 0;
  end;
end;

procedure Award(Amount: word);
begin
  if Cursed in Story then Amount := Amount - Amount div 4;
  Fame := Fame + Amount;
  while Fame >= Level * Level * 20 do Inc(Level);
end;

procedure Happen(What: TDeed; Times: byte);
var
  Q: byte;
begin
  for Q := 1 to Count do
    with Book[Q], Log[Q] do
      case State of
        Locked:
          if (Needs <= Story) and (Bars * Story = []) then State := Open;
        Open:
          begin
            Inc(Age);
            if Deed = What then Inc(Tally, Times);
            if Tally >= Goal then
            begin
              Tally := Goal;
              State := Done;
              Story := Story + Gives;
              Award(Reward);
            end
            else if (Age = Days) or (Bars * Story <> []) then
              State := Failed;
          end;
      end;
end;

procedure AddNumber(var S: shortstring; N: byte);
begin
  if N >= 10 then S := S + Chr(Ord('0') + N div 10);
  S := S + Chr(Ord('0') + N mod 10);
end;

var
  Draft: shortstring;

procedure List(Wanted: TState);
var
  Q: byte;
begin
  for Q := Count downto 1 do
    if (Log[Q].State = Wanted) and (Lines < PageLines) then
    begin
      Draft := Marks[Wanted] + Book[Q].Title;
      if Wanted = Open then
      begin
        while Length(Draft) < 13 do Draft := Draft + ' ';
        AddNumber(Draft, Log[Q].Tally);
        Draft := Draft + '/';
        AddNumber(Draft, Book[Q].Goal);
      end;
      Inc(Lines);
      Page[Lines] := Draft;
    end;
end;

procedure WritePage;
var
  S: TState;
begin
  Lines := 0;
  for S := Open to Failed do List(S);
end;

var
  Game, Day, Luck, L, C: byte;
begin
  for Game := 1 to 2 do
  begin
    NewGame;
    for Day := 1 to 60 do
    begin
      Luck := Rand;
      StartCount;
      Happen(TDeed(Luck and 3), Luck shr 6 + 1);
      WritePage;
      StopCount;
      for L := 1 to Lines do
        for C := 1 to Length(Page[L]) do Mix(Ord(Page[L][C]));
      Mix(Level);
    end;
    MixWord(Fame);
  end;
  Finish;
end.
