/* A multicart that imitates the simple boards. A store to $5000-$5FFF selects one of four registers, and a store to ROM
 * sets it. The outer bank picks a game, and the game's own writes pick an inner bank within it. */
#include "console/mappers/mapper.h"

enum { CHR_BANK, INNER_BANK, MODE, OUTER_BANK };
/* MODE is ..SS PFMM: the game is 32 KiB << S; 16 KiB banks; $C000 is the fixed one; and the mirroring. */
enum { MODE_SECOND_SCREEN = 1, MODE_TWO_SCREENS = 2, MODE_FIXES_HIGH = 4, MODE_16_KIB = 8, MODE_MIRRORING = 3 };

static void complete(Cartridge *cartridge) {
    if (!cartridge->is_nes2 && !cartridge->chr.size) cartridge->chr_ram_bytes = 32 * KIB;
}

/* Only the last bank at $C000 is promised. */
static void power_on(Board *board) {
    set_register(board, OUTER_BANK, 0xFF);
    board->registers[MODE] = MODE_16_KIB | MODE_FIXES_HIGH;
    board->unset[MODE] = (uint8_t) ~(MODE_16_KIB | MODE_FIXES_HIGH);
}

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    (void)cycle;
    if ((address & 0xF000) == 0x5000) board->sequence.selected = (uint8_t)((value >> 6 & 2) | (value & 1));
    if (address < 0x8000) return NO_REGISTER;
    uint8_t *mode = &board->registers[MODE];
    /* With one screen, bit 4 of a game's own write picks it, as on AxROM. */
    if (board->sequence.selected <= INNER_BANK && !(*mode & MODE_TWO_SCREENS))
        *mode = (uint8_t)((*mode & ~MODE_SECOND_SCREEN) | (value >> 4 & 1));
    return set_register(board, board->sequence.selected, value);
}

/* The 16 KiB bank in the low (0) or the high (1) half of ROM. */
static int bank_in(const Board *board, int half) {
    int mode = board->registers[MODE], outer = board->registers[OUTER_BANK] << 1, inner = board->registers[INNER_BANK];
    if (!(mode & MODE_16_KIB))
        inner = inner << 1 | half;
    else if (half == !!(mode & MODE_FIXES_HIGH))
        return outer | half;
    int inner_bits = (2 << (mode >> 4 & 3)) - 1;
    return (outer & ~inner_bits) | (inner & inner_bits);
}

static void select_banks(const Board *board, Banks *banks) {
    select_prg(board, banks, 0x8000, 16, bank_in(board, 0));
    select_prg(board, banks, 0xC000, 16, bank_in(board, 1));
    select_chr(banks, 0x0000, 8, board->registers[CHR_BANK] & 3);
    select_nametables(banks, two_bit_layout(board->registers[MODE] & MODE_MIRRORING));
}

const MapperSpec action_53_mapper = {
    .complete = complete, .power_on = power_on, .write = write_register, .select = select_banks};
