/* A module in FamiTracker's text export, as FamiTracker, 0CC- and Dn-FamiTracker and FamiStudio write it. It plays as
 * it does in Dn-FamiTracker. */
#pragma once

#include "assets/audio/performance.h"

enum {
    FT_COLUMNS = AUDIO_CHANNELS + 1, /* The last is for samples, and may hold effects on the whole track. */
    FT_MOST_TRACKS = 256,
    FT_MOST_ORDERS = 256,
    FT_MOST_PATTERNS = 256,
    FT_MOST_ROWS = 256,
    FT_MOST_EFFECTS = 8, /* Trackers have four columns, but FamiStudio writes as many as a note needs. */
    FT_MOST_INSTRUMENTS = 128,
    FT_MOST_MACROS = 256,
    FT_MOST_STEPS = 256,
    FT_MOST_GROOVES = 32,
};

enum { FT_NO_NOTE = AUDIO_NOTES, FT_CUT, FT_RELEASE, FT_ECHO };
enum { FT_NO_INSTRUMENT = FT_MOST_INSTRUMENTS, FT_HOLD_INSTRUMENT };
enum { FT_NO_VOLUME = AUDIO_LOUDEST + 1 };

typedef enum { FT_VOLUME, FT_ARPEGGIO, FT_PITCH, FT_HIGH_PITCH, FT_DUTY, FT_MACRO_KINDS } FtMacroKind;
enum { FT_ARPEGGIO_ABSOLUTE, FT_ARPEGGIO_FIXED, FT_ARPEGGIO_RELATIVE, FT_ARPEGGIO_SCHEME };
enum { FT_PITCH_RELATIVE, FT_PITCH_ABSOLUTE };

typedef struct {
    int count, loop, release, setting; /* A point that is not set is -1. */
    int8_t steps[FT_MOST_STEPS];
} FtMacro;

typedef struct {
    bool is_defined;
    int macros[FT_MACRO_KINDS]; /* Or -1. */
} FtInstrument;

typedef struct {
    char letter;
    uint8_t value;
} FtEffect;

typedef struct {
    Span span;
    uint8_t note, instrument, volume, effect_count;
    FtEffect effects[FT_MOST_EFFECTS];
} FtCell;

/* An empty cell is NULL. */
typedef struct {
    const FtCell *cells[FT_COLUMNS];
} FtRow;

typedef ARRAY(FtRow) FtPattern;

typedef struct {
    uint8_t patterns[FT_COLUMNS];
} FtOrder;

typedef struct {
    const char *name;
    Span span;
    int rows, speed, tempo;
    ARRAY(FtOrder) orders;
    FtPattern patterns[FT_MOST_PATTERNS];
} FtTrack;

typedef struct {
    bool is_pal, has_old_vibrato, has_linear_pitch;
    int first_tempo; /* Fxx sets the speed below it. */
    double tuning_semitones;
    int detune[2][AUDIO_NOTES]; /* For NTSC and PAL. */
    const FtMacro *macros[FT_MACRO_KINDS][FT_MOST_MACROS];
    FtInstrument instruments[FT_MOST_INSTRUMENTS];
    Ids grooves[FT_MOST_GROOVES];
    bool speed_is_groove[FT_MOST_TRACKS];
    ARRAY(FtTrack *) tracks;
} FtModule;

/* Each adds diagnostics when it fails. A module that was read has passed `famitracker_check`. */
const FtModule *famitracker_read(Diags *diags, uint32_t file);
/* Whether all that the tracks play is supported. */
bool famitracker_check(Diags *diags, const FtModule *module);
const Performance *famitracker_play(Arena *arena, Diags *diags, const FtModule *module, uint32_t number);

static inline const FtCell *famitracker_cell(const FtTrack *track, uint32_t pattern, uint32_t row, uint32_t column) {
    return row < track->patterns[pattern].count ? track->patterns[pattern].items[row].cells[column] : NULL;
}
