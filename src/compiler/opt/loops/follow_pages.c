/* The high byte of a wide counter seldom changes. What a loop adds to it, such as the page of each array that it
 * indexes, becomes a variable of its own.
 *
 *     Page := hi(I) + hi(@A), on every trip          ->          if lo(I) has carried then inc(Page)
 *
 * The high byte grows by exactly the carry, so each sum with something that the loop does not change does too. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/passes.h"

static const float SUM_CYCLES = 9, STEP_BYTES = 2;

typedef struct {
    IrValue *high, *next;
    IrBlock *preheader;
    IrValues sums;
} Plan;

/* The `high + 0 + carry` that every way back gives the phi, or NULL. */
static IrValue *carried_step(const IrLoop *loop, const IrValue *high, IrUses uses) {
    IrValue *next = NULL;
    for (uint32_t i = 0; i < high->arg_count; i++) {
        if (!ir_loop_holds(loop, loop->header->predecessors.items[i])) continue;
        if (next && next != high->args[i]) return NULL;
        next = high->args[i];
    }
    bool is_carried = next && next->op == IR_ADC && next->args[0] == high && ir_is(next->args[1], 0) &&
                      next->args[2]->op == IR_CARRY && next->previous == next->args[2] && !ir_carry_out(next);
    return is_carried && next->block->loop == loop && ir_uses_of(uses, next->args[2])->count == 1 ? next : NULL;
}

/* An increment leaves no carry, but a zero tells the same. */
static IrValue *wraps(IrBuilder *builder, IrValue *carry) {
    IrValue *low = carry->args[0];
    bool is_increment = low->op == IR_ADC && ir_is_constant(low->args[1]) && ir_is_constant(low->args[2]) &&
                        low->args[1]->constant + low->args[2]->constant == 1;
    return is_increment ? ir_binary_constant(builder, IR_EQ, low, 0) : carry;
}

static void apply(IrRoutine *routine, const Plan *plan, Arena scratch) {
    IrBlock *header = plan->high->block;
    IrValues phis = {0}, stepped = {0};
    ARRAY_PUSH(&scratch, &phis, plan->high);
    ARRAY_FOR (each, &plan->sums) {
        IrValue *sum = *each, *phi = ir_phi(routine, header, 8, sum->origin);
        IrBuilder before = ir_builder_before(routine, plan->preheader->last);
        *ir_phi_arg(phi, plan->preheader) =
            ir_binary(&before, IR_ADD, *ir_phi_arg(plan->high, plan->preheader), sum->args[sum->args[0] == plan->high]);
        ir_replace(sum, phi);
        ARRAY_PUSH(&scratch, &phis, phi);
    }
    IrBuilder builder = ir_builder_before(routine, plan->next);

    IrBlock *block = builder.block;
    Fork fork = fork_open(&builder, wraps(&builder, plan->next->args[2]));
    ir_expect(block->last, IR_SELDOM);
    ARRAY_FOR (phi, &phis) ARRAY_PUSH(&scratch, &stepped, ir_binary_constant(&builder, IR_ADD, *phi, 1));
    for (uint32_t i = 0; i < phis.count; i++) {
        IrValue *phi = phis.items[i], *next = fork_close(&builder, fork, stepped.items[i], phi);
        for (uint32_t at = 0; at < phi->arg_count; at++)
            if (!phi->args[at]) phi->args[at] = next;
        if (!i) ir_replace(plan->next, next);
    }
}

static bool follow_one(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    ARRAY_FOR (each, &routine->loops) {
        const IrLoop *loop = *each;
        for (IrValue *high = loop->header->first; ir_preheader(loop) && high->op == IR_PHI; high = high->next) {
            Plan plan = {high, carried_step(loop, high, uses), ir_preheader(loop), {0}};
            ARRAY_FOR (use, ir_uses_of(uses, high)) {
                IrValue *sum = use->user;
                if (plan.next && sum->op == IR_ADD && ir_loop_holds(loop, sum->block) &&
                    ir_is_invariant(loop, sum->args[!use->position]) &&
                    opt_buy(optimizer, SUM_CYCLES * routine->frequency * sum->block->frequency, STEP_BYTES))
                    ARRAY_PUSH(&scratch, &plan.sums, sum);
            }
            if (!plan.sums.count) continue;
            apply(routine, &plan, scratch);
            ir_resolve_all(routine);
            return true;
        }
    }
    return false;
}

bool opt_follow_pages(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    enum { MOST_COUNTERS = 24 };
    unsigned count = 0;
    while (routine->loops.count && count < MOST_COUNTERS && follow_one(optimizer, routine, scratch)) count++;
    return count;
}
