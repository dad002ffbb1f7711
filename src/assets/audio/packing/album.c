/* An album is three tables, and each shares what it can:
 *
 *     lanes    A lane that is already there, even inside another, is not stored again.
 *     events   An event leaves out the lanes that the voice already has.
 *     phrases  A part is a list of runs of events. A run that any part has stored is named again, as in LZ77.
 *
 * So the tune A B C A B C D becomes the events A B C D, and the phrases "three from A", twice, and "one from D". */
#include "assets/audio/packing/album.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_EVENT_BYTES = 2,
    PHRASE_BYTES = 3,
    MOST_EVENTS_IN_A_PHRASE = 0x3F,
    PHRASE_ENDS_EFFECT = 0x40,
    PHRASE_ENDS_TRACK = 0x80,
    LENGTH_SETS_CONTROL = 0x80,
    LENGTH_SETS_ARPEGGIO = 0x40,
    NOTE_SETS_BEND = 0x80,
    KEPT = 0xFFFF, /* A lane that an event leaves as it is. */
};

/* A lane is a constant below 256, or an address. */
typedef struct {
    uint8_t note, length;
    uint16_t lanes[LANE_COUNT];
} Event;

typedef struct {
    uint8_t code;    /* A number of events, and flags. */
    uint16_t target; /* The first event's number; in a jump, a phrase's. */
} Phrase;

typedef struct {
    uint32_t lane_bytes, event_count, event_bytes, phrase_count;
} Fill;

struct Album {
    uint32_t most_bytes;
    Fill fill;
    uint8_t *lanes;
    Event *events;
    uint16_t *event_offsets;
    Phrase *phrases;
};

typedef struct {
    const uint8_t *bytes;
    uint32_t length;
    uint16_t *address;
} WantedLane;

/* Each table has room for one item past the limit. */
Album *album_create(Arena *arena, uint32_t most_bytes) {
    Album *album = ARENA_NEW(arena, Album);
    *album = (Album){.most_bytes = most_bytes,
                     .lanes = ARENA_ARRAY(arena, uint8_t, most_bytes + LONGEST_SEGMENT),
                     .events = ARENA_ARRAY(arena, Event, most_bytes / SMALLEST_EVENT_BYTES + 1),
                     .event_offsets = ARENA_ARRAY(arena, uint16_t, most_bytes / SMALLEST_EVENT_BYTES + 1),
                     .phrases = ARENA_ARRAY(arena, Phrase, most_bytes / PHRASE_BYTES + 1)};
    return album;
}

static bool fits(const Album *album) {
    return album->fill.lane_bytes + album->fill.event_bytes + album->fill.phrase_count * PHRASE_BYTES <=
           album->most_bytes;
}

/* Finds the bytes, or appends those of them that the end of the table does not supply. */
static uint16_t store_lane(Album *album, const uint8_t *bytes, uint32_t length) {
    uint32_t size = album->fill.lane_bytes, at = 0;
    for (; at < size; at++) {
        const uint8_t *found = memchr(album->lanes + at, *bytes, size - at);
        at = found ? (uint32_t)(found - album->lanes) : size;
        if (!memcmp(album->lanes + at, bytes, MIN(length, size - at))) break;
    }
    memcpy(album->lanes + at, bytes, length);
    album->fill.lane_bytes = MAX(size, at + length);
    return (uint16_t)(ALBUM_ORIGIN + at);
}

static int compare_lanes(const void *left, const void *right) {
    const WantedLane *a = left, *b = right;
    return a->length != b->length ? (int)b->length - (int)a->length : memcmp(a->bytes, b->bytes, a->length);
}

