/* An iNES or NES 2.0 file, taken apart. */
#pragma once

#include "base/diagnostics/diag.h"

typedef enum { TV_NTSC, TV_PAL } TvSystem;

typedef enum {
    NAMETABLES_HORIZONTAL,
    NAMETABLES_VERTICAL,
    NAMETABLES_FIRST_ONLY,
    NAMETABLES_SECOND_ONLY,
    NAMETABLES_FOUR
} NametableLayout;

typedef enum {
    MAPPER_NROM = 0,
    MAPPER_MMC1 = 1,
    MAPPER_UXROM = 2,
    MAPPER_CNROM = 3,
    MAPPER_MMC3 = 4,
    MAPPER_UNROM_512 = 30
} Mapper;

enum { CARTRIDGE_MOST_BYTES = 8 << 20 };

typedef struct {
    Bytes prg, chr, trainer; /* Views into the file. */
    uint32_t chr_ram_bytes, work_ram_bytes;
    Mapper mapper;
    uint8_t submapper;
    NametableLayout nametables;
    TvSystem tv_system;
    bool has_battery, has_flash;
    bool is_console_program; /* Marked by our linker: it prints text and draws nothing. */
} Cartridge;

/* A file that cannot run adds a diagnostic that names `path`. */
bool cartridge_parse(Diags *diags, const char *path, Bytes file, Cartridge *cartridge);
