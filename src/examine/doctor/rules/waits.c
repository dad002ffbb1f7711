/* Rules about the loops in which a program waits, and its reads of the pads. */
#include "console/cpu/cpu_alu.h"
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"

enum { STARVED_READS = 1000, STUCK_FRAMES = 20 };

/* The console shows one read of an unchanging $2002, and counts the rest. */
static void count_skipped_reads(Doctor *doctor) {
    WaitWatch *watch = &doctor->waits;
    uint32_t skipped = probe_skipped_status_reads(doctor->console);
    watch->waits[watch->last_wait].reads += skipped - watch->skipped_reads;
    watch->skipped_reads = skipped;
}

/* A loop waits for a flag if, with that flag set, it comes round later or never. */
static void classify(Doctor *doctor, Wait *wait, uint16_t pc) {
    wait->read = doctor_suspect(doctor, pc);
    LoopTrial clear = lookahead_loop(doctor->console, pc, 0);
    wait->waits_for_hit = clear.steps < lookahead_loop(doctor->console, pc, STATUS_SPRITE_0_HIT).steps;
    wait->waits_for_vblank = clear.steps < lookahead_loop(doctor->console, pc, STATUS_VBLANK).steps;
    wait->waits_for_overflow = clear.steps > lookahead_loop(doctor->console, pc, STATUS_OVERFLOW).steps;
    /* The variable may be a flag that the NMI sets. */
    wait->may_end_otherwise = wait->waits_for_vblank || clear.tests_variable;
}

static Wait *find_wait(Doctor *doctor, uint16_t pc) {
    WaitWatch *watch = &doctor->waits;
    int found = 0, idlest = 0;
    for (; found < watch->wait_count && watch->waits[found].read.culprit.pc != pc; found++)
        if (watch->waits[found].reads < watch->waits[idlest].reads) idlest = found;
    if (found == watch->wait_count) {
        found = found < MOST_WAITS ? watch->wait_count++ : idlest;
        watch->waits[found] = (Wait){0};
    }
    watch->last_wait = found;
    Wait *wait = &watch->waits[found];
    if (!wait->reads) classify(doctor, wait, pc);
    return wait;
}

void waits_see_status_read(Doctor *doctor, const BusAccess *access) {
    const Ppu *ppu = doctor->probe.ppu;
    count_skipped_reads(doctor);
    if (access->kind != BUS_READ) return;
    Wait *wait = find_wait(doctor, access->pc);
    wait->reads++;
    if (wait->waits_for_vblank && !wait->waits_for_hit && ppu->suppresses_vblank && doctor->mask & MASK_RENDERING)
        doctor_report(doctor, RULE_VBLANK_POLL, doctor_suspect(doctor, access->pc),
                      "This loop waits for VBlank by reading $2002, and missed it.");
    if (access->value & STATUS_OVERFLOW)
        doctor->overflow_seen_frame = ppu->frames;
    else if (ppu->line == ppu->pre_render_line && doctor->overflow_seen_frame == ppu->frames &&
             wait->waits_for_overflow)
        doctor->clocked_frame = ppu->frames;
    if (!(access->value & STATUS_SPRITE_0_HIT)) return;
    Moment now = doctor_now(doctor);
    if (now.beam.scanline < SCREEN_HEIGHT) doctor->timed_frame = now.frame;
    if (wait->waits_for_hit && now.beam.scanline >= VBLANK_LINE && now.beam.scanline < ppu->pre_render_line)
        doctor_report(
            doctor, RULE_SPRITE0_STALE, doctor_suspect(doctor, access->pc),
            "This loop waits for sprite 0 to be drawn, but it ended in VBlank, before the picture had begun.");
}

void waits_see_pad(Doctor *doctor, const BusAccess *access) {
    WaitWatch *watch = &doctor->waits;
    if (access_writes(access) && access->address == 0x4016 && access->value & 1) {
        watch->pad_strobes++;
        watch->earlier_pad_bits = watch->pad_bits;
        watch->pad_bits = 0;
    }
    if (access->kind == BUS_READ) watch->pad_bits = watch->pad_bits << 1 | (access->value & 1);
    if (access->kind == BUS_DUMMY_READ && probe_is_fetching_sample(doctor->console))
        watch->disturbed_pad_read = doctor_suspect(doctor, access->pc);
}

static void check_starved(Doctor *doctor, Wait *wait) {
    bool is_starved = wait->waits_for_hit && !wait->may_end_otherwise && wait->reads > STARVED_READS &&
                      doctor->picture.drew && !(doctor->probe.ppu->status & STATUS_SPRITE_0_HIT);
    wait->starved_frames = is_starved ? wait->starved_frames + 1 : 0;
    const uint8_t *sprite = console_oam(doctor->console);
    if (wait->starved_frames >= 2)
        doctor_report(doctor, RULE_SPRITE0_NEVER_HITS, wait->read,
                      "This loop waited two whole frames for sprite 0 (X %u, Y %u, tile $%02X) to hit the background, "
                      "and it never did.",
                      sprite[3], sprite[0], sprite[1]);
    wait->reads = 0;
}

/* Only an interrupt could change the variable that the loop tests, and none can come. */
static void check_stuck(Doctor *doctor) {
    WaitWatch *watch = &doctor->waits;
    CpuRegisters cpu = console_registers(doctor->console);
    bool is_stuck = !(doctor->probe.ppu->control & CONTROL_NMI) && cpu.p & FLAG_I &&
                    lookahead_wait(doctor->console, cpu.pc) == WAITS_FOR_VARIABLE;
    watch->stuck_frames = is_stuck ? watch->stuck_frames + 1 : 0;
    if (watch->stuck_frames == STUCK_FRAMES)
        doctor_report(doctor, RULE_WAITS_FOREVER, doctor_suspect(doctor, lookahead_loop_start(doctor->console, cpu.pc)),
                      "This loop waits for a variable to change, but the NMI is off and IRQs are masked. The game has "
                      "been frozen since frame %u.",
                      doctor->frame + 1 - STUCK_FRAMES);
}

void waits_end_frame(Doctor *doctor) {
    WaitWatch *watch = &doctor->waits;
    count_skipped_reads(doctor);
    for (int i = 0; i < watch->wait_count; i++) check_starved(doctor, &watch->waits[i]);
    check_stuck(doctor);
    /* A program that strobes again is comparing readings. One that got the same as last time has seen no press. */
    if (watch->disturbed_pad_read.is_set && watch->pad_strobes == 1 && watch->pad_bits != watch->earlier_pad_bits)
        doctor_report(doctor, RULE_DMC_CONTROLLER, watch->disturbed_pad_read,
                      "A sound sample was fetched during this read of the pad, and the pad was read only once.");
    watch->disturbed_pad_read.is_set = false;
    watch->pad_strobes = 0;
}
