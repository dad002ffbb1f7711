/* A branch on wide values becomes several on bytes. The byte that usually decides goes first:
 *
 *     if N < 10 (an integer)      lda N+1;  bmi less;  bne not_less;  lda N;  cmp #10;  bcc less
 *
 * A sum is wider than its terms only so that it cannot wrap. If all else in the comparison fits the terms' width, then
 * a sum that does not fit it lies beyond the other side, and the 6502's carry or overflow flag says so:
 *
 *     if A + B < C (bytes)        lda A;  clc;  adc B;  bcs not_less;  cmp C;  bcc less */
#include <stdlib.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"
#include "hardware/memory_map.h"

static const float ORDER_SAVES_CYCLES = 4, ORDER_BYTES = 4;
/* A number that is compared with a small one is mostly small itself. */
static const float NEGATIVE_SHARE = 0.1f, LARGE_SHARE = 0.1f;

/* A branch, with what was known before any was split. */
typedef struct {
    IrValue *branch;
    Fact sides[2];
    float frequency;
    /* If one side is a sum that is better made in half the width: */
    IrValue *sum;
    bool has_signed_terms;
} Test;

static IrValue *comparison_of(const Test *test) { return test->branch->args[0]; }
static bool is_equality(IrOp op) { return op == IR_EQ || op == IR_NE; }
static bool is_signed(IrOp op) { return op == IR_SLT || op == IR_SGE; }

/* Where the branch goes if its left side is the less, or else the greater. */
static IrBlock *target_if_less(const Test *test, bool is_less) {
    IrOp op = comparison_of(test)->op;
    bool is_taken = is_equality(op) ? op == IR_NE : (op == IR_ULT || op == IR_SLT) == is_less;
    return test->branch->block->successors.items[!is_taken];
}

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

static IrValue *is_negative(IrBuilder *builder, IrValue *value) {
    return ir_binary_constant(builder, IR_SLT, value, 0);
}

/* x - 5 is kept as x + -5, and x + x as x shl 1. */
static bool subtracts(const IrValue *sum) {
    return sum->op == IR_SUB ||
           (sum->op == IR_ADD && ir_is_constant(sum->args[1]) && ir_signed(sum->args[1]->constant, sum->width) < 0);
}

static IrValue *second_term(IrRoutine *routine, const IrValue *sum) {
    return sum->op == IR_SHL                     ? sum->args[0]
           : sum->op == IR_ADD && subtracts(sum) ? ir_constant(routine, sum->width, 0 - sum->args[1]->constant)
                                                 : sum->args[1];
}

static bool is_sign_test(const IrValue *comparison) {
    return is_signed(comparison->op) && ir_is(comparison->args[1], 0);
}

static bool needs_all_bytes_elsewhere(IrUses uses, const IrValue *sum) {
    ARRAY_FOR (use, ir_uses_of(uses, sum))
        if (use->user->op != IR_TRUNC &&
            (!ir_has(use->user, IR_TRAIT_COMPARES) || (is_sign_test(use->user) && sum->op != IR_SUB)))
            return true;
    return false;
}

static bool fits_half(const Facts *facts, const IrValue *value, const IrBlock *block, bool has_sign) {
    return fact_fits(facts_at(facts, value, block), value->width / 2u, has_sign);
}

static bool both_fit_half(const Facts *facts, const IrValue *first, const IrValue *second, const IrBlock *block) {
    return first->width % 16 == 0 &&
           ((fits_half(facts, first, block, false) && fits_half(facts, second, block, false)) ||
            (fits_half(facts, first, block, true) && fits_half(facts, second, block, true)));
}

/* `A - B > 0` is `A > B`. And `A + 8 > B` is `B - A < 8`, whose high byte usually decides. Neither wraps, as the terms
 * have only half the width. Returns the new comparison, or NULL. */
