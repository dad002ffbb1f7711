/* A branch on wide values becomes one on the byte that usually decides it, so that the rest is seldom reached. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"
#include "hardware/memory_map.h"

static const float ORDER_SAVES_CYCLES = 4, ORDER_BYTES = 4;

/* Ends the block at the builder with a branch to `target`, a successor of the old branch. The builder moves on. */
static IrValue *leave_if(IrBuilder *builder, IrValue *flag, IrBlock *target) {
    IrBlock *block = builder->block, *rest = ir_split_block(builder->routine, builder->before);
    builder->before = NULL;
    IrValue *branch = IR_EMIT(builder, IR_BRANCH, 0, flag);
    ir_add_edge(builder->routine, block, target, rest);
    ir_add_edge(builder->routine, block, rest, NULL);
    *builder = ir_builder_before(builder->routine, rest->last);
    return branch;
}

/* The low bytes usually differ. */
static bool split_equality(IrRoutine *routine, IrValue *branch) {
    const IrValue *test = branch->args[0];
    IrBlock *block = branch->block;
    if (ir_is(test->args[1], 0) && !(block->loop && test->args[0]->op == IR_ADD)) return false;
    IrBuilder builder = ir_builder_before(routine, branch);
    IrValue *high[2], *low[2];
    for (unsigned i = 0; i < 2; i++) low[i] = ir_byte(&builder, test->args[i], 0);
    leave_if(&builder, ir_binary(&builder, IR_NE, low[0], low[1]), block->successors.items[test->op == IR_EQ])
        ->expectation = IR_EXPECTS_SET;
    for (unsigned i = 0; i < 2; i++)
        high[i] = ir_resize(&builder, ir_binary_constant(&builder, IR_SHR, test->args[i], 8),
                            test->args[i]->width == 16 ? 8 : 32, false);
    branch->args[0] = ir_binary(&builder, test->op, high[0], high[1]);
    return true;
}

/* A limit that is a whole number of pages needs only the high bytes anyway. */
static bool high_bytes_tend_to_differ(const IrValue *test) {
    if (ir_is_constant(test->args[1])) return test->args[1]->constant % PAGE != 0;
    const IrObject *array = memory_pointee(test->args[1]);
    return array && array->size > 2 * PAGE;
}

static bool split_order(Optimizer *optimizer, IrRoutine *routine, IrValue *branch) {
    const IrValue *test = branch->args[0];
    if (test->args[0]->width != 16 || !high_bytes_tend_to_differ(test) ||
        !opt_buy(optimizer, ORDER_SAVES_CYCLES * routine->frequency * branch->block->frequency, ORDER_BYTES))
        return false;
    bool is_less = test->op == IR_ULT || test->op == IR_SLT, is_signed = test->op == IR_SLT || test->op == IR_SGE;
    IrBlock *below = branch->block->successors.items[!is_less], *above = branch->block->successors.items[is_less];
    IrBuilder builder = ir_builder_before(routine, branch);
    IrValue *high[2];
    for (unsigned i = 0; i < 2; i++)
        high[i] = ir_binary_constant(&builder, IR_XOR, ir_byte(&builder, test->args[i], 1), is_signed ? 0x80 : 0);
    leave_if(&builder, ir_binary(&builder, IR_ULT, high[0], high[1]), below);
    leave_if(&builder, ir_binary(&builder, IR_NE, high[0], high[1]), above);
    branch->args[0] = ir_binary(&builder, is_less ? IR_ULT : IR_UGE, ir_byte(&builder, test->args[0], 0),
                                ir_byte(&builder, test->args[1], 0));
    return true;
}

bool opt_split_tests(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    for (uint32_t i = 0, count = routine->blocks.count; i < count; i++) {
        IrValue *branch = routine->blocks.items[i]->last, *test = branch->op == IR_BRANCH ? branch->args[0] : NULL;
        if (!test || !ir_has(test, IR_TRAIT_COMPARES) || test->args[0]->width == 8) continue;
        changed |= test->op == IR_EQ || test->op == IR_NE ? split_equality(routine, branch)
                                                          : split_order(optimizer, routine, branch);
    }
    return changed;
}
