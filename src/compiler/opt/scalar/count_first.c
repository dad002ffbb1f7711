/* A countdown is stepped before it is tested, since the step sets the flags for nothing.
 *
 *     if Left = 0 then Left := 8;  dec(Left)          ->          dec(Left);  if Left < 0 then Left := 7
 *     if Wait > 0 then dec(Wait) else Wait := 30      ->          dec(Wait);  if Wait < 0 then Wait := 30
 *
 * A byte of at most 128 is zero exactly when one less has its sign set. Nothing else may want the old value. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

typedef struct {
    IrValue *flag, *step;
    IrValue *phi; /* If the step comes after the ways have joined. */
} Countdown;

static bool is_step_down(const IrValue *value) { return value->op == IR_ADD && ir_is(value->args[1], UINT8_MAX); }

static bool joins_only_constants(const IrValue *phi, const IrValue *count) {
    for (uint32_t i = 0; i < phi->arg_count; i++)
        if (phi->args[i] != count && !ir_is_constant(phi->args[i])) return false;
    return true;
}

static bool find_countdown(IrUses uses, const IrBlock *block, Countdown *found) {
    IrValue *flag = ir_branch_flag(block);
    if (!flag || (flag->op != IR_EQ && flag->op != IR_NE) || !ir_is(flag->args[1], 0) || flag->block != block ||
        ir_uses_of(uses, flag)->count != 1)
        return false;
    const IrUseList *users = ir_uses_of(uses, flag->args[0]);
    if (flag->args[0]->op != IR_PHI || users->count != 2) return false;
    IrUse use = users->items[users->items[0].user == flag];
    *found = (Countdown){flag, use.user, NULL};
    if (use.user->op == IR_PHI) {
        const IrUseList *later = ir_uses_of(uses, use.user);
        if (later->count != 1 || !joins_only_constants(use.user, flag->args[0])) return false;
        *found = (Countdown){flag, later->items[0].user, use.user};
    }
    return is_step_down(found->step) && ir_dominates(block, ir_use_block(use)) && use.user->block != block;
}

static void step_first(IrRoutine *routine, Countdown countdown) {
    IrValue *flag = countdown.flag, *count = ir_resolved(flag->args[0]), *phi = countdown.phi;
    IrBuilder builder = ir_builder_before(routine, flag);
    IrValue *less = ir_binary_constant(&builder, IR_ADD, count, UINT8_MAX);
    flag->op = flag->op == IR_EQ ? IR_SLT : IR_SGE;
    flag->args[0] = less;
    for (uint32_t i = 0; phi && i < phi->arg_count; i++)
        phi->args[i] = ir_is_constant(phi->args[i]) ? ir_constant(routine, 8, phi->args[i]->constant - 1) : less;
    if (phi) phi->span = 0;
    ir_replace(countdown.step, phi ? phi : less);
}

bool opt_count_first(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    ARRAY(Countdown) countdowns = {0};
    IR_FOR_BLOCKS (block, routine) {
        Countdown found;
        if (find_countdown(uses, block, &found) &&
            facts_at(opt_facts(optimizer, routine), found.flag->args[0], block).as_unsigned.high <= 128)
            ARRAY_PUSH(&scratch, &countdowns, found);
    }
    ARRAY_FOR (countdown, &countdowns) step_first(routine, *countdown);
    if (countdowns.count) ir_resolve_all(routine);
    return countdowns.count;
}
