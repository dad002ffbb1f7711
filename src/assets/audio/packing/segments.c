/* Where to cut is a shortest path. The places where a segment may start are the nodes, a segment from one to a later
 * one is an edge, and its length is an estimate of its bytes. Take two notes with the same decay:
 *
 *     note     C  C  C  C  C  C  E  E  E  E  E  E
 *     volume  15 12  9  6  6  6 15 12  9  6  6  6
 *
 * Cut before the E, both segments have the control lane "15 12 9 6 6 6", which is stored once. Uncut, the one segment
 * needs a longer lane, and an arpeggio lane too. Any choice of cuts sounds the same, since a segment holds every tick.
 */
#include "assets/audio/packing/segments.h"

#include <string.h>

enum {
    LONG_RUN = 6,       /* Ticks of one volume that are worth a segment, whose lane is then a constant. */
    FILLER_LENGTH = 48, /* Where nothing suggests a cut, one is offered after this many ticks. */
    NOISE_PITCHES = 16,
};
/* In bytes. A note's event usually changes a lane or two. */
static const float REST_COST = 2, NOTE_COST = 5;

/* A place where a segment may start. */
typedef struct {
    uint32_t tick;
    bool is_forced;    /* No segment may pass over it. */
    float cost;        /* Of the cheapest way here, */
    uint32_t previous; /* and the cut before this one on it. */
} Cut;

/* A trie of the lanes that start at any cut. A byte that N of them pass through is taken to cost 1/N. */
typedef struct {
    uint32_t child, sibling, count;
    uint8_t byte;
} TrieNode;

typedef struct {
    Arena *arena;
    AudioChannel channel;
    ARRAY(Tick) ticks;
    ARRAY(Cut) cuts;
    ARRAY(TrieNode) trie;
    uint32_t loop_start, effect_end; /* In ticks. */
} Cutter;

static bool is_silent(const Cutter *cutter, const Tick *tick) {
    return tick->control == audio_silence(cutter->channel);
}

static uint32_t end_of_sound(const Cutter *cutter, const Tick *ticks, uint32_t end) {
    while (end && is_silent(cutter, &ticks[end - 1])) end--;
    return end;
}

static void take_once(Cutter *cutter, const Tick *ticks, uint32_t count) {
    uint32_t end = end_of_sound(cutter, ticks, count);
    cutter->effect_end = end ? MAX(end, (uint32_t)SHORTEST_SEGMENT) : 0;
    for (uint32_t at = 0; at < cutter->effect_end; at++)
        ARRAY_PUSH(cutter->arena, &cutter->ticks,
                   at < end ? ticks[at] : (Tick){.control = audio_silence(cutter->channel)});
}

/* The performance has the loop twice, and only what differs the first time needs storing twice. So the loop's start is
 * moved back for as long as a tick sounds like the one a loop later, and then forward to a note, if one comes soon. The
 * start, the effect's end and the end must all be cuts, so they are kept SHORTEST_SEGMENT apart, or together. */
static void take_loop(Cutter *cutter, const Tick *ticks, const Performance *performance) {
    uint32_t first_end = performance->first_end, repeat_start = performance->repeat_start;
    uint32_t period = performance_length(performance) - repeat_start, start = repeat_start;
    while (start && start + period > first_end && ticks_sound_alike(&ticks[start - 1], &ticks[start - 1 + period]))
        start--;
    uint32_t onset = start;
    while (onset < repeat_start && onset < start + LONGEST_SEGMENT && ticks[onset].mark != MARK_ONSET) onset++;
    if (ticks[onset].mark == MARK_ONSET) start = onset;

    uint32_t loop_start = start ? MAX(start, (uint32_t)SHORTEST_SEGMENT) : 0, end = loop_start + period;
    while (end - loop_start < SHORTEST_SEGMENT) end += period;
    for (uint32_t at = 0; at < end; at++)
        ARRAY_PUSH(cutter->arena, &cutter->ticks, ticks[at < start ? at : start + (at - start) % period]);
    uint32_t effect_end = MAX(end_of_sound(cutter, ticks, first_end), (uint32_t)SHORTEST_SEGMENT);
    /* A short silence is not worth a phrase. */
    if (end == first_end && effect_end + FILLER_LENGTH / 2 > end) effect_end = end;
    if (effect_end + SHORTEST_SEGMENT > loop_start && effect_end < loop_start + SHORTEST_SEGMENT)
        effect_end = effect_end <= loop_start ? loop_start : loop_start + SHORTEST_SEGMENT;
    cutter->effect_end = effect_end + SHORTEST_SEGMENT > end ? end : effect_end;
    cutter->loop_start = loop_start;
}

