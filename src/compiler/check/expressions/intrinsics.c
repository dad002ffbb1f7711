/* The built-in functions. Most become other expressions here. */
#include <stdlib.h>

#include "compiler/check/checker.h"

static const struct {
    const char *spelling;
    uint8_t fewest, most;
    bool gives_value;
} intrinsics[] = {
#define INTRINSIC(name, spelling, fewest, most, gives_value) {spelling, fewest, most, gives_value},
#include "compiler/check/expressions/intrinsics.def"
#undef INTRINSIC
};

const char *intrinsic_name(Intrinsic intrinsic) { return intrinsics[intrinsic].spelling; }
bool intrinsic_gives_value(Intrinsic intrinsic) { return intrinsics[intrinsic].gives_value; }

void intrinsics_declare(Checker *checker) {
    for (Intrinsic intrinsic = 0; intrinsic < INTRINSIC_COUNT; intrinsic++) {
        Symbol *symbol =
            symbol_create(checker, SYMBOL_INTRINSIC, (Identifier){.name = name_of(checker, intrinsic_name(intrinsic))},
                          checker->types.none);
        symbol->intrinsic = intrinsic;
        scope_add(checker, checker->universe, symbol);
    }
}

bool intrinsic_takes(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span) {
    unsigned fewest = intrinsics[intrinsic].fewest, most = intrinsics[intrinsic].most, count = arguments->count;
    if (count >= fewest && count <= most) return true;
    diag_remedy(
        report_count(checker, DIAG_BUILTIN_ARITY, span, intrinsic_name(intrinsic), (Range){fewest, most}, count),
        count < fewest ? "add what is missing, in parentheses" : "remove what is too much");
    return false;
}

Expr *make_intrinsic(Checker *checker, Intrinsic intrinsic, Type *type, Span span) {
    Expr *expr = expr_create(checker, EXPR_INTRINSIC, type, span);
    expr->intrinsic = intrinsic;
    return expr;
}

static Expr *applied(Checker *checker, Intrinsic intrinsic, Type *type, Expr *operand) {
    Expr *expr = make_intrinsic(checker, intrinsic, type, operand->span);
    expr_add_item(checker, expr, operand);
    return expr;
}

static Expr *with_number(Checker *checker, TokenKind operation, Expr *left, int64_t number) {
    return make_binary(checker, operation, left, expr_number(checker, number, left->span), left->span, (Switches){0});
}

/* A type, or a value of which only the type may matter. */
static Expr *check_unevaluated(Checker *checker, const ExprNode *node) {
    bool was_unevaluated = checker->at.is_unevaluated;
    checker->at.is_unevaluated = true;
    Expr *operand = check_use(checker, node, USE_ANY, NULL);
    checker->at.is_unevaluated = was_unevaluated;
    return require_kind(checker, operand, operand->kind != EXPR_UNIT, "a type or a variable");
}

static bool is_open(const Expr *expr) {
    return expr->kind != EXPR_TYPE && (expr->type->kind == TYPE_OPEN_ARRAY || expr->type->is_open);
}

static Expr *open_high(Checker *checker, Expr *operand) {
    Expr *high = applied(checker, INTRINSIC_HIGH,
                         operand->type->is_open ? checker->types.byte : checker->types.smallint, operand);
    if (!operand->type->is_open) high->range = (Range){-1, INT16_MAX - 1};
    return high;
}

static Expr *check_bound(Checker *checker, Expr *operand, bool is_high) {
    Type *type = operand->type;
    if (is_open(operand) && is_high) return open_high(checker, operand);
    Type *bound = type_is_ordinal(type) || type->kind == TYPE_FIXED ? type
                  : type->kind == TYPE_ARRAY                        ? type->index
                  : type->kind == TYPE_SET                          ? type->element
                                                                    : checker->types.longint;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ROUTINE || type->kind == TYPE_REAL ||
        type->kind == TYPE_RECORD || type->kind == TYPE_VOID)
        return require_kind(checker, operand, false, "an ordinal type, an array, a string or a set");
    int64_t value = is_high ? type->high : type->low;
    return bound->kind == TYPE_INTEGER ? expr_number(checker, value, operand->span)
                                       : expr_constant(checker, bound, value, operand->span);
}

