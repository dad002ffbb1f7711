/* One channel of a performance, cut into the segments that the driver plays. A segment is a note and three lanes, each
 * a byte for every tick. Cuts are chosen so that the same lanes come again and again, as an instrument's envelopes do.
 */
#pragma once

#include "assets/audio/performance.h"

enum {
    SHORTEST_SEGMENT = 3, /* So the driver, which may take two ticks at once, never starts two in a frame. */
    LONGEST_SEGMENT = 63,
    SEGMENT_REST = 0,
    NO_BEND = 0x80,
};

typedef enum { LANE_BEND, LANE_CONTROL, LANE_ARPEGGIO, LANE_COUNT } Lane;

typedef struct {
    uint8_t note, length;
    uint8_t lanes[LANE_COUNT][LONGEST_SEGMENT];
} Segment;

/* A channel that is never heard has no segments. */
typedef struct {
    ARRAY(Segment) segments;
    bool loops;
    uint32_t loop_start;
    uint32_t effect_end; /* From this segment on, the first time through has nothing more to hear. */
} Part;

Part part_cut(Arena *arena, const Performance *performance, AudioChannel channel);
bool lane_is_constant(const uint8_t *lane, uint32_t length);
