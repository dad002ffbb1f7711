/* The CPU's bus. Each call is one cycle, after any DMA that halts it. */
#pragma once

#include "console/ppu/ppu_clock.h"

/* Brings the PPU and the APU up to the end of this cycle, reads their interrupt lines and sets `next_event`. */
void bus_handle_events(Console *console);
/* What bus_read does for a register, or with an event near. */
uint8_t bus_read_slowly(Console *console, uint16_t address, BusKind kind);
void bus_write(Console *console, uint16_t address, uint8_t value, BusKind kind);

/* For dma.c: a read that no DMA can halt. The 2A03's own registers answer only while the CPU's address,
 * `cpu_address`, is among them, and then they answer to the low five bits of any address. */
uint8_t bus_read_unhalted(Console *console, uint16_t address, uint16_t cpu_address, BusKind kind);
/* Runs the DMAs that are due, with the CPU halted on a read of `address`. */
void dma_run(Console *console, uint16_t address);

static inline void bus_end_cycle(Console *console) {
    Cpu *cpu = &console->cpu;
    if (console->cycle >= console->next_event) bus_handle_events(console);
    cpu->interrupt_polled = cpu->interrupt_sampled;
    cpu->interrupt_sampled = cpu->nmi_pending | (cpu->irq_line & !cpu->registers.masks_irq);
}

static inline uint8_t bus_read(Console *console, uint16_t address, BusKind kind) {
    int32_t page = console->read_pages[address >> CPU_PAGE_BITS];
    if (page == NO_CELL || console->cycle + 1 >= console->next_event || console->watches_memory)
        return bus_read_slowly(console, address, kind);
    console->cycle++;
    bus_end_cycle(console);
    return console->data_bus = console->internal_bus = console->memory[page + (address & (CPU_PAGE_BYTES - 1))];
}
