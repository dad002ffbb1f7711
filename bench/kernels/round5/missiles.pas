{ City defence: warheads and rockets follow straight lines a pixel at a time, and round blasts grow and chain. }
program Missiles;
{$I ../port.inc}
const
  Warheads = 10;
  Tracks = 14;
  Blasts = 8;
  GroundY = 200;
  CityX: array[0..7] of byte = (20, 48, 76, 104, 152, 180, 208, 236);
  Radius: array[1..16] of byte = (2, 4, 6, 8, 10, 12, 14, 15, 16, 16, 15, 13, 11, 8, 5, 2);
type
  TTrack = record
    X, Y, Major, Minor, Error, Left: byte;
    StepX, StepY: shortint;
    Steep: boolean;
  end;
var
  Track: array[0..Tracks - 1] of TTrack;
  BlastX, BlastY, BlastAge: array[0..Blasts - 1] of byte;
  Ruins, Luck, Origin, Frame, N: byte;
  Score: word;

function Gap(A, B: byte): byte;
begin
  if A >= B then Result := A - B else Result := B - A;
end;

procedure Aim(var T: TTrack; X0, Y0, X1, Y1: byte);
var
  Across, Along: byte;
begin
  Across := Gap(X0, X1);
  Along := Gap(Y0, Y1);
  with T do
  begin
    X := X0;
    Y := Y0;
    if X1 < X0 then StepX := -1 else StepX := 1;
    if Y1 < Y0 then StepY := -1 else StepY := 1;
    Steep := Along > Across;
    if Steep then
    begin
      Major := Along;
      Minor := Across;
    end
    else
    begin
      Major := Across;
      Minor := Along;
    end;
    Error := Major shr 1;
    Left := Major;
  end;
end;

{ True when the track has reached its end. }
function Follow(var T: TTrack; Pixels: byte): boolean;
begin
  with T do
    repeat
      if Error < Minor then
      begin
        inc(Error, Major - Minor);
        inc(X, StepX);
        inc(Y, StepY);
      end
      else
      begin
        dec(Error, Minor);
        if Steep then inc(Y, StepY) else inc(X, StepX);
      end;
      dec(Left);
      dec(Pixels);
    until (Left = 0) or (Pixels = 0);
  Result := T.Left = 0;
end;

procedure Detonate(X, Y: byte);
var
  B: byte;
begin
  for B := 0 to Blasts - 1 do
    if BlastAge[B] = 0 then
    begin
      BlastX[B] := X;
      BlastY[B] := Y;
      BlastAge[B] := 1;
      break;
    end;
end;

function InBlast(X, Y: byte): boolean;
var
  B, R, DX, DY: byte;
begin
  for B := 0 to Blasts - 1 do
    if BlastAge[B] <> 0 then
    begin
      R := Radius[BlastAge[B]];
      DX := Gap(X, BlastX[B]);
      if DX > R then continue;
      DY := Gap(Y, BlastY[B]);
      if (DY <= R) and (DX * DX + DY * DY <= R * R) then exit(true);
    end;
  Result := false;
end;

procedure MoveWarheads;
var
  I, City: byte;
begin
  for I := 0 to Warheads - 1 do
    with Track[I] do
      if Left = 0 then
      begin
        if Luck < 64 then Aim(Track[I], Origin, 16, CityX[Luck and 7], GroundY);
        Luck := Luck or 64;
      end
      else if Follow(Track[I], 3) then
      begin
        Detonate(X, Y);
        for City := 0 to 7 do
          if CityX[City] = X then Ruins := Ruins or (1 shl City);
      end
      else if InBlast(X, Y) then
      begin
        Left := 0;
        inc(Score, 25);
        Detonate(X, Y);
      end;
end;

function Lowest: byte;
var
  I, Depth: byte;
begin
  Result := $FF;
  Depth := 50;
  for I := 0 to Warheads - 1 do
    if (Track[I].Left > 30) and (Track[I].Y > Depth) and (Track[I].Y < 160) then
    begin
      Depth := Track[I].Y;
      Result := I;
    end;
end;

procedure MoveRockets;
var
  I, Target: byte;
begin
  for I := Warheads to Tracks - 1 do
    if Track[I].Left <> 0 then
    begin
      if Follow(Track[I], 10) then Detonate(Track[I].X, Track[I].Y);
    end
    else if Frame and 15 = (I - Warheads) * 4 then
    begin
      Target := Lowest;
      if Target <> $FF then Aim(Track[I], 128, GroundY, Track[Target].X, Track[Target].Y + 30);
    end;
end;

procedure AgeBlasts;
var
  B: byte;
begin
  for B := 0 to Blasts - 1 do
    if BlastAge[B] = High(Radius) then BlastAge[B] := 0
    else if BlastAge[B] <> 0 then inc(BlastAge[B]);
end;

begin
  for Frame := 1 to 120 do
  begin
    Luck := Rand;
    Origin := Rand;
    StartCount;
    MoveWarheads;
    MoveRockets;
    AgeBlasts;
    StopCount;
    for N := 0 to Tracks - 1 do Mix(Track[N].X xor Track[N].Y);
    MixWord(Score);
    Mix(Ruins);
  end;
  Finish;
end.
