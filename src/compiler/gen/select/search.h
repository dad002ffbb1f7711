/* Chooses instructions and registers together, by a beam search along one block. */
#pragma once

#include <string.h>

#include "compiler/gen/select/rules.h"

/* Tells the machine what is live in the block. */
void search_prepare(Machine *machine, const IrBlock *block);
/* Leaves in `beam` the cheapest ways through the block from that state, best first. */
void search_block(Machine *machine, const IrBlock *block, Cpu entry, uint32_t width, Beam *beam);

/* Tells the machine what is live on the edge. */
void search_prepare_edge(Machine *machine, const IrBlock *from, const IrBlock *to);
/* The state in which an exit of `from` leaves along the edge, with nothing dead in it. */
Cpu search_along_edge(const Machine *machine, Cpu exit, const IrBlock *from, const IrBlock *to);
/* Changes the names on the edge to those of `to`'s phis, or back. */
Cpu search_rename(const Machine *machine, Cpu cpu, const IrBlock *from, const IrBlock *to, bool forwards);
/* Moves from one state on the edge to another. The cost is infinite if it cannot be done. */
State search_reconcile(Machine *machine, Cpu from, Cpu to);

static inline bool cpu_equal(const Cpu *a, const Cpu *b) { return !memcmp(a, b, sizeof *a); }
static inline unsigned cpu_count_held(Cpu cpu) {
    return (unsigned)((cpu.registers[REG_A] != 0) + (cpu.registers[REG_X] != 0) + (cpu.registers[REG_Y] != 0));
}
