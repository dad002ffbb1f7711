/* Every byte of a console's memory has a number, its cell, that does not change when banks are switched. In order:
 * the 2 KiB of RAM, so that a cell there is its address; 4 KiB of nametables; work RAM; CHR; and PRG ROM. */
#pragma once

#include "console/console.h"
#include "console/mappers/board.h"

enum { NO_CELL = -1, CELL_NAMETABLES = CONSOLE_RAM_BYTES, CELL_WORK_RAM = CELL_NAMETABLES + 0x1000 };
enum { CPU_PAGE_BITS = 11, CPU_PAGE_BYTES = 1 << CPU_PAGE_BITS, CPU_PAGES = 32 };

static inline uint32_t board_first_chr_cell(const Board *board) { return CELL_WORK_RAM + board->work_ram_bytes; }
static inline uint32_t board_first_prg_cell(const Board *board) {
    return board_first_chr_cell(board) + board->chr_bytes;
}
static inline uint32_t board_cell_count(const Board *board) { return board_first_prg_cell(board) + board->prg_bytes; }

/* The first cell that a window shows. */
static inline uint32_t banks_prg_cell(const Board *board, const Banks *banks, int window) {
    return board_first_prg_cell(board) + (uint32_t)banks->prg[window] * PRG_WINDOW_BYTES % board->prg_bytes;
}

static inline uint32_t banks_video_cell(const Board *board, const Banks *banks, int window) {
    uint32_t offset = (uint32_t)banks->video[window] * VIDEO_WINDOW_BYTES;
    if (window >= VIDEO_WINDOWS / 2 && !banks->nametables_are_in_chr) return CELL_NAMETABLES + offset;
    return board_first_chr_cell(board) + offset % board->chr_bytes;
}

/* `pages` holds the first cell of each page or window. */
static inline int32_t cpu_cell(const int32_t *pages, unsigned address) {
    int32_t page = pages[address >> CPU_PAGE_BITS];
    return page == NO_CELL ? NO_CELL : page + (int32_t)(address % CPU_PAGE_BYTES);
}

static inline uint32_t video_cell(const int32_t *pages, unsigned address) {
    return (uint32_t)pages[address / VIDEO_WINDOW_BYTES % VIDEO_WINDOWS] + address % VIDEO_WINDOW_BYTES;
}
