/* The DPCM channel plays samples of one bit each, low bit first: a 1 moves its output one of 64 steps up, and a 0 one
 * down. It fetches them from the top 16 KiB of the address space. */
#pragma once

#include "base/text.h"

enum {
    DPCM_RATES = 16,
    DPCM_LOOPS = 0x40, /* Beside the rate, in the channel's first register. */
    DPCM_STEPS = 64,
    DPCM_ALIGNMENT = 64,   /* A sample starts at a multiple of this, */
    DPCM_LENGTH_UNIT = 16, /* and has a multiple of this, plus one byte. */
    DPCM_MOST_BYTES = 255 * DPCM_LENGTH_UNIT + 1,
    DPCM_LEVEL_BYTE = 0xAA, /* Its bits cancel, so it is silence. */
};

/* Bits in a second. */
double dpcm_hertz(int rate, bool is_pal);
/* What trackers play of some bytes: they round the size down to the unit, and the channel then takes one byte more. */
Bytes dpcm_playable(Arena *arena, Bytes data);
