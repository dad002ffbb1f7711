/* One channel of FamiStudio's player: notes, slides and envelopes. */
#pragma once

#include "assets/audio/famistudio/famistudio.h"

/* A song's rows, end to end. */
typedef struct {
    uint32_t count, loop_row; /* Without a loop, that is `count`. */
    const FsNote **notes[AUDIO_ALL_CHANNELS];
    double *times; /* In ticks, for each row and for the end. Slides are sized by them. */
} FsRows;

typedef struct {
    const FsEnvelope *envelope;
    int step, value; /* The step is -1 once a relative envelope has ended. */
} FsEnvelopePlace;

/* A note, and the steps of its slides. */
typedef struct {
    FsNote note;
    int slide, slide_step, volume_step;
} FsEvent;

typedef struct {
    int kind; /* An AudioChannel, or AUDIO_DPCM. */
    const FsProject *project;
    const FsRows *rows;
    int periods[AUDIO_NOTES];

    bool is_on, has_vibrato, reloads_instrument;
    int note, fine_pitch, duty;
    int slide, slide_step;                  /* In halves of a period's unit; for noise, sixteenths of a note. */
    int volume, volume_step, volume_target; /* In sixteenths. */
    const FsInstrument *instrument, *arpeggio;
    FsEnvelopePlace envelopes[FS_ENVELOPE_KINDS];
    FsEnvelope vibrato;
    FsEvent delayed;
    int rows_to_stop, rows_to_release, ticks_to_delayed, ticks_to_cut;
    uint32_t tick;

    /* What happens at this tick alone. */
    TickMark mark;
    bool restarts_wave;
    bool strikes, sets_level; /* A sample starts; and from its own level, not from where the last one ended. */
    int level;                /* As in a Hit. */
} FsChannel;

void fs_channel_start(FsChannel *channel, const FsProject *project, const FsRows *rows, int kind);
void fs_channel_read(FsChannel *channel, uint32_t row);
void fs_channel_tick(FsChannel *channel, Performance *performance);
