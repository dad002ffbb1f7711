/* compare_stops SOURCE 0|s|2: steps through a console program in the debugger, and at every stop compares every
 * variable of every call with what the interpreter has there. Now and then it steps back, compares again, and checks
 * that coming forward gives the same machine. It prints the numbers of stops, of values that agree, and of those
 * unavailable.
 *
 * The interpreter runs the IR as lowered, twice, with different junk in fresh locals. A value on which the two runs
 * differ is undefined, and is not compared. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "compiler/ir/checks/interpret.h"
#include "compiler/lower/front_end.h"
#include "console/snapshot.h"
#include "examine/debugger/debugger.h"
#include "tools/host/file.h"

enum { MOST_STOPS = 4000, STEP_LIMIT = 3000000, STOPS_BETWEEN_RETURNS = 97, STEPS_BACK = 3, DOES_NOT_FIT = 3 };

typedef struct {
    const Symbol *symbol;
    uint32_t call; /* Or NO_CALL. */
    uint32_t address, bound_address, bound_size;
    bool is_reference;
} Located;

typedef struct {
    Located where;
    int64_t high;
    const uint8_t *bytes;
} Sample;

typedef struct {
    Span span;
    uint32_t depth;
    ARRAY(Sample) samples;
} Moment;

typedef struct {
    Arena *arena;
    const StopPlan *plan;
    ARRAY(Located) variables; /* The globals, and then each call's. */
    uint32_t depth;
    uint8_t junk;
    ARRAY(Moment) moments;
} Trace;

static int64_t number_at(const uint8_t *bytes, uint32_t size, bool is_signed) {
    int64_t number = is_signed && bytes[size - 1] >= 0x80 ? -1 : 0;
    while (size--) number = number * 256 + bytes[size];
    return number;
}

static void locate(Trace *trace, const Symbol *symbol, uint32_t call, const uint32_t *addresses) {
    const PlannedVariable *variable = symbol ? trace->plan->variables[symbol->id] : NULL;
    if (!variable || !variable->object->is_used) return;
    const IrObject *bound = variable->bound;
    ARRAY_PUSH(trace->arena, &trace->variables,
               (Located){symbol, call, addresses[variable->object->id], bound ? addresses[bound->id] : 0,
                         bound ? bound->size : 0, variable->is_reference});
}

static void enter(Trace *trace, const Routine *routine, uint8_t *memory, const uint32_t *addresses) {
    if (!trace->variables.count)
        ARRAY_FOR (module, &trace->plan->program->modules)
            ARRAY_FOR (symbol, &(*module)->symbols) locate(trace, *symbol, NO_CALL, addresses);
    uint32_t call = trace->depth++;
    locate(trace, routine->self, call, addresses);
    locate(trace, routine->result, call, addresses);
    /* A large result is made in the caller's memory, which may hold an earlier one. */
    const Located *last = routine->result ? &ARRAY_LAST(&trace->variables) : NULL;
    if (last && last->symbol == routine->result && last->is_reference)
        memset(memory + number_at(memory + last->address, 2, false), trace->junk, routine->result->type->size);
    ARRAY_FOR (parameter, &routine->parameters) locate(trace, *parameter, call, addresses);
    ARRAY_FOR (local, &routine->locals) locate(trace, *local, call, addresses);
}

static Sample sample_of(Arena *arena, Located where, const uint8_t *memory) {
    const Type *type = where.symbol->type;
    int64_t address = where.is_reference ? number_at(memory + where.address, 2, false) : where.address;
    int64_t high =
        where.bound_size ? number_at(memory + where.bound_address, where.bound_size, where.bound_size > 1) : type->high;
    size_t size = where.bound_size ? (size_t)(high + 1) * type->element->size : type->size;
    return (Sample){where, high, arena_copy(arena, memory + address, MIN(size, 0x10000 - (size_t)address), 1)};
}

