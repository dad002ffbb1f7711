/* The background: four fetches to a tile, feeding shift registers two tiles ahead of the beam. */
#include <string.h>

#include "console/ppu/ppu_units.h"

uint16_t background_next_row(unsigned address) {
    if (address >> 12 < 7) return (uint16_t)(address + 0x1000);
    unsigned row = address >> 5 & 31;
    address &= 0x0C1F;
    /* Rows 30 and 31 are the attribute table: scrolling into them wraps without changing nametable. */
    return (uint16_t)(row == 29 ? address ^ 0x0800 : address | ((row + 1) & 31) << 5);
}

static uint64_t tile_pixels(const BackgroundUnit *unit) {
    return ppu_row_pixels(unit->low, unit->high) | unit->palette * (EACH_PIXEL << 2);
}

static unsigned fetch_address(const Ppu *ppu, unsigned dot) {
    unsigned fetch = (dot - 1) / 2 % 4;
    if (fetch >= 2) return ppu_tile_row_address(ppu, ppu->background.tile, ppu->address) + (fetch - 2) * 8;
    return fetch ? ppu_attribute_address(ppu->address) : ppu_name_address(ppu->address);
}

static uint8_t run_dot(Console *console, unsigned dot) {
    Ppu *ppu = &console->ppu;
    BackgroundUnit *unit = &ppu->background;
    uint8_t pixel = (uint8_t)(unit->front >> 8 * ppu->fine_x);
    /* The high plane shifts in ones, which show if a reload is missed. */
    unit->front = unit->front >> 8 | unit->back << 56;
    unit->back = unit->back >> 8 | (uint64_t)(unit->shifting_palette << 2 | 2) << 56;
    uint8_t byte = ppu_fetch(console, dot, fetch_address(ppu, dot));
    switch (dot & 7) {
    case 2: unit->tile = byte; break;
    case 4: unit->palette = byte >> ppu_attribute_shift(ppu->address) & 3; break;
    case 6: unit->low = byte; break;
    case 0:
        unit->high = byte;
        unit->back = tile_pixels(unit);
        unit->shifting_palette = unit->palette;
        ppu->address = ppu_next_column(ppu->address);
        break;
    default: break;
    }
    return pixel;
}

static void run_tiles(Console *console, unsigned dot, unsigned count, uint8_t *pixels) {
    Ppu *ppu = &console->ppu;
    BackgroundUnit unit = ppu->background;
    uint64_t rows[SCREEN_WIDTH / 8 + 2];
    rows[0] = unit.front;
    rows[1] = unit.back;
    unsigned address = ppu->address, first_pattern = ppu_tile_row_address(ppu, 0, address);
    const int32_t *pattern_pages = &console->video_pages[first_pattern / VIDEO_WINDOW_BYTES];
    const uint8_t *patterns = console->memory + (first_pattern & 7);
    for (unsigned done = 0; done < count;) {
        const uint8_t *names = console->memory + video_cell(console->video_pages, ppu_name_address(address & ~31u));
        const uint8_t *attributes =
            console->memory + video_cell(console->video_pages, ppu_attribute_address(address & ~31u));
        unsigned column = address & 31, end = MIN(32, column + count - done),
                 shift = ppu_attribute_shift(address & ~31u);
        /* The last two tiles stay in the shift registers. */
        for (; ppu_pixels_are_unseen(console) && column < end && done + 2 < count; column++) rows[2 + done++] = 0;
        for (; column < end; column++) {
            unit.tile = names[column];
            unit.palette = attributes[column >> 2] >> (shift | (column & 2)) & 3;
            const uint8_t *planes = patterns + pattern_pages[unit.tile >> 6] + (unit.tile & 63) * 16;
            unit.low = planes[0];
            unit.high = planes[8];
            rows[2 + done++] = tile_pixels(&unit);
        }
        address = ppu_next_column((address & ~31u) | (end - 1));
    }
    memcpy(pixels, (const uint8_t *)rows + ppu->fine_x, count * 8);
    unit.front = rows[count];
    unit.back = rows[count + 1];
    unit.shifting_palette = unit.palette;
    ppu->background = unit;
    ppu->address = (uint16_t)address;
    /* After the first tile, address line 12 is never low for long enough to clock the MMC3's counter. */
    ppu_drive_bus(console, 0x2000, ppu_time_of(ppu, dot));
    ppu_drive_bus(console, first_pattern, ppu_time_of(ppu, dot + 4));
}

void background_run(Console *console, unsigned from, unsigned to, uint8_t *pixels) {
    for (unsigned dot = from; dot < to;) {
        unsigned tiles = dot % 8 == 1 ? (to - dot) / 8 : 0;
        if (tiles) {
            run_tiles(console, dot, tiles, pixels + (dot - from));
            dot += tiles * 8;
        } else {
            pixels[dot - from] = run_dot(console, dot);
            dot++;
        }
    }
}
