/* The tracks that a program names, numbered in that order. They are packed once all are known, and the board is. */
#pragma once

#include "assets/audio/packing/album.h"
#include "assets/audio/packing/sample_bank.h"

enum {
    SOUNDTRACK_MOST_TRACKS = 256,   /* The program holds one as a byte. */
    SOUNDTRACK_ALBUM_BYTES = 14336, /* On a board with banks, no part may be larger. */
};

typedef struct {
    Performance performance;
    Span span;
    struct {
        uint32_t album;
        int place; /* -1 if the channel is not used. */
    } parts[AUDIO_ALL_CHANNELS];
} Track;

/* Start with `(Soundtrack){.arena = arena}`. */
typedef struct {
    Arena *arena;
    ARRAY(Track) tracks;
    SampleBank samples;
    bool has_own_samples; /* The program may start samples without the driver. */
    ARRAY(Album *) albums;
    uint32_t album_bytes; /* No album has more. */
} Soundtrack;

/* Copies the performance, but not its samples. Returns the track's number, or -1 after adding a diagnostic at `span`.
 */
int soundtrack_add(Soundtrack *soundtrack, const Performance *performance, Diags *diags, Span span);

/* Packs all the tracks into one album of `lone_bytes`; failing that, into several of `preferred_bytes`; failing that,
 * into several of SOUNDTRACK_ALBUM_BYTES. A failure adds a diagnostic. `scratch` is apart from the other arenas. */
bool soundtrack_pack(Soundtrack *soundtrack, uint32_t lone_bytes, uint32_t preferred_bytes, Diags *diags,
                     Arena scratch);
