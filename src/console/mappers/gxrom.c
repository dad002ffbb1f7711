/* The latch is PPPP CCCC: 32 KiB of PRG ROM, and 8 KiB of CHR. The original boards wire two bits of each. */
#include "console/mappers/mapper.h"

static void complete(Cartridge *cartridge) { cartridge->bus_conflicts = CONFLICTS_UNSTATED; }

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0x8000, 32, board->registers[LATCH] >> 4);
    select_chr(banks, 0x0000, 8, board->registers[LATCH] & 15);
}

const MapperSpec gxrom_mapper = {.complete = complete, .write = write_latch, .select = select_banks};
