#include "assets/audio/packing/hits.h"

#include <string.h>

_Static_assert((int)NO_BEND == (int)AUDIO_SAME_LEVEL, "a voice starts with no level in its bend lane");
_Static_assert(HIT_FIRST_SAMPLE + MOST_SAMPLES <= 0x80, "a segment's note has seven bits");

typedef struct {
    uint32_t wait;
    const Hit *hit;
} Step;

typedef struct {
    ARRAY(Step) steps;
    uint32_t loop_start, effect_end; /* Among the steps. */
} Sequence;

static const Hit NO_HIT = {.level = AUDIO_SAME_LEVEL};

bool hits_are_heard(const Performance *performance) {
    ARRAY_FOR (hit, &performance->hits)
        if (hit->sample.size || (hit->level && hit->level != AUDIO_SAME_LEVEL)) return true;
    return false;
}

static bool are_alike(Step a, Step b) { return a.wait == b.wait && hits_sound_alike(a.hit, b.hit); }

/* The loop's first hit follows another wait the first time than later, so the loop is stored from its second hit round
 * to its first. It is then turned back for as long as the steps before it are the same as its last. */
static Sequence sequence_of(Arena *arena, const Performance *performance) {
    Sequence sequence = {0};
    uint32_t now = 0, first_repeated = 0;
    ARRAY_FOR (hit, &performance->hits) {
        ARRAY_PUSH(arena, &sequence.steps, (Step){hit->tick + HIT_LEAD_IN - now, hit});
        now = hit->tick + HIT_LEAD_IN;
        if (hit->tick < performance->repeat_start) first_repeated++;
        if (hit->tick < performance->first_end || !performance->first_end) sequence.effect_end++;
    }
    if (!performance->repeat_start) return sequence;

    sequence.effect_end = MAX(sequence.effect_end, 1U);
    if (first_repeated == sequence.steps.count) {
        sequence.loop_start = sequence.steps.count;
        ARRAY_PUSH(arena, &sequence.steps, (Step){LONGEST_SEGMENT, &NO_HIT});
        return sequence;
    }
    const Hit *first = &performance->hits.items[first_repeated];
    uint32_t period = performance_length(performance) - performance->repeat_start;
    ARRAY_PUSH(arena, &sequence.steps, (Step){first->tick + period + HIT_LEAD_IN - now, first});
    sequence.loop_start = first_repeated + 1;
    while (sequence.loop_start && sequence.steps.count > sequence.effect_end &&
           are_alike(sequence.steps.items[sequence.loop_start - 1], ARRAY_LAST(&sequence.steps))) {
        sequence.loop_start--;
        sequence.steps.count--;
    }
    return sequence;
}

static void add_segment(Arena *arena, Part *part, const SampleBank *bank, uint32_t wait, const Hit *hit) {
    /* A lane that is not read stays as it was, and so takes no bytes. */
    uint8_t lanes[LANE_COUNT] = {[LANE_BEND] = AUDIO_SAME_LEVEL};
    for (Lane lane = 0; part->segments.count && lane < LANE_COUNT; lane++)
        lanes[lane] = ARRAY_LAST(&part->segments).lanes[lane][0];
    Segment segment = {.note = HIT_NOTHING, .length = (uint8_t)wait};
    if (hit != &NO_HIT) {
        lanes[LANE_BEND] = hit->level;
        segment.note = hit->stops ? HIT_STOP : HIT_LEVEL;
    }
    if (hit->sample.size) {
        lanes[LANE_ARPEGGIO] = hit->rate;
        segment.note = (uint8_t)(HIT_FIRST_SAMPLE + sample_bank_find(bank, hit->sample));
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++) memset(segment.lanes[lane], lanes[lane], wait);
    ARRAY_PUSH(arena, &part->segments, segment);
}

static void mark_close_hits(const Part *part) {
    for (uint32_t i = 0; i < part->segments.count; i++) {
        uint32_t next = i + 1 < part->segments.count ? i + 1 : part->loop_start;
        Segment *segment = &part->segments.items[i];
        memset(segment->lanes[LANE_CONTROL], part->segments.items[next].length < SHORTEST_SEGMENT, segment->length);
    }
}

Part part_of_hits(Arena *arena, const Performance *performance, const SampleBank *bank) {
    if (!hits_are_heard(performance)) return (Part){0};
    Part part = {.loops = performance->repeat_start};
    Sequence sequence = sequence_of(arena, performance);
    for (uint32_t i = 0; i < sequence.steps.count; i++) {
        Step step = sequence.steps.items[i];
        if (i == sequence.loop_start) part.loop_start = part.segments.count;
        /* No piece of a long wait is so short that the driver has no time to read it. */
        for (uint32_t piece = LONGEST_SEGMENT - SHORTEST_SEGMENT; step.wait > LONGEST_SEGMENT; step.wait -= piece)
            add_segment(arena, &part, bank, piece, &NO_HIT);
        add_segment(arena, &part, bank, step.wait, step.hit);
        if (i + 1 == sequence.effect_end) part.effect_end = part.segments.count;
    }
    mark_close_hits(&part);
    return part;
}
