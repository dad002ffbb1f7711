/* The built-in functions of numbers with a fraction. */
#include <math.h>

#include "compiler/check/checker.h"
#include "compiler/syntax/real.h"

static Expr *whole_number(Checker *checker, double value, Span span) {
    if (value >= INT32_MIN && value <= UINT32_MAX) {
        Expr *number = expr_number(checker, (int64_t)value, span);
        number->is_folded = true;
        return number;
    }
    diag_remedy(report(checker, DIAG_VALUE_RANGE, span, "this number needs over 32 bits"), "the largest is 4294967295");
    return expr_error(checker, span);
}

static Expr *fold(Checker *checker, Intrinsic intrinsic, double x, Span span) {
    switch (intrinsic) {
    case INTRINSIC_TRUNC: return whole_number(checker, trunc(x), span);
    case INTRINSIC_ROUND: return whole_number(checker, real_round(x), span);
    case INTRINSIC_FLOOR: return whole_number(checker, floor(x), span);
    case INTRINSIC_CEIL: return whole_number(checker, ceil(x), span);
    case INTRINSIC_INT: return expr_real(checker, trunc(x), span);
    case INTRINSIC_FRAC: return expr_real(checker, x - trunc(x), span);
    case INTRINSIC_ABS: return expr_real(checker, fabs(x), span);
    case INTRINSIC_SQR: return expr_real(checker, x * x, span);
    case INTRINSIC_SQRT: return expr_real(checker, x < 0 ? HUGE_VAL : sqrt(x), span);
    case INTRINSIC_SIN: return expr_real(checker, real_sin(x), span);
    case INTRINSIC_COS: return expr_real(checker, real_cos(x), span);
    case INTRINSIC_TAN: return expr_real(checker, real_sin(x) / real_cos(x), span);
    case INTRINSIC_ARCTAN: return expr_real(checker, real_arctan(x), span);
    case INTRINSIC_LOG2: return expr_real(checker, real_log2(x), span);
    case INTRINSIC_DEG_TO_RAD: return expr_real(checker, x * (REAL_PI / 180), span);
    case INTRINSIC_RAD_TO_DEG: return expr_real(checker, x * (180 / REAL_PI), span);
    case INTRINSIC_EXP: return expr_real(checker, real_exp(x), span);
    default: return expr_real(checker, real_ln(x), span);
    }
}

static Expr *with_number(Checker *checker, TokenKind operation, Expr *left, int64_t number) {
    return make_integer_operation(checker, operation, left, expr_number(checker, number, left->span), (Switches){0});
}

static Expr *applied(Checker *checker, Intrinsic intrinsic, Type *type, Expr *operand, Range range) {
    Expr *expr = make_intrinsic(checker, intrinsic, type, operand->span);
    expr_add_item(checker, expr, operand);
    if (range_within(range, expr->range)) expr->range = range;
    expr->is_arithmetic = type->kind == TYPE_INTEGER;
    return expr;
}

static Expr *refuse_variable(Checker *checker, Intrinsic intrinsic, const Expr *value) {
    bool is_in_library = intrinsic == INTRINSIC_SIN || intrinsic == INTRINSIC_COS;
    diag_remedy(report(checker, DIAG_NOT_CONSTANT, value->span,
                       "'%s' takes only constants, since the compiler works it out", intrinsic_name(intrinsic)),
                is_in_library ? "as the program runs, call nes.sin or nes.cos, for which a full turn is 256"
                              : "put the values that you need in a constant array, and index that");
    return expr_error(checker, value->span);
}

/* Of a number that is not a real constant. */
static Expr *make_fixed_function(Checker *checker, Intrinsic intrinsic, Expr *value) {
    Type *fixed = checker->types.long_fixed;
    bool is_whole = value->type->kind == TYPE_INTEGER;
    if (intrinsic == INTRINSIC_SQRT)
        return applied(checker, intrinsic, fixed, value, (Range){0, (is_whole ? 0x10000 : 0x1000) * FIXED_ONE - 1});
    if (is_whole && intrinsic <= INTRINSIC_CEIL) return value;
    /* `round(Sum / Count)` must not take 2.501 for 2.5. */
    value->marks_remainder = value->kind == EXPR_BINARY && value->is_arithmetic && intrinsic > INTRINSIC_TRUNC &&
                             intrinsic <= INTRINSIC_CEIL;
    Expr *count = count_256ths(checker, value);
    if (intrinsic == INTRINSIC_CEIL)
        count =
            make_conversion(checker, with_number(checker, TOKEN_PLUS, count, FIXED_ONE - 1), checker->types.longint);
    Range range = count->range;
    int64_t most = MAX(-range.low, range.high);
    switch (intrinsic) {
    case INTRINSIC_TRUNC: return with_number(checker, TOKEN_DIV, count, FIXED_ONE);
    case INTRINSIC_INT:
        return make_fixed(
            checker, with_number(checker, TOKEN_STAR, with_number(checker, TOKEN_DIV, count, FIXED_ONE), FIXED_ONE));
    case INTRINSIC_FRAC: return make_fixed(checker, with_number(checker, TOKEN_MOD, count, FIXED_ONE));
    case INTRINSIC_ABS: return make_fixed(checker, make_magnitude(checker, intrinsic, count));
    case INTRINSIC_SQR: return applied(checker, intrinsic, fixed, count, (Range){0, most * most / FIXED_ONE});
    case INTRINSIC_ROUND:
        return applied(checker, intrinsic, checker->types.longint, count,
                       (Range){range.low >> 8, (range.high + FIXED_ONE / 2) >> 8});
    case INTRINSIC_FLOOR:
    case INTRINSIC_CEIL:
        return applied(checker, INTRINSIC_FLOOR, checker->types.longint, count,
                       (Range){range.low >> 8, range.high >> 8});
    default: return refuse_variable(checker, intrinsic, value);
    }
}

Expr *make_fraction_function(Checker *checker, Intrinsic intrinsic, Expr *value) {
    double real;
    if (!real_value_of(value, &real)) return make_fixed_function(checker, intrinsic, value);
    Expr *result = fold(checker, intrinsic, real, value->span);
    /* A typed constant gives what a variable would. */
    bool stays_fixed = value->type->kind == TYPE_FIXED && result->kind == EXPR_REAL && intrinsic <= INTRINSIC_SQRT;
    if (!stays_fixed) return result;
    result->real = trunc(result->real * FIXED_ONE) / FIXED_ONE;
    return make_fixed(checker, count_256ths(checker, result));
}

Expr *check_fraction_function(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span) {
    if (intrinsic == INTRINSIC_PI) return expr_real(checker, REAL_PI, span);
    Expr *value = check_any_number(checker, arguments->items[0]);
    if (expr_failed(value)) return value;
    if (arguments->count == 1) return make_fraction_function(checker, intrinsic, value);
    const Expr *second = check_any_number(checker, arguments->items[1]);
    double a, b;
    if (expr_failed(second)) return expr_error(checker, span);
    if (!real_value_of(value, &a)) return refuse_variable(checker, intrinsic, value);
    return real_value_of(second, &b)
               ? expr_real(checker, intrinsic == INTRINSIC_POWER ? real_power(a, b) : real_arctan2(a, b), span)
               : refuse_variable(checker, intrinsic, second);
}
