{ A voice plays one channel of one track. The music has one for each channel, and the effects those after them. The
  compiler has already played each track (src/assets/audio), and packed what it heard into albums:

  A segment  lasts 3 to 63 ticks. It has a note, or RestNote, and three lanes: the channel's first register, semitones
             to add to the note, and a number to add to the period, which is NoBend for none.
  A lane     is the address of a byte for each tick. If it is below 256, it is itself the byte for all of them.
  An event   starts a segment. Byte 0 is the length, with bit 7 for a new control lane and bit 6 for a new arpeggio
             lane. Byte 1 is the note, with bit 7 for a new bend lane. The new lanes follow: bend, control, arpeggio.
  A phrase   is a count of events, and the address of the first. A voice takes phrases in turn, and may stop before one:
             any voice at EndsTrack, and an effect at EndsEffect. With a count of 0, the address is that of a phrase. }

const
  HasEffects = used(play_sfx, set_typing_sound, set_menu_sounds);
  HasMusic = used(play_music);
  ChannelCount = 4 + ord(HasHits);
  LastChannel = ChannelCount - 1;
  FirstEffect = ChannelCount * ord(HasEffects);
  RestNote = 0;
  NoBend = $80;
  EndsEffect = $40;
  EndsTrack = $80;
  AlbumOrigin = $8000;
  NoAlbum = 0;
  LoneAlbum = 1;

type
  TVoice = 0..FirstEffect + LastChannel;
  TLanes = record
    Low, High: array[TVoice] of byte;
  end;

