#include <string.h>

#include "console/machine.h"

enum { KIB = 1024, LAST_BANK = -1, TRAINER_OFFSET = 0x1000, SUBMAPPER_BUS_CONFLICTS = 2 };

/* Negative banks count from the end. Banks past the end wrap, as unconnected address lines do. */
static uint32_t bank_offset(int bank, uint32_t bank_bytes, uint32_t total_bytes) {
    int64_t offset = (int64_t)bank * bank_bytes % total_bytes;
    return (uint32_t)(offset < 0 ? offset + total_bytes : offset);
}

static void map_pages(int32_t *pages, uint32_t page_bytes, uint32_t bytes, int bank, uint32_t start, uint32_t total) {
    uint32_t offset = bank_offset(bank, bytes, total);
    for (; bytes; bytes -= page_bytes, offset += page_bytes) {
        if (offset == total) offset = 0;
        *pages++ = (int32_t)(start + offset);
    }
}

static void map_prg(Console *console, unsigned address, uint32_t kib, int bank) {
    map_pages(&console->read_pages[address >> CPU_PAGE_BITS], CPU_PAGE_BYTES, kib * KIB, bank, console->board.prg_start,
              console->board.prg_bytes);
}

/* The PPU must finish with the old banks first, but only if they do change. */
static void set_video_pages(Console *console, unsigned first, const int32_t *pages, size_t count) {
    if (!memcmp(&console->video_pages[first], pages, count * sizeof *pages)) return;
    ppu_catch_up(console, PHASE_WRITE);
    memcpy(&console->video_pages[first], pages, count * sizeof *pages);
}

static void map_chr(Console *console, unsigned address, uint32_t kib, int bank) {
    int32_t pages[8];
    map_pages(pages, VIDEO_PAGE_BYTES, kib * KIB, bank, console->board.chr_start, console->board.chr_bytes);
    set_video_pages(console, address >> VIDEO_PAGE_BITS, pages, kib);
}

static void map_work_ram(Console *console, int bank, bool is_readable, bool is_writable) {
    uint32_t total = console->board.work_ram_bytes;
    int32_t start = total ? (int32_t)(MEMORY_WORK_RAM + bank_offset(bank, 8 * KIB, total)) : 0;
    for (int page = 0x6000 >> CPU_PAGE_BITS; page < 0x8000 >> CPU_PAGE_BITS; page++, start += CPU_PAGE_BYTES) {
        console->read_pages[page] = total && is_readable ? start : PAGE_UNMAPPED;
        console->write_pages[page] = total && is_readable && is_writable ? start : PAGE_UNMAPPED;
    }
}

static void map_nametables(Console *console, NametableLayout layout) {
    static const uint8_t tables[][4] = {[NAMETABLES_HORIZONTAL] = {0, 0, 1, 1},
                                        [NAMETABLES_VERTICAL] = {0, 1, 0, 1},
                                        [NAMETABLES_FIRST_ONLY] = {0, 0, 0, 0},
                                        [NAMETABLES_SECOND_ONLY] = {1, 1, 1, 1},
                                        [NAMETABLES_FOUR] = {0, 1, 2, 3}};
    const Board *board = &console->board;
    int32_t pages[8];
    for (int i = 0; i < 8; i++) pages[i] = MEMORY_NAMETABLES + tables[layout][i & 3] * VIDEO_PAGE_BYTES;
    /* A four-screen UNROM 512 keeps its nametables in the last 8 KiB of CHR RAM. */
    if (layout == NAMETABLES_FOUR && board->mapper == MAPPER_UNROM_512 && board->has_chr_ram)
        map_pages(pages, VIDEO_PAGE_BYTES, 8 * KIB, LAST_BANK, board->chr_start, board->chr_bytes);
    set_video_pages(console, 8, pages, 8);
}

