/* Operators on numbers with a fraction.
 *
 * Where both operands are constants, and neither has a fixed-point type, the result is a real constant. Otherwise both
 * become counts of 256ths, which the rules for integers then handle, so a sum is only as wide as it needs to be:
 *
 *     X + 1.5   =>   fixed(longint(X) + 384)          X * 3   =>   fixed(longint(X) * 3)
 *
 * Only a product or quotient of two fractions is left to lowering, since it needs more than 32 bits on the way. */
#include <math.h>

#include "compiler/check/checker.h"
#include "compiler/syntax/real.h"

Expr *expr_real(Checker *checker, double value, Span span) {
    if (!isfinite(value)) {
        diag_remedy(report(checker, DIAG_VALUE_RANGE, span, "this has no value, or one that is too large"),
                    "check the numbers that go into it");
        return expr_error(checker, span);
    }
    Expr *expr = expr_create(checker, EXPR_REAL, checker->types.real, span);
    expr->real = value;
    return expr;
}

bool real_value_of(const Expr *value, double *real) {
    *real = value->kind == EXPR_REAL ? value->real
                                     : (double)value->value / (value->type->kind == TYPE_FIXED ? FIXED_ONE : 1);
    return value->kind == EXPR_REAL || value->kind == EXPR_CONSTANT;
}

const char *describe_256ths(Checker *checker, int64_t count) {
    return real_format(checker->arena, (double)count / FIXED_ONE, -1);
}

Expr *make_integer_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Switches switches) {
    if (expr_failed(left) || expr_failed(right)) return expr_error(checker, left->span);
    /* The bytes of nsp mode do not wrap here. */
    switches.is_nsp = false;
    return make_arithmetic(checker, operation, left, right, span_join(left->span, right->span), switches);
}

Expr *make_fixed(Checker *checker, Expr *count) { return make_conversion(checker, count, checker->types.long_fixed); }

Expr *count_256ths(Checker *checker, Expr *value) {
    Type *longint = checker->types.longint;
    if (value->type->kind == TYPE_FIXED) return make_conversion(checker, value, longint);
    double real;
    if (!real_value_of(value, &real))
        return make_conversion(checker,
                               make_integer_operation(checker, TOKEN_STAR, value,
                                                      expr_number(checker, FIXED_ONE, value->span), (Switches){0}),
                               longint);
    double count = real_round(real * FIXED_ONE);
    if (count >= INT32_MIN && count <= INT32_MAX) return expr_constant(checker, longint, (int64_t)count, value->span);
    diag_remedy(report(checker, DIAG_VALUE_RANGE, value->span, "this is too large for fixed-point arithmetic"),
                "stay between -8388608 and 8388607, or use whole numbers");
    return expr_error(checker, value->span);
}

/* A constant such as 0.01 becomes 3 256ths, which is 17% more. */
static void warn_of_coarse_constant(Checker *checker, const Expr *value, bool is_factor) {
    if (value->kind != EXPR_REAL) return;
    double exact = value->real * FIXED_ONE, count = real_round(exact);
    /* What is left of sin(pi) is meant to be 0. */
    bool is_lost = count == 0 && fabs(exact) > 1e-6;
    if (is_factor ? fabs(count - exact) <= fabs(exact) / 20 || (count == 0 && !is_lost) : !is_lost) return;
    diag_remedy(warn(checker, value->switches, DIAG_FRACTION_ROUNDED, value->span, "in 256ths, %s becomes %s",
                     real_format(checker->arena, value->real, -1), describe_256ths(checker, (int64_t)count)),
                is_factor ? "use a whole number: X / 100 in place of X * 0.01"
                          : "count in a smaller unit, or make the change less often");
}

Expr *convert_to_fixed(Checker *checker, Expr *value, Type *type) {
    if (value->type == type) return value;
    Expr *count = count_256ths(checker, value);
    if (count->kind == EXPR_CONSTANT && !range_within(count->range, type_range(type))) {
        diag_remedy(report(checker, DIAG_VALUE_RANGE, value->span, "%s does not fit in %s",
                           describe_256ths(checker, count->value), describe(checker, type)),
                    "use a value from %s to %s", describe_256ths(checker, type->low),
                    describe_256ths(checker, type->high));
        return expr_error(checker, value->span);
    }
    Expr *result = make_conversion(checker, count, type);
    result->is_checked =
        value->switches.checks_ranges && result->kind == EXPR_CONVERT && !range_within(count->range, type_range(type));
    return result;
}

static Expr *fold_reals(Checker *checker, TokenKind operation, double a, double b, Span span) {
    switch (operation) {
    case TOKEN_PLUS: return expr_real(checker, a + b, span);
    case TOKEN_MINUS: return expr_real(checker, a - b, span);
    case TOKEN_STAR: return expr_real(checker, a * b, span);
    case TOKEN_SLASH: return expr_real(checker, a / b, span);
    case TOKEN_MOD: return expr_real(checker, fmod(a, b), span);
    default:
        return make_binary(checker, operation, expr_number(checker, (a > b) - (a < b), span),
                           expr_number(checker, 0, span), span, (Switches){0});
    }
}

