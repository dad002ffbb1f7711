{ The sword, the sling and the pots of powder. }
unit Weapons;

interface

uses Assets, Bodies, Crowd, Hero, Motes, Progress, Puzzles, Stage, Things;

procedure PutWeaponsAway;
procedure SwingSword;
procedure UseTool;
procedure StepWeapons;
procedure DrawWeapons;

implementation

type
  TBladePose = record
    Frame: nes.sprite_frame;
    X, Y: shortint;
    Flags: byte;
  end;

const
  SwingFrames = 14;
  BothFlips = nes.flip_x or nes.flip_y;
  { The start of a swing, and its end. }
  BladePoses: array[TWay, boolean] of TBladePose = (
    ((Frame: SwordArt[1]; X: -11; Y: 6; Flags: BothFlips), (Frame: SwordArt[0]; X: 0; Y: 13; Flags: nes.flip_y)),
    ((Frame: SwordArt[3]; X: 12; Y: -13; Flags: 0), (Frame: SwordArt[0]; X: 3; Y: -22; Flags: 0)),
    ((Frame: SwordArt[1]; X: 12; Y: -11; Flags: 0), (Frame: SwordArt[2]; X: 14; Y: -1; Flags: 0)),
    ((Frame: SwordArt[1]; X: -12; Y: -11; Flags: nes.flip_x), (Frame: SwordArt[2]; X: -14; Y: -1; Flags: nes.flip_x)));

  FuseFrames = 70;
  { A blast looks at one of the nine cells around it in each of its frames. }
  BlastFrames = 9;

var
  Stone, Pot: TBody;
  StoneWay: TWay;
  { Each is 0 while there is none. }
  StoneLife, Fuse: byte;

procedure PutWeaponsAway;
begin
  StoneLife := 0;
  Fuse := 0;
end;

procedure SwingSword;
begin
  if Tale.Bag * [Sword, StarSword] = [] then exit;
  Wren.Strike(Swinging, SwingFrames);
  nes.play_sfx(Audio.Sword);
end;

procedure UseTool;
begin
  if (Tale.Tool = Sling) and (StoneLife = 0) then
  begin
    Stone.Place(floor(Wren.X), floor(Wren.Y));
    StoneWay := Wren.Facing;
    Stone.Head(StoneWay, 4);
    StoneLife := 30;
    nes.play_sfx(Audio.Shot);
  end
  else if (Tale.Tool = Powder) and (Fuse = 0) then
  begin
    Pot.Place(Wren.AheadX(10), Wren.AheadY(10));
    Fuse := FuseFrames + BlastFrames;
    nes.play_sfx(Audio.MenuMove);
  end
  else
    exit;
  Wren.Strike(Throwing, 8);
end;

{ Bushes and jars come back on the next visit. Cracked rock does not. }
procedure HitCell(X, Y: integer; Blow: TBlow);
var
  Flags, Index: byte;
begin
  Flags := nes.cell_flags(X, Y);
  X := X and not 15 + 8;
  Y := Y and not 15 + 8;
  if (Flags and Vale.Brittle <> 0) and (Blow <> Pebble) then
  begin
    nes.remove_cell(X, Y, ForNow);
    PuffWithLuck(X, Y, 2);
    nes.play_sfx(Audio.Hit);
  end
  else if (Flags and Vale.Cracked <> 0) and (Blow = Blast) then
    nes.remove_cell(X, Y)
  else if Flags and Vale.Shut <> 0 then
  begin
    Index := ThingAt(X, Y);
    if (Index <> Nothing) and (Thing[Index].Kind = Vale.Gong) then RingGong(Index);
  end;
end;

procedure StepSword;
begin
  if Wren.Timer in [6..11] then HitAt(Wren.AheadX(14), Wren.AheadY(14), 3, Blade, Wren.Facing);
  if Wren.Timer = 5 then HitCell(Wren.AheadX(15), Wren.AheadY(15), Blade);
end;

procedure StepStone;
begin
  dec(StoneLife);
  Stone.Fly;
  if nes.cell_flags(floor(Stone.X), floor(Stone.Y)) and Vale.Solid <> 0 then
    HitCell(floor(Stone.X), floor(Stone.Y), Pebble)
  else if not HitAt(floor(Stone.X), floor(Stone.Y), 0, Pebble, StoneWay) then
    exit;
  StoneLife := 0;
end;

procedure StepPot;
begin
  dec(Fuse);
  if Fuse = BlastFrames then
  begin
    nes.play_sfx(Audio.Bomb, Urgent);
    nes.set_brightness(2);
    nes.start_fade(0, 2);
    HitAt(floor(Pot.X), floor(Pot.Y), 16, Blast, Wren.Facing);
    if Pot.IsNear(floor(Wren.X), floor(Wren.Y), 16) then Wren.Hurt(2, Pot.WayTo(Wren));
  end
  else if Fuse < BlastFrames then
    HitCell(floor(Pot.X) + 16 * (Fuse mod 3 - 1), floor(Pot.Y) + 16 * (Fuse div 3 - 1), Blast);
end;

procedure StepWeapons;
begin
  if Wren.Pose = Swinging then StepSword;
  if StoneLife > 0 then StepStone;
  if Fuse > 0 then StepPot;
end;

procedure DrawWeapons;
begin
  if Wren.Pose = Swinging then
    with BladePoses[Wren.Facing, Wren.Timer < 10] do DrawAt(Frame, floor(Wren.X) + X, floor(Wren.Y) + Y, Flags);
  if StoneLife > 0 then DrawAt(SmallArt[4], floor(Stone.X), floor(Stone.Y) - 3);
  if Fuse > BlastFrames then
    DrawAt(TreasureArt[ord(Powder)], floor(Pot.X), floor(Pot.Y) - 2, ord(Fuse < 40) * nes.use_palette(Fuse div 4 mod 2))
  else if Fuse > 0 then
    DrawAt(BlastArt[(BlastFrames - Fuse) div 3], floor(Pot.X), floor(Pot.Y) - 2);
end;

end.
