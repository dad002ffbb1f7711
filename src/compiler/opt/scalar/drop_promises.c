/* Assumptions and confined pointers only tell things to the analyses, and would stand in the way of the loop passes.
 *
 *     assume I in 0..9;  P := confine(Q, 9)          ->          P := Q
 *
 * Neither does anything when the program runs. */
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

bool opt_drop_promises(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer, (void)scratch;
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            changed |= value->op == IR_ASSUME || value->op == IR_CONFINE;
            if (value->op == IR_ASSUME) ir_remove(value);
            if (value->op == IR_CONFINE) ir_replace(value, ir_resolved(value->args[0]));
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
