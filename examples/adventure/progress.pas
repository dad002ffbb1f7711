{ What a player has done, and the three slots that keep it. }
unit Progress;

interface

uses Assets;

type
  { In the order of sprites/treasures.png. Those up to StarSword go in the bag. }
  TTreasure = (Sword, Sling, Powder, Tonic, Rope, Clapper, Glowcap, Pie, Waders, StarIron, Coat, StarSword,
    Heart, Key, Purse, Hoard);
  TEvent = (Begun, BoughtHeart, TradedGlowcap, RangTheBell);

  TTale = record
    Bag: set of TTreasure;
    Events: set of TEvent;
    Tool: TTreasure;
    { Health counts quarters of a heart. }
    Hearts, Health, Keys: byte;
    Coins: word;
    { The last door that Wren came through. }
    Map: nes.background_map;
    Door: byte;
    Changes: array[1..64] of nes.map_change;
    procedure Start;
    procedure Heal(Quarters: byte);
    procedure Earn(Amount: byte);
    procedure Gain(Treasure: TTreasure);
  end;

const
  WholeHeart = 4;
  AllHearts = 255;

var
  Slots: array[1..3] of TTale; [saved];
  Slot: 1..3 = 1;
  Tale: TTale;

procedure SaveTale;

implementation

procedure TTale.Start;
begin
  Self := default(TTale);
  Events := [Begun];
  Hearts := 3;
  Map := Houses;
  Door := 1;
  Heal(AllHearts);
end;

procedure TTale.Heal(Quarters: byte);
begin
  Health := nes.min(Health + Quarters, Hearts * WholeHeart);
end;

procedure TTale.Earn(Amount: byte);
begin
  Coins := nes.min(Coins + Amount, 999);
end;

procedure TTale.Gain(Treasure: TTreasure);
begin
  case Treasure of
    Heart:
      begin
        inc(Hearts);
        Heal(AllHearts);
      end;
    Key: inc(Keys);
    Purse: Earn(20);
    Hoard: Earn(50);
  else
    include(Bag, Treasure);
  end;
  if Treasure in [Sling, Powder] then Tool := Treasure;
  if Treasure = StarSword then exclude(Bag, Sword);
end;

procedure SaveTale;
begin
  Slots[Slot] := Tale;
  nes.save_game;
end;

initialization
  nes.keep_changes(Tale.Changes);
end.