static void map_mmc1(Console *console) {
    static const NametableLayout layouts[] = {NAMETABLES_FIRST_ONLY, NAMETABLES_SECOND_ONLY, NAMETABLES_VERTICAL,
                                              NAMETABLES_HORIZONTAL};
    const Board *board = &console->board;
    const Mmc1 *mmc1 = &board->mmc1;
    /* Large boards spend the CHR register's spare bits on PRG ROM and on work RAM. */
    int outer = board->prg_bytes > 256 * KIB ? mmc1->chr[0] & 0x10 : 0, bank = mmc1->prg & 15;
    int mode = mmc1->control >> 2 & 3;
    map_prg(console, 0x8000, 16, outer | (mode < 2 ? bank & 14 : mode == 2 ? 0 : bank));
    map_prg(console, 0xC000, 16, outer | (mode < 2 ? bank | 1 : mode == 2 ? bank : 15));
    map_work_ram(console, mmc1->chr[0] >> (board->work_ram_bytes > 16 * KIB ? 2 : 3), !(mmc1->prg & 0x10), true);
    bool is_split = mmc1->control & 0x10;
    map_chr(console, 0x0000, 4, is_split ? mmc1->chr[0] : mmc1->chr[0] & ~1);
    map_chr(console, 0x1000, 4, is_split ? mmc1->chr[1] : mmc1->chr[0] | 1);
    map_nametables(console, layouts[mmc1->control & 3]);
}

static void map_mmc3_bank(Console *console, int index) {
    const Mmc3 *mmc3 = &console->board.mmc3;
    unsigned chr_flip = mmc3->select & 0x80 ? 0x1000 : 0, prg_flip = mmc3->select & 0x40 ? 0x4000 : 0;
    int bank = mmc3->banks[index];
    if (index < 2) {
        map_chr(console, (unsigned)index * 0x800 ^ chr_flip, 2, bank >> 1);
    } else if (index < 6) {
        map_chr(console, (unsigned)(index + 2) * 0x400 ^ chr_flip, 1, bank);
    } else if (index == 6) {
        map_prg(console, 0x8000 ^ prg_flip, 8, bank);
        map_prg(console, 0xC000 ^ prg_flip, 8, LAST_BANK - 1);
    } else {
        map_prg(console, 0xA000, 8, bank);
    }
}

static void map_mmc3(Console *console) {
    const Board *board = &console->board;
    for (int index = 0; index < 8; index++) map_mmc3_bank(console, index);
    map_prg(console, 0xE000, 8, LAST_BANK);
    map_work_ram(console, 0, board->mmc3.ram_control & 0x80, !(board->mmc3.ram_control & 0x40));
    map_nametables(console, board->nametables);
}

static void map_simple_board(Console *console) {
    const Board *board = &console->board;
    int prg = 0, chr = 0;
    NametableLayout layout = board->nametables;
    if (board->mapper == MAPPER_UXROM) prg = board->latch;
    if (board->mapper == MAPPER_CNROM) chr = board->latch;
    if (board->mapper == MAPPER_UNROM_512) {
        prg = board->latch & 31;
        chr = board->latch >> 5 & 3;
        if (layout == NAMETABLES_FIRST_ONLY && board->latch & 0x80) layout = NAMETABLES_SECOND_ONLY;
    }
    map_prg(console, 0x8000, 16, prg);
    map_prg(console, 0xC000, 16, LAST_BANK);
    if (board->flash.shows_id)
        for (int page = 0x8000 >> CPU_PAGE_BITS; page < CPU_PAGES; page++) console->read_pages[page] = PAGE_UNMAPPED;
    map_chr(console, 0x0000, 8, chr);
    map_nametables(console, layout);
}

