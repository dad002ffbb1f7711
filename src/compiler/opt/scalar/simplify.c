/* One walk that applies the local rules of simplify_*.c and gives equal values one name (value numbering).
 *
 *     A := (X + 1) + 2;  B := X + 3          ->          A := X + 3;  B is A
 *
 * A pure value, or a load from ROM, is replaced only by an equal one that dominates it. Flags and carries are shared
 * only within a block, since the CPU cannot keep them for long. */
#include "compiler/opt/scalar/simplify.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

static IrValue *simplify_phi(IrValue *phi) {
    IrValue *only = NULL;
    for (uint32_t i = 0; i < phi->arg_count; i++) {
        if (phi->args[i] == phi || phi->args[i] == only) continue;
        if (only) return NULL;
        only = phi->args[i];
    }
    return only;
}

static IrValue *fold(Simplifier *simplifier, IrValue *value) {
    uint32_t bits[3] = {0};
    for (uint32_t i = 0; i < value->arg_count; i++) {
        if (!ir_is_constant(value->args[i])) return NULL;
        bits[i] = value->args[i]->constant;
    }
    uint32_t result = ir_evaluate(value->op, value->args[0]->width, bits[0], bits[1], bits[2]);
    if (ir_carry_out(value)) ir_replace(ir_carry_out(value), ir_constant(simplifier->builder.routine, 1, result >> 8));
    return ir_constant(simplifier->builder.routine, value->width, result);
}

static IrValue *rewrite(Simplifier *simplifier, IrValue *value) {
    if (value->op == IR_PHI) return simplify_phi(value);
    if (value->op == IR_ASSUME) return simplify_assumption(simplifier, value);
    if (ir_is_access(value)) return simplify_access(simplifier, value);
    if (!ir_has(value, IR_TRAIT_PURE) || value->op == IR_CARRY) return NULL;
    IrValue *folded = fold(simplifier, value), **args = value->args;
    if (folded) return folded;
    if (ir_has(value, IR_TRAIT_COMMUTES) &&
        (ir_is_constant(args[0]) || (args[0]->op == IR_ADDRESS && args[1]->block))) {
        IrValue *first = args[0];
        args[0] = args[1];
        args[1] = first;
    }
    if (value->op == IR_STRIDE) return NULL;
    if (ir_has(value, IR_TRAIT_CARRIES)) return simplify_carrying(simplifier, value);
    if (ir_has(value, IR_TRAIT_COMPARES)) return simplify_comparison(simplifier, value);
    return value->arg_count == 1 ? simplify_cast(simplifier, value) : simplify_arithmetic(simplifier, value);
}

static bool is_table_load(const IrValue *value) {
    return value->op == IR_LOAD && value->object && value->object->storage == IR_ROM;
}

static bool computes_the_same(const IrValue *a, const IrValue *b) {
    if (a->op != b->op || a->width != b->width || a->arg_count != b->arg_count) return false;
    if (a->op == IR_LOAD && (a->object != b->object || a->offset != b->offset || a->scale != b->scale)) return false;
    bool is_swapped = ir_has(a, IR_TRAIT_COMMUTES) && a->args[0] != b->args[0];
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (a->args[is_swapped && i < 2 ? 1 - i : i] != b->args[i]) return false;
    return true;
}

static bool stays_in_block(const IrValue *value) {
    return value->op == IR_PHI || value->width == 1 || ir_has(value, IR_TRAIT_CARRIES);
}

static IrValue **table_slot(const Simplifier *simplifier, const IrValue *value) {
    uint32_t hash = value->op * 97u + (stays_in_block(value) ? value->block->id * 7919 : 0);
    if (value->op == IR_LOAD) hash += value->object->id * 613 + (uint32_t)value->offset;
    for (uint32_t i = 0; i < value->arg_count; i++) hash += (value->args[i]->id + 1) * (value->args[i]->id + 40503);
    for (uint32_t at = hash * 2654435761u >> 10;; at++) {
        IrValue **slot = &simplifier->table[at & simplifier->table_mask];
        if (!*slot || computes_the_same(*slot, value)) return slot;
    }
}

static IrValue *number(Simplifier *simplifier, IrValue *value) {
    if (value->op == IR_CARRY || !(ir_has(value, IR_TRAIT_PURE) || value->op == IR_PHI || is_table_load(value)))
        return NULL;
    IrValue **slot = table_slot(simplifier, value), *twin = *slot;
    if (!twin || twin == value || !twin->block ||
        (stays_in_block(value) ? twin->block != value->block : !ir_dominates(twin->block, value->block))) {
        if (twin || simplifier->table_count++ < simplifier->table_mask / 4 * 3) *slot = value;
        return NULL;
    }
    IrValue *carry = ir_carry_out(value);
    if (carry && ir_carry_out(twin)) {
        ir_replace(carry, ir_carry_out(twin));
    } else if (carry) {
        ir_move_before(carry, twin->next);
        carry->args[0] = twin;
    }
    if (twin->op == IR_PHI || twin->op == IR_LOAD)
        twin->span =
            twin->least == value->least && twin->span == value->span && twin->low_zero_bits == value->low_zero_bits
                ? twin->span
                : 0;
    return twin;
}

static IrValue *visit(Simplifier *simplifier, IrValue *value) {
    IrBuilder outer = simplifier->builder;
    simplifier->builder = ir_builder_before(outer.routine, value);
    ir_resolve_args(value);
    for (uint32_t i = 0; i < value->arg_count; i++) {
        IrValue *flag = value->args[i];
        if (ir_has(flag, IR_TRAIT_COMPARES) && flag->block != value->block)
            value->args[i] = simplify_make(simplifier, flag->op, 1, flag->args[0], flag->args[1]);
    }
    IrValue *better;
    while ((better = rewrite(simplifier, value)) == value) simplifier->changed = true;
    if (!better) better = number(simplifier, value);
    simplifier->builder = outer;
    if (!better) return value;
    simplifier->changed = true;
    ir_replace(value, better);
    return better;
}

IrValue *simplify_make(Simplifier *simplifier, IrOp op, unsigned width, IrValue *first, IrValue *second) {
    return visit(simplifier, ir_emit(&simplifier->builder, op, width, second ? 2 : 1, (IrValue *[]){first, second}));
}

IrValue *simplify_with_constant(Simplifier *simplifier, IrOp op, IrValue *left, uint32_t right) {
    unsigned right_width = ir_op_shifts(op) ? 8 : left->width;
    return simplify_make(simplifier, op, ir_ops[op].traits & IR_TRAIT_COMPARES ? 1 : left->width, left,
                         ir_constant(simplifier->builder.routine, right_width, right));
}

IrValue *simplify_resize(Simplifier *simplifier, IrValue *value, unsigned width, bool is_signed) {
    if (value->width == width) return value;
    return simplify_make(simplifier,
                         width < value->width ? IR_TRUNC
                         : is_signed          ? IR_SEXT
                                              : IR_ZEXT,
                         width, value, NULL);
}

bool opt_simplify(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {

    ir_analyze_flow(routine, scratch);
    uint32_t slots = 64;
    while (slots < routine->value_count * 2) slots *= 2;
    Simplifier simplifier = {.builder = {.routine = routine},
                             .table = ARENA_ARRAY(&scratch, IrValue *, slots),
                             .table_mask = slots - 1,
                             .scratch = &scratch,
                             .minds_speed = optimizer->level == OPT_SPEED};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first, *next; value; value = next) {
            next = (ir_carry_out(value) ? value->next : value)->next;
            visit(&simplifier, value);
        }
    if (simplifier.changed) ir_resolve_all(routine);
    return simplifier.changed;
}
