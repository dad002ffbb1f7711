/* The IR has no overflow flag, and says the same in other ways. Where a branch follows such a formula, it tests V:
 *
 *     r = a + b;  if (a xor r) and (b xor r) < 0          adc b;  bvs
 *     the carry of (a xor $80) - (b xor $80)              sbc b;  bvc +;  eor #$80;  +: bpl
 *
 * This comes after scheduling, which settles whether another sum comes between. */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"

static bool is_sum(const IrValue *value) { return value->op == IR_ADC || value->op == IR_SBC; }

static IrValue *last_sum(const IrBlock *block) {
    IrValue *value = block->last;
    while (value && !is_sum(value) && value->op != IR_CALL && value->op != IR_ASSEMBLY) value = value->previous;
    return value && is_sum(value) ? value : NULL;
}

static bool is_xor_of(const IrValue *value, const IrValue *first, const IrValue *second) {
    if (ir_is(second, 0) || ir_is(first, 0)) return value == (ir_is(second, 0) ? first : second);
    return value->op == IR_XOR && ((value->args[0] == first && value->args[1] == second) ||
                                   (value->args[0] == second && value->args[1] == first));
}

static bool tells_overflow(const IrValue *bits, const IrValue *sum) {
    const IrValue *first = sum->args[0], *second = sum->args[1];
    for (unsigned side = 0; side < 2 && bits->op == IR_AND; side++)
        if (is_xor_of(bits->args[side], first, sum) &&
            is_xor_of(bits->args[!side], second, sum->op == IR_SBC ? first : sum))
            return true;
    return false;
}

/* A bias that is added elsewhere, as outside a loop, costs nothing here. */
static bool is_biased_for(IrUses uses, const IrValue *term, const IrValue *sum) {
    return term->op == IR_XOR && ir_is(term->args[1], 0x80) && term->block == sum->block &&
           ir_uses_of(uses, term)->count == 1;
}

static bool use_flag(Work *work, IrUses uses, IrValue *branch, IrValue *sum) {
    IrRoutine *routine = work->routine;
    if (branch->constant == TEST_NEGATIVE && tells_overflow(branch->args[0], sum) && !ir_carry_out(sum)) {
        IrBuilder builder = ir_builder_before(routine, sum->next);
        branch->args[0] = IR_EMIT(&builder, IR_CARRY, 1, sum);
        branch->constant = TEST_OVERFLOW;
        return true;
    }
    if (branch->constant != TEST_CARRY || branch->args[0] != ir_carry_out(sum) ||
        !is_biased_for(uses, sum->args[0], sum) || !is_biased_for(uses, sum->args[1], sum))
        return false;
    for (unsigned i = 0; i < 2; i++) sum->args[i] = sum->args[i]->args[0];
    ir_set_args(routine, branch, 2, (IrValue *[]){sum, branch->args[0]});
    branch->constant = TEST_TRULY_POSITIVE;
    return true;
}

/* The right side has to pass through A for its bias, and one EOR can make its complement too, which is then added. */
static void add_complement(Work *work, IrUses uses, IrValue *sum) {
    IrValue *right = sum->args[1];
    if (sum->op != IR_SBC || !sum->args[2]->block || !is_biased_for(uses, right, sum) || right == sum->args[0]) return;
    right->args[1] = ir_constant(work->routine, 8, 0x7F);
    sum->op = IR_ADC;
    sum->args[1] = sum->args[0];
    sum->args[0] = right;
}

void gen_use_overflow_flag(Work *work) {
    IrUses uses = ir_find_uses(work->routine, work->arena);
    bool changed = false;
    IR_FOR_BLOCKS (block, work->routine) {
        IrValue *sum = block->last->op == IR_BRANCH ? last_sum(block) : NULL;
        if (!sum) continue;
        if (!use_flag(work, uses, block->last, sum)) {
            add_complement(work, uses, sum);
            continue;
        }
        work_note(work, sum)->sets_overflow = changed = true;
        work_note(work, sum)->carry_out = CARRY_UNKNOWN;
    }
    if (changed) work_remove_unused(work);
}
