/* Puts the byte IR in the forms that the rules know. Every sum has a carry in, a branch says which flag it tests, and a
 * call keeps only the arguments that go in registers: the others are stored where the callee wants them.
 *
 *     f = ult a, b;  branch f          c = carry (sbc a, b, 1);  branch c, with its successors swapped */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/facts.h"

static IrValue *carry_of(IrRoutine *routine, IrValue *value) {
    if (ir_carry_out(value)) return ir_carry_out(value);
    IrBuilder builder = ir_builder_before(routine, value->next);
    return IR_EMIT(&builder, IR_CARRY, 1, value);
}

/* The last operation of the block to change the carry, if it shifts `operand` that way. */
static IrValue *find_shift(const IrBlock *block, IrOp op, const IrValue *operand) {
    for (IrValue *value = block->last; value && value->op != IR_CALL; value = value->previous)
        if (value->op == op && value->args[0] == operand) return value;
    return NULL;
}

/* A byte that is $FF after a borrow and else 0, and that only this test needs: the carry itself will do. */
static IrValue *borrow_behind(IrUses uses, const IrValue *flag) {
    const IrValue *byte = flag->args[0];
    bool is_borrow = byte->op == IR_SBC && ir_is(byte->args[0], 0) && ir_is(byte->args[1], 0) && byte->args[2]->block;
    return is_borrow && ir_is(flag->args[1], 0) && byte->block == flag->block && ir_uses_of(uses, byte)->count == 1
               ? byte->args[2]
               : NULL;
}

/* A carry that is set if the comparison's sides are equal or its left one is the greater; or its opposite. */
static IrValue *carry_for(IrRoutine *routine, IrUses uses, IrValue *branch, bool *is_opposite) {
    const IrValue *flag = branch->args[0];
    IrValue *left = flag->args[0], *right = flag->args[1], *shift = NULL;
    bool is_unsigned = flag->op == IR_ULT || flag->op == IR_UGE, is_signed = flag->op == IR_SLT || flag->op == IR_SGE;
    if (!is_unsigned && borrow_behind(uses, flag)) return borrow_behind(uses, flag);
    if (is_unsigned && !(ir_is(right, 0x80) && left->op == IR_LOAD)) {
        IrBuilder builder = ir_builder_before(routine, branch);
        return carry_of(routine, IR_EMIT(&builder, IR_SBC, 8, left, right, ir_constant(routine, 1, 1)));
    }
    if (is_unsigned || (is_signed && ir_is(right, 0)))
        shift = find_shift(branch->block, IR_ROL, left);
    else if (!is_signed && ir_is(right, 0) && left->op == IR_AND && ir_is(left->args[1], 1))
        shift = find_shift(branch->block, IR_ROR, left->args[0]);
    *is_opposite = shift && !is_unsigned;
    return shift ? carry_of(routine, shift) : NULL;
}

static void prepare_branch(IrRoutine *routine, IrUses uses, IrValue *branch) {
    IrValue *flag = branch->args[0];
    if (flag->op == IR_CARRY) return;
    bool is_opposite = false, is_equality = flag->op == IR_EQ || flag->op == IR_NE,
         is_signed = flag->op == IR_SLT || flag->op == IR_SGE;
    IrValue *carry = carry_for(routine, uses, branch, &is_opposite);
    branch->constant = carry                                   ? TEST_CARRY
                       : is_equality                           ? TEST_EQUAL
                       : is_signed && !ir_is(flag->args[1], 0) ? TEST_AT_LEAST_SIGNED
                                                               : TEST_NEGATIVE;
    if (branch->constant == TEST_NEGATIVE) is_opposite = is_signed;
    if (is_opposite != (flag->op == IR_NE || flag->op == IR_ULT || flag->op == IR_SLT))
        ir_swap_successors(branch->block);
    bool has_two_sides = branch->constant == TEST_EQUAL || branch->constant == TEST_AT_LEAST_SIGNED;
    ir_set_args(routine, branch, 1u + has_two_sides, (IrValue *[]){carry ? carry : flag->args[0], flag->args[1]});
}

static void prepare_call(Work *work, IrValue *call) {
    const Convention *convention = &work->generator->conventions[call->callee->id];
    IrBuilder builder = ir_builder_before(work->routine, call);
    uint32_t count = 0;
    call->constant = 0;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        struct Passing passing = convention->parameters[i];
        if (passing.how == IN_MEMORY)
            ir_store_element(&builder, passing.place.object, passing.place.offset, NULL, call->args[i]);
        if (passing.how >= IN_MEMORY) continue;
        call->constant |= passing.how << 2 * count;
        call->args[count++] = call->args[i];
    }
    call->arg_count = count;
}

