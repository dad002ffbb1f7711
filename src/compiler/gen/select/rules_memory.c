/* Rules for the operations that only move a byte. */
#include "compiler/gen/select/rules.h"

void rule_load(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    if (is_home_of(machine, value, value)) {
        beam_add(beam, state);
        return;
    }
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        EMPTY(Addressings, ways);
        machine_address_access(machine, state, value, reg == REG_A ? A_IS_FREE : 1u << reg, &ways);
        FOR_ADDRESSINGS(way, ways) {
            if (!machine_has_opcode(loads[reg], way->operand)) continue;
            EMPTY(States, released);
            machine_release(machine, way->state, reg, registers_in_use(way->operand), &released);
            FOR_STATES(each, released) {
                machine_emit(machine, each, loads[reg], way->operand);
                machine_define(each, reg, value);
                beam_add(beam, *each);
            }
        }
    }
}

static void finish_store(Beam *beam, State state, const IrValue *store) {
    const IrValue *reload = beam->machine->work->notes.items[store->id].reload;
    for (Register reg = 0; reload && reg < REG_COUNT; reg++) {
        if (state.cpu.registers[reg] != name_of(store->args[0])) continue;
        state.cpu.registers[reg] = name_of(reload);
        state.cpu.dirty &= (uint8_t) ~(1u << reg);
    }
    if (reload && state.cpu.flags == name_of(store->args[0])) state.cpu.flags = name_of(reload);
    state.cpu.handover = HANDOVER_NOTHING;
    beam_add(beam, state);
}

/* The registers worth storing the value from: those that hold it, else any. */
static unsigned source_registers(State state, const IrValue *value) {
    unsigned held = 0;
    for (Register reg = 0; reg < REG_COUNT; reg++)
        held |= (unsigned)(state.cpu.registers[reg] == name_of(value)) << reg;
    return held ? held & -held : KEEP_A | KEEP_X | KEEP_Y;
}

void rule_store(Beam *beam, State state, const IrValue *store) {
    Machine *machine = beam->machine;
    const IrValue *value = store->args[0];
    bool is_done = state.cpu.handover == HANDOVER_STORE_DONE;
    if (is_done || is_home_of(machine, store, value)) {
        if (!is_done) machine_clean(machine, &state, name_of(value));
        finish_store(beam, state, store);
        return;
    }
    unsigned sources = source_registers(state, value);
    if (!ir_is_fixed(store))
        sources = KEEP_A | (!ir_is_indirect(store) && store->object->needs_zero_page ? sources : 0);
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (!(sources >> reg & 1)) continue;
        EMPTY(States, loaded);
        EMPTY(Addressings, ways);
        machine_load(machine, state, reg, value, 0, &loaded);
        FOR_STATES(each, loaded) machine_address_access(machine, *each, store, 1u << reg, &ways);
        FOR_ADDRESSINGS(way, ways) {
            if (!machine_has_opcode(stores[reg], way->operand)) continue;
            machine_emit(machine, &way->state, stores[reg], way->operand);
            finish_store(beam, way->state, store);
        }
    }
}

void rule_copy(Beam *beam, State state, const IrValue *copy) {
    Machine *machine = beam->machine;
    const IrValue *source = copy->args[0];
    if (same_home(machine, copy, source)) {
        machine_clean(machine, &state, name_of(source));
        beam_add(beam, state);
        return;
    }
    bool must_store = is_pin(copy);
    unsigned sources = source_registers(state, source);
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(States, released);
        if (sources >> reg & 1 || !must_store) machine_load(machine, state, reg, source, 0, &loaded);
        FOR_STATES(each, loaded) {
            if (!must_store) machine_release(machine, *each, reg, 0, &released);
            if (!(sources >> reg & 1) || !(must_store || machine_needs_later(machine, name_of(source)))) continue;
            machine_emit(machine, each, stores[reg], machine->known[name_of(copy)].operand);
            beam_add(beam, *each);
        }
        FOR_STATES(each, released) {
            Name flags = each->cpu.flags;
            machine_define(each, reg, copy);
            if (flags != name_of(source)) each->cpu.flags = flags;
            beam_add(beam, *each);
        }
    }
}

void rule_push(Beam *beam, State state, const IrValue *push) {
    EMPTY(States, loaded);
    machine_load(beam->machine, state, REG_A, push->args[0], 0, &loaded);
    FOR_STATES(each, loaded) {
        machine_emit(beam->machine, each, M_PHA, IMPLIED);
        beam_add(beam, *each);
    }
}

void rule_pull(Beam *beam, State state, const IrValue *pull) {
    EMPTY(States, released);
    machine_release(beam->machine, state, REG_A, 0, &released);
    FOR_STATES(each, released) {
        machine_emit(beam->machine, each, M_PLA, IMPLIED);
        machine_define(each, REG_A, pull);
        beam_add(beam, *each);
    }
}
