/* The first half of gauge.h: noting what reaches the PPU during a frame. */
#include "console/puppet.h"
#include "examine/doctor/gauge_state.h"

enum { OAM_DMA = 0x4014, PPU_REGISTERS = 0x2000, CARTRIDGE_START = 0x4020 };
enum { LONGEST_PAUSE_IN_A_BURST = 2000 }; /* In cycles. */

void gauge_start_log(Gauge *gauge) {
    gauge->accesses.count = gauge->supposed.count = gauge->late.count = 0;
    gauge->amended = gauge->lasting = 0;
    gauge->frame_start = (int64_t)console_cpu_cycles(gauge->console);
    gauge->drawing_since = gauge->vblank_end = MAX(gauge->frame_start, puppet_end_of_vblank(gauge->console));
    gauge->transfer_start = NO_STEP;
}

Gauge *gauge_create(Arena *arena, Console *console, const Console *origin) {
    Gauge *gauge = ARENA_NEW(arena, Gauge);
    *gauge = (Gauge){.arena = arena, .console = console, .origin = origin, .probe = probe_attach(console)};
    gauge_start_log(gauge);
    return gauge;
}

/* Orders are odd, which leaves room for a supposed step before each access. */
static void log_step(Gauge *gauge, Step step) {
    step.order = 2 * gauge->accesses.count + 1;
    ARRAY_PUSH(gauge->arena, &gauge->accesses, step);
}

/* The console shows the single bytes of a transfer only if their timing matters, and those then replace these. */
static void log_transfer(Gauge *gauge, Step step, uint8_t page) {
    gauge->transfer_start = gauge->accesses.count;
    step.address = PPU_REGISTERS + PPU_OAM_DATA;
    for (unsigned i = 0; i < OAM_BYTES; i++) {
        step.value = console_peek(gauge->console, (uint16_t)((unsigned)page << 8 | i));
        log_step(gauge, step);
    }
}

void gauge_see_access(Gauge *gauge, const BusAccess *access, bool is_drawing, bool is_timed) {
    int64_t cycle = (int64_t)console_cpu_cycles(gauge->console);
    bool writes = access_writes(access);
    if (!is_drawing) gauge->drawing_since = MAX(gauge->drawing_since, cycle);
    if (access->kind == BUS_DMA_WRITE && gauge->transfer_start != NO_STEP) {
        gauge->accesses.count = gauge->transfer_start;
        gauge->transfer_start = NO_STEP;
    }
    Step step = {.cycle = cycle,
                 .free_at = MIN(cycle, gauge->drawing_since),
                 .seen_by = UINT64_MAX,
                 .kind = writes ? STEP_WRITE : STEP_READ,
                 .address = access->address < 0x4000 ? access->address & 0x2007 : access->address,
                 .value = access->value,
                 .is_timed = is_timed};
    if (access->address == OAM_DMA && writes)
        log_transfer(gauge, step, access->value);
    else if (access->address < 0x4000 || (access->address >= CARTRIDGE_START && (writes || access->address < 0x8000)))
        log_step(gauge, step);
}

static void suppose(Gauge *gauge, RuleKind rule, Step step) {
    step.seen_by = RULE_BIT(rule);
    step.is_instant = true;
    gauge->amended |= RULE_BIT(rule);
    ARRAY_PUSH(gauge->arena, &gauge->supposed, step);
}

static void suppose_before(Gauge *gauge, RuleKind rule, const Step *access, Step step) {
    step.cycle = access->cycle;
    step.order = access->order - 1;
    gauge->lasting |= RULE_BIT(rule);
    suppose(gauge, rule, step);
}

static void drop(Gauge *gauge, RuleKind rule, Step *step) {
    step->seen_by &= ~RULE_BIT(rule);
    gauge->amended |= RULE_BIT(rule);
    gauge->lasting |= RULE_BIT(rule);
}

void suppose_ignored(Gauge *gauge, RuleKind rule) { drop(gauge, rule, &ARRAY_LAST(&gauge->accesses)); }

void suppose_address(Gauge *gauge, RuleKind rule, uint16_t address) {
    suppose_before(gauge, rule, &ARRAY_LAST(&gauge->accesses), (Step){.kind = STEP_SET_ADDRESS, .address = address});
}

void suppose_oam_address_0(Gauge *gauge, RuleKind rule) {
    suppose_before(gauge, rule, &gauge->accesses.items[gauge->transfer_start],
                   (Step){.kind = STEP_WRITE, .address = PPU_REGISTERS + PPU_OAM_ADDRESS});
}

void suppose_in_time(Gauge *gauge, RuleKind rule, uint16_t address, uint16_t scroll) {
    ARRAY_PUSH(gauge->arena, &gauge->late,
               (LateAccess){rule, gauge->accesses.count - 1, address, gauge->probe.ppu->scroll, scroll});
}

