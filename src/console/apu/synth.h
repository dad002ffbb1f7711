/* Turns a level that changes in steps into samples. Each step is added as a band-limited impulse and the sum is
 * integrated, so the work follows the number of steps, not the 1.8 MHz clock, and nothing aliases. */
#pragma once

#include <stdint.h>

enum { SYNTH_PHASE_BITS = 6, SYNTH_PHASES = 1 << SYNTH_PHASE_BITS, SYNTH_TAPS = 16, SYNTH_MOST_SAMPLES = 1280 };

typedef struct {
    int64_t first_cycle;
    uint64_t first_position, samples_per_cycle, next_samples_per_cycle; /* 32.32 fixed point. */
    float level;
    float impulse[SYNTH_PHASES][SYNTH_TAPS];
    float steps[SYNTH_MOST_SAMPLES + SYNTH_TAPS];
    int16_t samples[SYNTH_MOST_SAMPLES];
    uint32_t sample_count;
} Synth;

void synth_start(Synth *synth, double samples_per_cycle);
/* Forgets the frame so far, and goes on from another cycle. */
void synth_restart(Synth *synth, int64_t cycle);
/* Takes effect when the frame ends. */
void synth_set_rate(Synth *synth, double samples_per_cycle);
/* Replaces `samples` with those up to `cycle`. A frame must fit in SYNTH_MOST_SAMPLES. */
void synth_end_frame(Synth *synth, int64_t cycle);

static inline uint64_t synth_position(const Synth *synth, int64_t cycle) {
    return synth->first_position + (uint64_t)(cycle - synth->first_cycle) * synth->samples_per_cycle;
}

static inline void synth_step(Synth *synth, int64_t cycle, float height) {
    uint64_t position = synth_position(synth, cycle);
    const float *restrict impulse = synth->impulse[(uint32_t)position >> (32 - SYNTH_PHASE_BITS)];
    float *restrict steps = synth->steps + (position >> 32);
    float sums[SYNTH_TAPS];
    for (int tap = 0; tap < SYNTH_TAPS; tap++) sums[tap] = steps[tap] + impulse[tap] * height;
    for (int tap = 0; tap < SYNTH_TAPS; tap++) steps[tap] = sums[tap];
}
