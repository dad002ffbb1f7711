{ The driver's frame. Each channel goes to an effect, else a held note, else the music.

  Reading an event is the dearest step, and the four channels mostly start their notes together. So a frame reads two
  at most: the pulses read theirs at the end of the frame before, which leaves the beat's own frame to the triangle and
  the noise. A segment lasts at least three ticks, so for music alone that is always enough. Beside an effect, a note
  may start a frame late. }

const
  HasHeldNotes = used(hold_note);
  NotesInATable = 96;
  EventsInAFrame = 2;
  { Constant volume, and no length counter. }
  SteadyVolume = $30;
  TriangleOff = $80;
  TriangleOn = $FF;
  { Clear in a pulse's control where the tracker restarts the wave. }
  KeepsPhase = $20;
  LongestPeriod = word($7FF);
  NoPeriodHigh = $FF;

var
  ApuRegisters: array[0..15] of byte absolute $4000;

  { A control of 0 is no note. }
  HeldControl: array[0..3] of byte;
  HeldPeriod: array[0..3] of word;
  PulsePeriodHigh: array[0..1] of byte;
  FramesToOddTick: shortint;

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
  if Channel = ord(triangle) then
    ApuRegisters[Channel * 4] := TriangleOff
  else
    ApuRegisters[Channel * 4] := SteadyVolume;
end;

procedure StartSound;
const
  { With no sweep, its unit still mutes low notes unless it points downwards. }
  NoSweep = $08;
var
  Channel: byte;
begin
  if ConsoleRegion = pal then FirstNote := NotesInATable;
  StartChannels;
  ApuRegisters[1] := NoSweep;
  ApuRegisters[5] := NoSweep;
  for Channel := 0 to 3 do
  begin
    SilenceChannel(Channel);
    { This loads the length counter, without which the channel is mute. }
    ApuRegisters[Channel * 4 + 3] := 0;
  end;
end;

procedure SilenceSound; inline;
var
  Channel: byte;
begin
  if HasSound then
    for Channel := 0 to 3 do SilenceChannel(Channel);
  if MayPlaySamples and HasSamples then ApuChannels := TonesOn;
end;

{ Five PAL frames last as long as six of NTSC's. }
procedure StepSoundClocks; inline;
begin
  inc(SoundClocks[0]);
  if HasPalTracks then inc(SoundClocks[1]);
  if not HasPalTracks and (ConsoleRegion = ntsc) then exit;
  dec(FramesToOddTick);
  if FramesToOddTick >= 0 then exit;
  if HasPalTracks and (ConsoleRegion = ntsc) then
  begin
    dec(SoundClocks[1]);
    FramesToOddTick := 5;
  end
  else
  begin
    inc(SoundClocks[0]);
    FramesToOddTick := 4;
  end;
end;

procedure SoundVoice(Channel: byte; Voice: TVoice); [always_inline];
var
  Control, Note, Bend, Tick: byte;
  Period: word;
begin
  if TicksOverdue(Voice) >= 0 then
  begin
    if not CanTakeEvent then exit;
    TakeEvent(Voice);
  end;
  if VoiceNote[Voice] = RestNote then
  begin
    SilenceChannel(Channel);
    exit;
  end;
  Tick := TimeFor(Voice) - SegmentStart[Voice];
  Control := LaneAt(ControlLanes, Voice, Tick);
  ApuRegisters[Channel * 4] := Damped(Channel, Voice, Control);
  if HasWaveRestarts and (Channel <= ord(pulse2)) and (Control and KeepsPhase = 0) then
    PulsePeriodHigh[Channel and 1] := NoPeriodHigh;
  if Channel = ord(noise) then
  begin
    SetPeriod(Channel, byte(VoiceNote[Voice] + LaneAt(ArpeggioLanes, Voice, Tick)));
    exit;
  end;
  { A segment's note is its first tick's, so an arpeggio that is constant is 0. }
  if ArpeggioLanes.High[Voice] = 0 then
    Note := FirstNote + VoiceNote[Voice]
  else
    Note := FirstNote + VoiceNote[Voice] + StoredLaneAt(ArpeggioLanes, Voice, Tick);
  Bend := LaneAt(BendLanes, Voice, Tick);
  Period := word(NotePeriods[Note] + Bend);
  { A PAL console reaches lower than the others. }
  if HasPalTracks and (hi(Period) > hi(LongestPeriod)) then Period := LongestPeriod;
  SetPeriod(Channel, Period);
end;

function HasEffectOn(Channel: byte): boolean; [always_inline];
begin
  Result := HasEffects and IsVoiceOn(FirstEffect + Channel);
end;

function HasNoteHeld(Channel: byte): boolean; [always_inline];
begin
  Result := HasHeldNotes and (HeldControl[Channel] <> 0);
end;

procedure SoundChannel(Channel: byte); [always_inline];
var
  Voice: TVoice;
begin
  if HasEffectOn(Channel) then
  begin
    Voice := FirstEffect + Channel;
    OpenAlbum(Voice);
  end
  else if HasNoteHeld(Channel) then
  begin
    SetPeriod(Channel, HeldPeriod[Channel]);
    ApuRegisters[Channel * 4] := HeldControl[Channel];
    exit;
  end
  else if HasMusic and IsVoiceOn(Channel) then
  begin
    Voice := Channel;
    OpenAlbum(Voice);
  end
  else
  begin
    SilenceChannel(Channel);
    exit;
  end;
  SoundVoice(Channel, Voice);
end;

procedure TakeEventIfDue(Voice: TVoice); [always_inline];
begin
  if (TicksOverdue(Voice) < 0) or not CanTakeEvent or not IsVoiceOn(Voice) then exit;
  OpenAlbum(Voice);
  TakeEvent(Voice);
end;

procedure TakeEventAhead(Channel: byte); [always_inline];
begin
  if HasEffectOn(Channel) then TakeEventIfDue(FirstEffect + Channel) else if HasMusic then TakeEventIfDue(Channel);
end;

{ Music that is covered must keep its place, but nobody hears it, so it reads its events in frames with time to spare.
  If it falls far behind, it reads one regardless. }
procedure StepCoveredMusic(Channel: byte); [always_inline];
const
  LongestLag = 8;
begin
  if not (HasEffectOn(Channel) or HasNoteHeld(Channel)) or (TicksOverdue(Channel) < 0) then exit;
  if not CanTakeEvent and (TicksOverdue(Channel) < LongestLag) or not IsVoiceOn(Channel) then exit;
  OpenAlbum(Channel);
  TakeEvent(Channel);
end;

{ A frame with time left fetches a phrase that a coming event would have to. }
procedure TakePhraseAhead; inline;
var
  Voice: TVoice;
begin
  if not CanTakeEvent or (PhrasesWanted = 0) then exit;
  for Voice := high(TVoice) downto 0 do
    if (EventsLeft[Voice] = 0) and IsVoiceOn(Voice) then
    begin
      OpenAlbum(Voice);
      TakePhrase(Voice);
      exit;
    end;
  PhrasesWanted := 0;
end;

procedure StepSound; noinline; [selects_banks];
begin
  if IsSoundChanging then
  begin
    StepSoundClocks;
    exit;
  end;
  if not HasOneAlbum then PrepareAlbums;
  EventsToSpare := EventsInAFrame - 1;
  SoundChannel(ord(triangle));
  SoundChannel(ord(noise));
  SoundChannel(ord(pulse1));
  SoundChannel(ord(pulse2));
  if HasHits then StrikeHitsThatAreDue;
  StepSoundClocks;
  if not (HasMusic or HasEffects) then exit;
  if CanTakeEvent then
  begin
    TakeEventAhead(ord(pulse1));
    TakeEventAhead(ord(pulse2));
  end;
  if HasMusic then
  begin
    if HasHits then TakeMusicHitAhead;
    StepCoveredMusic(0);
    StepCoveredMusic(1);
    StepCoveredMusic(2);
    StepCoveredMusic(3);
    if HasFades then StepFade;
  end;
  TakePhraseAhead;
end;
