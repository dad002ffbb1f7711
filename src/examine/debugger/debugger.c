#include <string.h>

#include "examine/debugger/debugger_state.h"
#include "hardware/opcodes.h"

enum { START_UP_FRAMES = 30, LONGEST_LINE = 1000 };

static bool has_stops(const Debugger *debugger) { return debugger->symbols && debugger->symbols->sites.count; }

Vantage debugger_vantage(Debugger *debugger, Arena *arena) {
    uint32_t count = debugger->stack.calls.count;
    return (Vantage){arena, debugger->console, debugger->symbols, &debugger->stack, count ? count - 1 : NO_CALL};
}

const char *debugger_text(Debugger *debugger, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = string_vformat(&debugger->halt_texts, format, arguments);
    va_end(arguments);
    return text;
}

/* At one moment, a breakpoint says more than the end of a step. */
void debugger_halt_at(Debugger *debugger, uint64_t time, Halt halt) {
    bool is_search = debugger->phase == PHASE_SEARCHING;
    if (debugger->phase == PHASE_SEEKING || (is_search && time >= debugger->from.time)) return;
    if (debugger->has_halt && (!is_search || time <= debugger->halt_time)) return;
    debugger->has_halt = true;
    debugger->halt_time = time;
    debugger->halt = halt;
    if (!is_search) console_pause(debugger->console);
}

/* A routine that the library calls each frame has no caller's statement to come back to, so there its next call will
 * do. */
static bool ends_step_outwards(Debugger *debugger, const Call *call) {
    Departure *from = &debugger->from;
    const CallStack *stack = &debugger->stack;
    if (call->level != from->level) return call->level < from->level;
    if (!from->depth || stack->calls.count < from->depth) return true;
    if (stack->calls.items[from->depth - 1].entered_at == from->entered_at)
        return debugger->motion == MOTION_OVER && stack->calls.count == from->depth;
    from->left_frame = MIN(from->left_frame, debugger->last_stop_frame);
    return console_frames(debugger->console) > from->left_frame;
}

/* The same call, one of its callers, or an earlier frame's call in its place. */
static bool ends_step_back(const Debugger *debugger, const Call *call) {
    const Departure *from = &debugger->from;
    uint32_t depth = debugger->stack.calls.count;
    if (call->level != from->level || !from->depth) return call->level <= from->level;
    return depth < from->depth || (depth == from->depth && (call->entered_at == from->entered_at ||
                                                            console_frames(debugger->console) < from->entered_frame));
}

static bool ends_step(Debugger *debugger, const Call *call) {
    const Departure *from = &debugger->from;
    uint32_t frame = console_frames(debugger->console);
    switch (debugger->motion) {
    case MOTION_TO_STATEMENT: return !call->level || frame > from->frame + 1;
    case MOTION_TO_FIRST_STATEMENT: return true;
    case MOTION_IN: return call->level <= from->level;
    case MOTION_OVER:
    case MOTION_OUT: return ends_step_outwards(debugger, call);
    case MOTION_FRAME: return call->level <= from->level && frame > from->frame;
    case MOTION_BACK_OVER: return ends_step_back(debugger, call);
    case MOTION_BACK_FRAME:
        return call->level <= from->level && frame < from->frame && frame != debugger->last_stop_frame;
    default: return false;
    }
}

static void see_instruction(void *context, Console *console, uint16_t pc) {
    Debugger *debugger = context;
    int32_t offset = console_prg_offset(console, pc);
    const DebugSite *site = offset >= 0 && debugger->sites ? debugger->sites[offset] : NULL;
    bool is_new = site && calls_see_site(&debugger->stack, console, site, debugger->scratch);
    if (debugger->phase == PHASE_SEEKING || debugger_now(debugger) == debugger->from.time) return;
    breakpoints_see_instruction(debugger, (uint32_t)probe_cell(&debugger->probe, pc));
    const Call *call = is_new ? &ARRAY_LAST(&debugger->stack.calls) : NULL;
    if (!call || call->stop->kind == STOP_ENTRY) return;
    breakpoints_see_stop(debugger, call);
    if (ends_step(debugger, call))
        debugger_halt_at(debugger, debugger_now(debugger),
                         (Halt){.kind = debugger->motion <= MOTION_TO_FIRST_STATEMENT ? HALT_PAUSE : HALT_STEP});
    if (call->level <= debugger->from.level) debugger->last_stop_frame = console_frames(console);
}

