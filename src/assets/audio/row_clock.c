#include "assets/audio/row_clock.h"

#include <math.h>

static const double ROUNDING_ERROR = 1e-6;

/* The tracker counts down from a minute's ticks, less the remainder of this division, in steps of its quotient. */
static double row_length(int speed, int tempo, uint32_t ticks_per_second) {
    int step = tempo * 24 / speed, remainder = tempo * 24 % speed;
    return step ? fmax(1, (60.0 * ticks_per_second - remainder) / step) : speed;
}

uint32_t row_clock_next(RowClock *clock, int speed, int tempo, uint32_t ticks_per_second, bool ends_pattern) {
    double length = row_length(speed, tempo, ticks_per_second);
    clock->lead += length;
    clock->lead_in_pattern += length;
    double ticks = fmax(1, ceil((ends_pattern ? clock->lead : clock->lead_in_pattern) - ROUNDING_ERROR));
    clock->lead -= ticks;
    clock->lead_in_pattern = ends_pattern ? 0 : clock->lead_in_pattern - ticks;
    return (uint32_t)ticks;
}
