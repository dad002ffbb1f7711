/* The MMC1, as on SKROM: tiles in ROM, and RAM with a battery. A register takes five writes of one bit each, lowest
 * first. The address of the fifth chooses the register, and a write with bit 7 set starts the count again. */
#include "hardware/boards/definition.h"

enum { CONTROL = 0x8000, FIRST_TILES = 0xA000, SECOND_TILES = 0xC000, BANK = 0xE000 };
/* Starting again also brings the last bank to $C000. */
enum { START_AGAIN = 0x80 };
enum { VERTICAL = 2, HORIZONTAL = 3, LAST_BANK_FIXED = 0x0C, TWO_TILE_WINDOWS = 0x10 };

/* Every series starts the count again, so bits that an interrupted one has left over never reach a register. */
#define OPERAND_BITS_TO(address, lowest)                                                                               \
    WRITES(BYTE_TO(CONTROL, START_AGAIN), SHIFTED_TO(address, lowest), SHIFTED_TO(address, (lowest) + 1),              \
           SHIFTED_TO(address, (lowest) + 2), SHIFTED_TO(address, (lowest) + 3), SHIFTED_TO(address, (lowest) + 4))
#define BITS_TO(address, bits)                                                                                         \
    WRITES(BYTE_TO(CONTROL, START_AGAIN), BYTE_TO(address, (bits)&1), BYTE_TO(address, (bits) >> 1 & 1),               \
           BYTE_TO(address, (bits) >> 2 & 1), BYTE_TO(address, (bits) >> 3 & 1), BYTE_TO(address, (bits) >> 4 & 1))

/* Not every chip powers on with the last bank fixed. */
static const BoardRom rom = {
    .mapper = 1, .least_bytes = KIB(32), .most_bytes = KIB(256), .has_work_ram = true, .repeats = BOARD_REPEATS_RESET};
/* The mirroring's writes come next, and do all that is needed. */
static const BoardReset reset = {NO_WRITES};

/* An interrupt that comes in the middle ends by selecting the new bank itself. The writes that are left are then all
 * five, or too few to count. A selector's fifth bit would turn the RAM off. */
static const BoardBanks banks = {
    .selector_bytes = KIB(16), .selector_mask = 15, .select = OPERAND_BITS_TO(BANK, 0), .shared = {0x8000, 0xFFFF}};

static const BoardTileWindow windows[] = {{0, 4, OPERAND_BITS_TO(FIRST_TILES, 2)},
                                          {4, 4, OPERAND_BITS_TO(SECOND_TILES, 2)}};
static const BoardTiles tiles = {.most_rom_bytes = KIB(128), .windows = windows, .window_count = COUNT_OF(windows)};

static const BoardMirroring mirroring = {.horizontal =
                                             BITS_TO(CONTROL, HORIZONTAL | LAST_BANK_FIXED | TWO_TILE_WINDOWS),
                                         .vertical = BITS_TO(CONTROL, VERTICAL | LAST_BANK_FIXED | TWO_TILE_WINDOWS)};
static const BoardLineCounter line_counter = {NO_WRITES, NO_WRITES};
static const BoardSaves saves = {.medium = SAVES_TO_BATTERY};

DEFINE_BOARD(mmc1);
