{ Music and effects. }
unit sound;
{$mode objfpc}

interface

uses boards, facts, hardware, region;

{ ---- Sound ---- }

type
  { The console's four channels that make tones. }
  sound_channel = (pulse1, pulse2, triangle, noise);
  { What nes.audio gives. It is of use only as a constant. }
  audio_file = word; [opaque(E4004), names(audio)];
  { A tune or an effect. It takes one byte, and variables and constant arrays can have this type. }
  audio_track = byte;
    [opaque(E4004, 'name one track, as in Audio.Title, or a constant that nes.tone gives'), names(tracks)];
  { A recording for the DPCM channel. It takes one byte, and variables and constant arrays can have this type. }
  audio_sample = byte; [opaque(E4004, 'name a constant that nes.sample gives')];

const
  { The pulse channel for effects. Most music keeps its melody on the other. }
  pulse = pulse2;

{ The tracks of a file from FamiTracker or FamiStudio (.ftm, .0cc, .dnm, .fms, or a text export): X.Title, X.Level1 and
  so on, by their names, or X.Track1 by number. Only those that the program names take ROM. }
function audio(const Path: string): audio_file; [asset(audio)];

{ A track with no tracker, such as `nes.tone(nes.pulse, 'B5 E6', 4)`. A4 is 440 Hz, '-' is a rest, '.' holds the note
  before, and the noise channel takes digits from 0 (low) to F. The frames are NTSC's. }
function tone(Channel: sound_channel; const Notes: string; FramesEach: 1..255): audio_track; [asset(tone)];

{ A WAV or .dmc file as a sample, at the channel's nearest rate. A second takes Hertz div 8 bytes, and a WAV that would
  take over 4,081 gets a lower rate. }
function sample(const Path: string; Hertz: word = 33144): audio_sample; [asset(sample)];

{ Plays a track from its start, in place of any other music. It loops as it does in the tracker. }
procedure play_music(Track: audio_track);

{ Ends the music. Effects go on. }
procedure stop_music;

{ Silences the music, and keeps its place. Effects go on. }
procedure pause_music;

{ Takes paused music up again. }
procedure resume_music;

{ Turns the music down over that many frames, and then ends it. The next music starts at the volume from before. }
procedure fade_music(Frames: word);

{ From 0 to 15, which is as in the tracker. The triangle and the samples have no volume, and are silent below 4. }
procedure set_music_volume(Volume: 0..15);

{ Whether there is music that has not ended, and is not paused. }
function music_playing: boolean; [in_vblank];

{ Plays a track once, over the music: it borrows the channels that it uses, and gives each back after its last sound.
  It is dropped if an effect of higher priority has one of them. }
procedure play_sfx(Track: audio_track; Priority: byte = 0);

{ Plays a sample as an effect, in place of the music's samples. It is dropped if one of higher priority is playing. }
procedure play_sample(Sample: audio_sample; Priority: byte = 0);

{ As set_music_volume, for effects and samples. }
procedure set_sfx_volume(Volume: 0..15);

{ Ends all effects and samples. }
procedure stop_sfx;

{ Whether any effect or sample has not ended. }
function sfx_playing: boolean; [in_vblank];

{ Sounds a note until it is changed or released, such as an engine's. It covers the music, and effects cover it. Pitch is
  a MIDI note in 256ths: 69 * 256 is 440 Hz, and 12 * 256 more is an octave higher. Noise has the notes 0 to 15. }
procedure hold_note(Channel: sound_channel; Pitch: word; Volume: 0..15 = 8; Duty: 0..3 = 0);

{ Ends a held note, and gives its channel back to the music. }
procedure release_note(Channel: sound_channel);

{ ==== For the other parts ==== }

const
  HasSound = HasMusic or HasEffects or HasHeldNotes;
  { A sample may be playing. Each fetch of one stalls the CPU, which then repeats the read that it was making. That
    loses a bit of a pad, or a byte of the PPU's memory. }
  MayPlaySamples = HasOwnSamples or HasSamples and (HasHits and (HasMusic or HasEffects) or HasLoneSamples);

procedure StartSound;
procedure StepSound;

{ For a time in which there will be no NMI, and the ROM cannot be read. The music's notes come back with the next NMI. }
procedure SilenceSound;

{ With the picture off. It is slow, but right even while a sample plays. }
function ReadPpuSurely(Address: word): byte;

implementation

{ Written by src/assets/catalog/sound_tables.c. }
type
  TTrackPart = byte; [generated];
const
  { A lone album is Volume0. Otherwise each volume starts a bank, and holds one album or two. }
  HasOneAlbum = false; [generated];
  AlbumsFitWindow = false; [generated];
  Volume0: TByteTable = (0); [generated];
  Volumes: TPointerTable = (nil); [generated];
  { By track: a bit for each channel that it uses, and whether it was made for PAL. }
  TrackChannels: TByteTable = (0); [generated];
  IsTrackPal: TByteTable = (0); [generated];
  HasPalTracks = false; [generated];
  { Whether any track uses the DPCM channel, and whether any restarts a pulse's wave. }
  HasHits = false; [generated];
  HasWaveRestarts = false; [generated];
  { By part, of which each track has one for each channel: how its voice starts. }
  PartAlbum: TByteTable = (0); [generated];
  PartEventCount: TByteTable = (0); [generated];
  PartEvents: TNumberTable = (0); [generated];
  PartNextPhrase: TNumberTable = (0); [generated];
  { By note, for NTSC and then for PAL, each less NoBend. }
  NotePeriods: TNumberTable = (0); [generated];
  { By 16 times a damping, plus a channel's volume: the bits of that volume to flip. }
  VolumeChanges: TByteTable = (0); [generated];
  { Whether the program names any sample, and whether it may start one by writing to the APU itself. }
  HasSamples = false; [generated];
  HasOwnSamples = false; [generated];
  { The bytes of all samples. By sample: its start and length as the APU counts them, and its rate as an effect. }
  Samples: TByteTable = (0); [generated, dmc_sample];
  SampleStarts: TByteTable = (0); [generated];
  SampleLengths: TByteTable = (0); [generated];
  SampleRates: TByteTable = (0); [generated];

{$I voices.inc}
{$I samples.inc}
{$I volume.inc}
{$I frame.inc}
{$I calls.inc}

end.
