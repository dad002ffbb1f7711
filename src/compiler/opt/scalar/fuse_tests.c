/* A lower and an upper test of one signed number become one unsigned test, or two cheaper ones.
 *
 *     (X >= 0) and (Y >= 1) and (X < 20)          ->          (X unsigned< 20) and (Y >= 1)
 *
 * A negative number is a huge one when read without its sign. Both tests must fail to the same place, with nothing
 * done in between, so that it does not matter which of them fails. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

enum { MOST_TESTS_BETWEEN = 4 };

/* The block goes on if `subject comparison limit`. */
typedef struct {
    IrBlock *block, *failure;
    IrBlock *last; /* The last block on the way to the failure: the test's own, or an empty one. */
    unsigned failing_side;
    IrValue *subject, *limit;
    IrOp comparison;
} Test;

static IrBlock *past_empty(IrBlock *block) {
    return block->first->op == IR_JUMP && block->predecessors.count == 1 ? block->successors.items[0] : block;
}

static bool read_test(IrBlock *block, unsigned side, Test *test) {
    const IrValue *flag = block->last->op == IR_BRANCH && !block->last->is_counted ? block->last->args[0] : NULL;
    if (!flag || !ir_has(flag, IR_TRAIT_COMPARES)) return false;
    IrBlock *next = block->successors.items[side], *failure = past_empty(next);
    *test = (Test){block,         failure,       failure == next ? block : next,         side,
                   flag->args[0], flag->args[1], side ? flag->op : ir_opposite(flag->op)};
    return true;
}

static bool read_test_failing_like(IrBlock *block, const Test *first, Test *test) {
    for (unsigned side = 0; side < 2; side++)
        if (read_test(block, side, test) && test->failure == first->failure &&
            ir_phis_agree(first->failure, first->last, test->last))
            return true;
    return false;
}

static void set_test(IrRoutine *routine, const Test *test, IrOp comparison, IrValue *subject, IrValue *limit) {
    IrBuilder builder = ir_builder_before(routine, test->block->last);
    test->block->last->args[0] =
        ir_binary(&builder, test->failing_side ? comparison : ir_opposite(comparison), subject, limit);
}

/* The later test may have been narrowed, since the earlier one bounds its subject. */
static bool tests_same(const Facts *facts, const Test *first, const Test *later) {
    if (later->subject == first->subject) return true;
    return later->subject->op == IR_TRUNC && later->subject->args[0] == first->subject &&
           fact_fits(facts_at(facts, first->subject, later->block), later->subject->width,
                     later->comparison == IR_SLT || later->comparison == IR_SGE);
}

static int64_t limit_of(const Test *test) {
    bool is_signed = test->comparison == IR_SLT || test->comparison == IR_SGE;
    return is_signed ? (int64_t)ir_signed(test->limit->constant, test->limit->width) : test->limit->constant;
}

static bool fuse(IrRoutine *routine, const Facts *facts, const Test *first, const Test *later) {
    bool is_lower_first = first->comparison == IR_SGE;
    const Test *lower = is_lower_first ? first : later, *upper = is_lower_first ? later : first;
    IrValue *subject = first->subject;
    if (!tests_same(facts, first, later) || !ir_is_constant(lower->limit) || !ir_is_constant(upper->limit) ||
        (is_lower_first ? later->comparison != IR_SLT && later->comparison != IR_ULT : later->comparison != IR_SGE))
        return false;
    int64_t low = limit_of(lower), end = limit_of(upper);
    if (low >= end || end > ir_sign_bit(subject->width) || (low < 0 && upper->comparison == IR_ULT)) return false;
    IrBuilder builder = ir_builder_before(routine, first->block->last);
    int64_t start = MIN(low, 0);
    set_test(routine, first, IR_ULT, ir_binary_constant(&builder, IR_ADD, subject, (uint32_t)-start),
             ir_constant(routine, subject->width, (uint32_t)(end - start)));
    set_test(routine, later, IR_UGE, subject, ir_constant(routine, subject->width, (uint32_t)MAX(low, 0)));
    return true;
}

static bool fuse_from(IrRoutine *routine, const Facts *facts, const Test *first) {
    Test later = *first;
    for (unsigned i = 0; i <= MOST_TESTS_BETWEEN; i++) {
        IrBlock *next = later.block->successors.items[!later.failing_side];
        if (next->predecessors.count > 1 || ir_block_has_effect(next) || !read_test_failing_like(next, first, &later))
            return false;
        if (fuse(routine, facts, first, &later)) return true;
    }
    return false;
}

bool opt_fuse_tests(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    Facts facts = {0};
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        for (unsigned side = 0; side < 2; side++) {
            Test first;
            if (!read_test(block, side, &first) || first.failure->predecessors.count < 2 ||
                (first.comparison != IR_SLT && first.comparison != IR_SGE) || !ir_is_constant(first.limit))
                continue;
            if (!facts.of_value) facts = *opt_facts(optimizer, routine);
            changed |= fuse_from(routine, &facts, &first);
        }
    return changed;
}
