/* A loop with a branch that goes the same way on every trip becomes two loops, with the branch before them.
 *
 *     for ... do if Flip then A else B          ->          if Flip then for ... do A else for ... do B
 *
 * The condition is a pure comparison of values from outside the loop, so it can be asked early, even if the loop
 * would not have reached it. */
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

static const float TEST_CYCLES = 7, LEAST_GAIN = 0.06f, LARGEST_BYTES = 160;

static IrBlock *find_steady_branch(Optimizer *optimizer, const IrRoutine *routine, const IrLoop *loop) {
    if (loop->has_inner_loop || !ir_preheader(loop)) return NULL;
    ARRAY_FOR (block, &loop->blocks) {
        const IrValue *flag = ir_branch_flag(*block);
        if (!flag || !ir_has(flag, IR_TRAIT_COMPARES) || !ir_is_invariant(loop, flag->args[0]) ||
            !ir_is_invariant(loop, flag->args[1]))
            continue;
        float saved = TEST_CYCLES * ((*block)->frequency - ir_preheader(loop)->frequency),
              bytes = size_of_blocks(loop->blocks);
        if (saved >= LEAST_GAIN * cycles_of_blocks(loop->blocks) && bytes <= LARGEST_BYTES &&
            opt_buy(optimizer, saved * routine->frequency, bytes))
            return *block;
    }
    return NULL;
}

bool opt_unswitch_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    typedef struct {
        const IrLoop *loop;
        IrBlock *preheader, *fork;
    } Plan;
    ARRAY(Plan) plans = {0};
    ARRAY_FOR (loop, &routine->loops) {
        IrBlock *fork = find_steady_branch(optimizer, routine, *loop);
        if (fork) ARRAY_PUSH(&scratch, &plans, (Plan){*loop, ir_preheader(*loop), fork});
    }
    if (!plans.count) return false;
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    ARRAY_FOR (plan, &plans) {
        IrBlock *header = plan->loop->header, *other_way = ir_block_create(routine);
        IrValue *flag = plan->fork->last->args[0], *choice = plan->preheader->last;
        IrBuilder builder = ir_builder_before(routine, choice);
        ir_set_args(routine, choice, 1, (IrValue *[]){ir_binary(&builder, flag->op, flag->args[0], flag->args[1])});
        choice->op = IR_BRANCH;
        ir_emit(&(IrBuilder){routine, other_way, NULL, choice->origin}, IR_JUMP, 0, 0, NULL);
        ir_add_edge(routine, plan->preheader, other_way, NULL);
        ir_add_edge(routine, other_way, header, plan->preheader);
        ir_clone_blocks(&cloner, plan->loop->blocks);
        ir_enter_copy(&cloner, other_way, header);
        ir_cloned_block(&cloner, plan->fork)->last->args[0] = ir_constant(routine, 1, 0);
        plan->fork->last->args[0] = ir_constant(routine, 1, 1);
        ir_cloner_forget(&cloner, plan->loop->blocks);
    }
    ir_cloner_repair(&cloner, scratch);
    return true;
}
