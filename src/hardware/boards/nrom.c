/* NROM: the ROMs are wired straight to the console. */
#include "hardware/boards/definition.h"

static const BoardRom rom = {.mapper = 0, .least_bytes = KIB(32), .most_bytes = KIB(32)};
static const BoardReset reset = {NO_WRITES};
static const BoardBanks banks = {.select = NO_WRITES};
static const BoardTiles tiles = {.most_rom_bytes = KIB(8)};
static const BoardMirroring mirroring = {.horizontal = NO_WRITES, .vertical = NO_WRITES};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
static const BoardSaves saves = {.medium = SAVES_NOTHING};

DEFINE_BOARD(nrom);
