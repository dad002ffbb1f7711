#include "compiler/opt/analysis/plain_loop.h"

#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/memory.h"

bool plain_loop_of(IrRoutine *routine, const IrLoop *loop, Counter *counter) {
    if (loop->has_inner_loop || !counter_of(routine, loop, counter) || !counter_is_for(counter) ||
        !counter->is_only_exit || counter->step != 1)
        return false;
    const IrBlock *latch = ir_latch(loop);
    if (latch != counter->block && (latch->predecessors.count != 1 || latch->predecessors.items[0] != counter->block))
        return false;
    for (const IrValue *value = latch->first; latch != counter->block && value != latch->last; value = value->next)
        if (memory_touches(value)) return false;
    return true;
}

void plain_loop_replace_after(const IrLoop *loop, IrUses uses, const IrValue *value, IrValue *final) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!ir_loop_holds(loop, use->user->block)) use->user->args[use->position] = final;
}

bool plain_loop_is_used_after(const IrLoop *loop, IrUses uses, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!ir_loop_holds(loop, use->user->block)) return true;
    return false;
}

bool plain_loops_rewrite(IrRoutine *routine, PlainLoopRewrite *rewrite, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        if (!plain_loop_of(routine, *loop, &counter)) continue;
        Arena inner = scratch;
        IrUses uses = ir_find_uses(routine, &inner);
        if (!rewrite(routine, *loop, &counter, uses, inner)) continue;
        ir_resolve_all(routine);
        changed = true;
    }
    return changed;
}
