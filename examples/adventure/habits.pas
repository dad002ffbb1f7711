{ How each kind of enemy behaves. A habit runs once a frame, after the creature's Timer has counted down, and chooses
  its Frame. }
unit Habits;

interface

uses Assets, Bodies, Creatures, Hero, Motes, Stage;

procedure Behave(var Who: TCreature);

implementation

const
  Arc: array[0..11] of byte = (0, 3, 5, 7, 8, 9, 9, 8, 7, 5, 3, 1);
  { Where a way starts in a sheet with two frames each for south, north and east. }
  FirstFrame: array[TWay] of byte = (0, 2, 4, 4);

{ Walks a little, and rests a little. }
procedure Wander(var Who: TCreature; Speed: shortfixed);
begin
  with Who do
    if Phase <> Moving then
    begin
      if Timer > 0 then exit;
      Go(AnyWay, Speed);
      Enter(Moving, 30 + nes.random(32));
    end
    else if (Timer = 0) or not Walk then
      Enter(Resting, 20 + nes.random(32));
end;

{ Puddles and drips squat, and then jump at Wren. Gives the pose. }
function Hop(var Who: TCreature): byte;
begin
  with Who do
  begin
    if Phase = Moving then
    begin
      Walk;
      Lift := Arc[Timer div 2];
      if Timer = 0 then Enter(Resting, 30 + nes.random(32));
      exit(2);
    end;
    if Timer = 0 then
    begin
      if Sees(72) then Chase(1) else Go(AnyWay, 0.75);
      Enter(Moving, 2 * length(Arc));
    end;
    Result := ord(Timer < 12);
  end;
end;

{ Charges when Wren is in line, and is dazed if it hits a wall. }
procedure BeTusker(var Who: TCreature);
begin
  with Who do
  begin
    case Phase of
      Warning: if Timer = 0 then Enter(Attacking, 50);
      Attacking: if not Walk then Enter(Dazed, 70) else if Timer = 0 then Enter(Dazed, 30);
      Dazed: if Timer = 0 then Enter(Resting, 0);
    else
      Wander(Who, 0.5);
      if Sees(80) and ((abs(floor(X) - floor(Wren.X)) < 8) or (abs(floor(Y) - floor(Wren.Y)) < 8)) then
      begin
        Go(WayTo(Wren), 2.25);
        Enter(Warning, 24);
      end;
    end;
    Frame := TuskerArt[FirstFrame[Facing] + ord(Phase = Moving) and Beat(8) + ord(Phase in [Warning, Attacking]) and Beat(2)];
  end;
end;

{ Perches until Wren comes close, and then swoops through her. }
procedure BeJay(var Who: TCreature);
begin
  with Who do
  begin
    case Phase of
      Resting: if (Timer = 0) and Sees(56) then Enter(Warning, 24);
      Warning:
        begin
          Lift := 6 - Timer div 4;
          if Timer > 0 then exit;
          Chase(1.75);
          Enter(Attacking, 56);
        end;
    else
      Glide;
      if (Timer = 0) and (nes.cell_flags(floor(X), floor(Y)) and Ground = 0) then
      begin
        Lift := 0;
        Enter(Resting, 40);
      end;
    end;
    if Phase = Resting then Frame := JayArt[0] else Frame := JayArt[1 + Beat(4)];
  end;
end;

{ Comes up from the water to spit. }
procedure BeSnapper(var Who: TCreature);
begin
  with Who do
  begin
    if Phase <> Attacking then
    begin
      if Phase = Resting then Enter(Hidden, Timer + 60);
      IsSeen := Timer < 40;
      Frame := SnapperArt[Beat(8)];
      if Timer = 0 then Enter(Attacking, 80);
      exit;
    end;
    Frame := SnapperArt[2 + ord(Timer in [25..50])];
    if (Timer = 40) and Sees(96) then Spit(Who, AngleTo(Wren), 1.5);
    if Timer = 0 then Enter(Hidden, 130);
  end;
end;

