/* Replaces a short loop by a copy of its body for each trip. The gain is less the branch than what folds once the
 * counter is a constant: indexes become addresses and table entries become operands.
 *
 *     for I := 0 to 2 do S := S + W[I]          ->          S := S + 7;  S := S + 5;  S := S + 9
 *
 * The count is exact, also in `for X := N - 1 to N + 1`, so the counter's test is settled in each copy. The copies keep
 * the loop's other exits. */
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/loops/foresee.h"
#include "compiler/opt/passes.h"

enum { MOST_TRIPS = 32 };
static const float LEAST_GAIN = 0.17f, LARGE_LEAST_GAIN = 0.3f, SMALL_BYTES = 200, LARGEST_BYTES = 1400;
/* Where this much of a loop folds, what is left no longer competes for registers, which no foresight counts. */
static const float FREEING_GAIN = 0.4f, FREEING_FACTOR = 2;

typedef struct {
    const IrLoop *loop;
    IrBlock *preheader, *latch, *test, *exit;
    uint32_t trips;
} Plan;

static bool is_worth_unrolling(Optimizer *optimizer, const IrRoutine *routine, const IrLoop *loop,
                               const Counter *counter, ForeseenValue *notes) {
    float bytes = size_of_blocks(loop->blocks);
    if (bytes > LARGEST_BYTES) return false;
    Foresight sight = foresee_unrolling(loop, counter, counter_span(counter), notes);
    float growth = sight.bytes - bytes - 2, gain = sight.saved_cycles / MAX(cycles_of_blocks(loop->blocks), 1),
          saved = (gain >= FREEING_GAIN ? FREEING_FACTOR : 1) * sight.saved_cycles * routine->frequency;
    return growth <= 0 || (gain >= (growth > SMALL_BYTES ? LARGE_LEAST_GAIN : LEAST_GAIN) && !sight.has_call &&
                           growth <= LARGEST_BYTES && opt_buy(optimizer, saved, growth));
}

/* Puts a copy of the body between `from` and the loop. Returns the block that leads to the loop now. */
static IrBlock *peel(IrCloner *cloner, const Plan *plan, IrBlock *from, bool is_last) {
    const IrLoop *loop = plan->loop;
    IrBlock *header = loop->header, *latch = plan->latch;
    ir_clone_blocks(cloner, loop->blocks);
    ir_enter_copy(cloner, from, header);
    IrBlock *top = ir_cloned_block(cloner, header), *bottom = ir_cloned_block(cloner, latch);
    ir_cloned_block(cloner, plan->test)->last->args[0] =
        ir_constant(cloner->into, 1, (plan->test->successors.items[0] == plan->exit) == is_last);
    top->loop_bound = 0;
    top->loop_trips = 0;
    ir_redirect(cloner->into, bottom, top, header, latch);
    for (IrValue *phi = header->first; phi->op == IR_PHI; phi = phi->next)
        *ir_phi_arg(phi, bottom) = ir_cloned(cloner, *ir_phi_arg(phi, bottom));
    ir_cloner_forget(cloner, loop->blocks);
    return bottom;
}

bool opt_unroll_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    ForeseenValue *notes = foresee_notes(routine, &scratch);
    bool *must_wait = ARENA_ARRAY(&scratch, bool, routine->blocks.count);
    ARRAY(Plan) plans = {0};
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        if (must_wait[(*loop)->header->order] || !counter_of(routine, *loop, &counter) || !counter_span(&counter) ||
            counter_span(&counter) > MOST_TRIPS || !is_worth_unrolling(optimizer, routine, *loop, &counter, notes))
            continue;
        ARRAY_PUSH(
            &scratch, &plans,
            (Plan){*loop, ir_preheader(*loop), ir_latch(*loop), counter.block, counter.exit, counter_span(&counter)});
        for (const IrLoop *outer = (*loop)->parent; outer; outer = outer->parent)
            must_wait[outer->header->order] = true;
    }
    if (!plans.count) return false;
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    /* The last copy's test always leaves, which makes the loop itself unreachable. */
    ARRAY_FOR (plan, &plans) {
        IrBlock *from = plan->preheader;
        for (uint32_t trip = 0; trip < plan->trips; trip++) from = peel(&cloner, plan, from, trip + 1 == plan->trips);
    }
    ir_cloner_repair(&cloner, scratch);
    return true;
}
