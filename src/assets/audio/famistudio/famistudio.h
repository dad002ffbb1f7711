/* A project of FamiStudio 2 to 4, read from its own file or from its text export. It plays as it does in version 4. */
#pragma once

#include "assets/audio/performance.h"

enum {
    FS_MOST_NAMED = 1024, /* Of songs, instruments, arpeggios, and the patterns of a channel. */
    FS_MOST_BARS = 256,
    FS_MOST_ROWS = 8192,
    FS_MOST_STEPS = 256,
    FS_MOST_NOTES = 1 << 19, /* In a project. */
    FS_LONGEST_NOTE = 32,
    FS_MOST_GROOVE_STEPS = 16,
    FS_MIDDLE_LEVEL = 32, /* Where a sample starts unless it says otherwise, in DPCM_STEPS. */
    FS_MOST_VIBRATO_SPEED = 12,
    FS_ABSENT = INT16_MIN,
};

enum { FS_STOP = AUDIO_NOTES, FS_RELEASE };

typedef enum { FS_VOLUME, FS_ARPEGGIO, FS_PITCH, FS_DUTY, FS_ENVELOPE_KINDS } FsEnvelopeKind;

typedef struct {
    int count, loop, release; /* A point that is not set is -1. */
    bool is_relative;
    int8_t steps[FS_MOST_STEPS];
} FsEnvelope;

typedef struct {
    Bytes bytes;
    int level; /* In DPCM_STEPS. */
} FsSample;

/* What a note plays on the DPCM channel. */
typedef struct {
    const FsSample *sample; /* Or NULL. */
    int rate, level;        /* With DPCM_LOOPS; and in place of the sample's, or FS_ABSENT. */
} FsKey;

/* An arpeggio is kept as an instrument with only that envelope. One that changes nothing is NULL. */
typedef struct {
    const FsEnvelope *envelopes[FS_ENVELOPE_KINDS];
    FsKey *keys; /* One for each note, or NULL. */
} FsInstrument;

/* A number that the file does not give is FS_ABSENT. */
typedef struct {
    int row, value, duration, release, slide_target, volume, volume_target, vibrato_speed, vibrato_depth, speed;
    int fine_pitch, duty, delay, cut_delay, delta_counter;
    bool has_attack, resets_phase;
    const FsInstrument *instrument, *arpeggio;
} FsNote;

typedef struct {
    ARRAY(FsNote) notes;
    bool needs_channel; /* It has a note or a speed, so it cannot be left out. */
    Span unknown_effect;
} FsPattern;

typedef enum { FS_PADS_BEGINNING, FS_PADS_MIDDLE, FS_PADS_END } FsPadding;

/* A column of patterns. Under FamiStudio's tempo a row is a tick, and a groove lengthens some notes by one. */
typedef struct {
    uint32_t rows, note_length;
    Ids groove;
    FsPadding padding; /* Where a lengthened note has the added tick. */
    const FsPattern *patterns[AUDIO_ALL_CHANNELS];
} FsBar;

typedef struct {
    const char *name;
    Span span;
    int loop_bar, speed, tempo;
    uint32_t bar_count;
    FsBar *bars;
    bool needs_chip;
} FsSong;

typedef struct {
    bool is_pal, has_famitracker_tempo;
    int tuning_hertz;
    uint32_t chips;
    FsInstrument sample_keys; /* Before version 4.1 the keys belonged to the project, not to instruments. */
    uint32_t note_count;
    ARRAY(FsSong *) songs;
} FsProject;

#define FS_SIGNATURE "FMS!" /* How its own files start. */

extern const FsNote FS_BLANK_NOTE;

/* Each adds a diagnostic when it fails. A project lives in their arena. */
const FsProject *famistudio_read_text(Diags *diags, uint32_t file);
const FsProject *famistudio_read_binary(Diags *diags, const char *path, Bytes content);
/* `place` is where the song's faults are shown, if they have no place in a text. */
const Performance *famistudio_play(Arena *arena, Diags *diags, const FsProject *project, uint32_t number, Span place);

/* For the readers. Channels count as AudioChannel does, and go on with those of the expansion chips. */

/* A copy without the points that have no effect, or NULL if the envelope has none. */
const FsEnvelope *famistudio_keep_envelope(Arena *arena, FsEnvelope envelope, FsEnvelopeKind kind);
FsKey *famistudio_key(Arena *arena, FsInstrument *instrument, int note);
/* Leaves out what the channel ignores, and then the note if it is empty. Fails past FS_MOST_NOTES. */
bool famistudio_add_note(Arena *arena, FsProject *project, FsPattern *pattern, int channel, FsNote note);
void famistudio_place_pattern(FsSong *song, FsBar *bar, int channel, const FsPattern *pattern);

static inline bool famistudio_is_musical(int value) { return value >= 0 && value < AUDIO_NOTES; }
