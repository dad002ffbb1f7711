/* The console's whole state, private to this folder. It holds offsets, not pointers, so copying its bytes copies the
 * machine.
 *
 * Only the CPU keeps time. The PPU and the APU lag behind it, and catch up when a register is touched or
 * when `next_event` falls due: the earliest cycle at which either could interrupt or halt the CPU. */
#pragma once

#include "console/apu/apu.h"
#include "console/cpu/cpu.h"
#include "console/flash.h"
#include "console/overtime.h"
#include "console/probe.h"

enum { PUSH_KINDS = 4 };

typedef struct {
    uint8_t buttons[2], shift[2];
    bool strobe;
    uint32_t strobes;
    int64_t strobe_raised_at, last_read_at[2];
} Pads;

/* While a read of $2002 by the instruction at `pc` can only give `value` and change nothing. */
typedef struct {
    int64_t until;
    uint32_t skipped_reads; /* Since power-on: those that no observer was shown. */
    uint16_t pc;
    uint8_t value;
} QuietStatus;

struct Console {
    Cpu cpu;
    int64_t cycle, next_event; /* `cycle` numbers the one in progress. Odd ones are the DMA's read cycles. */
    /* The first cell of each page, or NO_CELL. An access to a page that the board has turned off takes the slow path.
     */
    int32_t read_pages[CPU_PAGES], write_pages[CPU_PAGES], pages[CPU_PAGES], video_pages[VIDEO_WINDOWS];
    QuietStatus quiet_status;
    uint8_t data_bus, internal_bus;
    bool oam_dma_wanted;
    uint8_t oam_dma_page;
    uint16_t oam_dma_pc;
    Pads pads;

    ConsoleState state;
    uint8_t exit_status, loss_count;
    LossStore losses[16];
    uint32_t frames;
    uint32_t resets;
    TvSystem tv_system;
    uint32_t random_seed;      /* Of console_wake_at_random, or 0. */
    uint32_t stack_marks[256]; /* See stack_mark. */

    Overtime overtime;
    Board board;
    Banks banks; /* Those that the pages show. */
    Flash flash;
    Apu apu;
    Ppu ppu;

    /* The rest is how the console is used, and no part of its state. */
    bool ignores_halt, stops_at_failure, is_reference, watches_memory, is_paused, skips_output;
    bool has_touched_register; /* For overtime, as is the next. */
    const bool *is_waiting;
    Observer observer;
    size_t size;
    uint8_t memory[]; /* By cell. */
};

#define NEVER INT64_MAX

/* What probe_pushed gives, in one word. */
static inline uint32_t stack_mark(PushKind kind, int32_t cell) { return (uint32_t)(cell + 1) * PUSH_KINDS + kind; }

static inline uint32_t sector_cell(const Console *console, unsigned sector) {
    return board_first_prg_cell(&console->board) + sector * FLASH_SECTOR_BYTES;
}

static inline uint8_t video_read(const Console *console, unsigned address) {
    return console->memory[video_cell(console->video_pages, address)];
}
