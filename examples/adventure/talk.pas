{ What people say, and what they give and sell. The words are in script.txt. }
unit Talk;

interface

uses Assets, Creatures, Hero, Progress, Stage;

const
  OwlFace = Faces[8];

procedure OpenSpeech;
procedure Remark(Words: nes.passage);
procedure Tell(Face: nes.background_image; Words: nes.passage);
procedure TalkTo(Kind: TKind);

implementation

type
  TWare = record
    Treasure: TTreasure;
    Price: byte;
  end;

const
  { In the order of the passage Wares. }
  Wares: array[0..2] of TWare = ((Treasure: Tonic; Price: 30), (Treasure: Heart; Price: 90), (Treasure: Coat; Price: 150));

{ The window keeps clear of Wren. }
procedure OpenSpeech;
begin
  if floor(Wren.Y) - ViewY > 112 then nes.open_window(2, 6, 28, 8) else nes.open_window(2, 20, 28, 8);
end;

procedure Remark(Words: nes.passage);
begin
  OpenSpeech;
  nes.say(Words);
  CloseWindow;
end;

procedure Tell(Face: nes.background_image; Words: nes.passage);
begin
  OpenSpeech;
  nes.show_portrait(Face);
  nes.say(Words);
  CloseWindow;
end;

function Has(Treasure: TTreasure): boolean;
begin
  Result := Treasure in Tale.Bag;
end;

function IsArmed: boolean;
begin
  Result := Has(Sword) or Has(StarSword);
end;

{ True if Wren agrees. }
function Trade(Offer, Thanks: nes.passage; Given, Taken: TTreasure): boolean;
begin
  nes.ask(Offer);
  Result := nes.choose(Script.YesOrNo, 1) = 0;
  if not Result then exit;
  nes.say(Thanks);
  exclude(Tale.Bag, Given);
  Wren.Cheer(Taken);
end;

procedure MeetRinger;
begin
  if not IsArmed then nes.say(Script.RingerFirst)
  else if not Has(Rope) then nes.say(Script.RingerRope)
  else if not Has(Clapper) then nes.say(Script.RingerClapper)
  else nes.say(Script.RingerTower);
  Tale.Heal(AllHearts);
end;

procedure MeetSmith;
begin
  if not IsArmed then
  begin
    nes.say(Script.SmithFirst);
    Wren.Cheer(Sword);
  end
  else if Has(StarIron) then Trade(Script.SmithOffer, Script.SmithThanks, StarIron, StarSword)
  else if Has(StarSword) then nes.say(Script.SmithProud)
  else nes.say(Script.SmithHint);
end;

procedure MeetTrader;
var
  Pick: shortint;
begin
  nes.ask(Script.TraderOffer);
  Pick := nes.choose(Script.Wares, -1);
  if Pick < 0 then exit;
  with Wares[Pick] do
    if Has(Treasure) or (Treasure = Heart) and (BoughtHeart in Tale.Events) then
      nes.say(Script.TraderSoldOut)
    else if Tale.Coins < Price then
    begin
      nes.set_value(Script.Short, Price - Tale.Coins);
      nes.say(Script.TraderShort);
    end
    else
    begin
      Tale.Coins -= Price;
      if Treasure = Heart then include(Tale.Events, BoughtHeart);
      Wren.Cheer(Treasure);
    end;
end;

procedure MeetHerbalist;
begin
  if TradedGlowcap in Tale.Events then nes.say(Script.HerbalistAfter)
  else if not Has(Glowcap) then nes.say(Script.HerbalistHint)
  else if Trade(Script.HerbalistOffer, Script.HerbalistThanks, Glowcap, Pie) then include(Tale.Events, TradedGlowcap);
end;

procedure MeetFisher;
begin
  if Has(Pie) then Trade(Script.FisherOffer, Script.FisherThanks, Pie, Waders)
  else if Has(Waders) then nes.say(Script.FisherAfter)
  else nes.say(Script.FisherHint);
end;

procedure TalkTo(Kind: TKind);
begin
  OpenSpeech;
  if Kind <> Hen then nes.show_portrait(Faces[ord(Kind) - ord(Ringer)]);
  case Kind of
    Ringer: MeetRinger;
    Smith: MeetSmith;
    Trader: MeetTrader;
    Herbalist: MeetHerbalist;
    Fisher: MeetFisher;
    Guard: if IsArmed then nes.say(Script.GuardArmed) else nes.say(Script.GuardUnarmed);
    Child: if Has(Powder) then nes.say(Script.ChildSecret) else nes.say(Script.ChildFirst);
    Hermit: nes.say(Script.Hermit);
    Hen: nes.say(Script.Hen);
  end;
  CloseWindow;
end;

end.
