/* UNROM 512: UNROM with a flash chip. The latch's three high bits, which switch tile RAM and nametables, stay 0.
 * It is made with and without bus conflicts, and writing over an equal byte suits both. */
#include "hardware/boards/definition.h"

static const BoardRom rom = {.mapper = 30, .least_bytes = KIB(512), .most_bytes = KIB(512), .number_table_bytes = 32};
static const BoardReset reset = {NO_WRITES};
static const BoardBanks banks = {.selector_bytes = KIB(16),
                                 .selector_mask = 31,
                                 .select = WRITES(SHIFTED_OVER_NUMBER(0)),
                                 .shared = {0x8000, 0xFFFF}};
static const BoardTiles tiles = {.ram_bytes = KIB(8)};
static const BoardMirroring mirroring = {.horizontal = NO_WRITES, .vertical = NO_WRITES};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
/* Writes below $C000 go to the chip. */
static const BoardSaves saves = {
    .medium = SAVES_TO_FLASH, .flash_bank = 30, .first_key = {1, 0x9555}, .second_key = {0, 0xAAAA}};

DEFINE_BOARD(unrom512);
