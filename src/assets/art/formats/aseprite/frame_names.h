/* What the names in an exported sheet say. Aseprite calls each item "TITLE (LAYER) #TAG NUMBER.aseprite", with the
 * layer only under Split Layers and the tag only under Split Tags. Nothing else in the file tells of those options. */
#pragma once

#include <jansson.h>

#include "assets/art/formats/film.h"

enum { NO_FRAME_NUMBER = -1 };

typedef struct {
    const char *key; /* The name without its layer. */
    int number;
} FrameName;

typedef struct {
    ARRAY(FrameName) frames; /* Fewer than the sheet's items if those are layers. */
    uint32_t *frame_of_item;
    bool has_split_tags;
} FrameNames;

/* `items` is the export's "frames", a hash or an array. */
FrameNames frame_names_read(Arena *arena, json_t *items, const json_t *meta);
/* Under Split Tags: sets the tag's first and last frames. False if it has none. */
bool frame_names_find_tag(const FrameNames *names, const char *name, FilmTag *tag);
