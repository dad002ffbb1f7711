{ Sound effects share four channels by priority; each runs a small script of tones, sweeps, fades and repeats,
  and only the registers that changed are sent. }
program SfxMix;
{$I ../port.inc}
const
  opEnd = 0;
  opTone = 1; { low, high }
  opLevel = 2;
  opSweep = 3;
  opDecay = 4;
  opDuty = 5;
  opLoop = 6; { times, bytes back }
  Wait = $80;
  Coin: array[0..14] of byte = (opDuty, 2, opLevel, 200, opTone, $70, 0, Wait + 4, opTone, $54, 0, opDecay, 12,
    Wait + 16, opEnd);
  Jump: array[0..12] of byte = (opDuty, 1, opLevel, 160, opTone, $A0, 1, opSweep, 244, opDecay, 6, Wait + 18, opEnd);
  Alarm: array[0..16] of byte = (opLevel, 255, opTone, $C0, 0, opSweep, 9, Wait + 3, opSweep, 247, Wait + 3,
    opLoop, 5, 9, opDecay, 60, opEnd);
  Thud: array[0..8] of byte = (opLevel, 240, opTone, $40, 3, opSweep, 90, Wait + 9, opEnd);
  Boom: array[0..16] of byte = (opLevel, 255, opTone, 8, 0, opDecay, 7, opSweep, 1, Wait + 1, opSweep, 0,
    Wait + 3, opLoop, 6, 9, opEnd);
type
  TEffect = record
    Script: ^byte;
    Allowed, Priority: byte;
  end;
  TVoice = record
    Next: ^byte;
    Period: word;
    Sweep: shortint;
    Priority, Delay, Level, Decay, Duty, Loops: byte;
  end;
const
  Effects: array[0..4] of TEffect = (
    (Script: @Coin; Allowed: %0011; Priority: 2),
    (Script: @Jump; Allowed: %0011; Priority: 1),
    (Script: @Alarm; Allowed: %0110; Priority: 4),
    (Script: @Thud; Allowed: %0100; Priority: 2),
    (Script: @Boom; Allowed: %1000; Priority: 3));
var
  Voices: array[0..3] of TVoice;
  Sent: array[0..15] of byte;
  OutReg, OutValue: array[0..11] of byte;
  OutCount, Request, N: byte;
  Frame: word;

procedure Play(const E: TEffect);
var
  C, Best, Lowest: byte;
begin
  Best := 255;
  Lowest := E.Priority + 1;
  for C := 0 to 3 do
    if (E.Allowed and (1 shl C) <> 0) and (Voices[C].Priority < Lowest) then
    begin
      Best := C;
      Lowest := Voices[C].Priority;
    end;
  if Best = 255 then Exit;
  FillChar(Voices[Best], SizeOf(TVoice), 0);
  Voices[Best].Next := E.Script;
  Voices[Best].Priority := E.Priority;
end;

procedure Interpret(var V: TVoice);
var
  Op, Times, Back: byte;

  function Fetch: byte;
  begin
    Result := V.Next^;
    Inc(V.Next);
  end;

begin
  repeat
    Op := Fetch;
    case Op of
      opEnd:
        begin
          V.Priority := 0;
          V.Level := 0;
          Exit;
        end;
      opTone:
        begin
          V.Period := Fetch;
          V.Period := V.Period or (word(Fetch) shl 8);
        end;
      opLevel: V.Level := Fetch;
      opSweep: V.Sweep := shortint(Fetch);
      opDecay: V.Decay := Fetch;
      opDuty: V.Duty := Fetch shl 6;
      opLoop:
        begin
          Times := Fetch;
          Back := Fetch;
          Inc(V.Loops);
          if V.Loops < Times then Dec(V.Next, Back) else V.Loops := 0;
        end;
    end;
  until Op >= Wait;
  V.Delay := Op - Wait;
end;

procedure Send(Reg, Value: byte);
begin
  if Sent[Reg] = Value then Exit;
  Sent[Reg] := Value;
  OutReg[OutCount] := Reg;
  OutValue[OutCount] := Value;
  Inc(OutCount);
end;

procedure Update;
var
  C: byte;
begin
  OutCount := 0;
  for C := 0 to 3 do
    with Voices[C] do
      if Priority > 0 then
      begin
        if Delay = 0 then Interpret(Voices[C])
        else
        begin
          Dec(Delay);
          Period := (Period + Sweep) and $7FF;
          if Level > Decay then Dec(Level, Decay) else Level := 0;
        end;
        Send(C * 4, Duty or $30 or (Level shr 4));
        Send(C * 4 + 2, Lo(Period));
        Send(C * 4 + 3, Hi(Period));
      end;
end;

begin
  for Frame := 1 to 500 do
  begin
    Request := Rand and 15;
    StartCount;
    if Request <= High(Effects) then Play(Effects[Request]);
    Update;
    StopCount;
    for N := 1 to OutCount do
    begin
      Mix(OutReg[N - 1]);
      Mix(OutValue[N - 1]);
    end;
  end;
  Finish;
end.
