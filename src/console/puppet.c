#include "console/puppet.h"

#include "console/ppu/ppu_clock.h"
#include "console/slot.h"

void puppet_access(Console *console, int64_t cycle, uint16_t address, uint8_t value, bool writes) {
    console->cycle = cycle;
    console->data_bus = value;
    if (address >= 0x4000) {
        writes ? slot_write(console, address, value) : (void)slot_read(console, address);
        return;
    }
    ppu_catch_up(console, writes ? PHASE_WRITE : PHASE_READ);
    writes ? ppu_write_register(console, address & 7, value) : (void)ppu_read_register(console, address & 7);
}

void puppet_settle(Console *console) { ppu_hasten_delayed_effects(console); }

void puppet_wait(Console *console, int64_t cycle) {
    console->cycle = cycle;
    ppu_catch_up(console, PHASE_END);
}

int64_t puppet_end_of_vblank(const Console *console) { return ppu_last_cycle_of_vblank(console); }

void puppet_set_address(Console *console, uint16_t address) {
    ppu_hasten_delayed_effects(console);
    console->ppu.address = address;
}

void puppet_set_scroll(Console *console, uint16_t scroll) { console->ppu.scroll = scroll; }
void puppet_set_oam(Console *console, uint8_t index, uint8_t value) { ppu_set_oam(&console->ppu, index, value); }

void puppet_set_color(Console *console, unsigned cell, uint8_t color) {
    console->ppu.palette[cell] = color & 0x3F;
    console->ppu.colors_are_current = false;
}

void puppet_scramble_board(Console *console, uint32_t seed) {
    board_scramble(&console->board, seed);
    slot_map(console);
}
