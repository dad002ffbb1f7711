/* Rules about the PPU's address register, which is also its scroll position. */
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"
#include "hardware/opcodes.h"

enum { WARM_UP_CYCLES = 29658, LAST_OVERRUN_LINE = 7, SCROLL_Y = 0x73E0, SCROLL_NAMETABLE = 0x0C00 };
enum { LAST_DOT_BEFORE_PREFETCH = 316 }; /* An address takes a few dots to reach the renderer. */

static bool is_warming_up(const Doctor *doctor) { return doctor_cycle(doctor) < WARM_UP_CYCLES; }
static bool has_met_timer(const Doctor *doctor) { return doctor->timed_frame == doctor->probe.ppu->frames; }

static void check_early_switch(Doctor *doctor, const BusAccess *access, unsigned bits, const char *what) {
    Suspect *first = &doctor->address.early_switch;
    if (!is_warming_up(doctor) || !(access->value & bits)) return;
    if (!first->is_set) *first = doctor_suspect(doctor, access->pc);
    doctor_report(doctor, RULE_PPU_NOT_READY, *first, "The program turned %s on only %lld cycles after power-on.", what,
                  (long long)doctor_cycle(doctor));
}

static void want(AddressWatch *watch, int field, unsigned bits, unsigned value) {
    watch->sources[field] = FROM_SCROLL;
    watch->wanted = (uint16_t)((watch->wanted & ~bits) | (value & bits));
}

static void end_run(Doctor *doctor) {
    AddressWatch *watch = &doctor->address;
    if (watch->odd_palette_run.is_set && watch->last_data_address != 0x3FFF)
        doctor_report(doctor, RULE_PALETTE_MISADDRESSED, watch->odd_palette_run,
                      "Colours were written from $%04X on, which is a mirror of $%04X.", watch->odd_palette_start,
                      watch->odd_palette_start & 0x3F1F);
    if (watch->stale_read.is_set)
        doctor_report(doctor, RULE_STALE_READ_BUFFER, watch->stale_read,
                      "The program used its first read of $2007, which is not the byte at $%04X.",
                      watch->stale_address);
    watch->odd_palette_run.is_set = watch->stale_read.is_set = false;
}

/* A line's first tiles are fetched at the end of the one above. A later change of address leaves the line mixed. */
static void distrust_line(Doctor *doctor) {
    Beam beam = doctor_now(doctor).beam;
    doctor->picture.doubtful_line =
        (beam.scanline + (beam.dot > LAST_DOT_BEFORE_PREFETCH)) % (doctor->probe.ppu->pre_render_line + 1);
    if (beam.dot > SCREEN_WIDTH && beam.dot <= LAST_DOT_BEFORE_PREFETCH) doctor->picture.doubtful_line = -1;
}

static void see_address_write(Doctor *doctor, const BusAccess *access) {
    AddressWatch *watch = &doctor->address;
    watch->address_writes++;
    watch->toggle_is_from_address = true;
    if (is_warming_up(doctor) && access->value && !watch->early_address.is_set)
        watch->early_address = doctor_suspect(doctor, access->pc);
    if (!access->ppu_toggle) {
        watch->address_began_in_time = !is_warming_up(doctor);
        watch->sources[FIELD_Y] = watch->sources[FIELD_NAMETABLE] = FROM_HALF_ADDRESS;
        return;
    }
    end_run(doctor);
    distrust_line(doctor);
    if (watch->address_began_in_time) watch->early_address.is_set = false;
    watch->sources[FIELD_X] = watch->sources[FIELD_Y] = FROM_ADDRESS;
    if (watch->sources[FIELD_NAMETABLE] != FROM_SCROLL) watch->sources[FIELD_NAMETABLE] = FROM_ADDRESS;
    watch->address = doctor->probe.ppu->scroll;
    watch->address_write = doctor_suspect(doctor, access->pc);
    watch->is_wrong_in_this_frame = false;
    watch->run_length = 0;
    watch->run_backdrop = -1;

    Moment now = watch->address_write.moment;
    if (doctor_is_drawing(doctor) && now.beam.scanline <= LAST_OVERRUN_LINE && !has_met_timer(doctor) &&
        doctor->late_start_frame != now.frame && doctor->clocked_frame != doctor->probe.ppu->frames)
        doctor_report(
            doctor, RULE_VBLANK_OVERRUN, watch->address_write,
            "The PPU's address was set through $2006 after VBlank had ended, with the picture already begun.");
}

