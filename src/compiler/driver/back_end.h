/* One attempt: from lowered IR to a linked image, with its VBlank proof. */
#pragma once

#include "compiler/debug/debug.h"
#include "compiler/driver/plan.h"
#include "compiler/timing/vblank.h"

/* What stays the same from one attempt to the next. */
typedef struct {
    bool allows_unofficial_opcodes;
    bool keeps_ir;
    OptWatcher watcher;
    DebugRequest debug;
} BackEndOptions;

typedef struct {
    Image image;
    VblankProof vblank;
    Bytes optimized_ir; /* With keeps_ir: what the code generator was given. */
    const char *name;   /* From the `program` line, or NULL. */
    const StopPlan *stops;
} Compiled;

/* It uses up the program, in whose arena the result lives, and notes in the plan's budget what it has bought.
 * Anything but ATTEMPT_FITS comes with a diagnostic. */
Outcome back_end_run(IrProgram *program, Plan *plan, BackEndOptions options, Compiled *compiled, Diags *diags,
                     Arena scratch);
