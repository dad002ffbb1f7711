/* Removes values that no effect depends on. */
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
