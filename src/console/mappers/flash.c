/* The SST39SF040's command set. Programming and erasing finish at once. */
#include <string.h>

#include "console/machine.h"

enum { FIRST_UNLOCK = 0x5555, SECOND_UNLOCK = 0x2AAA };
enum { ERASE_CHIP = 0x10, ERASE_SECTOR = 0x30, ERASE = 0x80, SHOW_ID = 0x90, PROGRAM = 0xA0, HIDE_ID = 0xF0 };

static uint8_t *changing(Console *console, uint32_t offset) {
    Board *board = &console->board;
    offset %= board->prg_bytes;
    board->flash.changed_sectors[offset / FLASH_SECTOR_BYTES] = true;
    return console->memory + board->prg_start + offset;
}

static void erase_sector(Console *console, uint32_t sector) {
    memset(changing(console, sector * FLASH_SECTOR_BYTES), 0xFF, FLASH_SECTOR_BYTES);
}

static void run_command(Console *console, uint32_t offset, uint8_t command) {
    Flash *flash = &console->board.flash;
    bool is_addressed = (offset & 0x7FFF) == FIRST_UNLOCK;
    if (flash->is_erasing) {
        flash->is_erasing = false;
        if (command == ERASE_SECTOR) erase_sector(console, offset / FLASH_SECTOR_BYTES);
        if (command == ERASE_CHIP && is_addressed)
            for (uint32_t sector = 0; sector < FLASH_SECTORS; sector++) erase_sector(console, sector);
    } else if (is_addressed) {
        flash->is_erasing = command == ERASE;
        flash->is_programming = command == PROGRAM;
        flash->shows_id |= command == SHOW_ID;
    }
}

void flash_write(Console *console, uint32_t offset, uint8_t value) {
    Flash *flash = &console->board.flash;
    unsigned step = flash->unlock_step;
    flash->unlock_step = 0;
    if (flash->is_programming) {
        /* Programming can only clear bits. */
        *changing(console, offset) &= value;
        flash->is_programming = false;
    } else if (value == HIDE_ID) {
        flash->shows_id = flash->is_erasing = false;
    } else if (step == 2) {
        run_command(console, offset, value);
    } else if ((offset & 0x7FFF) == (step ? SECOND_UNLOCK : FIRST_UNLOCK) && value == (step ? 0x55 : 0xAA)) {
        flash->unlock_step = (uint8_t)(step + 1);
    } else {
        flash->is_erasing = false;
    }
}