static Expr *check_sizeof(Checker *checker, Expr *operand) {
    if (is_open(operand))
        return with_number(checker, TOKEN_STAR, with_number(checker, TOKEN_PLUS, open_high(checker, operand), 1),
                           operand->type->element->size);
    return expr_number(checker,
                       (operand->type->kind == TYPE_INTEGER ? integer_own_type(checker, operand) : operand->type)->size,
                       operand->span);
}

static Expr *check_length(Checker *checker, const ExprNode *node) {
    uint32_t call_count = checker->program->calls.count;
    Expr *operand = read_property(checker, check_use(checker, node, USE_CALLEE, NULL));
    const Type *type = operand->type;
    if (type->kind == TYPE_OPEN_ARRAY) return with_number(checker, TOKEN_PLUS, open_high(checker, operand), 1);
    if (type->kind == TYPE_ARRAY) return expr_number(checker, type->high - type->low + 1, node->span);
    if (type->kind == TYPE_CHAR && call_count == checker->program->calls.count)
        return expr_number(checker, 1, node->span);
    if (operand->kind == EXPR_STRING) return expr_number(checker, type->high, node->span);
    note_read(checker, operand);
    Expr *string = as_string(checker, operand);
    return applied(checker, INTRINSIC_LENGTH, checker->types.byte,
                   string ? string : require_kind(checker, operand, false, "a string or an array"));
}

static Expr *check_neighbour(Checker *checker, Expr *value, TokenKind operation, Switches switches) {
    /* `for I := 0 to pred(length(S))` must not run for an empty string. */
    bool is_length = value->kind == EXPR_INTRINSIC && value->intrinsic == INTRINSIC_LENGTH;
    Expr *next = with_number(checker, operation, make_ordinal_number(checker, value), 1);
    if (value->type->kind == TYPE_INTEGER && (value->is_arithmetic || value->is_untyped || is_length)) return next;
    Type *type = value->type->kind == TYPE_INTEGER ? integer_own_type(checker, value) : value->type->base;
    if (next->kind == EXPR_CONSTANT && !range_within(next->range, type_range(type))) {
        diag_remedy(report(checker, DIAG_VALUE_RANGE, value->span, "%s has no value %s this one",
                           describe(checker, type), operation == TOKEN_PLUS ? "after" : "before"),
                    "stop at low(T) and high(T)");
        return expr_error(checker, value->span);
    }
    next = make_conversion(checker, next, type);
    next->is_checked = switches.checks_ranges && next->kind == EXPR_CONVERT;
    return next;
}

static Expr *check_halves(Checker *checker, Intrinsic intrinsic, Expr *value) {
    const BasicTypes *basic = &checker->types;
    if (value->is_arithmetic) {
        diag_remedy(report(checker, DIAG_WIDTH_UNKNOWN, value->span,
                           "'%s' depends on its operand's width, and arithmetic has none", intrinsic_name(intrinsic)),
                    "say which with a cast: %s(word(%s))", intrinsic_name(intrinsic),
                    source_text(checker, value->span));
        return expr_error(checker, value->span);
    }
    Type *type = integer_own_type(checker, value);
    if (type == basic->shortint) type = basic->smallint;
    if (type == basic->byte && intrinsic == INTRINSIC_SWAP) type = basic->word;
    int half_bits = (int)type->size * 4;
    Expr *bits = make_conversion(checker, value,
                                 type->size == 1   ? basic->byte
                                 : type->size == 2 ? basic->word
                                                   : basic->longword);
    if (intrinsic == INTRINSIC_SWAP && bits->kind != EXPR_CONSTANT) return applied(checker, intrinsic, type, bits);
    if (intrinsic == INTRINSIC_SWAP)
        return make_conversion(
            checker, expr_number(checker, bits->value << half_bits | bits->value >> half_bits, value->span), type);
    Expr *half = intrinsic == INTRINSIC_HI ? with_number(checker, TOKEN_SHR, bits, half_bits)
                 : type->size == 1         ? with_number(checker, TOKEN_AND, bits, 15)
                                           : bits;
    return make_conversion(checker, half, type->size == 4 ? basic->word : basic->byte);
}

