#include "isa/boards.h"

const BoardSpec isa_boards[BOARD_COUNT] = {
#define BOARD(name, spelling, mapper, prg_kib, has_work_ram) {spelling, mapper, prg_kib * 1024, has_work_ram},
#include "isa/boards.def"
#undef BOARD
};
