/* The register, at $5000-$5FFF and $7000-$7FFF, is ..NC PPPP: one of two sets of four nametables, one of two 8 KiB
 * banks of tiles, and 32 KiB of flash. The top two bits light LEDs. Stores to ROM go to the flash chip. */
#include "console/mappers/mapper.h"

enum { FIRST_NAMETABLE_BANK = 2 };

/* Every board is the same, whatever the header says: 32 KiB of video RAM, no work RAM, and flash. */
static void complete(Cartridge *cartridge) {
    cartridge->chr.size = cartridge->trainer.size = 0;
    cartridge->chr_ram_bytes = 32 * KIB;
    cartridge->work_ram_bytes = 0;
    cartridge->nametables = NAMETABLES_FOUR;
    cartridge->has_battery = false;
    cartridge->has_flash = true;
}

/* The latch ignores the read/write line, so a read stores what is left on the bus. */
static int latch_bus(Board *board, uint16_t address, uint8_t value) {
    return (address & 0xD000) == 0x5000 ? set_register(board, LATCH, value) : NO_REGISTER;
}

static int write_register(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    (void)cycle;
    return latch_bus(board, address, value);
}

static void select_banks(const Board *board, Banks *banks) {
    uint8_t latch = board->registers[LATCH];
    select_prg(board, banks, 0x8000, 32, latch & 15);
    select_chr(banks, 0x0000, 8, latch >> 4 & 1);
    select_nametables_in_chr(banks, FIRST_NAMETABLE_BANK + (latch >> 5 & 1));
}

const MapperSpec gtrom_mapper = {
    .complete = complete, .write = write_register, .read = latch_bus, .select = select_banks, .flash_end = 0x10000};
