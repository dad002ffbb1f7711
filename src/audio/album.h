/* As many parts as fit in a bank of ROM, packed together so that they share what they can. lib/nes_sound_voices.inc
 * reads the bytes, and gives their format. */
#pragma once

#include "audio/segments.h"

enum {
    ALBUM_MOST_BYTES = 14336, /* A bank, less room for the driver. */
    ALBUM_ORIGIN = 0x8000,    /* An address in an album counts from here. */
};

typedef struct Album Album;

Album *album_create(Arena *arena);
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
