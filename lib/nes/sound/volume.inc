{ Volumes and fades. A damping is 15 less a volume, so that memory that is all zeros is at full volume. }

const
  HasFades = used(fade_music);
  HasVolumes = HasFades or used(set_music_volume, set_sfx_volume);
  Loudest = 15;
  { The triangle and the samples are either on or off, and would drown the others at a volume below this. }
  QuietestWithAll = 4;
  { Clears the triangle's counter. }
  Muted = $7F;
  { A whole fade is under half of a word, so one step more cannot wrap it. }
  FadeUnit = word(2048);

var
  { As the program has set it, and as it is now, which in a fade is more. }
  MusicDamping, HeardDamping: byte;
  IsFading: boolean;
  { A damping in FadeUnits, and what each frame adds to it. }
  Fade, FadeStep: word;

function Damped(Channel: byte; Voice: TVoice; Control: byte): byte; [always_inline];
begin
  if not HasVolumes then
    Result := Control
  else if Channel = ord(triangle) then
    Result := Control and not VoiceDamping[Voice]
  else
    Result := Control xor VolumeChanges[Control and Loudest or VoiceDamping[Voice]];
end;

{ Gives whether the triangle and the samples are muted. }
function DampVoices(First: TVoice; Damping: byte): boolean; [always_inline];
var
  Row: byte;
begin
  Row := byte(Damping shl 4);
  VoiceDamping[First + ord(pulse1)] := Row;
  VoiceDamping[First + ord(pulse2)] := Row;
  VoiceDamping[First + ord(noise)] := Row;
  Result := Damping > Loudest - QuietestWithAll;
  if Result then Row := Muted else Row := 0;
  VoiceDamping[First + ord(triangle)] := Row;
  if HasHits then VoiceDamping[First + LastChannel] := Row;
end;

procedure DampMusic(Damping: byte); inline;
begin
  HeardDamping := Damping;
  if DampVoices(0, Damping) then StopMusicSample;
end;

procedure DampEffects(Damping: byte); inline;
begin
  AreSampleEffectsMuted := Damping > Loudest - QuietestWithAll;
  if HasEffects then DampVoices(FirstEffect, Damping);
  if AreSampleEffectsMuted and IsEffectSamplePlaying then ApuChannels := TonesOn;
end;

procedure CancelFade; inline;
begin
  IsFading := false;
  DampMusic(MusicDamping);
end;

procedure EndMusic; inline;
var
  Channel: byte;
begin
  for Channel := 0 to LastChannel do VoiceAlbum[Channel] := NoAlbum;
  StopMusicSample;
  if HasFades then IsFading := false;
end;

procedure StartFade(Step: word); inline;
begin
  Fade := word(HeardDamping) * FadeUnit;
  FadeStep := Step;
  IsFading := true;
end;

{ A change of volume waits for a frame with time to spare, and takes the place of an event. }
procedure StepFade; inline;
const
  Silence = word(Loudest * FadeUnit);
begin
  if not IsFading or IsMusicPaused then exit;
  if hi(Fade) < hi(Silence) then inc(Fade, FadeStep);
  if not CanTakeEvent or (hi(Fade) div hi(FadeUnit) = HeardDamping) then exit;
  dec(EventsToSpare);
  if hi(Fade) >= hi(Silence) then EndMusic else DampMusic(hi(Fade) div hi(FadeUnit));
end;
