/* Rules about what the pixels are made of. */
#include <stdio.h>
#include <string.h>

#include "examine/doctor/doctor_state.h"

enum { TOO_DARK = 0x0D, TILE_BYTES = 16, TABLE_BYTES = 0x1000 };

static unsigned cell_shown_by(unsigned pixel) { return pixel & 3 ? pixel : 0; }

bool picture_is_written(const Doctor *doctor, unsigned address) {
    return doctor->picture.is_written[probe_video_cell(&doctor->probe, address)];
}

void picture_start(Doctor *doctor) {
    PictureWatch *watch = &doctor->picture;
    const Board *board = doctor->probe.board;
    uint32_t chr = board_first_chr_cell(board), end = board_first_prg_cell(board);
    watch->is_written = ARENA_ARRAY(doctor->arena, bool, end);
    watch->written_in = ARENA_ARRAY(doctor->arena, uint32_t, end);
    for (uint32_t cell = 0; cell < end; cell++) {
        watch->is_written[cell] = !doctor->is_from_power_on || (cell >= chr && !board->has_chr_ram);
        watch->written_in[cell] = watch->is_written[cell] ? 0 : UINT32_MAX;
    }
    watch->unwritten_colors = doctor->is_from_power_on ? UINT32_MAX : 0;
    memset(watch->oam_is_known, !doctor->is_from_power_on, sizeof watch->oam_is_known);
    watch->rendering_on = watch->sprites_on = doctor_suspect(doctor, console_registers(doctor->console).pc);
}

static void note_written(Doctor *doctor, uint32_t cell) {
    doctor->picture.is_written[cell] = true;
    doctor->picture.written_in[cell] = MIN(doctor->picture.written_in[cell], doctor->frame);
}

bool picture_is_one_color(const uint16_t *picture) {
    return !memcmp(picture, picture + 1, (SCREEN_PIXELS - 1) * sizeof *picture);
}

void picture_see_video_write(Doctor *doctor, const BusAccess *access) {
    PictureWatch *watch = &doctor->picture;
    unsigned address = access->ppu_address & 0x3FFFu;
    if (doctor_is_drawing(doctor)) return;
    if (address < PALETTE_START) {
        watch->window_written_at[address / VIDEO_WINDOW_BYTES] = doctor_cycle(doctor);
        note_written(doctor, probe_video_cell(&doctor->probe, address));
        return;
    }
    unsigned cell = ppu_palette_cell(address);
    note_written(doctor, cell);
    if (!watch->stripe.is_set && doctor_now(doctor).beam.scanline < SCREEN_HEIGHT)
        watch->stripe = doctor_suspect(doctor, access->pc);
    /* Entry 0 of every palette shows the backdrop. */
    uint32_t pixels = cell == 0 ? 0x11111111u : cell & 3 ? 1u << cell : 0;
    watch->unwritten_colors &= ~pixels;
    watch->too_dark_colors &= ~pixels;
    watch->palette_writes[cell].is_set = false;
    if ((access->value & 0x3F) != TOO_DARK) return;
    watch->too_dark_colors |= pixels;
    watch->palette_writes[cell] = doctor_suspect(doctor, access->pc);
}

void picture_report(Doctor *doctor, RuleKind rule, Suspect suspect, unsigned x, unsigned y, const char *what) {
    if (doctor->picture.reported[rule]) return;
    doctor->picture.reported[rule] = true;
    uint32_t frame = doctor->probe.ppu->frames - (doctor->probe.ppu->line >= VBLANK_LINE);
    suspect.moment = (Moment){frame, {(uint16_t)y, (uint16_t)(x + 1)}, console_cpu_cycles(doctor->console)};
    doctor_report(doctor, rule, suspect, "%s", what);
}

void picture_report_unwritten(Doctor *doctor, unsigned x, unsigned y, const char *memory, unsigned address) {
    if (doctor->picture.reported[RULE_UNINITIALIZED_VIDEO]) return;
    suppose_junk_in_video(doctor->gauge, RULE_UNINITIALIZED_VIDEO, doctor->picture.written_in);
    char what[160];
    snprintf(what, sizeof what,
             "With rendering turned on here, the pixel at X %u, Y %u came from %s $%04X, which was never written.", x,
             y, memory, address);
    picture_report(doctor, RULE_UNINITIALIZED_VIDEO, doctor->picture.rendering_on, x, y, what);
}

