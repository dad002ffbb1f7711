/* The cartridge boards that a program can be built for. Each is one file in boards/, which fills in the parts below.
 * No other file of the compiler or the library names a board: they ask its parts.
 *
 * To the compiler, every board shows one bank of 16 KiB at $8000, and the fixed bank at $C000.
 *
 * What a board must be told is a list of writes to its registers, which take their bytes from one operand, such as the
 * selector of a bank. The linker turns such a list into instructions, and ir_write_board into IR. */
#pragma once

#include "base/text.h"

enum {
    BANK_BYTES = 0x4000,
    FLAT_BYTES = 2 * BANK_BYTES, /* What the CPU sees at once. */
    MOST_BANKS = 32,
    /* The numbers from 0 up, in the fixed bank of a board whose ROM drives the bus during a write too. */
    NUMBER_TABLE = 0xFFD2,
    SAVE_SECTOR_BYTES = 0x1000,
};

typedef enum {
    BOARD_WRITES_BITS,        /* The byte is `bits`. */
    BOARD_WRITES_ANYTHING,    /* Only the address matters. */
    BOARD_WRITES_OPERAND,     /* The byte is `operand >> shift | bits`. */
    BOARD_WRITES_OVER_NUMBER, /* The same, and it is written over the equal byte in NUMBER_TABLE. */
} BoardWriteKind;

typedef struct {
    BoardWriteKind kind;
    uint16_t address;
    uint8_t shift; /* Never less than that of an earlier write in the list. */
    uint8_t bits;
} BoardWrite;

typedef struct {
    const BoardWrite *items;
    uint32_t count;
} BoardWrites;

/* A board that may have any 32 KiB of its ROM in view has the end of the fixed bank repeated at the end of each. */
typedef enum {
    BOARD_REPEATS_NOTHING,
    BOARD_REPEATS_RESET,      /* The vectors and the reset code, whose first write brings the fixed bank into view. */
    BOARD_REPEATS_FIXED_BANK, /* It switches all 32 KiB at once, so its banks take every other 16 KiB. */
} BoardRepeat;

/* The cartridge as a whole, and its iNES header. */
typedef struct {
    uint8_t mapper, submapper;
    uint32_t least_bytes, most_bytes; /* Of PRG ROM. The sizes between them double. */
    bool has_work_ram;                /* 8 KiB at $6000. */
    uint8_t number_table_bytes;       /* How much of NUMBER_TABLE its writes need. */
    BoardRepeat repeats;
} BoardRom;

/* At reset. The mirroring, the tile windows and the bank are set afterwards, by the writes of their own parts. */
typedef struct {
    BoardWrites writes;
} BoardReset;

/* A bank's selector is its place in the ROM, counted in `selector_bytes`.
 *
 * An interrupt that writes to any of the `shared` registers ends by making all the writes of `select`, for the bank
 * that the interrupted code had selected or was selecting. So `select` must come out right if, between any two of its
 * writes, other lists run and then all of `select` runs with the same operand. */
typedef struct {
    uint32_t selector_bytes; /* 0 if the board has no banks. */
    uint8_t selector_mask;   /* A byte that is no selector is harmless if it has only these bits. */
    BoardWrites select;
    /* If a selector counts less than a bank, the part at $8000 can be switched alone, and sooner. Then `select` is
     * `select_rest` followed by `select_part`. The latter counts on `prepare_part`, with which `select_rest` ends. */
    BoardWrites select_rest, prepare_part, select_part;
    struct {
        uint16_t first, last;
    } shared;
} BoardBanks;

/* A stretch of the pattern tables. The operand of `select` is where its tiles start in CHR ROM, in KiB, which must be
 * a multiple of its own size. */
typedef struct {
    uint8_t first_kib, kib;
    BoardWrites select;
} BoardTileWindow;

typedef struct {
    uint32_t most_rom_bytes;        /* 0 if the board has RAM for tiles instead. */
    const BoardTileWindow *windows; /* In order. They cover both pattern tables, if there are any. */
    uint32_t window_count;
    uint32_t ram_bytes; /* For the header. Only 8 KiB of it hold tiles. */
} BoardTiles;

/* Without writes, the header says how the board is wired. */
typedef struct {
    BoardWrites horizontal, vertical;
    bool has_four_screens; /* It has no mirroring. Where a program counts on that, the library keeps two copies. */
} BoardMirroring;

/* Interrupts after a number of lines of the picture, which it counts by the PPU's turns from the first pattern table
 * to the second. The count starts with the next line, and is the operand of `start`. */
typedef struct {
    BoardWrites start, stop; /* Stopping also acknowledges the interrupt. Both are empty if there is no counter. */
} BoardLineCounter;

typedef enum { SAVES_NOTHING, SAVES_TO_BATTERY, SAVES_TO_FLASH } SaveMedium;

/* Where the CPU reaches an address of the flash chip. */
typedef struct {
    uint8_t selector;
    uint16_t address;
} FlashKey;

/* Flash is an SST39SF040. A board that has it selects a bank with one write. */
typedef struct {
    SaveMedium medium;
    uint8_t flash_bank;             /* The saves start it, whatever the program. */
    FlashKey first_key, second_key; /* The chip's $5555 and $2AAA, which each command writes to. */
} BoardSaves;

typedef struct {
    const char *name; /* As in {$board NAME}. */
    const BoardRom *rom;
    const BoardReset *reset;
    const BoardBanks *banks;
    const BoardTiles *tiles;
    const BoardMirroring *mirroring;
    const BoardLineCounter *line_counter;
    const BoardSaves *saves;
} BoardSpec;

/* In the order of boards.def, and then NULL. The first is the default. */
extern const BoardSpec *const board_specs[];

typedef bool BoardTest(const BoardSpec *board);
BoardTest board_has_banks, board_switches_parts, board_has_tile_ram, board_counts_lines, board_can_save;
/* None of its registers is at $6000, where a console program is given RAM. */
BoardTest board_has_room_for_work_ram;
/* One window covers both pattern tables. Each page of a scene is then stored with a copy of the second table. */
BoardTest board_pairs_tile_pages;

/* For a remedy: "{$board a}, {$board b} or {$board c}", of those that pass the test. */
const char *board_choices(Arena *arena, BoardTest *suits);

/* Of the banks that take turns at $8000, in the largest ROM. */
uint32_t board_bank_count(const BoardSpec *board);
/* For code and constants, the fixed bank included. */
uint32_t board_room_bytes(const BoardSpec *board);
/* Where a bank lies in the ROM, in units of 16 KiB. */
uint32_t board_bank_place(const BoardSpec *board, uint32_t bank);
uint8_t board_selector(const BoardSpec *board, uint32_t bank);
/* The smallest stretch of pattern table 0 or 1 that can be switched by itself, in tiles; or 0. */
uint32_t board_window_tiles(const BoardSpec *board, unsigned table);

/* Whether any of them shifts the operand. */
bool board_writes_shift(BoardWrites writes);
/* What a write does, for a known operand. */
uint8_t board_write_byte(const BoardWrite *write, uint8_t operand);
uint16_t board_write_address(const BoardWrite *write, uint8_t operand);
