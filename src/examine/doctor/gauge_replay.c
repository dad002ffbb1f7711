/* The second half of gauge.h: drawing the frame again under a supposition, and counting the pixels that differ. */
#include <stdlib.h>
#include <string.h>

#include "console/noise.h"
#include "console/puppet.h"
#include "console/snapshot.h"
#include "examine/doctor/gauge_state.h"

enum { PPU_REGISTERS = 0x2000, PALETTE_CELLS = 32, BLACK = 0x0F, WHITE = 0x30 };
/* One kind of junk can miss by luck: a stray sprite may land below the screen. */
enum { JUNK_SEEDS = 3 };

static void fill_video_with_junk(const Gauge *gauge, Console *shadow, uint32_t seed) {
    const Board *board = gauge->probe.board;
    uint32_t frame = console_frames(gauge->console) - 1;
    for (uint32_t cell = 0; cell < PALETTE_CELLS; cell++)
        if (gauge->written_in[cell] >= frame) puppet_set_color(shadow, cell, noise_byte(seed, cell));
    uint32_t end = board->has_chr_ram ? board_first_prg_cell(board) : CELL_WORK_RAM;
    for (uint32_t cell = CELL_NAMETABLES; cell < end; cell++)
        if (gauge->written_in[cell] >= frame) console_poke_cell(shadow, cell, noise_byte(seed, cell));
}

/* What the program sent to video RAM would have gone to the other banks too, so it moves with its window, the oldest
 * first. That does harm only where two windows now share a bank. */
static void wake_with_other_banks(const Gauge *gauge, Console *shadow, uint32_t seed) {
    Probe probe = probe_attach(shadow);
    const int64_t *written_at = gauge->window_written_at;
    uint8_t contents[VIDEO_WINDOWS][VIDEO_WINDOW_BYTES];
    for (int window = 0; window < VIDEO_WINDOWS; window++)
        memcpy(contents[window], probe.cells + probe.video_pages[window], VIDEO_WINDOW_BYTES);
    puppet_scramble_board(shadow, seed);
    for (int64_t last = 0;;) {
        int next = -1;
        for (int window = probe.board->has_chr_ram ? 0 : VIDEO_WINDOWS / 2; window < VIDEO_WINDOWS; window++)
            if (written_at[window] > last && (next < 0 || written_at[window] < written_at[next])) next = window;
        if (next < 0) return;
        last = written_at[next];
        for (uint32_t i = 0; i < VIDEO_WINDOW_BYTES; i++)
            console_poke_cell(shadow, (uint32_t)probe.video_pages[next] + i, contents[next][i]);
    }
}

static void store_in_video(Console *shadow, const Step *step) {
    uint16_t address = probe_attach(shadow).ppu->address;
    puppet_set_address(shadow, step->address);
    puppet_access(shadow, step->cycle, PPU_REGISTERS + PPU_DATA, step->value, true);
    puppet_set_address(shadow, address);
}

static void reset_toggle(Console *shadow, int64_t cycle) {
    puppet_access(shadow, cycle, PPU_REGISTERS + PPU_STATUS, 0, false);
}

static void take_step(const Gauge *gauge, Console *shadow, const Step *step, uint32_t seed) {
    switch (step->kind) {
    case STEP_READ:
    case STEP_WRITE: puppet_access(shadow, step->cycle, step->address, step->value, step->kind == STEP_WRITE); break;
    case STEP_STORE:
        reset_toggle(shadow, step->cycle);
        store_in_video(shadow, step);
        break;
    case STEP_SET_ADDRESS:
        reset_toggle(shadow, step->cycle);
        puppet_set_address(shadow, step->address);
        break;
    case STEP_SET_SCROLL:
        reset_toggle(shadow, step->cycle);
        puppet_set_scroll(shadow, step->address);
        break;
    case STEP_JUNK_IN_OAM: puppet_set_oam(shadow, (uint8_t)step->address, noise_byte(seed, step->address)); break;
    case STEP_JUNK_IN_VIDEO: fill_video_with_junk(gauge, shadow, seed); break;
    case STEP_JUNK_IN_BOARD: wake_with_other_banks(gauge, shadow, seed); break;
    }
    if (step->is_instant) puppet_settle(shadow);
}

static int earlier_first(const void *left, const void *right) {
    const Step *first = left, *second = right;
    if (first->cycle != second->cycle) return first->cycle < second->cycle ? -1 : 1;
    if (first->order != second->order) return first->order < second->order ? -1 : 1;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind : first->address - second->address;
}

