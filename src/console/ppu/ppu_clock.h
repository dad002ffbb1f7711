/* How the rest of the console drives the PPU. */
#pragma once

#include "console/machine.h"

/* Where in the CPU's cycle the PPU is wanted. */
typedef enum { PHASE_READ, PHASE_WRITE, PHASE_END } CyclePhase;

void ppu_power_on(Console *console);
/* Runs to that point of the CPU's present cycle. It never goes back. */
void ppu_catch_up(Console *console, CyclePhase phase);
/* For puppet.c. */
void ppu_hasten_delayed_effects(Console *console);
int64_t ppu_last_cycle_of_vblank(const Console *console);
/* The first CPU cycle by whose end the frame, the NMI line or the MMC3's IRQ line may have changed. */
int64_t ppu_next_event(const Console *console);
/* The first CPU cycle in which $2002 may read differently. */
int64_t ppu_next_status_change(Console *console);

/* The PPU must have caught up. */
uint8_t ppu_read_register(Console *console, unsigned index);
void ppu_write_register(Console *console, unsigned index, uint8_t value);
/* Stores a whole OAM DMA, unless the PPU could be drawing within that many CPU cycles. */
bool ppu_fill_oam(Console *console, const uint8_t *bytes, unsigned cpu_cycles);
void ppu_set_oam(Ppu *ppu, uint8_t index, uint8_t value);
