/* Gives `for` loops the cheapest ending that the 6502 has. The step comes before the test, and where it can, the
 * test is one that the step's own flags answer: `dex; bne`, `dex; bpl` or `inx; bpl`.
 *
 *     for I := 0 to 9 do A[I] := 0          ->          I := 118;  repeat (A - 118)[I] := 0;  inc(I) until I >= 128
 *
 * A `for` counter starts no further than its limit and reaches it by steps of one (ir_branch_counted). So the number
 * of trips is known on entry, and any test that counts the same will do. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/passes.h"

/* Restoring a shifted counter costs about four cycles, and the shift saves two a trip. */
static const float MOST_RESTORES_PER_TRIP = 0.3f;

typedef struct {
    IrRoutine *routine;
    const IrLoop *loop;
    Counter counter;
    Fact first, limit;
    IrUses uses;
} Shaper;

static bool is_part_of_test(const Shaper *shaper, const IrValue *user) {
    return user == shaper->counter.block->last->args[0] || user == shaper->counter.induction.next ||
           user == shaper->counter.induction.phi;
}

/* After the last trip the counter equals the limit, so it need not outlive its step. */
static void use_limit_after_exit(Shaper *shaper) {
    const Counter *counter = &shaper->counter;
    ARRAY_FOR (use, ir_uses_of(shaper->uses, counter->induction.phi)) {
        bool is_on_edge =
            use->user->op == IR_PHI && use->user->block == counter->exit && ir_use_block(*use) == counter->block;
        if (is_on_edge || (counter->exit->predecessors.count == 1 && ir_dominates(counter->exit, ir_use_block(*use))))
            use->user->args[use->position] = counter->limit;
    }
}

static bool is_index(IrUse use) {
    return ir_use_is_index(use) && !ir_is_indirect(use.user) && use.user->object->storage != IR_HARDWARE;
}
static bool adds_constant(IrUse use) { return use.user->op == IR_ADD && ir_is_constant(use.user->args[1]); }

/* How often the counter is used in a trip: as anything, and as something that a shift would not suit. */
static void weigh_uses(const Shaper *shaper, float *all, float *plain) {
    const Induction *induction = &shaper->counter.induction;
    for (int of_next = 0; of_next < 2; of_next++) {
        IrValue *value = of_next ? induction->next : induction->phi;
        ARRAY_FOR (use, ir_uses_of(shaper->uses, value)) {
            if (use->user->args[use->position] != value || is_part_of_test(shaper, use->user)) continue;
            float share = ir_use_block(*use)->frequency / shaper->loop->header->frequency;
            *all += share;
            if (of_next ? share > 0 : !is_index(*use) && !adds_constant(*use))
                *plain += of_next && ir_use_block(*use)->loop == shaper->loop ? MIN(share, 0.2f) : share;
        }
    }
}

static bool is_used_after(const Shaper *shaper, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(shaper->uses, value))
        if (!ir_loop_holds(shaper->loop, use->user->block)) return true;
    return false;
}

/* The loop's other variables step before the test too, so that the branch can go straight back to the top. */
static void step_others_early(const Shaper *shaper) {
    IrBlock *test = shaper->counter.block, *latch = ir_latch(shaper->loop);
    if (latch == test || latch->predecessors.count != 1 || latch->predecessors.items[0] != test) return;
    IR_FOR_VALUES (value, latch) {
        Induction induction;
        if (value->op == IR_ADD && value != shaper->counter.induction.next &&
            induction_of(shaper->loop, value->args[0], &induction) && induction.next == value &&
            !is_used_after(shaper, induction.phi))
            ir_move_before(value, test->last);
    }
}

static void set_test(Shaper *shaper, IrValue *next, IrOp comparison, IrValue *limit) {
    IrBlock *block = shaper->counter.block;
    IrBuilder builder = ir_builder_before(shaper->routine, block->last);
    if (!ir_dominates(next->block, block)) ir_move_before(next, block->last);
    block->last->args[0] = ir_binary(&builder, comparison, next, limit);
    block->last->is_counted = false;
    if (block->successors.items[0] == shaper->counter.exit) ir_swap_successors(block);
}

static IrValue *new_counter(Shaper *shaper, IrValue *first, int32_t step) {
    const Induction *induction = &shaper->counter.induction;
    IrValue *phi = ir_phi(shaper->routine, shaper->loop->header, first->width, induction->phi->origin);
    IrBuilder builder = ir_builder_before(shaper->routine, shaper->counter.block->last);
    phi->name = induction->phi->name;
    *ir_phi_arg(phi, ir_preheader(shaper->loop)) = first;
    return *ir_phi_arg(phi, ir_latch(shaper->loop)) = ir_binary_constant(&builder, IR_ADD, phi, (uint32_t)step);
}

/* Another byte that steps on every trip, and does not come round to where it was, can end the loop instead. */
static bool find_stand_in(const Shaper *shaper, uint32_t bound, Induction *other) {
    for (IrValue *phi = shaper->loop->header->first; bound && phi->op == IR_PHI; phi = phi->next) {
        if (phi == shaper->counter.induction.phi || phi->width != 8 || !induction_of(shaper->loop, phi, other) ||
            !ir_is_constant(other->step) || ir_is(other->step, 0))
            continue;
        const IrBlock *test = shaper->counter.block;
        bool is_at_hand = ir_dominates(other->next->block, test) || ir_dominates(test, other->next->block);
        if (is_at_hand && bound <= 256u >> trailing_zeros(other->step->constant)) return true;
    }
    return false;
}

