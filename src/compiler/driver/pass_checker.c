#include "compiler/driver/pass_checker.h"

#include <string.h>

#include "compiler/ir/checks/verify.h"
#include "compiler/ir/print.h"

static const char *find_fault(PassChecker *checker, IrRoutine *changed) {
    Arena scratch = checker->scratch;
    IR_FOR_ROUTINES (routine, checker->program) {
        const char *fault = !changed || routine == changed ? ir_verify(routine, scratch) : NULL;
        if (fault) return fault;
    }
    const IrRun *expected = &checker->expected;
    if (expected->outcome != IR_RUN_ENDED) return NULL;
    IrRun run = ir_interpret(checker->program, 8 * checker->step_limit, &scratch);
    if (run.outcome != IR_RUN_ENDED) return run.outcome == IR_RUN_FAULT ? run.fault : "the program no longer ends";
    return run.hardware_hash == expected->hardware_hash ? NULL : "the program's output changed";
}

static void check_pass(void *context, const char *pass, IrRoutine *routine) {
    PassChecker *checker = context;
    if (checker->fault) return;
    const char *fault = find_fault(checker, routine);
    if (fault)
        checker->fault = string_format(checker->ir_after.arena, "after %s%s%s: %s", pass, routine ? " on " : "",
                                       routine ? routine->name : "", fault);
    Text older = checker->ir_before;
    checker->ir_before = checker->ir_after;
    checker->ir_after = older;
    checker->ir_after.length = 0;
    if (checker->keeps_ir) ir_print_program(&checker->ir_after, checker->program);
}

void pass_checker_start(PassChecker *checker, IrProgram *program, uint64_t step_limit, OptWatcher *watcher, Arena *keep,
                        Arena scratch) {
    *checker = (PassChecker){.program = program,
                             .step_limit = step_limit,
                             .scratch = scratch,
                             .keeps_ir = checker->keeps_ir,
                             .ir_before = {.arena = keep},
                             .ir_after = {.arena = keep}};
    /* The interpreter sees all constants at once. */
    program->board = board_specs[0];
    checker->expected = ir_interpret(program, step_limit, keep);
    check_pass(checker, "lowering", NULL);
    *watcher = (OptWatcher){check_pass, checker};
}
