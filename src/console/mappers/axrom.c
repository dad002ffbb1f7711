/* The latch is ...N PPPP: which nametable fills the screen, and 32 KiB of PRG ROM. */
#include "console/mappers/mapper.h"

/* ANROM, the usual board, has no bus conflicts, so only a header that says so has them. */
static void complete(Cartridge *cartridge) {
    if (cartridge->submapper == SUBMAPPER_BUS_CONFLICTS) cartridge->bus_conflicts = CONFLICTS_CERTAIN;
}

static void select_banks(const Board *board, Banks *banks) {
    uint8_t latch = board->registers[LATCH];
    select_prg(board, banks, 0x8000, 32, latch & 15);
    select_nametables(banks, latch & 0x10 ? NAMETABLES_SECOND_ONLY : NAMETABLES_FIRST_ONLY);
}

const MapperSpec axrom_mapper = {.complete = complete, .write = write_latch, .select = select_banks};
