/* One channel of FamiTracker's player: notes, effects and macros. */
#pragma once

#include "assets/audio/famitracker/famitracker_cells.h"
#include "assets/audio/famitracker/famitracker_counters.h"

typedef struct {
    const FtMacro *macro;
    int step;
    enum { FT_MACRO_RUNNING, FT_MACRO_JUST_ENDED, FT_MACRO_ENDED } state;
} FtMacroPlace;

/* What runs on from note to note, and would make each time through a loop differ from the last. */
typedef struct {
    int vibrato, tremolo, arpeggio;
} FtPhases;

typedef struct {
    const FtModule *module;
    AudioChannel kind;
    int periods[AUDIO_NOTES];

    bool is_on, is_released;
    int note, sounding_note; /* As written, and after any arpeggio. */
    int pitch;               /* A period; with linear pitch, 32nds of a semitone. */
    int volume;              /* The volume column, in eighths. */
    int written_volume;      /* The same, before any Mxy. */
    int macro_volume, duty, default_duty, instrument;
    FtMacroPlace macros[FT_MACRO_KINDS];

    FtEffect glide; /* The last of 0, 1, 2, 3, Q and R, which replace one another. */
    int glide_speed, glide_target;
    int vibrato, tremolo, fine_pitch, transposition, harmonic;
    int volume_slide, volume_target; /* Axy's digits, with no target; or Nxy's speed and target. */
    int delayed_volume;
    bool has_delayed_volume; /* Mxy has set the volume, which the next note puts back. */
    FtPhases phases;
    FtCells cells;
    FtCounters counters;
    int ticks_to_cut, ticks_to_release, ticks_to_transposition, ticks_to_volume;
    TickMark mark;
} FtChannel;

FtChannel ft_channel_create(const FtModule *module, AudioChannel kind);
/* The cell may be NULL, for an empty one. */
void ft_channel_read(FtChannel *channel, const FtCell *cell);
void ft_channel_tick(FtChannel *channel, Performance *performance);
