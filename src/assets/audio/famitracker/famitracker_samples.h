/* The DPCM channel of FamiTracker's player. A note plays the sample that its instrument has on that key. */
#pragma once

#include "assets/audio/famitracker/famitracker_cells.h"

typedef struct {
    const FtModule *module;
    FtCells cells;
    int instrument;
    int offset; /* Yxx, in units of DPCM_ALIGNMENT. */
    Bytes sample;
    uint8_t rate, level;
    bool is_on, is_playing, must_start, must_release;
    int retrigger_period; /* Xxx, which lasts for its row. */
    int ticks_to_retrigger, ticks_to_cut, ticks_to_release;
    uint32_t tick;
} FtSampleChannel;

FtSampleChannel ft_samples_create(const FtModule *module);
/* The cell may be NULL, for an empty one. */
void ft_samples_read(FtSampleChannel *channel, const FtCell *cell);
void ft_samples_tick(FtSampleChannel *channel, Performance *performance);
