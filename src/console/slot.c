#include "console/slot.h"

#include <string.h>

#include "console/ppu/ppu_clock.h"

enum { WORK_RAM = 0x6000, ROM = 0x8000, LINE_COUNTER_REGISTERS = 0xC000, TRAINER_OFFSET = 0x1000 };
enum { PAGES_IN_WINDOW = PRG_WINDOW_BYTES / CPU_PAGE_BYTES };

static void map_cpu_window(Console *console, unsigned address, uint32_t cell, bool is_readable, bool is_writable) {
    for (unsigned i = 0, page = address >> CPU_PAGE_BITS; i < PAGES_IN_WINDOW; i++, page++, cell += CPU_PAGE_BYTES) {
        console->pages[page] = (int32_t)cell;
        console->read_pages[page] = is_readable ? (int32_t)cell : NO_CELL;
        console->write_pages[page] = is_writable ? (int32_t)cell : NO_CELL;
    }
}

static void map_work_ram(Console *console, const Banks *banks) {
    const Board *board = &console->board;
    if (!board->work_ram_bytes) return;
    map_cpu_window(console, WORK_RAM,
                   CELL_WORK_RAM + (uint32_t)banks->work_ram * PRG_WINDOW_BYTES % board->work_ram_bytes,
                   banks->work_ram_access != RAM_OFF, banks->work_ram_access == RAM_ON);
    if (board_has_registers_in_ram(board)) console->write_pages[(ROM >> CPU_PAGE_BITS) - 1] = NO_CELL;
}

static void map_video_window(Console *console, const Banks *banks, int window) {
    int32_t cell = (int32_t)banks_video_cell(&console->board, banks, window);
    if (cell == console->video_pages[window]) return;
    /* The PPU lags behind the CPU, and must finish with the old bank first. */
    ppu_catch_up(console, PHASE_WRITE);
    console->video_pages[window] = cell;
}

/* Games switch banks hundreds of times a frame, so only the windows that changed are mapped again. */
static void map_changes(Console *console, bool maps_all) {
    Banks banks = board_banks(&console->board), *old = &console->banks;
    for (int window = 0; window < PRG_WINDOWS; window++)
        if (maps_all || banks.prg[window] != old->prg[window])
            map_cpu_window(console, ROM + (unsigned)window * PRG_WINDOW_BYTES,
                           banks_prg_cell(&console->board, &banks, window), !flash_hides_rom(&console->flash), false);
    if (maps_all || memcmp(banks.video, old->video, sizeof banks.video) != 0)
        for (int window = 0; window < VIDEO_WINDOWS; window++)
            if (maps_all || banks.video[window] != old->video[window]) map_video_window(console, &banks, window);
    if (maps_all || banks.work_ram != old->work_ram || banks.work_ram_access != old->work_ram_access)
        map_work_ram(console, &banks);
    *old = banks;
}

void slot_map(Console *console) { map_changes(console, true); }

void slot_insert(Console *console, const Cartridge *cartridge) {
    const Board *board = &console->board;
    console->board = board_power_on(cartridge);
    memcpy(console->memory + board_first_prg_cell(board), cartridge->prg.data, cartridge->prg.size);
    if (cartridge->chr.size)
        memcpy(console->memory + board_first_chr_cell(board), cartridge->chr.data, cartridge->chr.size);
    if (cartridge->trainer.size)
        memcpy(console->memory + CELL_WORK_RAM + TRAINER_OFFSET, cartridge->trainer.data, cartridge->trainer.size);
    for (int page = 0; page < CPU_PAGES; page++)
        console->pages[page] = console->read_pages[page] = console->write_pages[page] =
            page < 0x2000 >> CPU_PAGE_BITS ? 0 : NO_CELL;
    slot_map(console);
}

void slot_write(Console *console, uint16_t address, uint8_t value) {
    Board *board = &console->board;
    if (board_writes_flash(board, address)) {
        flash_write(console, (uint32_t)console_prg_offset(console, address), value);
        return;
    }
    if (address >= ROM && board->bus_conflicts == CONFLICTS_CERTAIN) value &= console_peek(console, address);
    if (address < ROM && console->banks.work_ram_access == RAM_ON) console_poke(console, address, value);
    if (address >= LINE_COUNTER_REGISTERS && board->counts_lines) {
        ppu_catch_up(console, PHASE_WRITE);
        console->next_event = console->ppu.next_event = 0;
    }
    if (board_write(board, address, value, console->cycle) != NO_REGISTER) map_changes(console, false);
}

uint8_t slot_read(Console *console, uint16_t address) {
    if (address >= ROM) return flash_read(console, (uint32_t)console_prg_offset(console, address));
    if (board_read(&console->board, address, console->data_bus) != NO_REGISTER) map_changes(console, false);
    return console->data_bus;
}