static IrValue *move_terms(IrBuilder *builder, const Facts *facts, IrUses uses, const IrValue *comparison) {
    IrOp op = comparison->op;
    const IrBlock *block = builder->block;
    for (unsigned side = 0; side < 2 && is_signed(op); side++) {
        IrValue *sum = comparison->args[side], *other = comparison->args[!side];
        if ((sum->op != IR_ADD && sum->op != IR_SUB) || sum->block->loop != block->loop ||
            needs_all_bytes_elsewhere(uses, sum))
            continue;
        IrValue *first = sum->args[0], *second = sum->args[1];
        if (sum->op == IR_SUB && !side && ir_is_constant(other) && other->constant <= 1 &&
            both_fit_half(facts, first, second, block)) {
            unsigned half = sum->width / 2u;
            bool has_sign = !fits_half(facts, first, block, false) || !fits_half(facts, second, block, false),
                 is_less = (op == IR_SLT) != other->constant;
            IrValue *left = ir_resize(builder, other->constant ? second : first, half, false),
                    *right = ir_resize(builder, other->constant ? first : second, half, false);
            return ir_binary(builder, has_sign ? (is_less ? IR_SLT : IR_SGE) : is_less ? IR_ULT : IR_UGE, left, right);
        }
        int32_t gap = sum->op == IR_ADD && ir_is_constant(second) ? ir_signed(second->constant, sum->width) : 0;
        if (sum->width != 32 || !other->block || !gap || gap <= -UINT8_MAX || gap >= UINT8_MAX ||
            !both_fit_half(facts, first, other, block))
            continue;
        /* The side that the gap is added to is subtracted, which turns the comparison round if that is the left one. */
        bool turns = (gap > 0) != side;
        IrValue *difference = ir_binary(builder, IR_SUB, gap > 0 ? other : first, gap > 0 ? first : other);
        return ir_binary_constant(builder, turns ? ir_opposite(op) : op, difference, (uint32_t)abs(gap) + turns);
    }
    return NULL;
}

static void find_narrow_sum(Test *test, const IrValue *comparison, const Facts *facts, IrUses uses,
                            IrRoutine *routine) {
    const IrBlock *block = test->branch->block;
    unsigned half = comparison->args[0]->width / 2u;
    for (unsigned side = 0; side < 2 && half % 8 == 0; side++) {
        IrValue *sum = comparison->args[side];
        bool is_sum = sum->op == IR_ADD || sum->op == IR_SUB || (sum->op == IR_SHL && ir_is(sum->args[1], 1));
        if (!is_sum || sum->block->loop != block->loop || needs_all_bytes_elsewhere(uses, sum)) continue;
        Fact first = facts_at(facts, sum->args[0], block), second = facts_at(facts, second_term(routine, sum), block),
             other = test->sides[!side];
        for (int is_signed_term = 0; is_signed_term < 2; is_signed_term++) {
            if (!fact_fits(first, half, is_signed_term) || !fact_fits(second, half, is_signed_term) ||
                !fact_fits(other, half, is_signed_term) || (!is_signed(comparison->op) && other.as_signed.low < 0))
                continue;
            test->sum = sum;
            test->has_signed_terms = is_signed_term;
            return;
        }
    }
}

/* Returns the narrow sum, and sets the flag that tells whether it wrapped, or its opposite for an unsigned difference.
 * The code generator knows the formula for a signed overflow, and tests V for it. */
static IrValue *add_narrowly(IrBuilder *builder, const Test *test, IrValue **flag) {
    const IrValue *sum = test->sum;
    IrValue *bytes[2], *first = NULL, *second = NULL, *terms[2][2];
    unsigned count = sum->width / 16u;
    for (unsigned i = 0; i < count; i++) {
        terms[0][i] = ir_byte(builder, sum->args[0], i);
        terms[1][i] = ir_byte(builder, second_term(builder->routine, sum), i);
    }
    *flag = ir_constant(builder->routine, 1, subtracts(sum));
    for (unsigned i = 0; i < count; i++) {
        first = terms[0][i];
        second = terms[1][i];
        bytes[i] = sum->op == IR_SHL ? IR_EMIT(builder, IR_ROL, 8, first, *flag)
                                     : IR_EMIT(builder, subtracts(sum) ? IR_SBC : IR_ADC, 8, first, second, *flag);
        *flag = IR_EMIT(builder, IR_CARRY, 1, bytes[i]);
    }
    if (test->has_signed_terms) {
        IrValue *changed = ir_binary(builder, IR_XOR, first, bytes[count - 1]),
                *other = ir_binary(builder, IR_XOR, second, subtracts(sum) ? first : bytes[count - 1]);
        *flag = is_negative(builder, ir_binary(builder, IR_AND, changed, other));
    }
    return ir_join_bytes(builder, bytes, count);
}

