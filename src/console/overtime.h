/* No real console has this. A debugging build is slower than its release, so a debugger lets the CPU work on while the
 * rest of the machine stands still, just before each frame ends, if the main program is not yet waiting. A
 * screen that loads in the dark gets none, and so takes as many frames as ever.
 *
 * An instruction is run as ever, and then the clock is put back. That is safe if it touched only memory and no event
 * fell due, since then nothing has seen the clock. Any other instruction, and all of an interrupt's, take real time. */
#pragma once

#include "console/console.h"

typedef struct {
    int64_t lent;      /* Cycles, since power-on. */
    int64_t most_lent; /* By the end of this frame. */
    int64_t starts_at; /* In this frame. */
    uint32_t frame;
} Overtime;

/* In place of cpu_step. */
void overtime_step(Console *console);
