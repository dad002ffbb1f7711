/* Rules for branches. A rule sets the flags, and leaves in the state which branch instruction reads them. */
#include "compiler/gen/select/rules.h"
#include "compiler/ir/build.h"

static void end_with(Beam *beam, State state, Mnemonic branch) {
    state.cpu.branch = (uint8_t)branch;
    state.cpu.handover = HANDOVER_NOTHING;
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

static void test_byte(Beam *beam, State state, const IrValue *branch) {
    const IrValue *left = branch->args[0], *right = branch->constant == TEST_EQUAL ? branch->args[1] : NULL;
    if ((!right || ir_is(right, 0)) && state.cpu.flags == name_of(left)) {
        end_with_test(beam, state, branch);
        return;
    }
    test_against(beam, state, branch, left, right);
    if (right && right->block) test_against(beam, state, branch, right, left);
    if (right || (beam->machine->known[name_of(left)].is_deferred && !ir_is_fixed(left)) || !left->block) return;
    EMPTY(Addressings, ways);
    machine_address_value(beam->machine, state, left, 0, &ways);
    FOR_ADDRESSINGS(way, ways) {
        machine_emit(beam->machine, &way->state, M_BIT, way->operand);
        end_with(beam, way->state, M_BMI);
    }
}

static void end_with_two(Beam *beam, State state, Mnemonic branch, IfEqual if_equal) {
    state.cost += 2 + beam->machine->cycle_price;
    state.cpu.if_equal = (uint8_t)if_equal;
    end_with(beam, state, branch);
}

/* After ADC or SBC, N is wrong if V is set. */
static void mend_sign(Machine *machine, State *state) {
    machine_emit_skipped(machine, state, M_BVC, M_EOR, operand_immediate(0x80), 0);
}

/* A byte on the other side of zero from the limit is decided by its sign, and one on the same side cannot overflow:
 * `bmi +; cmp #limit; +: bpl`. */
static void test_signed_limit(Beam *beam, State state, const IrValue *left, const IrValue *right) {
    Machine *machine = beam->machine;
    uint32_t limit = right->constant;
    if (limit == 1 && state.cpu.flags == name_of(left)) end_with_two(beam, state, M_BPL, IF_EQUAL_NOT_TAKEN);
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        machine_load(machine, state, reg, left, 0, &loaded);
        FOR_STATES(each, loaded) {
            State tested = *each;
            if (tested.cpu.flags != name_of(left)) machine_emit(machine, &tested, compares[reg], operand_immediate(0));
            if (limit == 1) {
                end_with_two(beam, tested, M_BPL, IF_EQUAL_NOT_TAKEN);
                continue;
            }
            machine_emit_skipped(machine, &tested, limit & 0x80 ? M_BPL : M_BMI, compares[reg],
                                 operand_immediate(limit), 1);
            end_with(beam, tested, M_BPL);
        }
    }
    EMPTY(Addressings, ways);
    rules_set_up_a(machine, state, left, right, &ways);
    FOR_ADDRESSINGS(way, ways) {
        machine_emit(machine, &way->state, M_EOR, operand_immediate(0x80));
        machine_emit(machine, &way->state, M_CMP, operand_immediate(limit ^ 0x80));
        end_with(beam, way->state, M_BCS);
    }
}

static void test_signed(Beam *beam, State state, const IrValue *branch) {
    Machine *machine = beam->machine;
    bool are_close = machine->work->notes.items[branch->id].sides_are_close;
    if (ir_is_constant(branch->args[1]) && (!are_close || ir_is(branch->args[1], 1)))
        test_signed_limit(beam, state, branch->args[0], branch->args[1]);
    if (ir_is_constant(branch->args[1]) && !are_close) return;
    for (unsigned is_swapped = 0; is_swapped <= (branch->args[1]->block != NULL); is_swapped++) {
        const IrValue *left = branch->args[is_swapped], *right = branch->args[!is_swapped];
        EMPTY(States, compared);
        EMPTY(Addressings, ways);
        if (are_close)
            rules_compare(machine, state, left, right, &compared);
        else
            rules_set_up_a(machine, state, left, right, &ways);
        FOR_STATES(each, compared)
        if (is_swapped)
            end_with_two(beam, *each, M_BMI, IF_EQUAL_TAKEN);
        else
            end_with(beam, *each, M_BPL);
        /* a >= b is b - a - 1 < 0. */
        FOR_ADDRESSINGS(way, ways) {
            machine_set_carry(machine, &way->state, !is_swapped);
            machine_emit(machine, &way->state, M_SBC, way->operand);
            mend_sign(machine, &way->state);
            end_with(beam, way->state, is_swapped ? M_BMI : M_BPL);
        }
    }
}

static void test_true_sign(Beam *beam, State state, const IrValue *sum) {
    EMPTY(States, loaded);
    EMPTY(States, released);
    rules_test_sign_in_a(beam->machine, state, sum, 0, &loaded);
    FOR_STATES(each, loaded) machine_release(beam->machine, *each, REG_A, 0, &released);
    FOR_STATES(each, released) {
        mend_sign(beam->machine, each);
        end_with(beam, *each, M_BPL);
    }
}

void rule_branch(Beam *beam, State state, const IrValue *branch) {
    switch ((Test)branch->constant) {
    case TEST_CARRY:
        if (state.cpu.handover == HANDOVER_SWAPPED_SIDES)
            end_with_two(beam, state, M_BCC, IF_EQUAL_TAKEN);
        else
            end_with(beam, state, state.cpu.handover == HANDOVER_OPPOSITE_CARRY ? M_BCC : M_BCS);
        break;
    case TEST_EQUAL:
    case TEST_NEGATIVE: test_byte(beam, state, branch); break;
    case TEST_AT_LEAST_SIGNED: test_signed(beam, state, branch); break;
    case TEST_OVERFLOW: end_with(beam, state, M_BVS); break;
    case TEST_TRULY_POSITIVE: test_true_sign(beam, state, branch->args[0]); break;
    }
}

static IrObject *jump_pointer(const Work *work) {
    IrObject **pointer = &work->generator->jump_pointers[work->routine->context];
    if (*pointer) return *pointer;
    /* In zero page it cannot start at a page's last byte, where JMP would read it wrongly. */
    *pointer = ir_object_create(work->routine->program, "jump_target", IR_GLOBAL, 2, work->routine->span);
    (*pointer)->needs_zero_page = (*pointer)->is_used = true;
    return *pointer;
}

/* The targets' low and high bytes will follow the jump. Their labels are not yet known, so any stands in. */
void rule_switch(Beam *beam, State state, const IrValue *value) {
    Machine *machine = beam->machine;
    IrObject *pointer = jump_pointer(machine->work);
    for (Register reg = REG_X; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(States, released);
        machine_load_index(machine, state, reg, value->args[0], 0, &loaded);
        FOR_STATES(each, loaded) machine_release(machine, *each, REG_A, 1u << reg, &released);
        FOR_STATES(each, released) {
            for (uint32_t half = 0; half < 2; half++) {
                machine_emit(machine, each, M_LDA,
                             (Operand){.mode = reg == REG_X ? MODE_ABS_X : MODE_ABS_Y,
                                       .label = 1,
                                       .number = -(int32_t)value->constant});
                machine_emit(
                    machine, each, M_STA,
                    (Operand){.mode = MODE_ABS, .object = pointer, .number = (int32_t)half, .is_zero_page = true});
            }
            machine_emit(machine, each, M_JMP, (Operand){.mode = MODE_INDIRECT, .object = pointer});
            beam_add(beam, *each);
        }
    }
}
