{ A submarine's radar finds the bearing and range of each ship, and lights a fading blip when the sweep passes it. }
program Radar;
{$I ../port.inc}
const
  Ships = 12;
  Reach = 1000;
  { Thirty-seconds of a right angle, for a slope in sixteenths. }
  ArcTangent: array[0..16] of byte = (0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 16);
type
  TVector = record
    X, Y: smallint;
  end;
  TBlip = record
    X, Y, Glow, Range: byte;
  end;
var
  Ship, Course: array[0..Ships - 1] of TVector;
  Blip: array[0..Ships - 1] of TBlip;
  Sub: TVector;
  Sweep, Frame, K: byte;

function Bearing(const V: TVector): byte;
var
  AX, AY: word;
begin
  AX := Abs(V.X);
  AY := Abs(V.Y);
  if AX or AY = 0 then Exit(0);
  if AX >= AY then Result := ArcTangent[AY * 16 div AX]
  else Result := 32 - ArcTangent[AX * 16 div AY];
  if V.X < 0 then Result := 64 - Result;
  if V.Y < 0 then Result := (128 - Result) and 127;
end;

function Root(N: word): byte;
var
  Gap: word;
begin
  Result := 0;
  Gap := 1;
  while N >= Gap do
  begin
    Dec(N, Gap);
    Inc(Gap, 2);
    Inc(Result);
  end;
end;

procedure Scan;
var
  I: byte;
  Offset: TVector;
begin
  Sweep := (Sweep + 8) and 127;
  Inc(Sub.X, 3);
  for I := 0 to Ships - 1 do
  begin
    Inc(Ship[I].X, Course[I].X);
    Inc(Ship[I].Y, Course[I].Y);
    Offset.X := Ship[I].X - Sub.X;
    Offset.Y := Ship[I].Y - Sub.Y;
    with Blip[I] do
      if (Abs(Offset.X) < Reach) and (Abs(Offset.Y) < Reach) and (Bearing(Offset) and $78 = Sweep) then
      begin
        X := 128 + Offset.X div 16;
        Y := 120 + Offset.Y div 16;
        Range := Root(Sqr(X - 128) + Sqr(Y - 120));
        Glow := 12;
      end
      else if Glow > 0 then Dec(Glow);
  end;
end;

begin
  for K := 0 to Ships - 1 do
  begin
    Ship[K].X := Rand * 8 - 1024;
    Ship[K].Y := Rand * 8 - 1024;
    Course[K].X := Rand and 15 - 8;
    Course[K].Y := Rand and 15 - 8;
  end;
  for Frame := 1 to 70 do
  begin
    StartCount;
    Scan;
    StopCount;
    for K := 0 to Ships - 1 do
      with Blip[K] do MixWord(X + Y + Glow + Range);
  end;
  Finish;
end.
