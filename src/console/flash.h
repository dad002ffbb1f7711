/* The SST39SF040 flash chip that holds the PRG ROM of UNROM 512 and GTROM, and that a game can write to save. */
#pragma once

#include "console/console.h"

enum { FLASH_SECTOR_BYTES = 0x1000, FLASH_SECTORS = 128 };

typedef struct {
    uint8_t unlock_step;
    bool is_erasing, is_programming, shows_id, is_busy;
    int64_t busy_until;
    uint8_t status; /* What reads give while it is busy. */
    bool changed_sectors[FLASH_SECTORS];
} Flash;

/* `offset` is in PRG ROM. */
void flash_write(Console *console, uint32_t offset, uint8_t value);
uint8_t flash_read(Console *console, uint32_t offset);

/* Then reads must go through flash_read. */
static inline bool flash_hides_rom(const Flash *flash) { return flash->shows_id || flash->is_busy; }
