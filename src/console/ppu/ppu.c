/* The PPU's timetable: which unit works on which dots, and when the CPU must next look. */
#include <string.h>

#include "console/ppu/ppu_units.h"

enum { FIRST_SCROLL_COPY = 280, LAST_SCROLL_COPY = 304, START_COUNTING = 339, LAST_DOT = LINE_DOTS - 1 };
enum { POWER_ON_DOT = 35, SPAN_BYTES = SCREEN_WIDTH + 8 };

/* A CPU cycle is 12 master clocks and a dot 4 on NTSC; they are 16 and 5 on PAL. */
static int64_t dots_at(const Console *console, CyclePhase phase) {
    static const int pal_clocks[] = {[PHASE_READ] = -6, [PHASE_WRITE] = -4, [PHASE_END] = 3};
    if (console->tv_system == TV_NTSC) return console->cycle * 3 - (phase != PHASE_END);
    return (console->cycle * 16 + pal_clocks[phase]) / 5;
}

static int64_t cycle_reaching(const Console *console, int64_t dots) {
    return console->tv_system == TV_NTSC ? (dots + 2) / 3 : (dots * 5 + 12) / 16;
}

void ppu_power_on(Console *console) {
    /* Palette memory wakes up differently in each console. This is what one was found to hold. */
    static const uint8_t palette[32] = {0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08,
                                        0x24, 0x00, 0x00, 0x04, 0x2C, 0x09, 0x01, 0x34, 0x03, 0x00, 0x04,
                                        0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08};
    Ppu *ppu = &console->ppu;
    ppu->pre_render_line = console->tv_system == TV_NTSC ? 261 : 311;
    /* Where the beam is at power-on differs between consoles. With this choice, start-up waits end as in Nestopia. */
    ppu->dot = POWER_ON_DOT;
    ppu->mask_due = ppu->address_due = ppu->data_due = NEVER;
    memcpy(ppu->palette, palette, sizeof palette);
    memset(ppu->oam, 0xFF, sizeof ppu->oam);
    memset(ppu->search.found, 0xFF, sizeof ppu->search.found);
}

static uint16_t shown_color(const Ppu *ppu, unsigned address) {
    unsigned color = ppu->palette[ppu_palette_cell(address)] & (ppu->mask & MASK_GREYSCALE ? 0x30 : 0x3F);
    return (uint16_t)(color | (ppu->mask & (unsigned)MASK_EMPHASIS) << 1);
}

static void paint(Ppu *ppu, unsigned x, unsigned count, const uint8_t *pixels) {
    if (!ppu->colors_are_current) {
        uint16_t kept = ppu->mask & MASK_GREYSCALE ? 0x30 : 0x3F, emphasis = shown_color(ppu, 0) & 0x1C0;
        for (int i = 0; i < 32; i++) ppu->colors[i] = (ppu->palette[i] & kept) | emphasis;
        for (int i = 4; i < 32; i += 4) ppu->colors[i] = ppu->colors[0];
        ppu->colors_are_current = true;
    }
    uint16_t *restrict out = &ppu->picture[ppu->line * SCREEN_WIDTH + x];
    const uint16_t *restrict colors = ppu->colors;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) out[i] = colors[pixels[i]];
}

/* With rendering off the PPU shows the backdrop, or the palette entry that its address points to. */
static void paint_blank(Ppu *ppu, unsigned from, unsigned to) {
    uint16_t color = shown_color(ppu, (ppu->address & PALETTE_START) == PALETTE_START ? ppu->address : 0);
    uint16_t *out = &ppu->picture[ppu->line * SCREEN_WIDTH + from - 1];
    for (; from + 8 <= to; from += 8, out += 8)
        for (int i = 0; i < 8; i++) out[i] = color;
    for (; from < to; from++) *out++ = color;
}

