/* The optimiser as a whole: from what lowering makes to the byte IR that the code generator takes. */
#pragma once

#include "compiler/opt/passes.h"

typedef struct {
    OptLevel level;
    int32_t spare_bytes; /* The most ROM to spend on speed. */
    /* If set, it is called after each pass that changed something. `routine` is NULL for a pass over the program. */
    void (*after_pass)(void *context, const char *pass, IrRoutine *routine);
    void *context;
    bool needs_banks;      /* Otherwise the program gets them only if it seems too large without. */
    unsigned bank_caution; /* From 0 to MOST_BANK_CAUTION: how little to trust estimates of size in filling banks. */
} OptOptions;

/* With splits, VBlank has no room for slow code, so interrupts are then compiled for speed at every level. */
static inline OptLevel opt_level_of(const IrRoutine *routine, OptLevel asked) {
    return routine->context != IR_CONTEXT_MAIN && routine->program->splits.count ? OPT_SPEED : asked;
}

/* A program that is estimated at this many times its ROM is not worth the time that it would take to optimise. */
enum { OPT_HOPELESS_ROMS = 3 };

/* False if the program is hopelessly large. It is then left half done. */
bool opt_program(IrProgram *program, OptOptions options, Arena scratch);
