/* Charges every cycle to the instruction that used it, called a site. A stack of calls gives the totals: when a routine
 * ends, its cycles are also noted at the JSR that called it, unless an outer call of that routine will count them. */
#include "examine/profiler/profiler.h"

#include "console/probe.h"
#include "examine/symbols.h"
#include "hardware/opcodes.h"

enum { INTERRUPT_CYCLES = 7, DEEPEST_CALLS = 128, LONGEST_IDLE_LOOP = 16, NO_SITE = -1, NOT_IN_NMI = -1 };

typedef struct {
    uint32_t entry;
    int64_t caller; /* The site of the JSR, or NO_SITE. */
    int stack_pointer;
    bool is_interrupt, is_nmi;
    uint64_t cycles; /* Its own and its callees', so far. */
} Call;

/* A loop that comes round with the same registers, having stored nothing, can only be waiting. */
typedef struct {
    CpuRegisters head;
    uint32_t sites[LONGEST_IDLE_LOOP];
    uint32_t length; /* Past LONGEST_IDLE_LOOP once it has done real work. */
} Lap;

struct Profiler {
    Arena *arena;
    Console *console;
    const DebugInfo *debug;
    Profile profile;
    uint32_t *site_numbers; /* By address below $8000, then by PRG offset. One more than the index. */
    uint32_t site, transfer_site;
    int64_t charged_until;
    Call calls[DEEPEST_CALLS];
    int depth;
    Lap lap;
    ProfileFrame frame;
    bool has_had_nmi, has_waited_since_nmi;
    int64_t nmi_at;
    int last_status_pc; /* If the last access to the PPU was a read of $2002. */
};

static int64_t cycle_of(const Console *console) { return (int64_t)console_cpu_cycles(console); }
static ProfileSite *site_at(const Profiler *profiler, uint32_t site) { return &profiler->profile.sites.items[site]; }

static uint32_t find_site(Profiler *profiler, uint16_t pc) {
    int32_t offset = console_prg_offset(profiler->console, pc);
    uint32_t *number = &profiler->site_numbers[offset < 0 ? pc & 0x7FFF : 0x8000 + offset];
    if (!*number) {
        const DebugInstruction *instruction = symbols_instruction(profiler->debug, offset);
        ProfileSite site = {.prg_offset = offset, .address = pc, .is_idle = instruction && instruction->is_idle};
        for (int i = 0; i < 3; i++) site.bytes[i] = console_peek(profiler->console, (uint16_t)(pc + i));
        ARRAY_PUSH(profiler->arena, &profiler->profile.sites, site);
        *number = profiler->profile.sites.count;
    }
    return *number - 1;
}

static void charge_site(Profiler *profiler, uint32_t number, int64_t until) {
    uint32_t cycles = (uint32_t)(until - profiler->charged_until);
    ProfileSite *site = site_at(profiler, number);
    profiler->charged_until = until;
    site->cycles += cycles;
    if (!site->is_idle) profiler->calls[profiler->depth - 1].cycles += cycles;
    if (site->is_idle) site->idle_cycles += cycles;
    profiler->profile.cycles += cycles;
    if (site->is_idle)
        profiler->profile.idle_cycles += cycles;
    else
        profiler->frame.busy_cycles += cycles;
    profiler->has_waited_since_nmi |= site->is_idle && profiler->has_had_nmi;
}

static void charge(Profiler *profiler, int64_t until) { charge_site(profiler, profiler->site, until); }

static void enter(Profiler *profiler, Call call) {
    site_at(profiler, call.entry)->calls++;
    if (profiler->depth < DEEPEST_CALLS) profiler->calls[profiler->depth++] = call;
}

static void leave(Profiler *profiler) {
    const Call *call = &profiler->calls[--profiler->depth];
    if (call->is_nmi) profiler->nmi_at = NOT_IN_NMI;
    if (call->is_interrupt) return;
    profiler->calls[profiler->depth - 1].cycles += call->cycles;
    for (int i = 0; i < profiler->depth; i++)
        if (profiler->calls[i].entry == call->entry) return;
    site_at(profiler, (uint32_t)call->caller)->callee_cycles += call->cycles;
}

/* The stack pointer, not RTS, says when a routine is over: programs also jump with RTS, and return without it. */
static void unwind(Profiler *profiler, int stack_pointer) {
    while (profiler->depth > 1 && profiler->calls[profiler->depth - 1].stack_pointer < stack_pointer) leave(profiler);
}

static bool is_in_handler(const Profiler *profiler) {
    for (int i = 0; i < profiler->depth; i++)
        if (profiler->calls[i].is_interrupt) return true;
    return false;
}

static void watch_for_idle_loop(Profiler *profiler, const ProfileSite *last, uint32_t site) {
    Lap *lap = &profiler->lap;
    const Opcode *opcode = &isa_opcodes[last->bytes[0]];
    CpuRegisters now = console_registers(profiler->console);
    if (opcode->writes & CPU_MEMORY || opcode->mnemonic == M_JSR) lap->length = LONGEST_IDLE_LOOP + 1;
    if ((opcode->mode == MODE_RELATIVE || opcode->mnemonic == M_JMP) && now.pc <= last->address) {
        const CpuRegisters *head = &lap->head;
        bool repeats =
            now.pc == head->pc && now.a == head->a && now.x == head->x && now.y == head->y && now.p == head->p;
        if (repeats && lap->length <= LONGEST_IDLE_LOOP && !last->is_idle && !is_in_handler(profiler))
            for (uint32_t i = 0; i < lap->length; i++) site_at(profiler, lap->sites[i])->is_idle = true;
        lap->head = now;
        lap->length = 0;
    }
    if (lap->length < LONGEST_IDLE_LOOP) lap->sites[lap->length] = site;
    lap->length = MIN(lap->length, LONGEST_IDLE_LOOP) + 1;
}

