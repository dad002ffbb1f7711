/* Hands what the console shows to the rules, and keeps their findings. */
#include <string.h>

#include "examine/doctor/doctor_state.h"

const Rule doctor_rules[RULE_COUNT] = {
#define RULE(name, id, severity, why, fix) {id, SEVERITY_##severity, why, fix},
#include "examine/doctor/rules.def"
#undef RULE
};

Moment doctor_now(const Doctor *doctor) {
    Beam beam = console_beam(doctor->console);
    return (Moment){doctor->probe.ppu->frames, beam};
}

Suspect doctor_suspect(const Doctor *doctor, uint16_t pc) {
    Culprit culprit = {.pc = pc, .prg_offset = console_prg_offset(doctor->console, pc)};
    for (int i = 0; i < 3; i++) culprit.bytes[i] = console_peek(doctor->console, (uint16_t)(pc + i));
    return (Suspect){true, culprit, doctor_now(doctor)};
}

bool doctor_is_on_drawn_line(const Doctor *doctor) {
    unsigned line = doctor_now(doctor).beam.scanline;
    return line < SCREEN_HEIGHT || line == doctor->probe.ppu->pre_render_line;
}

bool doctor_is_drawing(const Doctor *doctor) {
    return doctor->mask & MASK_RENDERING && doctor_is_on_drawn_line(doctor);
}

void doctor_report(Doctor *doctor, RuleKind rule, Suspect suspect, const char *format, ...) {
    int of_rule = 0;
    ARRAY_FOR (finding, &doctor->findings) {
        if (finding->rule != rule) continue;
        if (finding->culprit.pc == suspect.culprit.pc || ++of_rule == DOCTOR_MOST_FINDINGS_PER_RULE) {
            finding->count++;
            return;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    const char *what = string_vformat(doctor->arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(doctor->arena, &doctor->findings, (Finding){rule, suspect.culprit, suspect.moment, 0, 1, what});
}

static void see_ppu_register(Doctor *doctor, const BusAccess *access) {
    unsigned index = access->address & 7;
    bool writes = access_writes(access);
    /* The reset button clears the mask with no access to show for it. */
    if (index != PPU_MASK || !writes) doctor->mask = doctor->probe.ppu->mask;
    address_see_register(doctor, access);
    if (index == PPU_STATUS && !writes) program_see_status_read(doctor, access);
    if (index == PPU_OAM_DATA && writes) sprites_see_oam_write(doctor, access);
    if (index == PPU_DATA && writes) picture_see_video_write(doctor, access);
    if (index == PPU_MASK && writes) {
        sprites_see_mask(doctor, access);
        doctor->mask = access->value;
    }
}

static void see_access(void *context, Console *console, const BusAccess *access) {
    (void)console;
    if (access->address < 0x2000)
        ((Doctor *)context)->traps[access->address % CONSOLE_RAM_BYTES] = 0;
    else if (access->address < 0x4000)
        see_ppu_register(context, access);
    else if (access->address == 0x4014 && access_writes(access))
        sprites_see_transfer(context, access);
    else if (access->address == 0x4016 || access->address == 0x4017)
        program_see_pad(context, access);
}

static void see_interrupt(void *context, Console *console, InterruptKind kind) {
    (void)console;
    program_see_interrupt(context, kind);
}

static void see_pixels(void *context, const Console *console, const PixelSpan *span) {
    (void)console;
    address_see_pixels(context, span);
    picture_see_pixels(context, span);
    sprites_see_pixels(context, span);
}

static void see_frame_start(void *context, const Console *console) {
    (void)console;
    address_start_picture(context);
}

Doctor *doctor_attach(Arena *arena, Console *console) {
    Doctor *doctor = ARENA_NEW(arena, Doctor);
    doctor->arena = arena;
    doctor->console = console;
    doctor->timed_frame = doctor->late_start_frame = NO_FRAME;
    doctor->overflow_seen_frame = doctor->clocked_frame = NO_FRAME;
    doctor->address = (AddressWatch){.toggle_was_clear = true, .run_backdrop = -1};
    doctor->probe = probe_attach(console);
    const Board *board = doctor->probe.board;
    doctor->traps =
        memset(ARENA_ARRAY(arena, uint8_t, board_cell_count(board)), TRAP_WRITE | TRAP_PUSH, CONSOLE_RAM_BYTES);
    doctor->picture.is_written = ARENA_ARRAY(arena, bool, board_first_prg_cell(board));
    doctor->picture.unwritten_colors = UINT32_MAX;
    if (!board->has_chr_ram) memset(doctor->picture.is_written + board_first_chr_cell(board), true, board->chr_bytes);
    console_observe(console, (Observer){.context = doctor,
                                        .traps = doctor->traps,
                                        .access = see_access,
                                        .interrupt = see_interrupt,
                                        .pixels = see_pixels,
                                        .frame_start = see_frame_start});
    return doctor;
}

static void keep_picture(Doctor *doctor) {
    uint32_t frame = console_frames(doctor->console) - (console_state(doctor->console) == CONSOLE_RUNNING);
    bool has_error = false, has_note = false;
    for (; doctor->findings_seen < doctor->findings.count; doctor->findings_seen++) {
        Finding *finding = &doctor->findings.items[doctor->findings_seen];
        finding->found_in_frame = frame;
        Severity severity = doctor_rules[finding->rule].severity;
        *(severity == SEVERITY_ERROR ? &has_error : &has_note) = true;
    }
    if (doctor->keeps_error || (doctor->keeps_note && !has_error)) return;
    doctor->keeps_error = has_error;
    doctor->keeps_note = has_note;
    doctor->kept_frame = frame;
    if (has_error || has_note)
        memcpy(doctor->kept_picture, console_picture(doctor->console), sizeof doctor->kept_picture);
}

void doctor_end_frame(Doctor *doctor) {
    address_end_frame(doctor);
    program_end_frame(doctor);
    picture_end_frame(doctor);
    keep_picture(doctor);
}

const Findings *doctor_findings(const Doctor *doctor) { return &doctor->findings; }

const uint16_t *doctor_picture(const Doctor *doctor, uint32_t *frame) {
    *frame = doctor->kept_frame;
    return doctor->findings.count ? doctor->kept_picture : console_picture(doctor->console);
}
