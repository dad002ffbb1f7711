{ The program's side of the sound driver. }

var
  { The music's share of VoiceAlbum, as it was at the pause. }
  PausedAlbums: array[0..LastChannel] of byte;
  PauseTime, MusicClock: byte;
  EffectPriority: array[0..3] of byte;

procedure stop_music;
begin
  IsSoundChanging := true;
  EndMusic;
  IsSoundChanging := false;
  IsMusicPaused := false;
end;

{ It starts with a tick's rest, so that its first four events can be spread over two frames. }
procedure play_music(Track: audio_track);
var
  Channel, Start: byte;
begin
  IsSoundChanging := true;
  if HasPalTracks then MusicClock := IsTrackPal[byte(Track)];
  Start := SoundClocks[MusicClock];
  for Channel := 0 to LastChannel do
  begin
    VoiceAlbum[Channel] := NoAlbum;
    if not odd(TrackChannels[byte(Track)] shr Channel) then continue;
    StartVoice(Channel, byte(Track));
    SegmentEnd[Channel] := Start + 1;
    VoiceNote[Channel] := RestNote;
  end;
  if HasHits then StartMusicHits;
  if HasFades then CancelFade;
  IsSoundChanging := false;
  IsMusicPaused := false;
end;

procedure pause_music;
var
  Channel: byte;
begin
  if IsMusicPaused then exit;
  IsMusicPaused := true;
  IsSoundChanging := true;
  PauseTime := SoundClocks[MusicClock];
  for Channel := 0 to LastChannel do
  begin
    PausedAlbums[Channel] := VoiceAlbum[Channel];
    VoiceAlbum[Channel] := NoAlbum;
  end;
  StopMusicSample;
  IsSoundChanging := false;
end;

procedure resume_music;
var
  Channel, Ticks: byte;
begin
  if not IsMusicPaused then exit;
  IsMusicPaused := false;
  IsSoundChanging := true;
  Ticks := SoundClocks[MusicClock] - PauseTime;
  for Channel := 0 to LastChannel do
  begin
    inc(SegmentStart[Channel], Ticks);
    inc(SegmentEnd[Channel], Ticks);
    VoiceAlbum[Channel] := PausedAlbums[Channel];
  end;
  IsSoundChanging := false;
end;

function IsAnyVoiceOn(First: TVoice): boolean; inline;
begin
  Result := VoiceAlbum[First] or VoiceAlbum[First + 1] or VoiceAlbum[First + 2] or VoiceAlbum[First + 3] <> NoAlbum;
  if HasHits then Result := Result or IsVoiceOn(First + LastChannel);
end;

function music_playing: boolean;
begin
  Result := IsAnyVoiceOn(0);
end;

function IsOutranked(Channel, Channels, Priority: byte): boolean; [always_inline];
begin
  Result := (Channels and (1 shl Channel) <> 0) and (EffectPriority[Channel] > Priority)
    and IsVoiceOn(FirstEffect + Channel);
end;

procedure BorrowChannel(Channel, Track, Priority: byte); [always_inline];
begin
  if TrackChannels[Track] and (1 shl Channel) = 0 then exit;
  StartVoice(FirstEffect + Channel, Track);
  EffectPriority[Channel] := Priority;
end;

procedure play_sfx(Track: audio_track; Priority: byte);
var
  Channels: byte;
begin
  Channels := TrackChannels[byte(Track)];
  if IsOutranked(0, Channels, Priority) or IsOutranked(1, Channels, Priority) or IsOutranked(2, Channels, Priority)
    or IsOutranked(3, Channels, Priority) then exit;
  if HasHits and (Channels and HitsBit <> 0) and IsSampleOutranked(Priority) then exit;
  IsSoundChanging := true;
  if HasHits and (Channels and HitsBit <> 0) then StartEffectHits(byte(Track), Priority);
  BorrowChannel(0, byte(Track), Priority);
  BorrowChannel(1, byte(Track), Priority);
  BorrowChannel(2, byte(Track), Priority);
  BorrowChannel(3, byte(Track), Priority);
  IsSoundChanging := false;
end;

procedure stop_sfx;
var
  Channel: byte;
begin
  if not (HasEffects or HasLoneSamples) then exit;
  IsSoundChanging := true;
  if HasEffects then
    for Channel := 0 to LastChannel do VoiceAlbum[FirstEffect + Channel] := NoAlbum;
  if HasSamples and IsEffectSamplePlaying then ApuChannels := TonesOn;
  IsSoundChanging := false;
end;

function sfx_playing: boolean;
begin
  Result := HasEffects and IsAnyVoiceOn(FirstEffect) or HasSamples and IsEffectSamplePlaying;
end;

procedure play_sample(Sample: audio_sample; Priority: byte);
begin
  if not HasSamples or IsSampleOutranked(Priority) then exit;
  IsSoundChanging := true;
  StartLoneSample(byte(Sample), Priority);
  IsSoundChanging := false;
end;

procedure set_music_volume(Volume: 0..15);
begin
  IsSoundChanging := true;
  MusicDamping := Loudest - Volume;
  if not IsFading then DampMusic(MusicDamping);
  IsSoundChanging := false;
end;

procedure set_sfx_volume(Volume: 0..15);
begin
  IsSoundChanging := true;
  DampEffects(Loudest - Volume);
  IsSoundChanging := false;
end;

procedure fade_music(Frames: word);
var
  Step: word;
begin
  if (Frames = 0) or (HeardDamping = Loudest) then
  begin
    stop_music;
    exit;
  end;
  Step := (word(Loudest - HeardDamping) * FadeUnit - 1) div Frames + 1;
  IsSoundChanging := true;
  StartFade(Step);
  IsSoundChanging := false;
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
  if hi(Pitch) < MidiOffsets[Channel = triangle] + LowestNote then
    exit(word(NotePeriods[FirstNote + LowestNote] + NoBend));
  if Note >= NotesInATable - 1 then exit(word(NotePeriods[FirstNote + NotesInATable - 1] + NoBend));
  inc(Note, FirstNote);
  Result := NotePeriods[Note] + NoBend - hi(word(byte(NotePeriods[Note] - NotePeriods[Note + 1]) * lo(Pitch) + $80));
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
function sample(const Path: string; Hertz: word): audio_sample; begin end;
