{ A voice plays one channel of one track: 0 to 3 are the music's, and 4 to 7 the effects'. The compiler has already played
  each track (src/audio), and packed what it heard into albums:

  A segment  lasts 3 to 63 ticks. It has a note, or RestNote, and three lanes: the channel's first register, semitones to add
             to the note, and a signed number to add to the period.
  A lane     is the address of a byte for each tick. If it is below 256, it is itself the byte for all of them.
  An event   starts a segment. Byte 0 is the length times 4, with bit 0 for a new control lane and bit 1 for a new
             arpeggio lane. Byte 1 is the note, with bit 7 for a new bend lane. The new lanes follow.
  A phrase   is a count of events, and the address of the first. A voice takes phrases in turn, and may stop before one:
             any voice at EndsTrack, and an effect at EndsEffect. With a count of 0, the address is that of a phrase. }

const
  HasMusic = used(play_music);
  HasEffects = used(play_sfx);
  FirstEffect = 4;
  RestNote = 0;
  EndsEffect = $40;
  EndsTrack = $80;
  AlbumOrigin = $8000;

type
  TVoice = 0..FirstEffect - 1 + FirstEffect * ord(HasEffects);

var
  IsVoiceOn: array[TVoice] of boolean;
  { In ticks. The age may pass the length, and what is over goes to the next segment. }
  SegmentAge, SegmentLength: array[TVoice] of byte;
  VoiceNote, EventsLeft, VoiceRate: array[TVoice] of byte;
  NextEvent, NextPhrase, ControlLane, ArpeggioLane, BendLane: array[TVoice] of word;
  { What to add to an address, where there are several albums. }
  VoiceAlbum: array[TVoice] of pbyte;
  { Where this console's half of NotePeriods starts. It is in every VoiceNote, and the noise register ignores it. }
  FirstNote: byte;

function AlbumAt(Voice: TVoice; Address: word): pbyte; inline;
begin
  if HasOneAlbum then Result := pbyte(Address) else Result := VoiceAlbum[Voice] + Address;
end;

function PartAddress(Address: word): word; inline;
begin
  if HasOneAlbum then Result := word(@Album0) - AlbumOrigin + Address else Result := Address;
end;

{ The NMI must be kept from the voice meanwhile. }
procedure StartVoice(Voice: TVoice; Track: byte; Part: TTrackPart);
begin
  IsVoiceOn[Voice] := PartEventCount[Part] <> 0;
  EventsLeft[Voice] := PartEventCount[Part];
  NextEvent[Voice] := PartAddress(PartEvents[Part]);
  NextPhrase[Voice] := PartAddress(PartNextPhrase[Part]);
  if not HasOneAlbum then VoiceAlbum[Voice] := Albums[PartAlbum[Part]] - AlbumOrigin;
  if HasPalTracks then VoiceRate[Voice] := IsTrackPal[Track];
  SegmentAge[Voice] := 0;
  SegmentLength[Voice] := 0;
  ArpeggioLane[Voice] := 0;
  BendLane[Voice] := 0;
end;

procedure TakePhrase(Voice: TVoice); noinline;
var
  Phrase: pbyte;
  Count: byte;
begin
  Phrase := AlbumAt(Voice, NextPhrase[Voice]);
  Count := Phrase[0];
  if Voice < FirstEffect then
  begin
    Count := Count and not EndsEffect;
    if Count = 0 then
    begin
      NextPhrase[Voice] := pword(Phrase + 1)^;
      Phrase := AlbumAt(Voice, NextPhrase[Voice]);
      Count := Phrase[0] and not EndsEffect;
    end;
  end;
  EventsLeft[Voice] := Count;
  NextEvent[Voice] := pword(Phrase + 1)^;
  inc(NextPhrase[Voice], 3);
end;

procedure TakeEvent(Voice: TVoice); noinline;
var
  Event: pbyte;
  Head, Note, Size: byte;

  procedure TakeLane(var Lane: word); inline;
  begin
    Lane := Event[byte(Size + 1)] + Event[byte(Size + 2)] shl 8;
    inc(Size, 2);
  end;

begin
  if EventsLeft[Voice] >= EndsEffect then
  begin
    IsVoiceOn[Voice] := false;
    VoiceNote[Voice] := FirstNote + RestNote;
    exit;
  end;
  dec(EventsLeft[Voice]);
  Event := AlbumAt(Voice, NextEvent[Voice]);
  Head := Event[0];
  SegmentLength[Voice] := Head shr 2;
  Note := Event[1];
  VoiceNote[Voice] := FirstNote + Note and $7F;
  Size := 1;
  if Head and 1 <> 0 then TakeLane(ControlLane[Voice]);
  if Head and 2 <> 0 then TakeLane(ArpeggioLane[Voice]);
  if Note >= $80 then TakeLane(BendLane[Voice]);
  inc(NextEvent[Voice], Size + 1);
end;

{ Moves a voice on, and gives the tick to play. A segment is heard from its first tick even if that is past, so that PAL
  loses no attack. A phrase is fetched a frame after the last ends, when there is no event to pay for. }
function StepVoice(Voice: TVoice; Ticks: byte): byte; inline;
begin
  if EventsLeft[Voice] = 0 then TakePhrase(Voice);
  Result := SegmentAge[Voice];
  if Result < SegmentLength[Voice] then
    SegmentAge[Voice] := Result + Ticks
  else
  begin
    SegmentAge[Voice] := Result - SegmentLength[Voice] + Ticks;
    TakeEvent(Voice);
    Result := 0;
  end;
end;

function LaneAt(Voice: TVoice; Lane: word; Tick: byte): byte; inline;
begin
  if hi(Lane) = 0 then Result := lo(Lane) else Result := AlbumAt(Voice, Lane)[Tick];
end;