void board_insert(Console *console, const Cartridge *cartridge) {
    Board *board = &console->board;
    bool is_unrom_512 = cartridge->mapper == MAPPER_UNROM_512;
    *board = (Board){
        .mapper = cartridge->mapper,
        .nametables = cartridge->nametables,
        .work_ram_bytes = cartridge->work_ram_bytes,
        .chr_start = MEMORY_WORK_RAM + cartridge->work_ram_bytes,
        .chr_bytes = (uint32_t)cartridge->chr.size + cartridge->chr_ram_bytes,
        .prg_bytes = (uint32_t)cartridge->prg.size,
        .has_chr_ram = !cartridge->chr.size,
        .has_battery = cartridge->has_battery,
        .has_flash = cartridge->has_flash,
        .has_bus_conflicts = cartridge->submapper == SUBMAPPER_BUS_CONFLICTS ||
                             (is_unrom_512 && !cartridge->submapper && !cartridge->has_flash),
        .mmc1 = {.control = 0x0C},
        .mmc3 = {.banks = {0, 2, 4, 5, 6, 7, 0, 1}, .ram_control = 0x80},
    };
    board->prg_start = board->chr_start + board->chr_bytes;
    memcpy(console->memory + board->prg_start, cartridge->prg.data, cartridge->prg.size);
    if (cartridge->chr.size) memcpy(console->memory + board->chr_start, cartridge->chr.data, cartridge->chr.size);
    if (cartridge->trainer.size)
        memcpy(console->memory + MEMORY_WORK_RAM + TRAINER_OFFSET, cartridge->trainer.data, cartridge->trainer.size);

    for (int page = 0; page < CPU_PAGES; page++)
        console->read_pages[page] = console->write_pages[page] = page < 0x2000 >> CPU_PAGE_BITS ? 0 : PAGE_UNMAPPED;
    map_work_ram(console, 0, true, true);
    (board->mapper == MAPPER_MMC1 ? map_mmc1 : board->mapper == MAPPER_MMC3 ? map_mmc3 : map_simple_board)(console);
}

static void write_mmc1(Console *console, uint16_t address, uint8_t value) {
    Mmc1 *mmc1 = &console->board.mmc1;
    bool follows_write = mmc1->last_write_at == console->cycle - 1;
    mmc1->last_write_at = console->cycle;
    if (value & 0x80) {
        mmc1->control |= 0x0C;
    } else {
        if (follows_write) return;
        mmc1->shift |= (uint8_t)((value & 1) << mmc1->shift_count);
        if (++mmc1->shift_count < 5) return;
        uint8_t *registers[] = {&mmc1->control, &mmc1->chr[0], &mmc1->chr[1], &mmc1->prg};
        *registers[address >> 13 & 3] = mmc1->shift;
    }
    mmc1->shift = mmc1->shift_count = 0;
    map_mmc1(console);
}

static void write_mmc3(Console *console, uint16_t address, uint8_t value) {
    Board *board = &console->board;
    Mmc3 *mmc3 = &board->mmc3;
    if (address >= 0xC000) {
        ppu_catch_up(console, PHASE_WRITE);
        console->next_event = console->ppu.next_event = 0;
    }
    bool changes_mode = (mmc3->select ^ value) & 0xC0;
    switch (address & 0xE001) {
    case 0x8000:
        mmc3->select = value;
        if (changes_mode) map_mmc3(console);
        break;
    case 0x8001:
        mmc3->banks[mmc3->select & 7] = value;
        map_mmc3_bank(console, mmc3->select & 7);
        break;
    case 0xA000:
        if (board->nametables != NAMETABLES_FOUR)
            board->nametables = value & 1 ? NAMETABLES_HORIZONTAL : NAMETABLES_VERTICAL;
        map_nametables(console, board->nametables);
        break;
    case 0xA001:
        mmc3->ram_control = value;
        map_mmc3(console);
        break;
    case 0xC000: mmc3->reload = value; break;
    case 0xC001: mmc3->counter = 0; break;
    case 0xE000: mmc3->irq_enabled = mmc3->irq_raised = false; break;
    default: mmc3->irq_enabled = true; break;
    }
}

void board_write(Console *console, uint16_t address, uint8_t value) {
    Board *board = &console->board;
    if (board->mapper == MAPPER_MMC1) {
        write_mmc1(console, address, value);
    } else if (board->mapper == MAPPER_MMC3) {
        write_mmc3(console, address, value);
    } else if (board->mapper != MAPPER_NROM) {
        if (board->has_flash && address < 0xC000)
            flash_write(console, (board->latch & 31u) << 14 | (address & 0x3FFF), value);
        else
            board->latch = board->has_bus_conflicts ? value & console_peek(console, address) : value;
        map_simple_board(console);
    }
}

void mmc3_clock(Mmc3 *mmc3) {
    mmc3->counter = mmc3->counter ? mmc3->counter - 1 : mmc3->reload;
    if (!mmc3->counter && mmc3->irq_enabled) mmc3->irq_raised = true;
}

unsigned mmc3_clocks_to_irq(const Mmc3 *mmc3) {
    if (!mmc3->irq_enabled || mmc3->irq_raised) return 0;
    return mmc3->counter ? mmc3->counter : mmc3->reload + 1u;
}
