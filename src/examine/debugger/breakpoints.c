/* Where breakpoints are, and whether one that is reached stops the game. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "examine/debugger/debugger_state.h"
#include "hardware/memory_map.h"

enum { LONGEST_STORE_CYCLES = 12 };

static bool is_given(const char *text) { return text && text[strspn(text, " \t")]; }
static bool starts_at(const DebugStop *stop, Span span) {
    return stop->span.file == span.file && stop->span.start == span.start;
}

static const char *find_statement(const Debugger *debugger, Breakpoint *breakpoint) {
    const DebugSymbols *symbols = debugger->symbols;
    Span place = breakpoint->request.place;
    if (!symbols) return "a ROM has no source: debug the Pascal program instead";
    ARRAY_FOR (routine, &symbols->stopless)
        if (routine->body.file == place.file && place.end > routine->heading && place.start < routine->body.end &&
            (place.end > routine->body.start || routine->is_innermost))
            return routine->is_used ? "this routine has no stops, to save time or room; restart to give it some"
                                    : "nothing calls this routine";
    ARRAY_FOR (stop, &symbols->stops)
        if (stop->kind != STOP_ENTRY && stop->span.file == place.file && stop->span.start >= place.start &&
            (!breakpoint->stop || stop->span.start < breakpoint->stop->span.start))
            breakpoint->stop = stop;
    if (!breakpoint->stop) return "there is no statement here";
    ARRAY_FOR (site, &symbols->sites)
        if (starts_at(&symbols->stops.items[site->stop], breakpoint->stop->span)) return NULL;
    return "this statement can never run";
}

static const char *find_routine(const Debugger *debugger, Breakpoint *breakpoint) {
    for (uint32_t i = 0; debugger->symbols && i < debugger->symbols->stops.count && !breakpoint->stop; i++) {
        const DebugStop *stop = &debugger->symbols->stops.items[i];
        if (stop->kind != STOP_ENTRY && !strcasecmp(stop->scope->name, breakpoint->request.name))
            breakpoint->stop = stop;
    }
    return breakpoint->stop ? NULL : "the program calls no routine of that name";
}

static void add_copies(Debugger *debugger, Ids *cells) {
    const Board *board = debugger->probe.board;
    uint32_t rom = board_first_prg_cell(board), last = board->prg_bytes - 1 - ~(cells->items[0] - rom) % 0x8000;
    if (board->prg_bytes <= 0x8000 || debug_earlier_copy(debugger->symbols, last) < 0) return;
    cells->count = 0;
    for (int32_t at = (int32_t)last; at >= 0; at = debug_earlier_copy(debugger->symbols, (uint32_t)at))
        ARRAY_PUSH(debugger->arena, cells, rom + (uint32_t)at);
}

static const char *find_cells(Debugger *debugger, Breakpoint *breakpoint) {
    const BreakRequest *request = &breakpoint->request;
    bool is_variable = request->kind == BREAK_ON_CHANGE;
    if (is_variable && request->variable.error) return request->variable.error;
    uint32_t size = is_variable ? value_size(&request->variable) : 1;
    for (uint32_t i = 0; i < size; i++) {
        int32_t address = is_variable ? value_address(&request->variable, i) : request->address;
        int32_t cell = address < 0 || (is_variable && address >= PRG_START)
                           ? NO_CELL
                           : probe_cell(&debugger->probe, (unsigned)address);
        if (cell == NO_CELL) return is_variable ? "it is not in RAM, so it cannot change" : "no memory is there";
        ARRAY_PUSH(debugger->arena, &breakpoint->cells, (uint32_t)cell);
    }
    if (!is_variable && debugger->symbols && request->address >= PRG_START) add_copies(debugger, &breakpoint->cells);
    size = breakpoint->cells.count;
    breakpoint->bytes = ARENA_ARRAY(debugger->arena, uint8_t, size + 1);
    breakpoint->earlier = ARENA_ARRAY(debugger->arena, uint8_t, size + 1);
    return NULL;
}

static const char *read_hit_condition(Breakpoint *breakpoint, const char *text) {
    static const char *const operators[] = {">=", "<=", "==", ">", "<", "=", "%", ""};
    text += strspn(text, " \t");
    const char *const *spelling = operators;
    while (strncmp(text, *spelling, strlen(*spelling)) != 0) spelling++;
    text += strlen(*spelling);
    text += strspn(text, " \t");
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || is_given(end) || number > UINT32_MAX || (**spelling == '%' && !number))
        return "write the count as 5, >= 5, < 5 or % 5";
    breakpoint->hit_operator = **spelling ? *spelling : "=";
    breakpoint->hit_number = (uint32_t)number;
    return NULL;
}

static void set_traps(Debugger *debugger, const Breakpoint *breakpoint, bool is_on) {
    uint8_t trap = breakpoint->request.kind == BREAK_ON_CHANGE ? TRAP_WRITE : TRAP_RUN;
    uint32_t rom = board_first_prg_cell(debugger->probe.board);
    ARRAY_FOR (cell, &breakpoint->cells) {
        if (is_on)
            debugger->traps[*cell] |= trap;
        else if (*cell < rom || !debugger->sites || !debugger->sites[*cell - rom])
            debugger->traps[*cell] &= (uint8_t)~trap;
    }
}

void debugger_clear_breakpoints(Debugger *debugger, BreakKind kind, uint32_t group) {
    uint32_t kept = 0;
    ARRAY_FOR (breakpoint, &debugger->breakpoints) {
        set_traps(debugger, breakpoint, false);
        if (breakpoint->request.kind != kind || breakpoint->request.group != group)
            debugger->breakpoints.items[kept++] = *breakpoint;
    }
    debugger->breakpoints.count = kept;
    ARRAY_FOR (breakpoint, &debugger->breakpoints) set_traps(debugger, breakpoint, true);
}

static const char *copy_of(Arena *arena, const char *text) {
    return is_given(text) ? string_format(arena, "%s", text) : NULL;
}

BreakResult debugger_add_breakpoint(Debugger *debugger, const BreakRequest *request) {
    Arena *arena = debugger->arena;
    Breakpoint breakpoint = {.id = request->id, .request = *request};
    breakpoint.request.name = copy_of(arena, request->name);
    breakpoint.request.log_message = copy_of(arena, request->log_message);
    const char *problem = request->kind == BREAK_AT_STATEMENT ? find_statement(debugger, &breakpoint)
                          : request->kind == BREAK_AT_ROUTINE
                              ? (breakpoint.request.name ? find_routine(debugger, &breakpoint) : "it has no name")
                              : find_cells(debugger, &breakpoint);
    if (!problem && is_given(request->condition))
        breakpoint.condition = expression_parse(arena, request->condition, &problem);
    if (!problem && is_given(request->hit_condition)) problem = read_hit_condition(&breakpoint, request->hit_condition);
    if (!problem) {
        /* The variable's type may be one that an expression made. */
        if (request->kind == BREAK_ON_CHANGE) {
            DebugType *type = arena_copy(arena, request->variable.type, 1, sizeof *type);
            breakpoint.request.variable.type = type;
        }
        ARRAY_PUSH(arena, &debugger->breakpoints, breakpoint);
        set_traps(debugger, &breakpoint, true);
        breakpoints_reread(debugger);
    }
    return (BreakResult){problem, breakpoint.stop ? breakpoint.stop->span : (Span){0}};
}

