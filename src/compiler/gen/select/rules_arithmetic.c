/* Rules for the operations that compute. */
#include "compiler/gen/select/rules.h"
#include "compiler/gen/select/steps.h"

static const float CARRY_SHARE = 0.4f;

static const IrValue *carry_in(const IrValue *value) { return value->args[value->arg_count - 1]; }

static void set_carry_out(Machine *machine, State *state, const IrValue *value) {
    KnownCarry known = machine->work->notes.items[value->id].carry_out;
    state->cpu.carry = ir_carry_out(value)       ? name_of(ir_carry_out(value))
                       : known == CARRY_IS_SET   ? NAME_SET
                       : known == CARRY_IS_CLEAR ? NAME_CLEAR
                                                 : 0;
}

void rules_set_up_a(Machine *machine, State state, const IrValue *left, const IrValue *right, Addressings *out) {
    EMPTY(States, loaded);
    machine_load(machine, state, REG_A, left, 0, &loaded);
    EMPTY(Addressings, addressed);
    FOR_STATES(each, loaded) machine_address_value(machine, *each, right, 0, &addressed);
    FOR_ADDRESSINGS(way, addressed) {
        EMPTY(States, released);
        machine_release(machine, way->state, REG_A, registers_in_use(way->operand), &released);
        FOR_STATES(each, released)
        if (out->count < MOST_STATES) out->items[out->count++] = (struct Addressed){*each, way->operand};
    }
}

static bool is_held(State state, const IrValue *value) {
    return state.cpu.registers[REG_A] == name_of(value) || state.cpu.registers[REG_X] == name_of(value) ||
           state.cpu.registers[REG_Y] == name_of(value);
}

/* With neither operand in a register, the order matters only to which index is loaded first. */
static bool is_worth_swapping(State state, const IrValue *value) {
    return value->args[0] != value->args[1] && is_held(state, value->args[1]);
}

void rule_bitwise(Beam *beam, State state, const IrValue *value) {
    EMPTY(Addressings, ways);
    rules_set_up_a(beam->machine, state, value->args[0], value->args[1], &ways);
    if (is_worth_swapping(state, value)) rules_set_up_a(beam->machine, state, value->args[1], value->args[0], &ways);
    FOR_ADDRESSINGS(way, ways) {
        machine_emit(beam->machine, &way->state,
                     value->op == IR_AND  ? M_AND
                     : value->op == IR_OR ? M_ORA
                                          : M_EOR,
                     way->operand);
        machine_define(&way->state, REG_A, value);
        beam_add(beam, way->state);
    }
}

void rules_compare(Machine *machine, State state, const IrValue *left, const IrValue *right, States *out) {
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(Addressings, ways);
        machine_load(machine, state, reg, left, 0, &loaded);
        FOR_STATES(each, loaded) machine_address_value(machine, *each, right, 1u << reg, &ways);
        FOR_ADDRESSINGS(way, ways) {
            if (!machine_has_opcode(compares[reg], way->operand)) continue;
            machine_emit(machine, &way->state, compares[reg], way->operand);
            states_add(out, way->state);
        }
    }
}

static void compare(Beam *beam, State state, const IrValue *value) {
    EMPTY(States, compared);
    rules_compare(beam->machine, state, value->args[0], value->args[1], &compared);
    FOR_STATES(each, compared) {
        set_carry_out(beam->machine, each, value);
        beam_add(beam, *each);
    }
}

/* If only the right side is in a register, a branch can compare from there. CMP then needs a second branch. With the
 * carry clear, SBC needs only one, but it loses A. */
static void compare_backwards(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    const IrValue *next = rules_next_operation(machine, value);
    if (next->op != IR_BRANCH || next->args[0] != ir_carry_out(value) || !is_held(state, value->args[1]) ||
        !value->args[1]->block)
        return;
    EMPTY(States, compared);
    rules_compare(machine, state, value->args[1], value->args[0], &compared);
    FOR_STATES(each, compared) {
        each->cpu.handover = HANDOVER_SWAPPED_SIDES;
        beam_add(beam, *each);
    }
    EMPTY(Addressings, ways);
    rules_set_up_a(machine, state, value->args[1], value->args[0], &ways);
    FOR_ADDRESSINGS(way, ways) {
        machine_set_carry(machine, &way->state, false);
        machine_emit(machine, &way->state, M_SBC, way->operand);
        way->state.cpu.handover = HANDOVER_OPPOSITE_CARRY;
        beam_add(beam, way->state);
    }
}

