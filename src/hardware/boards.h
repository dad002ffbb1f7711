/* The cartridge boards that a program can be built for. Those with banks show one at $8000, and the last at $C000. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define BOARD(name, ...) BOARD_##name,
#include "hardware/boards.def"
#undef BOARD
    BOARD_COUNT
} BoardKind;

typedef enum { SAVES_NOTHING, SAVES_TO_BATTERY, SAVES_TO_FLASH } SaveMedium;

typedef struct {
    const char *name; /* As in {$board NAME}. */
    uint8_t mapper;
    uint32_t least_prg_bytes, prg_bytes; /* The smallest ROM that is made for it, and the largest. */
    bool has_work_ram, has_chr_ram;
    SaveMedium saves;
} BoardSpec;

extern const BoardSpec isa_boards[BOARD_COUNT];

enum {
    BANK_BYTES = 0x4000,
    FLAT_BYTES = 2 * BANK_BYTES, /* What the CPU sees at once. */
    MOST_BANKS = 32,
    /* UNROM's ROM drives the bus during a write too, so bank N is selected by writing N over an N in this table. */
    UNROM_BANK_TABLE = 0xFFD2,
    /* Saves to flash take the first two sectors of this bank, whatever the program. */
    SAVE_BANK = 30,
    SAVE_SECTOR_BYTES = 0x1000,
    MMC3_SELECT = 0x8000,
    MMC3_BANK = 0x8001,
    MMC3_LOW_WINDOW = 6, /* Two registers of 8 KiB each make a bank. */
    MMC3_HIGH_WINDOW = 7,
};
