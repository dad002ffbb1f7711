/* Sprites: the search for a line's eight, the fetch of their patterns, and their output on the next line. */
#include <string.h>

#include "console/ppu/ppu_units.h"

enum { FIRST_SEARCH_DOT = 65, FOUND_BYTES = 4 * LINE_SPRITES, OAM_ROW_BYTES = 8 };

/* The comparison has 8 bits, so the pre-render line counts as line 5. */
static unsigned row_within(const Ppu *ppu, uint8_t y) { return (unsigned)((ppu->line & 0xFF) - y); }
static bool is_in_range(const Ppu *ppu, uint8_t y) { return row_within(ppu, y) < ppu_sprite_height(ppu); }

static const uint64_t *line_sprites(Ppu *ppu) {
    if (ppu->line_sprites_are_current) return ppu->line_sprites;
    memset(ppu->line_sprites, 0, sizeof ppu->line_sprites);
    unsigned height = ppu_sprite_height(ppu);
    for (unsigned sprite = 0; sprite < 64; sprite++) {
        unsigned y = ppu->oam[sprite * 4];
        if (y >= SCREEN_HEIGHT) continue;
        for (unsigned row = 0; row < height; row++) ppu->line_sprites[y + row] |= (uint64_t)1 << sprite;
    }
    ppu->line_sprites_are_current = true;
    return ppu->line_sprites;
}

static void advance_oam_address(Ppu *ppu, unsigned address) {
    if (address >= OAM_BYTES) ppu->search.is_done = true;
    ppu->oam_address = (uint8_t)address;
}

/* With eight sprites found, a miss advances the byte index as well as the sprite: the overflow bug. */
static void search_for_ninth(Ppu *ppu) {
    SpriteSearch *search = &ppu->search;
    unsigned address = ppu->oam_address;
    if (search->bytes_to_copy) {
        search->is_done = !--search->bytes_to_copy;
        ppu->oam_address = (uint8_t)((address + 1) & (search->is_done ? 0xFC : 0xFF));
    } else if (is_in_range(ppu, search->latch)) {
        ppu->status |= STATUS_OVERFLOW;
        search->bytes_to_copy = 3;
        ppu->oam_address++;
    } else {
        advance_oam_address(ppu, ((address + 4) & ~3u) | ((address + 1) & 3));
    }
}

static void search_step(Ppu *ppu, unsigned dot) {
    SpriteSearch *search = &ppu->search;
    unsigned address = ppu->oam_address;
    if (search->is_done || search->is_full) {
        if (search->is_done)
            ppu->oam_address = (uint8_t)((address + 4) & 0xFC);
        else
            search_for_ninth(ppu);
        search->latch = search->found[search->found_address];
        return;
    }
    bool is_near = is_in_range(ppu, search->latch);
    if (dot == FIRST_SEARCH_DOT + 1) search->found_sprite_0 = is_near;
    search->found[search->found_address] = search->latch;
    if (!search->bytes_to_copy && !is_near) {
        advance_oam_address(ppu, (address + 4) & ~3u);
        return;
    }
    search->bytes_to_copy = (search->bytes_to_copy + 3) & 3;
    search->found_address = (search->found_address + 1) & (FOUND_BYTES - 1);
    search->is_full = !search->found_address;
    /* X is compared too, which matters only when the search began between sprites. */
    advance_oam_address(ppu, search->bytes_to_copy || is_near ? address + 1 : (address + 1) & ~3u);
}

static void search_dot(Ppu *ppu, unsigned dot) {
    SpriteSearch *search = &ppu->search;
    if (dot == 1 || dot == FIRST_SEARCH_DOT) {
        search->found_address = search->bytes_to_copy = 0;
        search->is_full = search->is_done = false;
    }
    if (dot < FIRST_SEARCH_DOT) {
        search->latch = 0xFF;
        if (dot & 1) return;
        search->found[search->found_address] = 0xFF;
        search->found_address = (search->found_address + 1) & (FOUND_BYTES - 1);
    } else if (dot & 1) {
        search->latch = ppu->oam[ppu->oam_address];
    } else {
        search_step(ppu, dot);
    }
}

void sprites_search(Ppu *ppu) {
    unsigned end = MIN(ppu->dot, FIRST_SPRITE_FETCH);
    if (ppu->active_mask & MASK_RENDERING && ppu->line < SCREEN_HEIGHT)
        for (unsigned dot = MAX(ppu->search.next_dot, 1); dot < end; dot++) search_dot(ppu, dot);
    ppu->search.next_dot = ppu->dot;
}

