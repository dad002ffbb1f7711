{ The people, enemies and bosses that are near Wren, and what they have in common. }
unit Creatures;

interface

uses Assets, Bodies, Hero, Stage, Things;

type
  TKind = (Nobody, Ringer, Smith, Trader, Herbalist, Guard, Child, Fisher, Hermit, Hen,
    Puddle, Tusker, Jay, Snapper, Puffcap, Wasp, Burr, Spiderling, Bat, Mole, Nipper, Ooze, Drip, Sentry, Shade, Hexer, Cog,
    Spider, Crab, Owl);

  { Tag is its class in Tiled. Harm counts quarters of a heart. Size is how near it must be to touch, and Rise how far
    the middle of its picture is above its feet. }
  TSpecies = record
    Tag, Health, Harm, Size, Rise: byte;
  end;

  { Each kind has its own use for these. All start in the first, and cannot be touched in the last two. }
  TPhase = (Resting, Moving, Warning, Attacking, Returning, Dazed, Hidden, Dying);

  TCreature = object(TBody)
    Kind: TKind;
    { The thing on the map that it came from. }
    Origin: byte;
    Health: byte;
    Phase: TPhase;
    { Frames left in the phase, and of flashing after a hit. }
    Timer, Flash: byte;
    Count: byte;
    Facing, Knocked: TWay;
    Frame: nes.sprite_frame;
    IsSeen: boolean;
    { How far it is above the ground. }
    Lift: byte;
    procedure Enter(NewPhase: TPhase; Frames: byte);
    procedure Go(Way: TWay; Speed: shortfixed);
    procedure Chase(Speed: shortfixed);
    { Each is false if something was in the way, and then turns the speed round. }
    function Walk: boolean;
    function Glide: boolean;
    function Sees(Reach: byte): boolean;
    procedure Draw;
  private
    function Travel(Walls: byte): boolean;
  end;

const
  People = [Ringer..Hen];
  Bosses = [Spider..Owl];

  Species: array[Ringer..Owl] of TSpecies = (
    (Tag: Houses.Ringer; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Houses.Smith; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Houses.Trader; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Houses.Herbalist; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Village.Guard; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Village.Child; Health: 0; Harm: 0; Size: 10; Rise: 6),
    (Tag: Vale.Fisher; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Cave.Hermit; Health: 0; Harm: 0; Size: 11; Rise: 6),
    (Tag: Village.Hen; Health: 0; Harm: 0; Size: 8; Rise: 2),
    (Tag: Vale.Puddle; Health: 2; Harm: 2; Size: 9; Rise: 2),
    (Tag: Vale.Tusker; Health: 6; Harm: 4; Size: 10; Rise: 2),
    (Tag: Vale.Jay; Health: 2; Harm: 2; Size: 9; Rise: 2),
    (Tag: Vale.Snapper; Health: 2; Harm: 2; Size: 9; Rise: 2),
    (Tag: Forest.Puffcap; Health: 4; Harm: 2; Size: 10; Rise: 2),
    (Tag: Forest.Wasp; Health: 2; Harm: 2; Size: 8; Rise: 2),
    (Tag: Forest.Burr; Health: 4; Harm: 2; Size: 9; Rise: 2),
    (Tag: Forest.Spiderling; Health: 3; Harm: 2; Size: 9; Rise: 2),
    (Tag: Cave.Bat; Health: 2; Harm: 2; Size: 8; Rise: 2),
    (Tag: Cave.Mole; Health: 4; Harm: 4; Size: 9; Rise: 2),
    (Tag: Cave.Nipper; Health: 6; Harm: 4; Size: 10; Rise: 2),
    (Tag: Cave.Ooze; Health: 6; Harm: 4; Size: 12; Rise: 5),
    (Tag: Nothing; Health: 2; Harm: 2; Size: 9; Rise: 2),
    (Tag: Tower.Sentry; Health: 8; Harm: 4; Size: 10; Rise: 6),
    (Tag: Tower.Shade; Health: 6; Harm: 4; Size: 9; Rise: 2),
    (Tag: Tower.Hexer; Health: 6; Harm: 4; Size: 9; Rise: 6),
    (Tag: Tower.Cog; Health: 1; Harm: 4; Size: 10; Rise: 0),
    (Tag: Forest.Spider; Health: 22; Harm: 4; Size: 17; Rise: 6),
    (Tag: Cave.Crab; Health: 28; Harm: 4; Size: 19; Rise: 2),
    (Tag: Tower.Owl; Health: 48; Harm: 6; Size: 16; Rise: 8));

  Ground = Vale.Solid or Vale.Water or Vale.Shallows;

