/* What may change while a routine runs. Lowering copies a large value parameter only if something may change it. */
#include "check/checker.h"

typedef ARRAY(Routine *) Routines;

void spread_effects(Checker *checker) {
    const Program *program = checker->program;
    Routines *callers = ARENA_ARRAY(checker->arena, Routines, program->routines.count), changed = {0};
    ARRAY_FOR (site, &program->calls)
        if ((*site)->caller) ARRAY_PUSH(checker->arena, &callers[(*site)->callee->id], (*site)->caller);
    ARRAY_FOR (routine, &program->routines) {
        if ((*routine)->calls_indirectly) (*routine)->outer_writes = UINT32_MAX;
        ARRAY_PUSH(checker->arena, &changed, *routine);
    }
    while (changed.count) {
        const Routine *callee = ARRAY_POP(&changed);
        ARRAY_FOR (caller, &callers[callee->id]) {
            if (!(callee->outer_writes & ~(*caller)->outer_writes)) continue;
            (*caller)->outer_writes |= callee->outer_writes;
            ARRAY_PUSH(checker->arena, &changed, *caller);
        }
    }
}