static void report_too_dark(Doctor *doctor, unsigned x, unsigned y, unsigned cell) {
    char what[120];
    snprintf(what, sizeof what, "Colour $0D, stored here in palette entry $%04X, was drawn at X %u, Y %u.",
             PALETTE_START + cell, x, y);
    picture_report(doctor, RULE_COLOR_0D, doctor->picture.palette_writes[cell], x, y, what);
}

static void check_colors(Doctor *doctor, const PixelSpan *span) {
    const PictureWatch *watch = &doctor->picture;
    bool shows_dark = !watch->reported[RULE_COLOR_0D] && !(doctor->probe.ppu->mask & MASK_GREYSCALE);
    uint32_t dark = shows_dark ? watch->too_dark_colors : 0;
    uint32_t wanted = dark | (watch->reported[RULE_UNINITIALIZED_VIDEO] ? 0 : watch->unwritten_colors);
    if (!wanted) return;
    /* Rows of eight mostly repeat, and only a new one needs looking at. */
    uint64_t row, checked = UINT64_MAX;
    for (unsigned start = 0; start < span->count; start += 8, checked = row) {
        memcpy(&row, span->mixed + start, sizeof row);
        for (unsigned i = start; row != checked && i < MIN(start + 8, span->count); i++) {
            unsigned pixel = span->mixed[i], cell = cell_shown_by(pixel);
            if (!(wanted >> pixel & 1)) continue;
            if (dark >> pixel & 1)
                report_too_dark(doctor, span->x + i, span->scanline, cell);
            else
                picture_report_unwritten(doctor, span->x + i, span->scanline, "palette entry", PALETTE_START + cell);
            wanted &= dark >> pixel & 1 ? ~dark : dark;
        }
    }
}

bool picture_table_is_uniform(const Doctor *doctor, unsigned start) {
    const uint8_t *first = doctor->probe.cells + probe_video_cell(&doctor->probe, start);
    for (unsigned page = start; page < start + TABLE_BYTES; page += VIDEO_WINDOW_BYTES) {
        uint32_t offset = probe_video_cell(&doctor->probe, page);
        const uint8_t *bytes = doctor->probe.cells + offset;
        if (memcmp(bytes, first, TILE_BYTES) != 0 ||
            memcmp(bytes, bytes + TILE_BYTES, VIDEO_WINDOW_BYTES - TILE_BYTES) != 0 ||
            memchr(doctor->picture.is_written + offset, false, VIDEO_WINDOW_BYTES))
            return false;
    }
    return true;
}

static bool have_one_color(const Doctor *doctor, unsigned first, unsigned step) {
    const uint8_t *palette = doctor->probe.ppu->palette;
    for (unsigned pixel = first; pixel < 16; pixel += step)
        if (doctor->picture.unwritten_colors >> pixel & 1 || palette[cell_shown_by(pixel)] != palette[first])
            return false;
    return true;
}

/* Pixels `from` to `to` of the span come from the tile at `address`. Returns whether to go on looking. */
static bool check_tile(Doctor *doctor, const PixelSpan *span, unsigned address, unsigned from, unsigned to) {
    PictureWatch *watch = &doctor->picture;
    unsigned name = ppu_name_address(address), attribute = ppu_attribute_address(address);
    unsigned pattern = ppu_tile_row_address(doctor->probe.ppu, probe_video(&doctor->probe, name), address),
             table = pattern & TABLE_BYTES;
    if (!picture_is_written(doctor, name) && watch->uniform_table != (int)table) {
        if (!picture_table_is_uniform(doctor, table)) {
            picture_report_unwritten(doctor, span->x + from, span->scanline, "nametable byte", name);
            return false;
        }
        watch->uniform_table = (int)table;
    }
    if (doctor->probe.board->has_chr_ram &&
        !(picture_is_written(doctor, pattern) && picture_is_written(doctor, pattern + 8))) {
        picture_report_unwritten(doctor, span->x + from, span->scanline, "CHR RAM byte",
                                 pattern + (picture_is_written(doctor, pattern) ? 8 : 0));
        return false;
    }
    if (picture_is_written(doctor, attribute)) return true;
    for (unsigned i = from; i < to; i++) {
        if (!(span->background[i] & 3) || have_one_color(doctor, span->background[i] & 3, 4)) continue;
        picture_report_unwritten(doctor, span->x + i, span->scanline, "attribute byte", attribute);
        return false;
    }
    return true;
}

