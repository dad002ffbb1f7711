#include "compiler/gen/select/steps.h"

#include "compiler/opt/analysis/memory.h"

/* By register, with memory in A's place. */
static const Mnemonic increments[] = {M_INC, M_INX, M_INY}, decrements[] = {M_DEC, M_DEX, M_DEY};

/* `position` is the value's own. */
static bool writes_back_at(const Machine *machine, const IrValue *value, uint32_t position) {
    const IrValue *store = rules_next_operation(machine, value), *load = value->args[0];
    const Known *operand = &machine->known[name_of(load)];
    return store->op == IR_STORE && store->args[0] == value && operand->is_deferred && !ir_is_indirect(load) &&
           memory_same_place(load, store) && load->object->storage != IR_HARDWARE &&
           machine->known[name_of(value)].until == position + 1 && operand->until <= position;
}

bool steps_writes_back(const Machine *machine, const IrValue *value) {
    return writes_back_at(machine, value, machine->position);
}

void steps_address_in_place(Machine *machine, State state, const IrValue *value, Addressings *out) {
    if (steps_writes_back(machine, value)) {
        state.cpu.handover = HANDOVER_STORE_DONE;
        machine_address_value(machine, state, value->args[0], MOVE_INDEX, out);
    } else if (same_home(machine, value, value->args[0])) {
        machine_address_value(machine, state, value->args[0], 0, out);
    }
}

/* The operation that takes the value's carry as all that it adds or subtracts, if only accesses that need no
 * instruction come between. Counts the operations up to it. */
static const IrValue *find_high_byte(const Machine *machine, const IrValue *low, bool skips_store, uint32_t *count) {
    const IrValue *next = rules_next_operation(machine, low);
    *count = 1;
    if (next->op == IR_STORE && next->args[0] == low && (skips_store || is_home_of(machine, next, low)))
        next = rules_next_operation(machine, next), ++*count;
    if (next->op == IR_LOAD && is_home_of(machine, next, next)) next = rules_next_operation(machine, next), ++*count;
    return next->op == low->op && next->args[2] == ir_carry_out(low) && ir_is(next->args[1], 0) && !ir_carry_out(next)
               ? next
               : NULL;
}

bool steps_carry_by_zero_flag(const Machine *machine, const IrValue *value) {
    uint32_t count;
    const IrValue *high = find_high_byte(machine, value, false, &count);
    return high && same_home(machine, high, high->args[0]);
}

void steps_try(Beam *beam, State state, const IrValue *value, int amount) {
    Machine *machine = beam->machine;
    const Mnemonic *mnemonics = amount > 0 ? increments : decrements;
    bool is_by_one = amount == 1 || amount == -1;
    Name flags = name_of(ir_carry_out(value) ? ir_carry_out(value) : value);
    EMPTY(Addressings, ways);
    if (is_by_one) steps_address_in_place(machine, state, value, &ways);
    FOR_ADDRESSINGS(way, ways) {
        if (!machine_has_opcode(mnemonics[0], way->operand)) continue;
        machine_emit(machine, &way->state, mnemonics[0], way->operand);
        way->state.cpu.flags = flags;
        beam_add(beam, way->state);
    }
    if (value->args[0]->is_volatile && is_by_one && steps_writes_back(machine, value)) return;
    for (Register reg = REG_X; reg < REG_COUNT; reg++) {
        EMPTY(States, loaded);
        EMPTY(States, released);
        machine_load(machine, state, reg, value->args[0], 0, &loaded);
        FOR_STATES(each, loaded) machine_release(machine, *each, reg, 0, &released);
        FOR_STATES(each, released) {
            for (int i = 0; i < amount || i < -amount; i++) machine_emit(machine, each, mnemonics[reg], IMPLIED);
            machine_define(each, reg, value);
            each->cpu.flags = flags;
            beam_add(beam, *each);
        }
    }
}

void steps_try_unless(Beam *beam, State state, const IrValue *value, Mnemonic branch, int amount, float share) {
    Machine *machine = beam->machine;
    const Mnemonic *mnemonics = amount > 0 ? increments : decrements;
    const IrValue *operand = value->args[0];
    for (Register reg = REG_X; reg < REG_COUNT; reg++) {
        if (state.cpu.registers[reg] != name_of(operand)) continue;
        EMPTY(States, released);
        machine_release(machine, state, reg, 0, &released);
        machine_emit_skipped(machine, released.items, branch, mnemonics[reg], IMPLIED, share);
        machine_define(released.items, reg, value);
        released.items->cpu.flags = 0;
        beam_add(beam, *released.items);
    }
    if (!same_home(machine, value, operand)) return;
    machine_clean(machine, &state, name_of(operand));
    machine_emit_skipped(machine, &state, branch, mnemonics[0], machine->known[name_of(value)].operand, share);
    beam_add(beam, state);
}

/* `inc low; bne +; inc high; +:`, or `lda low; bne +; dec high; +: dec low`. */
static void step_word(Beam *beam, State state, const IrValue *low, Operand low_place, Operand high_place) {
    Machine *machine = beam->machine;
    if (low->op == IR_ADC) {
        machine_emit(machine, &state, M_INC, low_place);
        machine_emit_skipped(machine, &state, M_BNE, M_INC, high_place, WRAP_SHARE);
        beam_add(beam, state);
        return;
    }
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        if (registers_in_use(low_place) >> reg & 1) continue;
        EMPTY(States, released);
        machine_release(machine, state, reg, KEEP_X | KEEP_Y, &released);
        FOR_STATES(each, released) {
            machine_emit(machine, each, loads[reg], low_place);
            machine_emit_skipped(machine, each, M_BNE, M_DEC, high_place, WRAP_SHARE);
            machine_emit(machine, each, M_DEC, low_place);
            beam_add(beam, *each);
        }
    }
}

void steps_try_word(Beam *beam, State state, const IrValue *low) {
    Machine *machine = beam->machine;
    bool is_element = steps_writes_back(machine, low);
    uint32_t count;
    const IrValue *high = find_high_byte(machine, low, is_element, &count), *old_low = low->args[0];
    if (!high || old_low->is_volatile || high->args[0]->is_volatile) return;
    const IrValue *old_high = high->args[0];
    if (is_element
            ? !writes_back_at(machine, high, machine->position + count) || ir_index(old_low) != ir_index(old_high)
            : !same_home(machine, low, old_low) || !same_home(machine, high, old_high))
        return;
    state.cpu.done_ahead = (uint8_t)(count + is_element);
    EMPTY(Addressings, lows);
    EMPTY(Addressings, highs);
    machine_address_value(machine, state, old_low, KEEP_Y | MOVE_INDEX, &lows);
    FOR_ADDRESSINGS(way, lows) {
        highs.count = 0;
        machine_address_value(machine, way->state, old_high, KEEP_X | KEEP_Y, &highs);
        FOR_ADDRESSINGS(other, highs)
        if (way->operand.mode != MODE_ABS_Y && other->operand.mode != MODE_ABS_Y)
            step_word(beam, other->state, low, way->operand, other->operand);
    }
}
