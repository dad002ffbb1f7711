/* Removes the values that nothing needs, even if they feed each other round a loop.
 *
 *     N := phi(0, N + 1), with no other use          ->          nothing
 *
 * It marks from the effects and the volatile accesses through their arguments. What is left cannot change what the
 * program does. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

bool opt_remove_dead_values(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    /* Until then, a load through a pointer may yet turn out to be volatile. */
    bool knows_sharing = !optimizer || optimizer->knows_sharing;
    ir_analyze_flow(routine, scratch);
    bool *live = ARENA_ARRAY(&scratch, bool, routine->value_count);
    IrValue **pending = ARENA_ARRAY(&scratch, IrValue *, routine->value_count);
    uint32_t count = 0;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (ir_has(value, IR_TRAIT_EFFECT) || value->is_volatile || value->op == IR_ASSUME ||
                (!knows_sharing && value->op == IR_LOAD && !value->object)) {
                live[value->id] = true;
                pending[count++] = value;
            }
    while (count) {
        const IrValue *value = pending[--count];
        for (uint32_t i = 0; i < value->arg_count; i++) {
            if (live[value->args[i]->id]) continue;
            live[value->args[i]->id] = true;
            pending[count++] = value->args[i];
        }
    }
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (live[value->id]) continue;
            ir_remove(value);
            changed = true;
        }
    ir_renumber(routine);
    return changed;
}
