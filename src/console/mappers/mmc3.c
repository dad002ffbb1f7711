/* The MMC3, revision B. $8000 selects one of eight bank registers and $8001 sets it. It counts scanlines by the PPU's
 * address line 12, which rises once a line when sprites and background use different pattern tables. */
#include <string.h>

#include "console/mappers/mapper.h"

/* Registers 0 and 1 are 2 KiB CHR banks, and 2 to 5 are 1 KiB ones. */
enum { FIRST_PRG_BANK = 6, SECOND_PRG_BANK, MODE, MIRRORING, RAM_CONTROL };
enum { MODE_SWAPS_PRG = 0x40, MODE_SWAPS_CHR = 0x80, RAM_PROTECTED = 0x40, RAM_ENABLED = 0x80 };

/* These are the values that most emulators start with, so that games which count on them run. */
static void power_on(Board *board) {
    static const uint8_t banks[] = {0, 2, 4, 5, 6, 7, 0, 1};
    memcpy(board->registers, banks, sizeof banks);
    board->registers[MIRRORING] = board->nametables == NAMETABLES_HORIZONTAL;
    board->registers[RAM_CONTROL] = RAM_ENABLED;
    board->counts_lines = true;
}

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    (void)cycle;
    LineCounter *counter = &board->counter;
    switch (address & 0xE001) {
    case 0x8000:
        board->sequence.selected = value & 7;
        return set_register(board, MODE, value & (MODE_SWAPS_PRG | MODE_SWAPS_CHR));
    case 0x8001: return set_register(board, board->sequence.selected, value);
    case 0xA000: return set_register(board, MIRRORING, value);
    case 0xA001: return set_register(board, RAM_CONTROL, value);
    case 0xC000: counter->reload = value; break;
    case 0xC001: counter->count = 0; break;
    case 0xE000: counter->irq_enabled = counter->irq_raised = false; break;
    case 0xE001: counter->irq_enabled = true; break;
    default: break;
    }
    return NO_REGISTER;
}

static void select_banks(const Board *board, Banks *banks) {
    const uint8_t *registers = board->registers;
    unsigned chr_swap = registers[MODE] & MODE_SWAPS_CHR ? 0x1000 : 0;
    unsigned prg_swap = registers[MODE] & MODE_SWAPS_PRG ? 0x4000 : 0;
    for (unsigned i = 0; i < 2; i++) select_chr(banks, i * 0x800 ^ chr_swap, 2, registers[i] >> 1);
    for (unsigned i = 0; i < 4; i++) select_chr(banks, (0x1000 + i * 0x400) ^ chr_swap, 1, registers[2 + i]);
    select_prg(board, banks, 0x8000 ^ prg_swap, 8, registers[FIRST_PRG_BANK]);
    select_prg(board, banks, 0xA000, 8, registers[SECOND_PRG_BANK]);
    select_prg(board, banks, 0xC000 ^ prg_swap, 8, LAST_BANK - 1);
    select_prg(board, banks, 0xE000, 8, LAST_BANK);
    if (board->nametables != NAMETABLES_FOUR)
        select_nametables(banks, registers[MIRRORING] & 1 ? NAMETABLES_HORIZONTAL : NAMETABLES_VERTICAL);
    if (registers[RAM_CONTROL] & RAM_PROTECTED) banks->work_ram_access = RAM_READ_ONLY;
    if (!(registers[RAM_CONTROL] & RAM_ENABLED)) banks->work_ram_access = RAM_OFF;
}

void line_counter_clock(LineCounter *counter) {
    counter->count = counter->count ? counter->count - 1 : counter->reload;
    if (!counter->count && counter->irq_enabled) counter->irq_raised = true;
}

unsigned line_counter_clocks_to_irq(const LineCounter *counter) {
    if (!counter->irq_enabled || counter->irq_raised) return 0;
    return counter->count ? counter->count : counter->reload + 1u;
}

const MapperSpec mmc3_mapper = {.power_on = power_on, .write = write_register, .select = select_banks};