{ Swells, and lets out a spore to each corner. }
procedure BePuffcap(var Who: TCreature);
begin
  with Who do
  begin
    if Phase = Warning then
    begin
      Frame := PuffcapArt[2 * Beat(4)];
      if Timer < 4 then Spit(Who, 32 + 64 * Timer, 1);
      if Timer = 0 then Enter(Resting, 60);
      exit;
    end;
    Frame := PuffcapArt[Beat(16)];
    if (Phase = Moving) and (Timer = 0) and Sees(64) then Enter(Warning, 40) else Wander(Who, 0.375);
  end;
end;

{ Circles Wren, hangs still, and darts. }
procedure BeWasp(var Who: TCreature);
begin
  with Who do
  begin
    Lift := 4;
    Frame := WaspArt[Beat(2)];
    if Phase in [Moving, Attacking] then Glide;
    if (Phase = Moving) and (Timer mod 16 = 0) then
    begin
      Aim(AngleTo(Wren) + 64 - 40 * ord(not Sees(48)), 1);
      if X < Wren.X then Facing := East else Facing := West;
    end;
    if Timer > 0 then exit;
    case Phase of
      Moving: Enter(Warning, 28);
      Warning:
        begin
          Chase(2.25);
          Enter(Attacking, 30);
        end;
    else
      Stop;
      Enter(Moving, 90 + nes.random(64));
    end;
  end;
end;

{ Rolls on a slant, and bounces off walls. }
procedure BeBurr(var Who: TCreature);
begin
  with Who do
  begin
    Frame := BurrArt[Beat(4)];
    if Phase = Moving then
      Walk
    else if Timer = 0 then
    begin
      Aim(32 + 64 * nes.random(4), 1.25);
      Phase := Moving;
    end;
  end;
end;

{ Scuttles in short bursts, mostly at Wren. }
procedure BeSpiderling(var Who: TCreature);
begin
  with Who do
    if Phase = Moving then
    begin
      Frame := SpiderlingArt[Beat(2)];
      if not Walk or (Timer = 0) then Enter(Resting, 24 + nes.random(32));
    end
    else
    begin
      Frame := SpiderlingArt[0];
      if Timer > 0 then exit;
      if nes.random(4) = 0 then Go(AnyWay, 1.75) else Go(WayTo(Wren), 1.75);
      Enter(Moving, 16);
    end;
end;

{ Flutters on a wavering course, which Count holds, and roosts. }
procedure BeBat(var Who: TCreature);
begin
  with Who do
    if Phase = Moving then
    begin
      Frame := BatArt[1 + Beat(4)];
      if not Glide then Count := AngleTo(Wren);
      if Timer mod 16 = 0 then
      begin
        Count := byte(Count + nes.random(96) - 48);
        Aim(Count, 1.25);
      end;
      if Timer = 0 then Enter(Resting, 60);
    end
    else
    begin
      Frame := BatArt[0];
      if Timer > 0 then exit;
      Count := AngleTo(Wren);
      Enter(Moving, 161);
    end;
end;

{ Tunnels after Wren, and can be hit only when it comes up. }
procedure BeMole(var Who: TCreature);
begin
  with Who do
    if Phase = Attacking then
    begin
      Frame := MoleArt[2 + ord(Timer in [10..70])];
      if Timer = 0 then Enter(Hidden, 140);
    end
    else
    begin
      if Phase = Resting then Enter(Hidden, Timer + 90);
      Frame := MoleArt[Beat(8)];
      if Timer = 0 then Enter(Attacking, 80)
      else if Timer < 24 then Frame := MoleArt[Beat(2)]
      else if Timer mod 16 = 0 then Chase(0.75)
      else Walk;
    end;
end;

{ Quick sideways, and slow up and down. }
procedure BeNipper(var Who: TCreature);
begin
  with Who do
  begin
    Frame := NipperArt[Beat(8)];
    Walk;
    if Timer > 0 then exit;
    if abs(floor(Y) - floor(Wren.Y)) < 12 then
      if X < Wren.X then Head(East, 1.5) else Head(West, 1.5)
    else if Y < Wren.Y then Head(South, 0.375) else Head(North, 0.375);
    Timer := 40;
  end;
