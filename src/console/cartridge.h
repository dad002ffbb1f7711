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
#define MAPPER(NAME, number, title, spec) MAPPER_##NAME = number,
#include "console/mappers/mappers.def"
#undef MAPPER
} Mapper;

/* On some boards ROM drives the bus during a store, and a bit that either side pulls to 0 is 0. The console does so
 * only where it is certain: games that were tested on emulators alone count on there being none. */
typedef enum { CONFLICTS_NONE, CONFLICTS_UNSTATED, CONFLICTS_CERTAIN } BusConflicts;

enum { CARTRIDGE_MOST_BYTES = 8 << 20 };

typedef struct {
    Bytes prg, chr, trainer; /* Views into the file. */
    uint32_t chr_ram_bytes, work_ram_bytes;
    Mapper mapper;
    uint8_t submapper;
    NametableLayout nametables;
    TvSystem tv_system;
    BusConflicts bus_conflicts;
    bool has_battery, has_flash;
    bool is_nes2, has_vertical_bit;
    bool is_console_program; /* Marked by our linker: it prints text and draws nothing. */
} Cartridge;

/* A file that cannot run adds a diagnostic that names `path`. */
bool cartridge_parse(Diags *diags, const char *path, Bytes file, Cartridge *cartridge);
