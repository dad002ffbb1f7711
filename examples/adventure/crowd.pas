{ Runs the creatures: wakes those that Wren comes near, lets them act and touch her, and deals out her blows. }
unit Crowd;

interface

uses Assets, Bodies, Creatures, Habits, Hero, Lairs, Motes, Progress, Puzzles, Stage, Things;

type
  TBlow = (Blade, Pebble, Blast);

procedure Wake(Index: byte);
{ Out of doors: wakes what is about to come into view, looking at a few things each frame. }
procedure WakeAhead;
procedure SendAllHome;
procedure StepCrowd;
{ Those that stand behind Wren, or the others. }
procedure DrawCrowd(AreBehind: boolean);
{ True if the blow met something. }
function HitAt(X, Y: integer; Reach: byte; Blow: TBlow; Way: TWay): boolean;

implementation

const
  FlashFrames = 20;
  KnockFrames = 8;
  LeavingMargin = 48;

var
  NextToWake: byte;

procedure Wake(Index: byte);
var
  Kind: TKind;
begin
  if Thing[Index].State <> Waiting then exit;
  for Kind := low(Species) to high(Species) do
    if Species[Kind].Tag = Thing[Index].Kind then
    begin
      if Kind in Bosses then
      begin
        if not IsShut(Thing[Index].Opens) then exit;
        nes.use_sprites(LairSets[Kind]);
      end;
      if Kind = Hermit then nes.use_sprites(GrottoSet);
      if AddCreature(Kind, Thing[Index].X, Thing[Index].Y, Index) then Thing[Index].State := Awake;
      exit;
    end;
end;

{ Things wake in the ring of cells around those that may be in view. }
procedure WakeAhead;
const
  RingWidth = ViewWidth div 16 + 2;
  RingHeight = ViewHeight div 16 + 2;
var
  Turn, Left, Top, Across, Down: byte;
begin
  Left := byte(word(ViewX) div 16 - 1);
  Top := byte(word(ViewY) div 16 - 1);
  for Turn := 1 to 6 do
  begin
    if NextToWake >= LastThing then NextToWake := 0 else inc(NextToWake);
    Across := byte(Thing[NextToWake].Column - Left);
    Down := byte(Thing[NextToWake].Row - Top);
    if (Across <= RingWidth) and (Down <= RingHeight) and ((Across in [0, RingWidth]) or (Down in [0, RingHeight])) then
      Wake(NextToWake);
  end;
end;

procedure SendHome(var Who: TCreature);
begin
  if (Who.Kind <> Nobody) and (Who.Origin <> Nothing) then Thing[Who.Origin].State := Waiting;
  Who.Kind := Nobody;
end;

procedure SendAllHome;
var
  Index: byte;
begin
  for Index := 0 to high(Creature) do SendHome(Creature[Index]);
end;

{ An ooze is done only when both of its drips are. }
procedure Defeat(var Who: TCreature);
var
  Index: byte;
begin
  nes.play_sfx(Audio.EnemyDefeated);
  if Who.Kind = Ooze then
  begin
    Puff(floor(Who.X), floor(Who.Y));
    Who.Kind := Drip;
    Who.Health := Species[Drip].Health;
    AddCreature(Drip, floor(Who.X), floor(Who.Y), Who.Origin);
    exit;
  end;
  PuffWithLuck(floor(Who.X), floor(Who.Y), 6);
  Who.Kind := Nobody;
  if Who.Origin = Nothing then exit;
  for Index := 0 to high(Creature) do
    if (Creature[Index].Kind <> Nobody) and (Creature[Index].Origin = Who.Origin) then exit;
  Finish(Who.Origin);
end;

{ It slides away from the blow, and then goes on as it was going. }
procedure Recoil(var Who: TCreature);
var
  Across, Down: shortfixed;
begin
  Across := Who.SpeedX;
  Down := Who.SpeedY;
  Who.Head(Who.Knocked, 2.5);
  Who.Walk;
  Who.SpeedX := Across;
  Who.SpeedY := Down;