static void see_stop(void *context, const IrAssembly *marker, uint8_t *memory, const uint32_t *addresses) {
    Trace *trace = context;
    const PlannedStop *planned = &trace->plan->stops.items[stop_marked_by(&marker->lines.items[0])];
    if (trace->moments.count == MOST_STOPS) return;
    if (planned->stop.kind == STOP_ENTRY) {
        enter(trace, planned->routine, memory, addresses);
        return;
    }
    Moment moment = {.span = planned->stop.span, .depth = trace->depth};
    ARRAY_FOR (where, &trace->variables)
        ARRAY_PUSH(trace->arena, &moment.samples, sample_of(trace->arena, *where, memory));
    ARRAY_PUSH(trace->arena, &trace->moments, moment);
    if (planned->stop.kind != STOP_END) return;
    trace->depth--;
    while (trace->variables.count && ARRAY_LAST(&trace->variables).call == trace->depth) trace->variables.count--;
}

typedef struct {
    const Sources *sources;
    Trace traces[2];
    Console *console;
    const DebugSymbols *symbols;
    Debugger *debugger;
    uint32_t at;
    unsigned long agreed, unavailable;
} Comparison;

static _Noreturn void disagree(const Comparison *comparison, const char *name, const char *what) {
    printf("at stop %u, on line %u: %s %s\n", comparison->at,
           sources_line_number(comparison->sources, comparison->traces[0].moments.items[comparison->at].span), name,
           what);
    exit(1);
}

static void compare_value(Comparison *comparison, const Vantage *view, const char *name, const Type *type, int64_t high,
                          const Value *value, const uint8_t *bytes, const uint8_t *other) {
    if (value->error) {
        if (!value->is_unavailable) disagree(comparison, name, value->error);
        comparison->unavailable++;
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY) {
        if (value->high != high) disagree(comparison, name, "has another length");
        for (int64_t i = type->kind == TYPE_ARRAY ? type->low : 0; i <= high; i++) {
            Value element = value_element(view, value, i);
            compare_value(comparison, view, name, type->element, type->element->high, &element, bytes, other);
            bytes += type->element->size, other += type->element->size;
        }
    } else if (type->kind == TYPE_RECORD) {
        ARRAY_FOR (each, &type->members) {
            const Symbol *member = *each;
            if (member->kind != SYMBOL_FIELD) continue;
            Value field = value_error(view, "there is no such field");
            value_member(view, value, member->name->text, &field, &(bool){false});
            compare_value(comparison, view, name, member->type, member->type->high, &field, bytes + member->offset,
                          other + member->offset);
        }
    } else {
        uint32_t size = type->kind == TYPE_STRING ? 1 + (uint32_t)MIN(bytes[0], high) : type->size;
        if (memcmp(bytes, other, size) != 0) return;
        bool agrees = true;
        if (type->kind == TYPE_POINTER || type->kind == TYPE_ROUTINE)
            agrees = !value->number == !number_at(bytes, size, false);
        else if (type_is_debug_scalar(value->type))
            agrees = value->number == number_at(bytes, size, type->low < 0);
        else
            for (uint32_t i = 0; i < size; i++) agrees &= value_byte(view, value, i) == bytes[i];
        if (!agrees) disagree(comparison, name, string_format(view->arena, "shows %s", value_text(view, value, false)));
        comparison->agreed++;
    }
}

static void compare_stop(Comparison *comparison, Arena scratch) {
    const Moment *moment = &comparison->traces[0].moments.items[comparison->at];
    const Moment *other = &comparison->traces[1].moments.items[comparison->at];
    const CallStack *stack = debugger_calls(comparison->debugger);
    if (!debugger_is_at_stop(comparison->debugger) || stack->calls.count != moment->depth ||
        ARRAY_LAST(&stack->calls).stop->span.start != moment->span.start)
        disagree(comparison, "the debugger", "is somewhere else");
    for (uint32_t i = 0; i < moment->samples.count; i++) {
        const Sample *sample = &moment->samples.items[i];
        const Symbol *symbol = sample->where.symbol;
        const char *name = symbol->is_result ? "Result" : symbol->name->text;
        Vantage view = {&scratch, comparison->console, comparison->symbols, stack, sample->where.call};
        Value value = expression_value(&view, name);
        if (symbol->type->kind != TYPE_VOID)
            compare_value(comparison, &view, name, symbol->type, sample->high, &value, sample->bytes,
                          other->samples.items[i].bytes);
    }
}