static void sum_in_a(Beam *beam, Addressings *ways, const IrValue *value, bool is_reversed) {
    Machine *machine = beam->machine;
    bool adds = value->op == IR_ADC || is_reversed;
    FOR_ADDRESSINGS(way, *ways) {
        /* a - b is a + not b. */
        if (is_reversed) machine_emit(machine, &way->state, M_EOR, operand_immediate(0xFF));
        if (ir_is_constant(carry_in(value))) {
            bool wants_set = carry_in(value)->constant,
                 is_plain_number = way->operand.mode == MODE_IMMEDIATE && !way->operand.object &&
                                   !machine->work->notes.items[value->id].sets_overflow;
            int32_t adjusted = way->operand.number + (wants_set == adds ? 1 : -1);
            /* The opposite carry, if it is known, is made up for in the operand. */
            if (is_plain_number && way->state.cpu.carry == (wants_set ? NAME_CLEAR : NAME_SET) && adjusted >= 0 &&
                adjusted <= 255)
                way->operand.number = adjusted;
            else
                machine_set_carry(machine, &way->state, wants_set);
        }
        machine_emit(machine, &way->state, adds ? M_ADC : M_SBC, way->operand);
        machine_define(&way->state, REG_A, value);
        set_carry_out(machine, &way->state, value);
        beam_add(beam, way->state);
    }
}

/* AXS leaves (A and X) - operand in X, whatever the carry. */
static void subtract_in_x(Beam *beam, State state, const IrValue *value, int amount) {
    Machine *machine = beam->machine;
    EMPTY(States, loaded);
    if (state.cpu.registers[REG_X] == name_of(value->args[0]))
        machine_load(machine, state, REG_A, value->args[0], KEEP_X, &loaded);
    FOR_STATES(each, loaded) {
        if (machine_needs_later(machine, name_of(value->args[0])))
            machine_clean(machine, each, name_of(value->args[0]));
        machine_emit(machine, each, M_AXS, operand_immediate((uint32_t)-amount));
        machine_define(each, REG_X, value);
        beam_add(beam, *each);
    }
}

void rule_sum(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    const IrValue *left = value->args[0], *right = value->args[1], *carry = carry_in(value);
    bool adds = value->op == IR_ADC;
    if (carry->block && state.cpu.carry != name_of(carry)) {
        if (state.cpu.flags == name_of(carry)) steps_try_unless(beam, state, value, M_BNE, 1, WRAP_SHARE);
        return;
    }
    const Note *note = &machine->work->notes.items[value->id];
    if (!adds && ir_is(carry, 1) && !note->is_used && !note->sets_overflow) {
        compare(beam, state, value);
        compare_backwards(beam, state, value);
        return;
    }
    if (ir_is_constant(right) && ir_is_constant(carry)) {
        int amount = ir_signed((adds ? right->constant : ~right->constant) + carry->constant, 8);
        bool is_increment = adds && right->constant + carry->constant == 1;
        if (amount && amount >= -4 && amount <= 4 &&
            (!ir_carry_out(value) || (is_increment && steps_carry_by_zero_flag(machine, value)))) {
            steps_try(beam, state, value, amount);
            /* A byte that an interrupt shares must change in one instruction. */
            if (left->is_volatile && !ir_carry_out(value) && (amount == 1 || amount == -1) &&
                steps_writes_back(machine, value))
                return;
        }
        if (ir_carry_out(value) && right->constant == 1 && amount == (adds ? 1 : -1))
            steps_try_word(beam, state, value);
        if (machine->work->generator->options.allows_unofficial_opcodes && !ir_carry_out(value))
            subtract_in_x(beam, state, value, amount);
    }
    if (carry->block && ir_is(right, 0) && !ir_carry_out(value))
        steps_try_unless(beam, state, value, adds ? M_BCC : M_BCS, adds ? 1 : -1, CARRY_SHARE);
    EMPTY(Addressings, ways);
    rules_set_up_a(machine, state, left, right, &ways);
    if (adds && is_worth_swapping(state, value)) rules_set_up_a(machine, state, right, left, &ways);
    sum_in_a(beam, &ways, value, false);
    if (adds || !is_held(state, right) || !right->block) return;
    ways.count = 0;
    rules_set_up_a(machine, state, right, left, &ways);
    sum_in_a(beam, &ways, value, true);
}

