/* Booleans, as branches and as values. */
#include "compiler/lower/lowerer.h"

IrValue *compare_values(Lowerer *lowerer, TokenKind operation, IrValue *left, IrValue *right, bool is_signed) {
    IrOp less = is_signed ? IR_SLT : IR_ULT, not_less = is_signed ? IR_SGE : IR_UGE;
    switch (operation) {
    case TOKEN_EQUAL: return ir_binary(lowerer->builder, IR_EQ, left, right);
    case TOKEN_NOT_EQUAL: return ir_binary(lowerer->builder, IR_NE, left, right);
    case TOKEN_LESS: return ir_binary(lowerer->builder, less, left, right);
    case TOKEN_GREATER: return ir_binary(lowerer->builder, less, right, left);
    case TOKEN_LESS_EQUAL: return ir_binary(lowerer->builder, not_less, right, left);
    default: return ir_binary(lowerer->builder, not_less, left, right);
    }
}

IrValue *lies_within(Lowerer *lowerer, IrValue *value, Range known, Range range) {
    range = (Range){MAX(range.low, known.low), MIN(range.high, known.high)};
    if (range.low > range.high || range.high - range.low >= ir_mask(value->width))
        return constant(lowerer, 1, range.low <= range.high);
    if (range.low == range.high) return ir_binary_constant(lowerer->builder, IR_EQ, value, (uint32_t)range.low);
    return ir_binary_constant(lowerer->builder, IR_ULT, offset_by(lowerer, value, -range.low),
                              (uint32_t)(range.high - range.low + 1));
}

static bool is_fixed(const Expr *count) { return count->kind == EXPR_CONVERT && count->left->type->kind == TYPE_FIXED; }

static IrValue *lower_comparison(Lowerer *lowerer, const Expr *expr) {
    if (expr->left->type->kind == TYPE_STRING) return lower_string_comparison(lowerer, expr);
    if (expr->left->type->kind == TYPE_SET) return lower_set_comparison(lowerer, expr);
    Range a = expr->left->range, b = expr->right->range, both = {MIN(a.low, b.low), MAX(a.high, b.high)};
    if (is_wide(both)) return lower_wide_comparison(lowerer, expr);
    IrValue *values[2];
    bool fits_fixed = range_size(both) == 4 && (is_fixed(expr->left) || is_fixed(expr->right)) &&
                      range_within(both, type_range(lowerer->program->types.fixed));
    unsigned width = fits_fixed ? 24 : range_size(both) * 8;
    lower_operands(lowerer, expr, width, width, values);
    return compare_values(lowerer, expr->operation, values[0], values[1], both.low < 0);
}

static bool is_logical(const Expr *expr) {
    return expr->kind == EXPR_BINARY && (expr->operation == TOKEN_AND || expr->operation == TOKEN_OR);
}

static bool needs_branches(const Expr *expr) {
    return is_logical(expr) ? !expr->switches.full_booleans : expr->kind == EXPR_BINARY && expr->operation == TOKEN_IN;
}

void lower_branch(Lowerer *lowerer, const Expr *condition, IrBlock *if_true, IrBlock *if_false) {
    if (condition->kind == EXPR_CONSTANT) {
        ir_jump(lowerer->builder, condition->value ? if_true : if_false);
    } else if (condition->kind == EXPR_UNARY) {
        lower_branch(lowerer, condition->left, if_false, if_true);
    } else if (!needs_branches(condition)) {
        bool compares = condition->kind == EXPR_BINARY && !is_logical(condition);
        ir_branch(lowerer->builder,
                  compares ? lower_comparison(lowerer, condition)
                           : is_nonzero(lowerer, lower_value(lowerer, condition, 8)),
                  if_true, if_false);
    } else if (condition->operation == TOKEN_IN) {
        lower_membership(lowerer, condition, if_true, if_false);
    } else {
        IrBlock *second = new_block(lowerer);
        bool needs_both = condition->operation == TOKEN_AND;
        lower_branch(lowerer, condition->left, needs_both ? second : if_true, needs_both ? if_false : second);
        lowerer->builder->block = second;
        lower_branch(lowerer, condition->right, if_true, if_false);
    }
}

IrValue *lower_boolean(Lowerer *lowerer, const Expr *condition) {
    IrBuilder *builder = lowerer->builder;
    if (condition->kind == EXPR_UNARY)
        return ir_binary_constant(builder, IR_XOR, lower_value(lowerer, condition->left, 8), 1);
    if (!needs_branches(condition) && !is_logical(condition)) return lower_comparison(lowerer, condition);
    if (!needs_branches(condition)) {
        IrValue *values[2];
        lower_operands(lowerer, condition, 8, 8, values);
        return ir_binary(builder, condition->operation == TOKEN_AND ? IR_AND : IR_OR, values[0], values[1]);
    }
    IrValue *result = temporary(lowerer, 1);
    IrBlock *outcomes[] = {new_block(lowerer), new_block(lowerer)}, *done = new_block(lowerer);
    lower_branch(lowerer, condition, outcomes[true], outcomes[false]);
    for (int truth = 0; truth < 2; truth++) {
        builder->block = outcomes[truth];
        ir_store(builder, result, constant(lowerer, 8, truth));
        continue_in(lowerer, done);
    }
    return ir_load(builder, 8, result);
}
