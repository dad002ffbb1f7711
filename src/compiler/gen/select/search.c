/* After each operation the beam holds the cheapest way found to each state of the registers. Every rule is tried from
 * every state, and only the best few are kept. */
#include "compiler/gen/select/search.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"

/* A state that is this far behind the best is not worth following. */
static const float SLACK_CYCLES = 8, SLACK_BYTES = 5;
/* A dirty value will probably have to be stored. */
static const float DIRTY_CYCLES = 1.5f, DIRTY_BYTES = 1;
enum { LIVE_OUT = UINT32_MAX };

static bool is_value(Name name) { return name < NAME_CLEAR_IF_UNEQUAL; }

static void forget_dead(const Machine *machine, Cpu *cpu) {
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (machine_needs_later(machine, cpu->registers[reg])) continue;
        cpu->registers[reg] = 0;
        cpu->dirty &= (uint8_t) ~(1u << reg);
    }
    if (!machine->known[cpu->flags].is_tested || !machine_needs_later(machine, cpu->flags)) cpu->flags = 0;
    if (is_value(cpu->carry) && !machine_needs_later(machine, cpu->carry)) cpu->carry = 0;
}

void beam_add(Beam *beam, State state) {
    if (state.cost > beam->best + beam->slack) return;
    beam->best = MIN(beam->best, state.cost);
    forget_dead(beam->machine, &state.cpu);
    State *worst = beam->items;
    FOR_STATES(other, *beam) {
        if (cpu_equal(&other->cpu, &state.cpu)) {
            if (state.cost < other->cost) *other = state;
            return;
        }
        if (other->cost > worst->cost) worst = other;
    }
    if (beam->count < BEAM_ROOM)
        beam->items[beam->count++] = state;
    else if (state.cost < worst->cost)
        *worst = state;
}

static void keep_best(Beam *beam, uint32_t width) {
    float ranks[BEAM_ROOM], dirty_cost = DIRTY_CYCLES * beam->machine->cycle_price + DIRTY_BYTES;
    uint32_t count = 0;
    for (uint32_t i = 0; i < beam->count; i++) {
        State state = beam->items[i];
        if (state.cost > beam->best + beam->slack) continue;
        unsigned dirty = state.cpu.dirty, held = cpu_count_held(state.cpu);
        float rank =
            state.cost + dirty_cost * ((float)((dirty & 1) + (dirty >> 1 & 1) + (dirty >> 2)) - 0.9f * (float)held);
        uint32_t at = count++;
        for (; at > 0 && ranks[at - 1] > rank; at--) {
            ranks[at] = ranks[at - 1];
            beam->items[at] = beam->items[at - 1];
        }
        ranks[at] = rank;
        beam->items[at] = state;
    }
    beam->count = MIN(count, width);
}

static void pass(Beam *beam, State state, const IrValue *value) {
    (void)value;
    beam_add(beam, state);
}

static Rule *rule_for(const Machine *machine, const IrValue *value) {
    static Rule *const rules[IR_OP_COUNT] = {
        [IR_ADC] = rule_sum,       [IR_SBC] = rule_sum,           [IR_ROL] = rule_shift,
        [IR_ROR] = rule_shift,     [IR_AND] = rule_bitwise,       [IR_OR] = rule_bitwise,
        [IR_XOR] = rule_bitwise,   [IR_ADD_SIGN] = rule_add_sign, [IR_COPY] = rule_copy,
        [IR_LOAD] = rule_load,     [IR_STORE] = rule_store,       [IR_PUSH] = rule_push,
        [IR_PULL] = rule_pull,     [IR_CALL] = rule_call,         [IR_ASSEMBLY] = rule_assembly,
        [IR_BRANCH] = rule_branch, [IR_RETURN] = rule_return,     [IR_JUMP] = pass,
        [IR_STOP] = pass,          [IR_SWITCH] = rule_switch,
    };
    assert(rules[value->op] || !ir_has(value, IR_TRAIT_PURE) || value->op == IR_CARRY);
    return machine->known[name_of(value)].is_deferred ? NULL : rules[value->op];
}

static void keep_until_here(void *context, IrValue *value) {
    machine_keep(context, value, ((Machine *)context)->position);
}
static void keep_to_the_end(void *context, IrValue *value) { machine_keep(context, value, LIVE_OUT); }