static void count_down(Shaper *shaper, uint32_t bound) {
    const Counter *counter = &shaper->counter;
    IrBuilder before = ir_builder_before(shaper->routine, ir_preheader(shaper->loop)->last);
    IrValue *first = counter->induction.first,
            *distance = ir_binary(&before, IR_SUB, counter->step > 0 ? counter->limit : first,
                                  counter->step > 0 ? first : counter->limit);
    IrValue *trips = ir_binary_constant(
        &before, IR_ADD, ir_resize(&before, distance, bound && bound <= 256 ? 8 : distance->width, false), 1);
    Induction other;
    if (find_stand_in(shaper, bound, &other) && (ir_is_constant(trips) || abs(ir_signed(other.step->constant, 8)) == 1))
        set_test(shaper, other.next, IR_NE,
                 ir_is(other.step, 255)
                     ? ir_binary(&before, IR_SUB, other.first, trips)
                     : ir_binary(&before, IR_ADD, other.first, ir_binary(&before, IR_MUL, trips, other.step)));
    else
        set_test(shaper, new_counter(shaper, trips, -1), IR_NE, ir_constant(shaper->routine, trips->width, 0));
}

/* Counts up to 127, or down to 0, with the arrays' addresses moved to match. */
static void shift_counter(Shaper *shaper, int32_t shift) {
    const Induction *induction = &shaper->counter.induction;
    IrBuilder before = ir_builder_before(shaper->routine, ir_preheader(shaper->loop)->last);
    IrValue *next = new_counter(shaper, ir_binary_constant(&before, IR_ADD, induction->first, (uint32_t)shift),
                                shaper->counter.step),
            *phi = next->args[0];
    phi->least = (uint32_t)(MIN(shaper->first.as_unsigned.low, shaper->limit.as_unsigned.low) + shift);
    phi->least = shaper->counter.step > 0 ? phi->least : 0;
    phi->span = 127 - phi->least;
    set_test(shaper, next, IR_SGE, ir_constant(shaper->routine, 8, 0));
    ARRAY_FOR (use, ir_uses_of(shaper->uses, induction->phi)) {
        if (use->user->args[use->position] != induction->phi || !is_index(*use)) continue;
        use->user->args[use->position] = phi;
        use->user->offset -= shift;
    }
    IrBuilder top = ir_builder_before(shaper->routine, ir_block_body(shaper->loop->header));
    ir_replace(induction->phi, ir_binary_constant(&top, IR_ADD, phi, (uint32_t)-shift));
}

static void shape(Shaper *shaper, uint32_t bound, bool may_shift) {
    const Counter *counter = &shaper->counter;
    IrValue *phi = counter->induction.phi, *limit = counter->limit;
    use_limit_after_exit(shaper);
    step_others_early(shaper);
    float all = 0, plain = 0;
    weigh_uses(shaper, &all, &plain);
    if (all == 0) {
        count_down(shaper, bound);
        return;
    }
    int64_t low = MIN(shaper->first.as_unsigned.low, shaper->limit.as_unsigned.low),
            high = counter->step > 0 ? shaper->limit.as_unsigned.high : shaper->first.as_unsigned.high;
    bool is_unsigned = counter->comparison == IR_ULT, ends_by_itself = ir_is(limit, counter->step > 0 ? 255 : 1);
    if (phi->width == 8 && is_unsigned && ir_is_constant(limit) && !ends_by_itself && high <= 127) {
        int32_t shift = (counter->step > 0 ? 127 : 0) - (int32_t)limit->constant;
        if (!shift || (may_shift && plain <= MOST_RESTORES_PER_TRIP)) {
            shift_counter(shaper, shift);
            return;
        }
    }
    if (is_unsigned && low <= high) {
        phi->least = (uint32_t)low;
        phi->span = (uint32_t)(high - low);
    }
    IrBuilder before = ir_builder_before(shaper->routine, ir_preheader(shaper->loop)->last);
    set_test(shaper, counter->induction.next, IR_NE,
             ir_binary_constant(&before, IR_ADD, limit, (uint32_t)counter->step));
}

bool opt_shape_counters(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    if (!routine->loops.count) return false;
    Facts facts = facts_analyze(routine, &scratch);
    ARRAY(Shaper) shapers = {0};
    ARRAY_FOR (loop, &routine->loops) {
        Shaper shaper = {.routine = routine, .loop = *loop};
        if (!counter_of(routine, *loop, &shaper.counter) || !counter_is_for(&shaper.counter)) continue;
        shaper.first = facts_at(&facts, shaper.counter.induction.first, ir_preheader(*loop));
        shaper.limit = facts_at(&facts, shaper.counter.limit, ir_preheader(*loop));
        ARRAY_PUSH(&scratch, &shapers, shaper);
    }
    /* Inner loops come first. Each changes the uses of the counters around it. */
    ARRAY_FOR (shaper, &shapers) {
        Arena inner = scratch;
        if (!counter_of(routine, shaper->loop, &shaper->counter) || !counter_is_for(&shaper->counter)) continue;
        shaper->uses = ir_find_uses(routine, &inner);
        shape(shaper, shaper->loop->header->loop_bound, optimizer->level != OPT_NONE);
        ir_resolve_all(routine);
    }
    return shapers.count;
}