static void move(Comparison *comparison, Motion motion) {
    Halt halt;
    debugger_go(comparison->debugger, motion);
    while (!debugger_advance(comparison->debugger, (FrameInput){0}, false, &halt)) continue;
}

static Bytes machine_state(Arena *arena, const Console *console) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, snapshot_size(console));
    snapshot_take(console, bytes);
    return (Bytes){bytes, snapshot_size(console)};
}

static void go_back_and_return(Comparison *comparison, const uint64_t *times, Arena scratch) {
    Bytes before = machine_state(&scratch, comparison->console);
    uint32_t here = comparison->at;
    for (int i = 0; i < STEPS_BACK && comparison->at; i++) {
        move(comparison, MOTION_BACK_OVER);
        do comparison->at--;
        while (comparison->at && times[comparison->at] != console_time(comparison->console));
        compare_stop(comparison, scratch);
    }
    for (; comparison->at < here; comparison->at++) move(comparison, MOTION_IN);
    if (memcmp(before.data, machine_state(&scratch, comparison->console).data, before.size) != 0)
        disagree(comparison, "the machine", "differs after going back and forward");
}

static void discard(void *context, const char *text) { (void)context, (void)text; }

static bool interpret(Comparison *comparison, Arena *arena, Diags *diags, const CompileOptions *options) {
    Checker *checker =
        front_end_check(arena, diags, &(FrontEndOptions){options->source_path, .reader = options->reader});
    StopPlan *plan = arena_copy(arena, &(StopPlan){.request = options->debug}, 1, sizeof *plan);
    const IrProgram *program = checker ? front_end_lower(checker, plan, arena) : NULL;
    for (int run = 0; program && run < 2; run++) {
        Trace *trace = &comparison->traces[run];
        *trace = (Trace){.arena = arena, .plan = plan, .junk = run ? 0xA5 : 0x5A};
        ir_interpret_with(program, STEP_LIMIT, &(IrOnlooker){trace, see_stop, trace->junk}, arena);
    }
    return program && comparison->traces[0].moments.count == comparison->traces[1].moments.count;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    Arena arena = arena_create(MEBIBYTES(1024)), scratch = arena_split(&arena);
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    CompileOptions options = {.source_path = words[1],
                              .reader = file_reader(),
                              .level = *words[2] == '0'   ? OPT_NONE
                                       : *words[2] == 's' ? OPT_SIZE
                                                          : OPT_SPEED,
                              .debug = {.has_stops = true, .allows_setting = *words[2] != 's'}};
    Comparison comparison = {.sources = &sources};
    if (!interpret(&comparison, &arena, &diags, &options)) return 2;
    Compiled compiled;
    if (!compile(&arena, &diags, &options, &compiled)) {
        puts(ARRAY_LAST(&diags.list)->message);
        return DOES_NOT_FIT;
    }
    Text rom = {.arena = &arena};
    Cartridge cartridge;
    emit_rom(&rom, &compiled.image);
    if (!cartridge_parse(&diags, "game.nes", text_bytes(&rom), &cartridge)) return 2;
    comparison.console = console_create(&arena, &cartridge);
    comparison.symbols = debug_symbols(&compiled.image, compiled.stops);
    comparison.debugger =
        debugger_create(&arena, comparison.console, comparison.symbols, (DebuggerOutput){NULL, discard, discard});
    static uint64_t times[MOST_STOPS];
    for (; comparison.at < comparison.traces[0].moments.count; comparison.at++) {
        move(&comparison, comparison.at ? MOTION_IN : MOTION_TO_FIRST_STATEMENT);
        times[comparison.at] = console_time(comparison.console);
        compare_stop(&comparison, scratch);
        if (comparison.at % STOPS_BETWEEN_RETURNS == 1) go_back_and_return(&comparison, times, scratch);
    }
    printf("%u %lu %lu\n", comparison.at, comparison.agreed, comparison.unavailable);
    arena_destroy(&arena);
    return 0;
}