end;

{ Creeps after Wren without a pause. It splits when it is beaten. }
procedure BeOoze(var Who: TCreature);
begin
  with Who do
  begin
    Frame := OozeArt[Beat(16)];
    Walk;
    if Timer > 0 then exit;
    Chase(0.375);
    Timer := 32;
  end;
end;

{ Marches behind its shield, and is slow to turn. }
procedure BeSentry(var Who: TCreature);
begin
  with Who do
  begin
    if (Phase = Moving) and not Walk then Stop;
    if Timer = 0 then
      if Phase = Moving then
        Enter(Resting, 40)
      else
      begin
        Go(WayTo(Wren), 0.625);
        Enter(Moving, 60);
      end;
    Frame := SentryArt[FirstFrame[Facing] + ord(Phase = Moving) and Beat(8)];
  end;
end;

{ Drifts through anything, but only while Wren looks away. }
procedure BeShade(var Who: TCreature);
begin
  with Who do
  begin
    Lift := 3;
    Frame := ShadeArt[2];
    if WayTo(Wren) = Opposite[Wren.Facing] then exit;
    Frame := ShadeArt[Beat(8)];
    Glide;
    if Timer > 0 then exit;
    Chase(0.875);
    Timer := 20;
  end;
end;

{ Appears somewhere in the room, casts, and is gone again. }
procedure BeHexer(var Who: TCreature);
begin
  with Who do
  begin
    Frame := HexerArt[ord((Phase = Attacking) and (Timer in [50..80]))];
    if Phase = Attacking then
    begin
      if Timer = 60 then Spit(Who, AngleTo(Wren), 1.75);
      if Timer = 0 then Enter(Hidden, 90);
      exit;
    end;
    if Timer = 0 then Enter(Attacking, 110);
    if Phase <> Hidden then exit;
    IsSeen := (Timer < 30) and odd(Timer);
    if Timer <> 30 then exit;
    Place(ViewX + WallThickness + 8 + 16 * nes.random(12), ViewY + WallThickness + 8 + 16 * nes.random(9));
    if Sees(32) or (nes.cell_flags(floor(X), floor(Y)) and Ground <> 0) then inc(Timer);
  end;
end;

{ Runs straight, and turns right at each wall. Nothing harms it. }
procedure BeCog(var Who: TCreature);
const
  RightOf: array[TWay] of TWay = (West, East, South, North);
begin
  with Who do
  begin
    Frame := CogArt[Clock div 4 mod 3];
    Head(Facing, 1.25);
    if not Walk then Facing := RightOf[Facing];
  end;
end;

procedure Behave(var Who: TCreature);
begin
  with Who do
    case Kind of
      Ringer: Frame := RingerArt[Beat(32)];
      Smith: Frame := SmithArt[Beat(16)];
      Trader: Frame := TraderArt[Beat(32)];
      Herbalist: Frame := HerbalistArt[Beat(32)];
      Guard: Frame := GuardArt[Beat(64)];
      Fisher: Frame := FisherArt[Beat(64)];
      Hermit: Frame := HermitArt[Beat(32)];
      Child, Hen:
        begin
          if not Sees(24) then Wander(Who, 0.5);
          if Kind = Child then Frame := ChildArt[Beat(8)] else Frame := HenArt[ord(Phase = Resting) and Beat(8)];
        end;
      Puddle: Frame := PuddleArt[Hop(Who)];
      Drip: Frame := DripArt[Hop(Who)];
      Tusker: BeTusker(Who);
      Jay: BeJay(Who);
      Snapper: BeSnapper(Who);
      Puffcap: BePuffcap(Who);
      Wasp: BeWasp(Who);
      Burr: BeBurr(Who);
      Spiderling: BeSpiderling(Who);
      Bat: BeBat(Who);
      Mole: BeMole(Who);
      Nipper: BeNipper(Who);
      Ooze: BeOoze(Who);
      Sentry: BeSentry(Who);
      Shade: BeShade(Who);
      Hexer: BeHexer(Who);
      Cog: BeCog(Who);
    end;
end;

end.