Expr *make_magnitude(Checker *checker, Intrinsic intrinsic, Expr *value) {
    Range range = value->range;
    if (intrinsic == INTRINSIC_ABS && range.low >= 0) return value;
    if (value->kind == EXPR_CONSTANT)
        return intrinsic == INTRINSIC_ABS
                   ? with_number(checker, TOKEN_STAR, value, -1)
                   : make_arithmetic(checker, TOKEN_STAR, value, value, value->span, (Switches){0});
    int64_t most = MAX(llabs(range.low), llabs(range.high));
    if (intrinsic == INTRINSIC_SQR) most = most > UINT16_MAX ? UINT32_MAX : most * most;
    bool is_signed = most <= INT32_MAX || (range.low < 0 && range_within(range, type_range(checker->types.longint)));
    Expr *expr = applied(checker, intrinsic, is_signed ? checker->types.longint : checker->types.longword, value);
    if (most <= expr->type->high) expr->range = (Range){0, most};
    expr->is_arithmetic = true;
    return expr;
}

static Expr *check_signed_shift(Checker *checker, Intrinsic intrinsic, Expr *value, const ExprNodes *arguments) {
    const BasicTypes *basic = &checker->types;
    Type *type = intrinsic == INTRINSIC_SAR_SHORTINT   ? basic->shortint
                 : intrinsic == INTRINSIC_SAR_SMALLINT ? basic->smallint
                                                       : basic->longint;
    Expr *count =
        arguments->count > 1 ? check_integer(checker, arguments->items[1]) : expr_number(checker, 1, value->span);
    count = make_conversion(checker, with_number(checker, TOKEN_AND, count, type->size * 8 - 1), basic->byte);
    value = make_conversion(checker, value, type);
    if (value->kind == EXPR_CONSTANT && count->kind == EXPR_CONSTANT)
        return expr_constant(checker, type, value->value >> count->value, value->span);
    Expr *expr = applied(checker, intrinsic, type, value);
    expr_add_item(checker, expr, count);
    return expr;
}

static Expr *check_integer_function(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments) {
    bool takes_fraction = intrinsic == INTRINSIC_ABS || intrinsic == INTRINSIC_SQR;
    Expr *value = (takes_fraction ? check_any_number : check_integer)(checker, arguments->items[0]);
    if (expr_failed(value)) return value;
    if (type_has_fraction(value->type)) return make_fraction_function(checker, intrinsic, value);
    switch (intrinsic) {
    case INTRINSIC_CHR:
        return make_conversion(checker, convert(checker, value, checker->types.byte, NULL), checker->types.character);
    case INTRINSIC_ODD: return with_number(checker, TOKEN_NOT_EQUAL, with_number(checker, TOKEN_AND, value, 1), 0);
    case INTRINSIC_ABS:
    case INTRINSIC_SQR: return make_magnitude(checker, intrinsic, value);
    case INTRINSIC_LO:
    case INTRINSIC_HI:
    case INTRINSIC_SWAP: return check_halves(checker, intrinsic, value);
    default: return check_signed_shift(checker, intrinsic, value, arguments);
    }
}

static Expr *check_string_function(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span,
                                   Switches switches) {
    Expr *first = check_string(checker, arguments->items[0]);
    if (intrinsic == INTRINSIC_CONCAT) {
        for (uint32_t i = 1; i < arguments->count; i++)
            first = make_binary(checker, TOKEN_PLUS, first, check_string(checker, arguments->items[i]), span, switches);
        return first;
    }
    bool is_copy = intrinsic == INTRINSIC_COPY;
    Expr *expr = applied(checker, intrinsic,
                         is_copy ? type_string(checker->arena, &checker->types, expr_most_characters(first))
                                 : checker->types.byte,
                         first);
    expr_add_item(checker, expr, (is_copy ? check_integer : check_string)(checker, arguments->items[1]));
    expr_add_item(checker, expr,
                  arguments->count > 2 ? check_integer(checker, arguments->items[2])
                                       : expr_number(checker, is_copy ? STRING_CAPACITY_LIMIT : 1, span));
    return expr;
}

