#include "hardware/boards.h"

const BoardSpec isa_boards[BOARD_COUNT] = {
#define BOARD(name, spelling, mapper, least_kib, most_kib, ...)                                                        \
    {spelling, mapper, (least_kib)*1024, (most_kib)*1024, __VA_ARGS__},
#include "hardware/boards.def"
#undef BOARD
};
