/* A loop that picks between two fixed values by a fixed condition picks once, before it starts.
 *
 *     for ... do begin if Flip then D := -8 else D := 8; ... end          ->          D := ...;  for ... do ...
 *
 * The condition and both values are the same on every trip, and the arms do nothing else. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/passes.h"

/* The block by which that side of the fork enters `join`, if it does nothing on the way. */
static IrBlock *empty_way(IrBlock *fork, uint32_t side, const IrBlock *join) {
    IrBlock *arm = fork->successors.items[side];
    return arm == join                                                                                     ? fork
           : arm->first->op == IR_JUMP && arm->predecessors.count == 1 && arm->successors.items[0] == join ? arm
                                                                                                           : NULL;
}

static bool hoist_one(IrRoutine *routine) {
    IR_FOR_BLOCKS (join, routine) {
        const IrLoop *loop = join->loop;
        IrBlock *fork = join->dominator;
        if (!loop || join->predecessors.count != 2 || fork->loop != loop || fork->last->op != IR_BRANCH ||
            !ir_preheader(loop))
            continue;
        IrValue *flag = fork->last->args[0];
        IrBlock *taken = empty_way(fork, 0, join), *skipped = empty_way(fork, 1, join);
        if (!taken || !skipped || !ir_has(flag, IR_TRAIT_COMPARES) || !ir_is_invariant(loop, flag->args[0]) ||
            !ir_is_invariant(loop, flag->args[1]))
            continue;
        for (IrValue *phi = join->first; phi->op == IR_PHI; phi = phi->next) {
            if (!ir_is_invariant(loop, phi->args[0]) || !ir_is_invariant(loop, phi->args[1])) continue;
            IrValue *if_set = *ir_phi_arg(phi, taken), *if_clear = *ir_phi_arg(phi, skipped);
            IrBuilder builder = ir_builder_before(routine, ir_preheader(loop)->last);
            builder.origin = flag->origin;
            Fork choice = fork_open(&builder, ir_binary(&builder, flag->op, flag->args[0], flag->args[1]));
            IrValue *chosen = fork_close(&builder, choice, if_set, if_clear);
            chosen->name = phi->name;
            ir_replace(phi, chosen);
            ir_resolve_all(routine);
            return true;
        }
    }
    return false;
}

enum { MOST_CHOICES = 16 };

bool opt_hoist_choices(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    unsigned count = 0;
    while (count < MOST_CHOICES && (ir_analyze_flow(routine, scratch), hoist_one(routine))) count++;
    return count;
}
