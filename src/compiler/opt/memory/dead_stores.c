/* Removes stores that nothing reads.
 *
 *     X := 1;  X := 2          ->          X := 2
 *     A[I] := S;  A[I] := S mod 8          ->          A[I] := S mod 8
 *
 * A store goes if nothing reads its object at all, or if every path overwrites its place before anything may read
 * it. Returning counts as reading what outlives the routine. Before opt_mark_shared, an interrupt might read any
 * global, so only locals qualify. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/cells.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"

enum { LONGEST_SEARCH_VALUES = 60 };

/* Loops are not followed, since the index could change on the way round. */
static bool is_overwritten(const IrValue *store, const IrValue *at, uint32_t *values_left) {
    for (; !ir_has(at, IR_TRAIT_TERMINATES); at = at->next) {
        if (!*values_left || at->op == IR_CALL || at->op == IR_OBSERVE || memory_may_read(at, store)) return false;
        if (at->op == IR_STORE && memory_same_place(at, store)) return true;
        --*values_left;
    }
    ARRAY_FOR (next, &at->block->successors) {
        if (!*values_left || (*next)->order <= at->block->order) return false;
        --*values_left;
        if (!is_overwritten(store, ir_block_body(*next), values_left)) return false;
    }
    return at->block->successors.count;
}

static bool is_dead_element(const Optimizer *optimizer, const IrValue *store) {
    return optimizer->level != OPT_NONE && optimizer->knows_sharing && !optimizer->is_split && !store->is_volatile &&
           !ir_is_fixed(store) && is_overwritten(store, store->next, &(uint32_t){LONGEST_SEARCH_VALUES});
}

static bool is_never_read(const IrObject *object) {
    return object && !object->is_read && object->storage != IR_HARDWARE;
}

bool opt_remove_dead_stores(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    Cells cells = cells_find(routine, &scratch);
    Bitset *live = cells_live_at_ends(&cells, &scratch);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->last, *previous; value; value = previous) {
            previous = value->previous;
            uint32_t cell = cells_of(&cells, value);
            bool is_unshared = cell != NO_CELL && !value->is_volatile &&
                               (optimizer->knows_sharing || object_is_private(value->object));
            bool is_dead =
                value->op == IR_STORE && (is_never_read(value->object) || is_dead_element(optimizer, value) ||
                                          (is_unshared && !bitset_has(live[block->order], cell)));
            if (is_dead)
                ir_remove(value);
            else
                cells_step_back(&cells, value, live[block->order]);
            changed |= is_dead;
        }
    return changed;
}
