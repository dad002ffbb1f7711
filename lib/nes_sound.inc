{ Shares the four channels out, once a frame: to an effect, else a held note, else the music. }

const
  HasHeldNotes = used(hold_note);
  HasSound = HasMusic or HasEffects or HasHeldNotes;
  NotesInATable = 96;
  { Constant volume, and no length counter. }
  SteadyVolume = $30;
  TriangleOff = $80;
  TriangleOn = $FF;

var
  ApuRegisters: array[0..15] of byte absolute $4000;
  ApuChannels: byte absolute $4015;

  IsMusicGoing: boolean;
  { Set while the program changes the effects or a held note. The NMI then leaves the registers as they are. }
  IsSoundChanging: boolean;
  EffectPriority: array[0..3] of byte;
  { A control of 0 is no note. }
  HeldControl: array[0..3] of byte;
  HeldPeriod: array[0..3] of word;
  PulsePeriodHigh: array[0..1] of byte;
  { The ticks in this frame, for tracks made at 60 and at 50 a second. }
  TicksNow: array[0..1] of byte;
  FramesToOddTick: byte;

procedure StartSound;
const
  { With no sweep, its unit still mutes low notes unless it points downwards. }
  NoSweep = $08;
var
  Channel: byte;
begin
  if ConsoleRegion = pal then FirstNote := NotesInATable;
  ApuChannels := $0F;
  for Channel := 0 to 3 do
  begin
    if Channel = ord(triangle) then ApuRegisters[Channel * 4] := TriangleOff else ApuRegisters[Channel * 4] := SteadyVolume;
    if Channel <= ord(pulse2) then ApuRegisters[Channel * 4 + 1] := NoSweep;
    ApuRegisters[Channel * 4 + 3] := 0;
  end;
end;

