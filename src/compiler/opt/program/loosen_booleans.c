/* A function whose callers only ask whether its result is zero need not make a 1 of a byte that is not.
 *
 *     Result := Flags and 4 <> 0          ->          Result := Flags and 4
 *
 * Every call is known, and each compares the result with zero and does nothing else with it. */

#include "compiler/opt/passes.h"

static bool only_tests(const IrValue *user) {
    return (user->op == IR_EQ || user->op == IR_NE) && ir_is(user->args[1], 0);
}

static void loosen(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    IR_FOR_BLOCKS (block, routine) {
        if (block->last->op != IR_RETURN || block->last->args[0]->op != IR_ZEXT) continue;
        const IrValue *flag = block->last->args[0]->args[0];
        if (flag->op == IR_NE && ir_is(flag->args[1], 0) && flag->args[0]->width == 8)
            block->last->args[0] = flag->args[0];
    }
    opt_remove_dead_values(optimizer, routine, scratch);
}

void opt_loosen_booleans(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    bool *needs_exact_result = ARENA_ARRAY(&scratch, bool, program->routine_count);
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next)
                for (uint32_t i = 0; i < value->arg_count; i++)
                    if (value->args[i]->op == IR_RESULT && !only_tests(value))
                        needs_exact_result[value->args[i]->args[0]->callee->id] = true;
    IR_FOR_ROUTINES (routine, program)
        if (routine->results.count == 1 && routine->results.items[0] == 8 && !needs_exact_result[routine->id])
            loosen(optimizer, routine, scratch);
}
