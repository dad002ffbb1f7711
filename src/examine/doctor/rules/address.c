/* Rules about the PPU's address register, which is also its scroll position. */
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"
#include "hardware/opcodes.h"

enum { LAST_OVERRUN_LINE = 7, UPLOAD_CHANGES = 8, SCROLL_Y = 0x73E0, SCROLL_NAMETABLE = 0x0C00 };
enum { LAST_DOT_BEFORE_PREFETCH = 316 }; /* An address takes a few dots to reach the renderer. */

static bool is_warming_up(const Doctor *doctor) { return doctor_cycle(doctor) < PPU_WARM_UP_CYCLES; }
static unsigned scroll_y(unsigned scroll) { return (scroll >> 2 & 0xF8) | scroll >> 12; }

void address_start(Doctor *doctor) {
    const Ppu *ppu = doctor->probe.ppu;
    doctor->address = (AddressWatch){.wanted = ppu->scroll,
                                     .meant = ppu->address,
                                     .toggle_was_clear = true,
                                     .run_backdrop = -1,
                                     .scrolled_frame = NO_FRAME};
}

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

/* A change of scroll in the first lines is meant, if the picture had begun properly and the new row is another; or
 * if the address's halves have $2005 between them, which only a split needs. */
static bool is_late_address(const Doctor *doctor, Moment now, bool follows_scroll) {
    const AddressWatch *watch = &doctor->address;
    bool changes_row = (watch->address ^ watch->start) & (SCROLL_Y | SCROLL_NAMETABLE) & 0x0FFF;
    bool is_split = follows_scroll || (!watch->started_wrong && watch->scrolled_frame == now.frame && changes_row);
    return doctor_is_drawing(doctor) && now.beam.scanline <= LAST_OVERRUN_LINE && !doctor_has_met_timer(doctor) &&
           doctor->late_start_frame != now.frame && doctor->clocked_frame != now.frame && !is_split;
}

static void see_address_write(Doctor *doctor, const BusAccess *access) {
    AddressWatch *watch = &doctor->address;
    board_end_start_up(doctor);
    watch->address_writes++;
    watch->written_pair = (uint16_t)(watch->written_pair << 8 | access->value);
    if (handlers_depth(doctor) <= watch->interrupted_depth) watch->interrupter.is_set = false;
    bool follows_scroll = !watch->toggle_is_from_address;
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
    watch->meant = watch->address = doctor->probe.ppu->scroll;
    watch->is_uploading = !doctor_is_drawing(doctor);
    watch->address_write = doctor_suspect(doctor, access->pc);
    watch->is_wrong_in_this_frame = false;
    watch->run_length = watch->chr_rom_writes = 0;
    watch->run_backdrop = -1;

    if (!is_late_address(doctor, watch->address_write.moment, follows_scroll)) return;
    suppose_in_time(doctor->gauge, RULE_VBLANK_OVERRUN, 0, watch->wanted);
    doctor_report(doctor, RULE_VBLANK_OVERRUN, watch->address_write,
                  "The PPU's address was set through $2006 after VBlank had ended, with the picture already begun.");
}

