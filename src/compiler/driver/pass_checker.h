/* Finds the pass that breaks a program, by verifying and interpreting it after each one. */
#pragma once

#include "compiler/ir/checks/interpret.h"
#include "compiler/opt/pipeline.h"

typedef struct {
    IrProgram *program;
    IrRun expected;
    uint64_t step_limit;
    Arena scratch;
    bool keeps_ir;            /* Set it before starting. */
    const char *fault;        /* The first, naming its pass; or NULL. */
    Text ir_before, ir_after; /* Of the pass at fault. */
} PassChecker;

/* Runs the program as it is, and sets `watcher` to check it. The checker keeps both arenas to itself. */
void pass_checker_start(PassChecker *checker, IrProgram *program, uint64_t step_limit, OptWatcher *watcher, Arena *keep,
                        Arena scratch);
