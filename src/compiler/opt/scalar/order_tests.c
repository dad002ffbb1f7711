/* Of two tests in a row that fail to the same place, the one that needs no computing goes first. What only the other
 * needs can then sink below it.
 *
 *     (X + W > A) and (X < B)          ->          (X < B) and (X + W > A)
 *
 * The second block holds nothing but its test, and the phis of the failure take the same values from both, so the
 * order cannot be seen. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/passes.h"

static IrValue *comparison_of(const IrBlock *block) {
    IrValue *flag = ir_branch_flag(block);
    return flag && ir_has(flag, IR_TRAIT_COMPARES) ? flag : NULL;
}

/* The test computes on a value that `other` takes as it is, so the register that holds it serves both. */
static bool builds_on(const IrValue *flag, const IrValue *other, IrUses uses) {
    for (unsigned i = 0; i < 2; i++) {
        const IrValue *operand = flag->args[i];
        if (operand->block != flag->block || !ir_has(operand, IR_TRAIT_PURE) || ir_uses_of(uses, operand)->count != 1)
            continue;
        for (uint32_t j = 0; j < operand->arg_count; j++)
            if (operand->args[j]->block == flag->block &&
                (operand->args[j] == other->args[0] || operand->args[j] == other->args[1]))
                return true;
    }
    return false;
}

static void set_test(IrRoutine *routine, IrBlock *block, IrValue test, bool fails_if_set, const IrBlock *failure) {
    IrBuilder builder = ir_builder_before(routine, block->last);
    builder.origin = test.origin;
    block->last->args[0] = ir_binary(&builder, test.op, test.args[0], test.args[1]);
    if ((block->successors.items[0] == failure) != fails_if_set) ir_swap_successors(block);
}

bool opt_order_tests(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_analyze_flow(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    bool changed = false;
    IR_FOR_BLOCKS (second, routine) {
        IrBlock *first = second->predecessors.count == 1 ? second->predecessors.items[0] : NULL;
        IrValue *earlier = first ? comparison_of(first) : NULL, *later = comparison_of(second);
        if (!earlier || !later || second->first != later || later->next != second->last) continue;
        IrBlock *failure = first->successors.items[first->successors.items[0] == second];
        if (ir_block_position(&second->successors, failure) == IR_NOT_FOUND || !ir_phis_agree(failure, first, second) ||
            first->last->is_counted || second->last->is_counted || !builds_on(earlier, later, uses))
            continue;
        bool earlier_fails_if_set = first->successors.items[0] == failure;
        set_test(routine, first, *later, second->successors.items[0] == failure, failure);
        set_test(routine, second, *earlier, earlier_fails_if_set, failure);
        changed = true;
    }
    return changed;
}
