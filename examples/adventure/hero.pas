{ Wren: how she walks, is hurt and looks. }
unit Hero;

interface

uses Assets, Bodies, Progress, Stage;

type
  TPose = (Walking, Swinging, Throwing, Reeling, Cheering, Fallen);

  THero = object(TBody)
    Facing: TWay;
    Pose: TPose;
    { Frames left in the pose, and of safety after a hit. }
    Timer, Safety: byte;
    { Frames for which she has walked, and has leant on something. }
    Stride, Leaning: byte;
    Prize: TTreasure;
    procedure Arrive(AtX, AtY: integer; Way: TWay);
    procedure Strike(NewPose: TPose; Frames: byte);
    procedure Cheer(Treasure: TTreasure);
    procedure Hurt(Quarters: byte; Way: TWay);
    procedure Step;
    procedure StepBack;
    { The point that she faces, so far away. }
    function AheadX(Distance: byte): integer;
    function AheadY(Distance: byte): integer;
    procedure Draw;
  private
    LastX, LastY: fixed;
    function Walls: byte;
    procedure Walk;
    procedure RoundCorner;
  end;

var
  Wren: THero;

implementation

const
  Pace = 1.375;
  { Whole pixels, so that both axes step together and the picture does not jitter. }
  SlantPace = 1;
  Steps: array[TWay, 0..3] of nes.sprite_frame = (
    (WrenArt[0], WrenArt[1], WrenArt[2], WrenArt[3]), (WrenArt[4], WrenArt[5], WrenArt[6], WrenArt[7]),
    (WrenArt[8], WrenArt[9], WrenArt[10], WrenArt[11]), (WrenArt[8], WrenArt[9], WrenArt[10], WrenArt[11]));
  { The arm drawn back, and stretched out. }
  Blows: array[TWay, boolean] of nes.sprite_frame = (
    (WrenArt[12], WrenArt[13]), (WrenArt[14], WrenArt[15]), (WrenArt[16], WrenArt[17]), (WrenArt[16], WrenArt[17]));
  ArmsUp = WrenArt[18];
  Wincing = WrenArt[19];
  Slumped = WrenArt[20];

procedure THero.Arrive(AtX, AtY: integer; Way: TWay);
begin
  Self := default(THero);
  Place(AtX, AtY);
  Facing := Way;
end;

procedure THero.Strike(NewPose: TPose; Frames: byte);
begin
  Pose := NewPose;
  Timer := Frames;
  Leaning := 0;
  Stop;
end;

procedure THero.Cheer(Treasure: TTreasure);
begin
  Strike(Cheering, 1);
  Safety := 0;
  Prize := Treasure;
  Tale.Gain(Treasure);
end;

procedure THero.Hurt(Quarters: byte; Way: TWay);
begin
  if (Safety > 0) or (Pose in [Cheering, Fallen]) then exit;
  if Coat in Tale.Bag then Quarters := Quarters div 2;
  Tale.Health := nes.max(Tale.Health - Quarters, 0);
  nes.play_sfx(Audio.Hurt, Urgent);
  Safety := 70;
  Strike(Reeling, 10);
  Head(Way, 2.5);
end;

function THero.Walls: byte;
begin
  Result := Vale.Solid or Vale.Water;
  if not (Waders in Tale.Bag) then Result := Result or Vale.Shallows;
end;

{ Walking into the corner of a wall, she slips round it. }
procedure THero.RoundCorner;
var
  Side: TWay;
begin
  for Side in TWay do
    if (Side <> Facing) and (Side <> Opposite[Facing])
      and (nes.cell_flags(AheadX(8) + Foot * WayX[Side], AheadY(8) + Foot * WayY[Side]) and Walls = 0) then
    begin
      Head(Side, 1);
      if MoveAcross(Walls) and MoveUpOrDown(Walls) then Leaning := 0;
      exit;
    end;
end;

procedure THero.Walk;
var
  Across, Down: shortint;
  IsFree: boolean;
begin
  Across := nes.controller_x(1);
  Down := nes.controller_y(1);
  if (Across = 0) and (Down = 0) then
  begin
    Stride := 0;
    Leaning := 0;
    exit;
  end;
  inc(Stride);
  { On a slant she keeps the way that she faced, if it is one of the two. }
  if (Across * WayX[Facing] <= 0) and (Down * WayY[Facing] <= 0) then
    if Across > 0 then Facing := East else if Across < 0 then Facing := West
    else if Down > 0 then Facing := South else Facing := North;
  if (Across = 0) or (Down = 0) then
    Head(Facing, Pace)
  else
  begin
    if Across > 0 then SpeedX := SlantPace else SpeedX := -SlantPace;
    if Down > 0 then SpeedY := SlantPace else SpeedY := -SlantPace;
  end;
  IsFree := MoveAcross(Walls);
  if MoveUpOrDown(Walls) and IsFree or (Across <> 0) and (Down <> 0) then
    Leaning := 0
  else
  begin
    inc(Leaning);
    RoundCorner;
  end;
end;

procedure THero.Step;
begin
  LastX := X;
  LastY := Y;
  if Safety > 0 then dec(Safety);
  if Pose = Walking then
    Walk
  else
  begin
    MoveAcross(Walls);
    MoveUpOrDown(Walls);
    dec(Timer);
    if Timer = 0 then
      if Tale.Health = 0 then Pose := Fallen else Pose := Walking;
  end;
  if nes.cell_flags(floor(X), floor(Y)) and Tower.Spikes <> 0 then Hurt(2, Opposite[Facing]);
end;

procedure THero.StepBack;
begin
  X := LastX;
  Y := LastY;
end;

function THero.AheadX(Distance: byte): integer;
begin
  Result := floor(X);
  if Facing = East then Result += Distance else if Facing = West then Result -= Distance;
end;

function THero.AheadY(Distance: byte): integer;
begin
  Result := floor(Y);
  if Facing = South then Result += Distance else if Facing = North then Result -= Distance;
end;

procedure THero.Draw;
var
  Frame: nes.sprite_frame;
begin
  case Pose of
    Walking: Frame := Steps[Facing, byte(Stride + 7) div 8 mod 4];
    Swinging, Throwing: Frame := Blows[Facing, Timer < 10];
    Reeling: Frame := Wincing;
    Cheering: Frame := ArmsUp;
  else
    Frame := Slumped;
  end;
  if (Safety and 2 = 0) or (Pose >= Reeling) then DrawAt(Frame, floor(X), floor(Y) - 6, FlipFor[Facing]);
  if Pose = Cheering then DrawAt(TreasureArt[nes.min(ord(Prize), ord(Purse))], floor(X), floor(Y) - 25);
end;

end.
