#include "assets/audio/dpcm.h"

#include <string.h>

#include "assets/audio/performance.h"

double dpcm_hertz(int rate, bool is_pal) {
    static const uint16_t cycles[2][DPCM_RATES] = {
        {428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54},
        {398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50}};
    return (double)(is_pal ? AUDIO_PAL_CLOCK_HZ : AUDIO_NTSC_CLOCK_HZ) / cycles[is_pal][rate % DPCM_RATES];
}

Bytes dpcm_playable(Arena *arena, Bytes data) {
    size_t size = MIN(data.size / DPCM_LENGTH_UNIT * DPCM_LENGTH_UNIT + 1, (size_t)DPCM_MOST_BYTES);
    if (!data.size || size <= data.size) return (Bytes){data.data, MIN(size, data.size)};
    uint8_t *longer = ARENA_ARRAY(arena, uint8_t, size);
    memcpy(longer, data.data, data.size);
    longer[data.size] = DPCM_LEVEL_BYTE;
    return (Bytes){longer, size};
}
