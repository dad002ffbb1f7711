/* How much room a text needs in a window. A place for a value counts for nothing, unless the places are given. */
#pragma once

#include "assets/text/text_set.h"

/* The first of the longest stretches in which a line cannot break. */
typedef struct {
    uint32_t width;
    Span span;
} Stretch;

Stretch measure_longest_word(Marks marks);

typedef struct {
    Stretch longest;
    uint32_t count;
} Lines;

/* Without wrapping. `places` may be NULL. */
Lines measure_lines(Marks marks, const TextPlace *places);
