/* RAM starts as zeros, so main need not store a zero where nothing has been written yet.
 *
 *     begin Score := 0; ...          ->          begin ...
 *
 * The store must be outside every loop, and nothing that can run before it may write the place. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"

enum { MOST_WRITERS = 300 };

static bool stores_what_is_there(const IrValue *store, IrValues writers) {
    if (store->op != IR_STORE || store->is_volatile || !ir_is_fixed(store) || !ir_is(store->args[0], 0) ||
        store->object->storage != IR_GLOBAL)
        return false;
    ARRAY_FOR (writer, &writers)
        if (memory_may_write(*writer, store)) return false;
    return true;
}

bool opt_drop_first_clears(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    if (routine != optimizer->program->entries[IR_CONTEXT_MAIN]) return false;
    ir_analyze_flow(routine, scratch);
    IrValues writers = {0};
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        /* A cycle that `goto` made is not known as a loop. */
        ARRAY_FOR (from, &block->predecessors)
            if (((*from)->order >= block->order && !ir_dominates(block, *from)) || writers.count > MOST_WRITERS)
                return changed;
        IR_FOR_VALUES (value, block)
            if (!block->loop && writers.count <= MOST_WRITERS && stores_what_is_there(value, writers)) {
                ir_remove(value);
                changed = true;
            } else if (ir_has(value, IR_TRAIT_EFFECT) && memory_touches(value)) {
                ARRAY_PUSH(&scratch, &writers, value);
            }
    }
    return changed;
}
