/* Stops on the doctor's findings. The doctor knows what a fault did only when its frame is over, and the debugger then
 * goes back to the moment that caused it. */
#include <string.h>

#include "examine/debugger/debugger_state.h"

static void drop_doctor(Follower *follower) {
    if (!follower->arena) return;
    Arena arena = *follower->arena;
    arena_destroy(&arena);
    follower->arena = NULL;
}

/* Only between two frames. */
static void attach_doctor(Debugger *debugger) {
    Follower *follower = &debugger->follower;
    drop_doctor(follower);
    Arena own = arena_split(debugger->arena);
    follower->arena = ARENA_NEW(&own, Arena);
    *follower->arena = own;
    follower->console = console_clone(follower->arena, debugger->console);
    follower->doctor = doctor_attach(follower->arena, follower->console);
}

void follower_start(Debugger *debugger) {
    if (debugger->catches < CATCH_DOCTOR_ERRORS)
        drop_doctor(&debugger->follower);
    else if (!debugger->follower.arena && history_end(debugger->history) == history_start(debugger->history))
        attach_doctor(debugger);
}

void follower_forget_future(Debugger *debugger) {
    Follower *follower = &debugger->follower;
    drop_doctor(follower);
    while (follower->caught.count && ARRAY_LAST(&follower->caught).time > debugger_now(debugger))
        follower->caught.count--;
}

/* False if the two have parted, as they do when a variable is set. */
static bool follow_frame(const Debugger *debugger) {
    const Console *leader = debugger->console;
    Console *console = debugger->follower.console;
    frame_input_apply(console, (FrameInput){{probe_pad(leader, 0), probe_pad(leader, 1)},
                                            probe_resets(leader) != probe_resets(console)});
    console_run_frame(console);
    doctor_end_frame(debugger->follower.doctor);
    return console_time(console) == console_time(leader) &&
           !memcmp(probe_attach(console).cells, debugger->probe.cells, CONSOLE_RAM_BYTES);
}

static bool is_caught(const Follower *follower, const Finding *finding) {
    ARRAY_FOR (caught, &follower->caught)
        if (caught->rule == finding->rule && caught->pc == finding->culprit.pc) return true;
    return false;
}

/* When the culprit began. The doctor counts real cycles, which fall behind history's time by the overtime so far. */
static uint64_t time_of(Debugger *debugger, const Finding *finding) {
    const Console *console = debugger->console;
    History *history = debugger->history;
    uint64_t now = debugger_now(debugger), last = finding->moment.cpu_cycles;
    uint64_t first = last - MIN(last, LONGEST_INSTRUCTION_CYCLES), found = 0;
    debugger->phase = PHASE_SEEKING;
    for (uint64_t time = now; console_cpu_cycles(console) > first && time > history_start(history);) {
        time -= MIN(time, console_cpu_cycles(console) - first + OVERTIME_CYCLES);
        history_seek(history, time);
    }
    while (console_cpu_cycles(console) <= last && debugger_now(debugger) < now && history_can_run(history)) {
        if (console_cpu_cycles(console) >= first && console_registers(console).pc == finding->culprit.pc)
            found = debugger_now(debugger);
        history_run(history, debugger_now(debugger) + 1);
    }
    if (!found) found = debugger_now(debugger);
    history_seek(history, now);
    debugger->phase = PHASE_FORWARDS;
    return found;
}

void follower_end_frame(Debugger *debugger) {
    Follower *follower = &debugger->follower;
    if (debugger->catches < CATCH_DOCTOR_ERRORS) return;
    if (!follower->arena || !follow_frame(debugger)) {
        attach_doctor(debugger);
        return;
    }
    Arena scratch = debugger->scratch;
    Findings findings = doctor_findings(&scratch, follower->doctor);
    uint32_t known = follower->caught.count;
    ARRAY_FOR (finding, &findings) {
        bool is_error = finding->severity == SEVERITY_ERROR && !finding_may_be_a_flash(finding);
        if (!(debugger->catches & (is_error ? CATCH_DOCTOR_ERRORS : CATCH_DOCTOR_NOTES)) ||
            is_caught(follower, finding))
            continue;
        const Rule *rule = &doctor_rules[finding->rule];
        Caught caught = {time_of(debugger, finding), finding->rule, finding->culprit.pc,
                         string_format(debugger->arena, "%s %s %s", finding->what, rule->why, rule->fix)};
        caught.time = MAX(caught.time, history_start(debugger->history) + 1);
        ARRAY_PUSH(debugger->arena, &follower->caught, caught);
        for (Caught *at = &ARRAY_LAST(&follower->caught); at > follower->caught.items + known && at[-1].time > at->time;
             at--) {
            *at = at[-1];
            at[-1] = caught;
        }
    }
}