void debugger_catch(Debugger *debugger, unsigned what) {
    debugger->catches = what;
    follower_start(debugger);
}

void breakpoints_reread(Debugger *debugger) {
    ARRAY_FOR (breakpoint, &debugger->breakpoints) {
        breakpoint->has_changed = false;
        for (uint32_t i = 0; i < breakpoint->cells.count; i++)
            breakpoint->bytes[i] = debugger->probe.cells[breakpoint->cells.items[i]];
    }
}

void breakpoints_forget_future(Debugger *debugger) {
    ARRAY_FOR (breakpoint, &debugger->breakpoints)
        while (breakpoint->hits.count && ARRAY_LAST(&breakpoint->hits) > debugger_now(debugger))
            breakpoint->hits.count--;
}

/* Hits are counted going forwards, from when the breakpoint was set. One from before then has the number 0. */
static bool is_counted_hit(Debugger *debugger, Breakpoint *breakpoint, uint64_t time) {
    Times *hits = &breakpoint->hits;
    if (debugger->phase == PHASE_FORWARDS && (!hits->count || ARRAY_LAST(hits) < time))
        ARRAY_PUSH(debugger->arena, hits, time);
    uint32_t low = 0, high = hits->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (hits->items[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t wanted = breakpoint->hit_number;
    if (!low || *breakpoint->hit_operator == '%') return low && low % wanted == 0;
    return strchr(breakpoint->hit_operator, low < wanted ? '<' : low > wanted ? '>' : '=');
}

/* Text between braces is an expression. */
static void log_message(Debugger *debugger, const Vantage *view, const char *message) {
    Text line = {.arena = view->arena};
    for (const char *open, *close; (open = strchr(message, '{')) && (close = strchr(open, '}')); message = close + 1) {
        Value value = expression_value(view, string_format(view->arena, "%.*s", (int)(close - open - 1), open + 1));
        text_printf(&line, "%.*s%s", (int)(open - message), message, value_printed(view, &value));
    }
    text_printf(&line, "%s\n", message);
    debugger->output.log(debugger->output.context, line.chars);
}

/* A condition that cannot be worked out stops the game, since passing over it would hide the mistake. */
static void hit(Debugger *debugger, Breakpoint *breakpoint, uint64_t time, const char *text) {
    if (debugger->ignores_breakpoints) return;
    Arena scratch = debugger->scratch;
    Vantage view = debugger_vantage(debugger, &scratch);
    Halt halt = {HALT_BREAKPOINT, breakpoint->request.kind, breakpoint->id, .text = text};
    Value condition =
        breakpoint->condition ? expression_test(&view, breakpoint->condition) : value_number(&boolean_type, true);
    if (condition.error)
        halt.text = debugger_text(debugger, "the breakpoint's condition failed: %s", condition.error);
    else if (!condition.number || (breakpoint->hit_operator && !is_counted_hit(debugger, breakpoint, time)))
        return;
    if (condition.error || !breakpoint->request.log_message)
        debugger_halt_at(debugger, time, halt);
    else if (debugger->phase == PHASE_FORWARDS)
        log_message(debugger, &view, breakpoint->request.log_message);
}

static const char *describe_change(Debugger *debugger, const Breakpoint *breakpoint, Arena *scratch) {
    Vantage view = debugger_vantage(debugger, scratch);
    const Value *variable = &breakpoint->request.variable;
    Value before = value_at(&view, variable->type, (Place){.bytes = breakpoint->earlier}, NULL);
    Value after = value_at(&view, variable->type, (Place){.bytes = breakpoint->bytes}, NULL);
    before.high = after.high = variable->high;
    bool is_past = debugger->phase == PHASE_FORWARDS;
    const char *text = string_format(scratch, "%s %s from %s to %s", breakpoint->request.name,
                                     is_past ? "changed" : "is about to change", value_text(&view, &before, false),
                                     value_text(&view, &after, false));
    const DebugStop *writer = breakpoint->changed_by;
    if (!writer || !is_past) return text;
    return string_format(scratch, "%s, in %s at line %u", text, writer->scope->name,
                         sources_line_number(debugger->symbols->sources, writer->span));
}

/* A change is judged once its statement is over, when all of the variable's bytes have been written. Going forwards the
 * game stops there; going backwards, before the statement that made it. */
static void judge_change(Debugger *debugger, Breakpoint *breakpoint) {
    breakpoint->has_changed = false;
    if (!memcmp(breakpoint->earlier, breakpoint->bytes, breakpoint->cells.count)) return;
    bool had_halt = debugger->has_halt;
    uint64_t halt_time = debugger->halt_time;
    hit(debugger, breakpoint, debugger->phase == PHASE_FORWARDS ? debugger_now(debugger) : breakpoint->before_change,
        NULL);
    if (debugger->halt.text || !debugger->has_halt || (had_halt && halt_time == debugger->halt_time)) return;
    Arena scratch = debugger->scratch;
    debugger->halt.text = debugger_text(debugger, "%s", describe_change(debugger, breakpoint, &scratch));
}

void breakpoints_see_stop(Debugger *debugger, const Call *call) {
    ARRAY_FOR (breakpoint, &debugger->breakpoints)
        if (breakpoint->has_changed && call->level <= breakpoint->changed_level) judge_change(debugger, breakpoint);
    ARRAY_FOR (breakpoint, &debugger->breakpoints) {
        BreakKind kind = breakpoint->request.kind;
        if ((kind == BREAK_AT_STATEMENT && starts_at(call->stop, breakpoint->stop->span)) ||
            (kind == BREAK_AT_ROUTINE && call->is_first_stop && call->stop->scope == breakpoint->stop->scope))
            hit(debugger, breakpoint, debugger_now(debugger), NULL);
    }
}

void breakpoints_see_instruction(Debugger *debugger, uint32_t cell) {
    ARRAY_FOR (breakpoint, &debugger->breakpoints)
        for (uint32_t i = 0; breakpoint->request.kind == BREAK_AT_INSTRUCTION && i < breakpoint->cells.count; i++)
            if (breakpoint->cells.items[i] == cell) hit(debugger, breakpoint, debugger_now(debugger), NULL);
}

void breakpoints_judge_changes(Debugger *debugger, bool only_overdue) {
    ARRAY_FOR (breakpoint, &debugger->breakpoints)
        if (breakpoint->has_changed &&
            (!only_overdue || console_frames(debugger->console) >= breakpoint->changed_frame + PATIENCE_FRAMES))
            judge_change(debugger, breakpoint);
}

static bool is_running(const Debugger *debugger, const DebugScope *scope) {
    ARRAY_FOR (call, &debugger->stack.calls)
        if (call->stop && call->stop->scope == scope) return true;
    return false;
}

/* The start of the statement that is writing. If it has called a routine or waited since, a moment just before the
 * write. */
static uint64_t moment_before_write(const Debugger *debugger, const Call *call) {
    uint64_t last_stop = debugger->stack.last_stop_at, now = debugger_now(debugger);
    if (call && call->stop && call->stop_at == last_stop && now - last_stop < FRAME_CYCLES) return last_stop;
    return MAX(now - LONGEST_STORE_CYCLES, last_stop + 1);
}

void breakpoints_see_write(Debugger *debugger, uint32_t cell) {
    if (debugger->phase == PHASE_SEEKING) return;
    calls_settle(&debugger->stack, debugger->console);
    const Call *call = debugger->stack.calls.count ? &ARRAY_LAST(&debugger->stack.calls) : NULL;
    ARRAY_FOR (breakpoint, &debugger->breakpoints) {
        for (uint32_t i = 0; breakpoint->request.kind == BREAK_ON_CHANGE && i < breakpoint->cells.count; i++) {
            if (breakpoint->cells.items[i] != cell || breakpoint->bytes[i] == debugger->probe.cells[cell]) continue;
            if (!breakpoint->has_changed &&
                (!breakpoint->request.owner || is_running(debugger, breakpoint->request.owner))) {
                memcpy(breakpoint->earlier, breakpoint->bytes, breakpoint->cells.count);
                breakpoint->has_changed = true;
                breakpoint->changed_by = call ? call->stop : NULL;
                breakpoint->changed_level = call ? call->level : 0;
                breakpoint->changed_frame = console_frames(debugger->console);
                breakpoint->before_change = moment_before_write(debugger, call);
            }
            breakpoint->bytes[i] = debugger->probe.cells[cell];
            if (!debugger->symbols) judge_change(debugger, breakpoint);
        }
    }
}