static void search_whole_line(Ppu *ppu) {
    SpriteSearch *search = &ppu->search;
    uint64_t near = line_sprites(ppu)[ppu->line];
    memset(search->found, 0xFF, FOUND_BYTES);
    search->found_sprite_0 = near & 1;
    unsigned filled = 0, sprite = 0;
    for (; near && filled < FOUND_BYTES; near &= near - 1, filled += 4) {
        sprite = (unsigned)__builtin_ctzll(near);
        memcpy(search->found + filled, ppu->oam + sprite * 4, 4);
    }
    search->next_dot = FIRST_SPRITE_FETCH;
    if (filled < FOUND_BYTES) {
        if (sprite != 63) search->found[filled] = ppu->oam[63 * 4];
        return;
    }
    for (unsigned byte = 0; ++sprite < 64 && !(ppu->status & STATUS_OVERFLOW); byte++)
        if (is_in_range(ppu, ppu->oam[sprite * 4 + byte % 4])) ppu->status |= STATUS_OVERFLOW;
}

static void load_unit(Ppu *ppu, unsigned slot, uint8_t low, uint8_t high) {
    const uint8_t *sprite = ppu->search.found + slot * 4;
    ppu->sprites_are_counting = true;
    uint64_t pixels = is_in_range(ppu, sprite[0]) ? ppu_row_pixels(low, high) : 0;
    ppu->sprites[slot] =
        (SpriteUnit){sprite[2] & SPRITE_FLIP_X ? __builtin_bswap64(pixels) : pixels, sprite[3], sprite[2]};
}

static unsigned slot_at(unsigned dot) { return (dot - FIRST_SPRITE_FETCH) / 8; }

static unsigned pattern_address(const Ppu *ppu, unsigned slot) {
    const uint8_t *sprite = ppu->search.found + slot * 4;
    return ppu_sprite_row_address(ppu, sprite, row_within(ppu, sprite[0]));
}

/* Two nametable bytes that nothing uses, then the pattern. */
static void fetch_dot(Console *console, unsigned dot) {
    Ppu *ppu = &console->ppu;
    unsigned phase = (dot - 1) % 8, pattern = pattern_address(ppu, slot_at(dot)) + (phase >= 6 ? 8 : 0);
    uint8_t byte = ppu_fetch(console, dot, phase < 4 ? ppu_name_address(ppu->address) : pattern);
    if (phase == 5) ppu->sprite_low = byte;
    if (phase == 7) load_unit(ppu, slot_at(dot), ppu->sprite_low, byte);
}

static void fetch_sprite(Console *console, unsigned dot) {
    Ppu *ppu = &console->ppu;
    unsigned slot = slot_at(dot);
    if (console->board.counts_lines) {
        ppu_drive_bus(console, 0x2000, ppu_time_of(ppu, dot));
        ppu_drive_bus(console, pattern_address(ppu, slot), ppu_time_of(ppu, dot + 4));
    }
    ppu->sprites[slot].pixels = 0;
    if (!is_in_range(ppu, ppu->search.found[slot * 4])) return;
    unsigned pattern = pattern_address(ppu, slot);
    load_unit(ppu, slot, video_read(console, pattern), video_read(console, pattern + 8));
}

void sprites_fetch(Console *console, unsigned from, unsigned to) {
    Ppu *ppu = &console->ppu;
    SpriteSearch *search = &ppu->search;
    if (search->next_dot <= 1 && !ppu->oam_address && ppu->line < SCREEN_HEIGHT)
        search_whole_line(ppu);
    else
        sprites_search(ppu);
    ppu->oam_address = search->bytes_to_copy = 0;
    search->is_full = search->is_done = false;
    search->latch = 0xFF;
    ppu->shows_sprite_0 = search->found_sprite_0;
    for (unsigned dot = from; dot < to;) {
        bool is_whole = dot % 8 == 1 && dot + 8 <= to;
        (is_whole ? fetch_sprite : fetch_dot)(console, dot);
        dot += is_whole ? 8 : 1;
    }
    unsigned done = to - FIRST_SPRITE_FETCH;
    search->found_address = (uint8_t)((done / 8 * 4 + MIN(done % 8, 3)) % FOUND_BYTES);
}

static uint64_t load_row(const uint8_t *pixels) {
    uint64_t row;
    memcpy(&row, pixels, sizeof row);
    return row;
}

/* 0xFF in each byte whose pattern bits are not both 0. */
static uint64_t opaque_in(uint64_t row) { return ((row | row >> 1) & EACH_PIXEL) * 0xFF; }
static uint64_t first_pixels(unsigned count) { return count >= 8 ? UINT64_MAX : ((uint64_t)1 << 8 * count) - 1; }

