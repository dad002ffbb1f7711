/* Rules for calls, and for code that the compiler does not choose. */
#include "compiler/gen/select/rules.h"

enum { ALL_REGISTERS = CPU_A | CPU_X | CPU_Y };

static bool pass_arguments(Machine *machine, State *state, const IrValue *value) {
    Name wanted[REG_COUNT] = {0};
    for (uint32_t i = 0; i < value->arg_count; i++) wanted[argument_register(value, i)] = name_of(value->args[i]);
    return machine_arrange(machine, state, wanted);
}

static void give_up_registers(Machine *machine, State *state, unsigned clobbers) {
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        Name name = state->cpu.registers[reg];
        if (!(clobbers >> reg & CPU_A)) continue;
        bool survives = false;
        for (Register other = 0; other < REG_COUNT; other++)
            survives |= !(clobbers >> other & CPU_A) && state->cpu.registers[other] == name;
        if (!survives && machine_needs_later(machine, name)) machine_clean(machine, state, name);
        state->cpu.registers[reg] = 0;
        state->cpu.dirty &= (uint8_t) ~(1u << reg);
    }
    state->cpu.carry = state->cpu.flags = 0;
}

void rule_call(Beam *beam, State state, const IrValue *call) {
    Machine *machine = beam->machine;
    const Convention *convention = &machine->work->generator->conventions[call->callee->id];
    if (!pass_arguments(machine, &state, call)) return;
    bool may_come_back = call->callee->component == machine->work->routine->component;
    give_up_registers(machine, &state,
                      may_come_back ? ALL_REGISTERS : convention->clobbers | ((1u << call->callee->results.count) - 1));
    machine_record(machine, &state, (IrAsmLine){.mnemonic = M_JSR, .mode = MODE_ABS, .routine = call->callee});
    Name flags = 0;
    for (const IrValue *result = call->next; result->op == IR_RESULT; result = result->next) {
        machine_define(&state, result->constant, result);
        if (result->constant == REG_A && convention->tests_result) flags = name_of(result);
    }
    state.cpu.flags = flags;
    beam_add(beam, state);
}

void rule_return(Beam *beam, State state, const IrValue *value) {
    if (!pass_arguments(beam->machine, &state, value)) return;
    const Work *work = beam->machine->work;
    if (work->generator->conventions[work->routine->id].testers > 0 && !work->routine->is_recursive &&
        state.cpu.flags != name_of(value->args[0])) {
        machine_emit(beam->machine, &state, M_CMP, operand_immediate(0));
        state.cpu.flags = name_of(value->args[0]);
    }
    machine_record(beam->machine, &state, (IrAsmLine){.mnemonic = M_RTS, .mode = MODE_IMPLIED});
    state.cpu = (Cpu){.tests_result = value->arg_count && state.cpu.flags == name_of(value->args[0])};
    beam_add(beam, state);
}

void rule_assembly(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    give_up_registers(machine, &state, ALL_REGISTERS);
    ARRAY_FOR (each, &value->assembly->lines) {
        IrAsmLine line = *each;
        if (line.label) line.label += machine->label_count;
        line.is_timed = value->assembly->is_timed;
        line.is_verbatim = true;
        machine_record(machine, &state, line);
    }
    if (machine->is_recording) machine->label_count += value->assembly->label_count;
    beam_add(beam, state);
}
