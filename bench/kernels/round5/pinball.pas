{ Three pinballs in 8.8 fixed point bounce off round bumpers, slanted rails and flippers, for a decimal score. }
program Pinball;
{$I ../port.inc}
const
  TopSpeed = 1500;
type
  TBall = record
    X, Y: word;
    VX, VY: smallint;
  end;
  TBumper = record
    X, Y, Radius, Tens: byte;
  end;
  { A rail falls one pixel in two; NX and NY are its normal in sixteenths. }
  TRail = record
    Left, Right, Top: byte;
    NX, NY: shortint;
    Button: byte;
  end;
const
  Bumpers: array[0..4] of TBumper = ((X: 90; Y: 70; Radius: 16; Tens: 5), (X: 160; Y: 66; Radius: 16; Tens: 5),
    (X: 126; Y: 104; Radius: 18; Tens: 9), (X: 66; Y: 130; Radius: 12; Tens: 2),
    (X: 188; Y: 130; Radius: 12; Tens: 2));
  Rails: array[0..3] of TRail = ((Left: 32; Right: 87; Top: 160; NX: 7; NY: -14; Button: 0),
    (Left: 168; Right: 223; Top: 160; NX: -7; NY: -14; Button: 0),
    (Left: 88; Right: 121; Top: 188; NX: 7; NY: -14; Button: 1),
    (Left: 134; Right: 167; Top: 188; NX: -7; NY: -14; Button: 2));
var
  Balls: array[0..2] of TBall;
  Digits: array[0..5] of byte;
  Lit, Buttons, Plunger, Drained, Frame, N: byte;

procedure AddScore(Place, Amount: byte);
begin
  while (Amount > 0) and (Place <= High(Digits)) do
  begin
    inc(Digits[Place], Amount);
    Amount := 0;
    if Digits[Place] > 9 then
    begin
      dec(Digits[Place], 10);
      Amount := 1;
    end;
    inc(Place);
  end;
end;

function Limited(Speed: smallint): smallint;
begin
  if Speed > TopSpeed then Result := TopSpeed
  else if Speed < -TopSpeed then Result := -TopSpeed
  else Result := Speed;
end;

function Reflect(var B: TBall; NX, NY: shortint; Kick: byte): boolean;
var
  Into: smallint;
begin
  Into := (B.VX div 16 * NX + B.VY div 16 * NY) div 16;
  Result := Into < 0;
  if not Result then exit;
  Into := Kick - Into - Into div 2;
  B.VX := Limited(B.VX + Into * NX);
  B.VY := Limited(B.VY + Into * NY);
end;

procedure HitBumpers(var B: TBall);
var
  I: byte;
  DX, DY: smallint;
begin
  for I := 0 to High(Bumpers) do
    with Bumpers[I] do
    begin
      DY := hi(B.Y) - Y;
      if abs(DY) >= Radius then continue;
      DX := hi(B.X) - X;
      if (abs(DX) >= Radius) or (DX * DX + DY * DY >= Radius * Radius) then continue;
      if Reflect(B, DX * 16 div Radius, DY * 16 div Radius, 30) then
      begin
        AddScore(1, Tens);
        Lit := Lit or (1 shl I);
        if Lit = $1F then
        begin
          AddScore(3, 5);
          Lit := 0;
        end;
      end;
    end;
end;

procedure HitRails(var B: TBall);
var
  I, Surface, Kick: byte;
begin
  for I := 0 to High(Rails) do
    with Rails[I] do
      if (hi(B.X) >= Left) and (hi(B.X) <= Right) then
      begin
        if NX > 0 then Surface := Top + (hi(B.X) - Left) shr 1 else Surface := Top + (Right - hi(B.X)) shr 1;
        if (hi(B.Y) >= Surface) and (hi(B.Y) < Surface + 12) then
        begin
          B.Y := word(Surface) shl 8;
          if Buttons and Button <> 0 then Kick := 90 else Kick := 0;
          if Reflect(B, NX, NY, Kick) then AddScore(0, 1);
        end;
      end;
end;

procedure Serve(var B: TBall);
begin
  B.X := $4000 + Plunger * 128;
  B.Y := $2800;
  B.VX := (Plunger and 15) * 64 - 480;
  B.VY := 0;
end;

procedure MoveBall(var B: TBall);
begin
  B.VY := Limited(B.VY + 28);
  B.X := word(B.X + B.VX);
  B.Y := word(B.Y + B.VY);
  if hi(B.X) < 40 then Reflect(B, 16, 0, 4)
  else if hi(B.X) > 215 then Reflect(B, -16, 0, 4);
  if hi(B.Y) < 32 then Reflect(B, 0, 16, 0)
  else if hi(B.Y) < 150 then HitBumpers(B)
  else if hi(B.Y) < 224 then HitRails(B)
  else
  begin
    inc(Drained);
    Serve(B);
  end;
end;

begin
  for N := 0 to 2 do
  begin
    Plunger := Rand;
    Serve(Balls[N]);
  end;
  for Frame := 1 to 200 do
  begin
    Buttons := Rand;
    Plunger := Rand;
    StartCount;
    for N := 0 to 2 do MoveBall(Balls[N]);
    StopCount;
    for N := 0 to 2 do MixWord(Balls[N].X xor Balls[N].Y);
  end;
  for N := 0 to 5 do Mix(Digits[N]);
  Mix(Drained);
  Finish;
end.