static void see_access(void *context, Console *console, const BusAccess *access) {
    (void)console;
    Debugger *debugger = context;
    if (!access->is_register) breakpoints_see_write(debugger, (uint32_t)probe_cell(&debugger->probe, access->address));
}

static void see_interrupt(void *context, Console *console, InterruptKind kind) {
    Debugger *debugger = context;
    if (debugger->symbols) calls_see_interrupt(&debugger->stack, console, kind);
}

static void flush_line(Debugger *debugger) {
    Text line = debugger->line;
    if (!line.length) return;
    debugger->output.print(debugger->output.context, line.chars);
    debugger->line = debugger->last_line;
    debugger->line.length = 0;
    debugger->last_line = line;
}

static void see_text(void *context, uint8_t byte) {
    Debugger *debugger = context;
    if (history_is_repeating(debugger->history) || !byte) return;
    text_append(&debugger->line, &byte, 1);
    if (byte == '\n' || debugger->line.length == LONGEST_LINE) flush_line(debugger);
}

static Bytes save_calls(void *context) { return calls_save(context); }
static void restore_calls(void *context, Bytes saved) { calls_restore(context, saved); }

Debugger *debugger_create(Arena *arena, Console *console, const DebugSymbols *symbols, DebuggerOutput output) {
    Debugger *debugger = ARENA_NEW(arena, Debugger);
    *debugger = (Debugger){.arena = arena,
                           .scratch = arena_split(arena),
                           .empty_halt_texts = arena_split(arena),
                           .console = console,
                           .probe = probe_attach(console),
                           .symbols = symbols,
                           .output = output,
                           .stack = {.arena = arena, .symbols = symbols},
                           .line.arena = arena,
                           .last_line.arena = arena,
                           .fed_frame = UINT32_MAX};
    const Board *board = debugger->probe.board;
    debugger->traps = ARENA_ARRAY(arena, uint8_t, board_cell_count(board));
    if (symbols) {
        debugger->sites = ARENA_ARRAY(arena, const DebugSite *, board->prg_bytes);
        ARRAY_FOR (site, &symbols->sites) {
            debugger->sites[site->prg_offset] = site;
            debugger->traps[board_first_prg_cell(board) + site->prg_offset] = TRAP_RUN;
        }
    }
    debugger->history = history_create(arena, console, (Passenger){&debugger->stack, save_calls, restore_calls});
    console_observe(console, (Observer){.context = debugger,
                                        .traps = debugger->traps,
                                        .traps_no_reads = true,
                                        .text = see_text,
                                        .instruction = see_instruction,
                                        .access = see_access,
                                        .interrupt = see_interrupt});
    return debugger;
}

const CallStack *debugger_calls(const Debugger *debugger) { return &debugger->stack; }
const History *debugger_history(const Debugger *debugger) { return debugger->history; }
bool debugger_is_going_back(const Debugger *debugger) { return debugger->motion >= MOTION_BACK; }

bool debugger_is_at_stop(const Debugger *debugger) {
    const CallStack *stack = &debugger->stack;
    return stack->calls.count && ARRAY_LAST(&stack->calls).stop &&
           ARRAY_LAST(&stack->calls).stop_at == debugger_now(debugger);
}

/* Without statements, the steps between them are steps between instructions. */
static Motion without_source(Motion motion) {
    return motion == MOTION_IN          ? MOTION_INSTRUCTION
           : motion == MOTION_OVER      ? MOTION_OVER_INSTRUCTION
           : motion == MOTION_BACK_OVER ? MOTION_BACK_INSTRUCTION
                                        : motion;
}

