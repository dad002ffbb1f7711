/* The DPCM channel of a performance, as a part like the others, so that albums pack it and the driver reads it in the
 * same way. Here a segment is a wait, and its note and lanes are what happens when the wait is over. So the driver can
 * read it beforehand, in a frame that has time to spare. */
#pragma once

#include "assets/audio/packing/sample_bank.h"
#include "assets/audio/packing/segments.h"

/* A segment's note. The bend lane holds the level, and the arpeggio lane the rate. The control lane is 1 if the
 * next wait is shorter than SHORTEST_SEGMENT, so that the driver cannot put off reading it. */
enum { HIT_NOTHING = 1, HIT_LEVEL, HIT_STOP, HIT_FIRST_SAMPLE };
enum { HIT_LEAD_IN = 1 }; /* The first wait starts a tick before the track does, so that none is 0. */

/* Whether the channel is ever heard, or changes how the others are. */
bool hits_are_heard(const Performance *performance);
/* The bank must have the performance's samples. */
Part part_of_hits(Arena *arena, const Performance *performance, const SampleBank *bank);
