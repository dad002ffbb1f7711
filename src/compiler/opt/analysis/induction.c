#include "compiler/opt/analysis/induction.h"

#include <stdlib.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/passes.h"

enum { MOST_TRIPS_FOLLOWED = 300 };

bool induction_of(const IrLoop *loop, IrValue *phi, Induction *induction) {
    IrBlock *preheader = ir_preheader(loop), *latch = ir_latch(loop);
    if (phi->op != IR_PHI || phi->block != loop->header || !preheader || !latch) return false;
    IrValue *next = *ir_phi_arg(phi, latch);
    if (next->op != IR_ADD || (next->args[0] != phi && next->args[1] != phi)) return false;
    *induction = (Induction){phi, *ir_phi_arg(phi, preheader), next, next->args[next->args[0] == phi]};
    return ir_is_invariant(loop, induction->step);
}

bool counter_is_for(const Counter *counter) {
    bool is_less = counter->comparison == IR_ULT || counter->comparison == IR_SLT;
    return counter->block->last->is_counted && !counter->tests_next && abs(counter->step) == 1 && is_less &&
           counter->limit_is_left == (counter->step < 0);
}

static bool is_signed(const Counter *counter) { return counter->comparison == IR_SLT || counter->comparison == IR_SGE; }

static uint32_t exact_trips(const Counter *counter) {
    const Induction *induction = &counter->induction;
    unsigned width = induction->phi->width;
    if (!ir_is_constant(induction->first) || !ir_is_constant(counter->limit)) return 0;
    uint32_t value = induction->first->constant, limit = counter->limit->constant;
    for (uint32_t trips = 1; trips <= MOST_TRIPS_FOLLOWED; trips++) {
        uint32_t next = (value + (uint32_t)counter->step) & ir_mask(width),
                 subject = counter->tests_next ? next : value;
        if (!ir_evaluate(counter->comparison, width, counter->limit_is_left ? limit : subject,
                         counter->limit_is_left ? subject : limit, 0))
            return trips;
        value = next;
    }
    return counter_is_for(counter)
               ? (((limit - induction->first->constant) * (uint32_t)counter->step) & ir_mask(width)) + 1
               : 0;
}

/* Simplification rewrites comparisons with constants. This finds `phi < limit` or `limit < phi` in them again. */
static void restore_for_test(IrRoutine *routine, Counter *counter) {
    IrValue *limit = counter->limit;
    if (!counter->block->last->is_counted || counter->tests_next || counter->limit_is_left || !ir_is_constant(limit) ||
        abs(counter->step) != 1)
        return;
    bool goes_down = counter->step < 0;
    if (counter->comparison == IR_NE && ir_is(limit, 0) && goes_down) {
        counter->comparison = IR_ULT;
    } else if (counter->comparison == IR_EQ && ir_is(limit, 0) && !goes_down) {
        counter->comparison = IR_ULT;
        counter->limit = ir_constant(routine, limit->width, 1);
    } else if ((counter->comparison == IR_UGE || counter->comparison == IR_SGE) && goes_down) {
        counter->comparison = ir_opposite(counter->comparison);
        counter->limit = ir_constant(routine, limit->width, limit->constant - 1);
    } else {
        return;
    }
    counter->limit_is_left = goes_down;
}

static bool read_test(const IrLoop *loop, IrBlock *block, Counter *counter) {
    const IrValue *flag = ir_branch_flag(block);
    bool first_stays = flag && ir_loop_holds(loop, block->successors.items[0]);
    if (!flag || !ir_has(flag, IR_TRAIT_COMPARES) || first_stays == ir_loop_holds(loop, block->successors.items[1]) ||
        block->loop != loop)
        return false;
    for (unsigned side = 0; side < 2; side++) {
        IrValue *subject = flag->args[side], *phi = subject->op == IR_ADD ? subject->args[0] : subject;
        *counter = (Counter){.block = block,
                             .exit = block->successors.items[first_stays],
                             .limit = flag->args[!side],
                             .comparison = first_stays ? flag->op : ir_opposite(flag->op),
                             .tests_next = subject != phi,
                             .limit_is_left = side};
        if (!induction_of(loop, phi, &counter->induction) || !ir_is_constant(counter->induction.step) ||
            !ir_is_invariant(loop, counter->limit))
            continue;
        counter->step = ir_signed(counter->induction.step->constant, phi->width);
        if (subject == phi || subject == counter->induction.next) return true;
    }
    return false;
}

bool counter_of(IrRoutine *routine, const IrLoop *loop, Counter *counter) {
    IrBlock *block = ir_latch(loop);
    while (block && !read_test(loop, block, counter)) block = block == loop->header ? NULL : block->dominator;
    if (!block) return false;
    restore_for_test(routine, counter);
    counter->trips = exact_trips(counter);
    counter->is_only_exit = true;
    ARRAY_FOR (each, &loop->blocks)
        ARRAY_FOR (successor, &(*each)->successors)
            counter->is_only_exit &= *each == block || ir_loop_holds(loop, *successor);
    return true;
}

static Range range_at_entry(const Counter *counter, const IrLoop *loop, const Facts *facts, const IrValue *value) {
    Fact fact = facts_at(facts, value, ir_preheader(loop));
    return is_signed(counter) ? fact.as_signed : fact.as_unsigned;
}

static IrValue *without_constant(IrValue *value, uint32_t *constant) {
    bool has_one = value->op == IR_ADD && ir_is_constant(value->args[1]);
    *constant = has_one ? value->args[1]->constant : 0;
    return has_one ? value->args[0] : value;
}

uint32_t counter_span(const Counter *counter) {
    uint32_t first, limit;
    if (counter->trips || !counter_is_for(counter) ||
        without_constant(counter->induction.first, &first) != without_constant(counter->limit, &limit))
        return counter->trips;
    return (((limit - first) * (uint32_t)counter->step) & ir_mask(counter->limit->width)) + 1;
}

uint32_t counter_bound(const Counter *counter, const IrLoop *loop, const Facts *facts) {
    if (counter_span(counter)) return counter_span(counter);
    unsigned width = counter->limit->width;
    Range first = range_at_entry(counter, loop, facts, counter->induction.first),
          limit = range_at_entry(counter, loop, facts, counter->limit);
    int64_t step = llabs(counter->step), distance = counter->step > 0 ? limit.high - first.low : first.high - limit.low;
    if (counter->comparison == IR_EQ) return 2;
    if (counter->comparison == IR_NE) {
        bool starts_short = counter->step > 0 ? first.high + counter->tests_next <= limit.low
                                              : first.low - counter->tests_next >= limit.high;
        return step == 1 && starts_short ? (uint32_t)distance + !counter->tests_next
               : step % 2 && width < 32  ? 1u << width
                                         : 0;
    }
    bool is_strict = counter->comparison == IR_ULT || counter->comparison == IR_SLT,
         stays_below = is_strict != counter->limit_is_left;
    Range all = is_signed(counter) ? fact_unknown(width).as_signed : fact_unknown(width).as_unsigned;
    bool can_wrap = counter->step > 0
                        ? MAX(limit.high - is_strict, counter->tests_next ? first.high : all.low) + step > all.high
                        : MIN(limit.low + is_strict, counter->tests_next ? first.low : all.high) - step < all.low;
    if (stays_below != (counter->step > 0) || can_wrap) return 0;
    return (uint32_t)MIN(MAX(distance - is_strict + step, 0) / step + (counter->tests_next && distance >= step ? 0 : 1),
                         UINT32_MAX);
}