/* Both lists are in order of time. */
static void replay(const Gauge *gauge, RuleKind rule, Console *shadow, uint32_t seed) {
    for (uint32_t real = 0, supposed = 0; real < gauge->accesses.count || supposed < gauge->supposed.count;) {
        bool is_real = supposed == gauge->supposed.count ||
                       (real < gauge->accesses.count &&
                        earlier_first(&gauge->accesses.items[real], &gauge->supposed.items[supposed]) < 0);
        const Step *step = is_real ? &gauge->accesses.items[real++] : &gauge->supposed.items[supposed++];
        if (step->seen_by & RULE_BIT(rule)) take_step(gauge, shadow, step, seed);
    }
    puppet_wait(shadow, (int64_t)console_cpu_cycles(gauge->console));
}

/* Ten colour numbers are black, and two are white. */
static unsigned look_of(unsigned pixel) {
    unsigned color = pixel & 0x3F;
    if (color % 16 >= 0x0E || color == 0x0D || color == 0x1D) return BLACK;
    return color == 0x20 ? pixel | WHITE : pixel;
}

static PixelCount count_changed_pixels(const Console *real, const Console *shadow) {
    const uint16_t *left = console_picture(real), *right = console_picture(shadow);
    int hidden = console_tv_system(real) == TV_NTSC ? HIDDEN_LINES : 0;
    PixelCount count = {0};
    for (int line = 0; line < SCREEN_HEIGHT; line++, left += SCREEN_WIDTH, right += SCREEN_WIDTH) {
        if (!memcmp(left, right, SCREEN_WIDTH * sizeof *left)) continue;
        uint32_t changed = 0;
        for (int x = 0; x < SCREEN_WIDTH; x++) changed += left[x] != right[x] && look_of(left[x]) != look_of(right[x]);
        count.all += changed;
        if (line >= hidden && line < SCREEN_HEIGHT - hidden) count.in_view += changed;
    }
    return count;
}

static bool has_same_video(const Gauge *gauge, const Console *shadow) {
    Probe other = probe_attach(shadow);
    const Ppu *real = gauge->probe.ppu;
    const Board *board = gauge->probe.board;
    uint32_t chr = board_first_chr_cell(board);
    return real->control == other.ppu->control && real->mask == other.ppu->mask && real->scroll == other.ppu->scroll &&
           real->address == other.ppu->address && !memcmp(real->palette, other.ppu->palette, sizeof real->palette) &&
           !memcmp(real->oam, other.ppu->oam, sizeof real->oam) &&
           !memcmp(gauge->probe.cells + CELL_NAMETABLES, other.cells + CELL_NAMETABLES,
                   CELL_WORK_RAM - CELL_NAMETABLES) &&
           (!board->has_chr_ram || !memcmp(gauge->probe.cells + chr, other.cells + chr, board->chr_bytes));
}

static PixelCount measure(Gauge *gauge, RuleKind rule, const uint8_t *snapshot) {
    Shadow *shadow = &gauge->shadows[rule];
    if (!shadow->console) shadow->console = console_clone(gauge->arena, gauge->origin);
    bool lasts = shadow->is_live || gauge->lasting & RULE_BIT(rule);
    PixelCount pixels = {0};
    for (uint32_t seed = 1; seed <= (lasts ? 1 : JUNK_SEEDS) && !pixels.in_view; seed++) {
        if (!shadow->is_live) snapshot_restore(shadow->console, gauge->origin, snapshot);
        replay(gauge, rule, shadow->console, seed);
        PixelCount changed = count_changed_pixels(gauge->console, shadow->console);
        if (changed.all) pixels = changed;
    }
    /* Only what is in memory lasts. A game sets the scroll afresh, or has a fault of another kind. */
    const Ppu *real = gauge->probe.ppu;
    if (real->mask & MASK_RENDERING) {
        puppet_set_address(shadow->console, real->address);
        puppet_set_scroll(shadow->console, real->scroll);
    }
    shadow->is_live = lasts && !has_same_video(gauge, shadow->console);
    return pixels;
}

void gauge_end_frame(Gauge *gauge, const uint8_t *snapshot, PixelCount pixels[RULE_COUNT]) {
    gauge_hasten_late_accesses(gauge);
    sort_stably(gauge->supposed.items, gauge->supposed.count, sizeof(Step), earlier_first);
    for (RuleKind rule = 0; rule < RULE_COUNT; rule++)
        pixels[rule] = gauge->amended & RULE_BIT(rule) || gauge->shadows[rule].is_live ? measure(gauge, rule, snapshot)
                                                                                       : (PixelCount){0};
    gauge_start_log(gauge);
}

void gauge_forget(Gauge *gauge) {
    for (RuleKind rule = 0; rule < RULE_COUNT; rule++) gauge->shadows[rule].is_live = false;
    gauge_start_log(gauge);
}
