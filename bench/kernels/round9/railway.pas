{ A model railway of track sections: trains speed up and brake for signals, points switch under them, and
  stations exchange passengers for fares. }
program Railway;
{$I ../port.inc}
const
  Sections = 16;
  TrainCount = 5;
  Nobody = $FF;
type
  TAspect = (Green, Amber, Red);
  TSection = record
    Main, Branch, Span, Limit: byte;
    Station: boolean;
  end;
  PTrain = ^TTrain;
  TTrain = record
    Section, Speed, Dwell, Riders: byte;
    Along: word;
    Served: boolean;
  end;
const
  Track: array[0..Sections - 1] of TSection = (
    (Main: 1; Branch: 1; Span: 6; Limit: 120; Station: true),
    (Main: 2; Branch: 10; Span: 4; Limit: 160; Station: false),
    (Main: 3; Branch: 3; Span: 9; Limit: 240; Station: false),
    (Main: 4; Branch: 4; Span: 8; Limit: 240; Station: false),
    (Main: 5; Branch: 13; Span: 5; Limit: 140; Station: false),
    (Main: 6; Branch: 6; Span: 6; Limit: 120; Station: true),
    (Main: 7; Branch: 7; Span: 7; Limit: 200; Station: false),
    (Main: 8; Branch: 15; Span: 4; Limit: 160; Station: false),
    (Main: 9; Branch: 9; Span: 10; Limit: 240; Station: false),
    (Main: 0; Branch: 0; Span: 5; Limit: 180; Station: false),
    (Main: 11; Branch: 11; Span: 5; Limit: 100; Station: false),
    (Main: 12; Branch: 12; Span: 6; Limit: 100; Station: true),
    (Main: 4; Branch: 4; Span: 5; Limit: 120; Station: false),
    (Main: 14; Branch: 14; Span: 7; Limit: 200; Station: false),
    (Main: 7; Branch: 7; Span: 6; Limit: 200; Station: false),
    (Main: 9; Branch: 9; Span: 8; Limit: 110; Station: true));
var
  Trains: array[0..TrainCount - 1] of TTrain;
  Occupant, Queue: array[0..Sections - 1] of byte;
  Signal: array[0..Sections - 1] of TAspect;
  Thrown: array[0..Sections - 1] of boolean;
  Fares: longword;
  Frame, Lever, N: byte;

function Onward(S: byte): byte;
begin
  if Thrown[S] then Result := Track[S].Branch else Result := Track[S].Main;
end;

procedure SetSignals;
var
  S, Next: byte;
begin
  for S := 0 to Sections - 1 do
  begin
    Next := Onward(S);
    if Occupant[Next] <> Nobody then Signal[S] := Red
    else if Occupant[Onward(Next)] <> Nobody then Signal[S] := Amber
    else Signal[S] := Green;
  end;
end;

function SafeSpeed(T: PTrain): byte;
var
  Left: byte;
begin
  Result := Track[T^.Section].Limit;
  if (Signal[T^.Section] = Red) or (Track[T^.Section].Station and not T^.Served) then
  begin
    Left := Track[T^.Section].Span - Hi(T^.Along);
    if Left <= 1 then Result := 0
    else if Left <= 3 then Result := Left * 24;
  end
  else if Signal[T^.Section] = Amber then
    Dec(Result, Result shr 2);
end;

procedure Board(T: PTrain);
var
  Leaving, Joining: byte;
begin
  Leaving := T^.Riders shr 1;
  Dec(T^.Riders, Leaving);
  Inc(Fares, word(Leaving) * 135);
  Joining := 80 - T^.Riders;
  if Joining > Queue[T^.Section] then Joining := Queue[T^.Section];
  Inc(T^.Riders, Joining);
  Dec(Queue[T^.Section], Joining);
  T^.Dwell := 2 + (Leaving + Joining) shr 3;
  T^.Served := true;
end;

procedure Drive(Number: byte);
var
  T: PTrain;
  Target, Next: byte;
begin
  T := @Trains[Number];
  if T^.Dwell > 0 then
  begin
    Dec(T^.Dwell);
    Exit;
  end;
  Target := SafeSpeed(T);
  if T^.Speed > Target then
  begin
    if T^.Speed - Target > 30 then Dec(T^.Speed, 30) else T^.Speed := Target;
  end
  else if Target - T^.Speed > 12 then Inc(T^.Speed, 12)
  else T^.Speed := Target;
  if (T^.Speed = 0) and Track[T^.Section].Station and not T^.Served then Board(T);
  Inc(T^.Along, T^.Speed);
  if Hi(T^.Along) < Track[T^.Section].Span then Exit;
  Next := Onward(T^.Section);
  if Occupant[Next] = Nobody then
  begin
    Occupant[T^.Section] := Nobody;
    Occupant[Next] := Number;
    T^.Section := Next;
    T^.Along := Lo(T^.Along);
    T^.Served := false;
  end
  else
  begin
    Dec(T^.Along, T^.Speed);
    T^.Speed := 0;
  end;
end;

begin
  FillChar(Occupant, SizeOf(Occupant), Nobody);
  for N := 0 to TrainCount - 1 do
  begin
    Trains[N].Section := N * 3;
    Trains[N].Riders := Rand and 63;
    Occupant[N * 3] := N;
  end;
  for Frame := 1 to 220 do
  begin
    Lever := Rand and 15;
    if Queue[Lever] < 200 then Inc(Queue[Lever], 9);
    StartCount;
    if Occupant[Lever] = Nobody then Thrown[Lever] := not Thrown[Lever];
    SetSignals;
    for N := 0 to TrainCount - 1 do Drive(N);
    StopCount;
    for N := 0 to TrainCount - 1 do MixWord(Trains[N].Along + Trains[N].Section);
  end;
  MixWord(Fares shr 16);
  MixWord(Fares and $FFFF);
  Finish;
end.
