/* Running and stepping, and the window meanwhile. */
#include <string.h>

#include "base/path.h"
#include "console/probe.h"
#include "tools/cli/dap/adapter_state.h"

enum { FAST_FORWARD_FRAMES = 8, WINDOW_LOOK_MS = 16, IDLE_MS = 1000 };

static void show_title(Adapter *adapter) {
    if (!adapter->window) return;
    Arena scratch = adapter->scratch;
    const char *name = path_name(adapter->target->game.path);
    window_set_title(adapter->window,
                     string_format(&scratch, "%s - nespas debugger%s", string_printable(&scratch, name, strlen(name)),
                                   adapter->is_running ? "" : " (stopped)"));
}

void adapter_move(Adapter *adapter, Motion motion) {
    if (adapter->has_ended) {
        adapter_refuse(adapter, "the game has ended");
        return;
    }
    adapter_forget_handles(adapter);
    debugger_go(adapter->target->debugger, motion);
    adapter->is_running = true;
    if (motion == MOTION_ON) show_title(adapter);
}

void adapter_notify_continued(Adapter *adapter) {
    adapter_notify(adapter, "continued", json_pack("{si sb}", "threadId", THREAD_ID, "allThreadsContinued", true));
}

void adapter_end_game(Adapter *adapter, int status) {
    if (adapter->has_ended) return;
    adapter->has_ended = true;
    adapter->is_running = false;
    if (adapter->window) window_close(adapter->window);
    adapter->window = NULL;
    if (adapter->has_started) adapter_notify(adapter, "exited", json_pack("{si}", "exitCode", status));
    adapter_notify(adapter, "terminated", NULL);
}

static const char *reason_of(const Adapter *adapter, const Halt *halt) {
    static const char *const of_breakpoints[] = {[BREAK_AT_STATEMENT] = "breakpoint",
                                                 [BREAK_AT_ROUTINE] = "function breakpoint",
                                                 [BREAK_AT_INSTRUCTION] = "instruction breakpoint",
                                                 [BREAK_ON_CHANGE] = "data breakpoint"};
    switch (halt->kind) {
    case HALT_BREAKPOINT: return of_breakpoints[halt->break_kind];
    case HALT_FINDING:
    case HALT_FAILURE: return "exception";
    case HALT_START_OF_HISTORY: return "entry";
    case HALT_PAUSE: return adapter->stops_on_entry ? "entry" : "pause";
    case HALT_STEP:
    case HALT_ENDED: break;
    }
    return "step";
}

static void report_halt(Adapter *adapter) {
    const Halt *halt = &adapter->halt;
    const Console *console = adapter->target->console;
    if (halt->kind == HALT_ENDED) {
        adapter_end_game(adapter,
                         console_state(console) == CONSOLE_JAMMED ? STATUS_FAULT : console_exit_status(console));
        return;
    }
    adapter->is_running = false;
    json_t *body =
        json_pack("{ss si sb}", "reason", reason_of(adapter, halt), "threadId", THREAD_ID, "allThreadsStopped", true);
    adapter->stops_on_entry = false;
    const char *text = halt->kind == HALT_START_OF_HISTORY ? "History goes back no further" : halt->text;
    if (halt->kind == HALT_BREAKPOINT)
        json_object_set_new(body, "hitBreakpointIds", json_pack("[I]", (json_int_t)halt->breakpoint_id));
    if (text) {
        json_object_set_new(body, "description", adapter_text(adapter, halt->kind == HALT_FINDING ? halt->name : text));
        json_object_set_new(body, "text", adapter_text(adapter, text));
    }
    if (text && halt->kind != HALT_FAILURE)
        adapter_output(adapter, "console",
                       string_format(&adapter->scratch, "Frame %u: %s\n", console_frames(console), text));
    adapter_notify(adapter, "stopped", body);
    show_title(adapter);
}

/* As the profiler counts: the NMI comes to a game that has waited for one before, and is not waiting now. */
static void note_lateness(Target *target, uint32_t frame) {
    bool is_waiting = game_is_waiting(&target->game, target->console);
    if (is_waiting && !target->first_waiting_frame) target->first_waiting_frame = frame;
    while (target->is_late.count <= frame) ARRAY_PUSH(&target->arena, &target->is_late, false);
    target->is_late.items[frame] = target->first_waiting_frame && frame > target->first_waiting_frame && !is_waiting &&
                                   probe_attach(target->console).ppu->control & CONTROL_NMI;
}

