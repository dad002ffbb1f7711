/* Moves values down to the arm that uses them.
 *
 *     T := A[I] * 3;  if C then Use(T)          ->          if C then Use(A[I] * 3)
 *
 * The new place still dominates every use, and is in no deeper loop. A load moves only if nothing on the way can
 * write its place. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/motion.h"
#include "compiler/opt/passes.h"

static IrBlock *common_dominator(IrBlock *a, IrBlock *b) {
    while (a && !ir_dominates(a, b)) a = a->dominator;
    return a ? a : b;
}

/* The least frequent block between the value and all its uses. */
static IrBlock *best_block(const IrValue *value, IrUses uses) {
    IrBlock *lowest = NULL, *best = value->block;
    /* A counter that steps late can step in place. */
    bool is_step = value->op == IR_ADD && value->args[0]->op == IR_PHI && ir_is_constant(value->args[1]);
    ARRAY_FOR (use, ir_uses_of(uses, value)) lowest = common_dominator(lowest, ir_use_block(*use));
    for (IrBlock *block = lowest; block && block != value->block; block = block->dominator)
        if (ir_loop_holds(block->loop, value->block) &&
            block->frequency < (is_step && best == value->block ? 1.1f : 0.9f) * best->frequency)
            best = block;
    return best;
}

bool opt_sink_values(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_estimate_frequencies(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    bool changed = false;
    for (uint32_t order = routine->blocks.count; order-- > 0;)
        for (IrValue *value = routine->blocks.items[order]->last, *previous; value; value = previous) {
            previous = value->previous;
            IrBlock *target = value_is_movable(value) ? best_block(value, uses) : value->block;
            if (target == value->block) continue;
            /* Out of its loop, it would keep the operands alive past their own steps. */
            if (target->loop != value->block->loop && value->op != IR_LOAD && value->args[0]->op != IR_PHI) continue;
            if (value->op == IR_LOAD &&
                !memory_path_is_clear(value, ir_block_body(target), memory_blocks_motion, value))
                continue;
            ir_move_before(value, ir_block_body(target));
            changed = true;
        }
    return changed;
}
