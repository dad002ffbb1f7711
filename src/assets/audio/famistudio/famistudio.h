/* A project in FamiStudio's own text format, from version 2 to version 4. It plays as it does in version 4. */
#pragma once

#include "assets/audio/performance.h"

enum {
    FS_MOST_NAMED = 1024, /* Of songs, instruments, arpeggios, and the patterns of a channel. */
    FS_MOST_BARS = 256,
    FS_MOST_ROWS = 8192,
    FS_MOST_STEPS = 256,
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

/* An arpeggio is kept as an instrument with only that envelope. One that changes nothing is NULL. */
typedef struct {
    const FsEnvelope *envelopes[FS_ENVELOPE_KINDS];
} FsInstrument;

/* A number that the file does not give is FS_ABSENT. */
typedef struct {
    int row, value, duration, release, slide_target, volume, volume_target, vibrato_speed, vibrato_depth, speed;
    int fine_pitch, duty, delay, cut_delay;
    bool has_attack;
    const FsInstrument *instrument, *arpeggio;
} FsNote;

typedef ARRAY(FsNote) FsPattern;

/* A column of patterns. Under FamiStudio's tempo a row is a tick, and a groove lengthens some notes by one. */
typedef struct {
    uint32_t rows, note_length;
    Ids groove;
    uint32_t padded_tick; /* Which of a lengthened note's ticks is the added one. */
    const FsPattern *patterns[AUDIO_CHANNELS + 1];
} FsBar;

typedef struct {
    const char *name;
    Span span;
    int loop_bar, speed, tempo;
    uint32_t bar_count;
    FsBar *bars;
} FsSong;

typedef struct {
    bool is_pal, has_famitracker_tempo;
    int tuning_hertz;
    ARRAY(FsSong *) songs;
} FsProject;

/* Each adds a diagnostic when it fails. */
const FsProject *famistudio_read(Diags *diags, uint32_t file);
const Performance *famistudio_play(Arena *arena, Diags *diags, const FsProject *project, uint32_t number);
