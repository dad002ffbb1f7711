/* Runs a program a little way ahead on a copy of its registers and RAM, to learn what it would do with a value.
 * It stops at anything that it cannot foresee: a hardware register, an interrupt instruction, an odd opcode. */
#pragma once

#include "console/machine.h"

enum { LOOKAHEAD_NEVER = INT32_MAX };

typedef struct {
    int steps;           /* Until it is back where it began, having touched no register; or LOOKAHEAD_NEVER. */
    bool tests_variable; /* On the way it read RAM that it had not written. */
} LoopTrial;

/* For an observer of a read by the instruction at `pc`: supposes that the read gives `value`. */
LoopTrial lookahead_loop(const Console *console, uint16_t pc, uint8_t value);
/* Which of `registers` (CPU_A, CPU_X, CPU_Y) the code at `pc` reads before it has written them. */
unsigned lookahead_registers_read(const Console *console, uint16_t pc, unsigned registers);