static void check_write_while_drawing(Doctor *doctor, const BusAccess *access) {
    Suspect write = doctor_suspect(doctor, access->pc);
    if (program_is_in_nmi(doctor) && !has_met_timer(doctor))
        doctor_report(doctor, RULE_VBLANK_OVERRUN, write,
                      "The NMI handler was still writing video memory ($2007) after VBlank had ended.");
    else
        doctor_report(doctor, RULE_VRAM_DURING_RENDER, write,
                      "The program wrote $%02X to video memory ($2007) while the picture was being drawn.",
                      access->value);
}

static void check_palette_write(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    int color = access->value & 0x3F;
    if (!watch->run_length && address > 0x3F1F && address % 16) {
        watch->odd_palette_run = doctor_suspect(doctor, access->pc);
        watch->odd_palette_start = (uint16_t)address;
    }
    if (address % 32 == 0) watch->run_backdrop = color;
    if (address % 32 == 16 && watch->run_backdrop >= 0 && watch->run_backdrop != color)
        doctor_report(doctor, RULE_BACKDROP_OVERWRITTEN, doctor_suspect(doctor, access->pc),
                      "The backdrop was set to $%02X at $3F00, and then replaced by the $%02X written to $3F10.",
                      watch->run_backdrop, color);
}

static void check_data_write(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    bool is_palette = address >= PALETTE_START, is_pattern = address < 0x2000;
    if (is_palette) check_palette_write(doctor, access, address);
    if (!(doctor->probe.ppu->control & CONTROL_STEP_32)) return;
    if (!is_palette && !is_pattern) watch->stepped_32_in_nametable = true;
    if (watch->run_length && (is_palette || (is_pattern && watch->stepped_32_in_nametable)))
        doctor_report(doctor, RULE_INCREMENT_32, doctor_suspect(doctor, access->pc),
                      "%s were written with the address stepping by 32: this byte went to $%04X.",
                      is_palette ? "Colours" : "Tile pictures", address);
}

/* Storing the first read is harmless if the second is stored over it. */
static void check_data_read(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    if (watch->run_length > 1 || address >= PALETTE_START || access->kind != BUS_READ) return;
    const Opcode *read = &isa_opcodes[console_peek(doctor->console, access->pc)];
    bool compares = read->mnemonic == M_CMP || read->mnemonic == M_CPX || read->mnemonic == M_CPY;
    uint16_t next = (uint16_t)(access->pc + isa_size(read->mode));
    FirstUse use = lookahead_first_use(doctor->console, next, read->writes & (CPU_A | CPU_X | CPU_Y));
    if (watch->run_length) {
        if (use.stored_at >= 0 && use.stored_at == watch->stale_copy) watch->stale_read.is_set = false;
    } else if (compares || use.registers) {
        watch->stale_read = doctor_suspect(doctor, access->pc);
        watch->stale_copy = use.stored_at;
        watch->stale_address = (uint16_t)address;
    }
}

static void see_data_access(Doctor *doctor, const BusAccess *access) {
    AddressWatch *watch = &doctor->address;
    unsigned address = access->ppu_address & 0x3FFFu;
    if (watch->early_address.is_set)
        doctor_report(doctor, RULE_PPU_NOT_READY, watch->early_address,
                      "An address was written to $2006 too soon after power-on, and $2007 then relied on it.");
    if (access->ppu_toggle && watch->toggle_is_from_address && watch->toggle_was_clear && watch->address_writes &&
        watch->address_writes % 2 == 0)
        doctor_report(doctor, RULE_LATCH_OUT_OF_STEP, doctor_suspect(doctor, access->pc),
                      "The program wrote a whole address to $2006, but the PPU took its last byte for the first half "
                      "of another. This access went to $%04X instead.",
                      address);
    watch->address_writes = 0;
    watch->toggle_was_clear = !access->ppu_toggle;
    for (int field = 0; field < SCROLL_FIELDS; field++)
        if (watch->sources[field] == FROM_ADDRESS) watch->sources[field] = FROM_USED_ADDRESS;

    if (doctor_is_drawing(doctor)) {
        distrust_line(doctor);
        if (access_writes(access)) check_write_while_drawing(doctor, access);
    } else {
        (access_writes(access) ? check_data_write : check_data_read)(doctor, access, address);
    }
    watch->run_length++;
    watch->last_data_address = (uint16_t)address;
}