static Expr *check_type_function(Checker *checker, Intrinsic intrinsic, const ExprNode *node) {
    Expr *operand = check_unevaluated(checker, node);
    if (expr_failed(operand)) return expr_error(checker, node->span);
    if (intrinsic == INTRINSIC_SIZEOF) return check_sizeof(checker, operand);
    if (intrinsic != INTRINSIC_DEFAULT && operand->type->is_long && operand->kind != EXPR_TYPE)
        return intrinsic == INTRINSIC_HIGH ? check_length(checker, node) : expr_number(checker, 1, node->span);
    if (intrinsic != INTRINSIC_DEFAULT) return check_bound(checker, operand, intrinsic == INTRINSIC_HIGH);
    if (operand->kind != EXPR_TYPE) return require_kind(checker, operand, false, "a type");
    if (type_is_scalar(operand->type) && operand->type->kind != TYPE_SET)
        return expr_constant(checker, operand->type, 0, node->span);
    return constant_of_zeros(checker, operand->type, node->span);
}

static Expr *check_ordinal_function(Checker *checker, Intrinsic intrinsic, const ExprNode *node, Switches switches) {
    Expr *value = check_value(checker, node);
    value = require_kind(checker, value, type_is_ordinal(value->type),
                         "a number, a character, a boolean or a member of an enumeration");
    if (expr_failed(value)) return value;
    if (intrinsic == INTRINSIC_ORD) return make_ordinal_number(checker, value);
    return check_neighbour(checker, value, intrinsic == INTRINSIC_SUCC ? TOKEN_PLUS : TOKEN_MINUS, switches);
}

static Expr *check_assigned(Checker *checker, const ExprNode *node, Switches switches) {
    Expr *value = check_value(checker, node);
    value = require_kind(checker, value, value->type->kind == TYPE_POINTER || value->type->kind == TYPE_ROUTINE,
                         "a pointer or a procedure variable");
    return make_binary(checker, TOKEN_NOT_EQUAL, value, expr_constant(checker, checker->types.pointer, 0, node->span),
                       node->span, switches);
}

Expr *check_intrinsic(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span, Switches switches) {
    if (!intrinsic_takes(checker, intrinsic, arguments, span)) return expr_error(checker, span);
    if (intrinsic >= INTRINSIC_TRUNC && intrinsic <= INTRINSIC_PI)
        return check_fraction_function(checker, intrinsic, arguments, span);
    switch (intrinsic) {
    case INTRINSIC_ORD:
    case INTRINSIC_SUCC:
    case INTRINSIC_PRED: return check_ordinal_function(checker, intrinsic, arguments->items[0], switches);
    case INTRINSIC_LOW:
    case INTRINSIC_HIGH:
    case INTRINSIC_SIZEOF:
    case INTRINSIC_DEFAULT: return check_type_function(checker, intrinsic, arguments->items[0]);
    case INTRINSIC_LENGTH: return check_length(checker, arguments->items[0]);
    case INTRINSIC_COPY:
    case INTRINSIC_CONCAT:
    case INTRINSIC_POS: return check_string_function(checker, intrinsic, arguments, span, switches);
    case INTRINSIC_ASSIGNED: return check_assigned(checker, arguments->items[0], switches);
    case INTRINSIC_ADDR: {
        Expr *address = check_address(checker, arguments->items[0], span);
        return address->kind == EXPR_ROUTINE ? take_routine_address(checker, address, NULL) : address;
    }
    default: return check_integer_function(checker, intrinsic, arguments);
    }
}
