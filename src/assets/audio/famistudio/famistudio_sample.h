/* FamiStudio saves a sample as it was imported, with the settings of its sample editor, and makes the bytes that it
 * plays each time it opens the project. This makes the same bytes, so it works in `float` as FamiStudio does. */
#pragma once

#include "assets/audio/dpcm.h"

enum { FS_SAMPLE_POINTS = 4 };

/* How the size is brought to a multiple of 16 bytes. Each has a second form, the next number, for one byte more. */
typedef enum { FS_UNPADDED, FS_PADDED, FS_STRETCHED = 3, FS_TRIMMED = 5, FS_LAST_SIZING = 6 } FsSizing;

typedef struct {
    Bytes source;   /* DPCM, or 16-bit numbers if it has a rate. */
    int wave_hertz; /* 0 for DPCM. */
    int rate, volume_percent, sizing;
    int level; /* In DPCM_STEPS. */
    float pitch;
    bool reverses_bits, trims_silence, is_pal;
    struct {
        int at;
        float volume;
    } points[FS_SAMPLE_POINTS];
} FsSampleRecipe;

/* At most DPCM_MOST_BYTES. `scratch` is apart from `arena`. */
Bytes famistudio_make_sample(Arena *arena, const FsSampleRecipe *recipe, Arena scratch);