void debugger_go(Debugger *debugger, Motion motion) {
    const CallStack *stack = &debugger->stack;
    Call top = stack->calls.count ? ARRAY_LAST(&stack->calls) : (Call){0};
    debugger->from = (Departure){.time = debugger_now(debugger),
                                 .entered_at = top.entered_at,
                                 .frame = console_frames(debugger->console),
                                 .entered_frame = top.entered_frame,
                                 .depth = stack->calls.count,
                                 .level = top.level,
                                 .left_frame = UINT32_MAX,
                                 .stack_pointer = console_registers(debugger->console).s};
    debugger->motion = has_stops(debugger) ? motion : without_source(motion);
    debugger->last_stop_frame = debugger->from.frame;
    debugger->search_end = debugger->from.time;
    debugger->has_halt = debugger->is_interrupted = false;
    debugger->halt_texts = debugger->empty_halt_texts;
}

void debugger_interrupt(Debugger *debugger) {
    if (debugger_is_going_back(debugger))
        debugger->is_interrupted = true;
    else
        debugger_go(debugger, MOTION_TO_STATEMENT);
}

/* Brings the call stack up to a moment that a run has ended at, or gone straight to. */
static void arrive(Debugger *debugger, uint64_t time) {
    Console *console = debugger->console;
    debugger->phase = PHASE_SEEKING;
    if (time != debugger_now(debugger)) {
        history_seek(debugger->history, time);
        breakpoints_reread(debugger);
    }
    calls_settle(&debugger->stack, console);
    if (!probe_takes_interrupt(console) && console_state(console) == CONSOLE_RUNNING)
        see_instruction(debugger, console, console_registers(console).pc);
    flush_line(debugger);
}

static void forget_future(Debugger *debugger) {
    if (history_end(debugger->history) == debugger_now(debugger)) return;
    history_forget_future(debugger->history);
    breakpoints_forget_future(debugger);
    follower_forget_future(debugger);
    debugger->fed_frame = console_frames(debugger->console);
}

/* A failure is shown at the start of its statement, since reporting it may overwrite the locals. Going on from there
 * ends the game. */
static void see_end(Debugger *debugger) {
    Console *console = debugger->console;
    bool has_jammed = console_state(console) == CONSOLE_JAMMED;
    uint64_t time = debugger_now(debugger);
    calls_settle(&debugger->stack, console);
    for (uint32_t i = 0; i < debugger->stack.calls.count && !has_jammed; i++)
        if (debugger->stack.calls.items[i].stop) time = debugger->stack.calls.items[i].stop_at;
    if (time < history_start(debugger->history)) time = debugger_now(debugger);
    flush_line(debugger);
    if (!(debugger->catches & CATCH_FAILURES) || !(has_jammed || console_exit_status(console)) ||
        (debugger->from.time >= time && debugger->has_shown_failure)) {
        debugger_halt_at(debugger, debugger_now(debugger), (Halt){.kind = HALT_ENDED});
        return;
    }
    debugger->has_shown_failure = true;
    const char *line = text_string(&debugger->last_line);
    const char *text = has_jammed ? debugger_text(debugger, "the CPU jammed at $%04X", console_registers(console).pc)
                       : *line
                           ? debugger_text(debugger, "%.*s", (int)strcspn(line, "\n"), line)
                           : debugger_text(debugger, "the program halted with status %u", console_exit_status(console));
    debugger_halt_at(debugger, time, (Halt){HALT_FAILURE, .name = "failure", .text = text});
}

/* The latest or the first finding between two moments. */
static void halt_at_findings(Debugger *debugger, uint64_t after, uint64_t up_to) {
    if (debugger->catches < CATCH_DOCTOR_ERRORS) return;
    ARRAY_FOR (caught, &debugger->follower.caught)
        if (caught->time > after && caught->time <= up_to)
            debugger_halt_at(debugger, caught->time,
                             (Halt){HALT_FINDING, .name = doctor_rules[caught->rule].id, .text = caught->text});
}

static bool steps_by_instructions(const Debugger *debugger) {
    Motion motion = debugger->motion;
    return motion == MOTION_INSTRUCTION || motion == MOTION_OVER_INSTRUCTION ||
           (motion == MOTION_OUT && !has_stops(debugger));
}