var
  { Ticks, at 60 and at 50 a second. Between frames they hold the time of the next. }
  SoundClocks: array[0..1] of byte;
  { What selects its album's bank, or NoAlbum if the voice is off. }
  VoiceAlbum: array[TVoice] of byte;
  { A segment that starts late still ends on time. So PAL, which passes over every sixth tick, loses no attack. }
  SegmentStart, SegmentEnd: array[TVoice] of byte;
  VoiceNote, EventsLeft, VoiceClock: array[TVoice] of byte;
  NextEvent, NextPhrase: array[TVoice] of word;
  ControlLanes, ArpeggioLanes, BendLanes: TLanes;
  { Where this console's half of NotePeriods starts. }
  FirstNote: byte;
  { Not 0 once a voice has used up a phrase, so that a quiet frame can fetch its next. If the count wraps to 0, the
    voice fetches the phrase when it needs it. }
  PhrasesWanted: byte;
  { How many more this frame may take, less 1: a sign is the quickest test. }
  EventsToSpare: shortint;
  { Set while the program changes a voice or a held note. The NMI then only keeps time. }
  IsSoundChanging: boolean;
  IsMusicPaused: boolean;
  { How far a voice is turned down: a row of VolumeChanges, or for the triangle and the samples, 0 or Muted. }
  VoiceDamping: array[TVoice] of byte;

function IsVoiceOn(Voice: TVoice): boolean; [always_inline];
begin
  Result := VoiceAlbum[Voice] <> NoAlbum;
end;

function CanTakeEvent: boolean; [always_inline];
begin
  Result := EventsToSpare >= 0;
end;

function TimeFor(Voice: TVoice): byte; inline;
begin
  if HasPalTracks then Result := SoundClocks[VoiceClock[Voice]] else Result := SoundClocks[0];
end;

function TicksOverdue(Voice: TVoice): shortint; inline;
begin
  Result := shortint(TimeFor(Voice) - SegmentEnd[Voice]);
end;

{ Once in a frame, before any OpenAlbum. Nothing else names the volumes, so this keeps them in the ROM. }
procedure PrepareAlbums; [always_inline, reads(Volumes)];
begin
  if SwitchesPartOfBank and AlbumsFitWindow then PreparePartOfBank;
end;

{ Brings the voice's album to AlbumOrigin. The end of the NMI gives the program its own bank again. }
procedure OpenAlbum(Voice: TVoice); [always_inline];
begin
  if HasOneAlbum then exit;
  if SwitchesPartOfBank and AlbumsFitWindow then SelectPartOfBank(VoiceAlbum[Voice]) else SelectBank(VoiceAlbum[Voice]);
end;

function StoredLaneAt(const Lanes: TLanes; Voice: TVoice; Tick: byte): byte; [always_inline];
begin
  Result := pbyte(Lanes.High[Voice] shl 8 or Lanes.Low[Voice])[Tick];
end;

function LaneAt(const Lanes: TLanes; Voice: TVoice; Tick: byte): byte; [always_inline];
begin
  if Lanes.High[Voice] = 0 then Result := Lanes.Low[Voice] else Result := StoredLaneAt(Lanes, Voice, Tick);
end;

{ This and TakeEvent need the voice's album open. }
procedure TakePhrase(Voice: TVoice); noinline;
var
  Phrase: pbyte;
  Count: byte;
begin
  Phrase := pbyte(NextPhrase[Voice]);
  Count := Phrase[0];
  if Count >= EndsEffect then
    if Voice > LastChannel then
      Count := EndsTrack
    else
    begin
      if Count = EndsEffect then
      begin
        NextPhrase[Voice] := pword(Phrase + 1)^;
        Phrase := pbyte(NextPhrase[Voice]);
      end;
      Count := Phrase[0] and not EndsEffect;
    end;
  EventsLeft[Voice] := Count;
  NextEvent[Voice] := pword(Phrase + 1)^;
  inc(NextPhrase[Voice], 3);
end;

procedure TakeEvent(Voice: TVoice); noinline;
var
  Event: pbyte;
  Head, Size: byte;

  { Each gives the event's size. Once they are inlined, every offset is a constant. }
  function TakeLane(var Lanes: TLanes; Offset: byte): byte; [always_inline];
  begin
    Lanes.Low[Voice] := Event[Offset];
    Lanes.High[Voice] := Event[Offset + 1];
    Result := Offset + 2;
  end;

  function TakeLastLane(Offset: byte): byte; [always_inline];
  begin
    if Head and $40 <> 0 then Result := TakeLane(ArpeggioLanes, Offset) else Result := Offset;
  end;

  function TakeLastTwoLanes(Offset: byte): byte; [always_inline];
  begin
    if Head >= $80 then Result := TakeLastLane(TakeLane(ControlLanes, Offset)) else Result := TakeLastLane(Offset);
  end;

  function TakeLanes: byte; [always_inline];
  begin
    if Event[1] >= $80 then Result := TakeLastTwoLanes(TakeLane(BendLanes, 2)) else Result := TakeLastTwoLanes(2);
  end;

begin
  dec(EventsToSpare);
  if EventsLeft[Voice] = 0 then TakePhrase(Voice);
  if EventsLeft[Voice] >= EndsTrack then
  begin
    VoiceAlbum[Voice] := NoAlbum;
    VoiceNote[Voice] := RestNote;
    exit;
  end;
  dec(EventsLeft[Voice]);
  if EventsLeft[Voice] = 0 then inc(PhrasesWanted);
  SegmentStart[Voice] := TimeFor(Voice);
  Event := pbyte(NextEvent[Voice]);
  Head := Event[0];
  inc(SegmentEnd[Voice], Head and $3F);
  VoiceNote[Voice] := Event[1] and $7F;
  Size := TakeLanes;
  inc(NextEvent[Voice], Size);
end;

function PartAddress(Address: word): word; inline;
begin
  if HasOneAlbum then Result := word(@Volume0) - AlbumOrigin + Address else Result := Address;
end;

{ The track must use the channel, and the NMI must be kept from the voice meanwhile. The tables hold its first phrase. }
procedure StartVoice(Voice: TVoice; Track: byte); [always_inline];
var
  Part: TTrackPart;
begin
  if not HasHits then
    Part := Track * 4 + Voice and 3
  else if Voice > LastChannel then
    Part := Track * ChannelCount + Voice - FirstEffect
  else
    Part := Track * ChannelCount + Voice;
  EventsLeft[Voice] := PartEventCount[Part];
  NextEvent[Voice] := PartAddress(PartEvents[Part]);
  NextPhrase[Voice] := PartAddress(PartNextPhrase[Part]);
  if HasPalTracks then VoiceClock[Voice] := IsTrackPal[Track];
  SegmentEnd[Voice] := TimeFor(Voice);
  if HasOneAlbum then VoiceAlbum[Voice] := LoneAlbum else VoiceAlbum[Voice] := PartAlbum[Part];
  ArpeggioLanes.Low[Voice] := 0;
  ArpeggioLanes.High[Voice] := 0;
  BendLanes.High[Voice] := 0;
  BendLanes.Low[Voice] := NoBend;
end;
