{ Four synthesiser voices, a frame at a time: volume envelopes, pitch glide and vibrato,
  written to a copy of the sound registers. }
program Adsr;
{$I ../port.inc}
type
  TPhase = (Silent, Attack, Decay, Sustain, Release);
  TPatch = record
    Rise, Fall, Hold, Fade: byte;
    Duty, Depth, Rate, Glide: byte;
  end;
  TVoice = record
    Phase: TPhase;
    Patch, Level, Gate, Wobble: byte;
    Period, Goal: word;
  end;
const
  Patches: array[0..3] of TPatch = (
    (Rise: 128; Fall: 20; Hold: 150; Fade: 24; Duty: $80; Depth: 2; Rate: 20; Glide: 0),
    (Rise: 30; Fall: 6; Hold: 200; Fade: 10; Duty: $40; Depth: 3; Rate: 14; Glide: 12),
    (Rise: 255; Fall: 40; Hold: 60; Fade: 30; Duty: $00; Depth: 0; Rate: 0; Glide: 0),
    (Rise: 70; Fall: 12; Hold: 110; Fade: 16; Duty: $C0; Depth: 1; Rate: 33; Glide: 40));
  Octave: array[0..11] of word = (1709, 1613, 1523, 1437, 1356, 1280, 1208, 1140, 1076, 1016, 959, 905);
  Wave: array[0..15] of shortint = (0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2);
var
  Voices: array[0..3] of TVoice;
  Regs: array[0..15] of byte;
  Master: byte;
  Frame, N, Note, Style: byte;

procedure NoteOn(Channel, Key, NewPatch, Frames: byte);
begin
  with Voices[Channel] do
  begin
    Patch := NewPatch;
    Goal := Octave[Key mod 12] shr (Key div 12);
    if (Phase = Silent) or (Patches[Patch].Glide = 0) then
      Period := Goal;
    Phase := Attack;
    Gate := Frames;
    Wobble := 0;
  end;
end;

procedure StepEnvelope(var V: TVoice; const P: TPatch);
begin
  case V.Phase of
    Attack:
      if V.Level >= 255 - P.Rise then
      begin
        V.Level := 255;
        V.Phase := Decay;
      end
      else
        inc(V.Level, P.Rise);
    Decay:
      if V.Level - P.Hold <= P.Fall then
      begin
        V.Level := P.Hold;
        V.Phase := Sustain;
      end
      else
        dec(V.Level, P.Fall);
    Release:
      if V.Level <= P.Fade then
      begin
        V.Level := 0;
        V.Phase := Silent;
      end
      else
        dec(V.Level, P.Fade);
  end;
  if V.Gate <> 0 then
  begin
    dec(V.Gate);
    if (V.Gate = 0) and (V.Phase <> Silent) then
      V.Phase := Release;
  end;
end;

procedure StepGlide(var V: TVoice; Speed: byte);
begin
  if V.Period < V.Goal then
  begin
    inc(V.Period, Speed);
    if V.Period > V.Goal then
      V.Period := V.Goal;
  end
  else if V.Period > V.Goal then
  begin
    dec(V.Period, Speed);
    if V.Period < V.Goal then
      V.Period := V.Goal;
  end;
end;

procedure Update;
var
  Channel, Base, Volume: byte;
  Pitch: word;
begin
  for Channel := 0 to 3 do
  begin
    Base := Channel * 4;
    with Voices[Channel] do
      if Phase = Silent then
        Regs[Base] := $30
      else
      begin
        StepEnvelope(Voices[Channel], Patches[Patch]);
        StepGlide(Voices[Channel], Patches[Patch].Glide);
        Pitch := Period;
        if Phase >= Sustain then
        begin
          Wobble := byte(Wobble + Patches[Patch].Rate);
          Pitch := Pitch + Wave[Wobble shr 4] * Patches[Patch].Depth;
        end;
        Volume := ((Level shr 4) * Master) shr 4;
        Regs[Base] := Patches[Patch].Duty or $30 or Volume;
        Regs[Base + 2] := lo(Pitch);
        Regs[Base + 3] := hi(Pitch) and 7;
      end;
  end;
end;

begin
  for Frame := 0 to 239 do
  begin
    Master := 16 - Frame shr 5;
    Note := Rand and 31;
    Style := Rand;
    StartCount;
    if Style < 48 then
      NoteOn(Style and 3, Note, (Style shr 2) and 3, 8 + Style shr 1);
    Update;
    StopCount;
    for N := 0 to 15 do
      Mix(Regs[N]);
  end;
  Finish;
end.
