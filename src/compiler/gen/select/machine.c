#include "compiler/gen/select/machine.h"

#include <assert.h>
#include <math.h>

static const Mnemonic from_a[] = {0, M_TAX, M_TAY}, to_a[] = {0, M_TXA, M_TYA};

Operand operand_immediate(uint32_t number) { return (Operand){.mode = MODE_IMMEDIATE, .number = (uint8_t)number}; }

static Operand operand_at(Place place) {
    bool is_zero_page = place.object->storage == IR_SLOT || place.object->needs_zero_page;
    return (Operand){.mode = MODE_ABS, .object = place.object, .number = place.offset, .is_zero_page = is_zero_page};
}

static void learn(Machine *machine, IrValue *value) {
    Known *known = &machine->known[name_of(value)];
    if (known->value) return;
    *known = (Known){.value = value,
                     .is_deferred = work_note(machine->work, value)->is_deferred,
                     .is_tested = work_note(machine->work, value)->is_tested};
    if (ir_is_constant(value))
        known->operand = operand_immediate(value->constant);
    else if (value->op == IR_ADDRESS)
        known->operand = (Operand){.mode = MODE_IMMEDIATE,
                                   .object = value->object,
                                   .number = value->offset,
                                   .part = value->constant ? IR_ASM_HIGH : IR_ASM_LOW};
    else if (has_home(machine->work, value))
        known->operand = operand_at(work_home(machine->work, value));
}

Machine machine_create(Work *work) {
    assert(work->routine->value_count < NAME_CLEAR_IF_UNEQUAL);
    Machine machine = {.work = work, .known = ARENA_ARRAY(work->arena, Known, work->routine->value_count + 1)};
    IR_FOR_BLOCKS (block, work->routine)
        for (IrValue *value = block->first; value; value = value->next) {
            learn(&machine, value);
            for (uint32_t i = 0; i < value->arg_count; i++) learn(&machine, value->args[i]);
        }
    return machine;
}

void machine_begin(Machine *machine, float frequency) {
    machine->stamp++;
    machine->position = 0;
    machine->frequency = frequency * machine->work->routine->frequency;
    machine->cycle_price = generator_cycle_price(machine->work->generator, machine->frequency);
    machine->trail.count = 0;
}

void machine_keep(Machine *machine, const IrValue *value, uint32_t until) {
    Known *known = &machine->known[name_of(value)];
    bool is_kept = known->stamp == machine->stamp;
    if (!is_kept || until >= known->until) known->is_read_twice_there = is_kept && until == known->until;
    known->until = is_kept ? MAX(known->until, until) : until;
    known->stamp = machine->stamp;
}

static int encode(Mnemonic mnemonic, Operand operand) {
    bool has_short_form = operand.is_zero_page && operand.mode >= MODE_ABS && operand.mode <= MODE_ABS_Y;
    int opcode = has_short_form ? isa_encode(mnemonic, operand.mode - MODE_ABS + MODE_ZP) : ISA_NO_OPCODE;
    return opcode == ISA_NO_OPCODE ? isa_encode(mnemonic, operand.mode) : opcode;
}

bool machine_has_opcode(Mnemonic mnemonic, Operand operand) { return encode(mnemonic, operand) != ISA_NO_OPCODE; }

void machine_record(Machine *machine, State *state, IrAsmLine line) {
    if (!machine->is_recording) return;
    line.frequency = machine->frequency;
    if (!line.origin) line.origin = machine->origin;
    ARRAY_PUSH(machine->work->arena, &machine->trail, (TrailStep){line, state->trail});
    state->trail = machine->trail.count;
}

void machine_lines(const Machine *machine, State state, Lines *lines) {
    uint32_t count = lines->count;
    for (uint32_t at = state.trail; at; at = machine->trail.items[at - 1].previous) count++;
    ARRAY_RESERVE(machine->work->arena, lines, count);
    lines->count = count;
    for (uint32_t at = state.trail; at; at = machine->trail.items[at - 1].previous)
        lines->items[--count] = machine->trail.items[at - 1].line;
}