/* 2.0 multiplies and divides as cheaply as 2. */
static Expr *whole_if_it_is(Checker *checker, Expr *value) {
    double real;
    bool is_whole = real_value_of(value, &real) && real == floor(real) && fabs(real) <= INT32_MAX;
    return is_whole && type_has_fraction(value->type) ? expr_number(checker, (int64_t)real, value->span) : value;
}

static int64_t magnitude(Range range) { return MAX(-range.low, range.high); }

/* `left * right / 256` or `left * 256 / right`, rounded towards zero. */
static Expr *make_scaled(Checker *checker, TokenKind operation, Expr *left, Expr *right, Switches switches) {
    if (expr_failed(left) || expr_failed(right)) return expr_error(checker, left->span);
    Span span = span_join(left->span, right->span);
    bool multiplies = operation == TOKEN_STAR;
    if (!multiplies && right->kind == EXPR_CONSTANT && !right->value)
        return make_integer_operation(checker, TOKEN_DIV, left, right, switches);
    if (left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT)
        return make_fixed(checker, expr_number(checker,
                                               multiplies ? left->value * right->value / FIXED_ONE
                                                          : left->value * FIXED_ONE / right->value,
                                               span));
    Expr *expr = expr_create(checker, EXPR_BINARY, checker->types.long_fixed, span);
    int64_t least_divisor = right->kind == EXPR_CONSTANT ? magnitude(right->range) : 1;
    int64_t most = multiplies ? magnitude(left->range) * magnitude(right->range) / FIXED_ONE
                              : magnitude(left->range) * FIXED_ONE / least_divisor + 1;
    if (most <= INT32_MAX) expr->range = (Range){left->range.low < 0 || right->range.low < 0 ? -most : 0, most};
    expr->operation = operation;
    expr->left = left;
    expr->right = right;
    expr->switches = switches;
    expr->has_call = left->has_call || right->has_call;
    return expr;
}

static Expr *make_product_or_quotient(Checker *checker, TokenKind operation, Expr *left, Expr *right,
                                      Switches switches) {
    warn_of_coarse_constant(checker, left, true);
    warn_of_coarse_constant(checker, right, true);
    bool were_whole = left->type->kind == TYPE_INTEGER && right->type->kind == TYPE_INTEGER;
    left = whole_if_it_is(checker, left);
    right = whole_if_it_is(checker, right);
    bool left_is_whole = left->type->kind == TYPE_INTEGER, right_is_whole = right->type->kind == TYPE_INTEGER;
    if (operation == TOKEN_SLASH && left_is_whole && right_is_whole) {
        Type *longint = checker->types.longint;
        Expr *quotient = make_scaled(checker, operation, make_conversion(checker, left, longint),
                                     make_conversion(checker, right, longint), switches);
        quotient->is_arithmetic = were_whole;
        return quotient;
    }
    if (right_is_whole)
        return make_fixed(checker, make_integer_operation(checker, operation == TOKEN_STAR ? operation : TOKEN_DIV,
                                                          count_256ths(checker, left), right, switches));
    if (left_is_whole && operation == TOKEN_STAR)
        return make_fixed(checker,
                          make_integer_operation(checker, operation, left, count_256ths(checker, right), switches));
    return make_scaled(checker, operation, count_256ths(checker, left), count_256ths(checker, right), switches);
}

/* A number that is too large for 256ths still compares as it should. */
static Expr *comparable_256ths(Checker *checker, Expr *value) {
    Range held = type_range(checker->types.fixed_whole);
    double real;
    if (value->type->kind != TYPE_FIXED && real_value_of(value, &real))
        return count_256ths(checker,
                            expr_real(checker, MIN(MAX(real, (double)held.low), (double)held.high), value->span));
    if (value->type->kind == TYPE_INTEGER && !range_within(value->range, held)) {
        value = make_conversion(checker, value, checker->types.fixed_whole);
        value->is_saturated = true;
    }
    return count_256ths(checker, value);
}

Expr *make_fraction_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span,
                              Switches switches) {
    bool is_sum = operation == TOKEN_PLUS || operation == TOKEN_MINUS,
         divides = operation == TOKEN_SLASH || operation == TOKEN_MOD;
    if (!is_sum && !divides && operation != TOKEN_STAR && !token_compares(operation)) return NULL;
    double a, b;
    bool is_left_known = real_value_of(left, &a), is_right_known = real_value_of(right, &b);
    if (divides && is_right_known && b == 0)
        return make_arithmetic(checker, TOKEN_DIV, left, expr_number(checker, 0, right->span), span, switches);
    if (is_left_known && is_right_known && left->type->kind != TYPE_FIXED && right->type->kind != TYPE_FIXED)
        return fold_reals(checker, operation, a, b, span);
    if (operation == TOKEN_STAR || operation == TOKEN_SLASH)
        return make_product_or_quotient(checker, operation, left, right, switches);
    if (token_compares(operation)) {
        left = comparable_256ths(checker, left);
        return make_binary(checker, operation, left, comparable_256ths(checker, right), span, switches);
    }
    warn_of_coarse_constant(checker, left, false);
    warn_of_coarse_constant(checker, right, false);
    left = count_256ths(checker, left);
    return make_fixed(checker,
                      make_integer_operation(checker, operation, left, count_256ths(checker, right), switches));
}
