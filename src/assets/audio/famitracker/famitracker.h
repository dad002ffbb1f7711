/* A module from FamiTracker, 0CC-FamiTracker or Dn-FamiTracker, read from the tracker's own file or from its text
 * export. FamiStudio writes that text too. It plays as it does in Dn-FamiTracker. */
#pragma once

#include "assets/audio/performance.h"

enum {
    FT_MOST_COLUMNS = 32, /* The console's five channels, and then those of expansion chips. */
    FT_MOST_TRACKS = 256,
    FT_MOST_ORDERS = 256,
    FT_MOST_PATTERNS = 256,
    FT_MOST_ROWS = 256,
    FT_MOST_EFFECTS = 8, /* Trackers have four columns, but FamiStudio writes as many as a note needs. */
    FT_MOST_INSTRUMENTS = 128,
    FT_MOST_MACROS = 256,
    FT_MOST_STEPS = 256,
    FT_MOST_GROOVES = 32,
    FT_MOST_SAMPLES = 256,
    FT_MOST_CELLS = 1 << 19, /* That are not empty, in a module. */
    FT_ECHOES = 4,
};

/* FT_ECHO plays the last note again, FT_ECHO + 1 the one before, and so on. */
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

/* What a note plays on the DPCM channel. */
typedef struct {
    bool is_assigned;
    uint8_t sample, rate, level; /* As in a Hit. */
} FtKey;

typedef struct {
    bool is_defined;
    uint8_t chip;               /* 0 for the console's own. Of another chip's instrument, nothing more is read. */
    int macros[FT_MACRO_KINDS]; /* Or -1. */
    FtKey keys[AUDIO_NOTES];
} FtInstrument;

typedef struct {
    char letter;
    uint8_t value;
} FtEffect;

/* What one channel is told on one row. */
typedef struct {
    Span span; /* Nowhere, unless it was read from text. */
    uint8_t pattern, row, column;
    uint8_t note, instrument, volume, effect_count;
    FtEffect effects[FT_MOST_EFFECTS];
} FtCell;

/* What the tracker calls a frame: a pattern for each column. */
typedef struct {
    uint8_t patterns[FT_MOST_COLUMNS];
} FtOrder;

typedef struct {
    const char *name;
    Span span;
    int rows, speed, tempo;
    ARRAY(FtOrder) orders;
    ARRAY(FtCell) cells; /* Those that are not empty, in any order. */
} FtTrack;

typedef struct {
    bool is_pal, has_old_vibrato, has_linear_pitch;
    bool is_from_original; /* From FamiTracker itself. Its successors changed what Cxx and Exx do. */
    int chips, columns;
    int ticks_per_second; /* 0 for the console's own rate. */
    int first_tempo;      /* Fxx sets the speed below it. */
    double tuning_semitones;
    int detune[2][AUDIO_NOTES]; /* For NTSC and PAL. */
    FtMacro *macros[FT_MACRO_KINDS][FT_MOST_MACROS];
    FtInstrument instruments[FT_MOST_INSTRUMENTS];
    Bytes samples[FT_MOST_SAMPLES];
    Ids grooves[FT_MOST_GROOVES];
    bool speed_is_groove[FT_MOST_TRACKS];
    ARRAY(FtTrack *) tracks;
    uint32_t cell_count;
} FtModule;

/* How the trackers' own files start. */
#define FT_SIGNATURE "FamiTracker Module"
#define FT_DN_SIGNATURE "Dn-FamiTracker Module"

/* Each adds diagnostics when it fails. A module lives in their arena. */
const FtModule *famitracker_read_text(Diags *diags, uint32_t file);
const FtModule *famitracker_read_binary(Diags *diags, const char *path, Bytes content);
/* `place` is where the track's faults are shown, if they have no place in a text. */
const Performance *famitracker_play(Arena *arena, Diags *diags, const FtModule *module, uint32_t number, Span place);

/* For the readers. The first leaves out the effects of other chips, and then the cell if it is empty. It fails past
 * FT_MOST_CELLS. */
bool famitracker_add_cell(Arena *arena, FtModule *module, FtTrack *track, FtCell cell);
/* Once all is read. It drops the macros that are empty, and the points that lie beyond a macro's end. */
void famitracker_finish(Arena *arena, FtModule *module);

/* For the player: whether the console can play a cell, and the diagnostic for one that it cannot. */
bool famitracker_can_play(const FtModule *module, const FtCell *cell);
void famitracker_refuse(Diags *diags, const FtModule *module, const FtTrack *track, const FtCell *cell, Span place);