static void check_write_while_drawing(Doctor *doctor, const BusAccess *access) {
    Suspect write = doctor_suspect(doctor, access->pc);
    bool is_overrun = handlers_are_in_nmi(doctor) && !doctor_has_met_timer(doctor);
    suppose_in_time(doctor->gauge, is_overrun ? RULE_VBLANK_OVERRUN : RULE_VRAM_DURING_RENDER, doctor->address.meant,
                    doctor->address.wanted);
    if (is_overrun)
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

/* Programs that clear all of video memory, or probe it, write only one value or a few bytes. */
static void check_chr_rom_write(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    if (doctor->probe.board->has_chr_ram || access->value == watch->last_data ||
        access->value == probe_video(&doctor->probe, address) || watch->address >= 0x2000 ||
        ++watch->chr_rom_writes != UPLOAD_CHANGES)
        return;
    doctor_report(doctor, RULE_WRITE_TO_ROM, doctor_suspect(doctor, access->pc),
                  "Tile pictures were sent to $%04X, but the header gives the cartridge CHR ROM, so they were lost.",
                  watch->address)
        ->verdict = picture_table_is_uniform(doctor, address & 0x1000) ? VERDICT_ERROR : VERDICT_NOTE;
}

static void check_data_write(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    bool is_palette = address >= PALETTE_START, is_pattern = address < 0x2000;
    if (is_palette) check_palette_write(doctor, access, address);
    if (is_pattern) check_chr_rom_write(doctor, access, address);
    if (!(doctor->probe.ppu->control & CONTROL_STEP_32)) return;
    if (!is_palette && !is_pattern) watch->stepped_32_in_nametable = true;
    if (!watch->run_length || !(is_palette || (is_pattern && watch->stepped_32_in_nametable))) return;
    suppose_address(doctor->gauge, RULE_INCREMENT_32, (uint16_t)(watch->address + watch->run_length));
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

static void check_address_was_set(Doctor *doctor, const BusAccess *access, unsigned address) {
    AddressWatch *watch = &doctor->address;
    if (watch->early_address.is_set)
        doctor_report(doctor, RULE_PPU_NOT_READY, watch->early_address,
                      "An address was written to $2006 too soon after power-on, and $2007 then relied on it.");
    if (access->ppu_toggle && watch->toggle_is_from_address && watch->toggle_was_clear && watch->address_writes &&
        watch->address_writes % 2 == 0) {
        suppose_address(doctor->gauge, RULE_LATCH_OUT_OF_STEP, watch->written_pair & 0x3FFF);
        doctor_report(doctor, RULE_LATCH_OUT_OF_STEP, doctor_suspect(doctor, access->pc),
                      "The program wrote a whole address to $2006, but the PPU took its last byte for the first half "
                      "of another. This access went to $%04X instead.",
                      address);
    }
    if (watch->interrupter.is_set && handlers_depth(doctor) == watch->interrupted_depth) {
        watch->interrupter.is_set = false;
        suppose_address(doctor->gauge, RULE_UPLOAD_INTERRUPTED, watch->interrupted_address);
        doctor_report(doctor, RULE_UPLOAD_INTERRUPTED, doctor_suspect(doctor, access->pc),
                      "An interrupt came in the middle of this upload, and its handler, which ends at $%04X, moved the "
                      "PPU's address from $%04X to $%04X.",
                      watch->interrupter.culprit.pc, watch->interrupted_address & 0x3FFF, address);
    }
}

void address_enter_handler(Doctor *doctor, Handler *handler) {
    const AddressWatch *watch = &doctor->address;
    handler->was_uploading = watch->is_uploading;
    handler->upload_address = watch->meant;
}

void address_leave_handler(Doctor *doctor, const Handler *handler) {
    AddressWatch *watch = &doctor->address;
    if (!handler->was_uploading || handler->upload_address == watch->meant || watch->interrupter.is_set) return;
    watch->interrupter = doctor_suspect(doctor, probe_instruction_pc(doctor->console));
    watch->interrupted_address = handler->upload_address;
    watch->interrupted_depth = doctor->handlers.count;
}

static void see_data_access(Doctor *doctor, const BusAccess *access) {
    AddressWatch *watch = &doctor->address;
    unsigned address = access->ppu_address & 0x3FFFu;
    if (!doctor_is_drawing(doctor)) watch->meant = access->ppu_address;
    check_address_was_set(doctor, access, address);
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
    watch->last_data = access->value;
    watch->is_uploading = !doctor_is_drawing(doctor);
    watch->meant = (watch->meant + (doctor->probe.ppu->control & CONTROL_STEP_32 ? 32 : 1)) & 0x7FFF;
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
    if (is_warming_up(doctor) && ppu_needs_warm_up(index)) suppose_ignored(doctor->gauge, RULE_PPU_NOT_READY);
    if (index == PPU_ADDRESS) see_address_write(doctor, access);
    if (index == PPU_MASK) see_mask_write(doctor, access);
    if (index == PPU_SCROLL) {
        want(watch, access->ppu_toggle ? FIELD_Y : FIELD_X, access->ppu_toggle ? SCROLL_Y : SCROLL_COARSE_X, scroll);
        watch->toggle_is_from_address = watch->is_uploading = false;
        if (!doctor_is_drawing(doctor)) watch->scrolled_frame = doctor->probe.ppu->frames;
        if (access->ppu_toggle) watch->scroll_write = doctor_suspect(doctor, access->pc);
    }
    if (index == PPU_CONTROL) {
        watch->control_write = doctor_suspect(doctor, access->pc);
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
    static const unsigned bits[SCROLL_FIELDS] = {SCROLL_COARSE_X, SCROLL_Y, SCROLL_NAMETABLE};
    watch->start = watch->mended_scroll = (uint16_t)scroll;
    for (int field = 0; field < SCROLL_FIELDS; field++) {
        if (!differs[field] || watch->sources[field] != FROM_USED_ADDRESS) continue;
        watch->is_wrong_in_this_frame = true;
        watch->mended_scroll = (uint16_t)((watch->mended_scroll & ~bits[field]) | (watch->wanted & bits[field]));
    }
    watch->started_wrong = watch->is_wrong_in_this_frame;
    watch->is_uploading = false;
    if (watch->is_wrong_in_this_frame) suppose_scroll(doctor->gauge, RULE_SCROLL_NOT_RESTORED, watch->mended_scroll);
    /* From 248 up, the attribute bytes stay within the lines that a television hides. */
    if (watch->sources[FIELD_Y] == FROM_SCROLL && watch->scroll_write.is_set &&
        scroll_y(scroll) / 8 == SCREEN_HEIGHT / 8)
        doctor_report(doctor, RULE_SCROLL_PAST_NAMETABLE, watch->scroll_write,
                      "The picture was drawn from Y %u, so its top lines show attribute bytes as tiles.",
                      scroll_y(scroll));
}

void address_see_pixels(Doctor *doctor, const PixelSpan *span) {
    AddressWatch *watch = &doctor->address;
    const Ppu *ppu = doctor->probe.ppu;
    if (!watch->is_wrong_in_this_frame) return;
    watch->is_wrong_in_this_frame = false;
    Suspect write = watch->address_write;
    if (write.moment.frame != ppu->frames)
        write.moment =
            (Moment){ppu->frames, {span->scanline, (uint16_t)(span->x + 1)}, console_cpu_cycles(doctor->console)};
    doctor_report(doctor, RULE_SCROLL_NOT_RESTORED, write,
                  "The address $%04X, set here for $2007, became the scroll position: the picture was drawn from "
                  "X %u, Y %u of nametable %u, not from X %u, Y %u of nametable %u.",
                  watch->address & 0x3FFF, (ppu->scroll & 31u) * 8 + ppu->fine_x, scroll_y(ppu->scroll),
                  ppu->scroll >> 10 & 3, (watch->wanted & 31u) * 8 + ppu->fine_x, scroll_y(watch->wanted),
                  watch->wanted >> 10 & 3);
}

void address_end_frame(Doctor *doctor) {
    if (doctor->picture.drew) end_run(doctor);
    doctor->address.is_wrong_in_this_frame = false;
}
