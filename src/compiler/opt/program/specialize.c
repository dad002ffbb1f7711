/* Gives a routine a copy for those of its callers that agree on something that the others do not.
 *
 *     Dice(8); Dice(8); Dice(Sides)          ->          Dice8; Dice8; Dice(Sides)
 *
 * This pass only makes the copy, which does the same as the original. opt_number_pointers and opt_narrow_program then
 * find that its arguments are constant, or narrow, or always point into the same object. */
#include <string.h>

#include "compiler/ir/clone.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/program/call_context.h"

enum { MOST_GROUPS = 12 };

typedef struct {
    CallContext context;
    IrValues calls;
    float frequency;
} Group;

typedef ARRAY(Group) Groups;

static bool can_copy(const IrRoutine *routine) {
    return routine->call_count > 1 && routine->parameters.count && !routine->is_recursive && !routine->is_idle &&
           !routine->meter && !routine->is_beside_saves && !routine->selects_own_banks &&
           !routine->is_called_by_assembly && routine->context == IR_CONTEXT_MAIN;
}

static void group_calls(IrRoutine *caller, Groups *by_callee, Arena *keep, Arena scratch) {
    Facts facts = {0};
    IR_FOR_BLOCKS (block, caller)
        for (IrValue *call = block->first; call; call = call->next) {
            if (call->op != IR_CALL || !can_copy(call->callee)) continue;
            if (!facts.of_value) facts = facts_analyze(caller, &scratch);
            CallContext context = call_context_of(call, &facts);
            Groups *groups = &by_callee[call->callee->id];
            uint32_t at = 0;
            while (at < groups->count && memcmp(&groups->items[at].context, &context, sizeof context) != 0) at++;
            if (at == MOST_GROUPS) continue;
            if (at == groups->count) ARRAY_PUSH(keep, groups, (Group){.context = context});
            ARRAY_PUSH(keep, &groups->items[at].calls, call);
            groups->items[at].frequency += caller->frequency * block->frequency;
        }
}

/* What all the calls agree on needs no copy. */
static CallContext common_context(const Groups *groups) {
    CallContext common = groups->items[0].context;
    ARRAY_FOR (group, groups)
        for (unsigned i = 0; i < MIN(common.callee->parameters.count, (uint32_t)MOST_KNOWN_ARGUMENTS); i++) {
            common.facts[i] = fact_either(common.facts[i], group->context.facts[i]);
            if (common.pointees[i] != group->context.pointees[i]) common.pointees[i] = NULL;
        }
    return common;
}

static void specialize(Optimizer *optimizer, IrRoutine *routine, const Groups *groups, Arena scratch) {
    Predictor predictor = {.arena = &scratch};
    CallContext common = common_context(groups);
    Saving anyway = call_context_saving(&predictor, &common);
    uint32_t calls_left = routine->call_count;
    ARRAY_FOR (group, groups) {
        Saving saving = call_context_saving(&predictor, &group->context);
        float bytes = size_of_blocks(routine->blocks) - saving.bytes;
        if (group->calls.count == calls_left || saving.cycles <= anyway.cycles ||
            !opt_buy(optimizer, (saving.cycles - anyway.cycles) * group->frequency, MAX(bytes, 1)))
            continue;
        IrRoutine *copy = ir_clone_routine(routine, scratch);
        ARRAY_FOR (call, &group->calls) (*call)->callee = copy;
        calls_left -= group->calls.count;
    }
}

void opt_specialize(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    if (optimizer->level != OPT_SPEED) return;
    Groups *by_callee = ARENA_ARRAY(&scratch, Groups, program->routine_count);
    IR_FOR_ROUTINES (routine, program) group_calls(routine, by_callee, program->arena, scratch);
    /* Callees go first, so that the copy of a caller already calls the right copies. */
    for (uint32_t i = 0, count = program->routines.count; i < count; i++) {
        IrRoutine *routine = program->routines.items[i];
        if (by_callee[routine->id].count > 1) specialize(optimizer, routine, &by_callee[routine->id], scratch);
    }
}