/* The longest go first, since the shorter are often parts of them. */
static Event *store_lanes(Album *album, const Part *part, Arena *scratch) {
    Event *events = ARENA_ARRAY(scratch, Event, part->segments.count);
    WantedLane *wanted = ARENA_ARRAY(scratch, WantedLane, (size_t)part->segments.count * LANE_COUNT);
    uint32_t count = 0;
    ARRAY_FOR (segment, &part->segments) {
        Event *event = &events[segment - part->segments.items];
        *event = (Event){.note = segment->note, .length = segment->length};
        for (Lane lane = 0; lane < LANE_COUNT; lane++) {
            event->lanes[lane] = segment->lanes[lane][0];
            if (!lane_is_constant(segment->lanes[lane], segment->length))
                wanted[count++] = (WantedLane){segment->lanes[lane], segment->length, &event->lanes[lane]};
        }
    }
    sort_stably(wanted, count, sizeof *wanted, compare_lanes);
    for (WantedLane *lane = wanted; lane < wanted + count && fits(album); lane++)
        *lane->address = lane > wanted && !compare_lanes(lane - 1, lane) ? *lane[-1].address
                                                                         : store_lane(album, lane->bytes, lane->length);
    return events;
}

static bool lane_plays(const Album *album, uint16_t lane, const uint8_t *bytes, uint32_t length) {
    if (lane < ALBUM_ORIGIN) return lane == *bytes && lane_is_constant(bytes, length);
    uint32_t at = lane - (uint32_t)ALBUM_ORIGIN;
    return at + length <= album->fill.lane_bytes && !memcmp(album->lanes + at, bytes, length);
}

/* A voice starts with no arpeggio and no bend. Nothing is assumed where the loop comes back to. */
static void keep_unchanged_lanes(const Album *album, const Part *part, Event *events) {
    uint16_t current[LANE_COUNT] = {[LANE_BEND] = NO_BEND, [LANE_CONTROL] = KEPT};
    for (uint32_t i = 0; i < part->segments.count; i++) {
        const Segment *segment = &part->segments.items[i];
        for (Lane lane = 0; lane < LANE_COUNT; lane++) {
            if (part->loops && i == part->loop_start) current[lane] = KEPT;
            if (segment->note == SEGMENT_REST ||
                lane_plays(album, current[lane], segment->lanes[lane], segment->length))
                events[i].lanes[lane] = KEPT;
            else
                current[lane] = events[i].lanes[lane];
        }
    }
}

static uint32_t size_of(const Event *event) {
    uint32_t bytes = SMALLEST_EVENT_BYTES;
    for (Lane lane = 0; lane < LANE_COUNT; lane++) bytes += event->lanes[lane] == KEPT ? 0 : 2;
    return bytes;
}

static Phrase longest_match(const Album *album, const Event *events, uint32_t count) {
    Phrase best = {0};
    for (uint32_t first = 0; first < album->fill.event_count; first++) {
        uint32_t length = 0, most = MIN(MIN(count, album->fill.event_count - first), (uint32_t)MOST_EVENTS_IN_A_PHRASE);
        while (length < most && !memcmp(&album->events[first + length], &events[length], sizeof *events)) length++;
        if (length > best.code) best = (Phrase){(uint8_t)length, (uint16_t)first};
    }
    return best;
}

static void add_phrase(Album *album, Phrase phrase) {
    if (fits(album)) album->phrases[album->fill.phrase_count++] = phrase;
}

static void store_events(Album *album, const Event *events, uint32_t count) {
    Phrase *open = NULL; /* It ends with the last event stored. */
    for (uint32_t at = 0; at < count && fits(album);) {
        Phrase match = longest_match(album, events + at, count - at);
        uint32_t bytes = 0;
        for (uint32_t i = 0; i < match.code; i++) bytes += size_of(&events[at + i]);
        /* What follows a match needs a phrase too. */
        if (bytes > (open ? 2U : 1U) * PHRASE_BYTES) {
            add_phrase(album, match);
            at += match.code;
            open = NULL;
        } else if (!open || open->code == MOST_EVENTS_IN_A_PHRASE) {
            open = &album->phrases[album->fill.phrase_count];
            add_phrase(album, (Phrase){0, (uint16_t)album->fill.event_count});
        } else {
            open->code++;
            album->event_offsets[album->fill.event_count] = (uint16_t)album->fill.event_bytes;
            album->events[album->fill.event_count++] = events[at];
            album->fill.event_bytes += size_of(&events[at++]);
        }
    }
}