/* Silence has no pitch, and is cheapest with the last one. */
static void hold_pitch_in_silence(Cutter *cutter) {
    Tick last = {.note = AUDIO_LOWEST_NOTE};
    ARRAY_FOR (tick, &cutter->ticks) {
        if (is_silent(cutter, tick)) *tick = (Tick){tick->control, last.note, last.bend, tick->mark};
        last = *tick;
    }
}

static bool starts_long_run(const Cutter *cutter, uint32_t at) {
    const Tick *tick = &cutter->ticks.items[at];
    bool is_level = tick[-1].control != tick->control;
    for (uint32_t i = 1; i < LONG_RUN; i++)
        is_level &= at + i < cutter->ticks.count && tick[i].control == tick->control;
    return is_level;
}

static bool has_onset_within(const Cutter *cutter, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at < to && at < cutter->ticks.count; at++)
        if (cutter->ticks.items[at].mark == MARK_ONSET) return true;
    return false;
}

/* Lists the cuts after the last so far, up to one at `end`. Notes too short for a segment each may be joined freely. */
static void list_cuts(Cutter *cutter, uint32_t end) {
    uint32_t last = ARRAY_LAST(&cutter->cuts).tick;
    if (last == end) return;
    for (uint32_t at = last + SHORTEST_SEGMENT; at + SHORTEST_SEGMENT <= end; at++) {
        TickMark mark = cutter->ticks.items[at].mark;
        bool is_crowded = has_onset_within(cutter, at + 1, at + SHORTEST_SEGMENT);
        bool is_wanted = mark == MARK_ONSET || (!is_crowded && (mark || starts_long_run(cutter, at)));
        if (!is_wanted && at - last < (is_crowded ? LONGEST_SEGMENT - 2 * SHORTEST_SEGMENT : FILLER_LENGTH)) continue;
        bool is_forced = mark == MARK_ONSET && !is_crowded && !has_onset_within(cutter, at + 1 - SHORTEST_SEGMENT, at);
        ARRAY_PUSH(cutter->arena, &cutter->cuts, (Cut){.tick = at, .is_forced = is_forced});
        last = at;
        at += SHORTEST_SEGMENT - 1;
    }
    ARRAY_PUSH(cutter->arena, &cutter->cuts, (Cut){.tick = end, .is_forced = true});
}

/* The noise register ignores bits 4 to 6, so its pitches wrap by themselves, and 16 can stand for 0. */
static Segment segment_between(const Cutter *cutter, const Cut *from, const Cut *to) {
    const Tick *ticks = &cutter->ticks.items[from->tick];
    bool is_noise = cutter->channel == AUDIO_NOISE;
    int note = is_noise ? (ticks->note + NOISE_PITCHES - 1) % NOISE_PITCHES + 1 : ticks->note;
    Segment segment = {.note = SEGMENT_REST, .length = (uint8_t)(to->tick - from->tick)};
    for (uint32_t i = 0; i < segment.length; i++) {
        int offset = ticks[i].note - note;
        if (!is_silent(cutter, &ticks[i])) segment.note = (uint8_t)note;
        segment.lanes[LANE_CONTROL][i] = ticks[i].control;
        segment.lanes[LANE_ARPEGGIO][i] =
            (uint8_t)(is_noise ? (offset & (NOISE_PITCHES - 1)) | (ticks[i].note & AUDIO_NOISE_MODE) : offset);
        segment.lanes[LANE_BEND][i] = (uint8_t)(NO_BEND + ticks[i].bend);
    }
    return segment;
}

static Cut *furthest_from(const Cutter *cutter, Cut *from) {
    Cut *to = from + 1;
    while (to < &ARRAY_LAST(&cutter->cuts) && !to->is_forced && to[1].tick - from->tick <= LONGEST_SEGMENT) to++;
    return to;
}

