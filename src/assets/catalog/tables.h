/* Assets as the Pascal constants that lib/ reads. */
#pragma once

#include "assets/catalog/assets.h"

/* One call of nes.metasprite_create in the source. */
typedef struct {
    uint32_t frame;
    uint8_t slots[ASSETS_OAM_SLOTS]; /* As many as its sheet's `most_parts`. */
} MetaspriteInstance;
typedef ARRAY(MetaspriteInstance) MetaspriteInstances;

/* The text of a unit. Every table is there, with at least one item, whichever assets are. */
Bytes assets_tables(const Assets *assets, const MetaspriteInstances *instances, Arena *arena);