static void see_mask_write(Doctor *doctor, const BusAccess *access) {
    check_early_switch(doctor, access, MASK_RENDERING, "rendering");
    if (doctor->mask & MASK_RENDERING || !(access->value & MASK_RENDERING) || !doctor_is_on_drawn_line(doctor)) return;
    doctor->late_start_frame = doctor->probe.ppu->frames;
    distrust_line(doctor);
}

void address_see_register(Doctor *doctor, const BusAccess *access) {
    AddressWatch *watch = &doctor->address;
    unsigned index = access->address & 7, scroll = doctor->probe.ppu->scroll;
    if (index == PPU_DATA) see_data_access(doctor, access);
    if (!access_writes(access)) return;
    if (index == PPU_ADDRESS) see_address_write(doctor, access);
    if (index == PPU_MASK) see_mask_write(doctor, access);
    if (index == PPU_SCROLL) {
        want(watch, access->ppu_toggle ? FIELD_Y : FIELD_X, access->ppu_toggle ? SCROLL_Y : SCROLL_COARSE_X, scroll);
        watch->toggle_is_from_address = false;
    }
    if (index == PPU_CONTROL) {
        want(watch, FIELD_NAMETABLE, SCROLL_NAMETABLE, scroll);
        if (!(access->value & CONTROL_STEP_32)) watch->stepped_32_in_nametable = false;
        check_early_switch(doctor, access, CONTROL_NMI, "the NMI");
    }
}

void address_start_picture(Doctor *doctor) {
    AddressWatch *watch = &doctor->address;
    unsigned scroll = doctor->probe.ppu->scroll;
    bool differs[SCROLL_FIELDS] = {[FIELD_X] = (scroll ^ watch->wanted) & SCROLL_COARSE_X,
                                   [FIELD_Y] = (scroll ^ watch->wanted) & SCROLL_Y,
                                   [FIELD_NAMETABLE] =
                                       probe_video_cell(&doctor->probe, 0x2000 | (scroll & SCROLL_NAMETABLE)) !=
                                       probe_video_cell(&doctor->probe, 0x2000 | (watch->wanted & SCROLL_NAMETABLE))};
    for (int field = 0; field < SCROLL_FIELDS; field++)
        watch->is_wrong_in_this_frame |= differs[field] && watch->sources[field] == FROM_USED_ADDRESS;
}

static unsigned scroll_y(unsigned scroll) { return (scroll >> 2 & 0xF8) | scroll >> 12; }

void address_see_pixels(Doctor *doctor, const PixelSpan *span) {
    AddressWatch *watch = &doctor->address;
    const Ppu *ppu = doctor->probe.ppu;
    for (unsigned i = 0; watch->is_wrong_in_this_frame && i < span->count; i++) {
        if (!(span->background[i] & 3)) continue;
        watch->is_wrong_in_this_frame = false;
        Suspect write = watch->address_write;
        write.moment = write.moment.frame == ppu->frames
                           ? write.moment
                           : (Moment){ppu->frames, {span->scanline, (uint16_t)(span->x + i + 1)}};
        doctor_report(doctor, RULE_SCROLL_NOT_RESTORED, write,
                      "The address $%04X, set here for $2007, became the scroll position: the picture was drawn from "
                      "X %u, Y %u of nametable %u, not from X %u, Y %u of nametable %u.",
                      watch->address & 0x3FFF, (ppu->scroll & 31u) * 8 + ppu->fine_x, scroll_y(ppu->scroll),
                      ppu->scroll >> 10 & 3, (watch->wanted & 31u) * 8 + ppu->fine_x, scroll_y(watch->wanted),
                      watch->wanted >> 10 & 3);
    }
}

void address_end_frame(Doctor *doctor) {
    if (doctor->picture.drew) end_run(doctor);
    doctor->address.is_wrong_in_this_frame = false;
}