static uint32_t child_of(Cutter *cutter, uint32_t parent, uint8_t byte) {
    uint32_t first = cutter->trie.items[parent].child;
    for (uint32_t node = first; node; node = cutter->trie.items[node].sibling)
        if (cutter->trie.items[node].byte == byte) return node;
    ARRAY_PUSH(cutter->arena, &cutter->trie, (TrieNode){.sibling = first, .byte = byte});
    return cutter->trie.items[parent].child = cutter->trie.count - 1;
}

static void count_lanes(Cutter *cutter, Cut *from) {
    Segment longest = segment_between(cutter, from, furthest_from(cutter, from));
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        for (uint32_t i = 0, node = 0; i < longest.length; i++) {
            node = child_of(cutter, node, longest.lanes[lane][i]);
            cutter->trie.items[node].count++;
        }
    }
}

bool lane_is_constant(const uint8_t *lane, uint32_t length) { return !memcmp(lane, lane + 1, length - 1); }

/* Relaxes the edges that leave a cut. */
static void offer_segments(Cutter *cutter, Cut *from) {
    Cut *last = furthest_from(cutter, from);
    Segment longest = segment_between(cutter, from, last);
    uint32_t nodes[LANE_COUNT] = {0}, length = 0;
    float bytes[LANE_COUNT] = {0};
    for (Cut *to = from + 1; to <= last; to++) {
        for (; length < to->tick - from->tick; length++) {
            for (Lane lane = 0; lane < LANE_COUNT; lane++) {
                nodes[lane] = child_of(cutter, nodes[lane], longest.lanes[lane][length]);
                bytes[lane] += 1 / (float)cutter->trie.items[nodes[lane]].count;
            }
        }
        bool is_rest = is_silent(cutter, &cutter->ticks.items[from->tick]) &&
                       lane_is_constant(longest.lanes[LANE_CONTROL], length);
        float cost = from->cost + (is_rest ? REST_COST : NOTE_COST);
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            if (!lane_is_constant(longest.lanes[lane], length)) cost += bytes[lane];
        if (to->cost > 0 && to->cost <= cost) continue;
        to->cost = cost;
        to->previous = (uint32_t)(from - cutter->cuts.items);
    }
}

static Part follow_cheapest(const Cutter *cutter) {
    Part part = {0};
    const Cut *cuts = cutter->cuts.items, *end = &ARRAY_LAST(&cutter->cuts);
    for (const Cut *cut = end; cut != cuts; cut = &cuts[cut->previous]) part.segments.count++;
    part.segments.items = ARENA_ARRAY(cutter->arena, Segment, part.segments.count);
    uint32_t number = part.segments.count;
    for (const Cut *cut = end; cut != cuts; cut = &cuts[cut->previous]) {
        if (cut->tick == cutter->loop_start) part.loop_start = number;
        if (cut->tick == cutter->effect_end) part.effect_end = number;
        part.segments.items[--number] = segment_between(cutter, &cuts[cut->previous], cut);
    }
    return part;
}

Part part_cut(Arena *arena, const Performance *performance, AudioChannel channel) {
    Cutter cutter = {.arena = arena, .channel = channel};
    const Tick *ticks = performance->ticks[channel].items;
    uint32_t count = performance->ticks[channel].count;
    if (!end_of_sound(&cutter, ticks, count)) return (Part){0};
    if (performance->repeat_start)
        take_loop(&cutter, ticks, performance);
    else
        take_once(&cutter, ticks, count);
    hold_pitch_in_silence(&cutter);

    ARRAY_PUSH(arena, &cutter.cuts, (Cut){0});
    list_cuts(&cutter, MIN(cutter.loop_start, cutter.effect_end));
    list_cuts(&cutter, MAX(cutter.loop_start, cutter.effect_end));
    list_cuts(&cutter, cutter.ticks.count);
    ARRAY_PUSH(arena, &cutter.trie, (TrieNode){0});
    for (Cut *cut = cutter.cuts.items; cut < &ARRAY_LAST(&cutter.cuts); cut++) count_lanes(&cutter, cut);
    for (Cut *cut = cutter.cuts.items; cut < &ARRAY_LAST(&cutter.cuts); cut++) offer_segments(&cutter, cut);
    Part part = follow_cheapest(&cutter);
    part.loops = performance->repeat_start;
    return part;
}