static void split_off_overflow(IrRoutine *routine, Test *test) {
    IrValue *comparison = comparison_of(test), *flag;
    unsigned side = comparison->args[1] == test->sum, half = test->sum->width / 2u;
    int64_t least = test->has_signed_terms ? -(int64_t)ir_sign_bit(half) : 0;
    Range range = test->sides[side].as_signed;
    /* To an unsigned comparison, a negative sum is a large one. */
    bool may_fall_below = is_signed(comparison->op) && range.low < least,
         may_rise_above = !may_fall_below || range.high > least + ir_mask(half);
    if (!test->has_signed_terms) may_rise_above = !(may_fall_below = is_signed(comparison->op) && subtracts(test->sum));
    IrBlock *above = target_if_less(test, side), *below = target_if_less(test, !side);
    IrBuilder builder = ir_builder_before(routine, test->branch);
    IrValue *sides[2];
    sides[side] = add_narrowly(&builder, test, &flag);
    IrValue *wraps = leave_if(&builder, flag, may_rise_above ? above : below);
    ir_expect(wraps, IR_SELDOM);
    if (!test->has_signed_terms && subtracts(test->sum)) {
        ir_swap_successors(wraps->block);
        wraps->percent_set = 0;
    }
    if (may_rise_above && may_fall_below) {
        /* A sum can overflow only in the direction of its first term. */
        IrBuilder rare = ir_builder_before(routine, ir_split_edge(routine, wraps->block, above)->last);
        IrBlock *block = rare.block;
        rare.before->op = IR_BRANCH;
        IrValue *sign = ir_binary_constant(&rare, IR_SGE, ir_byte(&rare, test->sum->args[0], half / 8 - 1), 0);
        ir_set_args(routine, block->last, 1, &sign);
        ir_add_edge(routine, block, below, builder.block);
    }
    sides[!side] = ir_resize(&builder, comparison->args[!side], half, false);
    IrOp op = !is_signed(comparison->op) || test->has_signed_terms ? comparison->op
              : comparison->op == IR_SLT                           ? IR_ULT
                                                                   : IR_UGE;
    test->branch->args[0] = ir_binary(&builder, op, sides[0], sides[1]);
    test->branch->is_counted = false;
    test->sides[0] = test->sides[1] = fact_unknown(half);
}

/* The low bytes usually differ. */
static bool split_equality(IrRoutine *routine, const Test *test) {
    const IrValue *comparison = comparison_of(test);
    if (ir_is(comparison->args[1], 0) && !(test->branch->block->loop && comparison->args[0]->op == IR_ADD))
        return false;
    IrBuilder builder = ir_builder_before(routine, test->branch);
    IrValue *high[2], *low[2];
    for (unsigned i = 0; i < 2; i++) low[i] = ir_byte(&builder, comparison->args[i], 0);
    ir_expect(leave_if(&builder, ir_binary(&builder, IR_NE, low[0], low[1]), target_if_less(test, true)), 0.9f);
    for (unsigned i = 0; i < 2; i++)
        high[i] = ir_resize(&builder, ir_binary_constant(&builder, IR_SHR, comparison->args[i], 8),
                            comparison->args[i]->width == 16 ? 8 : 32, false);
    test->branch->args[0] = ir_binary(&builder, comparison->op, high[0], high[1]);
    return true;
}

static IrValue *compare_low_bytes(IrBuilder *builder, const IrValue *comparison) {
    IrValue *left = ir_byte(builder, comparison->args[0], 0), *right = ir_byte(builder, comparison->args[1], 0);
    return ir_binary(builder, comparison->op == IR_ULT || comparison->op == IR_SLT ? IR_ULT : IR_UGE, left, right);
}

