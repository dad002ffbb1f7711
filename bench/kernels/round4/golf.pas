{ Crazy golf: the caddie tries several strokes over slopes, sand and water, and plays the one that ends nearest. }
program CrazyGolf;
{$I ../port.inc}
const
  Scale = 16;
  TileSize = 16 * Scale;
type
  TGround = (Green, Rough, Sand, Water, Fence, SlopeUp, SlopeDown, SlopeLeft, SlopeRight);
  TOutcome = (Rolling, Stopped, Splashed, Holed);
  TVector = record
    X, Y: integer;
  end;
  TBall = record
    Pos, Vel: TVector;
    State: TOutcome;
  end;
var
  Course: array[0..11, 0..15] of TGround;
  Ball: TBall;
  Cup: TVector;
  Strokes, Bounces, Hole, Shot, R, C, Wobble: integer;

function Vec(X, Y: integer): TVector;
begin
  Result.X := X;
  Result.Y := Y;
end;

function Clamp(Value, Least, Most: integer): integer;
begin
  if Value < Least then Result := Least
  else if Value > Most then Result := Most
  else Result := Value;
end;

function Distance(A, B: TVector): integer;
var
  DX, DY: integer;
begin
  DX := abs(A.X - B.X);
  DY := abs(A.Y - B.Y);
  if DX > DY then Result := DX + DY div 2 else Result := DY + DX div 2;
end;

function GroundAt(X, Y: integer): TGround;
begin
  Result := Course[Y div TileSize, X div TileSize];
end;

procedure Slow(var Speed: integer; Drag: integer);
begin
  Speed := Speed - Speed * Drag div 32;
  if Speed > 0 then dec(Speed)
  else if Speed < 0 then inc(Speed);
end;

procedure Roll(var B: TBall);
var
  Drag: integer;

  procedure Bounce(var Speed: integer);
  begin
    Speed := -(Speed * 3 div 4);
    inc(Bounces);
  end;

begin
  with B do
  begin
    if GroundAt(Pos.X + Vel.X, Pos.Y) = Fence then Bounce(Vel.X) else Pos.X := Pos.X + Vel.X;
    if GroundAt(Pos.X, Pos.Y + Vel.Y) = Fence then Bounce(Vel.Y) else Pos.Y := Pos.Y + Vel.Y;
    Drag := 2;
    case GroundAt(Pos.X, Pos.Y) of
      Rough: Drag := 5;
      Sand: Drag := 11;
      Water: State := Splashed;
      SlopeUp: Vel.Y := Vel.Y - 5;
      SlopeDown: Vel.Y := Vel.Y + 5;
      SlopeLeft: Vel.X := Vel.X - 5;
      SlopeRight: Vel.X := Vel.X + 5;
    end;
    Slow(Vel.X, Drag);
    Slow(Vel.Y, Drag);
    if State = Rolling then
      if Distance(Pos, Cup) < 5 * Scale then State := Holed
      else if abs(Vel.X) + abs(Vel.Y) < 12 then State := Stopped;
  end;
end;

function Played(B: TBall; Stroke: TVector): TBall;
var
  Time: integer;
begin
  B.Vel := Stroke;
  B.State := Rolling;
  Time := 0;
  while (B.State = Rolling) and (Time < 40) do
  begin
    Roll(B);
    inc(Time);
  end;
  Result := B;
end;

procedure TakeShot;
var
  Aim: TVector;
  Trial, Best: TBall;
  Side, Miss, BestMiss: integer;
begin
  Aim := Vec(Clamp((Cup.X - Ball.Pos.X) div 10, -150, 150), Clamp((Cup.Y - Ball.Pos.Y) div 10, -150, 150));
  Best := Ball;
  BestMiss := 9999;
  for Side := -1 to 1 do
  begin
    Trial := Played(Ball, Vec(Aim.X - Side * Aim.Y div 3 + Wobble, Aim.Y + Side * Aim.X div 3 - Wobble));
    case Trial.State of
      Holed: Miss := 0;
      Splashed: Miss := 9999;
    else
      Miss := Distance(Trial.Pos, Cup);
    end;
    if Miss < BestMiss then
    begin
      BestMiss := Miss;
      Best := Trial;
    end;
  end;
  Ball := Best;
  inc(Strokes);
end;

procedure BuildHole;
var
  Pick: integer;
begin
  for R := 0 to 11 do
    for C := 0 to 15 do
    begin
      Pick := Rand mod 32;
      if (R = 0) or (R = 11) or (C = 0) or (C = 15) then Course[R, C] := Fence
      else if Pick <= ord(SlopeRight) then Course[R, C] := TGround(Pick)
      else Course[R, C] := Green;
    end;
  Course[9, 2] := Green;
  Course[2, 13] := Green;
  Ball.Pos := Vec(2 * TileSize + 128, 9 * TileSize + 128);
  Ball.State := Stopped;
  Cup := Vec(13 * TileSize + 128, 2 * TileSize + 128);
end;

begin
  for Hole := 1 to 2 do
  begin
    BuildHole;
    for Shot := 1 to 3 do
      if Ball.State <> Holed then
      begin
        Wobble := Rand mod 16 - 8;
        StartCount;
        TakeShot;
        StopCount;
        MixWord(Ball.Pos.X);
        MixWord(Ball.Pos.Y);
        MixWord(Bounces);
      end;
    Mix(Strokes);
  end;
  Finish;
end.
