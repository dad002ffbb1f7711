/* Guesses how often each branch goes which way, while its test still looks as it did in the source.
 *
 *     if (X >= 1) and (X <= 8) and (Y >= 1) and (Y <= 8) then ...          passes most times, not once in sixteen
 *
 * Tests of bounds and clamps seldom fail, and a number with a short range is taken to be anywhere in it (Patterson,
 * "Accurate Static Branch Prediction by Value Range Propagation"). A guess only steers where time and ROM are spent. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

static const float IN_BOUNDS = 0.88f, IN_CHAIN = 0.6f, CLAMPS = 0.2f, LEAST_GUESS = 0.12f, LEAST_MATCH = 0.25f;
enum { LONGEST_SHORT_RANGE = 200 };

static IrBlock *past_jump(IrBlock *block) {
    return block->first->op == IR_JUMP && block->predecessors.count == 1 ? block->successors.items[0] : block;
}

static bool branches_to(const IrBlock *block, const IrBlock *target) {
    return block->last->op == IR_BRANCH &&
           (past_jump(block->successors.items[0]) == target || past_jump(block->successors.items[1]) == target);
}

/* Whether a test just before or just after this one leads where that side does, as the parts of an `and` do. */
static bool shares_way_out(const IrBlock *block, unsigned side) {
    const IrBlock *out = past_jump(block->successors.items[side]), *on = block->successors.items[!side];
    return (on->predecessors.count == 1 && branches_to(on, out)) ||
           (block->predecessors.count == 1 && branches_to(block->predecessors.items[0], out));
}

static const IrValue *without_casts(const IrValue *value) {
    while (value->op == IR_ZEXT || value->op == IR_SEXT || value->op == IR_TRUNC) value = value->args[0];
    return value;
}

/* Whether that side replaces the number by a constant close to the limit, as `if X > 64 then X := 64` does. */
static bool clamps(const IrBlock *block, unsigned side) {
    const IrValue *limit = block->last->args[0]->args[1];
    const IrBlock *arm = block->successors.items[side], *join = past_jump(block->successors.items[side]);
    const IrValue *first = arm->first->op == IR_STORE && arm->first->next == arm->last ? arm->first : join->first;
    for (const IrValue *value = first; value->op == IR_PHI || value == arm->first; value = value->next) {
        if (value->op != IR_PHI && value->op != IR_STORE) break;
        const IrValue *given = value->op == IR_STORE ? value->args[0] : *ir_phi_arg(value, arm == join ? block : arm);
        if (ir_is_constant(given) && ((limit->constant - given->constant) & ir_mask(given->width)) <= 1) return true;
    }
    return false;
}

/* K if that side fills the number up again, as `if Left = 0 then Left := K` does, and otherwise 0. */
static uint32_t refill(const IrBlock *block, unsigned side) {
    const IrValue *subject = block->last->args[0]->args[0];
    const IrBlock *arm = block->successors.items[side], *join = block->successors.items[!side];
    if (arm->last->op != IR_JUMP || arm->successors.items[0] != join) return 0;
    for (const IrValue *phi = join->first; phi->op == IR_PHI; phi = phi->next)
        if (*ir_phi_arg(phi, block) == subject && ir_is_constant(*ir_phi_arg(phi, arm)))
            return (*ir_phi_arg(phi, arm))->constant;
    return 0;
}

static bool asks_less(IrOp op) { return op == IR_ULT || op == IR_SLT; }

/* The share of the range that sets the flag, or 0 if the range is too long to tell. */
static float share_of_range(const IrValue *flag, Fact left, Fact right) {
    bool is_signed = flag->op == IR_SLT || flag->op == IR_SGE;
    Range range = flag->op == IR_EQ || flag->op == IR_NE ? fact_narrowest_range(left)
                  : is_signed                            ? left.as_signed
                                                         : left.as_unsigned;
    int64_t count = range.high - range.low + 1, limit = (is_signed ? right.as_signed : right.as_unsigned).low;
    if (count > LONGEST_SHORT_RANGE || count < 3 || !fact_is_constant(right)) return 0;
    if (flag->op == IR_EQ || flag->op == IR_NE) {
        float matches = limit ? MAX(1 / (float)count, LEAST_MATCH) : 0.4f;
        return flag->op == IR_EQ ? matches : 1 - matches;
    }
    float below = MIN(MAX((float)(limit - range.low) / (float)count, LEAST_GUESS), 1 - LEAST_GUESS);
    return asks_less(flag->op) ? below : 1 - below;
}

static float guess(const Facts *facts, const IrBlock *block) {
    const IrValue *flag = block->last->args[0];
    Fact left = facts_at(facts, flag->args[0], block), right = facts_at(facts, flag->args[1], block);
    bool orders = flag->op != IR_EQ && flag->op != IR_NE, has_limit = ir_is_constant(flag->args[1]);
    const IrValue *subject = without_casts(flag->args[0]);
    uint32_t period = !orders && ir_is(flag->args[1], 0) ? refill(block, flag->op == IR_NE) : 0;
    if (period > 2) {
        float empty = MAX(1 / (float)period, LEAST_GUESS);
        return flag->op == IR_EQ ? empty : 1 - empty;
    }
    /* `X >= 1` has become `X <> 0`. */
    bool may_be_bound =
        has_limit && (orders || (ir_is(flag->args[1], 0) && subject->op != IR_LOAD && subject->op != IR_AND &&
                                 subject->op != IR_RESULT && left.as_unsigned.high > 3));
    for (unsigned side = 0; side < 2; side++) {
        if (orders && has_limit && clamps(block, side)) return side ? 1 - CLAMPS : CLAMPS;
        if (!shares_way_out(block, side) || shares_way_out(block, !side)) continue;
        if (may_be_bound && (orders || (flag->op == IR_EQ) != side)) return side ? IN_BOUNDS : 1 - IN_BOUNDS;
        if (orders) return side ? IN_CHAIN : 1 - IN_CHAIN;
    }
    return subject->op == IR_AND && !orders ? 0 : share_of_range(flag, left, right);
}

bool opt_predict_branches(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    IR_FOR_BLOCKS (block, routine) {
        IrValue *branch = block->last;
        if (branch->op != IR_BRANCH || !ir_has(branch->args[0], IR_TRAIT_COMPARES) || ir_is_lopsided(branch)) continue;
        float share = guess(opt_facts(optimizer, routine), block);
        if (share > 0) ir_expect(branch, share);
    }
    return false;
}
