/* Rules about sprite memory, and about the sprites on each line. */
#include <stdio.h>
#include <string.h>

#include "examine/doctor/doctor_state.h"

enum { FIRST_HIDDEN_Y = 239, TRANSFER_CYCLES = 520, FIRST_SAFE_DOT = 318, FRAME_CYCLES = 29780 };

static void note_oam_write(Doctor *doctor, const BusAccess *access) {
    doctor->picture.oam_write = doctor_suspect(doctor, access->pc);
    doctor->picture.oam_is_checked = false;
}

/* A transfer is taken to be whole when it starts. A byte that comes while the PPU draws leaves the old one there. */
static void lose_transferred_byte(PictureWatch *watch) {
    uint8_t index = watch->transferred++;
    watch->oam_is_known[index] = watch->known_before_transfer[index];
    watch->oam_has_decayed[index] = watch->decayed_before_transfer[index];
}

void sprites_see_oam_write(Doctor *doctor, const BusAccess *access) {
    PictureWatch *watch = &doctor->picture;
    bool is_transfer = access->kind == BUS_DMA_WRITE;
    if (!doctor_is_drawing(doctor)) {
        watch->transferred += is_transfer;
        if (is_transfer) return;
        note_oam_write(doctor, access);
        uint8_t index = (uint8_t)(doctor->probe.ppu->oam_address - 1);
        watch->oam_is_known[index] = true;
        watch->oam_has_decayed[index] = false;
        return;
    }
    if (is_transfer) lose_transferred_byte(watch);
    suppose_in_time(doctor->gauge, RULE_OAM_DMA_DURING_RENDER, 0, 0);
    if (!is_transfer || doctor_cycle(doctor) > watch->transfer_reported_at + TRANSFER_CYCLES) {
        watch->transfer_reported_at = doctor_cycle(doctor);
        doctor_report(doctor, RULE_OAM_DMA_DURING_RENDER, doctor_suspect(doctor, access->pc),
                      "%s while the picture was being drawn.",
                      is_transfer ? "The transfer of sprites ($4014) was running"
                                  : "Sprite memory ($2004) was written");
    }
}

void sprites_see_transfer(Doctor *doctor, const BusAccess *access) {
    PictureWatch *watch = &doctor->picture;
    note_oam_write(doctor, access);
    watch->transfer_reported_at = -TRANSFER_CYCLES;
    memcpy(watch->known_before_transfer, watch->oam_is_known, OAM_BYTES);
    memcpy(watch->decayed_before_transfer, watch->oam_has_decayed, OAM_BYTES);
    memset(watch->oam_has_decayed, false, OAM_BYTES);
    uint8_t start = watch->transferred = doctor->probe.ppu->oam_address;
    for (unsigned i = 0, source = (unsigned)access->value << 8; i < OAM_BYTES; i++, source++)
        watch->oam_is_known[(uint8_t)(start + i)] = memory_is_written(doctor, source);
    if (start % 4 == 0 || doctor_is_drawing(doctor)) return;
    suppose_oam_address_0(doctor->gauge, RULE_OAM_MISALIGNED);
    doctor_report(doctor, RULE_OAM_MISALIGNED, watch->oam_write,
                  "The transfer of sprites began at OAM address $%02X, so every byte landed in the wrong field.",
                  start);
}

static void check_decay(Doctor *doctor) {
    PictureWatch *watch = &doctor->picture;
    const Ppu *ppu = doctor->probe.ppu;
    int64_t dark_cycles = doctor_cycle(doctor) - ppu->oam_refreshed_at;
    if (dark_cycles <= ppu_oam_life_cycles(ppu)) return;
    watch->dark_cycles = dark_cycles;
    watch->oam_is_checked = false;
    memcpy(watch->oam_has_decayed, watch->oam_is_known, OAM_BYTES);
}

/* The scroll is loaded only on the pre-render line, so a picture that starts lower begins from a stray address. */
static void check_late_start(Doctor *doctor, Suspect write) {
    unsigned line = write.moment.beam.scanline;
    if (line >= SCREEN_HEIGHT - HIDDEN_LINES || doctor->picture.drew || doctor_is_starting_up(doctor) ||
        write.moment.cpu_cycles - doctor->picture.stopped_at < FRAME_CYCLES)
        return;
    doctor->picture.late_start = write;
}

/* Only a stop that is undone in the same picture is reported: after a change of scene, everything is sent again. */
void sprites_see_mask(Doctor *doctor, const BusAccess *access) {
    PictureWatch *watch = &doctor->picture;
    Suspect write = doctor_suspect(doctor, access->pc);
    bool was_on = doctor->mask & MASK_RENDERING, is_on = access->value & MASK_RENDERING;
    if (access->value & ~doctor->mask & MASK_SPRITES) watch->sprites_on = write;
    if (was_on && !is_on) {
        const Ppu *ppu = doctor->probe.ppu;
        watch->stopped_at = write.moment.cpu_cycles;
        watch->unsafe_stop = write;
        watch->unsafe_stop.is_set = write.moment.beam.scanline < SCREEN_HEIGHT &&
                                    (write.moment.beam.dot < FIRST_SAFE_DOT || (ppu->address & 0x3C00) == 0x3C00);
    }
    if (was_on || !is_on) return;
    watch->rendering_on = write;
    check_decay(doctor);
    check_late_start(doctor, write);
    if (watch->unsafe_stop.is_set && watch->unsafe_stop.moment.frame == write.moment.frame &&
        doctor_is_on_drawn_line(doctor))
        doctor_report(doctor, RULE_UNSAFE_RENDER_OFF, watch->unsafe_stop, "Rendering was turned off %s.",
                      watch->unsafe_stop.moment.beam.dot < FIRST_SAFE_DOT
                          ? "before the PPU had finished with the line's sprites"
                          : "with the PPU's address at $3C00 or above");
    watch->unsafe_stop.is_set = false;
}

