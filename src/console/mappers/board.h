/* A cartridge's board, as plain data: its registers, and the banks that they select. It points into no console, so a
 * copy can be written to, to learn what a write would do. */
#pragma once

#include "console/cartridge.h"

enum { BOARD_REGISTERS = 11, NO_REGISTER = -1 };
enum { PRG_WINDOW_BYTES = 0x2000, PRG_WINDOWS = 4, VIDEO_WINDOW_BYTES = 0x400, VIDEO_WINDOWS = 16 };

/* What one write leaves for the next, on a board whose registers take several. */
typedef struct {
    uint8_t selected;        /* The register that the next value goes to. */
    uint8_t bits, bit_count; /* The part of a value that has arrived. */
} BoardSequence;

/* The MMC3's count of scanlines. On other boards it is never enabled. */
typedef struct {
    uint8_t count, reload;
    bool irq_enabled, irq_raised;
} LineCounter;

typedef struct {
    Mapper mapper;
    uint8_t submapper;
    NametableLayout nametables; /* As the header gives them. */
    BusConflicts bus_conflicts;
    uint32_t prg_bytes, chr_bytes, work_ram_bytes;
    bool has_chr_ram, has_battery, has_flash, counts_lines, is_nes2;

    uint8_t registers[BOARD_REGISTERS]; /* Each mapper's file names its own. */
    uint8_t unset[BOARD_REGISTERS];     /* Their bits that were never written, and on a real board wake up at random. */
    BoardSequence sequence;
    LineCounter counter;
    int64_t last_write_at;
} Board;

typedef enum { RAM_OFF, RAM_READ_ONLY, RAM_ON } RamAccess;

/* Which bank each window shows, in units of the window's size. The numbers are as the registers give them: one past
 * the end of its memory wraps, as unconnected address lines do. */
typedef struct {
    int32_t prg[PRG_WINDOWS];     /* From $8000. */
    int32_t video[VIDEO_WINDOWS]; /* Eight of CHR, then eight of nametables. */
    bool nametables_are_in_chr;
    int32_t work_ram;
    RamAccess work_ram_access;
} Banks;

/* NULL for a number that no row of mappers.def has. */
const char *mapper_title(unsigned number);
/* Completes a cartridge with what its mapper implies and its header could not say. */
void mapper_complete(Cartridge *cartridge);

Board board_power_on(const Cartridge *cartridge);
/* Gives the unset bits other values. They stay unset. */
void board_scramble(Board *board, uint32_t seed);
/* A store from $4020 up. Returns the register that it set, or NO_REGISTER. */
int board_write(Board *board, uint16_t address, uint8_t value, int64_t cycle);
/* A read where nothing answers, with `open_bus` on the data lines. Returns the same. */
int board_read(Board *board, uint16_t address, uint8_t open_bus);
Banks board_banks(const Board *board);
/* Whether a store there goes to the flash chip, and not to a register. */
bool board_writes_flash(const Board *board, uint16_t address);
/* Whether registers lie among the last bytes of work RAM. */
bool board_has_registers_in_ram(const Board *board);

/* The PPU's address line 12 rose after being low for three CPU cycles. */
void line_counter_clock(LineCounter *counter);
/* How many clocks raise the IRQ, or 0 if none will. */
unsigned line_counter_clocks_to_irq(const LineCounter *counter);
