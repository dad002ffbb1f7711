/* Operators on integers. Each result knows every value that it can have, which gives its width and its sign. */
#include <stdlib.h>

#include "compiler/check/checker.h"

static const Range LONGINT = {INT32_MIN, INT32_MAX}, LONGWORD = {0, UINT32_MAX};

static int64_t saturated_product(int64_t a, int64_t b) {
    int64_t product;
    return !__builtin_mul_overflow(a, b, &product) ? product : (a < 0) == (b < 0) ? INT64_MAX : -INT64_MAX;
}

static Range product_range(Range a, Range b) {
    const int64_t corners[] = {saturated_product(a.low, b.low), saturated_product(a.low, b.high),
                               saturated_product(a.high, b.low), saturated_product(a.high, b.high)};
    Range range = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        range = (Range){MIN(range.low, corners[i]), MAX(range.high, corners[i])};
    return range;
}

static int64_t magnitude(Range range) { return MAX(llabs(range.low), llabs(range.high)); }

static Range quotient_range(Range a, Range b) {
    if (b.low < 0) return (Range){-magnitude(a), magnitude(a)};
    int64_t least = MAX(b.low, 1);
    return (Range){MIN(a.low / least, 0), MAX(a.high / least, 0)};
}

static Range remainder_range(Range a, Range b) {
    int64_t most = MAX(magnitude(b) - 1, 0);
    return (Range){MIN(MAX(a.low, -most), 0), MAX(MIN(a.high, most), 0)};
}

static Range bitwise_range(TokenKind operation, Range a, Range b) {
    if (operation == TOKEN_AND && (a.low >= 0 || b.low >= 0))
        return (Range){0, a.low < 0 ? b.high : b.low < 0 ? a.high : MIN(a.high, b.high)};
    int64_t mask = 0;
    while (mask < MAX(a.high, b.high) || ~mask > MIN(a.low, b.low)) mask = mask * 2 + 1;
    return (Range){a.low < 0 || b.low < 0 ? ~mask : 0, mask};
}

static Range result_range(TokenKind operation, Range a, Range b) {
    if (operation == TOKEN_SHL || operation == TOKEN_SHR) b = range_within(b, (Range){0, 31}) ? b : (Range){0, 31};
    switch (operation) {
    case TOKEN_PLUS: return (Range){a.low + b.low, a.high + b.high};
    case TOKEN_MINUS: return (Range){a.low - b.high, a.high - b.low};
    case TOKEN_STAR: return product_range(a, b);
    case TOKEN_DIV: return quotient_range(a, b);
    case TOKEN_MOD: return remainder_range(a, b);
    case TOKEN_SHL: return product_range(a, (Range){INT64_C(1) << b.low, INT64_C(1) << b.high});
    case TOKEN_SHR:
        if (a.low < 0) return b.low ? (Range){0, UINT32_MAX >> b.low} : LONGINT;
        return (Range){a.low >> b.high, a.high >> b.low};
    default: return bitwise_range(operation, a, b);
    }
}

static int64_t fold(TokenKind operation, int64_t a, int64_t b) {
    switch (operation) {
    case TOKEN_PLUS: return a + b;
    case TOKEN_MINUS: return a - b;
    case TOKEN_STAR: return (int64_t)((uint64_t)a * (uint64_t)b);
    case TOKEN_DIV: return a / b;
    case TOKEN_MOD: return a % b;
    case TOKEN_SHL: return (int64_t)((uint64_t)a << (b & 31));
    case TOKEN_SHR: return b & 31 ? (uint32_t)a >> (b & 31) : a;
    case TOKEN_AND: return a & b;
    case TOKEN_OR: return a | b;
    default: return a ^ b;
    }
}

Type *integer_own_type(Checker *checker, const Expr *expr) {
    const BasicTypes *basic = &checker->types;
    bool is_bare = expr->is_untyped && expr->type != basic->byte;
    Range range = is_bare ? expr->range : type_storage_range(expr->type);
    Type *const candidates[] = {basic->shortint, basic->byte, basic->smallint, basic->word, basic->longint};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (range_within(range, type_range(candidates[i]))) return candidates[i];
    return basic->longword;
}

static bool is_byte(const Expr *expr) { return expr->type->size == 1 && expr->type->low >= 0; }

