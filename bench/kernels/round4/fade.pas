{ Fades and cycles the palette, and queues what changed, with the status bar's gauges, as packets for VBlank. }
program FadeQueue;
{$I ../port.inc}
type
  TPalette = array[0..31] of byte;
  TCycle = record
    First, Last, Period: byte;
  end;
const
  Cycles: array[0..2] of TCycle = ((First: 1; Last: 3; Period: 3), (First: 9; Last: 11; Period: 5),
    (First: 21; Last: 23; Period: 2));
  GaugeAt: array[0..2] of word = ($2044, $2064, $2054);
  GaugeTile = $E0;
var
  Base, Wanted, Shown: TPalette;
  Wait, Gauge, GaugeGoal: array[0..2] of byte;
  Queue: array[0..127] of byte;
  QueueEnd, LengthAt, Frame, N: byte;
  Level, LevelGoal: shortint;

procedure OpenPacket(Address: word);
begin
  Queue[QueueEnd] := hi(Address);
  Queue[QueueEnd + 1] := lo(Address);
  LengthAt := QueueEnd + 2;
  inc(QueueEnd, 3);
end;

procedure Put(Value: byte);
begin
  Queue[QueueEnd] := Value;
  inc(QueueEnd);
end;

procedure ClosePacket;
begin
  Queue[LengthAt] := QueueEnd - LengthAt - 1;
end;

function Shade(Colour: byte; Steps: shortint): byte;
var
  Row: shortint;
begin
  if (Colour and $0F) >= $0D then
  begin
    Row := Steps - 1;
    Colour := 0;
  end
  else Row := (Colour shr 4) + Steps;
  if Row < 0 then Result := $0F
  else if Row > 3 then Result := $30
  else Result := (Row shl 4) or (Colour and $0F);
end;

procedure RunCycles;
var
  C, I, Saved: byte;
begin
  for C := 0 to High(Cycles) do
    with Cycles[C] do
    begin
      inc(Wait[C]);
      if Wait[C] < Period then continue;
      Wait[C] := 0;
      Saved := Base[First];
      for I := First to Last - 1 do Base[I] := Base[I + 1];
      Base[Last] := Saved;
    end;
end;

procedure RunFade;
var
  I: byte;
begin
  if Frame and 1 = 0 then
    if Level < LevelGoal then inc(Level)
    else if Level > LevelGoal then dec(Level);
  if Level = 0 then Wanted := Base
  else
    for I := 0 to 31 do Wanted[I] := Shade(Base[I], Level);
  for I := 1 to 7 do Wanted[I * 4] := Wanted[0];
end;

procedure QueuePalette;
var
  I: byte;
begin
  I := 0;
  while I < 32 do
    if Wanted[I] = Shown[I] then inc(I)
    else
    begin
      OpenPacket($3F00 + I);
      repeat
        Put(Wanted[I]);
        Shown[I] := Wanted[I];
        inc(I);
      until (I = 32) or (Wanted[I] = Shown[I]);
      ClosePacket;
    end;
end;

procedure QueueGauge(G: byte);
var
  Left, Cell: byte;
begin
  if Gauge[G] = GaugeGoal[G] then exit;
  if Gauge[G] < GaugeGoal[G] then inc(Gauge[G]) else dec(Gauge[G]);
  Left := Gauge[G];
  OpenPacket(GaugeAt[G]);
  for Cell := 1 to 8 do
    if Left >= 8 then
    begin
      Put(GaugeTile + 8);
      dec(Left, 8);
    end
    else
    begin
      Put(GaugeTile + Left);
      Left := 0;
    end;
  ClosePacket;
end;

begin
  for N := 0 to 31 do Base[N] := Rand and $3F;
  for Frame := 0 to 79 do
  begin
    if Frame and 7 = 0 then LevelGoal := (Rand and 7) - 4;
    if Frame and 15 = 0 then
      for N := 0 to 2 do GaugeGoal[N] := Rand and 63;
    StartCount;
    QueueEnd := 0;
    RunCycles;
    RunFade;
    QueuePalette;
    for N := 0 to 2 do QueueGauge(N);
    Put($FF);
    StopCount;
    for N := 0 to QueueEnd - 1 do Mix(Queue[N]);
  end;
  Finish;
end.
