/* The MMC1B. A register takes five stores, a bit each, lowest first, and the last one's address says which register.
 * A store with bit 7 set starts again. */
#include "console/mappers/mapper.h"

enum { CONTROL, LOW_CHR_BANK, HIGH_CHR_BANK, PRG_BANK };
enum { CONTROL_MIRRORING = 3, CONTROL_FIXES_HIGH = 4, CONTROL_16_KIB = 8, CONTROL_TWO_CHR_BANKS = 0x10 };
enum { RAM_DISABLED = 0x10, REGISTER_BITS = 5, SUBMAPPER_UNBANKED_PRG = 5 };

static void fix_last_bank(Board *board) {
    board->registers[CONTROL] |= CONTROL_16_KIB | CONTROL_FIXES_HIGH;
    board->unset[CONTROL] &= (uint8_t) ~(CONTROL_16_KIB | CONTROL_FIXES_HIGH);
    board->sequence = (BoardSequence){0};
}

/* The MMC1B wakes with work RAM on. */
static void power_on(Board *board) {
    fix_last_bank(board);
    board->unset[PRG_BANK] &= (uint8_t)~RAM_DISABLED;
}

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    if (address < 0x8000) return NO_REGISTER;
    /* Of the two stores that INC makes, the chip takes no bit from the second. */
    bool follows_write = board->last_write_at == cycle - 1;
    board->last_write_at = cycle;
    if (value & 0x80) {
        fix_last_bank(board);
        return CONTROL;
    }
    if (follows_write) return NO_REGISTER;
    BoardSequence *sequence = &board->sequence;
    uint8_t bits = sequence->bits |= (uint8_t)((value & 1) << sequence->bit_count);
    if (++sequence->bit_count < REGISTER_BITS) return NO_REGISTER;
    *sequence = (BoardSequence){0};
    return set_register(board, address >> 13 & 3, bits);
}

/* Boards with 8 KiB of CHR spend the CHR register's spare bits: bit 4 on the half of a 512 KiB ROM (SUROM, SXROM) or on
 * turning work RAM off (SNROM), and bits 2 and 3 on the bank of work RAM (SOROM, SXROM). */
static void select_work_ram(const Board *board, Banks *banks) {
    uint8_t spare = board->registers[LOW_CHR_BANK];
    bool is_snrom = board->chr_bytes == 8 * KIB && board->prg_bytes <= 256 * KIB && board->work_ram_bytes == 8 * KIB;
    banks->work_ram = spare >> (board->work_ram_bytes > 16 * KIB ? 2 : 3);
    if (board->registers[PRG_BANK] & RAM_DISABLED || (is_snrom && spare & RAM_DISABLED))
        banks->work_ram_access = RAM_OFF;
}

static void select_prg_banks(const Board *board, Banks *banks) {
    int control = board->registers[CONTROL], bank = board->registers[PRG_BANK] & 15;
    int half = board->prg_bytes > 256 * KIB ? board->registers[LOW_CHR_BANK] & 0x10 : 0;
    if (!(control & CONTROL_16_KIB)) {
        select_prg(board, banks, 0x8000, 32, (half | bank) >> 1);
        return;
    }
    select_prg(board, banks, 0x8000, 16, half | (control & CONTROL_FIXES_HIGH ? bank : 0));
    select_prg(board, banks, 0xC000, 16, half | (control & CONTROL_FIXES_HIGH ? 15 : bank));
}

static void select_banks(const Board *board, Banks *banks) {
    const uint8_t *registers = board->registers;
    if (board->submapper != SUBMAPPER_UNBANKED_PRG) select_prg_banks(board, banks);
    select_work_ram(board, banks);
    if (registers[CONTROL] & CONTROL_TWO_CHR_BANKS) {
        select_chr(banks, 0x0000, 4, registers[LOW_CHR_BANK]);
        select_chr(banks, 0x1000, 4, registers[HIGH_CHR_BANK]);
    } else {
        select_chr(banks, 0x0000, 8, registers[LOW_CHR_BANK] >> 1);
    }
    select_nametables(banks, two_bit_layout(registers[CONTROL] & CONTROL_MIRRORING));
}

const MapperSpec mmc1_mapper = {.power_on = power_on, .write = write_register, .select = select_banks};
