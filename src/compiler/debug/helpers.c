/* A routine that the compiler makes borrows its place in the source from the first line that needs it. */
#include "base/table.h"
#include "compiler/debug/debug.h"

static bool is_declared(const Table *names, const char *const *name) { return table_find(names, name, sizeof *name); }

void debug_mark_helpers(DebugInfo *info, const Image *image, const StopPlan *plan) {
    Arena scratch = *image->program->arena;
    Table names = {0};
    for (uint32_t id = 0; id < plan->program->routines.count; id++) {
        IrRoutine *code = plan->routines[id].code;
        if (code && !is_declared(&names, &code->name))
            table_add(&scratch, &names, &code->name, sizeof code->name, code);
    }
    ARRAY_FOR (origin, &info->origins)
        if (origin->caller && !is_declared(&names, &origin->routine)) origin->span = (Span){0};
    ARRAY_FOR (each, &image->fragments) {
        const Fragment *fragment = *each;
        if (!fragment->code || is_declared(&names, &fragment->code->routine->name) ||
            ir_is_handler(fragment->code->routine))
            continue;
        uint32_t start = fragment_prg_offset(fragment);
        ARRAY_FOR (routine, &info->routines) routine->is_helper |= routine->prg_offset == start;
    }
}
