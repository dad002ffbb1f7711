/* The tracks that a program names, numbered in that order and packed as they come. */
#pragma once

#include "audio/album.h"

enum { SOUNDTRACK_MOST_TRACKS = 256 }; /* The program holds one as a byte. */

typedef struct {
    bool is_pal;
    struct {
        uint32_t album;
        int place; /* -1 if the channel is not used. */
    } parts[AUDIO_CHANNELS];
} PackedTrack;

/* Start with `(Soundtrack){.arena = arena}`. */
typedef struct {
    Arena *arena;
    ARRAY(Album *) albums;
    ARRAY(PackedTrack) tracks;
} Soundtrack;

/* Returns the track's number, or -1 after adding a diagnostic at `span`. `scratch` is apart from the other arenas. */
int soundtrack_add(Soundtrack *soundtrack, const Performance *performance, Diags *diags, Span span, Arena scratch);
