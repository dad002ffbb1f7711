#include "isa/boards.h"

const BoardSpec isa_boards[BOARD_COUNT] = {
#define BOARD(name, spelling, mapper, least_kib, most_kib, ...)                                                        \
    {spelling, mapper, (least_kib)*1024, (most_kib)*1024, __VA_ARGS__},
#include "isa/boards.def"
#undef BOARD
};