/* A call or an interrupt is over once the stack pointer is back. */
static void run_instructions(Debugger *debugger) {
    Console *console = debugger->console;
    for (uint32_t frame = console_frames(console);
         frame == console_frames(console) && !debugger->has_halt && history_can_run(debugger->history);) {
        Mnemonic mnemonic = isa_opcodes[console_peek(console, console_registers(console).pc)].mnemonic;
        bool pushes = !probe_takes_interrupt(console) && (mnemonic == M_PHA || mnemonic == M_PHP || mnemonic == M_TXS);
        bool is_first = debugger_now(debugger) == debugger->from.time;
        history_run(debugger->history, debugger_now(debugger) + 1);
        int depth = debugger->from.stack_pointer - console_registers(console).s;
        if (debugger->motion == MOTION_OUT
                ? depth < 0 && (mnemonic == M_RTS || mnemonic == M_RTI)
                : debugger->motion == MOTION_INSTRUCTION || depth <= 0 || (is_first && pushes))
            debugger_halt_at(debugger, debugger_now(debugger), (Halt){.kind = HALT_STEP});
    }
}

/* When no statement comes, a pause or a frame's step ends between two frames. */
static void end_frame(Debugger *debugger, bool is_new) {
    uint32_t waited = console_frames(debugger->console) - debugger->from.frame;
    if (is_new) {
        uint32_t known = debugger->follower.caught.count;
        follower_end_frame(debugger);
        if (debugger->follower.caught.count > known && !debugger->has_halt) {
            const Caught *caught = &debugger->follower.caught.items[known];
            halt_at_findings(debugger, caught->time - 1, caught->time);
        }
    }
    breakpoints_judge_changes(debugger, true);
    bool is_overdue = waited > (has_stops(debugger) ? PATIENCE_FRAMES : 0);
    if (debugger->motion == MOTION_TO_STATEMENT && is_overdue)
        debugger_halt_at(debugger, debugger_now(debugger), (Halt){.kind = HALT_PAUSE});
    if (debugger->motion == MOTION_FRAME && (!has_stops(debugger) || waited > 1))
        debugger_halt_at(debugger, debugger_now(debugger), (Halt){.kind = HALT_STEP});
}

static void go_forwards(Debugger *debugger, FrameInput input, bool takes_over) {
    Console *console = debugger->console;
    uint64_t start = debugger_now(debugger);
    uint32_t frame = console_frames(console);
    debugger->phase = PHASE_FORWARDS;
    if (debugger->motion == MOTION_TO_FIRST_STATEMENT && !has_stops(debugger)) {
        debugger_halt_at(debugger, start, (Halt){.kind = HALT_PAUSE});
        return;
    }
    if (takes_over) forget_future(debugger);
    uint64_t end = history_end(debugger->history);
    if (start == end) {
        input.resets &= debugger->fed_frame != frame || console_state(console) != CONSOLE_RUNNING;
        debugger->fed_frame = frame;
        history_set_input(debugger->history, input);
    }
    if (steps_by_instructions(debugger))
        run_instructions(debugger);
    else
        history_run(debugger->history, UINT64_MAX);
    if (debugger->motion == MOTION_ON) halt_at_findings(debugger, start, MIN(debugger_now(debugger), end));
    if (console_frames(console) != frame) end_frame(debugger, debugger_now(debugger) > end);
    if (!history_can_run(debugger->history)) see_end(debugger);
}

static void find_last_instruction(Debugger *debugger) {
    uint64_t end = debugger->from.time;
    debugger->phase = PHASE_SEEKING;
    history_seek(debugger->history, end - MIN(end, LONGEST_INSTRUCTION_CYCLES));
    while (debugger_now(debugger) < end) {
        debugger->has_halt = true;
        debugger->halt_time = debugger_now(debugger);
        debugger->halt = (Halt){.kind = HALT_STEP};
        history_run(debugger->history, debugger_now(debugger) + 1);
    }
}

/* Replays the stretch of history that ends at `search_end`. */
static void search_stretch(Debugger *debugger) {
    Console *console = debugger->console;
    uint64_t end = debugger->search_end, start = debugger->search_end = history_restore_before(debugger->history, end);
    breakpoints_reread(debugger);
    debugger->phase = PHASE_SEARCHING;
    debugger->last_stop_frame = UINT32_MAX;
    debugger->is_picture_stale = true;
    console_skip_output(console, true);
    while (debugger_now(debugger) < end && history_can_run(debugger->history)) {
        if (debugger->motion == MOTION_BACK_FRAME && !has_stops(debugger) &&
            console_frames(console) < debugger->from.frame)
            debugger_halt_at(debugger, debugger_now(debugger), (Halt){.kind = HALT_STEP});
        history_run(debugger->history, end);
        breakpoints_judge_changes(debugger, true);
    }
    console_skip_output(console, false);
    breakpoints_judge_changes(debugger, false);
    if (debugger->motion == MOTION_BACK) halt_at_findings(debugger, start, end);
}