end;

procedure Step(var Who: TCreature);
begin
  with Who do
  begin
    if Flash > 0 then dec(Flash);
    if (Flash >= FlashFrames - KnockFrames) and not (Kind in Bosses) then
    begin
      Recoil(Who);
      if (Health = 0) and (Flash = FlashFrames - KnockFrames) then Defeat(Who);
      exit;
    end;
    if Timer > 0 then dec(Timer);
    IsSeen := true;
    if Kind in Bosses then BeBoss(Who) else Behave(Who);
    if Kind = Nobody then exit;
    if Sees(Species[Kind].Size) then
    begin
      if Kind in People then Wren.StepBack
      else if Phase < Dazed then Wren.Hurt(Species[Kind].Harm, WayTo(Wren));
    end
    else if (Clock mod 8 = 0) and not IsInView(floor(X), floor(Y), LeavingMargin) then
      SendHome(Who);
  end;
end;

procedure StepCrowd;
var
  Index: byte;
begin
  for Index := 0 to high(Creature) do
    if Creature[Index].Kind <> Nobody then Step(Creature[Index]);
end;

procedure DrawCrowd(AreBehind: boolean);
var
  Index: byte;
begin
  for Index := 0 to high(Creature) do
    with Creature[Index] do
      if (Kind <> Nobody) and ((floor(Y) <= floor(Wren.Y)) = AreBehind) then
      begin
        if Kind = Spider then DrawThread(Creature[Index]);
        Draw;
      end;
end;

function IsGuarded(const Who: TCreature; Blow: TBlow; Way: TWay): boolean;
begin
  case Who.Kind of
    Sentry: Result := (Blow <> Blast) and (Way = Opposite[Who.Facing]);
    Nipper: Result := Blow = Pebble;
    Cog: Result := true;
    Spider..Owl: Result := Who.Phase <> Dazed;
  else
    Result := false;
  end;
end;

{ The spider falls at the third pebble, which its Count keeps. }
procedure Parry(var Who: TCreature; Blow: TBlow);
begin
  nes.play_sfx(Clink);
  if IsFighting and ((Who.Kind = Spider) and (Blow = Pebble) and (Who.Phase = Moving) or (Who.Kind = Crab) and (Blow = Blast)) then
  begin
    nes.play_sfx(Audio.Hit);
    Who.Flash := FlashFrames;
    inc(Who.Count);
    if (Who.Kind = Crab) or (Who.Count mod 3 = 0) then Who.Enter(Dazed, 140);
  end;
end;

procedure Wound(var Who: TCreature; Blow: TBlow; Way: TWay);
const
  Harm: array[TBlow] of byte = (2, 1, 4);
var
  Amount: byte;
begin
  Amount := Harm[Blow];
  if (Blow = Blade) and (StarSword in Tale.Bag) then Amount *= 2;
  Who.Health := nes.max(Who.Health - Amount, 0);
  Who.Flash := FlashFrames;
  Who.Knocked := Way;
  nes.play_sfx(Audio.Hit);
  if (Who.Health > 0) or not (Who.Kind in Bosses) then exit;
  Who.Enter(Dying, 120);
  nes.stop_music;
  nes.play_sample(Roar, Urgent);
end;

function HitAt(X, Y: integer; Reach: byte; Blow: TBlow; Way: TWay): boolean;
var
  Index: byte;
begin
  Result := false;
  for Index := 0 to high(Creature) do
    if (Creature[Index].Kind >= Puddle) and (Creature[Index].Flash = 0) and (Creature[Index].Phase < Hidden)
      and Creature[Index].IsNear(X, Y, Reach + Species[Creature[Index].Kind].Size) then
    begin
      Result := true;
      if IsGuarded(Creature[Index], Blow, Way) then Parry(Creature[Index], Blow) else Wound(Creature[Index], Blow, Way);
    end;
end;

end.
