/* GTROM: one latch switches all 32 KiB of flash at once. Its high bits, which choose another set of tiles and
 * nametables and put out two lamps, stay 0. It has four nametables. */
#include "hardware/boards/definition.h"

enum { LATCH = 0x5000 };

static const BoardRom rom = {
    .mapper = 111, .least_bytes = KIB(512), .most_bytes = KIB(512), .repeats = BOARD_REPEATS_FIXED_BANK};
static const BoardReset reset = {NO_WRITES};
static const BoardBanks banks = {
    .selector_bytes = KIB(32), .selector_mask = 15, .select = WRITES(OPERAND_TO(LATCH)), .shared = {LATCH, 0x7FFF}};
static const BoardTiles tiles = {.ram_bytes = KIB(32)};
static const BoardMirroring mirroring = {.has_four_screens = true};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
/* The chip looks at only 15 lines of a command's address, so any bank would do for the keys. */
static const BoardSaves saves = {
    .medium = SAVES_TO_FLASH, .flash_bank = 15, .first_key = {15, 0xD555}, .second_key = {15, 0xAAAA}};

DEFINE_BOARD(gtrom);
