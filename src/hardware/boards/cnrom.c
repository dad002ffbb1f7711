/* CNROM: a latch takes any write to the ROM as the number of 8 KiB of tiles. The ROM drives the bus meanwhile, so the
 * number is written over an equal byte. */
#include "hardware/boards/definition.h"

enum { WITH_BUS_CONFLICTS = 2 };

static const BoardRom rom = {.mapper = 3,
                             .submapper = WITH_BUS_CONFLICTS,
                             .least_bytes = KIB(32),
                             .most_bytes = KIB(32),
                             .number_table_bytes = 4};
static const BoardReset reset = {NO_WRITES};
static const BoardBanks banks = {.select = NO_WRITES};
static const BoardTileWindow windows[] = {{0, 8, WRITES(SHIFTED_OVER_NUMBER(3))}};
static const BoardTiles tiles = {.most_rom_bytes = KIB(32), .windows = windows, .window_count = COUNT_OF(windows)};
static const BoardMirroring mirroring = {.horizontal = NO_WRITES, .vertical = NO_WRITES};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
static const BoardSaves saves = {.medium = SAVES_NOTHING};

DEFINE_BOARD(cnrom);