static void draw_pixels(Console *console, unsigned from, unsigned to) {
    Ppu *ppu = &console->ppu;
    uint8_t background[SPAN_BYTES], mixed[SPAN_BYTES];
    unsigned x = from - 1, count = to - from;
    uint16_t address = ppu->address;
    background_run(console, from, to, background);
    if (to == FIRST_SPRITE_FETCH) ppu->address = background_next_row(ppu->address);
    if (ppu->line >= SCREEN_HEIGHT || ppu_pixels_are_unseen(console)) return;

    if (!(ppu->active_mask & MASK_BACKGROUND))
        memset(background, 0, count);
    else if (!(ppu->active_mask & MASK_BACKGROUND_LEFT) && x < 8)
        memset(background, 0, 8 - x);
    memset(background + count, 0, 8);
    memcpy(mixed, background, count + 8);
    sprites_draw(ppu, x, count, background, mixed);
    paint(ppu, x, count, mixed);
    if (console->observer.pixels) {
        PixelSpan span = {ppu->line, (uint16_t)x, (uint16_t)count, background, mixed, address};
        console->observer.pixels(console->observer.context, console, &span);
    }
}

static void copy_scroll(Ppu *ppu, unsigned bits) {
    ppu->address = (uint16_t)((ppu->address & ~bits) | (ppu->scroll & bits));
}

static void fetch_sprites(Console *console, unsigned from, unsigned to) {
    Ppu *ppu = &console->ppu;
    sprites_fetch(console, from, to);
    if (from == FIRST_SPRITE_FETCH) copy_scroll(ppu, SCROLL_HORIZONTAL);
    if (ppu->line != ppu->pre_render_line || to <= FIRST_SCROLL_COPY || from > LAST_SCROLL_COPY) return;
    copy_scroll(ppu, SCROLL_VERTICAL);
    if (to > LAST_SCROLL_COPY && console->observer.frame_start)
        console->observer.frame_start(console->observer.context, console);
}

/* Out of line, so that the many short spans with rendering off do not pay for its registers and buffers. */
__attribute__((noinline)) static void run_drawing(Console *console, unsigned from, unsigned to) {
    Ppu *ppu = &console->ppu;
    uint8_t unseen[16 + 8];
    if (ppu->corrupt_row) sprites_corrupt_oam(ppu);
    if (from == 0) {
        /* The idle dot shows the address of the pattern that dot 5 will fetch. */
        bool follows_skip = ppu->line == 0 && !ppu->is_odd_frame && console->tv_system == TV_NTSC;
        if (ppu->line < SCREEN_HEIGHT && !follows_skip)
            ppu_drive_bus(console, ppu_tile_row_address(ppu, 0, 0), ppu->time);
    } else if (from < FIRST_SPRITE_FETCH) {
        draw_pixels(console, from, to);
    } else if (from < FIRST_PREFETCH) {
        fetch_sprites(console, from, to);
    } else if (from < END_OF_PREFETCH) {
        background_run(console, from, to, unseen);
    } else {
        for (unsigned dot = from; dot < to; dot++) ppu_fetch(console, dot, ppu_name_address(ppu->address));
    }
}

static void run_blank(Ppu *ppu, unsigned from, unsigned to) {
    if (ppu->line < SCREEN_HEIGHT && from && from < FIRST_SPRITE_FETCH) {
        paint_blank(ppu, from, to);
        if (ppu->sprites_are_counting) sprites_wait(ppu, to - from);
    }
    /* Sprites that miss this dot's signal to start counting come out as soon as rendering resumes. */
    if (ppu->sprites_are_counting && from <= START_COUNTING && to > START_COUNTING && ppu_is_on_drawn_line(ppu))
        sprites_wait(ppu, SCREEN_WIDTH);
    ppu->search.next_dot = (uint16_t)to;
    ppu->address_latch = ppu->fetched = ppu->sprite_low = (uint8_t)ppu->address;
}

