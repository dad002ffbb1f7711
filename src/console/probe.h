/* A look inside a console, for the tools that examine one. Nothing here has a side effect. */
#pragma once

#include "console/cells.h"
#include "console/ppu/ppu.h"

/* Pointers into one console. They stay good for as long as it does, and always show its present state. */
typedef struct {
    const Ppu *ppu; /* It lags behind the CPU: console_beam brings it up to date. */
    const Board *board;
    const uint8_t *cells;
    const int32_t *cpu_pages, *video_pages;
} Probe;

Probe probe_attach(const Console *console);

static inline int32_t probe_cell(const Probe *probe, unsigned address) { return cpu_cell(probe->cpu_pages, address); }

static inline uint32_t probe_video_cell(const Probe *probe, unsigned address) {
    return video_cell(probe->video_pages, address);
}

/* Pattern tables and nametables; not the palette. */
static inline uint8_t probe_video(const Probe *probe, unsigned address) {
    return probe->cells[probe_video_cell(probe, address)];
}

/* The instruction in progress, or the last one. After an interrupt's entry, the one that it will return to. */
uint16_t probe_instruction_pc(const Console *console);
/* How many reads of an unchanging $2002 no observer was shown, since power-on. */
uint32_t probe_skipped_status_reads(const Console *console);
/* Whether the CPU is halted for a byte of a sound sample. */
bool probe_is_fetching_sample(const Console *console);

/* How often the reset button has been pressed. */
uint32_t probe_resets(const Console *console);
uint8_t probe_pad(const Console *console, int port);
/* How often the program has started to read the pads. */
uint32_t probe_pad_strobes(const Console *console);
/* Whether the next step enters an interrupt handler, and not the instruction at `pc`. */
bool probe_takes_interrupt(const Console *console);

enum { IRQ_FROM_BOARD = 1, IRQ_FROM_FRAME_COUNTER = 2, IRQ_FROM_SAMPLE = 4 };
/* What is asking for an IRQ. */
unsigned probe_irq_sources(const Console *console);

typedef enum { PUSHED_DATA, PUSHED_BY_CALL, PUSHED_BY_NMI, PUSHED_BY_IRQ } PushKind;

/* For a call or an interrupt, `cell` is that of the JSR, or of the instruction that was about to run. */
typedef struct {
    PushKind kind;
    int32_t cell;
} Pushed;

/* What last pushed the byte at $0100 + `slot`. Of the bytes of a call or an interrupt, only the lowest says so. */
Pushed probe_pushed(const Console *console, uint8_t slot);
