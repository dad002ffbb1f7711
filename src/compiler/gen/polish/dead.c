/* Drops instructions whose results no one reads, whether in a register, a flag or one of the routine's own homes:
 *
 *     ldx #3;  lda P;  ldx P+1          lda P;  ldx P+1 */
#include "compiler/gen/lines.h"
#include "compiler/gen/polish/polish.h"

enum { REGISTERS_AND_FLAGS = CPU_A | CPU_X | CPU_Y | CPU_C | CPU_NZ | CPU_V };

typedef struct {
    uint8_t cpu;
    Bitset homes;
} Live;

typedef struct {
    Work *work;
    uint32_t *first_bits; /* By stand-in: the first of its two bits, or 0. */
    uint32_t bit_count;
} Sweeper;

uint8_t polish_branch_reads(Mnemonic branch) { return isa_opcodes[isa_encode(branch, MODE_RELATIVE)].reads; }

static uint8_t argument_registers(const Work *work, const IrRoutine *callee) {
    const Convention *convention = &work->generator->conventions[callee->id];
    uint8_t registers = 0;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (convention->parameters[i].how < REG_COUNT) registers |= (uint8_t)(CPU_A << convention->parameters[i].how);
    return registers;
}

uint8_t polish_live_before(const Work *work, const IrAsmLine *line, uint8_t live, bool may_be_skipped) {
    if (line->is_verbatim) return REGISTERS_AND_FLAGS;
    if (line->kind != IR_ASM_INSTRUCTION) return live;
    if (line->routine) {
        const Convention *callee = &work->generator->conventions[line->routine->id];
        return (uint8_t)((live & ~(callee->clobbers | CPU_C | CPU_NZ | CPU_V)) |
                         argument_registers(work, line->routine));
    }
    if (line->mnemonic == M_RTS)
        return (uint8_t)(((CPU_A << work->routine->results.count) - CPU_A) |
                         (work->generator->conventions[work->routine->id].tests_result ? CPU_NZ : 0));
    const Opcode *opcode = line_opcode(line);
    return (uint8_t)(((may_be_skipped ? live : live & ~opcode->writes) | opcode->reads) & REGISTERS_AND_FLAGS);
}

static uint32_t home_bit(const Sweeper *sweeper, const IrAsmLine *line) {
    return is_stand_in(line->object) ? sweeper->first_bits[line->object->id] + (uint32_t)line->number : 0;
}

static bool is_dead(const Sweeper *sweeper, const IrAsmLine *line, const Live *live) {
    if (!line_is_plain(line) || line->routine || line->is_volatile || line->mnemonic == M_RTS ||
        (line->object && line->object->storage == IR_HARDWARE))
        return false;
    unsigned writes = line_opcode(line)->writes;
    if (writes & (live->cpu | CPU_S)) return false;
    return !(writes & CPU_MEMORY) ||
           (line->mode == MODE_ABS && home_bit(sweeper, line) && !bitset_has(live->homes, home_bit(sweeper, line)));
}

static void step_back(const Sweeper *sweeper, const IrAsmLine *line, Live *live, bool may_be_skipped) {
    live->cpu = polish_live_before(sweeper->work, line, live->cpu, may_be_skipped);
    uint32_t bit = home_bit(sweeper, line);
    if (!bit) return;
    if (line->mode != MODE_ABS) bitset_add(live->homes, bit + 1);
    if (line->mode != MODE_ABS || line_opcode(line)->reads & CPU_MEMORY)
        bitset_add(live->homes, bit);
    else if (!may_be_skipped)
        bitset_remove(live->homes, bit);
}

/* Takes `live` from the end of the run to its start. A dead instruction keeps nothing alive. */
static void sweep(const Sweeper *sweeper, Run *run, Live *live, bool drops) {
    IrAsmLine *lines = run->lines.items;
    uint32_t first_kept = run->lines.count;
    for (uint32_t at = run->lines.count; at-- > 0;) {
        bool may_be_skipped = at && line_skips(&lines[at - 1]);
        if (!may_be_skipped && is_dead(sweeper, &lines[at], live)) continue;
        step_back(sweeper, &lines[at], live, may_be_skipped);
        if (drops) lines[--first_kept] = lines[at];
    }
    if (drops && first_kept)
        run->lines = (Lines){lines + first_kept, run->lines.count - first_kept, run->lines.capacity - first_kept};
}

static void find_live_at_end(const Run *run, const Live *at_starts, Live *live) {
    live->cpu = run->taken ? polish_branch_reads(run->branch) : 0;
    bitset_clear(live->homes);
    for (uint32_t i = 0; i < run_way_count(run); i++) {
        live->cpu |= at_starts[run_way(run, i)->id].cpu;
        bitset_union(live->homes, at_starts[run_way(run, i)->id].homes);
    }
}

uint8_t *polish_drop_dead(Work *work, Runs runs) {
    uint8_t *live_at_ends = ARENA_ARRAY(work->arena, uint8_t, runs.count);
    Arena scratch = *work->arena;
    Sweeper sweeper = {work, ARENA_ARRAY(&scratch, uint32_t, work->routine->value_count), 2};
    ARRAY_FOR (run, &runs)
        ARRAY_FOR (line, &(*run)->lines) {
            if (!is_stand_in(line->object) || sweeper.first_bits[line->object->id]) continue;
            sweeper.first_bits[line->object->id] = sweeper.bit_count;
            sweeper.bit_count += 2;
        }
    Live *at_starts = ARENA_ARRAY(&scratch, Live, runs.count), live = {0, bitset_create(&scratch, sweeper.bit_count)};
    for (uint32_t i = 0; i < runs.count; i++) at_starts[i].homes = bitset_create(&scratch, sweeper.bit_count);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = runs.count; i-- > 0;) {
            Live *start = &at_starts[runs.items[i]->id];
            find_live_at_end(runs.items[i], at_starts, &live);
            sweep(&sweeper, runs.items[i], &live, false);
            changed |= bitset_union(start->homes, live.homes) || live.cpu & ~start->cpu;
            start->cpu |= live.cpu;
        }
    }
    ARRAY_FOR (run, &runs) {
        find_live_at_end(*run, at_starts, &live);
        live_at_ends[(*run)->id] = live.cpu;
        sweep(&sweeper, *run, &live, true);
    }
    return live_at_ends;
}