/* Gives whether a whole frame was played forwards. */
static bool advance(Adapter *adapter, const Controls *controls) {
    Target *target = adapter->target;
    uint32_t frame = console_frames(target->console);
    Input scripted = input_script_at(&target->game.input, frame);
    FrameInput input = {{scripted.pads[0] | controls->pads[0], scripted.pads[1] | controls->pads[1]},
                        scripted.resets || adapter->wants_reset};
    bool takes_over = controls->pads[0] || controls->pads[1] || adapter->wants_reset;
    bool goes_back = debugger_is_going_back(target->debugger);
    adapter->wants_reset = false;
    if (!debugger_advance(target->debugger, input, takes_over, &adapter->halt)) {
        if (!goes_back && console_frames(target->console) > frame) note_lateness(target, frame);
        return !goes_back;
    }
    report_halt(adapter);
    return false;
}

static void obey_window(Adapter *adapter, const Controls *controls) {
    adapter->wants_reset |= controls->resets;
    if (controls->quits) {
        adapter_end_game(adapter, 0);
    } else if (adapter->is_running && (controls->toggles_pause || controls->steps)) {
        debugger_interrupt(adapter->target->debugger);
    } else if (controls->toggles_pause || controls->steps || (controls->rewinds && !adapter->is_running)) {
        adapter_move(adapter, controls->rewinds ? MOTION_BACK_FRAME : controls->steps ? MOTION_FRAME : MOTION_ON);
        adapter_notify_continued(adapter);
    } else if (controls->rewinds && !debugger_is_going_back(adapter->target->debugger)) {
        debugger_interrupt(adapter->target->debugger);
    }
}

int adapter_work(Adapter *adapter) {
    adapter->scratch = adapter->empty_scratch;
    Controls controls = adapter->window ? window_poll(adapter->window) : (Controls){0};
    if (adapter->window) obey_window(adapter, &controls);
    bool has_played = false;
    for (int i = 0; adapter->is_running && i < (controls.fast_forwards ? FAST_FORWARD_FRAMES : 1); i++)
        has_played = advance(adapter, &controls);
    if (!adapter->window) return adapter->is_running ? 0 : IDLE_MS;
    Console *console = adapter->target->console;
    if (has_played) console_stretch_sound(console, window_play(adapter->window, console_sound(console)));
    if (has_played || !adapter->is_running)
        window_show(adapter->window, console_picture(console), adapter->target->game.colors);
    if (has_played) window_wait(adapter->window, console_frame_rate(console));
    return adapter->is_running ? 0 : WINDOW_LOOK_MS;
}

static json_t *step(Adapter *adapter, const json_t *arguments, Motion by_statement, Motion by_instruction) {
    const char *granularity = string_at(arguments, "granularity");
    adapter_move(adapter, granularity && !strcmp(granularity, "instruction") ? by_instruction : by_statement);
    return NULL;
}

json_t *request_next(Adapter *adapter, json_t *arguments) {
    return step(adapter, arguments, MOTION_OVER, MOTION_OVER_INSTRUCTION);
}
json_t *request_step_in(Adapter *adapter, json_t *arguments) {
    return step(adapter, arguments, MOTION_IN, MOTION_INSTRUCTION);
}
json_t *request_step_out(Adapter *adapter, json_t *arguments) {
    return step(adapter, arguments, MOTION_OUT, MOTION_OUT);
}
json_t *request_step_back(Adapter *adapter, json_t *arguments) {
    return step(adapter, arguments, MOTION_BACK_OVER, MOTION_BACK_INSTRUCTION);
}
json_t *request_reverse_continue(Adapter *adapter, json_t *arguments) {
    return step(adapter, arguments, MOTION_BACK, MOTION_BACK);
}
json_t *request_next_frame(Adapter *adapter, json_t *arguments) {
    adapter_notify_continued(adapter);
    return step(adapter, arguments, MOTION_FRAME, MOTION_FRAME);
}
json_t *request_previous_frame(Adapter *adapter, json_t *arguments) {
    adapter_notify_continued(adapter);
    return step(adapter, arguments, MOTION_BACK_FRAME, MOTION_BACK_FRAME);
}

json_t *request_go_on(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    if (!adapter->has_started) return adapter_refuse(adapter, "the game starts after 'configurationDone'");
    adapter_move(adapter, MOTION_ON);
    return json_pack("{sb}", "allThreadsContinued", true);
}

json_t *request_pause(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    if (adapter->is_running) debugger_interrupt(adapter->target->debugger);
    return NULL;
}

json_t *request_exception_info(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    const Halt *halt = &adapter->halt;
    if (halt->kind != HALT_FINDING && halt->kind != HALT_FAILURE)
        return adapter_refuse(adapter, "the game has not stopped for a fault");
    return json_pack("{ss so ss}", "exceptionId", halt->name, "description", adapter_text(adapter, halt->text),
                     "breakMode", "always");
}
