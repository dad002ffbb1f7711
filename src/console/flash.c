/* The SST39SF040's command set. Each command follows two unlocking writes. While the chip programs or erases, every
 * read of it gives a status byte, so the code that waits must run from RAM. The times are the data sheet's typical
 * ones. */
#include <string.h>

#include "console/slot.h"

enum { FIRST_UNLOCK = 0x5555, SECOND_UNLOCK = 0x2AAA };
enum { ERASE_CHIP = 0x10, ERASE_SECTOR = 0x30, ERASE = 0x80, SHOW_ID = 0x90, PROGRAM = 0xA0, HIDE_ID = 0xF0 };
enum { MAKER_ID = 0xBF, CHIP_ID = 0xB7, STATUS_TOGGLE = 0x40 };
enum { PROGRAM_MICROSECONDS = 14, ERASE_SECTOR_MICROSECONDS = 18000, ERASE_CHIP_MICROSECONDS = 70000 };

static uint8_t *changing(Console *console, uint32_t offset) {
    offset %= MIN(console->board.prg_bytes, FLASH_SECTORS * FLASH_SECTOR_BYTES);
    console->flash.changed_sectors[offset / FLASH_SECTOR_BYTES] = true;
    return console->memory + board_first_prg_cell(&console->board) + offset;
}

/* Until it is done, bit 7 reads as the opposite of what is being stored, and bit 6 flips on each read. */
static void become_busy(Console *console, int microseconds, uint8_t stored) {
    Flash *flash = &console->flash;
    flash->is_busy = true;
    flash->busy_until = console->cycle + (int64_t)(microseconds * apu_cycles_per_second(console->tv_system) / 1e6);
    flash->status = ~stored & 0x80;
}

static bool is_busy(Console *console) {
    Flash *flash = &console->flash;
    if (flash->is_busy && console->cycle >= flash->busy_until) {
        flash->is_busy = false;
        slot_map(console);
    }
    return flash->is_busy;
}

static void erase_sector(Console *console, uint32_t sector) {
    memset(changing(console, sector * FLASH_SECTOR_BYTES), 0xFF, FLASH_SECTOR_BYTES);
}

static void run_command(Console *console, uint32_t offset, uint8_t command) {
    Flash *flash = &console->flash;
    bool is_addressed = (offset & 0x7FFF) == FIRST_UNLOCK;
    if (flash->is_erasing) {
        flash->is_erasing = false;
        if (command == ERASE_SECTOR) {
            erase_sector(console, offset / FLASH_SECTOR_BYTES);
            become_busy(console, ERASE_SECTOR_MICROSECONDS, 0xFF);
        } else if (command == ERASE_CHIP && is_addressed) {
            for (uint32_t sector = 0; sector < FLASH_SECTORS; sector++) erase_sector(console, sector);
            become_busy(console, ERASE_CHIP_MICROSECONDS, 0xFF);
        }
    } else if (is_addressed) {
        flash->is_erasing = command == ERASE;
        flash->is_programming = command == PROGRAM;
        flash->shows_id |= command == SHOW_ID;
    }
}

static void take_write(Console *console, uint32_t offset, uint8_t value) {
    Flash *flash = &console->flash;
    unsigned step = flash->unlock_step;
    flash->unlock_step = 0;
    if (flash->is_programming) {
        /* Programming can only clear bits. */
        *changing(console, offset) &= value;
        flash->is_programming = false;
        become_busy(console, PROGRAM_MICROSECONDS, value);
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

void flash_write(Console *console, uint32_t offset, uint8_t value) {
    if (is_busy(console)) return;
    bool hid_rom = flash_hides_rom(&console->flash);
    take_write(console, offset, value);
    if (hid_rom != flash_hides_rom(&console->flash)) slot_map(console);
}

uint8_t flash_read(Console *console, uint32_t offset) {
    if (is_busy(console)) return console->flash.status ^= STATUS_TOGGLE;
    if (console->flash.shows_id) return offset & 1 ? CHIP_ID : MAKER_ID;
    return console->memory[board_first_prg_cell(&console->board) + offset];
}
