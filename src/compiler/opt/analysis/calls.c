#include "compiler/opt/analysis/calls.h"

#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/frame_loops.h"

static const float RECURSION_FACTOR = 10, HIGHEST_FREQUENCY = 1e9f;

static void list_in_assembly(const IrAssembly *assembly, IrRoutines *callees, Arena *arena) {
    ARRAY_FOR (line, &assembly->lines) {
        if (!line->routine) continue;
        line->routine->is_called_by_assembly = true;
        ARRAY_PUSH(arena, callees, line->routine);
    }
}

static CallSites find_sites(const IrRoutine *routine, Arena *arena) {
    CallSites sites = {0};
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL || value->op == IR_ASSEMBLY || value->op == IR_STOP)
                ARRAY_PUSH(arena, &sites, value);
    return sites;
}

static void list_callees(const IrRoutine *routine, CallSites sites, IrRoutines *callees, Arena *arena) {
    if (routine->native) list_in_assembly(routine->native, callees, arena);
    ARRAY_FOR (site, &sites) {
        if ((*site)->op == IR_CALL && (*site)->callee) ARRAY_PUSH(arena, callees, (*site)->callee);
        if ((*site)->op == IR_ASSEMBLY) list_in_assembly((*site)->assembly, callees, arena);
    }
}

void calls_list(const IrRoutine *routine, IrRoutines *callees, Arena *arena) {
    list_callees(routine, find_sites(routine, arena), callees, arena);
}

/* Tarjan's strongly connected components. */
typedef struct {
    IrProgram *program;
    Arena *arena;
    uint32_t *numbers; /* By routine: 0 before its visit, and UINT32_MAX once it is in a component. */
    CallSites *sites;
    uint32_t visits, components;
    IrRoutines stack;
} Search;

static uint32_t visit(Search *search, IrRoutine *routine) {
    uint32_t number = search->numbers[routine->id] = ++search->visits, lowest = number, depth = search->stack.count;
    ARRAY_PUSH(search->arena, &search->stack, routine);
    ir_analyze_flow(routine, *search->arena);
    IrRoutines callees = {0};
    search->sites[routine->id] = find_sites(routine, search->arena);
    list_callees(routine, search->sites[routine->id], &callees, search->arena);
    ARRAY_FOR (each, &callees) {
        IrRoutine *callee = *each;
        callee->call_count++;
        routine->is_recursive |= callee == routine;
        uint32_t reached = search->numbers[callee->id] ? search->numbers[callee->id] : visit(search, callee);
        lowest = MIN(lowest, reached);
    }
    if (lowest < number) return lowest;
    bool is_cycle = search->stack.count - depth > 1;
    search->components++;
    while (search->stack.count > depth) {
        IrRoutine *member = ARRAY_POP(&search->stack);
        member->is_recursive |= is_cycle;
        member->component = search->components;
        search->numbers[member->id] = UINT32_MAX;
        ARRAY_PUSH(search->program->arena, &search->program->routines, member);
    }
    return lowest;
}

static bool may_stop(const IrRoutine *routine, CallSites sites) {
    ARRAY_FOR (loop, &routine->loops)
        if (!ir_loop_has_exit(*loop)) return true;
    ARRAY_FOR (site, &sites)
        if ((*site)->op != IR_CALL || !(*site)->callee || (*site)->callee->may_stop) return true;
    return routine->is_recursive;
}

const CallSites *calls_analyze(IrProgram *program, Arena *arena) {
    IR_FOR_ROUTINES (routine, program) {
        routine->call_count = 0;
        routine->is_recursive = false;
    }
    Search search = {.program = program,
                     .arena = arena,
                     .numbers = ARENA_ARRAY(arena, uint32_t, program->routine_count),
                     .sites = ARENA_ARRAY(arena, CallSites, program->routine_count)};
    program->routines.count = 0;
    for (unsigned context = IR_CONTEXT_COUNT; context-- > 0;) {
        IrRoutine *roots[] = {program->recursion_stacks[context].on_overflow,
                              context == IR_CONTEXT_MAIN ? program->rescue_save : NULL, program->entries[context]};
        for (size_t i = 0; i < COUNT_OF(roots); i++)
            if (roots[i] && !search.numbers[roots[i]->id]) visit(&search, roots[i]);
    }
    IR_FOR_ROUTINES (routine, program) routine->may_stop = may_stop(routine, search.sites[routine->id]);
    return search.sites;
}

void calls_estimate_frequencies(IrProgram *program, const CallSites *sites, Arena scratch) {
    FrameLoops frames = frame_loops_find(program, sites, &scratch);
    IR_FOR_ROUTINES (routine, program) routine->frequency = 0;
    for (unsigned context = 0; context < IR_CONTEXT_COUNT; context++)
        if (program->entries[context])
            program->entries[context]->frequency = context == IR_CONTEXT_MAIN ? 1 : FRAMES_IN_A_RUN;
    for (uint32_t i = program->routines.count; i-- > 0;) {
        IrRoutine *routine = program->routines.items[i];
        if (routine->is_recursive) routine->frequency = MAX(routine->frequency, 1) * RECURSION_FACTOR;
        if (routine->is_called_by_assembly) routine->frequency += FRAMES_IN_A_RUN;
        routine->frequency =
            routine->shows_failure || routine->is_cold ? 0 : MIN(routine->frequency, HIGHEST_FREQUENCY);
        frame_loops_estimate(&frames, routine, sites[routine->id], scratch);
        ARRAY_FOR (site, &sites[routine->id])
            if ((*site)->op == IR_CALL && (*site)->callee->component != routine->component)
                (*site)->callee->frequency += routine->frequency * (*site)->block->frequency;
    }
}
