#include "examine/debugger/history.h"

#include <string.h>

#include "console/probe.h"
#include "console/snapshot.h"

enum { LEAST_FRAMES_BETWEEN = 24, MOST_FRAMES = HISTORY_SECONDS * 61, LONGEST_FRAME_CYCLES = 33248 + OVERTIME_CYCLES };
enum { BUDGET_BYTES = 128 << 20, SLOTS = MOST_FRAMES / LEAST_FRAMES_BETWEEN + 3 };

typedef struct {
    uint64_t time;
    enum { EVENT_INPUT, EVENT_POKE } kind;
    FrameInput input;
    uint32_t cell;
    uint8_t value;
} Event;

/* It is taken before the input at its time. */
typedef struct {
    uint64_t time;
    uint32_t frame;
    uint8_t *bytes; /* The console's, and then the passenger's. */
    size_t capacity, console_size, passenger_size;
} Keyframe;

struct History {
    Arena *arena;
    Console *console;
    const Console *origin;
    Passenger passenger;
    uint64_t origin_time, end;
    ARRAY(Event) events;
    uint32_t next_event;
    Keyframe slots[SLOTS]; /* A ring. */
    uint32_t first, count;
    ARRAY(Keyframe) spare; /* Only their buffers matter. */
};

static uint64_t now(const History *history) { return console_time(history->console); }
static Keyframe *keyframe(History *history, uint32_t index) {
    return &history->slots[(history->first + index) % SLOTS];
}

static void drop_first_keyframe(History *history) {
    ARRAY_PUSH(history->arena, &history->spare, *keyframe(history, 0));
    history->first = (history->first + 1) % SLOTS;
    history->count--;
}

static void take_keyframe(History *history) {
    Console *console = history->console;
    while (history->count == SLOTS ||
           (history->count > 2 && console_frames(console) - keyframe(history, 2)->frame > MOST_FRAMES))
        drop_first_keyframe(history);
    Bytes extra = history->passenger.save ? history->passenger.save(history->passenger.context) : (Bytes){0};
    Keyframe taken = history->spare.count ? ARRAY_POP(&history->spare) : (Keyframe){0};
    taken.time = now(history);
    taken.frame = console_frames(console);
    taken.console_size = snapshot_size(console);
    taken.passenger_size = extra.size;
    if (taken.capacity < taken.console_size + extra.size) {
        taken.capacity = (taken.console_size + extra.size) / 32 * 33;
        taken.bytes = ARENA_ARRAY(history->arena, uint8_t, taken.capacity);
    }
    snapshot_take(console, taken.bytes);
    if (extra.size) memcpy(taken.bytes + taken.console_size, extra.data, extra.size);
    *keyframe(history, history->count++) = taken;
}

/* A game that has rewritten much of its flash has large snapshots, and gets fewer. */
static bool wants_keyframe(History *history) {
    const Keyframe *last = keyframe(history, history->count - 1);
    uint64_t frames = MAX(LEAST_FRAMES_BETWEEN, (uint64_t)last->capacity * MOST_FRAMES / BUDGET_BYTES);
    return console_frames(history->console) >= last->frame + frames;
}

History *history_create(Arena *arena, Console *console, Passenger passenger) {
    History *history = ARENA_NEW(arena, History);
    history->arena = arena;
    history->console = console;
    history->origin = console_clone(arena, console);
    history->passenger = passenger;
    history->end = history->origin_time = now(history);
    take_keyframe(history);
    return history;
}

/* A moment's picture is drawn in the frame before it. */
uint64_t history_start(const History *history) {
    uint64_t time = history->slots[history->first].time;
    return time == history->origin_time ? time : time + 2 * LONGEST_FRAME_CYCLES;
}

uint64_t history_end(const History *history) { return MAX(history->end, now(history)); }
bool history_is_repeating(const History *history) { return now(history) <= history->end; }

void history_forget_future(History *history) {
    history->end = now(history);
    history->events.count = history->next_event;
    while (history->count > 1 && keyframe(history, history->count - 1)->time > history->end)
        ARRAY_PUSH(history->arena, &history->spare, *keyframe(history, --history->count));
}

static void apply(History *history, const Event *event) {
    if (event->kind == EVENT_INPUT)
        frame_input_apply(history->console, event->input);
    else
        console_poke_cell(history->console, event->cell, event->value);
}

static void add_event(History *history, Event event) {
    event.time = now(history);
    ARRAY_PUSH(history->arena, &history->events, event);
    history->next_event++;
    apply(history, &event);
}

void history_set_input(History *history, FrameInput input) {
    history_forget_future(history);
    if (input.resets || input.pads[0] != probe_pad(history->console, 0) ||
        input.pads[1] != probe_pad(history->console, 1))
        add_event(history, (Event){.kind = EVENT_INPUT, .input = input});
}

void history_poke(History *history, uint32_t cell, uint8_t value) {
    history_forget_future(history);
    add_event(history, (Event){.kind = EVENT_POKE, .cell = cell, .value = value});
}

static const Event *due_event(const History *history) {
    const Event *next =
        history->next_event < history->events.count ? &history->events.items[history->next_event] : NULL;
    return next && next->time <= now(history) ? next : NULL;
}

/* A change to memory is part of the moment at which it was made. A reset belongs to what follows. */
static void apply_due_events(History *history, bool is_leaving) {
    for (const Event *event; (event = due_event(history)) && (is_leaving || !event->input.resets);
         history->next_event++)
        apply(history, event);
}

bool history_can_run(const History *history) {
    return console_state(history->console) == CONSOLE_RUNNING || due_event(history);
}

ConsoleState history_run(History *history, uint64_t until) {
    Console *console = history->console;
    uint32_t frame = console_frames(console);
    ConsoleState state;
    for (bool goes_on = true; goes_on;) {
        apply_due_events(history, true);
        bool has_event = history->next_event < history->events.count;
        state =
            console_run_until(console, has_event ? MIN(until, history->events.items[history->next_event].time) : until);
        goes_on = due_event(history) && now(history) < until && console_frames(console) == frame &&
                  !console_is_paused(console);
    }
    if (now(history) > history->end) {
        history->end = now(history);
        if (console_frames(console) != frame && wants_keyframe(history)) take_keyframe(history);
    }
    apply_due_events(history, false);
    return state;
}

uint64_t history_restore_before(History *history, uint64_t time) {
    uint32_t index = history->count - 1;
    while (index && keyframe(history, index)->time >= time) index--;
    const Keyframe *chosen = keyframe(history, index);
    snapshot_restore(history->console, history->origin, chosen->bytes);
    if (history->passenger.restore)
        history->passenger.restore(history->passenger.context,
                                   (Bytes){chosen->bytes + chosen->console_size, chosen->passenger_size});
    history->next_event = history->events.count;
    while (history->next_event && history->events.items[history->next_event - 1].time >= chosen->time)
        history->next_event--;
    apply_due_events(history, false);
    return chosen->time;
}

void history_seek(History *history, uint64_t time) {
    time = MIN(MAX(time, history_start(history)), history_end(history));
    if (time < now(history) || time - now(history) > LEAST_FRAMES_BETWEEN * LONGEST_FRAME_CYCLES)
        history_restore_before(history, time - MIN(time, 2 * LONGEST_FRAME_CYCLES));
    while (now(history) < time && history_can_run(history)) history_run(history, time);
}
