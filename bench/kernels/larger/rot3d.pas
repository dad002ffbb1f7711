{ Turns 16 points about three axes with signed 8.8 products, projects them and culls faces. }
program Rot3d;
{$I ../port.inc}
const
  Sine: array[0..63] of smallint = (0, 25, 50, 74, 98, 121, 142, 162, 181, 198, 213, 226, 237, 245, 251, 255, 256, 255, 251, 245, 237, 226, 213, 198, 181, 162, 142, 121, 98, 74, 50, 25, 0, -25, -50, -74, -98, -121, -142, -162, -181, -198, -213, -226, -237, -245, -251, -255, -256, -255, -251, -245, -237, -226, -213, -198, -181, -162, -142, -121, -98, -74, -50, -25);
type
  TVec = record
    X, Y, Z: smallint;
  end;
var
  Model: array[0..15] of TVec;
  ScreenX, ScreenY: array[0..15] of smallint;
  Pass, N, A1, A2, A3, Facing: byte;

procedure Turn(var U, V: smallint; Angle: byte);
var
  S, C, T: smallint;
begin
  S := Sine[Angle and 63];
  C := Sine[(Angle + 16) and 63];
  T := SarLongint(longint(U) * C - longint(V) * S, 8);
  V := SarLongint(longint(U) * S + longint(V) * C, 8);
  U := T;
end;

procedure Draw(Pitch, Yaw, Roll: byte);
var
  I: byte;
  P: TVec;
  Depth: smallint;
begin
  for I := 0 to 15 do
  begin
    P := Model[I];
    Turn(P.Y, P.Z, Pitch);
    Turn(P.X, P.Z, Yaw);
    Turn(P.X, P.Y, Roll);
    Depth := P.Z + 400;
    ScreenX[I] := 128 + smallint(P.X * 128) div Depth;
    ScreenY[I] := 120 + smallint(P.Y * 128) div Depth;
  end;
  Facing := 0;
  for I := 0 to 13 do
    if smallint((ScreenX[I + 1] - ScreenX[I]) * (ScreenY[I + 2] - ScreenY[I])) >
      smallint((ScreenY[I + 1] - ScreenY[I]) * (ScreenX[I + 2] - ScreenX[I])) then inc(Facing);
end;

begin
  for N := 0 to 15 do
  begin
    Model[N].X := smallint(RandWord) div 256;
    Model[N].Y := smallint(RandWord) div 256;
    Model[N].Z := smallint(RandWord) div 256;
  end;
  for Pass := 1 to 6 do
  begin
    A1 := Rand; A2 := Rand; A3 := Rand;
    StartCount;
    Draw(A1, A2, A3);
    StopCount;
    for N := 0 to 15 do
    begin
      MixWord(word(ScreenX[N]));
      MixWord(word(ScreenY[N]));
    end;
    Mix(Facing);
  end;
  Finish;
end.
