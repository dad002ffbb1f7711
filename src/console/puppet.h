/* Drives a console's PPU and board with no CPU. The doctor replays a frame's accesses this way, with a fault mended,
 * to see what the fault did to the picture. Time only goes forwards, and is in CPU cycles since power-on. */
#pragma once

#include "console/console.h"

/* An access to a register of the PPU or the board. For a read, `value` is what was on the bus. */
void puppet_access(Console *console, int64_t cycle, uint16_t address, uint8_t value, bool writes);
/* Completes the last access now, although the PPU would take a few dots over it. */
void puppet_settle(Console *console);
/* Draws up to the end of that cycle. */
void puppet_wait(Console *console, int64_t cycle);
/* The last cycle of the VBlank that the console is in. */
int64_t puppet_end_of_vblank(const Console *console);

/* Where $2007 points, and where the next picture starts. */
void puppet_set_address(Console *console, uint16_t address);
void puppet_set_scroll(Console *console, uint16_t scroll);
void puppet_set_oam(Console *console, uint8_t index, uint8_t value);
void puppet_set_color(Console *console, unsigned cell, uint8_t color);
/* Gives the bits of the board's registers that were never written other values. */
void puppet_scramble_board(Console *console, uint32_t seed);
