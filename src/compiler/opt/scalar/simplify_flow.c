/* Folds decided branches, bypasses empty blocks and joins blocks that follow each other.
 *
 *     branch 1 to A, B;  A: jump C          ->          jump C
 *
 * No value moves past another, and an edge is merged with another only if the phis take the same values from both. */
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

static bool fold_terminator(IrRoutine *routine, IrBlock *block) {
    IrValue *last = block->last;
    if (last->op != IR_BRANCH && last->op != IR_SWITCH) return false;
    ir_resolve_args(last);
    if (block->successors.count > 1 && !ir_is_constant(last->args[0])) return false;
    uint32_t bits = last->args[0]->constant;
    ir_keep_only_successor(routine, block,
                           block->successors.count == 1 ? block->successors.items[0]
                           : last->op == IR_SWITCH      ? ir_switch_target(last, bits)
                                                        : block->successors.items[!bits]);
    return true;
}

static bool bypass(IrRoutine *routine, IrBlock *empty) {
    if (empty->first->op != IR_JUMP || ir_is_loop_header(empty)) return false;
    IrBlock *target = empty->successors.items[0];
    /* Loop passes want one way into a loop and one way back, and would put such blocks in again. */
    if (target == empty ||
        (ir_is_loop_header(target) && (empty->predecessors.count > 1 || !ir_loop_holds(target->loop, empty))))
        return false;
    bool changed = false;
    for (uint32_t i = empty->predecessors.count; i-- > 0;) {
        IrBlock *from = empty->predecessors.items[i];
        if (ir_block_position(&from->successors, target) == IR_NOT_FOUND)
            ir_redirect(routine, from, empty, target, empty);
        else if (from->last->op == IR_BRANCH && ir_phis_agree(target, from, empty))
            ir_keep_only_successor(routine, from, target);
        else
            continue;
        changed = true;
    }
    return changed;
}

static bool absorb_successor(IrRoutine *routine, IrBlock *block) {
    if (!block->last || block->last->op != IR_JUMP) return false;
    IrBlock *next = block->successors.items[0];
    if (next == block || next->predecessors.count != 1) return false;
    ir_remove(block->last);
    IR_FOR_VALUES (value, next)
        if (value->op == IR_PHI) {
            ir_replace(value, ir_resolved(value->args[0]));
        } else {
            ir_remove(value);
            ir_insert(block, NULL, value);
        }
    ir_transfer_successors(routine, next, block);
    return true;
}

bool opt_simplify_flow(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    bool changed = false;
    for (bool again = true; again; changed |= again) {
        again = false;
        ir_analyze_flow(routine, scratch);
        IR_FOR_BLOCKS (block, routine) again |= fold_terminator(routine, block);
        if (again) continue;
        IR_FOR_BLOCKS (block, routine)
            while (absorb_successor(routine, block)) again = true;
        if (again) continue;
        for (uint32_t i = routine->blocks.count; i-- > 1;) again |= bypass(routine, routine->blocks.items[i]);
    }
    if (changed) ir_resolve_all(routine);
    return changed;
}
