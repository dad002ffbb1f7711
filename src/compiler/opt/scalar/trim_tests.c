/* Tests of bytes, put as the 6502 makes them most cheaply.
 *
 *     (X < 0) or (X <> 0)          ->          X <> 0
 *     X - 3 unsigned< 4            ->          (X >= 3) and (X < 7), which leaves X in its register
 *     (X shr 2) and 1 <> 0         ->          X and 4 <> 0
 *
 * Each rewrite sends every byte the same way as before. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/passes.h"

static const float TWO_TESTS_SAVE_CYCLES = 2, TWO_TESTS_BYTES = 1;

/* The comparison with a constant that ends the block, or NULL. */
static IrValue *test_of(const IrBlock *block) {
    IrValue *flag = ir_branch_flag(block);
    return flag && ir_has(flag, IR_TRAIT_COMPARES) && ir_is_constant(flag->args[1]) ? flag : NULL;
}

static const IrBlock *way_of(const IrBlock *block, uint32_t byte) {
    const IrValue *flag = test_of(block);
    return block->successors.items[!ir_evaluate(flag->op, 8, byte, flag->args[1]->constant, 0)];
}

static bool drop_if_implied(IrRoutine *routine, IrBlock *block, unsigned side) {
    IrBlock *next = block->successors.items[side], *target = block->successors.items[!side];
    const IrValue *later = test_of(next);
    if (!later || next->first != later || later->next != next->last || next->predecessors.count > 1 ||
        later->args[0] != test_of(block)->args[0] || ir_block_position(&next->successors, target) == IR_NOT_FOUND ||
        !ir_phis_agree(target, block, next))
        return false;
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++)
        if (way_of(block, byte) == target && way_of(next, byte) != target) return false;
    ir_keep_only_successor(routine, block, next);
    return true;
}

static bool is_only_for_test(IrUses uses, const IrValue *value, IrOp op) {
    return value->op == op && ir_is_constant(value->args[1]) && ir_uses_of(uses, value)->count == 1;
}

static bool test_both_ends(Optimizer *optimizer, IrRoutine *routine, IrUses uses, IrBlock *block) {
    const IrValue *flag = test_of(block), *sum = flag->args[0];
    if ((flag->op != IR_ULT && flag->op != IR_UGE) || !is_only_for_test(uses, sum, IR_ADD) || sum->block != block)
        return false;
    uint32_t least = 256 - sum->args[1]->constant, end = least + flag->args[1]->constant;
    if (end > UINT8_MAX || !opt_buy(optimizer, TWO_TESTS_SAVE_CYCLES * routine->frequency * block->frequency,
                                    least > 1 ? TWO_TESTS_BYTES : 0))
        return false;
    IrBlock *outside = block->successors.items[flag->op == IR_ULT], *rest = ir_split_block(routine, block->last);
    IrBuilder first = {routine, block, NULL, flag->origin}, second = ir_builder_before(routine, rest->last);
    ir_expect(IR_EMIT(&first, IR_BRANCH, 0, ir_binary_constant(&first, IR_ULT, sum->args[0], least)), 0.2f);
    ir_add_edge(routine, block, outside, rest);
    ir_add_edge(routine, block, rest, NULL);
    rest->last->args[0] = ir_binary_constant(&second, flag->op, sum->args[0], end);
    return true;
}

static bool is_plain_shift(const IrValue *value) { return value->op == IR_ROR && ir_is(value->args[1], 0); }

static bool test_bits_in_place(IrRoutine *routine, IrUses uses, const IrBlock *block) {
    IrValue *flag = test_of(block), *bits = flag->args[0];
    if (!ir_has(flag, IR_TRAIT_COMMUTES) || !ir_is(flag->args[1], 0) || !is_only_for_test(uses, bits, IR_AND))
        return false;
    IrValue *source = bits->args[0];
    uint32_t mask = bits->args[1]->constant;
    for (; is_plain_shift(source) && ir_uses_of(uses, source)->count == 1; source = source->args[0]) mask <<= 1;
    if (source == bits->args[0]) return false;
    bits->args[0] = source;
    bits->args[1] = ir_constant(routine, 8, mask);
    return true;
}

bool opt_trim_tests(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    bool changed = false;
    for (uint32_t order = routine->blocks.count; order-- > 0;) {
        IrBlock *block = routine->blocks.items[order];
        changed |= test_of(block) &&
                   (drop_if_implied(routine, block, 0) || drop_if_implied(routine, block, 1) ||
                    test_bits_in_place(routine, uses, block) || test_both_ends(optimizer, routine, uses, block));
    }
    return changed;
}
