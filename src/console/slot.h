/* The cartridge slot: it carries accesses to the board, and points the CPU's and the PPU's pages at the banks that the
 * board selects. */
#pragma once

#include "console/machine.h"

/* `memory` must have room for the cartridge. */
void slot_insert(Console *console, const Cartridge *cartridge);
/* Accesses from $4020 up that no page of memory takes. */
void slot_write(Console *console, uint16_t address, uint8_t value);
uint8_t slot_read(Console *console, uint16_t address);
/* Call after changing the board's registers, or the flash chip's mode. */
void slot_map(Console *console);
