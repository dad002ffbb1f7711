/* Takes a tracker's player through a track: it times the rows, and goes round the loop until the sound repeats.
 *
 * A row need not last a whole number of ticks, and so neither need a loop. One of 26 2/3 ticks that was stored as 27
 * would play 1.25% slow. So it is stored three times, with 27, 27 and 26 ticks, as the tracker itself plays it. */
#pragma once

#include "assets/audio/performance.h"

/* A row lasts `speed` * 150 / `tempo` sixtieths of a second. With a tempo of 0, it lasts `speed` ticks. */
typedef struct {
    uint8_t speed, tempo; /* The speed is at least 1. */
} Pace;

/* Each callback is given the rows in order, going back to `loop_row` after the last. */
typedef struct {
    uint32_t row_count, loop_row; /* A track that ends has its loop at `row_count`. */
    void *player;
    Pace (*pace_of)(void *player, uint32_t row);
    void (*play)(void *player, uint32_t row, uint32_t ticks); /* Adds them to the performance. */
} Score;

/* Fails, with a diagnostic at `track`, if the track is too long. */
bool conduct(const Score *score, Performance *performance, Diags *diags, Span track);