static void emit(Machine *machine, State *state, Mnemonic mnemonic, const Operand *operand, float share) {
    int byte = encode(mnemonic, *operand);
    assert(byte != ISA_NO_OPCODE);
    const Opcode *opcode = &isa_opcodes[byte];
    state->cost += (float)opcode->cycles * share * machine->cycle_price + (float)isa_size(opcode->mode);
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (!(opcode->writes & CPU_A << reg)) continue;
        state->cpu.registers[reg] = 0;
        state->cpu.dirty &= (uint8_t) ~(1u << reg);
    }
    if (opcode->writes & CPU_C) state->cpu.carry = 0;
    if (opcode->writes & CPU_NZ) state->cpu.flags = 0;
    if (machine->is_recording)
        machine_record(machine, state,
                       (IrAsmLine){.mnemonic = mnemonic,
                                   .mode = operand->mode,
                                   .object = operand->object,
                                   .number = operand->number,
                                   .label = operand->label,
                                   .part = operand->part,
                                   .is_volatile = operand->is_volatile});
}

void machine_emit(Machine *machine, State *state, Mnemonic mnemonic, Operand operand) {
    emit(machine, state, mnemonic, &operand, 1);
}

void machine_emit_skipped(Machine *machine, State *state, Mnemonic branch, Mnemonic mnemonic, Operand operand,
                          float share) {
    uint32_t label = machine->is_recording ? ++machine->label_count : 0;
    state->cost += (3 - share) * machine->cycle_price + 2;
    machine_record(machine, state, (IrAsmLine){.mnemonic = branch, .mode = MODE_RELATIVE, .label = label});
    emit(machine, state, mnemonic, &operand, share);
    machine_record(machine, state, (IrAsmLine){.kind = IR_ASM_LABEL, .label = label});
}

static void hold(State *state, Register reg, Name name, bool is_dirty) {
    state->cpu.registers[reg] = state->cpu.flags = name;
    state->cpu.dirty |= (uint8_t)(is_dirty << reg);
}

void machine_define(State *state, Register reg, const IrValue *value) { hold(state, reg, name_of(value), true); }

static bool is_dirty(const State *state, Register reg) { return state->cpu.dirty >> reg & 1; }

void machine_clean(Machine *machine, State *state, Name name) {
    bool is_stored = false;
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (state->cpu.registers[reg] != name || !is_dirty(state, reg)) continue;
        if (!is_stored) emit(machine, state, stores[reg], &machine->known[name].operand, 1);
        state->cpu.dirty &= (uint8_t) ~(1u << reg);
        is_stored = true;
    }
}

void machine_set_carry(Machine *machine, State *state, bool is_set) {
    if (state->cpu.carry != (is_set ? NAME_SET : NAME_CLEAR)) emit(machine, state, is_set ? M_SEC : M_CLC, &IMPLIED, 1);
    state->cpu.carry = is_set ? NAME_SET : NAME_CLEAR;
}

static void transfer(Machine *machine, State *state, Register to, Register from) {
    Name name = state->cpu.registers[from];
    emit(machine, state, from == REG_A ? from_a[to] : to_a[from], &IMPLIED, 1);
    hold(state, to, name, is_dirty(state, from));
}

static bool is_only_copy(const State *state, Register reg) {
    const Name *registers = state->cpu.registers;
    return (registers[0] == registers[reg]) + (registers[1] == registers[reg]) + (registers[2] == registers[reg]) == 1;
}

static void save_if_wanted(Machine *machine, State *state, Register reg) {
    if (is_dirty(state, reg) && is_only_copy(state, reg) && machine_needs(machine, state->cpu.registers[reg]))
        machine_clean(machine, state, state->cpu.registers[reg]);
}

static void evict(Machine *machine, State state, Register reg, unsigned keep, bool is_wanted, States *out) {
    Name name = state.cpu.registers[reg];
    if (is_wanted && is_only_copy(&state, reg)) {
        const Known *known = &machine->known[name];
        /* A transfer pays only against a store, or against reading an array again. */
        bool may_pay = reg == REG_A && (is_dirty(&state, reg) || known->is_deferred);
        for (Register other = REG_X; may_pay && other < REG_COUNT; other++) {
            if (keep >> other & 1 || is_dirty(&state, other)) continue;
            State moved = state;
            transfer(machine, &moved, other, REG_A);
            states_add(out, moved);
        }
        machine_clean(machine, &state, name);
    }
    states_add(out, state);
}