static void update_flags(Console *console, unsigned from) {
    Ppu *ppu = &console->ppu;
    if (ppu->line == ppu->pre_render_line) {
        if (from == 0) ppu->status &= STATUS_VBLANK;
        if (from == 1) ppu->status &= (uint8_t)~STATUS_VBLANK;
    } else if (ppu->line == VBLANK_LINE && from == 1) {
        if (!ppu->suppresses_vblank) ppu->status |= STATUS_VBLANK;
        ppu->suppresses_vblank = false;
    } else if (ppu->line == SCREEN_HEIGHT && from == 0) {
        ppu_drive_bus(console, ppu->address, ppu->time);
    }
}

static void start_next_line(Ppu *ppu) {
    ppu->dot = ppu->search.next_dot = 0;
    if (ppu->line++ == ppu->pre_render_line) {
        ppu->line = 0;
        ppu->is_odd_frame = !ppu->is_odd_frame;
    }
    if (ppu->line == VBLANK_LINE) ppu->frames++;
}

/* A span stays within one part of a line. */
static unsigned end_of_part(const Ppu *ppu) {
    unsigned dot = ppu->dot;
    if (dot == 0) return 1;
    if (!ppu_is_on_drawn_line(ppu)) return LINE_DOTS;
    if (dot < FIRST_SPRITE_FETCH) return FIRST_SPRITE_FETCH;
    if (dot < FIRST_PREFETCH) return FIRST_PREFETCH;
    if (dot < END_OF_PREFETCH) return END_OF_PREFETCH;
    return ppu->line == ppu->pre_render_line && dot < LAST_DOT ? LAST_DOT : LINE_DOTS;
}

static void run_until(Console *console, int64_t time) {
    Ppu *ppu = &console->ppu;
    while (ppu->time < time) {
        bool is_drawing = ppu_is_drawing(ppu);
        if (ppu->dot == LAST_DOT && ppu->line == ppu->pre_render_line && ppu->is_odd_frame && is_drawing &&
            console->tv_system == TV_NTSC)
            start_next_line(ppu);
        unsigned from = ppu->dot;
        /* A read of $2007 takes whatever byte a single dot fetches. */
        bool goes_by_dots = console->is_reference || (is_drawing && ppu->data_due != NEVER);
        unsigned to = (unsigned)MIN(end_of_part(ppu), from + (goes_by_dots ? 1 : time - ppu->time));
        if (from <= 1 && ppu->line >= SCREEN_HEIGHT) update_flags(console, from);
        if (is_drawing)
            run_drawing(console, from, to);
        else
            run_blank(ppu, from, to);
        ppu->time += to - from;
        ppu->dot = (uint16_t)to;
        if (console->is_reference) sprites_search(ppu);
        if (to == LINE_DOTS) start_next_line(ppu);
    }
}

static int64_t next_delayed_effect(const Ppu *ppu) { return MIN(ppu->mask_due, MIN(ppu->address_due, ppu->data_due)); }

static void apply_delayed_effects(Console *console) {
    Ppu *ppu = &console->ppu;
    if (ppu->mask_due == ppu->time) {
        if (ppu_is_drawing(ppu) && !(ppu->mask & MASK_RENDERING)) {
            sprites_interrupt(ppu);
            ppu_drive_bus(console, ppu->address, ppu->time);
        }
        ppu->active_mask = ppu->mask;
        ppu->mask_due = NEVER;
    }
    if (ppu->data_due == ppu->time) ppu_finish_data_access(console);
    if (ppu->address_due == ppu->time) {
        ppu->address = ppu->scroll;
        ppu->address_due = NEVER;
        if (!ppu_is_drawing(ppu)) ppu_drive_bus(console, ppu->address, ppu->time);
    }
}

void ppu_catch_up(Console *console, CyclePhase phase) {
    int64_t time = dots_at(console, phase);
    for (int64_t due; (due = next_delayed_effect(&console->ppu)) <= time;) {
        run_until(console, due);
        apply_delayed_effects(console);
    }
    run_until(console, time);
}

