#include "console/apu/apu_voices.h"

enum { CONSTANT_VOLUME = 0x10, HOLDS_LENGTH = 0x20, TRIANGLE_HOLDS_LENGTH = 0x80 };
enum { SWEEP_NEGATES = 0x08, SWEEP_ENABLED = 0x80, LONGEST_PERIOD = 0x7FF };

static const uint8_t lengths[32] = {10, 254, 20, 2,  40, 4,  80, 6,  160, 8,  60, 10, 14, 12, 26, 14,
                                    12, 16,  24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30};
static const uint16_t noise_periods[2][16] = {
    [TV_NTSC] = {4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068},
    [TV_PAL] = {4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890, 3778}};
static const uint16_t dmc_periods[2][16] = {
    [TV_NTSC] = {428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54},
    [TV_PAL] = {398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50}};
/* A bit for each of the eight steps. */
static const uint8_t duties[4] = {0x02, 0x06, 0x1E, 0xF9};

int dmc_period(const Console *console) { return dmc_periods[console->tv_system][console->apu.dmc.control & 15]; }

static int volume(const Voice *voice) {
    if (!voice->length) return 0;
    return voice->control & CONSTANT_VOLUME ? voice->control & 15 : voice->envelope;
}

/* The first pulse negates without the carry. */
static int sweep_target(const Voice *voice, int index) {
    int change = voice->period >> (voice->sweep & 7);
    return voice->period + (voice->sweep & SWEEP_NEGATES ? -change - (index == VOICE_PULSE_1) : change);
}

static bool is_muted(const Voice *voice, int index) {
    return voice->period < 8 || sweep_target(voice, index) > LONGEST_PERIOD;
}

/* Moves a timer that nobody hears past `cycle`, and returns how often it expired. */
static int64_t skip_ticks(Voice *voice, int period, int64_t cycle) {
    if (voice->next_tick > cycle) return 0;
    int64_t ticks = (uint32_t)(cycle - voice->next_tick) / (uint32_t)period + 1;
    voice->next_tick += ticks * period;
    return ticks;
}

static void set_output(Apu *apu, float *output, int64_t cycle, float level) {
    if (level != *output) synth_step(&apu->synth, cycle, level - *output);
    *output = level;
}

static void run_pulses(Apu *apu, int64_t cycle) {
    Voice *pulses = apu->voices;
    int volumes[2], periods[2];
    for (int i = 0; i < 2; i++) {
        volumes[i] = is_muted(&pulses[i], i) ? 0 : volume(&pulses[i]);
        periods[i] = 2 * (pulses[i].period + 1);
        if (!volumes[i]) pulses[i].step = (pulses[i].step + skip_ticks(&pulses[i], periods[i], cycle)) & 7;
    }
    for (int64_t now = apu->time;;) {
        int sum = 0;
        for (int i = 0; i < 2; i++) sum += (duties[pulses[i].control >> 6] >> pulses[i].step & 1) * volumes[i];
        set_output(apu, &apu->pulse_output, now, 95.88F * (float)sum / (8128 + 100 * (float)sum));
        int next = pulses[1].next_tick < pulses[0].next_tick;
        now = pulses[next].next_tick;
        if (now > cycle) return;
        pulses[next].next_tick += periods[next];
        pulses[next].step = (pulses[next].step + 1) & 7;
    }
}

void dmc_request(Dmc *dmc, int64_t cycle) {
    if (dmc->has_buffer || dmc->is_fetching || dmc->halt_at != NEVER) return;
    cycle = MAX(cycle, dmc->ready_at);
    dmc->is_aborted = cycle == dmc->stop_at;
    if (dmc->bytes_left || cycle <= dmc->stop_at) dmc->halt_at = cycle;
}

static void tick_dmc(Dmc *dmc, int64_t cycle) {
    int level = dmc->level + (dmc->shift & 1 ? 2 : -2);
    if (!dmc->is_silent && level >= 0 && level <= 127) dmc->level = (uint8_t)level;
    dmc->shift >>= 1;
    if (--dmc->bits_left) return;
    dmc->bits_left = 8;
    dmc->is_silent = !dmc->has_buffer;
    if (dmc->is_silent) return;
    dmc->shift = dmc->buffer;
    dmc->has_buffer = false;
    dmc_request(dmc, cycle + 1);
}

/* These three share a resistor network, so each one's loudness depends on the others. */
static float mix_others(const Apu *apu, int noise_volume) {
    int step = apu->voices[VOICE_TRIANGLE].step, triangle = step < 16 ? 15 - step : step - 16;
    int noise = apu->noise_shift & 1 ? 0 : noise_volume;
    float sum =
        (float)triangle * (1.0F / 8227) + (float)noise * (1.0F / 12241) + (float)apu->dmc.level * (1.0F / 22638);
    return 159.79F * sum / (1 + 100 * sum);
}

/* The triangle rests at its peak. Starting from that level spares the listener a click. */
void voices_power_on(Apu *apu) {
    apu->noise_shift = 1;
    apu->other_output = mix_others(apu, 0);
}

