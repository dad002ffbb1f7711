{ The DPCM channel. An effect's sample comes before the music's, whose hits are passed over until it has ended.

  A voice on this channel reads its events beforehand. Each is a wait, and then a hit: its note is one of those below,
  its bend lane is a level for the output, its arpeggio lane is the rate, and its control lane says whether the next
  wait is under three ticks. RestNote shows that the hit is over. }

const
  HasLoneSamples = used(play_sample);
  MusicHits = LastChannel;
  EffectHits = FirstEffect + LastChannel;
  HitsBit = 1 shl LastChannel;
  HitNothing = 1;
  HitLevel = 2;
  HitStop = 3;
  HitFirstSample = 4;
  { The first wait starts a tick before the track. }
  HitLeadIn = 1;
  TonesOn = $0F;
  SampleOn = $10;
  SampleLoops = $40;

var
  ApuChannels: byte absolute $4015;
  DmcRate: byte absolute $4010;
  DmcLevel: byte absolute $4011;
  DmcStart: byte absolute $4012;
  DmcLength: byte absolute $4013;

  { An effect has had the channel since the music last did. }
  IsSampleBorrowed: boolean;
  SamplePriority: byte;
  { Where the linker has put Samples, as the APU counts. }
  SamplesStart: byte;
  AreSampleEffectsMuted: boolean;

procedure FindSamples; inline;
begin
  SamplesStart := byte(word(@Samples) shr 6);
end;

{ A sample that the setup has started plays on. }
procedure StartChannels; inline;
begin
  if HasHits and HasSamples then FindSamples;
  if HasLoneSamples then ApuChannels := ApuChannels and SampleOn or TonesOn else ApuChannels := TonesOn;
end;

{ The last one must have been stopped. }
procedure StartSample(Sample, Rate: byte); [always_inline];
begin
  DmcRate := Rate;
  DmcStart := byte(SamplesStart + SampleStarts[Sample]);
  DmcLength := SampleLengths[Sample];
  ApuChannels := TonesOn or SampleOn;
end;

function IsEffectSamplePlaying: boolean; [always_inline];
begin
  Result := (HasEffects and HasHits or HasLoneSamples) and IsSampleBorrowed and (ApuChannels and SampleOn <> 0);
end;

function HasEffectOnSamples: boolean; [always_inline];
begin
  Result := HasEffects and HasHits and IsVoiceOn(EffectHits) or IsEffectSamplePlaying;
end;

function IsSampleOutranked(Priority: byte): boolean; [always_inline];
begin
  Result := (SamplePriority > Priority) and HasEffectOnSamples;
end;

procedure StopMusicSample; inline;
begin
  if HasHits and not IsEffectSamplePlaying then ApuChannels := TonesOn;
end;

{ A tracker starts with the level at 0, where the triangle and the noise are loudest. }
procedure StartMusicHits; inline;
begin
  dec(SegmentEnd[MusicHits], HitLeadIn);
  { The first hit is close. }
  ControlLanes.Low[MusicHits] := 1;
  if IsEffectSamplePlaying then exit;
  ApuChannels := TonesOn;
  DmcLevel := 0;
end;

procedure StartEffectHits(Track, Priority: byte); inline;
begin
  StartVoice(EffectHits, Track);
  dec(SegmentEnd[EffectHits], HitLeadIn);
  VoiceNote[EffectHits] := RestNote;
  SamplePriority := Priority;
  IsSampleBorrowed := true;
end;

{ The compiler has made it to start from a level of 0, and to end there. }
procedure StartLoneSample(Sample, Priority: byte); inline;
begin
  if used(set_sfx_volume) and AreSampleEffectsMuted then exit;
  if HasEffects and HasHits then VoiceAlbum[EffectHits] := NoAlbum;
  SamplePriority := Priority;
  IsSampleBorrowed := true;
  FindSamples;
  ApuChannels := TonesOn;
  DmcLevel := 0;
  StartSample(Sample, SampleRates[Sample]);
end;

procedure SetLevel(Voice: TVoice); [always_inline];
begin
  if shortint(BendLanes.Low[Voice]) >= 0 then DmcLevel := BendLanes.Low[Voice];
end;

procedure Strike(Voice: TVoice); [always_inline];
var
  Hit: byte;
begin
  Hit := VoiceNote[Voice];
  if HasSamples and (Hit >= HitFirstSample) then
  begin
    ApuChannels := TonesOn;
    SetLevel(Voice);
    StartSample(byte(Hit - HitFirstSample), ArpeggioLanes.Low[Voice]);
  end
  else if Hit <> HitNothing then
  begin
    if Hit = HitStop then ApuChannels := TonesOn;
    SetLevel(Voice);
  end;
end;

function IsHitDue(Voice: TVoice): boolean; [always_inline];
begin
  Result := (TicksOverdue(Voice) >= 0) and (VoiceNote[Voice] <> RestNote) and IsVoiceOn(Voice);
end;

function IsNextHitClose(Voice: TVoice): boolean; [always_inline];
begin
  Result := ControlLanes.Low[Voice] <> 0;
end;

{ A PAL console has too few frames for a hit on every tick, and has to drop some. }
procedure TakeHit(Voice: TVoice); [always_inline];
begin
  OpenAlbum(Voice);
  TakeEvent(Voice);
  if IsNextHitClose(Voice) and (TicksOverdue(Voice) >= 2) and IsVoiceOn(Voice) then TakeEvent(Voice);
end;

procedure StepEffectHits; inline;
begin
  if (VoiceNote[EffectHits] = RestNote) and CanTakeEvent then
  begin
    TakeHit(EffectHits);
    { A sample that loops must not outlast its effect. }
    if not IsVoiceOn(EffectHits) and (ArpeggioLanes.Low[EffectHits] >= SampleLoops) then
      DmcRate := ArpeggioLanes.Low[EffectHits] and not SampleLoops;
  end;
  if not IsHitDue(EffectHits) then exit;
  if not (used(set_sfx_volume) and AreSampleEffectsMuted) then Strike(EffectHits);
  VoiceNote[EffectHits] := RestNote;
end;

function IsBackFromEffects: boolean; [always_inline];
begin
  if not (HasEffects or HasLoneSamples) or not IsSampleBorrowed then exit(true);
  IsSampleBorrowed := HasEffectOnSamples;
  Result := not IsSampleBorrowed;
end;

procedure StrikeHitsThatAreDue; inline;
begin
  if HasEffects and IsVoiceOn(EffectHits) then StepEffectHits;
  if not HasMusic or not IsHitDue(MusicHits) then exit;
  if IsBackFromEffects and not (used(set_music_volume, fade_music) and (VoiceDamping[MusicHits] <> 0)) then
    Strike(MusicHits);
  VoiceNote[MusicHits] := RestNote;
end;

procedure TakeMusicHitAhead; inline;
begin
  if (VoiceNote[MusicHits] <> RestNote) or not IsVoiceOn(MusicHits) then exit;
  if CanTakeEvent or IsNextHitClose(MusicHits) then TakeHit(MusicHits);
end;

{ Two reads in a row are too close together for a fetch to land on both. }
function ReadPpuSurely(Address: word): byte;
var
  Earlier: word;
begin
  Earlier := high(word);
  repeat
    AimPpu(hi(Address), lo(Address));
    { The PPU's reads lag by one. }
    Result := PpuData;
    Result := PpuData;
    if Result = Earlier then exit;
    Earlier := Result;
  until false;
end;
