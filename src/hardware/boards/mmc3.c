/* The MMC3. A write to CHOOSE says which window the next write to BANK is for. */
#include "hardware/boards/definition.h"

enum {
    CHOOSE = 0x8000,
    BANK = 0x8001,
    MIRRORING = 0xA000,
    RAM_CONTROL = 0xA001,
    IRQ_LATCH = 0xC000,
    IRQ_RELOAD = 0xC001,
    IRQ_OFF = 0xE000,
    IRQ_ON = 0xE001,
};
enum { AT_8000 = 6, AT_A000 = 7, RAM_ON = 0x80 };

static const BoardRom rom = {.mapper = 4, .least_bytes = KIB(32), .most_bytes = KIB(512), .has_work_ram = true};
static const BoardReset reset = {WRITES(ANYTHING_TO(IRQ_OFF), BYTE_TO(RAM_CONTROL, RAM_ON))};

/* A bank is two windows of 8 KiB. AT_8000 is left chosen, so that one write switches that window. An interrupt ends
 * with both windows right and that one chosen. If it comes after the first write of `select`, the second puts the high
 * half at $8000, and the last mends that. If it comes anywhere else, the writes that are left change nothing. */
#define HIGH_HALF BYTE_TO(CHOOSE, AT_A000), OPERAND_WITH_TO(BANK, 1), BYTE_TO(CHOOSE, AT_8000)
static const BoardBanks banks = {.selector_bytes = KIB(8),
                                 .selector_mask = 0xFF,
                                 .select = WRITES(HIGH_HALF, OPERAND_TO(BANK)),
                                 .select_rest = WRITES(HIGH_HALF),
                                 .prepare_part = WRITES(BYTE_TO(CHOOSE, AT_8000)),
                                 .select_part = WRITES(OPERAND_TO(BANK)),
                                 .shared = {CHOOSE, MIRRORING - 1}};

#define WINDOW(number) WRITES(BYTE_TO(CHOOSE, number), OPERAND_TO(BANK))
static const BoardTileWindow windows[] = {{0, 2, WINDOW(0)}, {2, 2, WINDOW(1)}, {4, 1, WINDOW(2)},
                                          {5, 1, WINDOW(3)}, {6, 1, WINDOW(4)}, {7, 1, WINDOW(5)}};
static const BoardTiles tiles = {.most_rom_bytes = KIB(256), .windows = windows, .window_count = COUNT_OF(windows)};

static const BoardMirroring mirroring = {.horizontal = WRITES(BYTE_TO(MIRRORING, 1)),
                                         .vertical = WRITES(BYTE_TO(MIRRORING, 0))};
static const BoardLineCounter line_counter = {
    .start = WRITES(OPERAND_TO(IRQ_LATCH), ANYTHING_TO(IRQ_RELOAD), ANYTHING_TO(IRQ_ON)),
    .stop = WRITES(ANYTHING_TO(IRQ_OFF))};
static const BoardSaves saves = {.medium = SAVES_TO_BATTERY};

DEFINE_BOARD(mmc3);
