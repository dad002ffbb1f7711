/* Finds the `for` loops whose counter a callee changes, which happens when routines share one global counter:
 *
 *     procedure Row;  begin for I := 1 to 8 do ... end;          for I := 1 to 4 do Row
 *
 * They get a warning. In nsp mode they also get the step that 0.5 gave them: see lower/loops.c. */
#include "compiler/check/checker.h"

typedef struct {
    const Symbol *counter;
    const Access **found; /* By routine: a write that it can reach. */
    bool *is_visited;
} CounterSearch;

static const Access *find_write(CounterSearch *search, const Routine *routine, uint32_t depth) {
    if (search->is_visited[routine->id] || routine == search->counter->owner || depth > NESTING_LIMIT)
        return search->found[routine->id];
    search->is_visited[routine->id] = true;
    const Access **found = &search->found[routine->id];
    ARRAY_FOR (access, &routine->accesses)
        if (!*found && access->is_write && access->variable == search->counter) *found = access;
    ARRAY_FOR (site, &routine->calls)
        if (!*found && (*site)->expr->kind == EXPR_CALL && !(*site)->callee->symbol->module->is_library)
            *found = find_write(search, (*site)->callee, depth + 1);
    return *found;
}

void find_disturbed_counters(Checker *checker) {
    const Program *program = checker->program;
    CounterSearch *searches = ARENA_ARRAY(checker->arena, CounterSearch, program->symbol_count);
    const Routine **writers = ARENA_ARRAY(checker->arena, const Routine *, program->symbol_count);
    bool *has_several = ARENA_ARRAY(checker->arena, bool, program->symbol_count);
    ARRAY_FOR (routine, &program->routines) {
        ARRAY_FOR (access, &(*routine)->accesses) {
            uint32_t id = access->variable->id;
            if (!access->is_write) continue;
            has_several[id] |= access->variable->owner || (writers[id] && writers[id] != *routine);
            writers[id] = *routine;
        }
    }
    ARRAY_FOR (call, &checker->loop_calls) {
        CounterSearch *search = &searches[call->counter->id];
        if (!has_several[call->counter->id] && call->site->callee != writers[call->counter->id]) continue;
        if (!search->counter)
            *search =
                (CounterSearch){call->counter, ARENA_ARRAY(checker->arena, const Access *, program->routines.count),
                                ARENA_ARRAY(checker->arena, bool, program->routines.count)};
        const Access *write = find_write(search, call->site->callee, 0);
        if (!write) continue;
        call->counter->is_disturbed = true;
        Diag *diag = warn(checker, call->site->expr->switches, DIAG_CALLEE_CHANGES_COUNTER, call->site->expr->span,
                          "this call changes '%s', which counts the loop around it", call->counter->name->text);
        diag_note(diag, write->span, "it is changed here");
        diag_remedy(diag, "give each routine a counter of its own, under its own 'var'");
    }
}