/* The driver can loop or end an effect only between phrases, so the part is stored in up to three stretches. */
static void store_phrases(Album *album, const Part *part, const Event *events) {
    uint32_t ends[] = {MIN(part->loop_start, part->effect_end), MAX(part->loop_start, part->effect_end),
                       part->segments.count};
    uint32_t loop_phrase = 0;
    for (uint32_t i = 0, at = 0; i < COUNT_OF(ends) && fits(album); at = ends[i++]) {
        uint32_t first = album->fill.phrase_count;
        store_events(album, events + at, ends[i] - at);
        if (at == part->loop_start) loop_phrase = first;
        if (at == part->effect_end && ends[i] > at) album->phrases[first].code |= PHRASE_ENDS_EFFECT;
    }
    add_phrase(album,
               part->loops ? (Phrase){PHRASE_ENDS_EFFECT, (uint16_t)loop_phrase} : (Phrase){PHRASE_ENDS_TRACK, 0});
}

int album_add(Album *album, const Part *part, Arena scratch) {
    Fill before = album->fill;
    Event *events = store_lanes(album, part, &scratch);
    keep_unchanged_lanes(album, part, events);
    store_phrases(album, part, events);
    if (fits(album)) return (int)before.phrase_count;
    album->fill = before;
    return -1;
}

static uint16_t event_address(const Album *album, uint32_t number) {
    return (uint16_t)(ALBUM_ORIGIN + album->fill.lane_bytes + album->event_offsets[number]);
}

static uint16_t phrase_address(const Album *album, uint32_t number) {
    return (uint16_t)(ALBUM_ORIGIN + album->fill.lane_bytes + album->fill.event_bytes + number * PHRASE_BYTES);
}

PartStart album_start(const Album *album, int place) {
    const Phrase *first = &album->phrases[place];
    return (PartStart){first->code, event_address(album, first->target), phrase_address(album, (uint32_t)place + 1)};
}

static void write_word(Text *bytes, Ids *addresses, uint16_t word) {
    if (word >= ALBUM_ORIGIN) ARRAY_PUSH(bytes->arena, addresses, (uint32_t)bytes->length);
    text_append(bytes, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, 2);
}

Bytes album_bytes(Arena *arena, const Album *album, Ids *addresses) {
    Text bytes = {.arena = arena};
    text_append(&bytes, album->lanes, album->fill.lane_bytes);
    for (const Event *event = album->events; event < album->events + album->fill.event_count; event++) {
        const uint16_t *lanes = event->lanes;
        uint8_t head[] = {(uint8_t)(event->length | (lanes[LANE_CONTROL] != KEPT ? LENGTH_SETS_CONTROL : 0) |
                                    (lanes[LANE_ARPEGGIO] != KEPT ? LENGTH_SETS_ARPEGGIO : 0)),
                          (uint8_t)(event->note | (lanes[LANE_BEND] != KEPT ? NOTE_SETS_BEND : 0))};
        text_append(&bytes, head, sizeof head);
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            if (lanes[lane] != KEPT) write_word(&bytes, addresses, lanes[lane]);
    }
    for (const Phrase *phrase = album->phrases; phrase < album->phrases + album->fill.phrase_count; phrase++) {
        text_append(&bytes, &phrase->code, 1);
        write_word(&bytes, addresses,
                   phrase->code & MOST_EVENTS_IN_A_PHRASE ? event_address(album, phrase->target)
                   : phrase->code == PHRASE_ENDS_EFFECT   ? phrase_address(album, phrase->target)
                                                          : 0);
    }
    return text_bytes(&bytes);
}
