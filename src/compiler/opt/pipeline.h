/* The optimiser as a whole: from what lowering makes to the byte IR that the code generator takes. */
#pragma once

#include "compiler/opt/passes.h"

/* If set, `after_pass` is called after each pass that changed something. `routine` is NULL for a pass over the
 * program. */
typedef struct {
    void (*after_pass)(void *context, const char *pass, IrRoutine *routine);
    void *context;
} OptWatcher;

/* When a program on a board with banks gets them. Saves to flash force them, and so do constants that own one. */
typedef enum { OPT_BANKS_IF_LARGE, OPT_BANKS_ALWAYS, OPT_BANKS_IF_FORCED } OptBanks;

/* The share of its purchases that a program gives up, if that lets it do without banks. */
#define OPT_SHARE_FOR_NO_BANKS 0.5f

typedef struct {
    OptLevel level;
    OptBudget *budget;
    OptBanks banks;
    unsigned bank_caution; /* From 0 to MOST_BANK_CAUTION: how little to trust estimates of size in filling banks. */
    OptWatcher watcher;
} OptOptions;

static inline OptLevel opt_level_of(const IrRoutine *routine, OptLevel asked) {
    return routine->context != IR_CONTEXT_MAIN && routine->program->hurries_interrupts ? OPT_SPEED : asked;
}

/* A program that is estimated at this many times its ROM is not worth the time that it would take to optimise. */
enum { OPT_HOPELESS_ROMS = 3 };

/* False if the program is hopelessly large. It is then left half done. */
bool opt_program(IrProgram *program, OptOptions options, Arena scratch);
