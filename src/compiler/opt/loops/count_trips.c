/* Gives each loop its bound, for the VBlank proof, and its usual number of trips, for the estimates.
 *
 *     for I := 0 to N do ..., with N at most 31          ->          bound 32
 *
 * A bound comes from a test that every trip makes, on a counter that cannot wrap past it. It only ever falls, and a
 * pass that copies or reshapes a loop keeps it true. */
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/passes.h"

static const float MOST_TRIPS_EXPECTED = 24;

/* In a loop of two trips the counter's next value folds to a constant, which leaves no induction to find. */
static bool ends_on_second_trip(const IrLoop *loop) {
    const IrBlock *latch = ir_latch(loop);
    for (const IrBlock *block = latch; block; block = block == loop->header ? NULL : block->dominator) {
        const IrValue *flag = ir_branch_flag(block);
        if (!flag || !ir_has(flag, IR_TRAIT_COMPARES) || !ir_is_constant(flag->args[1])) continue;
        const IrValue *phi = flag->args[0];
        if (phi->op != IR_PHI || phi->block != loop->header) continue;
        const IrValue *next = *ir_phi_arg(phi, latch);
        if (!ir_is_constant(next)) continue;
        bool is_set = ir_evaluate(flag->op, phi->width, next->constant, flag->args[1]->constant, 0);
        if (!ir_loop_holds(loop, block->successors.items[!is_set])) return true;
    }
    return false;
}

bool opt_count_trips(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    if (!routine->loops.count) return false;
    bool changed = opt_add_preheaders(optimizer, routine, scratch);
    Facts facts = {0};
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        IrBlock *header = (*loop)->header;
        if (ends_on_second_trip(*loop)) header->loop_bound = 2;
        if (!counter_of(routine, *loop, &counter)) continue;
        if (!counter.trips && !facts.of_value)
            facts = changed ? facts_analyze(routine, &scratch) : *opt_facts(optimizer, routine);
        uint32_t bound = counter_bound(&counter, *loop, &facts);
        if (!bound) continue;
        header->loop_bound = header->loop_bound ? MIN(header->loop_bound, bound) : bound;
        float trips = counter_span(&counter) && counter.is_only_exit ? (float)bound
                                                                     : MIN(((float)bound + 1) / 2, MOST_TRIPS_EXPECTED);
        header->loop_trips = header->loop_trips > 0 ? MIN(header->loop_trips, trips) : trips;
    }
    return changed;
}
