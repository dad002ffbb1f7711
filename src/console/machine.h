/* The console's whole state. It holds offsets, not pointers, so copying its bytes copies the machine.
 *
 * Only the CPU keeps time. The PPU and the APU lag behind it, and catch up when a register is touched or
 * when `next_event` falls due: the earliest cycle at which either could interrupt or halt the CPU. */
#pragma once

#include "console/apu/apu.h"
#include "console/console.h"
#include "console/cpu/cpu.h"
#include "console/mappers/board.h"
#include "console/ppu/ppu.h"

/* `memory` holds, in order: RAM, nametable RAM, work RAM, CHR, PRG. */
enum { MEMORY_NAMETABLES = CONSOLE_RAM_BYTES, MEMORY_WORK_RAM = MEMORY_NAMETABLES + 0x1000 };
enum { CPU_PAGE_BITS = 11, CPU_PAGE_BYTES = 1 << CPU_PAGE_BITS, CPU_PAGES = 32, PAGE_UNMAPPED = -1 };
enum { VIDEO_PAGE_BITS = 10, VIDEO_PAGE_BYTES = 1 << VIDEO_PAGE_BITS, VIDEO_PAGES = 16 };

typedef struct {
    uint8_t buttons[2], shift[2];
    bool strobe;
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
    int32_t read_pages[CPU_PAGES], write_pages[CPU_PAGES], video_pages[VIDEO_PAGES];
    QuietStatus quiet_status;
    uint8_t data_bus, internal_bus;
    bool oam_dma_wanted;
    uint8_t oam_dma_page;
    uint16_t oam_dma_pc;
    Pads pads;

    ConsoleState state;
    uint8_t exit_status;
    uint32_t frames;
    TvSystem tv_system;
    bool ignores_halt, is_reference;
    Observer observer;
    bool ram_is_written[CONSOLE_RAM_BYTES]; /* Since power-on. The rest would be random on a console. */

    Board board;
    Ppu ppu;
    Apu apu;
    size_t size;
    uint8_t memory[];
};

#define NEVER INT64_MAX

/* Instrumented builds take minutes over code that is inlined hundreds of times. */
#ifdef __SANITIZE_ADDRESS__
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE static inline __attribute__((always_inline))
#endif

static inline uint32_t video_offset(const Console *console, unsigned address) {
    return (uint32_t)console->video_pages[address >> VIDEO_PAGE_BITS & 15] + (address & (VIDEO_PAGE_BYTES - 1));
}

static inline uint8_t video_read(const Console *console, unsigned address) {
    return console->memory[video_offset(console, address)];
}
