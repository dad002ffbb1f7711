/* Sends each call that needs another bank through the fixed one.
 *
 * - A direct call has a trampoline for its callee and its caller's bank, which therefore saves no bank's number. If the
 *   caller is in the fixed bank and needs no bank back, it only selects the callee's.
 * - A quick call goes through a trampoline of the callee's own, which the VBlank proof can follow.
 * - The NMI itself need not have its bank back, since it ends by selecting the one that it interrupted.
 * - A small call goes through a stub in the caller's bank, so any number of them fit.
 * - A call within a cycle has a trampoline of its own, which it jumps to and back from. It must leave nothing on the
 *   hardware stack, however deep the recursion goes. */
#include "base/numbers.h"
#include "compiler/link/trampolines.h"

/* The most that one takes, with what it is the first to need; and the calls in a run that make it worth any. */
enum { DIRECT_CALL_BYTES = 120, LEAST_DIRECT_WEIGHT = 50 };

bool link_needs_quick_call(const IrAsmLine *line) {
    bool is_call = line->kind == IR_ASM_INSTRUCTION && (line->mnemonic == M_JSR || line->mnemonic == M_JMP);
    return !is_call || line->routine->context != IR_CONTEXT_MAIN;
}

bool link_is_far_call(const Image *image, const IrRoutine *caller, const IrRoutine *callee) {
    if (!image->program->has_banks) return false;
    if (!image->of_routine) return true;
    if (bank_of(image, callee) != FIXED_BANK) return !caller || bank_of(image, caller) != bank_of(image, callee);
    const Fragment *fragment = image->of_routine[callee->id];
    if (caller && (image->of_routine[caller->id]->keeps_no_bank || (caller->switches_banks && callee->switches_banks)))
        return false;
    return callee->switches_banks || fragment->is_in_split_cycle || fragment->keeps_no_bank;
}

/* A routine in the fixed bank that reads no far constant does not care which bank is selected. If its far calls
 * outnumber the calls of it, it is cheaper for its callers to get their bank back than for it to do so after each. */
void link_find_careless_callers(Image *image, Arena scratch) {
    const IrProgram *program = image->program;
    float *calls = ARENA_ARRAY(&scratch, float, program->routine_count); /* By callers that need their bank back. */
    for (uint32_t i = program->routines.count; i-- > 0;) {
        const IrRoutine *routine = program->routines.items[i];
        Fragment *fragment = image->of_routine[routine->id];
        float far_calls = 0;
        ARRAY_FOR (line, &fragment->code->lines)
            if (line->routine && link_is_far_call(image, routine, line->routine)) far_calls += line->frequency;
        fragment->keeps_no_bank = bank_of(image, routine) == FIXED_BANK && routine->context == IR_CONTEXT_MAIN &&
                                  !routine->switches_banks && !routine->is_recursive &&
                                  !routine->is_called_by_assembly && far_calls > 2 * calls[routine->id];
        ARRAY_FOR (line, &fragment->code->lines)
            if (line->routine && !fragment->keeps_no_bank) calls[line->routine->id] += line->frequency;
    }
}

void link_find_split_cycles(Image *image) {
    const IrRoutines *routines = &image->program->routines;
    for (uint32_t first = 0, last; first < routines->count; first = last) {
        bool is_split = false;
        const IrRoutine *head = routines->items[first];
        last = ir_component_end(image->program, first);
        for (uint32_t i = first; i < last; i++)
            is_split |=
                routines->items[i]->switches_banks || bank_of(image, routines->items[i]) != bank_of(image, head);
        for (uint32_t i = first; i < last; i++) image->of_routine[routines->items[i]->id]->is_in_split_cycle = is_split;
    }
}

/* A handler that reads far constants counts on its calls to keep their bank. */
static bool calls_one_way(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    const IrRoutine *nmi = bridge->program->entries[IR_CONTEXT_NMI];
    return caller != bridge->image->reset && caller->code->routine == nmi && !nmi->switches_banks &&
           is_instruction(line, M_JSR);
}

static bool is_within_cycle(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    return caller != bridge->image->reset && line->routine->component == caller->code->routine->component &&
           line->kind == IR_ASM_INSTRUCTION && (line->mnemonic == M_JSR || line->mnemonic == M_JMP);
}

static bool is_far(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    if (!line->routine) return false;
    if (is_within_cycle(bridge, caller, line)) return caller->bank != bank_of(bridge->image, line->routine);
    /* An address that assembly takes may be called from anywhere. */
    bool is_from_anywhere = caller == bridge->image->reset || line->part != IR_ASM_WHOLE;
    return link_is_far_call(bridge->image, is_from_anywhere ? NULL : caller->code->routine, line->routine);
}

static int compare_weights(const void *left, const void *right) {
    const Callee *a = *(Callee *const *)left, *b = *(Callee *const *)right;
    return heavier_first(a->weight, b->weight, a->routine->id, b->routine->id);
}

static bool may_call_directly(const Fragment *caller, const IrAsmLine *line) {
    return (caller->bank != FIXED_BANK || caller->keeps_no_bank) && !link_needs_quick_call(line);
}

static IrRoutine *direct_call(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    IrRoutine **directs = bridge->callees[line->routine->id].directs;
    return directs && may_call_directly(caller, line) ? directs[MIN(caller->bank, MOST_BANKS)] : NULL;
}

static int compare_routes(const void *left, const void *right) {
    return heavier_first(((const Route *)left)->weight, ((const Route *)right)->weight, 0, 0);
}

