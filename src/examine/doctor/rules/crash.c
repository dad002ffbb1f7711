/* A CPU that runs wild, and the instruction that sent it astray.
 *
 * The symptom comes late: a JAM, a fetch from where no memory is, or a run of BRKs through empty bytes. So the last two
 * frames are run again an instruction at a time, up to the symptom, to find the last jump that looks wrong. */
#include "console/cpu/cpu_alu.h"
#include "console/snapshot.h"
#include "examine/doctor/doctor_state.h"

enum { FILL_BYTES = 8, LONGEST_WILD_RUN_CYCLES = 30000 };

typedef struct {
    Suspect suspect;
    const char *why;
} Turn;

static void note_symptom(Doctor *doctor, const char *symptom) {
    CrashWatch *watch = &doctor->crash;
    if (watch->symptom) return;
    watch->symptom = symptom;
    watch->cycle = console_cpu_cycles(doctor->console);
    watch->pc = probe_instruction_pc(doctor->console);
}

void crash_see_register(Doctor *doctor, const BusAccess *access) {
    if (access->kind != BUS_FETCH || access->address != access->pc) return;
    if (access->address < 0x8000)
        note_symptom(doctor, "ran from an address with no memory");
    else if (access->value != console_peek(doctor->console, access->address))
        note_symptom(doctor, "ran from the flash chip while that was busy");
}

static bool is_fill(const Console *console, uint16_t address) {
    uint8_t first = console_peek(console, address);
    for (int i = 1; i < FILL_BYTES; i++)
        if (console_peek(console, (uint16_t)(address + i)) != first) return false;
    return first == 0 || first == 0xFF;
}

void crash_see_break(Doctor *doctor) {
    if (is_fill(doctor->console, probe_instruction_pc(doctor->console)))
        note_symptom(doctor, "ran through empty memory");
}

/* Why the instruction that is about to run is no ordinary jump, or NULL. */
static const char *judge_return(const Console *console, Mnemonic mnemonic) {
    PushKind pushed = probe_pushed(console, (uint8_t)(console_registers(console).s + 1)).kind;
    bool is_interrupt = pushed == PUSHED_BY_NMI || pushed == PUSHED_BY_IRQ;
    if (mnemonic == M_RTS && is_interrupt) return "This RTS ends an interrupt handler, which needs RTI";
    if (mnemonic == M_RTS && pushed != PUSHED_BY_CALL) return "This RTS pulled bytes that no JSR had pushed";
    if (mnemonic == M_RTI && !is_interrupt) return "This RTI pulled bytes that no interrupt had pushed";
    return NULL;
}

static const char *judge_step(Console *console, const Suspect *step) {
    const Opcode *opcode = &isa_opcodes[step->culprit.bytes[0]];
    const char *why = judge_return(console, opcode->mnemonic);
    uint16_t next = (uint16_t)(step->culprit.pc + isa_size(opcode->mode));
    int32_t next_offset = console_prg_offset(console, next);
    uint8_t next_opcode = console_peek(console, next), stack_pointer = console_registers(console).s;
    console_step(console);
    CpuRegisters now = console_registers(console);
    if ((uint8_t)(stack_pointer - now.s) == 3 && opcode->mnemonic != M_BRK)
        return is_fill(console, now.pc) || console_prg_offset(console, now.pc) < 0
                   ? "The interrupt that came here has a wrong vector"
                   : NULL;
    if (opcode->mode == MODE_INDIRECT)
        return step->culprit.bytes[1] == 0xFF
                   ? "This JMP's pointer ends a page, so its high byte came from the start of that page"
                   : "This JMP went through a pointer";
    if (console_prg_offset(console, next) != next_offset && console_peek(console, next) != next_opcode)
        return "This store switched the bank that it was running from";
    return why;
}

static Turn find_wrong_turn(Doctor *doctor, Console *console) {
    const CrashWatch *watch = &doctor->crash;
    uint32_t back = MIN(doctor->inputs.count, 2), first_frame = doctor->frame + 1 - back, frame = UINT32_MAX;
    snapshot_restore(console, doctor->origin, doctor->snapshots[back - 1]);
    Turn odd = {0}, plain = {0};
    while (console_cpu_cycles(console) < watch->cycle && console_state(console) == CONSOLE_RUNNING) {
        if (frame != console_frames(console) && console_frames(console) - first_frame < back) {
            frame = console_frames(console);
            frame_input_apply(console, doctor->inputs.items[doctor->inputs.count - back + frame - first_frame]);
        }
        uint16_t pc = console_registers(console).pc;
        Suspect step = suspect_in(console, pc);
        bool was_wild = is_fill(console, pc) || isa_opcodes[step.culprit.bytes[0]].status == OPCODE_UNSTABLE;
        const char *why = judge_step(console, &step);
        if (was_wild || console_cpu_cycles(console) >= watch->cycle) break;
        if (why) odd = (Turn){step, why};
        /* A return or a jump that led back to sound code is forgiven at the next call. */
        if (isa_opcodes[step.culprit.bytes[0]].mnemonic == M_JSR && !is_fill(console, console_registers(console).pc))
            odd.why = NULL;
        bool goes_on =
            console_registers(console).pc == (uint16_t)(pc + isa_size(isa_opcodes[step.culprit.bytes[0]].mode));
        plain =
            (Turn){step, goes_on ? "The code ran on past its end after this instruction" : "This was the last jump"};
    }
    return odd.why && watch->cycle - odd.suspect.moment.cpu_cycles < LONGEST_WILD_RUN_CYCLES ? odd : plain;
}

void crash_end_frame(Doctor *doctor) {
    CrashWatch *watch = &doctor->crash;
    if (console_state(doctor->console) == CONSOLE_JAMMED) note_symptom(doctor, "jammed");
    if (!watch->symptom || watch->is_reported) return;
    watch->is_reported = true;
    Arena scratch = *doctor->arena;
    Turn turn = find_wrong_turn(doctor, console_clone(&scratch, doctor->origin));
    if (!turn.why) turn = (Turn){doctor_suspect(doctor, watch->pc), "The reset vector leads here"};
    doctor_report(doctor, RULE_CRASH, turn.suspect, "%s, and the CPU then %s, at $%04X.", turn.why, watch->symptom,
                  watch->pc);
}