/* The PPU's address is two tiles ahead of the span's first pixel. There are 64 columns, so adding 62 goes back two. */
static unsigned tile_address(const PixelSpan *span, unsigned tile) {
    unsigned fetching = (span->ppu_address & SCROLL_COARSE_X) | (span->ppu_address >> 5 & 32);
    unsigned column = fetching + 62 + tile - span->x / 8u;
    return (span->ppu_address & SCROLL_VERTICAL) | (column & 31) | (column & 32) << 5;
}

static bool is_wholly_written(const Doctor *doctor, unsigned address) {
    unsigned name = ppu_name_address(address),
             pattern = ppu_tile_row_address(doctor->probe.ppu, probe_video(&doctor->probe, name), 0);
    static const bool written[TILE_BYTES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    return picture_is_written(doctor, name) && picture_is_written(doctor, ppu_attribute_address(address)) &&
           !memcmp(doctor->picture.is_written + probe_video_cell(&doctor->probe, pattern), written, TILE_BYTES);
}

static void check_background(Doctor *doctor, const PixelSpan *span) {
    PictureWatch *watch = &doctor->picture;
    const Ppu *ppu = doctor->probe.ppu;
    /* Eight lines show the same row of tiles, and a sound row is looked at once. */
    int row = (int)ppu_tile_row_address(ppu, 0, 0) << 4 | ppu->fine_x << 12 | (int)(tile_address(span, 0) & 0x0FFF);
    if (!(ppu->active_mask & MASK_BACKGROUND) || row == watch->sound_row || watch->reported[RULE_UNINITIALIZED_VIDEO] ||
        span->scanline == watch->doubtful_line || have_one_color(doctor, 0, 1))
        return;
    bool is_sound = span->count == SCREEN_WIDTH;
    unsigned end = span->x + span->count;
    for (unsigned x = MAX(span->x, ppu->active_mask & MASK_BACKGROUND_LEFT ? 0u : 8u), next; x < end; x = next) {
        unsigned tile = (x + ppu->fine_x) / 8, address = tile_address(span, tile);
        next = MIN(end, (tile + 1) * 8 - ppu->fine_x);
        if (is_wholly_written(doctor, address)) continue;
        is_sound = false;
        if (!check_tile(doctor, span, address, x - span->x, next - span->x)) return;
    }
    if (is_sound) watch->sound_row = row;
}

void picture_see_pixels(Doctor *doctor, const PixelSpan *span) {
    if (!doctor->picture.drew) doctor->picture.uniform_table = doctor->picture.sound_row = -1;
    doctor->picture.drew = true;
    check_background(doctor, span);
    check_colors(doctor, span);
}

/* A change of backdrop gives one edge. More colours than those two are the ones that were being written. */
static bool has_stripe(const Doctor *doctor) {
    const uint16_t *picture = console_picture(doctor->console);
    for (int i = 0; i < SCREEN_PIXELS; i++)
        if (picture[i] != picture[0] && picture[i] != picture[SCREEN_PIXELS - 1]) return true;
    return false;
}

void picture_check_frame(Doctor *doctor) {
    PictureWatch *watch = &doctor->picture;
    /* With rendering off, the backdrop fills the screen. */
    unsigned last_pixel = console_picture(doctor->console)[SCREEN_PIXELS - 1] & 0x3F;
    if (!watch->drew && watch->too_dark_colors & 1 && last_pixel == TOO_DARK)
        report_too_dark(doctor, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1, 0);
    if (!watch->drew && watch->stripe.is_set && !doctor_is_starting_up(doctor) && has_stripe(doctor))
        doctor_report(doctor, RULE_PALETTE_STRIPE, watch->stripe,
                      "Colours were written with rendering off, but outside VBlank, and showed as a stripe.");
    if (watch->late_start.is_set && !picture_is_one_color(console_picture(doctor->console)))
        doctor_report(doctor, RULE_RENDER_ON_MID_FRAME, watch->late_start,
                      "Rendering was turned on at line %u, so the new screen's first frame was drawn out of place.",
                      watch->late_start.moment.beam.scanline);
}

void picture_end_frame(Doctor *doctor) {
    PictureWatch *watch = &doctor->picture;
    watch->drew = watch->oam_is_checked = watch->stripe.is_set = watch->late_start.is_set = false;
    watch->doubtful_line = watch->sprite_line = -1;
    memset(watch->reported, 0, sizeof watch->reported);
}
