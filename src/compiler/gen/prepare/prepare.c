/* Brings the byte IR to the form that the selector knows: tests inside branches, and arguments where callees want them.
 */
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
    for (IrValue *value = block->last; value; value = value->previous)
        if (value->op == op && value->args[0] == operand) return value;
    return NULL;
}

static void prepare_branch(IrRoutine *routine, IrValue *branch) {
    IrValue *flag = branch->args[0];
    if (flag->op == IR_CARRY) return;
    IrValue *left = flag->args[0], *right = flag->args[1], *shift = NULL;
    bool is_inverted = flag->op == IR_NE || flag->op == IR_ULT || flag->op == IR_SGE;
    IrBuilder builder = ir_builder_before(routine, branch);
    if ((flag->op == IR_ULT || flag->op == IR_UGE) && ir_is(right, 0x80) && left->op == IR_LOAD) {
        shift = find_shift(branch->block, IR_ROL, left);
    } else if (flag->op == IR_ULT || flag->op == IR_UGE) {
        shift = IR_EMIT(&builder, IR_SBC, 8, left, right, ir_constant(routine, 1, 1));
    } else if (flag->op == IR_SLT || flag->op == IR_SGE) {
        shift = find_shift(branch->block, IR_ROL, left);
    } else if (ir_is(right, 0) && left->op == IR_AND && ir_is(left->args[1], 1)) {
        shift = find_shift(branch->block, IR_ROR, left->args[0]);
        is_inverted ^= shift != NULL;
    }
    if (is_inverted) ir_swap_successors(branch->block);
    branch->constant = shift ? TEST_CARRY : flag->op == IR_EQ || flag->op == IR_NE ? TEST_EQUAL : TEST_NEGATIVE;
    ir_set_args(routine, branch, branch->constant == TEST_EQUAL ? 2 : 1,
                (IrValue *[]){shift ? carry_of(routine, shift) : left, right});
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
    const IrValue *flag = block->last->op == IR_BRANCH ? block->last->args[0] : NULL;
    if (facts && flag && (flag->op == IR_EQ || flag->op == IR_NE) && ir_is_constant(flag->args[1]) &&
        facts_at(facts, flag->args[0], block).as_unsigned.high <= flag->args[1]->constant)
        work_note(work, block->last)->carry_out = CARRY_IS_CLEAR;
}

/* The branches' old flags, and what only they used. */
static void remove_unused(Work *work) {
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
    IR_FOR_BLOCKS (block, routine) prepare_block(work, wants_facts ? &facts : NULL, block);
    IR_FOR_BLOCKS (block, routine)
        if (block->last->op == IR_BRANCH) prepare_branch(routine, block->last);
    remove_unused(work);
}
