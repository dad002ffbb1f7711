/* The cartridge's board: bank switching, the MMC3's scanline counter, and UNROM 512's flash chip. */
#pragma once

#include "console/console.h"

enum { FLASH_SECTOR_BYTES = 0x1000, FLASH_SECTORS = 128 };

typedef struct {
    uint8_t shift, shift_count, control, chr[2], prg;
    int64_t last_write_at;
} Mmc1;

typedef struct {
    uint8_t select, banks[8], ram_control;
    uint8_t counter, reload;
    bool irq_enabled, irq_raised;
} Mmc3;

typedef struct {
    uint8_t unlock_step;
    bool is_erasing, is_programming, shows_id;
    bool changed_sectors[FLASH_SECTORS];
} Flash;

typedef struct {
    Mapper mapper;
    NametableLayout nametables;
    uint32_t chr_start, chr_bytes, prg_start, prg_bytes, work_ram_bytes; /* In Console.memory. */
    bool has_chr_ram, has_battery, has_flash, has_bus_conflicts;
    uint8_t latch; /* The one register of the simple boards. */
    Mmc1 mmc1;
    Mmc3 mmc3;
    Flash flash;
} Board;

/* `memory` must have room for the cartridge. */
void board_insert(Console *console, const Cartridge *cartridge);
/* A store from $8000 up. */
void board_write(Console *console, uint16_t address, uint8_t value);

/* The PPU's address line 12 rose after being low for three CPU cycles. */
void mmc3_clock(Mmc3 *mmc3);
/* How many clocks raise the IRQ, or 0 if none will. */
unsigned mmc3_clocks_to_irq(const Mmc3 *mmc3);

/* A write to the SST39SF040, at an offset in it. */
void flash_write(Console *console, uint32_t offset, uint8_t value);
static inline uint8_t flash_read_id(uint16_t address) { return address & 1 ? 0xB7 : 0xBF; }
