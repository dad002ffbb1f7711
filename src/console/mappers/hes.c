/* The multicart form of NINA-03. Its register, at $4100 and mirrors, is MCPP PCCC: vertical mirroring, the top bit of
 * the CHR bank, 32 KiB of PRG ROM, and the rest of the 8 KiB CHR bank. */
#include "console/mappers/mapper.h"

/* A multicart's menu counts on the first bank. */
static void power_on(Board *board) { set_register(board, LATCH, 0); }

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    (void)cycle;
    return (address & 0xE100) == 0x4100 ? set_register(board, LATCH, value) : NO_REGISTER;
}

static void select_banks(const Board *board, Banks *banks) {
    uint8_t latch = board->registers[LATCH];
    select_prg(board, banks, 0x8000, 32, latch >> 3 & 7);
    select_chr(banks, 0x0000, 8, (latch >> 3 & 8) | (latch & 7));
    select_nametables(banks, latch & 0x80 ? NAMETABLES_VERTICAL : NAMETABLES_HORIZONTAL);
}

const MapperSpec hes_mapper = {.power_on = power_on, .write = write_register, .select = select_banks};