/* Sprites are painted from the last to the first. One that is behind the background still covers later sprites, so it
 * paints the background back. */
void sprites_draw(Ppu *ppu, unsigned x, unsigned count, const uint8_t *background, uint8_t *mixed) {
    unsigned first_shown = !(ppu->active_mask & MASK_SPRITES)     ? SCREEN_WIDTH
                           : ppu->active_mask & MASK_SPRITES_LEFT ? 0
                                                                  : 8;
    for (int slot = LINE_SPRITES - 1; slot >= 0; slot--) {
        SpriteUnit *unit = &ppu->sprites[slot];
        if (!unit->pixels) continue;
        unsigned at = unit->delay;
        unit->delay = (uint8_t)(at > count ? at - count : 0);
        if (at >= count) continue;
        uint64_t row = unit->pixels & first_pixels(count - at);
        unit->pixels = count - at >= 8 ? 0 : unit->pixels >> 8 * (count - at);
        if (x + at < first_shown) row &= ~first_pixels(first_shown - x - at);

        uint64_t opaque = opaque_in(row), behind = load_row(background + at), overlap = opaque & opaque_in(behind);
        if (slot == 0 && ppu->shows_sprite_0 && overlap & first_pixels(SCREEN_WIDTH - 1 - x - at))
            ppu->status |= STATUS_SPRITE_0_HIT;
        row |= (16u | (unit->attributes & 3u) << 2) * EACH_PIXEL;
        if (unit->attributes & SPRITE_BEHIND) row = (row & ~overlap) | (behind & overlap);
        row = (row & opaque) | (load_row(mixed + at) & ~opaque);
        memcpy(mixed + at, &row, sizeof row);
    }
}

/* With rendering off the counters still count, but nothing shifts. */
void sprites_wait(Ppu *ppu, unsigned dots) {
    ppu->sprites_are_counting = dots < SCREEN_WIDTH;
    for (int slot = 0; slot < LINE_SPRITES; slot++)
        ppu->sprites[slot].delay = (uint8_t)(ppu->sprites[slot].delay - MIN(ppu->sprites[slot].delay, dots));
}

void sprites_interrupt(Ppu *ppu) {
    sprites_search(ppu);
    unsigned row = ppu->search.found_address;
    if (ppu->dot > FIRST_SEARCH_DOT && ppu->dot <= FIRST_SPRITE_FETCH) row = (row + 3) & 0x1C;
    ppu->corrupt_row = (uint8_t)row;
}

void sprites_corrupt_oam(Ppu *ppu) {
    memcpy(ppu->oam + ppu->corrupt_row * OAM_ROW_BYTES, ppu->oam, OAM_ROW_BYTES);
    ppu->search.found[ppu->corrupt_row] = ppu->search.found[0];
    ppu->corrupt_row = 0;
    ppu->line_sprites_are_current = false;
}

uint8_t sprites_bus(Ppu *ppu) {
    sprites_search(ppu);
    if (ppu->dot <= 1 || ppu->dot > FIRST_PREFETCH) return ppu->search.found[0];
    if (ppu->dot <= FIRST_SPRITE_FETCH)
        return ppu->line < SCREEN_HEIGHT ? ppu->search.latch : ppu->oam[ppu->oam_address];
    unsigned done = ppu->dot - 1u - FIRST_SPRITE_FETCH;
    return ppu->search.found[done / 8 * 4 + MIN(done % 8, 3)];
}

static bool has_eight(uint64_t sprites) {
    for (int i = 1; i < LINE_SPRITES && sprites; i++) sprites &= sprites - 1;
    return sprites;
}

unsigned sprites_next_flag_line(Ppu *ppu) {
    bool can_hit = !(ppu->status & STATUS_SPRITE_0_HIT), can_overflow = !(ppu->status & STATUS_OVERFLOW);
    bool holds_sprite_0 = ppu->shows_sprite_0 || ppu->search.found_sprite_0;
    if (ppu->line >= SCREEN_HEIGHT) return 0;
    /* A search that is under way, or that starts between sprites, may find anything. */
    bool is_irregular = ppu->oam_address || (ppu->dot <= FIRST_SPRITE_FETCH && ppu->search.next_dot > 1);
    if (is_irregular || ppu->corrupt_row || (can_hit && holds_sprite_0)) return ppu->line;
    const uint64_t *near = line_sprites(ppu);
    unsigned line = ppu->line;
    while (line < SCREEN_HEIGHT && !(can_hit && near[line] & 1) && !(can_overflow && has_eight(near[line]))) line++;
    return line;
}