void ppu_hasten_delayed_effects(Console *console) {
    Ppu *ppu = &console->ppu;
    if (ppu->mask_due != NEVER) ppu->mask_due = ppu->time;
    if (ppu->address_due != NEVER) ppu->address_due = ppu->time;
    if (ppu->data_due != NEVER) ppu->data_due = ppu->time;
    ppu->last_data_read_at = 0;
    apply_delayed_effects(console);
}

int64_t ppu_last_cycle_of_vblank(const Console *console) {
    const Ppu *ppu = &console->ppu;
    return cycle_reaching(console, ppu->time + (ppu->pre_render_line - ppu->line) * LINE_DOTS - ppu->dot) - 1;
}

/* How many dots run until the given one has. It is one too few if the frame turns out not to skip a dot. */
static int dots_through(const Ppu *ppu, unsigned line, unsigned dot) {
    int dots = ((int)line - ppu->line) * LINE_DOTS + (int)dot - ppu->dot + 1;
    return dots > 0 ? dots : MAX(1, dots + (ppu->pre_render_line + 1) * LINE_DOTS - 1);
}

static int dots_to_flag_change(const Ppu *ppu) {
    int to_vblank = MIN(dots_through(ppu, SCREEN_HEIGHT, LAST_DOT), dots_through(ppu, VBLANK_LINE, 1));
    return MIN(to_vblank, dots_through(ppu, ppu->pre_render_line, 1));
}

/* A lower bound. A12 can rise after a long enough pause only at a line's first background fetch, at a sprite's
 * fetch, at the first prefetch, or when the picture ends. */
static int dots_to_mmc3_clocks(const Ppu *ppu, unsigned clocks) {
    bool is_tall = ppu->control & CONTROL_TALL_SPRITES;
    int safe_lines = ((int)clocks - 3) / (is_tall ? 6 : 1) - 1;
    if (safe_lines > 0) return safe_lines * LINE_DOTS - ppu->dot;
    if (!ppu_is_on_drawn_line(ppu)) return ppu->dot ? dots_through(ppu, ppu->pre_render_line, 5) : 1;
    bool background_is_high = ppu->control & CONTROL_BACKGROUND_TABLE;
    int dot = ppu->dot, to_fetch = MIN((5 - dot) & 7, (7 - dot) & 7) + 1;
    if (background_is_high && !ppu->a12_is_high && ppu->time + to_fetch - ppu->a12_fell_at >= A12_FILTER_DOTS)
        return dot ? MIN(to_fetch, LINE_DOTS + 1 - dot) : 1;
    if (dot <= FIRST_SPRITE_FETCH + 4) return FIRST_SPRITE_FETCH + 5 - dot;
    if (dot <= FIRST_PREFETCH + 4 && (is_tall || (!ppu->a12_is_high && ppu->control & CONTROL_SPRITE_TABLE)))
        return to_fetch;
    return (dot <= FIRST_PREFETCH + 4 ? FIRST_PREFETCH + 5 : LINE_DOTS + 1) - dot;
}

int64_t ppu_next_event(const Console *console) {
    const Ppu *ppu = &console->ppu;
    int64_t time = ppu->time + dots_to_flag_change(ppu);
    unsigned clocks = line_counter_clocks_to_irq(&console->board.counter);
    if (clocks) time = MIN(time, next_delayed_effect(ppu));
    if (clocks && ppu->active_mask & MASK_RENDERING) time = MIN(time, ppu->time + dots_to_mmc3_clocks(ppu, clocks));
    return cycle_reaching(console, time);
}

int64_t ppu_next_status_change(Console *console) {
    Ppu *ppu = &console->ppu;
    if (ppu->mask_due != NEVER) return 0;
    int dots = MIN(dots_to_flag_change(ppu), dots_through(ppu, ppu->pre_render_line, 0));
    if (ppu_is_drawing(ppu)) {
        unsigned line = sprites_next_flag_line(ppu);
        if (line == ppu->line) return 0;
        dots = MIN(dots, dots_through(ppu, line, 0));
    }
    return cycle_reaching(console, ppu->time + dots);
}
