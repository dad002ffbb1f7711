/* Marks the variables that the NMI's callbacks name. The library joins and compares strings a character at a time, so
 * lowering has main work on a copy of such a string, and move it as a whole. */
#include "compiler/nes/rules.h"

void nes_mark_shared(Checker *checker) {
    const Program *program = checker->program;
    bool *in_nmi = ARENA_ARRAY(checker->arena, bool, program->routines.count);
    ARRAY_FOR (hook, &checker->rules->hooks) {
        if (attribute_says(hook->registrar, ATTRIBUTE_HOOK, "update")) continue;
        const bool *is_reached = nes_routines_reached(checker, hook->callback);
        for (uint32_t id = 0; id < program->routines.count; id++) in_nmi[id] |= is_reached[id];
    }
    ARRAY_FOR (each, &program->routines) {
        Routine *routine = *each;
        routine->is_interrupts_own = in_nmi[routine->id];
        for (uint32_t i = 0; in_nmi[routine->id] && i < routine->accesses.count; i++) {
            const Access *access = &routine->accesses.items[i];
            access->variable->is_shared |= !access->variable->owner;
            access->variable->is_changed_by_interrupt |= !access->variable->owner && access->is_write;
        }
    }
    ARRAY_FOR (site, &program->calls)
        if ((*site)->caller && !in_nmi[(*site)->caller->id] && !(*site)->caller->symbol->module->is_library &&
            (*site)->expr->kind == EXPR_CALL)
            (*site)->callee->is_interrupts_own = false;
}
