#include "assets/audio/famitracker/famitracker_counters.h"

#include "assets/audio/famitracker/famitracker_cells.h"

enum {
    STEPS_IN_A_TICK = 4,
    LENGTH_CODES = 32,
    FIRST_MODE = 0xE0, /* EE0 to EE3 choose which counters run. */
    LONGEST_LINEAR = 0x7F,
    SWEEP_ON = 0x80,
    SWEEP_RISES = 0x08,
    SWEEP_DIGITS = 0x77,
    NO_PERIOD = -1,
};

/* In halves of a tick. */
static const uint8_t LENGTHS[LENGTH_CODES] = {10, 254, 20, 2,  40, 4,  80, 6,  160, 8,  60, 10, 14, 12, 26, 14,
                                              12, 16,  24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30};

FtCounters ft_counters_create(AudioChannel kind) {
    return (FtCounters){.kind = kind, .length_code = 1, .linear_length = LONGEST_LINEAR, .period = NO_PERIOD};
}

static void set_length(FtCounters *counters, int value) {
    if (value < LENGTH_CODES) {
        counters->length_code = value;
        counters->counts_down = counters->must_restart = true;
    } else if (value >= FIRST_MODE && value < FIRST_MODE + 4) {
        bool is_triangle = counters->kind == AUDIO_TRIANGLE;
        counters->must_restart |= counters->counts_down || (!is_triangle && !counters->has_envelope);
        counters->has_envelope = !is_triangle && value & 1;
        counters->counts_down = value & (is_triangle ? 1 : 2);
    }
}

static void set_linear_counter(FtCounters *counters, FtEffect effect) {
    bool is_long = effect.value > FT_LONGEST_DELAY;
    if (effect.letter == 'S' && !is_long) {
        counters->counts_down &= counters->retriggers;
    } else if (effect.letter == 'S' || !is_long) {
        counters->counts_down = effect.value;
        counters->must_restart = true;
        counters->linear_length = effect.value ? effect.value & LONGEST_LINEAR : LONGEST_LINEAR;
        if (effect.letter == 'X') counters->retriggers = effect.value;
    }
}

void ft_counters_read(FtCounters *counters, const FtCell *cell, int note, bool has_length_effect) {
    bool is_pulse = counters->kind <= AUDIO_PULSE2;
    int sweep = 0;
    for (const FtEffect *effect = cell->effects; effect < cell->effects + cell->effect_count; effect++) {
        char letter = effect->letter;
        if (letter == 'E' && has_length_effect) set_length(counters, effect->value);
        if (counters->kind == AUDIO_TRIANGLE && (letter == 'S' || letter == 'X')) set_linear_counter(counters, *effect);
        if (is_pulse && (letter == 'H' || letter == 'I'))
            sweep = SWEEP_ON | (letter == 'H' ? SWEEP_RISES : 0) | (effect->value & SWEEP_DIGITS);
        if (is_pulse && letter == '=' && !effect->value) counters->must_restart = counters->must_restart_wave = true;
    }
    /* A sweep lasts until the next note. */
    if (note < AUDIO_NOTES || (note == FT_NO_NOTE && sweep)) {
        counters->must_restart |= counters->sweep || sweep;
        counters->must_start_sweep = sweep;
        counters->sweep = sweep;
    }
    if (note < AUDIO_NOTES) counters->must_restart |= counters->counts_down || counters->has_envelope;
}

/* What a write to the channel's last register does. */
static void restart(FtCounters *counters) {
    counters->length = LENGTHS[counters->length_code];
    counters->reloads = true;
}

/* The first pulse subtracts one more than the second. */
static int swept_period(const FtCounters *counters) {
    int change = counters->period >> (counters->sweep & 7);
    return counters->period + (counters->sweep & SWEEP_RISES ? -change - (counters->kind == AUDIO_PULSE1) : change);
}

static bool is_swept_away(const FtCounters *counters) {
    return counters->sweep && (counters->period < 8 || swept_period(counters) > AUDIO_LONGEST_PERIOD);
}

static void step_sweep(FtCounters *counters) {
    if (!counters->sweep || counters->sweep_divider--) return;
    counters->sweep_divider = counters->sweep >> 4 & 7;
    if (counters->sweep & 7 && !is_swept_away(counters)) counters->period = swept_period(counters);
}

/* The tracker's volume is the envelope's period. */
static void step_envelope(FtCounters *counters, int volume) {
    if (counters->reloads) {
        counters->envelope = AUDIO_LOUDEST;
    } else if (counters->envelope_divider--) {
        return;
    } else if (counters->envelope || !counters->counts_down) {
        counters->envelope = (counters->envelope + AUDIO_LOUDEST) & AUDIO_LOUDEST;
    }
    counters->reloads = false;
    counters->envelope_divider = volume;
}

/* To silence the triangle the tracker only writes a length of 0, so a note that is counting down runs its course. */
static void step_linear(FtCounters *counters, bool is_on) {
    counters->linear = !counters->reloads ? MAX(counters->linear - 1, 0) : is_on ? counters->linear_length : 0;
    counters->reloads &= is_on && !counters->counts_down;
}

/* The tracker writes a pulse's last register only when it must, since that clicks. */
static void write_registers(FtCounters *counters, int period) {
    bool is_pulse = counters->kind <= AUDIO_PULSE2;
    if (counters->sweep && !counters->must_start_sweep) return;
    if (counters->must_restart || counters->retriggers ||
        (is_pulse ? counters->period == NO_PERIOD || period >> 8 != counters->period >> 8 : !counters->counts_down))
        restart(counters);
    counters->period = period;
    counters->sweep_divider = counters->sweep >> 4 & 7;
    counters->must_restart = counters->must_start_sweep = false;
}

static int heard_volume(const FtCounters *counters, int volume) {
    if (!counters->length || is_swept_away(counters)) return 0;
    if (counters->kind == AUDIO_TRIANGLE) return counters->linear ? AUDIO_LOUDEST : 0;
    return counters->has_envelope ? counters->envelope : volume;
}

ChannelOutput ft_counters_tick(FtCounters *counters, ChannelOutput output, bool is_on) {
    bool is_triangle = counters->kind == AUDIO_TRIANGLE;
    int volume = audio_clamp(output.volume, 0, AUDIO_LOUDEST);
    if (is_triangle) is_on = volume;
    if (is_on) write_registers(counters, output.period);
    if (!is_on && counters->retriggers) restart(counters);
    if (!is_on && !is_triangle) counters->period = NO_PERIOD;
    output.period = counters->period;
    output.restarts_wave = counters->must_restart_wave;
    counters->must_restart_wave = false;
    for (int step = 0; step < STEPS_IN_A_TICK; step++) {
        if (is_triangle)
            step_linear(counters, is_on);
        else
            step_envelope(counters, volume);
        if (!step) output.volume = is_on || is_triangle ? heard_volume(counters, volume) : 0;
        if (step % 2 == 0) continue;
        if (counters->length && (is_on ? counters->counts_down : is_triangle)) counters->length--;
        step_sweep(counters);
    }
    return output;
}