void machine_release(Machine *machine, State state, Register reg, unsigned keep, States *out) {
    evict(machine, state, reg, keep, machine_needs_later(machine, state.cpu.registers[reg]), out);
}

static void add_addressing(Addressings *out, State state, Operand operand) {
    if (out->count < MOST_STATES) out->items[out->count++] = (struct Addressed){state, operand};
}

void machine_address_access(Machine *machine, State state, const IrValue *access, unsigned keep, Addressings *out) {
    const IrValue *index = ir_index(access);
    bool is_indirect = ir_is_indirect(access);
    Operand operand = is_indirect ? machine->known[name_of(ir_address_args(access)[1])].operand
                                  : operand_at((Place){access->object, access->offset});
    operand.is_volatile = access->is_volatile;
    if (!is_indirect && ir_is(index, 0)) {
        add_addressing(out, state, operand);
        return;
    }
    bool is_by_x = is_indirect && ir_is(index, 0) && ir_stores_to_hardware(access);
    for (Register reg = REG_X; reg < REG_COUNT; reg++) {
        if (is_indirect && (reg == REG_X) != is_by_x) continue;
        operand.mode = is_indirect    ? (is_by_x ? MODE_INDIRECT_X : MODE_INDIRECT_Y)
                       : reg == REG_X ? MODE_ABS_X
                                      : MODE_ABS_Y;
        if (state.cpu.registers[reg] == name_of(index)) {
            add_addressing(out, state, operand);
        } else if (!(keep >> reg & 1) &&
                   (is_indirect || keep & MOVE_INDEX || state.cpu.registers[REG_X + REG_Y - reg] != name_of(index))) {
            EMPTY(States, loaded);
            machine_load_index(machine, state, reg, index, (keep & (KEEP_X | KEEP_Y)) | (keep & A_IS_FREE ? 0 : KEEP_A),
                               &loaded);
            for (uint32_t i = 0; i < loaded.count; i++) add_addressing(out, loaded.items[i], operand);
        }
    }
}

void machine_address_value(Machine *machine, State state, const IrValue *value, unsigned keep, Addressings *out) {
    const Known *known = &machine->known[name_of(value)];
    if (known->is_deferred) {
        machine_address_access(machine, state, value, keep, out);
    } else {
        machine_clean(machine, &state, name_of(value));
        add_addressing(out, state, known->operand);
    }
}

void machine_load(Machine *machine, State state, Register reg, const IrValue *value, unsigned keep, States *out) {
    Name name = name_of(value);
    const Name *registers = state.cpu.registers;
    if (registers[reg] == name) {
        states_add(out, state);
        return;
    }
    Register source = registers[REG_A] == name   ? REG_A
                      : registers[REG_X] == name ? REG_X
                      : registers[REG_Y] == name ? REG_Y
                                                 : IN_MEMORY;
    EMPTY(States, emptied);
    if (source != IN_MEMORY && (source == REG_A || reg == REG_A)) {
        evict(machine, state, reg, keep | 1u << source, machine_needs(machine, registers[reg]), &emptied);
        for (uint32_t i = 0; i < emptied.count; i++) {
            transfer(machine, &emptied.items[i], reg, source);
            states_add(out, emptied.items[i]);
        }
        return;
    }
    if (source != IN_MEMORY && !(keep & KEEP_A) && is_dirty(&state, source)) {
        State through_a = state;
        save_if_wanted(machine, &through_a, REG_A);
        transfer(machine, &through_a, REG_A, source);
        save_if_wanted(machine, &through_a, reg);
        transfer(machine, &through_a, reg, REG_A);
        states_add(out, through_a);
    }
    /* LDX can be indexed only by Y, and LDY by X. */
    EMPTY(Addressings, addressed);
    machine_address_value(machine, state, value, reg == REG_A ? keep | A_IS_FREE : keep | 1u << reg | MOVE_INDEX,
                          &addressed);
    for (uint32_t i = 0; i < addressed.count; i++) {
        Operand operand = addressed.items[i].operand;
        if (reg != REG_A && !machine_has_opcode(loads[reg], operand)) continue;

        emptied.count = 0;
        evict(machine, addressed.items[i].state, reg, keep | registers_in_use(operand),
              machine_needs(machine, addressed.items[i].state.cpu.registers[reg]), &emptied);
        for (uint32_t j = 0; j < emptied.count; j++) {
            emit(machine, &emptied.items[j], loads[reg], &operand, 1);
            hold(&emptied.items[j], reg, name, false);
            states_add(out, emptied.items[j]);
        }
    }
}