var
  Creature: array[0..5] of TCreature;

procedure ClearCreatures;
{ False if there is no room for another. }
function AddCreature(Kind: TKind; X, Y: integer; Origin: byte): boolean;
function CountOf(Kind: TKind): byte;

{ 0 and 1 in turn, for so many frames each. }
function Beat(Frames: byte): byte;

implementation

procedure ClearCreatures;
var
  Index: byte;
begin
  for Index := 0 to high(Creature) do Creature[Index].Kind := Nobody;
end;

function AddCreature(Kind: TKind; X, Y: integer; Origin: byte): boolean;
var
  Index: byte;
begin
  for Index := 0 to high(Creature) do
    if Creature[Index].Kind = Nobody then
    begin
      Creature[Index] := default(TCreature);
      Creature[Index].Place(X, Y);
      Creature[Index].Kind := Kind;
      Creature[Index].Origin := Origin;
      Creature[Index].Health := Species[Kind].Health;
      Creature[Index].Timer := 30 + nes.random(32);
      exit(true);
    end;
  Result := false;
end;

function CountOf(Kind: TKind): byte;
var
  Index: byte;
begin
  Result := 0;
  for Index := 0 to high(Creature) do
    if Creature[Index].Kind = Kind then inc(Result);
end;

function Beat(Frames: byte): byte; inline;
begin
  Result := Clock div Frames mod 2;
end;

procedure TCreature.Enter(NewPhase: TPhase; Frames: byte);
begin
  Phase := NewPhase;
  Timer := Frames;
end;

procedure TCreature.Go(Way: TWay; Speed: shortfixed);
begin
  Facing := Way;
  Head(Way, Speed);
end;

procedure TCreature.Chase(Speed: shortfixed);
begin
  Aim(AngleTo(Wren), Speed);
  if SpeedX < 0 then Facing := West else Facing := East;
end;

{ Nothing follows Wren through a room's doorways. }
function TCreature.Travel(Walls: byte): boolean;
const
  Inset = WallThickness + Foot;
var
  IsShutIn: boolean;
begin
  Result := true;
  IsShutIn := Areas[Area].HasRooms;
  if IsShutIn and (byte(floor(X + SpeedX) - ViewX - Inset) >= ViewWidth - 2 * Inset)
    or (Walls <> 0) and not MoveAcross(Walls) then
  begin
    SpeedX := -SpeedX;
    Result := false;
  end
  else if Walls = 0 then
    X += SpeedX;
  if IsShutIn and (byte(floor(Y + SpeedY) - ViewY - Inset) >= ViewHeight - 2 * Inset)
    or (Walls <> 0) and not MoveUpOrDown(Walls) then
  begin
    SpeedY := -SpeedY;
    Result := false;
  end
  else if Walls = 0 then
    Y += SpeedY;
end;

function TCreature.Walk: boolean;
begin
  Result := Travel(Ground);
end;

function TCreature.Glide: boolean;
begin
  Result := Travel(0);
end;

function TCreature.Sees(Reach: byte): boolean;
begin
  Result := IsNear(floor(Wren.X), floor(Wren.Y), Reach);
end;

procedure TCreature.Draw;
var
  Flags: byte;
begin
  if not IsSeen then exit;
  Flags := FlipFor[Facing];
  if Flash > 0 then Flags := Flags or nes.use_palette(Flash div 2 mod 4);
  DrawAt(Frame, floor(X), floor(Y) - Species[Kind].Rise - Lift, Flags);
end;

end.
