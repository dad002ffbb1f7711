/* Rules for branches, calls, and code that the compiler does not choose. */
#include "compiler/gen/select/rules.h"

enum { ALL_REGISTERS = CPU_A | CPU_X | CPU_Y };

static void end_with(Beam *beam, State state, Mnemonic branch) {
    state.cpu.extra = (uint8_t)branch;
    beam_add(beam, state);
}

/* Where the test finds them equal, a register with the dead value holds the constant. See search_along_edge. */
static void end_with_test(Beam *beam, State state, const IrValue *branch) {
    const IrValue *left = branch->args[0];
    bool reveals = branch->constant == TEST_EQUAL && ir_is_constant(branch->args[1]) && left->block &&
                   !machine_needs_later(beam->machine, name_of(left));
    for (Register reg = 0; reveals && reg < REG_COUNT; reg++) {
        if (state.cpu.registers[reg] != name_of(left)) continue;
        state.cpu.registers[reg] = name_of(branch->args[1]);
        state.cpu.dirty |= (uint8_t)(1u << reg);
    }
    end_with(beam, state, branch->constant == TEST_EQUAL ? M_BEQ : M_BMI);
}

static void test_against(Beam *beam, State state, const IrValue *branch, const IrValue *left, const IrValue *right) {
    Machine *machine = beam->machine;

    bool is_with_zero = !right || ir_is(right, 0);
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(Addressings, ways);
        machine_load(machine, state, reg, left, 0, &loaded);
        FOR_STATES(each, loaded)
        if (is_with_zero && each->cpu.flags == name_of(left))
            end_with_test(beam, *each, branch);
        else if (is_with_zero)
            ways.items[ways.count++] = (struct Addressed){*each, operand_immediate(0)};
        else
            machine_address_value(machine, *each, right, 1u << reg, &ways);
        FOR_ADDRESSINGS(way, ways) {
            if (!machine_has_opcode(compares[reg], way->operand)) continue;
            machine_emit(machine, &way->state, compares[reg], way->operand);
            if (is_with_zero)
                way->state.cpu.carry = NAME_SET;
            else if (machine->work->notes.items[branch->id].carry_out == CARRY_IS_CLEAR && ir_is_constant(right))
                way->state.cpu.carry = NAME_CLEAR_IF_UNEQUAL;
            end_with_test(beam, way->state, branch);
        }
    }
}

void rule_branch(Beam *beam, State state, const IrValue *branch) {
    const IrValue *left = branch->args[0], *right = branch->constant == TEST_EQUAL ? branch->args[1] : NULL;
    if (branch->constant == TEST_CARRY) {
        end_with(beam, state, state.cpu.extra ? M_BCC : M_BCS);
    } else if ((!right || ir_is(right, 0)) && state.cpu.flags == name_of(left)) {
        end_with_test(beam, state, branch);
    } else {
        test_against(beam, state, branch, left, right);
        if (right && right->block) test_against(beam, state, branch, right, left);
    }
    if (branch->constant != TEST_NEGATIVE || (beam->machine->known[name_of(left)].is_deferred && !ir_is_fixed(left)) ||
        !left->block)
        return;
    EMPTY(Addressings, ways);
    if (!left->is_volatile || state.cpu.flags != name_of(left))
        machine_address_value(beam->machine, state, left, 0, &ways);
    FOR_ADDRESSINGS(way, ways) {
        machine_emit(beam->machine, &way->state, M_BIT, way->operand);
        end_with(beam, way->state, M_BMI);
    }
}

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
    machine_record(beam->machine, &state, (IrAsmLine){.mnemonic = M_RTS, .mode = MODE_IMPLIED});
    /* Ends with whether N and Z describe the result. */
    state.cpu = (Cpu){.extra = value->arg_count && state.cpu.flags == name_of(value->args[0])};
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