void suppose_scroll(Gauge *gauge, RuleKind rule, uint16_t scroll) {
    suppose(gauge, rule,
            (Step){.cycle = gauge->vblank_end, .order = NO_STEP, .kind = STEP_SET_SCROLL, .address = scroll});
}

/* The PPU draws only when it must catch up, so every access in the log came before the pixels that are being seen. */
void suppose_junk_in_oam(Gauge *gauge, RuleKind rule, const bool is_junk[OAM_BYTES]) {
    Step step = {.cycle = gauge->accesses.count ? ARRAY_LAST(&gauge->accesses).cycle : gauge->frame_start,
                 .order = 2 * gauge->accesses.count,
                 .kind = STEP_JUNK_IN_OAM};
    for (; step.address < OAM_BYTES; step.address++)
        if (is_junk[step.address]) suppose(gauge, rule, step);
}

void suppose_junk_in_video(Gauge *gauge, RuleKind rule, const uint32_t *written_in) {
    gauge->written_in = written_in;
    suppose(gauge, rule, (Step){.cycle = gauge->frame_start, .kind = STEP_JUNK_IN_VIDEO});
}

void suppose_junk_in_board(Gauge *gauge, RuleKind rule, const int64_t *written_at) {
    gauge->window_written_at = written_at;
    suppose(gauge, rule, (Step){.cycle = gauge->frame_start, .kind = STEP_JUNK_IN_BOARD});
}

static bool is_register(const Step *step, unsigned index) { return step->address == PPU_REGISTERS + index; }

static bool sets_scroll(const Step *step) {
    return step->kind == STEP_WRITE &&
           (is_register(step, PPU_CONTROL) || is_register(step, PPU_SCROLL) || is_register(step, PPU_ADDRESS));
}

/* A burst is a series of accesses in one stretch of drawing, with no long pause and no wait for the beam among them. */
static bool are_in_one_burst(const Step *earlier, const Step *later) {
    return earlier->free_at < earlier->cycle && earlier->free_at == later->free_at &&
           earlier->is_timed == later->is_timed && later->cycle - earlier->cycle <= LONGEST_PAUSE_IN_A_BURST;
}

static void hasten(Gauge *gauge, RuleKind rule, Step *step) {
    Step early = *step;
    early.cycle = step->free_at;
    suppose(gauge, rule, early);
    drop(gauge, rule, step);
}

/* The byte is stored early. The addresses set for it, back to the start of its burst, no longer move the picture. */
static void hasten_store(Gauge *gauge, const LateAccess *late) {
    Step *first = gauge->accesses.items, *step = first + late->step;
    suppose(gauge, late->rule,
            (Step){.cycle = step->free_at,
                   .order = step->order,
                   .kind = STEP_STORE,
                   .address = late->address,
                   .value = step->value});
    drop(gauge, late->rule, step);
    for (; step > first && are_in_one_burst(step - 1, step) && step[-1].seen_by & RULE_BIT(late->rule); step--)
        if (is_register(step - 1, PPU_ADDRESS)) drop(gauge, late->rule, step - 1);
}

/* The end of an overrun sets the scroll, and that should have come in time too. In a split it is meant to be late. */
static void hasten_scroll(Gauge *gauge, const LateAccess *late) {
    Step *first = gauge->accesses.items, *step = first + late->step, *last = &ARRAY_LAST(&gauge->accesses);
    if (step->is_timed) return;
    if (is_register(step, PPU_ADDRESS))
        while (step > first && are_in_one_burst(step - 1, step) && sets_scroll(step - 1)) step--;
    Step start = {
        .cycle = step->free_at, .order = step->order - 1, .kind = STEP_SET_SCROLL, .address = late->meant_scroll};
    for (;; step++) {
        if (sets_scroll(step) && step->seen_by & RULE_BIT(late->rule)) {
            hasten(gauge, late->rule, step);
            start.address = late->scroll;
        }
        if (step == last || !are_in_one_burst(step, step + 1)) break;
    }
    suppose(gauge, late->rule, start);
}

void gauge_hasten_late_accesses(Gauge *gauge) {
    ARRAY_FOR (late, &gauge->late) {
        Step *step = &gauge->accesses.items[late->step];
        if (is_register(step, PPU_OAM_DATA)) hasten(gauge, late->rule, step);
        if (is_register(step, PPU_DATA)) hasten_store(gauge, late);
    }
    /* Only a burst's last late access is followed by the scroll. */
    uint64_t done = 0;
    for (uint32_t i = gauge->late.count; i--;) {
        const LateAccess *late = &gauge->late.items[i];
        if (done & RULE_BIT(late->rule) || is_register(&gauge->accesses.items[late->step], PPU_OAM_DATA)) continue;
        if (!gauge->accesses.items[late->step].is_timed) done |= RULE_BIT(late->rule);
        hasten_scroll(gauge, late);
    }
}