{ Five PAL frames last as long as six of NTSC's. }
procedure CountTicks; inline;
begin
  TicksNow[0] := 1;
  if HasPalTracks then TicksNow[1] := 1;
  if ConsoleRegion <> ntsc then
  begin
    inc(FramesToOddTick);
    if FramesToOddTick < 5 then exit;
    TicksNow[0] := 2;
  end
  else
  begin
    if not HasPalTracks then exit;
    inc(FramesToOddTick);
    if FramesToOddTick < 6 then exit;
    TicksNow[1] := 0;
  end;
  FramesToOddTick := 0;
end;

function TicksFor(Voice: TVoice): byte; inline;
begin
  if HasPalTracks then Result := TicksNow[VoiceRate[Voice]] else Result := TicksNow[0];
end;

procedure SetPeriod(Channel: byte; Period: word); inline;
begin
  ApuRegisters[Channel * 4 + 2] := lo(Period);
  if Channel = ord(triangle) then
    ApuRegisters[Channel * 4 + 3] := hi(Period)
  { Writing a pulse's high byte restarts its wave, with a click. }
  else if (Channel <> ord(noise)) and (hi(Period) <> PulsePeriodHigh[Channel and 1]) then
  begin
    PulsePeriodHigh[Channel and 1] := hi(Period);
    ApuRegisters[Channel * 4 + 3] := hi(Period);
  end;
end;

procedure SilenceChannel(Channel: byte); inline;
begin
  if Channel = ord(triangle) then ApuRegisters[Channel * 4] := TriangleOff else ApuRegisters[Channel * 4] := SteadyVolume;
end;

procedure SoundVoice(Channel: byte; Voice: TVoice; Tick: byte); inline;
var
  Note: byte;
begin
  if VoiceNote[Voice] = FirstNote + RestNote then
  begin
    SilenceChannel(Channel);
    exit;
  end;
  Note := VoiceNote[Voice] + LaneAt(Voice, ArpeggioLane[Voice], Tick);
  if Channel = ord(noise) then
    SetPeriod(Channel, Note)
  else
    SetPeriod(Channel, word(NotePeriods[Note] + shortint(LaneAt(Voice, BendLane[Voice], Tick))));
  ApuRegisters[Channel * 4] := LaneAt(Voice, ControlLane[Voice], Tick);
end;

{ Music that is not heard may wait a frame, so that a channel pays for only one event in each. }
procedure StepUnheardMusic(Channel: byte; MayWait: boolean); inline;
begin
  if not (HasMusic and IsMusicGoing and IsVoiceOn[Channel]) then exit;
  if MayWait and (SegmentAge[Channel] <= byte(SegmentLength[Channel] + 1)) then
    inc(SegmentAge[Channel], TicksFor(Channel))
  else
    StepVoice(Channel, TicksFor(Channel));
end;

procedure StepChannel(Channel: byte); inline;
label
  Heard;
var
  Voice: TVoice;
  Tick: byte;
begin
  Voice := Channel + FirstEffect * ord(HasEffects);
  if HasEffects and IsVoiceOn[Voice] then
  begin
    Tick := StepVoice(Voice, TicksFor(Voice));
    if IsVoiceOn[Voice] then
    begin
      StepUnheardMusic(Channel, Tick = 0);
      goto Heard;
    end;
  end;
  if HasHeldNotes and (HeldControl[Channel] <> 0) then
  begin
    StepUnheardMusic(Channel, false);
    SetPeriod(Channel, HeldPeriod[Channel]);
    ApuRegisters[Channel * 4] := HeldControl[Channel];
    exit;
  end;
  if not (HasMusic and IsMusicGoing and IsVoiceOn[Channel]) then
  begin
    SilenceChannel(Channel);
    exit;
  end;
  Voice := Channel;
  Tick := StepVoice(Channel, TicksFor(Channel));
Heard:
  SoundVoice(Channel, Voice, Tick);
end;

procedure StepSound; noinline;
var
  Channel: byte;
begin
  CountTicks;
  if IsSoundChanging then
  begin
    for Channel := 0 to 3 do StepUnheardMusic(Channel, false);
    exit;
  end;
  StepChannel(0);
  StepChannel(1);
  StepChannel(2);
  StepChannel(3);
end;

procedure play_music(Track: audio_track);
var
  Channel: byte;
begin
  IsMusicGoing := false;
  if TrackCount = 0 then exit;
  for Channel := 0 to 3 do StartVoice(Channel, byte(Track), byte(Track) * 4 + Channel);
  IsMusicGoing := true;
end;

procedure stop_music;
var
  Channel: byte;
begin
  IsMusicGoing := false;
  for Channel := 0 to 3 do IsVoiceOn[Channel] := false;
end;

procedure pause_music;
begin
  IsMusicGoing := false;
end;

procedure resume_music;
begin
  IsMusicGoing := true;
end;

function IsAnyVoiceOn(First: byte): boolean; inline;
begin
  Result := IsVoiceOn[First] or IsVoiceOn[First + 1] or IsVoiceOn[First + 2] or IsVoiceOn[First + 3];
end;

function music_playing: boolean;
begin
  Result := IsMusicGoing and IsAnyVoiceOn(0);
end;

procedure play_sfx(Track: audio_track; Priority: byte);
var
  Channel: byte;
  First: TTrackPart;
begin
  First := byte(Track) * 4;
  for Channel := 0 to 3 do
    if (PartEventCount[First + Channel] <> 0) and IsVoiceOn[FirstEffect + Channel]
      and (EffectPriority[Channel] > Priority) then exit;
  IsSoundChanging := true;
  for Channel := 0 to 3 do
    if PartEventCount[First + Channel] <> 0 then
    begin
      StartVoice(FirstEffect + Channel, byte(Track), First + Channel);
      EffectPriority[Channel] := Priority;
    end;
  IsSoundChanging := false;
end;

procedure stop_sfx;
var
  Channel: byte;
begin
  if not HasEffects then exit;
  IsSoundChanging := true;
  for Channel := 0 to 3 do IsVoiceOn[FirstEffect + Channel] := false;
  IsSoundChanging := false;
end;

function sfx_playing: boolean;
begin
  Result := HasEffects and IsAnyVoiceOn(FirstEffect * ord(HasEffects));
end;

{ Between two notes the period is taken to be a straight line, which is within a cent. }
function PeriodOfPitch(Channel: sound_channel; Pitch: word): word;
const
  LowestNote = 9;
  { MIDI's number for the tables' first note. The triangle takes twice as long over a wave. }
  MidiOffsets: array[boolean] of byte = (24, 12);
var
  Note: byte;
begin
  Note := hi(Pitch) - MidiOffsets[Channel = triangle];
  if hi(Pitch) < MidiOffsets[Channel = triangle] + LowestNote then exit(NotePeriods[FirstNote + LowestNote]);
  if Note >= NotesInATable - 1 then exit(NotePeriods[FirstNote + NotesInATable - 1]);
  inc(Note, FirstNote);
  Result := NotePeriods[Note] - hi(word(byte(NotePeriods[Note] - NotePeriods[Note + 1]) * lo(Pitch) + $80));
end;

procedure hold_note(Channel: sound_channel; Pitch: word; Volume: 0..15; Duty: 0..3);
var
  Period: word;
  Control: byte;
begin
  if Channel = noise then
    Period := not hi(Pitch) and 15 or (Duty and 1) shl 7
  else
    Period := PeriodOfPitch(Channel, Pitch);
  if Channel <> triangle then
    Control := Duty shl 6 or SteadyVolume or Volume and 15
  else if Volume > 0 then
    Control := TriangleOn
  else
    Control := TriangleOff;
  IsSoundChanging := true;
  HeldPeriod[ord(Channel)] := Period;
  HeldControl[ord(Channel)] := Control;
  IsSoundChanging := false;
end;

procedure release_note(Channel: sound_channel);
begin
  HeldControl[ord(Channel)] := 0;
end;

{ The compiler puts a constant in place of each call of these. }
function audio(const Path: string): audio_file; begin end;
function tone(Channel: sound_channel; const Notes: string; FramesEach: 1..255): audio_track; begin end;
