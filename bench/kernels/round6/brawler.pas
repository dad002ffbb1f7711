{ A street fight: special moves read from a history of buttons, hit boxes, knock-back and a depth-sorted draw order. }
program Brawler;
{$I ../port.inc}
const
  FighterCount = 5;
  HistorySize = 8;
type
  TButton = (Back, Ahead, Crouch, Strike);
  TButtons = set of TButton;
  TPose = (Standing, Jab, Sweep, Uppercut, Reeling, Floored);
  TRect = record
    Left, Top, Right, Bottom: integer;
  end;
  TPoseInfo = record
    Frames, HitFrame, Damage, Push: integer;
    Fist: TRect;
  end;
  TFighter = record
    X, Depth, Facing, Slide, Health, Clock: integer;
    Pose: TPose;
  end;
  TCombo = record
    Keys: array[1..3] of TButton;
    Gives: TPose;
  end;
const
  Poses: array[TPose] of TPoseInfo = (
    (Frames: 0; HitFrame: 0; Damage: 0; Push: 0; Fist: (Left: 0; Top: 0; Right: 0; Bottom: 0)),
    (Frames: 4; HitFrame: 2; Damage: 5; Push: 3; Fist: (Left: 4; Top: -28; Right: 22; Bottom: -20)),
    (Frames: 7; HitFrame: 4; Damage: 9; Push: 5; Fist: (Left: -12; Top: -8; Right: 28; Bottom: 0)),
    (Frames: 9; HitFrame: 3; Damage: 16; Push: 8; Fist: (Left: 2; Top: -44; Right: 20; Bottom: -16)),
    (Frames: 5; HitFrame: 0; Damage: 0; Push: 0; Fist: (Left: 0; Top: 0; Right: 0; Bottom: 0)),
    (Frames: 14; HitFrame: 0; Damage: 0; Push: 0; Fist: (Left: 0; Top: 0; Right: 0; Bottom: 0)));
  Torso: TRect = (Left: -7; Top: -32; Right: 7; Bottom: 0);
  Combos: array[1..2] of TCombo = ((Keys: (Ahead, Crouch, Ahead); Gives: Uppercut),
    (Keys: (Crouch, Back, Back); Gives: Sweep));
var
  Fighters: array[1..FighterCount] of TFighter;
  Order: array[1..FighterCount] of integer;
  History: array[0..HistorySize - 1] of TButtons;
  Pad: TButtons;
  Newest, Luck, Knockouts, Frame, N: integer;

function Placed(Box: TRect; const F: TFighter): TRect;
begin
  if F.Facing > 0 then
  begin
    Result.Left := F.X + Box.Left;
    Result.Right := F.X + Box.Right;
  end
  else
  begin
    Result.Left := F.X - Box.Right;
    Result.Right := F.X - Box.Left;
  end;
  Result.Top := F.Depth + Box.Top;
  Result.Bottom := F.Depth + Box.Bottom;
end;

function Overlap(const A, B: TRect): boolean;
begin
  Overlap := (A.Left < B.Right) and (B.Left < A.Right) and (A.Top < B.Bottom) and (B.Top < A.Bottom);
end;

procedure Adopt(var F: TFighter; NewPose: TPose);
begin
  F.Pose := NewPose;
  F.Clock := 0;
end;

function Entered(const Combo: TCombo): boolean;
var
  Age, Key: integer;
begin
  Key := 3;
  for Age := 1 to HistorySize - 1 do
    if (Key > 0) and (Combo.Keys[Key] in History[(Newest + HistorySize - Age) mod HistorySize]) then Key := Key - 1;
  Entered := Key = 0;
end;

procedure ControlHero(var F: TFighter);
var
  C: integer;
begin
  Newest := (Newest + 1) mod HistorySize;
  History[Newest] := Pad;
  if F.Pose <> Standing then exit;
  if Strike in Pad then
  begin
    Adopt(F, Jab);
    for C := 1 to 2 do
      if Entered(Combos[C]) then Adopt(F, Combos[C].Gives);
  end
  else if Back in Pad then F.Facing := -F.Facing
  else if Ahead in Pad then F.X := F.X + 3 * F.Facing;
end;

procedure ControlThug(var F: TFighter; Number: integer);
var
  Gap, Lane: integer;
begin
  if F.Pose <> Standing then exit;
  Gap := Fighters[1].X - F.X;
  Lane := Fighters[1].Depth + (Frame div 16 + Number) mod 4 * 3 - 4;
  if Gap < 0 then F.Facing := -1 else F.Facing := 1;
  if F.Depth < Lane then inc(F.Depth)
  else if F.Depth > Lane then dec(F.Depth);
  if abs(Gap) > 20 then F.X := F.X + 2 * F.Facing
  else if Luck mod 32 = Number then Adopt(F, Jab);
end;

procedure LandBlow(Attacker: integer);
var
  Fist: TRect;
  V: integer;
begin
  Fist := Placed(Poses[Fighters[Attacker].Pose].Fist, Fighters[Attacker]);
  for V := 1 to FighterCount do
    with Fighters[V] do
      if ((V = 1) <> (Attacker = 1)) and (Pose <> Floored) and (abs(Depth - Fighters[Attacker].Depth) < 8)
        and Overlap(Fist, Placed(Torso, Fighters[V])) then
      begin
        Health := Health - Poses[Fighters[Attacker].Pose].Damage;
        Slide := Poses[Fighters[Attacker].Pose].Push * Fighters[Attacker].Facing;
        if Health > 0 then Adopt(Fighters[V], Reeling)
        else
        begin
          Adopt(Fighters[V], Floored);
          Health := 40;
          inc(Knockouts);
        end;
      end;
end;

procedure Animate(Number: integer);
begin
  with Fighters[Number] do
  begin
    X := X + Slide;
    Slide := Slide * 3 div 4;
    if X < 32 then X := 32;
    if X > 480 then X := 480;
    if Pose <> Standing then
    begin
      inc(Clock);
      if Clock = Poses[Pose].HitFrame then LandBlow(Number);
      if Clock = Poses[Pose].Frames then Pose := Standing;
    end;
  end;
end;

procedure SortByDepth;
var
  I, Kept: integer;
  Swapped: boolean;
begin
  repeat
    Swapped := false;
    for I := 1 to FighterCount - 1 do
      if Fighters[Order[I]].Depth < Fighters[Order[I + 1]].Depth then
      begin
        Kept := Order[I];
        Order[I] := Order[I + 1];
        Order[I + 1] := Kept;
        Swapped := true;
      end;
  until not Swapped;
end;

begin
  for N := 1 to FighterCount do
  begin
    Order[N] := N;
    Fighters[N].X := 190 + Rand div 2;
    Fighters[N].Depth := 150 + Rand mod 32;
    Fighters[N].Facing := 1;
    Fighters[N].Health := 40;
  end;
  for Frame := 1 to 220 do
  begin
    Luck := Rand;
    Pad := [TButton(Luck div 64)];
    StartCount;
    ControlHero(Fighters[1]);
    for N := 2 to FighterCount do ControlThug(Fighters[N], N);
    for N := 1 to FighterCount do Animate(N);
    SortByDepth;
    StopCount;
    for N := 1 to FighterCount do
      with Fighters[Order[N]] do MixWord(X + Health * 256 + ord(Pose));
  end;
  Mix(Knockouts);
  Finish;
end.