static bool table_is_empty(const Doctor *doctor, unsigned start) {
    for (unsigned i = 0; i < 16; i++)
        if (probe_video(&doctor->probe, start + i)) return false;
    return picture_table_is_uniform(doctor, start);
}

static bool sprites_are_blank(const Doctor *doctor) {
    uint8_t control = doctor->probe.ppu->control;
    if (control & CONTROL_TALL_SPRITES) return table_is_empty(doctor, 0) && table_is_empty(doctor, 0x1000);
    return table_is_empty(doctor, control & CONTROL_SPRITE_TABLE ? 0x1000 : 0);
}

static Suspect last_oam_write(const PictureWatch *watch) {
    return watch->oam_write.is_set ? watch->oam_write : watch->sprites_on;
}

static void report_decay(Doctor *doctor, const PixelSpan *span) {
    const PictureWatch *watch = &doctor->picture;
    char what[160];
    snprintf(
        what, sizeof what,
        "Rendering was turned on here after %lld cycles in which nothing refreshed sprite memory, and sprites were "
        "shown before the next transfer.",
        (long long)watch->dark_cycles);
    suppose_junk_in_oam(doctor->gauge, RULE_OAM_DECAY, watch->oam_has_decayed);
    picture_report(doctor, RULE_OAM_DECAY, watch->rendering_on, span->x, span->scanline, what);
}

static void check_oam(Doctor *doctor, const PixelSpan *span) {
    static const char *const fields[] = {"Y", "tile", "attributes", "X"};
    PictureWatch *watch = &doctor->picture;
    const Ppu *ppu = doctor->probe.ppu;
    memset(watch->line_sprites, 0, sizeof watch->line_sprites);
    int unknown = -1;
    for (int byte = OAM_BYTES - 1; byte >= 0; byte--) {
        unsigned y = ppu->oam[byte & ~3];
        if (!watch->oam_is_known[byte] && (byte % 4 == 0 || y < FIRST_HIDDEN_Y)) unknown = byte;
        if (byte % 4 || y >= FIRST_HIDDEN_Y || !watch->oam_is_known[byte]) continue;
        for (unsigned row = 1; row <= ppu_sprite_height(ppu); row++)
            watch->line_sprites[y + row] |= (uint64_t)1 << byte / 4;
    }
    watch->oam_is_checked = true;
    if (memchr(watch->oam_has_decayed, true, OAM_BYTES) && !sprites_are_blank(doctor)) report_decay(doctor, span);
    if (unknown < 0 || sprites_are_blank(doctor)) return;
    bool is_junk[OAM_BYTES];
    for (int byte = 0; byte < OAM_BYTES; byte++) is_junk[byte] = !watch->oam_is_known[byte];
    suppose_junk_in_oam(doctor->gauge, RULE_UNINITIALIZED_OAM, is_junk);
    char what[120];
    snprintf(what, sizeof what, "Sprites were shown, but the %s of sprite %d %s.", fields[unknown % 4], unknown / 4,
             watch->oam_write.is_set ? "had never been given a value"
                                     : "and the rest of sprite memory had never been written");
    picture_report(doctor, RULE_UNINITIALIZED_OAM, last_oam_write(watch), span->x, span->scanline, what);
}

static void check_sprite(Doctor *doctor, unsigned line, unsigned number, bool is_dropped) {
    const Ppu *ppu = doctor->probe.ppu;
    const uint8_t *sprite = ppu->oam + number * 4;
    unsigned pattern = ppu_sprite_row_address(ppu, sprite, line - 1 - sprite[0]);
    if (!is_dropped) {
        for (unsigned plane = pattern; plane <= pattern + 8; plane += 8)
            if (!picture_is_written(doctor, plane) && (sprite[3] || ppu->active_mask & MASK_SPRITES_LEFT))
                picture_report_unwritten(doctor, sprite[3], line, "CHR RAM byte", plane);
        return;
    }
    unsigned opaque = probe_video(&doctor->probe, pattern) | probe_video(&doctor->probe, pattern + 8);
    for (unsigned i = 0, x = sprite[3]; i < 8 && x < SCREEN_WIDTH; i++, x++) {
        if (!(opaque >> (sprite[2] & SPRITE_FLIP_X ? i : 7 - i) & 1) ||
            (x < 8 && !(ppu->active_mask & MASK_SPRITES_LEFT)))
            continue;
        char what[120];
        snprintf(what, sizeof what, "Sprite %u, at X %u, was not drawn on line %u, which already had eight sprites.",
                 number, sprite[3], line);
        picture_report(doctor, RULE_SPRITE_OVERFLOW, last_oam_write(&doctor->picture), x, line, what);
        return;
    }
}

void sprites_see_pixels(Doctor *doctor, const PixelSpan *span) {
    PictureWatch *watch = &doctor->picture;
    if (!(doctor->probe.ppu->active_mask & MASK_SPRITES) || watch->sprite_line == span->scanline) return;
    watch->sprite_line = span->scanline;
    if (!watch->oam_is_checked) check_oam(doctor, span);
    bool checks_drawn = doctor->probe.board->has_chr_ram && !watch->reported[RULE_UNINITIALIZED_VIDEO];
    int found = 0;
    for (uint64_t near = watch->line_sprites[span->scanline]; near; near &= near - 1) {
        bool is_dropped = ++found > LINE_SPRITES;
        if (is_dropped ? !watch->reported[RULE_SPRITE_OVERFLOW] : checks_drawn)
            check_sprite(doctor, span->scanline, (unsigned)__builtin_ctzll(near), is_dropped);
    }
}
