#include "tools/cli/play/journal.h"

#include "console/probe.h"

/* How many more frames than the old build a new one may spend loading or running late, in all. */
enum { MOST_EXTRA_FRAMES = 600, FRAMES_TO_SHOW = 3 };

Journal journal_start(Arena *arena, Console *console) {
    return (Journal){.arena = arena, .console = console, .history = history_create(arena, console, (Passenger){0})};
}

ConsoleState journal_play(Journal *journal, FrameInput input) {
    PlayedFrame frame = {console_time(journal->console), input, false};
    uint32_t strobes = probe_pad_strobes(journal->console);
    history_set_input(journal->history, input);
    ConsoleState state = history_run(journal->history, UINT64_MAX);
    frame.read_pads = probe_pad_strobes(journal->console) != strobes;
    ARRAY_PUSH(journal->arena, &journal->frames, frame);
    return state;
}

bool journal_rewind(Journal *journal, uint32_t frames) {
    uint32_t count = journal->frames.count;
    while (frames-- && count && journal->frames.items[count - 1].start >= history_start(journal->history)) count--;
    if (count == journal->frames.count) return false;
    history_seek(journal->history, journal->frames.items[count].start);
    journal->frames.count = count;
    return true;
}

/* The first frame from this one on that read the pads, unless a reset comes first. */
static uint32_t next_reading(const Journal *old, uint32_t from) {
    for (uint32_t at = from; at < old->frames.count && (at == from || !old->frames.items[at].input.resets); at++)
        if (old->frames.items[at].read_pads) return at;
    return UINT32_MAX;
}

static bool play_if_running(Journal *journal, FrameInput input) {
    if (console_state(journal->console) != CONSOLE_RUNNING && !input.resets) return false;
    journal_play(journal, input);
    return true;
}

/* A new build may take a frame more or less to start, or to draw a level. So the buttons are matched to the times
 * that the game reads the pads, and not to frames: each reading gets what it got before. */
void journal_replay(Journal *journal, const Journal *old) {
    uint32_t spare = MOST_EXTRA_FRAMES;
    for (uint32_t at = 0, reading = 0; at < old->frames.count; at++) {
        FrameInput input = old->frames.items[at].input;
        if (at >= reading || input.resets) reading = next_reading(old, at);
        if (!input.resets && reading != at && reading != UINT32_MAX) {
            spare++;
            continue;
        }
        console_skip_output(journal->console, at + FRAMES_TO_SHOW < old->frames.count);
        while (play_if_running(journal, input) && reading == at && !ARRAY_LAST(&journal->frames).read_pads && spare) {
            input.resets = false;
            spare--;
        }
    }
    console_skip_output(journal->console, false);
}

InputScript journal_script(Arena *arena, const Journal *journal) {
    InputScript script = {0};
    for (uint32_t frame = 0; frame < journal->frames.count; frame++) {
        FrameInput input = journal->frames.items[frame].input;
        input_script_record(arena, &script, (Input){frame, {input.pads[0], input.pads[1]}, input.resets});
    }
    return script;
}