static void shift(Beam *beam, State state, const IrValue *value, Operand operand) {
    bool is_left = value->op == IR_ROL;
    if (ir_is(carry_in(value), 1)) machine_set_carry(beam->machine, &state, true);
    machine_emit(beam->machine, &state,
                 ir_is(carry_in(value), 0) ? (is_left ? M_ASL : M_LSR)
                 : is_left                 ? M_ROL
                                           : M_ROR,
                 operand);
    if (operand.mode == MODE_ACCUMULATOR) machine_define(&state, REG_A, value);
    state.cpu.flags = name_of(value);
    set_carry_out(beam->machine, &state, value);
    beam_add(beam, state);
}

void rule_shift(Beam *beam, State state, const IrValue *value) {
    EMPTY(States, loaded);
    EMPTY(States, released);
    machine_load(beam->machine, state, REG_A, value->args[0], 0, &loaded);
    FOR_STATES(each, loaded) machine_release(beam->machine, *each, REG_A, 0, &released);
    FOR_STATES(each, released) shift(beam, *each, value, ACCUMULATOR);
    EMPTY(Addressings, ways);
    steps_address_in_place(beam->machine, state, value, &ways);
    FOR_ADDRESSINGS(way, ways)
    if (machine_has_opcode(M_ASL, way->operand)) shift(beam, way->state, value, way->operand);
}

/* ORA sets N without touching the carry. */
void rules_test_sign_in_a(Machine *machine, State state, const IrValue *value, unsigned keep, States *out) {
    uint32_t first = out->count;
    machine_load(machine, state, REG_A, value, keep, out);
    for (State *each = out->items + first; each < out->items + out->count; each++) {
        if (each->cpu.flags == name_of(value)) continue;
        Cpu before = each->cpu;
        machine_emit(machine, each, M_ORA, operand_immediate(0));
        each->cpu = before;
        each->cpu.flags = name_of(value);
    }
}

void rule_add_sign(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    const IrValue *left = value->args[0], *sign = value->args[1];
    EMPTY(States, ready);
    if (ir_is(left, 0)) {
        EMPTY(States, loaded);
        machine_load(machine, state, REG_A, sign, 0, &loaded);
        FOR_STATES(each, loaded) machine_release(machine, *each, REG_A, 0, &ready);
        FOR_STATES(each, ready) {
            machine_emit(machine, each, M_ORA, operand_immediate(0x7F));
            machine_emit_skipped(machine, each, M_BMI, M_LDA, operand_immediate(0), 0.5f);
            machine_define(each, REG_A, value);
            beam_add(beam, *each);
        }
        ready.count = 0;
    }
    if (same_home(machine, value, left)) rules_test_sign_in_a(machine, state, sign, 0, &ready);
    for (Register reg = REG_X; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(States, in_a);
        machine_load(machine, state, reg, left, 0, &loaded);
        if (!loaded.count) machine_load(machine, state, REG_A, left, 0, &in_a);
        FOR_STATES(each, in_a) machine_load(machine, *each, reg, left, 0, &loaded);
        FOR_STATES(each, loaded) rules_test_sign_in_a(machine, *each, sign, 1u << reg | MOVE_INDEX, &ready);
    }
    FOR_STATES(each, ready) steps_try_unless(beam, *each, value, M_BPL, -1, 0.5f);
}