void search_prepare(Machine *machine, const IrBlock *block) {
    machine_begin(machine, block->frequency);
    for (const IrValue *value = block->first; value; value = value->next) {
        if (!rule_for(machine, value)) continue;
        machine->position++;
        work_for_operands(machine->work, value, keep_until_here, machine);
        if (value->arg_count && value->args[value->arg_count - 1]->op == IR_CARRY)
            keep_until_here(machine, value->args[value->arg_count - 1]);
    }
    ARRAY_FOR (successor, &block->successors)
        work_for_live_on_edge(machine->work, block, *successor, keep_to_the_end, machine);
}

void search_block(Machine *machine, const IrBlock *block, Cpu entry, uint32_t width, Beam *beam) {
    beam->machine = machine;
    beam->slack = SLACK_CYCLES * machine->cycle_price + SLACK_BYTES;
    beam->items[0] = (State){.cpu = entry};
    beam->count = 1;
    machine->position = 0;
    for (const IrValue *value = block->first; value; value = value->next) {
        Rule *rule = rule_for(machine, value);
        if (!rule) continue;
        machine->position++;
        machine->origin = value->origin;
        State before[BEAM_ROOM];
        uint32_t count = beam->count;
        memcpy(before, beam->items, count * sizeof *before);
        beam->count = 0;
        beam->best = INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            bool is_done = before[i].cpu.done_ahead;
            before[i].cpu.done_ahead -= is_done;
            (is_done ? pass : rule)(beam, before[i], value);
        }
        assert(beam->count);
        keep_best(beam, width);
    }
}

void search_prepare_edge(Machine *machine, const IrBlock *from, const IrBlock *to) {
    machine_begin(machine, ir_edge_frequency(from, to));
    machine->origin = from->last->origin;
    work_for_live_on_edge(machine->work, from, to, keep_to_the_end, machine);
}

Cpu search_along_edge(const Machine *machine, Cpu exit, const IrBlock *from, const IrBlock *to) {
    bool is_taken = from->successors.items[0] == to;
    if (from->last->op == IR_BRANCH &&
        (exit.branch == M_BCS || exit.branch == M_BCC || exit.carry == NAME_CLEAR_IF_UNEQUAL))
        exit.carry = is_taken && exit.if_equal ? 0 : is_taken != (exit.branch == M_BCC) ? NAME_SET : NAME_CLEAR;
    /* A dirty constant is there only if the branch found it equal. */
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (!(exit.dirty >> reg & 1) || !ir_is_constant(machine->known[exit.registers[reg]].value)) continue;
        exit.dirty &= (uint8_t) ~(1u << reg);
        if (!is_taken) exit.registers[reg] = 0;
    }
    exit.branch = exit.if_equal = 0;
    forget_dead(machine, &exit);
    return exit;
}

Cpu search_rename(const Machine *machine, Cpu cpu, const IrBlock *from, const IrBlock *to, bool forwards) {
    Cpu renamed = cpu;
    uint32_t position = ir_block_position(&to->predecessors, from);
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next) {
        Name old = name_of(forwards ? phi->args[position] : phi), new = name_of(forwards ? phi : phi->args[position]);
        for (Register reg = 0; reg < REG_COUNT; reg++)
            if (cpu.registers[reg] == old) renamed.registers[reg] = new;
        if (cpu.flags == old) renamed.flags = new;
    }
    if (forwards && !machine->known[renamed.flags].is_tested) renamed.flags = 0;
    return renamed;
}

State search_reconcile(Machine *machine, Cpu from, Cpu to) {
    State state = {.cpu = from};
    if (cpu_equal(&from, &to)) return state;
    /* Only a load sets the flags for a value. */
    bool may_load_flags = false;
    for (Register reg = 0; reg < REG_COUNT; reg++)
        may_load_flags |= to.registers[reg] == to.flags && from.registers[reg] != to.flags;
    if (to.flags && to.flags != from.flags && !may_load_flags) return (State){.cost = INFINITY};
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        bool may_stay_dirty = false;
        for (Register other = 0; other < REG_COUNT; other++)
            may_stay_dirty |= to.registers[other] == from.registers[reg] && to.dirty >> other & 1;
        if (!may_stay_dirty && state.cpu.dirty >> reg & 1) machine_clean(machine, &state, from.registers[reg]);
    }
    if (!machine_arrange(machine, &state, to.registers) || (to.flags && to.flags != state.cpu.flags))
        return (State){.cost = INFINITY};
    if (to.carry) machine_set_carry(machine, &state, to.carry == NAME_SET);
    return state;
}
