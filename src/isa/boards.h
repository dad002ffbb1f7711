/* The cartridge boards that a program can be built for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define BOARD(name, spelling, mapper, prg_kib, has_work_ram) BOARD_##name,
#include "isa/boards.def"
#undef BOARD
    BOARD_COUNT
} BoardKind;

typedef struct {
    const char *name; /* As in {$board NAME}. */
    uint8_t mapper;
    uint32_t prg_bytes; /* The most that it holds. */
    bool has_work_ram;
} BoardSpec;

extern const BoardSpec isa_boards[BOARD_COUNT];