/* The busiest routes get them, within the room. Returns the bytes that they take. */
static int32_t choose_direct_calls(Bridge *bridge, Fragments callers, int32_t room, Arena *scratch) {
    ARRAY(Route) routes = {0};
    uint32_t *latest = ARENA_ARRAY(scratch, uint32_t, bridge->program->routine_count); /* By callee, counting from 1. */
    ARRAY_FOR (caller, &callers)
        ARRAY_FOR (line, &(*caller)->code->lines) {
            if (!is_far(bridge, *caller, line) || !may_call_directly(*caller, line) ||
                is_within_cycle(bridge, *caller, line))
                continue;
            uint32_t *place = &latest[line->routine->id];
            if (!*place || routes.items[*place - 1].bank != (*caller)->bank) {
                ARRAY_PUSH(scratch, &routes, (Route){line->routine, (*caller)->bank, 0});
                *place = routes.count;
            }
            routes.items[*place - 1].weight += line->frequency;
        }
    if (routes.count) sort_stably(routes.items, routes.count, sizeof(Route), compare_routes);
    const Fragments *fragments = &bridge->image->fragments;
    int32_t bytes = 0;
    ARRAY_FOR (route, &routes) {
        if (bytes + DIRECT_CALL_BYTES > room || route->weight < LEAST_DIRECT_WEIGHT) break;
        IrRoutine ***directs = &bridge->callees[route->callee->id].directs;
        if (!*directs) *directs = ARENA_ARRAY(scratch, IrRoutine *, MOST_BANKS + 1);
        uint32_t first = fragments->count;
        (*directs)[MIN(route->bank, MOST_BANKS)] = trampoline_direct(bridge, *route);
        for (uint32_t i = first; i < fragments->count; i++) bytes += (int32_t)fragments->items[i]->size;
    }
    return bytes;
}

static void choose_quick_calls(Bridge *bridge, Fragments callers, int32_t room, Arena *scratch) {
    ARRAY(Callee *) wanted = {0};
    ARRAY_FOR (caller, &callers)
        ARRAY_FOR (line, &(*caller)->code->lines) {
            if (!is_far(bridge, *caller, line) || is_within_cycle(bridge, *caller, line) ||
                calls_one_way(bridge, *caller, line) || direct_call(bridge, *caller, line))
                continue;
            Callee *callee = &bridge->callees[line->routine->id];
            if (!callee->routine) ARRAY_PUSH(scratch, &wanted, callee);
            callee->routine = line->routine;
            callee->weight += 1 + line->frequency;
            if (!callee->quick && (link_needs_quick_call(line) || *caller == bridge->image->reset))
                callee->quick = trampoline_quick(bridge, line->routine);
        }
    if (wanted.count) sort_stably(wanted.items, wanted.count, sizeof *wanted.items, compare_weights);
    ARRAY_FOR (callee, &wanted)
        if (!(*callee)->quick && (room -= QUICK_CALL_BYTES) >= 0)
            (*callee)->quick = trampoline_quick(bridge, (*callee)->routine);
}

static void redirect_calls(Bridge *bridge, Fragment *caller) {
    for (uint32_t at = 0; at < caller->code->lines.count; at++) {
        IrAsmLine *line = &caller->code->lines.items[at];
        if (!is_far(bridge, caller, line)) continue;
        if (is_within_cycle(bridge, caller, line)) {
            trampoline_within_cycle(bridge, caller, at);
            continue;
        }
        Callee *callee = &bridge->callees[line->routine->id];
        if (calls_one_way(bridge, caller, line)) {
            if (!callee->one_way) callee->one_way = trampoline_one_way(bridge, line->routine);
            line->routine = callee->one_way;
            continue;
        }
        if (direct_call(bridge, caller, line)) {
            line->routine = direct_call(bridge, caller, line);
            continue;
        }
        if (!callee->quick &&
            (!callee->stub || (callee->stub_bank != caller->bank && callee->stub_bank != FIXED_BANK))) {
            callee->stub_bank = caller->stub_count ? caller->bank : FIXED_BANK;
            caller->stub_count -= caller->stub_count > 0;
            callee->stub = trampoline_stub(bridge, line->routine, callee->stub_bank);
        }
        line->routine = callee->quick ? callee->quick : callee->stub;
    }
}

/* Whether the routine, or any that it calls, writes to a register that a selection of a bank depends on. */
static bool disturbs_board(const Image *image, const IrRoutine *routine, bool *is_seen) {
    if (is_seen[routine->id]) return false;
    is_seen[routine->id] = true;
    ARRAY_FOR (line, &image->of_routine[routine->id]->code->lines)
        if (line->routine ? disturbs_board(image, line->routine, is_seen) : link_writes_bank_register(image, line))
            return true;
    return false;
}

void link_add_far_calls(Image *image, int32_t fixed_room, Diags *diags, Arena scratch) {
    IrProgram *program = image->program;
    Bridge bridge = {image, program, diags, .callees = ARENA_ARRAY(&scratch, Callee, program->routine_count)};
    /* Bank by bank, so that the callers in one share their stubs. */
    Fragments callers = {0};
    for (unsigned bank = 0; bank <= MOST_BANKS; bank++)
        ARRAY_FOR (fragment, &image->fragments)
            if ((*fragment)->code && (*fragment)->bank == (bank < MOST_BANKS ? bank : FIXED_BANK))
                ARRAY_PUSH(&scratch, &callers, *fragment);
    fixed_room -= choose_direct_calls(&bridge, callers, fixed_room / 2, &scratch);
    choose_quick_calls(&bridge, callers, fixed_room, &scratch);
    ARRAY_FOR (caller, &callers) redirect_calls(&bridge, *caller);
    link_index_routines(image);
    for (IrContext context = IR_CONTEXT_IRQ; context < IR_CONTEXT_COUNT; context++)
        if (program->entries[context] &&
            disturbs_board(image, program->entries[context], ARENA_ARRAY(&scratch, bool, program->routine_count)))
            trampoline_end_interrupt(&bridge, context);
}
