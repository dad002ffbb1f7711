/* Parts that lie together in ROM, packed so that they share what they can. lib/nes/sound/voices.inc
 * reads the bytes, and gives their format. */
#pragma once

#include "assets/audio/packing/segments.h"

enum { ALBUM_ORIGIN = 0x8000 }; /* An address in an album counts from here. */

typedef struct Album Album;

/* `most_bytes` is under 32 KiB. */
Album *album_create(Arena *arena, uint32_t most_bytes);
/* Returns the part's place in the album, or -1 if it does not fit, and then the album is as it was. */
int album_add(Album *album, const Part *part, Arena scratch);

/* A voice as it is after its first phrase. */
typedef struct {
    uint8_t event_count;
    uint16_t events, next_phrase;
} PartStart;

/* These hold until the next part is added. */
PartStart album_start(const Album *album, int place);
/* `addresses` receives the offset of each address among the bytes. */
Bytes album_bytes(Arena *arena, const Album *album, Ids *addresses);
