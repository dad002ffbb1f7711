/* The parts of the PPU, as its own files see them. Dots run `from` up to, but not including, `to`, and a span
 * begins at the PPU's present dot and time. */
#pragma once

#include "console/ppu/ppu_clock.h"

enum { FIRST_SPRITE_FETCH = 257, FIRST_PREFETCH = 321, END_OF_PREFETCH = 337, A12_FILTER_DOTS = 10 };

/* Writes a pixel for each dot: palette in bits 2-3 and pattern in bits 0-1. Needs 8 spare bytes after them. */
void background_run(Console *console, unsigned from, unsigned to, uint8_t *pixels);
uint16_t background_next_row(unsigned address);

/* Brings the search for this line's sprites up to the present dot. */
void sprites_search(Ppu *ppu);
/* Dots 257 to 320: ends the search, and loads the next line's sprites. */
void sprites_fetch(Console *console, unsigned from, unsigned to);
/* Lays sprites over `count` pixels of background, the first at `x`. Needs 8 spare bytes after them. */
void sprites_draw(Ppu *ppu, unsigned x, unsigned count, const uint8_t *background, uint8_t *mixed);
/* Dots of the picture that pass with rendering off. */
void sprites_wait(Ppu *ppu, unsigned dots);
/* Rendering is about to stop in the middle of a frame. */
void sprites_interrupt(Ppu *ppu);
/* It resumes after such a stop. */
void sprites_corrupt_oam(Ppu *ppu);
/* What $2004 reads while drawing. */
uint8_t sprites_bus(Ppu *ppu);
/* The first line, from this one on, during which a sprite flag could be set; or SCREEN_HEIGHT. */
unsigned sprites_next_flag_line(Ppu *ppu);

/* The delayed half of a $2007 access. */
void ppu_finish_data_access(Console *console);

/* The PPU puts an address on its bus at `time`. Only the MMC3 cares. */
static inline void ppu_drive_bus(Console *console, unsigned address, int64_t time) {
    Ppu *ppu = &console->ppu;
    bool is_high = address & 0x1000;
    if (is_high == ppu->a12_is_high) return;
    ppu->a12_is_high = is_high;
    if (!is_high)
        ppu->a12_fell_at = time;
    else if (time - ppu->a12_fell_at >= A12_FILTER_DOTS)
        line_counter_clock(&console->board.counter);
}

/* Without a picture, pixels matter only to a hit of sprite 0. */
static inline bool ppu_pixels_are_unseen(const Console *console) {
    return console->skips_output && !console->ppu.shows_sprite_0;
}

static inline int64_t ppu_time_of(const Ppu *ppu, unsigned dot) { return ppu->time + dot - ppu->dot; }

/* One dot of a fetch. The low address byte and the data share eight pins, so an odd dot latches that byte and an
 * even one reads. A $2007 read that lands on an odd dot leaves the last data in the latch instead. */
static inline uint8_t ppu_fetch(Console *console, unsigned dot, unsigned address) {
    Ppu *ppu = &console->ppu;
    if (dot & 1) {
        int64_t time = ppu_time_of(ppu, dot);
        bool collides = ppu->data_is_read && ppu->data_due == time + 1;
        ppu_drive_bus(console, address, time);
        ppu->address_latch = collides ? ppu->fetched : (uint8_t)address;
        if (!collides) return ppu->fetched;
    }
    return ppu->fetched = video_read(console, (address & 0x3F00) | ppu->address_latch);
}
