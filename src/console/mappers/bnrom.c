/* Two unrelated boards share this number. BNROM's latch selects 32 KiB of PRG ROM. NINA-001 has the same register at
 * $7FFD, and two at $7FFE and $7FFF that select 4 KiB of CHR each. */
#include "console/mappers/mapper.h"

enum { SUBMAPPER_NINA = 1, SUBMAPPER_BNROM = 2, FIRST_NINA_REGISTER = 0x7FFD };
enum { PRG_BANK = LATCH, LOW_CHR_BANK, HIGH_CHR_BANK };

/* Where the header does not say, only NINA-001 could use more than 8 KiB of CHR ROM. */
static void complete(Cartridge *cartridge) {
    if (!cartridge->submapper) cartridge->submapper = cartridge->chr.size > 8 * KIB ? SUBMAPPER_NINA : SUBMAPPER_BNROM;
    if (cartridge->submapper != SUBMAPPER_NINA) cartridge->bus_conflicts = CONFLICTS_CERTAIN;
}

static bool is_nina(const Board *board) { return board->submapper == SUBMAPPER_NINA; }

static void power_on(Board *board) { board->registers[HIGH_CHR_BANK] = 1; }

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    if (!is_nina(board)) return write_latch(board, address, value, cycle);
    if (address < FIRST_NINA_REGISTER || address >= 0x8000) return NO_REGISTER;
    return set_register(board, PRG_BANK + address - FIRST_NINA_REGISTER, value);
}

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0x8000, 32, board->registers[PRG_BANK]);
    if (!is_nina(board)) return;
    select_chr(banks, 0x0000, 4, board->registers[LOW_CHR_BANK] & 15);
    select_chr(banks, 0x1000, 4, board->registers[HIGH_CHR_BANK] & 15);
}

const MapperSpec bnrom_mapper = {.complete = complete,
                                 .power_on = power_on,
                                 .write = write_register,
                                 .select = select_banks,
                                 .has_registers_in_ram = is_nina};