/* The type of `and`, `or` and `xor` where one operand's type holds the other's; otherwise NULL. */
static Type *bitwise_type(Checker *checker, TokenKind operation, const Expr *left, const Expr *right) {
    if (left->is_arithmetic || right->is_arithmetic) return NULL;
    Type *a = integer_own_type(checker, left), *b = integer_own_type(checker, right);
    if (operation == TOKEN_AND && (a == checker->types.longword || b == checker->types.longword))
        return checker->types.longword;
    if (range_within(type_range(b), type_range(a))) return a;
    return range_within(type_range(a), type_range(b)) ? b : NULL;
}

/* The type that the operation itself dictates, or NULL if it gives the true number. */
static Type *dictated_type(Checker *checker, TokenKind operation, const Expr *left, const Expr *right,
                           Switches switches) {
    bool is_literal = left->is_untyped && right->is_untyped;
    if (switches.is_nsp && is_byte(left) && is_byte(right) && operation != TOKEN_STAR && operation != TOKEN_SHL)
        return checker->types.byte;
    if (is_literal) return NULL;
    if (operation == TOKEN_AND || operation == TOKEN_OR || operation == TOKEN_XOR)
        return bitwise_type(checker, operation, left, right);
    if (operation != TOKEN_SHL && operation != TOKEN_SHR) return NULL;
    bool is_signed = left->is_arithmetic ? left->range.low < 0 : integer_own_type(checker, left)->low < 0;
    return is_signed ? checker->types.longint : checker->types.longword;
}

static Type *true_type(Checker *checker, Range range, const Expr *left, const Expr *right) {
    if (range_within(range, LONGINT)) return checker->types.longint;
    if (range.low >= 0) return checker->types.longword;
    return range_within(left->range, LONGINT) && range_within(right->range, LONGINT) ? checker->types.longint
                                                                                     : checker->types.mixed;
}

static Expr *folded(Checker *checker, int64_t value, Type *type, bool is_untyped, Span span) {
    if (type)
        value = value_wrap(value, type->size, type->low < 0);
    else if (value < INT32_MIN || value > LONGWORD.high)
        value = value_wrap(value, 4, value < 0);
    Expr *expr = expr_number(checker, value, span);
    if (type) expr->type = type;
    expr->is_untyped = is_untyped;
    expr->is_arithmetic = !type && !is_untyped;
    expr->is_folded = true;
    return expr;
}

Expr *make_arithmetic(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span, Switches switches) {
    if ((operation == TOKEN_DIV || operation == TOKEN_MOD) && right->kind == EXPR_CONSTANT && !right->value) {
        diag_remedy(report(checker, DIAG_DIVISION_BY_ZERO, right->span, "this divides by zero"),
                    "divide by another number");
        return expr_error(checker, span);
    }
    Type *type = dictated_type(checker, operation, left, right, switches);
    if (left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT)
        return folded(checker, fold(operation, left->value, right->value), type, left->is_untyped && right->is_untyped,
                      span);
    Range range = result_range(operation, left->range, right->range);
    Expr *expr = expr_create(checker, EXPR_BINARY, type ? type : true_type(checker, range, left, right), span);
    expr->range = range_within(range, type_range(expr->type)) ? range : type_range(expr->type);
    expr->operation = operation;
    expr->left = left;
    expr->right = right;
    expr->switches = switches;
    expr->is_arithmetic = !type;
    expr->has_call = left->has_call || right->has_call;
    return expr;
}

Expr *make_integer_unary(Checker *checker, TokenKind operation, Expr *operand, Span span, Switches switches) {
    if (operation == TOKEN_PLUS) {
        operand->is_folded = true;
        return operand->is_untyped || switches.is_nsp
                   ? operand
                   : make_arithmetic(checker, TOKEN_PLUS, operand, expr_number(checker, 0, span), span, switches);
    }
    Expr *constant = expr_number(checker, 0, span);
    if (operation == TOKEN_MINUS) {
        constant->type = checker->types.byte;
        Expr *negative = make_arithmetic(checker, TOKEN_MINUS, constant, operand, span, switches);
        /* -5 counts as a literal, and so must fit where it is passed. 0.5 took -$05 as a sum, which need not. */
        negative->is_folded = operand->is_folded || operand->is_hex;
        return negative;
    }
    bool has_width = !operand->is_arithmetic && (!operand->is_untyped || operand->type == checker->types.byte);
    Type *type = has_width ? integer_own_type(checker, operand) : checker->types.shortint;
    constant = expr_constant(checker, type, type->low < 0 ? -1 : type->high, span);
    constant->is_untyped = operand->is_untyped;
    constant->is_arithmetic = !has_width;
    return make_arithmetic(checker, TOKEN_XOR, operand, constant, span, switches);
}