static void run_others(Console *console, int64_t cycle) {
    Apu *apu = &console->apu;
    Voice *triangle = &apu->voices[VOICE_TRIANGLE], *noise = &apu->voices[VOICE_NOISE];
    int noise_volume = volume(noise), noise_period = noise_periods[console->tv_system][noise->period];
    /* The two shortest periods are ultrasonic, and are held still. */
    if (!triangle->length || !apu->linear_counter || triangle->period < 2)
        skip_ticks(triangle, triangle->period + 1, cycle);
    if (!noise_volume) skip_ticks(noise, noise_period, cycle);
    for (int64_t now = apu->time;;) {
        set_output(apu, &apu->other_output, now, mix_others(apu, noise_volume));
        now = MIN(MIN(triangle->next_tick, noise->next_tick), apu->dmc.next_tick);
        if (now > cycle) return;
        if (now == noise->next_tick) {
            unsigned feedback = (apu->noise_shift ^ apu->noise_shift >> (apu->noise_is_short ? 6 : 1)) & 1;
            apu->noise_shift = (uint16_t)(apu->noise_shift >> 1 | feedback << 14);
            noise->next_tick += noise_period;
        } else if (now == triangle->next_tick) {
            triangle->step = (triangle->step + 1) & 31;
            triangle->next_tick += triangle->period + 1;
        } else {
            tick_dmc(&apu->dmc, now);
            apu->dmc.next_tick += dmc_period(console);
        }
    }
}

/* Of all the waves, the program can notice only the samples, by the bytes that they fetch. */
static void run_unheard(Console *console, int64_t cycle) {
    Apu *apu = &console->apu;
    for (int i = 0; i < VOICES; i++) apu->voices[i].next_tick = MAX(apu->voices[i].next_tick, cycle + 1);
    for (; apu->dmc.next_tick <= cycle; apu->dmc.next_tick += dmc_period(console))
        tick_dmc(&apu->dmc, apu->dmc.next_tick);
}

void voices_run(Console *console, int64_t cycle) {
    if (console->skips_output) {
        run_unheard(console, cycle);
    } else {
        run_pulses(&console->apu, cycle);
        run_others(console, cycle);
    }
    console->apu.time = cycle;
}

static void clock_envelope(Voice *voice) {
    if (voice->restarts) {
        voice->restarts = false;
        voice->envelope = 15;
    } else if (voice->envelope_divider) {
        voice->envelope_divider--;
        return;
    } else if (voice->envelope || voice->control & HOLDS_LENGTH) {
        voice->envelope = (voice->envelope - 1) & 15;
    }
    voice->envelope_divider = voice->control & 15;
}

void voices_clock_envelopes(Apu *apu) {
    for (int i = 0; i < VOICES; i++)
        if (i != VOICE_TRIANGLE) clock_envelope(&apu->voices[i]);
    Voice *triangle = &apu->voices[VOICE_TRIANGLE];
    if (triangle->restarts)
        apu->linear_counter = triangle->control & 0x7F;
    else if (apu->linear_counter)
        apu->linear_counter--;
    if (!(triangle->control & TRIANGLE_HOLDS_LENGTH)) triangle->restarts = false;
}

static void clock_sweep(Voice *voice, int index) {
    if (!voice->sweep_divider && voice->sweep & SWEEP_ENABLED && voice->sweep & 7 && !is_muted(voice, index))
        voice->period = (uint16_t)sweep_target(voice, index);
    voice->sweep_divider =
        !voice->sweep_divider || voice->sweep_restarts ? voice->sweep >> 4 & 7 : voice->sweep_divider - 1;
    voice->sweep_restarts = false;
}

void voices_clock_lengths(Apu *apu) {
    for (int i = 0; i < VOICES; i++) {
        Voice *voice = &apu->voices[i];
        uint8_t control = voice->control_written_at == apu->time - 1 ? voice->earlier_control : voice->control;
        uint8_t length = voice->length_written_at == apu->time - 1 ? voice->earlier_length : voice->length;
        if (length && !(control & (i == VOICE_TRIANGLE ? TRIANGLE_HOLDS_LENGTH : HOLDS_LENGTH)))
            voice->length = length - 1;
        if (i <= VOICE_PULSE_2) clock_sweep(voice, i);
    }
}

void voices_write(Console *console, unsigned index, uint8_t value) {
    Apu *apu = &console->apu;
    unsigned which = index / 4;
    Voice *voice = &apu->voices[which];
    switch (index % 4) {
    case 0:
        voice->control_written_at = apu->time;
        voice->earlier_control = voice->control;
        voice->control = value;
        break;
    case 1:
        voice->sweep = value;
        voice->sweep_restarts = true;
        break;
    case 2:
        if (which == VOICE_NOISE) apu->noise_is_short = value & 0x80;
        voice->period = which == VOICE_NOISE ? value & 15 : (voice->period & 0x700) | value;
        break;
    default:
        if (which != VOICE_NOISE) voice->period = (uint16_t)((voice->period & 0xFF) | (value & 7) << 8);
        if (which <= VOICE_PULSE_2) voice->step = 0;
        voice->restarts = true;
        voice->length_written_at = apu->time;
        voice->earlier_length = voice->length;
        if (voice->is_enabled) voice->length = lengths[value >> 3];
        break;
    }
}