/* Against a limit from 1 to 255, the upper bytes need no comparison: loading them sets the flags. */
static bool split_small_limit(IrRoutine *routine, const Test *test) {
    const IrValue *comparison = comparison_of(test);
    IrValue *left = comparison->args[0], *limit = comparison->args[1];
    bool has_sign = is_signed(comparison->op);
    if (!ir_is_constant(limit) || limit->constant - 1 >= UINT8_MAX) return false;
    /* Subtracting the limit is as quick, if that cannot overflow. */
    if (has_sign && limit->constant > 1 && left->width == 16 &&
        test->sides[0].as_signed.low >= INT16_MIN + (int64_t)limit->constant && left->op == IR_LOAD)
        return false;
    IrBlock *below = target_if_less(test, true), *above = target_if_less(test, false);
    IrBuilder builder = ir_builder_before(routine, test->branch);
    unsigned count = MIN(fact_least_width(test->sides[0], has_sign), left->width) / 8u;
    if (count == 1) return false;
    IrValue *upper = ir_byte(&builder, left, count - 1);
    if (has_sign) ir_expect(leave_if(&builder, is_negative(&builder, upper), below), NEGATIVE_SHARE);
    for (unsigned i = count - 1; i-- > (limit->constant > 1);)
        upper = ir_binary(&builder, IR_OR, upper, ir_byte(&builder, left, i));
    if (limit->constant == 1) {
        test->branch->args[0] =
            ir_binary_constant(&builder, test->branch->block->successors.items[0] == below ? IR_EQ : IR_NE, upper, 0);
        return true;
    }
    ir_expect(leave_if(&builder, ir_binary_constant(&builder, IR_NE, upper, 0), above), LARGE_SHARE);
    test->branch->args[0] = compare_low_bytes(&builder, comparison);
    return true;
}

/* A limit that is a whole number of pages needs only the high bytes anyway. */
static bool high_bytes_tend_to_differ(const IrValue *comparison) {
    const IrValue *limit = comparison->args[1];
    if (ir_is_constant(limit))
        return limit->constant % PAGE != 0 && limit->constant >= PAGE && limit->constant < 0xFF00;
    const IrObject *array = memory_pointee(limit);
    return array && array->size > 2 * PAGE;
}

static bool split_order(Optimizer *optimizer, IrRoutine *routine, const Test *test) {
    const IrValue *comparison = comparison_of(test);
    if (split_small_limit(routine, test)) return true;
    if (comparison->args[0]->width != 16 || !high_bytes_tend_to_differ(comparison) ||
        !opt_buy(optimizer, ORDER_SAVES_CYCLES * test->frequency, ORDER_BYTES))
        return false;
    IrBlock *below = target_if_less(test, true), *above = target_if_less(test, false);
    IrBuilder builder = ir_builder_before(routine, test->branch);
    IrValue *high[2];
    for (unsigned i = 0; i < 2; i++)
        high[i] = ir_binary_constant(&builder, IR_XOR, ir_byte(&builder, comparison->args[i], 1),
                                     is_signed(comparison->op) ? 0x80 : 0);
    leave_if(&builder, ir_binary(&builder, IR_ULT, high[0], high[1]), below);
    leave_if(&builder, ir_binary(&builder, IR_NE, high[0], high[1]), above);
    test->branch->args[0] = compare_low_bytes(&builder, comparison);
    return true;
}

static bool is_wide_comparison(const IrValue *flag) {
    return ir_has(flag, IR_TRAIT_COMPARES) && flag->args[0]->width > 8;
}

bool opt_split_tests(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    ARRAY(Test) tests = {0};
    IR_FOR_BLOCKS (block, routine)
        if (block->last->op == IR_BRANCH && is_wide_comparison(block->last->args[0]))
            ARRAY_PUSH(&scratch, &tests,
                       (Test){.branch = block->last, .frequency = routine->frequency * block->frequency});
    if (!tests.count) return false;
    Facts facts = facts_analyze(routine, &scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    IrValue **moved = ARENA_ARRAY(&scratch, IrValue *, tests.count);
    ARRAY_FOR (test, &tests) {
        IrBuilder builder = ir_builder_before(routine, test->branch);
        IrValue *better = moved[test - tests.items] = move_terms(&builder, &facts, uses, comparison_of(test));
        const IrValue *comparison = better ? better : comparison_of(test);
        for (unsigned i = 0; i < 2; i++) test->sides[i] = facts_at(&facts, comparison->args[i], test->branch->block);
        /* The sum's sign alone comes straight from the flags. */
        if (!is_sign_test(comparison) && is_wide_comparison(comparison))
            find_narrow_sum(test, comparison, &facts, uses, routine);
    }
    bool changed = false;
    ARRAY_FOR (test, &tests) {
        IrValue *better = moved[test - tests.items];
        if (better) test->branch->args[0] = better;
        if (test->sum) split_off_overflow(routine, test);
        changed |= better || test->sum;
        if (!is_wide_comparison(comparison_of(test))) continue;
        changed |= is_equality(comparison_of(test)->op) ? split_equality(routine, test)
                                                        : split_order(optimizer, routine, test);
    }
    return changed;
}
