/* nespas interpret: runs a console program's IR, to tell a fault of the front end from one of a pass. */
#include <stdio.h>

#include "compiler/driver/pass_checker.h"
#include "tools/cli/build/build_options.h"

static const uint64_t STEP_LIMIT = 2000000000;

static const Option own_options[] = {
    {"check-passes", 0, NULL, "verify and run the IR after every pass, and name the first that breaks it"},
    {"show-ir", 0, NULL, "with that, print the IR before and after the pass at fault"},
    {0}};

static int check_passes(Invocation *invocation, IrProgram *program, OptLevel level, IrRun *run) {
    Arena scratch = arena_split(invocation->arena), checking = arena_split(invocation->arena);
    OptBudget budget = {0};
    OptOptions options = {.level = level, .budget = &budget};
    PassChecker checker = {.keeps_ir = option_given(invocation, "show-ir")};
    pass_checker_start(&checker, program, STEP_LIMIT, &options.watcher, invocation->arena, checking);
    if (!checker.fault) opt_program(program, options, scratch);
    *run = checker.expected;
    if (!checker.fault) return STATUS_DONE;
    if (checker.keeps_ir)
        printf("; before\n%s\n; after\n%s", text_string(&checker.ir_before), text_string(&checker.ir_after));
    diag_add_file(invocation->diags, DIAG_INTERPRETER_STOPPED, invocation->operands.items[0], "%s", checker.fault);
    return STATUS_FAULT;
}

static int run_interpret(Invocation *invocation) {
    CompileOptions options;
    if (!build_options_read(invocation, invocation->operands.items[0], &options)) return STATUS_MISUSE;
    IrProgram *program = compile_to_ir(invocation->arena, invocation->diags, &options);
    build_apply_werror(invocation);
    if (!program || invocation->diags->error_count) return command_report(invocation->diags);
    IrRun run;
    if (!option_given(invocation, "check-passes"))
        run = ir_interpret(program, STEP_LIMIT, invocation->arena);
    else if (check_passes(invocation, program, options.level, &run))
        return STATUS_FAULT;
    fwrite(run.output.data, 1, run.output.size, stdout);
    if (run.outcome != IR_RUN_ENDED)
        diag_add(invocation->diags, DIAG_INTERPRETER_STOPPED, program->origins.items[run.fault_origin].span, "%s",
                 run.fault ? run.fault : "the program is still running at the interpreter's limit");
    return run.exit_status;
}

const Command interpret_command = {
    .name = "interpret",
    .operands = "SOURCE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a console program without making 6502 code, to test the compiler",
    .example = "nespas interpret hello.pas -O2 --check-passes",
    .options = {own_options, build_options},
    .run = run_interpret,
};
