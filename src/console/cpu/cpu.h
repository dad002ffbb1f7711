/* The 6502 inside the 2A03. Two interpreters share this state and cpu_alu.h. */
#pragma once

#include "console/console.h"
#include "console/cpu/cpu_alu.h"

enum { VECTOR_NMI = 0xFFFA, VECTOR_RESET = 0xFFFC, VECTOR_IRQ = 0xFFFE };

typedef struct {
    Registers registers;
    uint16_t instruction_pc;
    bool nmi_line, nmi_pending, irq_line;
    /* The lines are sampled as each cycle ends. What counts is the sample before an instruction's last cycle. */
    bool interrupt_sampled, interrupt_polled;
} Cpu;

/* One instruction or interrupt entry, a bus cycle at a time. */
void cpu_step(Console *console);
void cpu_reset(Console *console);
/* Runs instructions for as long as they touch only memory and no event, trap or `last_cycle` is near. It may run
 * none. */
void cpu_run_fast(Console *console, int64_t last_cycle);
