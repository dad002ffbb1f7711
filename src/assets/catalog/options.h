/* The asset flags of NES Pascal 0.5, as typed. A flag that was not given is NULL. Paths are relative to the source. */
#pragma once

#include "base/array.h"

/* Whether the types of frames and of animations are words. */
typedef struct {
    bool frames, clips;
} WideNumbers;

typedef struct AssetOptions {
    const char *chr;
    const char *nametable, *nametable_tiles, *nametable_attributes;
    const char *collision_map;
    const char *mirroring; /* "horizontal" or "vertical". */
    ARRAY(const char *) metasprites;
    const struct ObjectFields *object_fields; /* No flag: nes_check_source fills it in. */
    WideNumbers wide;                         /* Nor is this. */
} AssetOptions;
