/* What both arms of a branch compute is computed once, before it. A shift by one may then give the branch its carry.
 *
 *     if odd(S) then S := S shr 1 xor K else S := S shr 1          ->          T := S shr 1;  if odd(S) ...
 *
 * Only pure values move, and only those whose operands exist before the branch. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/motion.h"
#include "compiler/opt/passes.h"

static bool is_same_operation(const IrValue *a, const IrValue *b) {
    if (a->op != b->op || a->width != b->width) return false;
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (ir_resolved(a->args[i]) != ir_resolved(b->args[i])) return false;
    return true;
}

enum { MOST_VALUES_COMPARED = 24 };

static bool is_shift_by_one(const IrValue *value) {
    return (value->op == IR_SHL || value->op == IR_SHR) && ir_is(value->args[1], 1);
}

bool opt_merge_arms(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        if (block->last->op != IR_BRANCH || block->last->args[0]->op == IR_CARRY || optimizer->is_split) continue;
        IrBlock *first = block->successors.items[0], *second = block->successors.items[1];
        if (first->predecessors.count > 1 || second->predecessors.count > 1) continue;
        unsigned tried = 0;
        IR_FOR_VALUES (value, first) {
            bool is_available = value_is_movable(value) && value->op != IR_LOAD &&
                                (is_shift_by_one(value) || value->width > 8 || optimizer->level == OPT_SIZE);
            for (uint32_t i = 0; i < value->arg_count; i++) is_available &= ir_resolved(value->args[i])->block != first;
            IrValue *twin = is_available && tried++ < MOST_VALUES_COMPARED ? second->first : NULL;
            while (twin && !is_same_operation(value, twin)) twin = twin->next;
            if (!twin) continue;
            ir_move_before(value, block->last);
            ir_replace(twin, value);
            changed = true;
        }
    }
    if (changed) ir_resolve_all(routine);
    return changed;
}
