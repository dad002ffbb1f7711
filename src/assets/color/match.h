/* Which NES colour each colour of a drawing stands for.
 *
 * No palette is the true one: $16 is #B53120 in one emulator and #D82800 in another. So this first looks for the
 * palette that the artist used. Failing that, it keeps different colours different, at the least total distance. */
#pragma once

#include "assets/color/master.h"
#include "base/interner.h"

/* Start with `color_matcher`. It remembers its choices, so that the pictures of one program agree. */
typedef struct {
    MasterPalette master;
    bool is_master_given; /* Then no other palette is considered. */
    Interner decided;
    ARRAY(uint8_t) decisions;
} ColorMatcher;

typedef struct {
    const char *palette_name; /* The palette that holds every colour, or NULL. */
    uint32_t merged_count;    /* Visibly different colours that had to share an NES colour with another. */
    double max_error;         /* In OKLab times 100. */
} ColorMatch;

/* `master` may be NULL. */
ColorMatcher color_matcher(Arena *arena, const MasterPalette *master);

/* Fills `nes` for `count` distinct colours. The last `optional_count` are not on show: they never displace another. */
ColorMatch color_match(ColorMatcher *matcher, const Rgb *colors, uint32_t count, uint32_t optional_count, uint8_t *nes);
/* Whether a palette that the matcher knows has this colour. */
bool color_is_known(const ColorMatcher *matcher, Rgb color);
