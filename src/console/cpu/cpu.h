/* The 6502 inside the 2A03. Two interpreters share these registers and cpu_alu.h. */
#pragma once

#include "console/console.h"

typedef struct {
    uint8_t a, x, y, s;
    bool carry, overflow, masks_irq, decimal;
    uint16_t result; /* Z is set when the low byte is 0, and N when bit 7 or 15 is. */
    uint16_t pc;
} Registers;

typedef struct {
    Registers registers;
    uint16_t instruction_pc;
    bool nmi_line, nmi_pending, irq_line;
    /* The lines are sampled as each cycle ends, and an instruction acts on its last sample but one. */
    bool interrupt_sampled, interrupt_polled;
} Cpu;

/* One instruction or interrupt entry, a bus cycle at a time. */
void cpu_step(Console *console);
void cpu_reset(Console *console);
/* Runs instructions for as long as they touch only memory and no event is near. It may run none. */
void cpu_run_fast(Console *console);
