/* What a board's file is written with. docs/contributing.md shows how to add one. */
#pragma once

#include "base/array.h"
#include "hardware/boards.h"

/* clang-format off */
#define KIB(count) ((count) * 1024u)

#define WRITES(...) {(const BoardWrite[]){__VA_ARGS__}, COUNT_OF(((const BoardWrite[]){__VA_ARGS__}))}
#define NO_WRITES {NULL, 0}

#define BYTE_TO(address, byte)            {BOARD_WRITES_BITS, address, 0, byte}
#define ANYTHING_TO(address)              {BOARD_WRITES_ANYTHING, address, 0, 0}
#define OPERAND_TO(address)               {BOARD_WRITES_OPERAND, address, 0, 0}
#define OPERAND_WITH_TO(address, bits)    {BOARD_WRITES_OPERAND, address, 0, bits}
#define SHIFTED_TO(address, shift)        {BOARD_WRITES_OPERAND, address, shift, 0}
#define SHIFTED_OVER_NUMBER(shift)        {BOARD_WRITES_OVER_NUMBER, NUMBER_TABLE, shift, 0}

/* It ends the file. A board that has not defined each of these parts does not compile. */
#define DEFINE_BOARD(name) \
    const BoardSpec board_spec_##name = {#name, &rom, &reset, &banks, &tiles, &mirroring, &line_counter, &saves}
/* clang-format on */
