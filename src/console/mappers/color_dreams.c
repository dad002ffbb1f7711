/* The latch is CCCC PPPP: 8 KiB of CHR, and 32 KiB of PRG ROM. The original board wires only two of the P bits. */
#include "console/mappers/mapper.h"

static void complete(Cartridge *cartridge) { cartridge->bus_conflicts = CONFLICTS_UNSTATED; }

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0x8000, 32, board->registers[LATCH] & 15);
    select_chr(banks, 0x0000, 8, board->registers[LATCH] >> 4);
}

const MapperSpec color_dreams_mapper = {.complete = complete, .write = write_latch, .select = select_banks};
