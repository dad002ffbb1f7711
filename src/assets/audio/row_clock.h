/* How many ticks each row takes under FamiTracker's speed and tempo.
 *
 * Where a row is not a whole number of ticks, FamiTracker carries the fraction on for ever, so no two plays of a
 * pattern are alike. Here each pattern starts afresh, and its last row makes up the difference: the tempo is the same,
 * no row is more than a tick from its place, and a repeated pattern is stored once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start with zeros. Both are in ticks by which the true time is ahead. */
typedef struct {
    double lead, lead_in_pattern;
} RowClock;

/* `speed` is at least 1. With a tempo of 0, it is the number of ticks. */
uint32_t row_clock_next(RowClock *clock, int speed, int tempo, uint32_t ticks_per_second, bool ends_pattern);
