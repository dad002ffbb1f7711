/* UNROM and UOROM: a latch takes any write to the ROM as the bank's number. The ROM drives the bus meanwhile, so the
 * number is written over an equal byte. */
#include "hardware/boards/definition.h"

enum { WITH_BUS_CONFLICTS = 2 };

static const BoardRom rom = {.mapper = 2,
                             .submapper = WITH_BUS_CONFLICTS,
                             .least_bytes = KIB(128),
                             .most_bytes = KIB(256),
                             .number_table_bytes = 16};
static const BoardReset reset = {NO_WRITES};
static const BoardBanks banks = {.selector_bytes = KIB(16),
                                 .selector_mask = 15,
                                 .select = WRITES(SHIFTED_OVER_NUMBER(0)),
                                 .shared = {0x8000, 0xFFFF}};
static const BoardTiles tiles = {.ram_bytes = KIB(8)};
static const BoardMirroring mirroring = {.horizontal = NO_WRITES, .vertical = NO_WRITES};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
static const BoardSaves saves = {.medium = SAVES_NOTHING};

DEFINE_BOARD(unrom);
