/* Hands what the console shows to the rules. */
#include <string.h>

#include "console/snapshot.h"
#include "examine/doctor/doctor_state.h"
#include "hardware/ports.h"

Moment doctor_now(const Doctor *doctor) {
    Beam beam = console_beam(doctor->console);
    return (Moment){doctor->probe.ppu->frames, beam, console_cpu_cycles(doctor->console)};
}

Suspect suspect_in(Console *console, uint16_t pc) {
    Culprit culprit = {.pc = pc, .prg_offset = console_prg_offset(console, pc)};
    for (int i = 0; i < 3; i++) culprit.bytes[i] = console_peek(console, (uint16_t)(pc + i));
    Beam beam = console_beam(console);
    return (Suspect){true, culprit, {probe_attach(console).ppu->frames, beam, console_cpu_cycles(console)}};
}

bool doctor_is_on_drawn_line(const Doctor *doctor) {
    unsigned line = doctor_now(doctor).beam.scanline;
    return line < SCREEN_HEIGHT || line == doctor->probe.ppu->pre_render_line;
}

bool doctor_is_drawing(const Doctor *doctor) {
    return doctor->mask & MASK_RENDERING && doctor_is_on_drawn_line(doctor);
}

static void see_ppu_register(Doctor *doctor, const BusAccess *access) {
    unsigned index = access->address & 7;
    bool writes = access_writes(access);
    address_see_register(doctor, access);
    if (index == PPU_STATUS && !writes) waits_see_status_read(doctor, access);
    if (index == PPU_OAM_DATA && writes) sprites_see_oam_write(doctor, access);
    if (index == PPU_DATA && writes) picture_see_video_write(doctor, access);
    if (index == PPU_MASK && writes) {
        sprites_see_mask(doctor, access);
        doctor->mask = access->value;
    }
}

static void see_register(Doctor *doctor, const BusAccess *access) {
    unsigned address = access->address;
    /* The reset button clears the mask with no access to show for it. */
    if ((address & 0xE007) != 0x2001 || !access_writes(access)) doctor->mask = doctor->probe.ppu->mask;
    /* Asking where the beam is makes the PPU catch up, and only its own registers have done that already. */
    gauge_see_access(doctor->gauge, access, address < 0x4000 ? doctor_is_drawing(doctor) : true,
                     doctor_has_met_timer(doctor));
    crash_see_register(doctor, access);
    if (address < 0x4020) memory_see_register(doctor, access);
    if (address < 0x4000)
        see_ppu_register(doctor, access);
    else if (address == 0x4014 && access_writes(access))
        sprites_see_transfer(doctor, access);
    else if (address == 0x4016 || address == 0x4017)
        waits_see_pad(doctor, access);
    else if (address == PORT_LOSS && access_writes(access))
        losses_see_write(doctor, access);
    else if (address >= 0x4020)
        board_see_register(doctor, access);
}

static void see_access(void *context, Console *console, const BusAccess *access) {
    (void)console;
    Doctor *doctor = context;
    if (access->is_register)
        see_register(doctor, access);
    else if (access->address < 0x8000)
        memory_see_ram(doctor, access);
    else
        board_see_rom(doctor, access->address, access->pc);
}

static void see_instruction(void *context, Console *console, uint16_t pc) {
    (void)console;
    board_see_rom(context, pc, pc);
}

static void see_interrupt(void *context, Console *console, InterruptKind kind) {
    (void)console;
    handlers_see_interrupt(context, kind);
}

static void see_pixels(void *context, const Console *console, const PixelSpan *span) {
    (void)console;
    address_see_pixels(context, span);
    picture_see_pixels(context, span);
    sprites_see_pixels(context, span);
    board_see_pixels(context);
}

static void see_frame_start(void *context, const Console *console) {
    (void)console;
    address_start_picture(context);
}

static void take_snapshot(Doctor *doctor) {
    uint8_t *oldest = doctor->snapshots[1];
    doctor->snapshots[1] = doctor->snapshots[0];
    doctor->snapshots[0] = oldest;
    snapshot_take(doctor->console, oldest);
}

Doctor *doctor_attach(Arena *arena, Console *console) {
    Doctor *doctor = ARENA_NEW(arena, Doctor);
    console_observe(console, (Observer){0});
    doctor->arena = arena;
    doctor->console = console;
    doctor->origin = console_clone(arena, console);
    doctor->probe = probe_attach(console);
    doctor->gauge = gauge_create(arena, console, doctor->origin);
    doctor->traps = ARENA_ARRAY(arena, uint8_t, board_cell_count(doctor->probe.board));
    doctor->frame = console_frames(console);
    doctor->resets = probe_resets(console);
    doctor->is_from_power_on = !doctor->frame;
    doctor->timed_frame = doctor->late_start_frame = NO_FRAME;
    doctor->overflow_seen_frame = doctor->clocked_frame = NO_FRAME;
    for (int i = 0; i < 2; i++) doctor->snapshots[i] = ARENA_ARRAY(arena, uint8_t, snapshot_most_size(console));
    take_snapshot(doctor);
    address_start(doctor);
    picture_start(doctor);
    memory_start(doctor);
    board_start(doctor);
    console_observe(console, (Observer){.context = doctor,
                                        .traps = doctor->traps,
                                        .instruction = see_instruction,
                                        .access = see_access,
                                        .interrupt = see_interrupt,
                                        .pixels = see_pixels,
                                        .frame_start = see_frame_start});
    return doctor;
}

void doctor_end_frame(Doctor *doctor) {
    Console *console = doctor->console;
    FrameInput input = {{probe_pad(console, 0), probe_pad(console, 1)}, probe_resets(console) != doctor->resets};
    ARRAY_PUSH(doctor->arena, &doctor->inputs, input);
    doctor->resets = probe_resets(console);
    address_end_frame(doctor);
    waits_end_frame(doctor);
    board_end_frame(doctor);
    crash_end_frame(doctor);
    picture_check_frame(doctor);

    /* The log has no reset in it, and a CPU that stopped has left the picture unfinished. */
    PixelCount pixels[RULE_COUNT] = {0};
    if (input.resets || console_state(console) != CONSOLE_RUNNING)
        gauge_forget(doctor->gauge);
    else
        gauge_end_frame(doctor->gauge, doctor->snapshots[0], pixels);
    if (input.resets) doctor->whole_pictures = 0;
    findings_end_frame(doctor, pixels);
    picture_end_frame(doctor);
    take_snapshot(doctor);
    doctor->frame = console_frames(console);
}
