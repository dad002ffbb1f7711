/* What a mapper's file provides, and the helpers that it is written with. */
#pragma once

#include "console/mappers/board.h"

enum { KIB = 1024, LAST_BANK = -1, SUBMAPPER_NO_BUS_CONFLICTS = 1, SUBMAPPER_BUS_CONFLICTS = 2 };

/* Only `select` is needed. */
typedef struct {
    void (*complete)(Cartridge *cartridge);
    /* Registers start as 0, with every bit unset. */
    void (*power_on)(Board *board);
    int (*write)(Board *board, uint16_t address, uint8_t value, int64_t cycle);
    int (*read)(Board *board, uint16_t address, uint8_t open_bus);
    /* `banks` starts as NROM's: the first 32 KiB, the first 8 KiB, the header's nametables, and work RAM on. */
    void (*select)(const Board *board, Banks *banks);
    uint32_t flash_end; /* Stores from $8000 up to here reach the flash chip. */
    bool (*has_registers_in_ram)(const Board *board);
} MapperSpec;

#define MAPPER(NAME, number, title, spec) extern const MapperSpec spec##_mapper;
#include "console/mappers/mappers.def"
#undef MAPPER

/* Negative banks count from the end. */
static inline void select_prg(const Board *board, Banks *banks, unsigned address, int kib, int bank) {
    int windows = kib * KIB / PRG_WINDOW_BYTES, first = bank * windows;
    if (bank < 0) first += (int)(board->prg_bytes / PRG_WINDOW_BYTES) * PRG_WINDOWS;
    for (int i = 0; i < windows; i++) banks->prg[(address - 0x8000) / PRG_WINDOW_BYTES + (unsigned)i] = first + i;
}

static inline void select_chr(Banks *banks, unsigned address, int kib, int bank) {
    for (int i = 0; i < kib; i++) banks->video[address / VIDEO_WINDOW_BYTES + (unsigned)i] = bank * kib + i;
}

void select_nametables(Banks *banks, NametableLayout layout);
/* The MMC1's way to number the layouts, which Action 53 shares. */
static inline NametableLayout two_bit_layout(int bits) {
    static const NametableLayout layouts[] = {NAMETABLES_FIRST_ONLY, NAMETABLES_SECOND_ONLY, NAMETABLES_VERTICAL,
                                              NAMETABLES_HORIZONTAL};
    return layouts[bits];
}
/* All of $2000-$3EFF is one 8 KiB bank of CHR RAM. */
void select_nametables_in_chr(Banks *banks, int bank);

static inline int set_register(Board *board, int index, uint8_t value) {
    board->registers[index] = value;
    board->unset[index] = 0;
    return index;
}

/* The simplest boards have one register, a latch that takes any store to ROM. */
enum { LATCH };
int write_latch(Board *board, uint16_t address, uint8_t value, int64_t cycle);
/* For such a board, where NES 2.0's submappers 1 and 2 say whether there are bus conflicts. */
void complete_bus_conflicts(Cartridge *cartridge);