/* ADD and SUB become ADC and SBC, so that one rule serves. */
static void prepare_sum(IrRoutine *routine, IrValue *value) {
    IrValue *args[] = {value->args[0], value->args[1], ir_constant(routine, 1, value->op == IR_SUB)};
    value->op = value->op == IR_SUB ? IR_SBC : args[0] == args[1] ? IR_ROL : IR_ADC;
    if (value->op == IR_ROL) args[1] = args[2];
    ir_set_args(routine, value, value->op == IR_ROL ? 2 : 3, args);
}

/* If the value is a carry made into a byte, at the end that the shift leaves empty, returns that carry. */
static IrValue *carry_as_byte(const IrValue *value, const IrValue *shift) {
    if (value->op != shift->op || !ir_is(value->args[0], 0) || value->block != shift->block || ir_carry_out(value))
        return NULL;
    return value->args[1]->block ? value->args[1] : NULL;
}

/* `(x shl 1) or bit` is one ROL, where the bit comes from a carry. So with ROR. */
static void shift_carry_in(IrRoutine *routine, IrUses uses, IrValue *value) {
    bool joins = value->op == IR_OR || value->op == IR_XOR || value->op == IR_ADD;
    for (unsigned side = 0; joins && side < 2; side++) {
        const IrValue *shift = value->args[side], *bit = value->args[!side];
        if ((shift->op != IR_ROL && shift->op != IR_ROR) || !ir_is(shift->args[1], 0) || ir_carry_out(shift) ||
            shift->block != value->block || !carry_as_byte(bit, shift) || ir_uses_of(uses, shift)->count > 1 ||
            ir_uses_of(uses, bit)->count > 1)
            continue;
        value->op = shift->op;
        ir_set_args(routine, value, 2, (IrValue *[]){shift->args[0], bit->args[1]});
        return;
    }
}

static void prepare_block(Work *work, const Facts *facts, IrBlock *block) {
    IR_FOR_VALUES (value, block) {
        if (value->op == IR_ADD || value->op == IR_SUB) prepare_sum(work->routine, value);
        if (value->op == IR_CALL) prepare_call(work, value);
        if (!facts || !ir_has(value, IR_TRAIT_CARRIES)) continue;
        Fact args[3];
        for (uint32_t i = 0; i < value->arg_count; i++) args[i] = facts_at(facts, value->args[i], block);
        Fact carry = fact_of_carry(value->op, args);
        if (fact_is_constant(carry)) work_note(work, value)->carry_out = carry.ones ? CARRY_IS_SET : CARRY_IS_CLEAR;
    }
    const IrValue *flag = ir_branch_flag(block);
    if (facts && flag && (flag->op == IR_EQ || flag->op == IR_NE) && ir_is_constant(flag->args[1]) &&
        facts_at(facts, flag->args[0], block).as_unsigned.high <= flag->args[1]->constant)
        work_note(work, block->last)->carry_out = CARRY_IS_CLEAR;
    if (facts && flag && (flag->op == IR_SLT || flag->op == IR_SGE)) {
        Range left = facts_at(facts, flag->args[0], block).as_signed,
              right = facts_at(facts, flag->args[1], block).as_signed;
        work_note(work, block->last)->sides_are_close =
            range_within((Range){left.low - right.high, left.high - right.low}, -INT8_MAX, INT8_MAX);
    }
}

void work_remove_unused(Work *work) {
    IrUses uses = ir_find_uses(work->routine, work->arena);
    for (uint32_t order = work->routine->blocks.count; order-- > 0;)
        for (IrValue *value = work->routine->blocks.items[order]->last, *previous; value; value = previous) {
            previous = value->previous;
            if (uses.lists[value->id].count || value->is_volatile ||
                !(ir_has(value, IR_TRAIT_PURE) || value->op == IR_LOAD))
                continue;
            for (uint32_t i = 0; i < value->arg_count; i++) uses.lists[value->args[i]->id].count--;
            ir_remove(value);
        }
}

void gen_prepare(Work *work) {
    IrRoutine *routine = work->routine;
    ir_estimate_frequencies(routine, *work->arena);
    bool wants_facts = work->generator->options.level != OPT_NONE;
    Facts facts = wants_facts ? facts_analyze(routine, work->arena) : (Facts){0};
    IrUses uses = ir_find_uses(routine, work->arena);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) shift_carry_in(routine, uses, value);
    IR_FOR_BLOCKS (block, routine) prepare_block(work, wants_facts ? &facts : NULL, block);
    IR_FOR_BLOCKS (block, routine)
        if (block->last->op == IR_BRANCH) prepare_branch(routine, uses, block->last);
    work_remove_unused(work);
}
