/* The latch is NCCP PPPP: a nametable, 8 KiB of CHR RAM, and 16 KiB at $8000. The last bank stays at $C000. On the
 * board that can save, stores below $C000 go to the flash chip. */
#include "console/mappers/mapper.h"

enum { LAST_CHR_BANK = 3 };

static void complete(Cartridge *cartridge) {
    /* The header's battery bit means flash, and its four-screen bit alone means one screen. */
    cartridge->has_flash = cartridge->has_battery;
    cartridge->has_battery = false;
    if (cartridge->nametables == NAMETABLES_FOUR && !cartridge->has_vertical_bit)
        cartridge->nametables = NAMETABLES_FIRST_ONLY;
    if (cartridge->submapper == SUBMAPPER_BUS_CONFLICTS || (!cartridge->submapper && !cartridge->has_flash))
        cartridge->bus_conflicts = CONFLICTS_CERTAIN;
    if (cartridge->is_nes2) return;
    if (!cartridge->trainer.size) cartridge->work_ram_bytes = 0;
    if (!cartridge->chr.size) cartridge->chr_ram_bytes = 32 * KIB;
}

static void select_banks(const Board *board, Banks *banks) {
    uint8_t latch = board->registers[LATCH];
    select_prg(board, banks, 0x8000, 16, latch & 31);
    select_prg(board, banks, 0xC000, 16, LAST_BANK);
    select_chr(banks, 0x0000, 8, latch >> 5 & 3);
    if (board->nametables == NAMETABLES_FIRST_ONLY && latch & 0x80) select_nametables(banks, NAMETABLES_SECOND_ONLY);
    if (board->nametables == NAMETABLES_FOUR && board->has_chr_ram) select_nametables_in_chr(banks, LAST_CHR_BANK);
}

const MapperSpec unrom_512_mapper = {
    .complete = complete, .write = write_latch, .select = select_banks, .flash_end = 0xC000};
