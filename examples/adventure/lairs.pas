{ The three bosses. Each sleeps until its shutter closes, and is harmed only while it is dazed: the spider by pebbles,
  the crab by powder and the owl by gongs. At half health each grows fiercer. }
unit Lairs;

interface

uses Assets, Bodies, Creatures, Hero, Motes, Puzzles, Stage, Talk, Things;

const
  LairSets: array[Spider..Owl] of nes.sprite_set = (SpiderSet, CrabSet, OwlSet);

var
  IsFighting: boolean;

procedure BeBoss(var Who: TCreature);
procedure DrawThread(const Who: TCreature);

implementation

const
  { How far down its room a boss keeps. }
  Perch = 60;

function IsFierce(const Who: TCreature): boolean;
begin
  Result := Who.Health <= Species[Who.Kind].Health div 2;
end;

{ Three missiles at Wren, one in each of the timer's last frames. }
procedure SpitFan(const Who: TCreature);
begin
  if Who.Timer < 3 then Spit(Who, Who.AngleTo(Wren) + 20 * Who.Timer - 20, 1.5);
end;

{ True once it is back. }
function Climb(var Who: TCreature): boolean;
begin
  Result := floor(Who.Y) <= ViewY + Perch;
  if not Result then Who.Y -= 1.5;
end;

{ Swings from side to side and spits. Above Wren, it drops on her. }
procedure BeSpider(var Who: TCreature);
begin
  with Who do
  begin
    Frame := SpiderArt[Beat(8)];
    case Phase of
      Moving:
        begin
          Glide;
          SpitFan(Who);
          if Timer = 0 then Timer := 110;
          if (Timer in [20..60]) and (abs(floor(X) - floor(Wren.X)) < 8) then Enter(Warning, 30);
        end;
      Warning:
        begin
          Frame := SpiderArt[Beat(2)];
          Head(South, 3);
          if Timer = 0 then Phase := Attacking;
        end;
      Attacking: if not Glide then Phase := Returning;
      Dazed:
        begin
          Frame := SpiderArt[2];
          if Timer > 120 then Y += 2;
          if Timer > 0 then exit;
          Phase := Returning;
          if CountOf(Spiderling) < 1 + ord(IsFierce(Who)) then AddCreature(Spiderling, floor(X), floor(Y), Nothing);
        end;
    else
      if not Climb(Who) then exit;
      Head(TWay(ord(East) + nes.random(2)), 1 + ord(IsFierce(Who)) / 2);
      Enter(Moving, 90);
    end;
  end;
end;

procedure DrawThread(const Who: TCreature);
var
  At: integer;
begin
  if Who.Phase in [Dazed, Dying] then exit;
  At := floor(Who.Y) - 36;
  repeat
    DrawAt(ThreadArt[0], floor(Who.X), At);
    At -= 16;
  until At < ViewY;
end;

{ Sidles into line with Wren, and rushes at her. Where it stops, it throws up spray. }
procedure BeCrab(var Who: TCreature);
begin
  with Who do
  begin
    Frame := CrabArt[Beat(8)];
    case Phase of
      Moving:
        begin
          if Timer mod 32 = 0 then
            if X < Wren.X then Head(East, 0.75) else Head(West, 0.75);
          Glide;
          if IsFierce(Who) and (Timer = 64) then Spit(Who, AngleTo(Wren), 1.75);
          if Timer = 0 then Enter(Warning, 40);
        end;
      Warning:
        begin
          Frame := CrabArt[2];
          if Timer > 0 then exit;
          Chase(2.5);
          Enter(Attacking, 36);
        end;
      Attacking: if not Glide or (Timer = 0) then Enter(Resting, 50);
      Resting:
        begin
          if Timer in [44..49] then Spit(Who, 43 * Timer, 1.25);
          if Timer = 0 then Phase := Returning;
        end;
      Dazed:
        begin
          Frame := CrabArt[3];
          if Timer = 0 then Phase := Returning;
        end;
    else
      if Climb(Who) then Enter(Moving, 129);
    end;
  end;
end;

{ Flies to and fro, throws feathers, and swoops after every second volley. Count has the volleys. }
procedure BeOwl(var Who: TCreature);
begin
  with Who do
  begin
    Frame := OwlArt[Beat(8)];
    Lift := 6 + 2 * Beat(8);
    case Phase of
      Moving:
        begin
          Glide;
          SpitFan(Who);
          if Timer > 0 then exit;
          inc(Count);
          if odd(Count) then Timer := 90 - 30 * ord(IsFierce(Who)) else Enter(Warning, 50);
        end;
      Warning:
        begin
          Frame := OwlArt[Beat(2)];
          if Timer > 0 then exit;
          Chase(2.5 + ord(IsFierce(Who)) / 2);
          Enter(Attacking, 50);
        end;
      Attacking:
        begin
          Frame := OwlArt[1];
          if not Glide or (Timer = 0) then Phase := Returning;
        end;
      Dazed:
        begin
          Frame := OwlArt[3];
          Lift := 0;
          if Timer > 0 then exit;
          Phase := Returning;
          SilenceGongs(Origin);
        end;
    else
      if not Climb(Who) then exit;
      Head(TWay(ord(East) + nes.random(2)), 1.25);
      Enter(Moving, 70);
    end;
  end;
end;

{ The doorway behind Wren, in the middle of the room's south wall. }
procedure SetShutter(IsClosed: boolean);
var
  Side: byte;
  X, Y: integer;
begin
  Y := ViewY + ViewHeight - WallThickness;
  for Side := 0 to 1 do
  begin
    X := ViewX + ViewWidth div 2 - 16 * Side;
    if IsClosed then nes.set_cell(X, Y, Cave.Bars, ForNow) else nes.restore_cell(X, Y, ForNow);
  end;
  IsFighting := IsClosed;
end;

procedure Sleep(var Who: TCreature);
begin
  case Who.Kind of
    Spider: Who.Frame := SpiderArt[0];
    Crab: Who.Frame := CrabArt[0];
    Owl: Who.Frame := OwlArt[2];
  end;
  if not IsInView(floor(Wren.X), floor(Wren.Y), -WallThickness - 8) then exit;
  SetShutter(true);
  nes.stop_music;
  if Who.Kind = Owl then Tell(OwlFace, Script.OwlWakes);
  nes.play_sample(Roar, Urgent);
  PlayTune(Audio.Boss);
  Who.Enter(Returning, 0);
end;

procedure Perish(var Who: TCreature);
begin
  with Who do
  begin
    Flash := Timer mod 8;
    if Timer mod 8 = 0 then
    begin
      Puff(floor(X) - 20 + nes.random(40), floor(Y) - 24 + nes.random(40));
      nes.play_sfx(Audio.EnemyDefeated);
    end;
    if Timer > 0 then exit;
    if Kind = Owl then Tell(OwlFace, Script.OwlYields);
    Kind := Nobody;
    SetShutter(false);
    Finish(Origin);
    PlayTune(Areas[Area].Music);
  end;
end;

procedure BeBoss(var Who: TCreature);
begin
  if not IsFighting then Sleep(Who)
  else if Who.Phase = Dying then Perish(Who)
  else
    case Who.Kind of
      Spider: BeSpider(Who);
      Crab: BeCrab(Who);
      Owl: BeOwl(Who);
    end;
end;

end.
