{ Every file of the game, and which sprite sheets appear together. }
unit Assets;

interface

const
  { A flag, a kind or a cell has one value in all maps, so Vale.Solid and Vale.Door serve everywhere. }
  Village = nes.map('maps/village.tmx');
  Houses = nes.map('maps/houses.tmx');
  Vale = nes.map('maps/vale.tmx');
  Forest = nes.map('maps/forest.tmx');
  Cave = nes.map('maps/cave.tmx');
  Tower = nes.map('maps/tower.tmx');

  TitlePicture = nes.screen('pictures/title.png');
  HillPicture = nes.screen('pictures/hill.png');
  Faces = nes.images('pictures/faces.png', 32, 32, nes.streamed);
  Marks = nes.images('pictures/marks.png', 8, 8);

  Script = nes.texts('script.txt');
  Audio = nes.audio('sound/audio.txt');
  Roar = nes.sample('sound/roar.wav', 17000);
  Chime = nes.tone(nes.pulse, 'E6 B6 E7 . .', 4);
  Clink = nes.tone(nes.pulse, 'A7 E7', 2);

  WrenArt = nes.sprites('sprites/wren.png', 16, 24, nes.streamed);
  SwordArt = nes.sprites('sprites/sword.png', 16, 16);
  TreasureArt = nes.sprites('sprites/treasures.png', 16, 16);
  SmallArt = nes.sprites('sprites/small.png', 8, 8);
  PuffArt = nes.sprites('sprites/puff.png', 16, 16);
  BlastArt = nes.sprites('sprites/blast.png', 32, 32);
  BlockArt = nes.sprites('sprites/block.png', 16, 16);

  RingerArt = nes.sprites('sprites/ringer.png', 16, 24);
  SmithArt = nes.sprites('sprites/smith.png', 16, 24);
  TraderArt = nes.sprites('sprites/trader.png', 16, 24);
  HerbalistArt = nes.sprites('sprites/herbalist.png', 16, 24);
  GuardArt = nes.sprites('sprites/guard.png', 16, 24);
  ChildArt = nes.sprites('sprites/child.png', 16, 24);
  FisherArt = nes.sprites('sprites/fisher.png', 16, 24);
  HermitArt = nes.sprites('sprites/hermit.png', 16, 24);
  HenArt = nes.sprites('sprites/hen.png', 16, 16);

  PuddleArt = nes.sprites('sprites/puddle.png', 16, 16);
  TuskerArt = nes.sprites('sprites/tusker.png', 16, 16);
  JayArt = nes.sprites('sprites/jay.png', 16, 16);
  SnapperArt = nes.sprites('sprites/snapper.png', 16, 16);
  PuffcapArt = nes.sprites('sprites/puffcap.png', 16, 16);
  WaspArt = nes.sprites('sprites/wasp.png', 16, 16);
  BurrArt = nes.sprites('sprites/burr.png', 16, 16);
  SpiderlingArt = nes.sprites('sprites/spiderling.png', 16, 16);
  BatArt = nes.sprites('sprites/bat.png', 16, 16);
  MoleArt = nes.sprites('sprites/mole.png', 16, 16);
  NipperArt = nes.sprites('sprites/nipper.png', 16, 16);
  OozeArt = nes.sprites('sprites/ooze.png', 24, 24);
  DripArt = nes.sprites('sprites/drip.png', 16, 16);
  SentryArt = nes.sprites('sprites/sentry.png', 16, 24);
  ShadeArt = nes.sprites('sprites/shade.png', 16, 16);
  HexerArt = nes.sprites('sprites/hexer.png', 16, 24);
  CogArt = nes.sprites('sprites/cog.png', 16, 16);

  SpiderArt = nes.sprites('sprites/spider.png', 48, 48, nes.streamed);
  ThreadArt = nes.sprites('sprites/thread.png', 8, 16);
  CrabArt = nes.sprites('sprites/crab.png', 48, 40, nes.streamed);
  OwlArt = nes.sprites('sprites/owl.png', 48, 48, nes.streamed);

  Always = nes.sprite_set(WrenArt, SwordArt, TreasureArt, SmallArt, PuffArt, BlastArt);
  VillageSet = nes.sprite_set(Always, GuardArt, ChildArt, HenArt);
  HouseSet = nes.sprite_set(Always, RingerArt, SmithArt, TraderArt, HerbalistArt);
  ValeSet = nes.sprite_set(Always, FisherArt, PuddleArt, TuskerArt, JayArt, SnapperArt);
  ForestSet = nes.sprite_set(Always, PuffcapArt, WaspArt, BurrArt, SpiderlingArt);
  CaveSet = nes.sprite_set(Always, BlockArt, BatArt, MoleArt, NipperArt, OozeArt, DripArt, SnapperArt);
  GrottoSet = nes.sprite_set(Always, HermitArt);
  TowerSet = nes.sprite_set(Always, BlockArt, SentryArt, ShadeArt, HexerArt, CogArt);
  SpiderSet = nes.sprite_set(Always, SpiderArt, ThreadArt, SpiderlingArt);
  CrabSet = nes.sprite_set(Always, CrabArt);
  OwlSet = nes.sprite_set(Always, OwlArt);

  { A sound that matters is not cut off by a lesser one. }
  Urgent = 1;

implementation

end.
