#include "assets/audio/performance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CYCLES_PER_PULSE_STEP = 16,
    NOTE_AT_440_HZ = 45,
    CONSTANT_VOLUME = 0x30, /* With the length counter halted. */
    TRIANGLE_OFF = 0x80,
    TRIANGLE_ON = 0xFF,
    SHORTEST_PULSE_PERIOD = 8,    /* The sweep unit mutes any below. */
    SHORTEST_TRIANGLE_PERIOD = 2, /* Any below is beyond hearing. */
};

int audio_period(double note, bool is_pal) {
    double hertz = 440 * exp2((note - NOTE_AT_440_HZ) / 12);
    return (int)lround((is_pal ? AUDIO_PAL_CLOCK_HZ : AUDIO_NTSC_CLOCK_HZ) / (CYCLES_PER_PULSE_STEP * hertz)) - 1;
}

uint8_t audio_silence(AudioChannel channel) { return channel == AUDIO_TRIANGLE ? TRIANGLE_OFF : CONSTANT_VOLUME; }

Performance *performance_create(Arena *arena, bool is_pal) {
    Performance *performance = ARENA_NEW(arena, Performance);
    performance->arena = arena;
    performance->is_pal = is_pal;
    for (int note = 0; note < AUDIO_NOTES; note++) performance->periods[note] = (uint16_t)audio_period(note, is_pal);
    return performance;
}

Performance performance_copy(Arena *arena, const Performance *performance) {
    Performance copy = *performance;
    copy.arena = arena;
    for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) {
        copy.ticks[channel].capacity = copy.ticks[channel].count;
        copy.ticks[channel].items =
            arena_copy(arena, copy.ticks[channel].items, copy.ticks[channel].count, sizeof(Tick));
    }
    copy.hits.capacity = copy.hits.count;
    copy.hits.items = arena_copy(arena, copy.hits.items, copy.hits.count, sizeof(Hit));
    return copy;
}

uint32_t performance_rate(const Performance *performance) { return performance->is_pal ? 50 : 60; }

bool performance_allows(const Performance *performance, uint32_t ticks, Diags *diags, Span track) {
    if (ticks <= AUDIO_MOST_MINUTES * 60 * performance_rate(performance)) return true;
    diag_remedy(diag_add(diags, DIAG_TRACK_TOO_LARGE, track, "this track plays for longer than the limit of %d minutes",
                         AUDIO_MOST_MINUTES),
                "make it loop sooner, or split it into two tracks");
    return false;
}

/* A bend is not scaled for the other region, so it must be small. Where it can, it stays relative to the written note,
 * which makes one vibrato the same bytes on every note. */
static int note_for(const Performance *performance, int written, int period) {
    const uint16_t *periods = performance->periods;
    int lowest = AUDIO_LOWEST_NOTE - performance->is_pal, note = audio_clamp(written, lowest, AUDIO_NOTES - 1);
    if (abs(period - periods[note]) <= MIN(period / 16 + 4, INT8_MAX)) return note;
    for (int other = lowest; other < AUDIO_NOTES; other++)
        if (abs(period - periods[other]) < abs(period - periods[note])) note = other;
    return note;
}

static bool is_audible(AudioChannel channel, ChannelOutput output) {
    int shortest = channel == AUDIO_TRIANGLE ? SHORTEST_TRIANGLE_PERIOD : SHORTEST_PULSE_PERIOD;
    return output.volume > 0 && (channel == AUDIO_NOISE || output.period >= shortest);
}

void performance_add(Performance *performance, AudioChannel channel, ChannelOutput output, TickMark mark) {
    Tick tick = {.control = audio_silence(channel), .mark = (uint8_t)mark};
    int volume = MIN(output.volume, AUDIO_LOUDEST);
    if (is_audible(channel, output) && channel == AUDIO_NOISE) {
        tick.control |= (uint8_t)volume;
        tick.note = (uint8_t)((~output.period & 15) | (output.duty & 1 ? AUDIO_NOISE_MODE : 0));
    } else if (is_audible(channel, output)) {
        int period = MIN(output.period, AUDIO_LONGEST_PERIOD);
        tick.control |= (uint8_t)(channel == AUDIO_TRIANGLE ? TRIANGLE_ON : (output.duty & 3) << 6 | volume);
        if (output.restarts_wave) tick.control &= (uint8_t)~AUDIO_KEEPS_PHASE;
        tick.note = (uint8_t)note_for(performance, output.note, period);
        tick.bend = (int8_t)(period - performance->periods[tick.note]);
    }
    ARRAY_PUSH(performance->arena, &performance->ticks[channel], tick);
}

/* With a margin, since a rate is up to 4% slower in the other region. */
static uint32_t sample_ticks(const Performance *performance, const Hit *hit) {
    double seconds = 8.0 * (double)hit->sample.size / dpcm_hertz(hit->rate, performance->is_pal);
    return (uint32_t)(seconds * 1.05 * performance_rate(performance)) + 3;
}

void performance_add_hit(Performance *performance, Hit hit) {
    hit.stops &= !hit.sample.size && hit.tick < performance->sample_end;
    if (hit.stops) performance->sample_end = 0;
    if (hit.sample.size)
        performance->sample_end = hit.rate & DPCM_LOOPS ? UINT32_MAX : hit.tick + sample_ticks(performance, &hit);
    else
        hit.rate = 0;
    if (hit.sample.size || hit.stops || hit.level != AUDIO_SAME_LEVEL)
        ARRAY_PUSH(performance->arena, &performance->hits, hit);
}

bool ticks_sound_alike(const Tick *a, const Tick *b) {
    return a->control == b->control && a->note == b->note && a->bend == b->bend;
}

bool hits_sound_alike(const Hit *a, const Hit *b) {
    return a->stops == b->stops && a->rate == b->rate && a->level == b->level && a->sample.size == b->sample.size &&
           (!a->sample.size || !memcmp(a->sample.data, b->sample.data, a->sample.size));
}
