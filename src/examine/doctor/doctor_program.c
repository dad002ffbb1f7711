/* Rules about the program's own flow: its waiting loops, its interrupt handlers and its pad reads. */
#include "console/cpu/cpu_alu.h"
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"

enum { STARVED_READS = 1000, TOO_MANY_NMIS = 3 };

/* The console shows one read of an unchanging $2002, and counts the rest. */
static void count_skipped_reads(Doctor *doctor) {
    ProgramWatch *watch = &doctor->program;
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
    ProgramWatch *watch = &doctor->program;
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

void program_see_status_read(Doctor *doctor, const BusAccess *access) {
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

void program_see_pad(Doctor *doctor, const BusAccess *access) {
    ProgramWatch *watch = &doctor->program;
    if (access_writes(access)) watch->pad_strobes += access->address == 0x4016 && access->value & 1;
    if (access->kind == BUS_DUMMY_READ && probe_is_fetching_sample(doctor->console))
        watch->disturbed_pad_read = doctor_suspect(doctor, access->pc);
}

/* Some handlers never return: they drop their return address, or reset the stack. */
static void forget_abandoned_handlers(ProgramWatch *watch, int stack_pointer) {
    while (watch->handler_count && watch->handlers[watch->handler_count - 1].on_entry.s < stack_pointer)
        watch->handler_count--;
}

static int nmi_depth(const ProgramWatch *watch) {
    int depth = 0;
    for (int i = 0; i < watch->handler_count; i++) depth += watch->handlers[i].kind == INTERRUPT_NMI;
    return depth;
}

bool program_is_in_nmi(Doctor *doctor) {
    forget_abandoned_handlers(&doctor->program, console_registers(doctor->console).s);
    return nmi_depth(&doctor->program);
}

static void leave_handler(Doctor *doctor, CpuRegisters now) {
    ProgramWatch *watch = &doctor->program;
    forget_abandoned_handlers(watch, (uint8_t)(now.s - 3));
    if (!watch->handler_count || watch->handlers[watch->handler_count - 1].on_entry.s != (uint8_t)(now.s - 3)) return;
    const Handler *handler = &watch->handlers[--watch->handler_count];
    CpuRegisters before = handler->on_entry;
    unsigned changed =
        (now.a != before.a ? CPU_A : 0u) | (now.x != before.x ? CPU_X : 0u) | (now.y != before.y ? CPU_Y : 0u);
    if (handler->kind != INTERRUPT_NMI || handler->return_address != now.pc || !changed) return;
    unsigned used = lookahead_first_use(doctor->console, now.pc, changed).registers;
    if (used)
        doctor_report(doctor, RULE_NMI_CLOBBERS_REGISTER, doctor_suspect(doctor, probe_instruction_pc(doctor->console)),
                      "The NMI handler returned with %s changed, and the code that it interrupted, at $%04X, was "
                      "using it.",
                      used & CPU_A   ? "A"
                      : used & CPU_X ? "X"
                                     : "Y",
                      now.pc);
}

void program_see_interrupt(Doctor *doctor, InterruptKind kind) {
    ProgramWatch *watch = &doctor->program;
    CpuRegisters now = console_registers(doctor->console);
    if (kind == INTERRUPT_RETURN) {
        leave_handler(doctor, now);
        return;
    }
    if (kind == INTERRUPT_IRQ && doctor_is_on_drawn_line(doctor)) doctor->timed_frame = doctor->probe.ppu->frames;
    forget_abandoned_handlers(watch, now.s + 3);
    if (watch->handler_count < DEEPEST_HANDLERS)
        watch->handlers[watch->handler_count++] = (Handler){kind, now, probe_instruction_pc(doctor->console)};
    if (kind == INTERRUPT_NMI && nmi_depth(watch) >= TOO_MANY_NMIS)
        doctor_report(doctor, RULE_NMI_REENTERED, doctor_suspect(doctor, now.pc),
                      "The NMI handler was entered while two earlier NMIs had still not returned.");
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

void program_end_frame(Doctor *doctor) {
    ProgramWatch *watch = &doctor->program;
    count_skipped_reads(doctor);
    for (int i = 0; i < watch->wait_count; i++) check_starved(doctor, &watch->waits[i]);
    /* A program that strobes again is comparing readings. */
    if (watch->disturbed_pad_read.is_set && watch->pad_strobes == 1)
        doctor_report(doctor, RULE_DMC_CONTROLLER, watch->disturbed_pad_read,
                      "A sound sample was fetched during this read of the pad, and the pad was read only once.");
    watch->disturbed_pad_read.is_set = false;
    watch->pad_strobes = 0;
}
