/* The latch selects 16 KiB at $8000. The last bank stays at $C000. */
#include "console/mappers/mapper.h"

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0x8000, 16, board->registers[LATCH]);
    select_prg(board, banks, 0xC000, 16, LAST_BANK);
}

const MapperSpec uxrom_mapper = {.complete = complete_bus_conflicts, .write = write_latch, .select = select_banks};