static void see_instruction(void *context, Console *console, uint16_t pc) {
    Profiler *profiler = context;
    charge(profiler, cycle_of(console));
    uint32_t site = find_site(profiler, pc);
    int stack_pointer = console_registers(console).s;
    unwind(profiler, stack_pointer);
    const ProfileSite *last = site_at(profiler, profiler->site);
    if (site != profiler->site && isa_opcodes[last->bytes[0]].mnemonic == M_JSR)
        enter(profiler, (Call){.entry = site, .caller = profiler->site, .stack_pointer = stack_pointer});
    watch_for_idle_loop(profiler, last, site);
    if (!site_at(profiler, site)->runs++) site_at(profiler, site)->routine = profiler->calls[profiler->depth - 1].entry;
    profiler->site = site;
}

static void see_interrupt(void *context, Console *console, InterruptKind kind) {
    Profiler *profiler = context;
    if (kind == INTERRUPT_RETURN) return;
    int stack_pointer = console_registers(console).s;
    charge(profiler, MAX(profiler->charged_until, cycle_of(console) - (kind == INTERRUPT_BRK ? 0 : INTERRUPT_CYCLES)));
    unwind(profiler, stack_pointer + 3);
    if (isa_opcodes[site_at(profiler, profiler->site)->bytes[0]].mnemonic == M_JSR) {
        uint32_t callee = find_site(profiler, probe_instruction_pc(console));
        enter(profiler, (Call){.entry = callee, .caller = profiler->site, .stack_pointer = stack_pointer + 3});
    }
    profiler->site = find_site(profiler, console_registers(console).pc);
    site_at(profiler, profiler->site)->vector = kind == INTERRUPT_NMI ? "NMI" : "IRQ";
    profiler->lap.length = LONGEST_IDLE_LOOP + 1;
    enter(profiler, (Call){profiler->site, NO_SITE, stack_pointer, true, kind == INTERRUPT_NMI, 0});
    profiler->nmi_at = kind == INTERRUPT_NMI ? cycle_of(console) - INTERRUPT_CYCLES : NOT_IN_NMI;
    profiler->has_had_nmi |= kind == INTERRUPT_NMI;
    profiler->last_status_pc = -1;
}

/* Once a handler starts to poll $2002 it is timing a split, and VBlank's work is over. */
static void see_access(void *context, Console *console, const BusAccess *access) {
    Profiler *profiler = context;
    /* A transfer halts the next instruction, but it is the store that costs the time. */
    if (access->address == 0x4014) profiler->transfer_site = profiler->site;
    if (access->kind == BUS_DMA_WRITE) charge_site(profiler, profiler->transfer_site, cycle_of(console));
    if (profiler->nmi_at == NOT_IN_NMI || access->address < 0x2000 || access->address >= 0x4000) return;
    if ((access->address & 7) != PPU_STATUS) {
        profiler->frame.vblank_cycles =
            MAX(profiler->frame.vblank_cycles, (uint32_t)(cycle_of(console) - profiler->nmi_at));
        profiler->last_status_pc = -1;
        return;
    }
    if (profiler->last_status_pc == access->pc) profiler->nmi_at = NOT_IN_NMI;
    profiler->last_status_pc = access->pc;
}

Profiler *profiler_attach(Arena *arena, Console *console, const DebugInfo *debug) {
    Profiler *profiler = ARENA_NEW(arena, Profiler);
    *profiler = (Profiler){
        .arena = arena, .console = console, .debug = debug, .charged_until = cycle_of(console), .nmi_at = NOT_IN_NMI};
    profiler->site_numbers = ARENA_ARRAY(arena, uint32_t, 0x8000 + probe_attach(console).board->prg_bytes);
    profiler->site = find_site(profiler, console_registers(console).pc);
    site_at(profiler, profiler->site)->vector = "reset";
    profiler->profile.prg_bytes = probe_attach(console).board->prg_bytes;
    enter(profiler, (Call){.entry = profiler->site, .caller = NO_SITE});
    console_observe(console, (Observer){.context = profiler,
                                        .instruction = see_instruction,
                                        .access = see_access,
                                        .sees_every_access = true,
                                        .interrupt = see_interrupt});
    return profiler;
}

void profiler_end_frame(Profiler *profiler) {
    charge(profiler, cycle_of(profiler->console));
    ProfileFrame *frame = &profiler->frame;
    bool expects_nmi = probe_attach(profiler->console).ppu->control & CONTROL_NMI || is_in_handler(profiler);
    frame->is_late = frame->is_steady && expects_nmi && !site_at(profiler, profiler->site)->is_idle;
    ARRAY_PUSH(profiler->arena, &profiler->profile.frames, *frame);
    *frame = (ProfileFrame){.is_steady = profiler->has_waited_since_nmi};
}

const Profile *profiler_finish(Profiler *profiler) {
    unwind(profiler, INT32_MAX);
    return &profiler->profile;
}