void machine_load_index(Machine *machine, State state, Register reg, const IrValue *value, unsigned keep, States *out) {
    machine_load(machine, state, reg, value, keep, out);
    if (keep & KEEP_A || state.cpu.registers[REG_A] == name_of(value) || state.cpu.registers[reg] == name_of(value))
        return;
    /* That can be better only for a value in the other index register, or one that needs an index to be read. */
    bool is_in_other = state.cpu.registers[REG_X + REG_Y - reg] == name_of(value);
    if (!is_in_other && !(machine->known[name_of(value)].is_deferred && !ir_is_fixed(value))) return;
    EMPTY(States, in_a);
    machine_load(machine, state, REG_A, value, keep, &in_a);
    for (uint32_t i = 0; i < in_a.count; i++) {
        /* In `lda table,y; tay`, the first index has done its work. */
        Name old = in_a.items[i].cpu.registers[reg];
        if (!is_in_other && old == name_of(ir_index(value)) && !machine_needs_later(machine, old) &&
            !machine->known[old].is_read_twice_there)
            in_a.items[i].cpu.dirty &= (uint8_t) ~(1u << reg);
        machine_load(machine, in_a.items[i], reg, value, keep, out);
    }
}

/* Filling the register is a plain load, and what it holds now can help with no other. Then the order does not matter.
 */
static bool can_go_first(const Machine *machine, const Cpu *cpu, const Name *wanted, unsigned done, Register reg) {
    if (reg == REG_A || machine->known[wanted[reg]].is_deferred) return false;
    for (Register other = 0; other < REG_COUNT; other++) {
        if (cpu->registers[other] == wanted[reg]) return false;
        if (other != reg && wanted[other] && !(done >> other & 1) &&
            (wanted[other] == cpu->registers[reg] || wanted[other] == wanted[reg] ||
             machine->known[wanted[other]].is_deferred))
            return false;
    }
    return true;
}

static void arrange_from(Machine *machine, State state, const Name *wanted, unsigned done, State *best) {
    for (Register reg = 0; reg < REG_COUNT; reg++)
        if (wanted[reg] && state.cpu.registers[reg] == wanted[reg]) done |= 1u << reg;
    unsigned choices = 0;
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (!wanted[reg] || done >> reg & 1) continue;
        bool is_alone = can_go_first(machine, &state.cpu, wanted, done, reg);
        choices = (is_alone ? 0 : choices) | 1u << reg;
        if (is_alone) break;
    }
    for (Register reg = 0; reg < REG_COUNT && state.cost < best->cost; reg++) {
        if (!(choices >> reg & 1)) continue;
        EMPTY(States, loaded);
        const IrValue *value = machine->known[wanted[reg]].value;
        (reg == REG_A ? machine_load : machine_load_index)(machine, state, reg, value, done, &loaded);
        for (uint32_t i = 0; i < loaded.count; i++) arrange_from(machine, loaded.items[i], wanted, done, best);
    }
    if (!choices && state.cost < best->cost) *best = state;
}

bool machine_arrange(Machine *machine, State *state, const Name *wanted) {
    State best = {.cost = INFINITY};
    arrange_from(machine, *state, wanted, 0, &best);
    *state = best;
    return best.cost < INFINITY;
}
