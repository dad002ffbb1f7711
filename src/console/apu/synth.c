#include "console/apu/synth.h"

#include <math.h>
#include <string.h>

#include "console/console.h"

#define PI 3.14159265358979323846
/* The console's output stage passes about 90 Hz to 14 kHz. */
#define LOWEST_HERTZ 90.0
#define HIGHEST_HERTZ 14000.0
#define FULL_SCALE 30000.0F

/* A sinc under a Blackman window, `offset` samples from its centre. */
static double impulse_at(double offset) {
    double angle = 2 * PI * offset * HIGHEST_HERTZ / CONSOLE_SAMPLE_RATE, turn = 2 * PI * offset / SYNTH_TAPS;
    return (fabs(angle) < 1e-9 ? 1 : sin(angle) / angle) * (0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn));
}

void synth_start(Synth *synth, double samples_per_cycle) {
    for (int phase = 0; phase < SYNTH_PHASES; phase++) {
        double taps[SYNTH_TAPS], sum = 0;
        for (int tap = 0; tap < SYNTH_TAPS; tap++)
            sum += taps[tap] = impulse_at(tap + 1 - SYNTH_TAPS / 2.0 - (double)phase / SYNTH_PHASES);
        for (int tap = 0; tap < SYNTH_TAPS; tap++) synth->impulse[phase][tap] = (float)(taps[tap] / sum);
    }
    synth_set_rate(synth, samples_per_cycle);
    synth->samples_per_cycle = synth->next_samples_per_cycle;
}

void synth_restart(Synth *synth, int64_t cycle) {
    memset(synth->steps, 0, sizeof synth->steps);
    synth->first_cycle = cycle;
    synth->first_position = 0;
    synth->level = 0;
}

void synth_set_rate(Synth *synth, double samples_per_cycle) {
    synth->next_samples_per_cycle = (uint64_t)ldexp(samples_per_cycle, 32);
}

void synth_end_frame(Synth *synth, int64_t cycle) {
    /* An integrator that leaks is also the high-pass filter. */
    const float kept = (float)(1 - 2 * PI * LOWEST_HERTZ / CONSOLE_SAMPLE_RATE);
    uint64_t position = synth_position(synth, cycle);
    uint32_t count = (uint32_t)(position >> 32);
    float level = synth->level;
    for (uint32_t i = 0; i < count; i++) {
        level = level * kept + synth->steps[i];
        int sample = (int)(level * FULL_SCALE);
        synth->samples[i] = (int16_t)MAX(INT16_MIN, MIN(sample, INT16_MAX));
    }
    /* Left to decay, the level would become denormal, and slow. */
    synth->level = fabsf(level) < 1e-9F ? 0 : level;
    memmove(synth->steps, synth->steps + count, SYNTH_TAPS * sizeof(float));
    memset(synth->steps + SYNTH_TAPS, 0, count * sizeof(float));
    synth->sample_count = count;
    synth->first_cycle = cycle;
    synth->first_position = (uint32_t)position;
    synth->samples_per_cycle = synth->next_samples_per_cycle;
}
