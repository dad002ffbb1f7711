/* A soundtrack as the Pascal constants that lib/nes/sound reads.
 *
 * The driver follows an address in an album as it stands. A lone album is an ordinary constant, so the linker has to
 * complete those addresses. Several albums are gathered in volumes, each of which starts a bank of its own; the driver
 * then brings a voice's album to ALBUM_ORIGIN by itself. */
#pragma once

#include "assets/audio/packing/soundtrack.h"
#include "hardware/boards.h"

enum { FIRST_VOLUME_BANK = 1 }; /* Bank 0 is kept for constants that must lie there. */

typedef struct {
    Bytes unit;            /* Its text. The volumes are Volume0, Volume1 and so on. */
    uint32_t volume_count; /* Of those that need a bank, counting from FIRST_VOLUME_BANK; 0 for a lone album. */
    Ids addresses;         /* A lone album is Volume0. Its address must be added to the words at these offsets. */
} SoundTables;

/* Packs the soundtrack to suit the board. A failure adds a diagnostic. `scratch` is apart from the other arenas. */
bool sound_tables(Soundtrack *soundtrack, const BoardSpec *board, Diags *diags, SoundTables *tables, Arena scratch);
