/* Moves values that a loop does not change to before it.
 *
 *     for I := 0 to 9 do A[I] := B[J] + K          ->          T := B[J] + K;  for I := 0 to 9 do A[I] := T
 *
 * A pure value can run anywhere. A load moves if nothing in the loop may write its place. It may then run where the
 * loop would have skipped it, which is harmless for a known object; through an unknown pointer it might read a
 * register, so it must have been sure to run. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/motion.h"
#include "compiler/opt/facts/order.h"
#include "compiler/opt/passes.h"

static bool is_hoistable(const IrLoop *loop, const IrValue *value, IrValues writers) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (!ir_is_invariant(loop, value->args[i])) return false;
    if (value->op != IR_LOAD) return true;
    /* A pointer that the loop would not have followed could lead to a register. */
    if (!value->object &&
        !(ir_latch(loop) && ir_dominates(value->block, ir_latch(loop)) && value->block == loop->header))
        return false;
    ARRAY_FOR (writer, &writers)
        if (memory_blocks_motion(*writer, value) && !order_stores_beyond(*writer, value)) return false;
    return true;
}

bool opt_hoist_invariants(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        IrBlock *preheader = ir_preheader(*loop);
        IrValues writers = {0};
        Arena inner = scratch;
        ARRAY_FOR (block, &(*loop)->blocks)
            for (IrValue *value = (*block)->first; value; value = value->next)
                if (memory_touches(value) && value->op != IR_LOAD) ARRAY_PUSH(&inner, &writers, value);
        ARRAY_FOR (block, &(*loop)->blocks) {
            if (!preheader || (*block)->loop != *loop || (*block)->frequency < 1.3f * preheader->frequency) continue;
            IR_FOR_VALUES (value, *block) {
                /* Once addresses are final, a load is as cheap as the copy that would stand for it. */
                bool is_free = optimizer->is_split && value->op == IR_LOAD;
                if (is_free || !value_is_movable(value) || !is_hoistable(*loop, value, writers)) continue;
                ir_move_before(value, preheader->last);
                changed = true;
            }
        }
    }
    return changed;
}