static void go_backwards(Debugger *debugger) {
    uint64_t first = history_start(debugger->history);
    if (debugger->motion == MOTION_BACK_INSTRUCTION)
        find_last_instruction(debugger);
    else if (debugger->search_end > first && !debugger->is_interrupted)
        search_stretch(debugger);
    if (debugger->has_halt && debugger->halt_time >= first) return;
    debugger->has_halt =
        debugger->search_end <= first || debugger->is_interrupted || debugger->motion == MOTION_BACK_INSTRUCTION;
    debugger->halt_time = debugger->is_interrupted ? MAX(debugger->search_end, first) : first;
    debugger->halt = (Halt){.kind = debugger->is_interrupted ? HALT_PAUSE : HALT_START_OF_HISTORY};
}

/* The start of history is more use at its first statement, if one comes before where the motion began. */
static void move_to_first_statement(Debugger *debugger) {
    uint64_t first = debugger_now(debugger), limit = debugger->from.time;
    uint32_t frame = console_frames(debugger->console);
    debugger->motion = MOTION_IN;
    debugger->from = (Departure){.time = first};
    debugger->phase = PHASE_FORWARDS;
    debugger->has_halt = false;
    debugger->ignores_breakpoints = true;
    while (!debugger->has_halt && debugger_now(debugger) < limit &&
           console_frames(debugger->console) < frame + START_UP_FRAMES && history_can_run(debugger->history))
        history_run(debugger->history, limit);
    debugger->ignores_breakpoints = false;
    arrive(debugger, debugger->has_halt || debugger_now(debugger) == limit ? debugger_now(debugger) : first);
}

bool debugger_advance(Debugger *debugger, FrameInput input, bool takes_over, Halt *halt) {
    if (debugger_is_going_back(debugger))
        go_backwards(debugger);
    else
        go_forwards(debugger, input, takes_over);
    if (!debugger->has_halt) return false;
    *halt = debugger->halt;
    if (debugger->is_picture_stale) history_restore_before(debugger->history, 0);
    debugger->is_picture_stale = false;
    arrive(debugger, debugger->halt_time);
    if (debugger_is_going_back(debugger) && (halt->kind == HALT_START_OF_HISTORY || halt->kind == HALT_PAUSE) &&
        debugger->symbols)
        move_to_first_statement(debugger);
    return true;
}

const char *debugger_write_memory(Debugger *debugger, uint32_t address, Bytes bytes) {
    for (uint32_t at = address; at < address + bytes.size; at++) {
        int32_t cell = at > UINT16_MAX ? NO_CELL : probe_cell(&debugger->probe, at);
        if (cell == NO_CELL || (uint32_t)cell >= board_first_chr_cell(debugger->probe.board))
            return "only RAM can be changed";
    }
    forget_future(debugger);
    for (uint32_t i = 0; i < bytes.size; i++)
        history_poke(debugger->history, (uint32_t)probe_cell(&debugger->probe, address + i), bytes.data[i]);
    breakpoints_reread(debugger);
    return NULL;
}

const char *debugger_assign(Debugger *debugger, const Vantage *view, const Value *target, const Value *source) {
    Value bytes = value_converted(view, target, source);
    if (bytes.error) return bytes.error;
    ARRAY_FOR (call, &debugger->stack.calls)
        if (call->stop && !call->stop->scope->rereads_variables)
            return string_format(view->arena, "nothing can be set inside %s, which an interrupt runs: step out first",
                                 call->stop->scope->name);
    for (uint32_t i = 0; i < value_size(target); i++) {
        const char *refusal = debugger_write_memory(debugger, (uint32_t)value_address(target, i),
                                                    (Bytes){&(uint8_t){value_byte(view, &bytes, i)}, 1});
        if (refusal) return refusal;
    }
    return NULL;
}
