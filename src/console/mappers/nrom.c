/* No registers: up to 32 KiB of PRG ROM and 8 KiB of CHR. */
#include "console/mappers/mapper.h"

static void select_banks(const Board *board, Banks *banks) { select_prg(board, banks, 0xC000, 16, LAST_BANK); }

const MapperSpec nrom_mapper = {.select = select_banks};
