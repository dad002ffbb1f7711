{ Little workers march over a one-bit landscape: they climb, fall, turn, dig, tunnel and build stairs. }
program Marchers;
{$I ../port.inc}
const
  Pitch = 16;
  Depth = 48;
  Crowd = 12;
  Mask: array[0..7] of byte = ($80, $40, $20, $10, $08, $04, $02, $01);
type
  TJob = (Gone, Walking, Falling, Digging, Tunnelling, Building, Blocking);
  PMarcher = ^TMarcher;
  TMarcher = record
    Job: TJob;
    X, Y, Count: byte;
    Way: shortint;
  end;
var
  Land: array[0..Depth - 1, 0..Pitch - 1] of byte;
  Folk: array[0..Crowd - 1] of TMarcher;
  Me: PMarcher;
  Lost, Command, Frame, N, K: byte;

function Solid(X, Y: byte): boolean;
begin
  Result := (X >= Pitch * 8) or (Land[Y, X shr 3] and Mask[X and 7] <> 0);
end;

procedure Paint(X, Y: byte; Earth: boolean);
begin
  if X >= Pitch * 8 then exit;
  if Earth then Land[Y, X shr 3] := Land[Y, X shr 3] or Mask[X and 7]
  else Land[Y, X shr 3] := Land[Y, X shr 3] and not Mask[X and 7];
end;

procedure Take(Job: TJob);
begin
  Me^.Job := Job;
  Me^.Count := 0;
end;

function Barred(X: byte): boolean;
var
  I: byte;
begin
  for I := 0 to Crowd - 1 do
    if (Folk[I].Job = Blocking) and (Folk[I].X = X) and (byte(Folk[I].Y - Me^.Y + 3) < 7) then exit(true);
  Result := false;
end;

procedure Walk;
var
  Ahead, Rise: byte;
begin
  Ahead := byte(Me^.X + Me^.Way);
  Rise := 0;
  while (Rise < 4) and Solid(Ahead, Me^.Y - Rise) do inc(Rise);
  if (Rise = 4) or (Me^.Y - Rise < 6) or Barred(Ahead) then Me^.Way := -Me^.Way
  else
  begin
    Me^.X := Ahead;
    dec(Me^.Y, Rise);
    if not Solid(Ahead, Me^.Y + 1) then Take(Falling);
  end;
end;

procedure Fall;
var
  I: byte;
begin
  for I := 1 to 2 do
    if Me^.Y >= Depth - 2 then Take(Gone)
    else if Solid(Me^.X, Me^.Y + 1) then
    begin
      Take(Walking);
      exit;
    end
    else inc(Me^.Y);
end;

procedure Dig;
var
  I: byte;
begin
  for I := 0 to 4 do Paint(byte(Me^.X + I - 2), Me^.Y + 1, false);
  inc(Me^.Y);
  inc(Me^.Count);
  if (Me^.Count = 6) or (Me^.Y >= Depth - 2) or not Solid(Me^.X, Me^.Y + 1) then Take(Falling);
end;

procedure Tunnel;
var
  Ahead, I: byte;
begin
  Ahead := byte(Me^.X + Me^.Way);
  inc(Me^.Count);
  if (Ahead >= Pitch * 8) or (Me^.Count = 12) or not Solid(Me^.X, Me^.Y + 1) then Take(Falling)
  else
  begin
    for I := 0 to 5 do Paint(Ahead, Me^.Y - I, false);
    Me^.X := Ahead;
  end;
end;

procedure Build;
var
  X, I: byte;
begin
  X := Me^.X;
  for I := 1 to 3 do
  begin
    X := byte(X + Me^.Way);
    Paint(X, Me^.Y, true);
  end;
  X := byte(Me^.X + Me^.Way * 2);
  inc(Me^.Count);
  if (Me^.Count = 8) or (Me^.Y <= 6) or Solid(X, Me^.Y - 1) then Take(Walking)
  else
  begin
    Me^.X := X;
    dec(Me^.Y);
  end;
end;

procedure Update;
var
  I: byte;
begin
  Me := @Folk[0];
  for I := 0 to Crowd - 1 do
  begin
    if (Command and 31 = I) and (Me^.Job = Walking) then Take(TJob(ord(Digging) + Command shr 6));
    case Me^.Job of
      Gone:
        begin
          inc(Lost);
          Me^.X := 16 + I * 8;
          Me^.Y := 6;
          Me^.Way := 1;
          Take(Falling);
        end;
      Walking: Walk;
      Falling: Fall;
      Digging: Dig;
      Tunnelling: Tunnel;
      Building: Build;
      Blocking:
        begin
          inc(Me^.Count);
          if Me^.Count = 30 then Take(Falling);
        end;
    end;
    inc(Me);
  end;
end;

begin
  K := 24;
  for N := 0 to Pitch * 8 - 1 do
  begin
    Command := Rand;
    if (Command < 70) and (K > 14) then dec(K)
    else if (Command > 185) and (K < 34) then inc(K);
    for Frame := K to 40 do Paint(N, Frame, true);
  end;
  for Frame := 1 to 90 do
  begin
    Command := Rand;
    StartCount;
    Update;
    StopCount;
    for N := 0 to Crowd - 1 do Mix(Folk[N].X + Folk[N].Y);
  end;
  for N := 0 to Depth - 1 do
    for K := 0 to Pitch - 1 do Mix(Land[N, K]);
  Mix(Lost);
  Finish;
end.
