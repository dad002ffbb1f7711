/* Runs a program a little way ahead on a copy of its registers and RAM, to learn what it would do with a value.
 * It stops at anything that it cannot foresee: a hardware register, an interrupt instruction, an odd opcode. */
#pragma once

#include "console/probe.h"

enum { LOOKAHEAD_NEVER = INT32_MAX };

typedef struct {
    int steps;           /* Until it is back where it began, having touched no register; or LOOKAHEAD_NEVER. */
    bool tests_variable; /* On the way it read RAM that it had not written. */
} LoopTrial;

typedef struct {
    unsigned registers; /* Those that the first instruction to use any of them reads, or 0. */
    int stored_at;      /* If that instruction is a store, its address; else -1. */
} FirstUse;

/* For an observer of a read by the instruction at `pc`: supposes that the read gives `value`. */
LoopTrial lookahead_loop(const Console *console, uint16_t pc, uint8_t value);
/* Whether the value that the instruction at `pc` is reading is compared, or later read from a register. */
bool lookahead_uses_read(const Console *console, uint16_t pc);

typedef enum { WAITS_NOT, WAITS_FOR_NOTHING, WAITS_FOR_VARIABLE } Waiting;
/* Whether the code at `pc` comes round for ever in the same state, and whether it tests RAM on the way. */
Waiting lookahead_wait(const Console *console, uint16_t pc);
/* The lowest address in such a loop. */
uint16_t lookahead_loop_start(const Console *console, uint16_t pc);
/* How the code at `pc` first uses any of `registers` (CPU_A, CPU_X, CPU_Y) that it has not written. */
FirstUse lookahead_first_use(const Console *console, uint16_t pc, unsigned registers);
