/* Effects that the tracker leaves to the console's own counters: the sweep (Hxy, Ixy), the envelope and the length
 * counter (Exx), and the triangle's linear counter (S80 to SFF, Xxx). The counters are run here, four steps to a tick,
 * so that the driver needs none of them, and an effect can borrow the channel at any moment. */
#pragma once

#include "assets/audio/famitracker/famitracker.h"

typedef struct {
    AudioChannel kind;

    /* What the effects have asked for. */
    bool counts_down, has_envelope, retriggers;
    int length_code, linear_length;
    int sweep; /* The sweep register, or 0. */
    bool must_restart, must_start_sweep, must_restart_wave;

    /* The channel's own state. */
    int period, length;
    int envelope, envelope_divider, sweep_divider, linear;
    bool reloads; /* The envelope or the linear counter, at the next step. */
} FtCounters;

FtCounters ft_counters_create(AudioChannel kind);
/* `note` is the cell's, with any echo resolved. Exx is left alone unless `has_length_effect`. */
void ft_counters_read(FtCounters *counters, const FtCell *cell, int note, bool has_length_effect);
/* What is heard of the tracker's output. `is_on` is whether it has a note. */
ChannelOutput ft_counters_tick(FtCounters *counters, ChannelOutput output, bool is_on);
