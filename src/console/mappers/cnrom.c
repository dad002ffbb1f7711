/* The latch selects all 8 KiB of CHR. */
#include "console/mappers/mapper.h"

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0xC000, 16, LAST_BANK);
    select_chr(banks, 0x0000, 8, board->registers[LATCH]);
}

const MapperSpec cnrom_mapper = {.complete = complete_bus_conflicts, .write = write_latch, .select = select_banks};
