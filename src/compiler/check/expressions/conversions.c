/* Changing a value's type: by assignment, and by a cast. */
#include <string.h>

#include "compiler/check/checker.h"
#include "hardware/memory_map.h"

static Expr *wrap(Checker *checker, ExprKind kind, Expr *value, Type *type) {
    Expr *expr = expr_create(checker, kind, type, value->span);
    expr->left = value;
    expr->has_call = value->has_call;
    expr->switches = value->switches;
    return expr;
}

Expr *make_conversion(Checker *checker, Expr *value, Type *type) {
    if (expr_failed(value)) return value;
    if (value->kind == EXPR_CONSTANT) {
        Expr *constant = arena_copy(checker->arena, value, 1, sizeof *value);
        constant->value =
            type->kind == TYPE_BOOLEAN ? value->value != 0 : value_wrap(value->value, type->size, type->low < 0);
        constant->range = (Range){constant->value, constant->value};
        constant->type = type;
        constant->is_untyped = constant->is_arithmetic = false;
        if (type->kind == TYPE_DISTINCT && checker->syntax->is_editing && !checker->at.module->is_library)
            ARRAY_PUSH(checker->arena, &checker->program->notes.distinct_constants,
                       arena_copy(checker->arena, constant, 1, sizeof *constant));
        return constant;
    }
    Expr *expr = wrap(checker, EXPR_CONVERT, value, type);
    if ((type_is_ordinal(value->type) || value->type->kind == TYPE_FIXED) && range_within(value->range, expr->range))
        expr->range = value->range;
    return expr;
}

Expr *make_ordinal_number(Checker *checker, Expr *value) {
    if (value->type->kind == TYPE_INTEGER) return value;
    Expr *number = make_conversion(
        checker, value, value->type->size == 1 && value->type->low >= 0 ? checker->types.byte : checker->types.longint);
    number->is_folded = true;
    number->is_arithmetic = value->type->kind == TYPE_ENUM || value->type->kind == TYPE_BOOLEAN;
    return number;
}

Expr *as_string(Checker *checker, Expr *value) {
    const Type *type = value->type;
    if (type->kind == TYPE_STRING) return value;
    if (type->kind == TYPE_CHAR && value->kind == EXPR_CONSTANT)
        return expr_string(checker, (Bytes){arena_copy(checker->arena, &(uint8_t){(uint8_t)value->value}, 1, 1), 1},
                           value->span);
    if (type_is_pchar(type)) return wrap(checker, EXPR_CONVERT, value, checker->types.string);
    if (type->kind != TYPE_CHAR && !type_is_char_array(type)) return NULL;
    /* An array that counts from 0 ends at its first #0, so a long one is not sure to be cut. */
    if (type->size > STRING_CAPACITY_LIMIT && type->low != 0)
        diag_remedy(warn(checker, value->switches, DIAG_STRING_CUT, value->span,
                         "as a string, this array has only the first %d of its %u characters", STRING_CAPACITY_LIMIT,
                         type->size),
                    "go through it with a loop");
    return wrap(checker, EXPR_CONVERT, value, type_string(checker->arena, &checker->types, type->size));
}

static bool is_literal_text(const Expr *value) {
    return value->kind == EXPR_STRING || (value->kind == EXPR_CONSTANT && value->type->kind == TYPE_CHAR);
}

static Expr *point_to_text(Checker *checker, Expr *value, Type *type) {
    Bytes text = as_string(checker, value)->bytes;
    Type *array_type = type_array_of(checker->arena, (Range){0, (int64_t)text.size}, type->element);
    Expr *chars = constant_of_zeros(checker, array_type, value->span);
    if (chars->symbol->data) memcpy(chars->symbol->data->bytes, text.data, text.size);
    return wrap(checker, EXPR_ADDRESS, chars, type);
}

static uint32_t integer_cost(const Expr *value, const Type *type) {
    Range from = value->kind == EXPR_CONSTANT && value->is_untyped ? value->range : type_range(value->type);
    if (range_within(from, type_range(type))) return 2 * type->size + (type->low >= 0);
    return 20 - type->size;
}

/* An integer prefers any routine that takes integers, and a fraction the smallest type that holds it. */
static uint32_t fixed_cost(const Expr *value, const Type *type) {
    if (value->type->kind == TYPE_INTEGER) return 28 - type->size;
    if (value->kind == EXPR_REAL) return 6 - type->size;
    return value->type->kind != TYPE_FIXED                ? NO_CONVERSION
           : range_within(value->range, type_range(type)) ? type->size
                                                          : 20 - type->size;
}

uint32_t conversion_cost(const Expr *value, const Type *type) {
    const Type *from = value->type;
    if (type_same(from, type) && !value->is_untyped) return 0;
    bool is_nil = value->kind == EXPR_CONSTANT && from->kind == TYPE_POINTER && !value->value;
    bool fits = false;
    switch (type->kind) {
    case TYPE_ERROR: return 0;
    case TYPE_INTEGER: return from->kind == TYPE_INTEGER ? integer_cost(value, type) : NO_CONVERSION;
    case TYPE_FIXED: return fixed_cost(value, type);
    case TYPE_DISTINCT:
        if (value->is_untyped && from->kind == TYPE_INTEGER) return 30;
        /* fall through */
    case TYPE_BOOLEAN:
    case TYPE_CHAR:
    case TYPE_ENUM: fits = from->kind == type->kind && from->base == type->base; break;
    case TYPE_POINTER:
        if (type_is_pchar(type) && is_literal_text(value)) return 30;
        if (value->kind == EXPR_ROUTINE && type->element->kind == TYPE_VOID) return 30;
        fits = from->kind == TYPE_POINTER &&
               (value->kind == EXPR_ADDRESS || from->element->kind == TYPE_VOID || type->element->kind == TYPE_VOID ||
                type_descends(from->element, type->element));
        break;
    case TYPE_ROUTINE: fits = is_nil; break;
    case TYPE_SET: fits = sets_agree(from, type); break;
    case TYPE_STRING:
        return from->kind == TYPE_STRING                                                    ? 1
               : from->kind == TYPE_CHAR || type_is_char_array(from) || type_is_pchar(from) ? 10
                                                                                            : NO_CONVERSION;
    case TYPE_ARRAY:
        return type_is_char_array(type) && (from->kind == TYPE_STRING || from->kind == TYPE_CHAR) ? 20 : NO_CONVERSION;
    case TYPE_RECORD:
        if (type_descends(from, type)) return 1;
        return type_is_any_integer(type) && from->kind == TYPE_INTEGER ? 15 : NO_CONVERSION;
    case TYPE_REAL:
    case TYPE_VOID:
    case TYPE_OPEN_ARRAY: break;
    }
    return fits ? 1 : NO_CONVERSION;
}

/* How to come by a value of one of the library's opaque types. NULL for any other type. */
static const char *remedy_for_opaque(const Type *type) {
    const Attribute *opaque = type->named ? symbol_attribute(type->named, ATTRIBUTE_OPAQUE) : NULL;
    return opaque && opaque->arguments.count > 1 ? (const char *)opaque->arguments.items[1]->string.data : NULL;
}

static const char *remedy_for_mismatch(Checker *checker, const Expr *value, const Type *type) {
    const Type *from = value->type;
    if (remedy_for_opaque(type)) return remedy_for_opaque(type);
    if (type->kind == TYPE_INTEGER && type_has_fraction(from))
        return value->kind == EXPR_BINARY && value->is_arithmetic
                   ? "'/' gives a fraction: write 'div' for a whole quotient"
                   : "make it a whole number with floor(X), round(X) or trunc(X)";
    if (type->kind == TYPE_INTEGER && remedy_for_opaque(from))
        return string_format(checker->arena, "keep it in a variable of type nes.%s", from->name);
    if (type->kind == TYPE_BOOLEAN && value->kind == EXPR_CONSTANT && from->kind == TYPE_INTEGER && value->symbol &&
        value->symbol->module && value->symbol->module->whole)
        return "this is a constant, not a test; for a button, write nes.controller_down(1, nes.button_a)";
    if (type->kind == TYPE_BOOLEAN && from->kind == TYPE_INTEGER)
        return value->kind == EXPR_CONSTANT
                   ? "write 'true' or 'false'"
                   : string_format(checker->arena, "compare it, as in: %s <> 0", source_text(checker, value->span));
    if (type->kind == TYPE_INTEGER && type_is_ordinal(from))
        return string_format(checker->arena, "ord(%s) gives its number", source_text(checker, value->span));
    if (type->kind == TYPE_ENUM && type->base->members.count)
        return string_format(checker->arena, "use one of its members, such as %s",
                             type->base->members.items[0]->name->text);
    if (type_is_ordinal(type) && from->kind == TYPE_INTEGER && type->base->name)
        return string_format(checker->arena, "if the number is meant, cast it: %s(%s)", type->base->name,
                             source_text(checker, value->span));
    if (type->kind == TYPE_CHAR && from->kind == TYPE_STRING) return "a char is one character: take one with S[1]";
    if (type->kind == TYPE_STRING && type_is_number(from)) return "str(X, S) makes a string of a number";
    if (type->kind == from->kind && type->kind == TYPE_RECORD)
        return "declare the record once under 'type', and use that name for both";
    if (type->kind != from->kind && (type->kind == TYPE_ARRAY || from->kind == TYPE_ARRAY))
        return "choose one element, as in A[I]";
    if (type->kind == TYPE_RECORD || from->kind == TYPE_RECORD) return "choose one field, as in R.X";
    return "give a value of the expected type";
}

static Expr *report_mismatch(Checker *checker, const Expr *value, const Type *type, const Symbol *parameter) {
    TypeKind from = value->type->kind;
    DiagKind kind = from == TYPE_ARRAY || type->kind == TYPE_ARRAY     ? DIAG_ARRAY_USAGE
                    : from == TYPE_RECORD || type->kind == TYPE_RECORD ? DIAG_RECORD_USAGE
                                                                       : DIAG_TYPE_MISMATCH;
    bool is_number = from == TYPE_INTEGER && (value->is_untyped || value->is_arithmetic);
    Diag *diag = report(checker, attribute_code(parameter, ATTRIBUTE_MISMATCH, kind), value->span,
                        "expected %s, found %s", describe(checker, type),
                        is_number                    ? "a number"
                        : value->kind == EXPR_STRING ? "a string"
                                                     : describe(checker, value->type));
    if (parameter && !parameter->module->is_library) diag_note(diag, parameter->span, "for this parameter");
    diag_remedy(diag, "%s", remedy_for_mismatch(checker, value, type));
    return expr_error(checker, value->span);
}

static bool constant_fits(Checker *checker, const Expr *value, const Type *type, const Symbol *parameter) {
    if (value->type->base != type->base && type->named && symbol_attribute(type->named, ATTRIBUTE_OPAQUE)) {
        diag_remedy(report(checker, attribute_code(type->named, ATTRIBUTE_OPAQUE, DIAG_TYPE_MISMATCH), value->span,
                           "a number cannot stand for a %s", describe(checker, type)),
                    "%s", remedy_for_opaque(type) ? remedy_for_opaque(type) : "use a value that the library has given");
        return false;
    }
    /* 0.5 refuses `nes.set_tile(40, ...)`, but lets `nes.set_tile($20 + $08, ...)` through, and the routine then
     * ignores it. */
    bool is_lenient =
        parameter && symbol_attribute(parameter, ATTRIBUTE_RANGE) && value->is_folded && value->switches.is_nsp;
    bool is_bit_pattern = value->is_hex && type->low == INT32_MIN;
    if (is_bit_pattern || range_within(value->range, is_lenient ? type_storage_range(type) : type_range(type)))
        return true;
    DiagKind kind =
        attribute_code(parameter, ATTRIBUTE_RANGE, attribute_code(type->named, ATTRIBUTE_RANGE, DIAG_VALUE_RANGE));
    const char *number = describe_value(checker, value->type, value->value, value->is_hex);
    Diag *diag = parameter
                     ? report(checker, kind, value->span, "%s is out of range for '%s'", number, parameter->name->text)
                     : report(checker, kind, value->span, "%s does not fit in %s", number, describe(checker, type));
    diag_remedy(diag, "use a value from %s to %s%s", describe_value(checker, type, type->low, value->is_hex),
                describe_value(checker, type, type->high, value->is_hex),
                kind == DIAG_VALUE_RANGE && type->kind == TYPE_INTEGER && !parameter
                    ? ", a wider type, or a cast to keep the low bits"
                    : "");
    return false;
}

static Expr *convert_set(Checker *checker, Expr *value, Type *type) {
    if (value->kind != EXPR_SET) return value;
    warn_of_lost_members(checker, value);
    for (int member = 0; member <= UINT8_MAX; member++) {
        if (!(value->bytes.data[member / 8] >> member % 8 & 1) || (member >= type->low && member <= type->high))
            continue;
        diag_remedy(report(checker, DIAG_VALUE_RANGE, value->span, "%s cannot hold %s", describe(checker, type),
                           describe_value(checker, type->element, member, false)),
                    "remove that member, or widen the set's type");
        return expr_error(checker, value->span);
    }
    value->type = type;
    return value;
}

static Expr *convert_text(Checker *checker, Expr *value, Type *type) {
    value = as_string(checker, value);
    int64_t capacity = type->kind == TYPE_STRING ? type->high : type->size;
    if (value->kind == EXPR_STRING && value->type->high > capacity)
        diag_remedy(warn(checker, value->switches, DIAG_STRING_CUT, value->span,
                         "only the first %d of these %d characters fit", (int)capacity, (int)value->type->high),
                    "shorten the text, or make its destination longer");
    return type->kind == TYPE_STRING ? value : wrap(checker, EXPR_CONVERT, value, type);
}

/* Whether a longint or longword goes into it. After `shr` a negative number is huge, and only its low bits are meant.
 */
static bool has_long_term(const Expr *value) {
    if (value->kind == EXPR_BINARY)
        return !(value->operation == TOKEN_SHR && value->left->range.low < 0) &&
               (has_long_term(value->left) || has_long_term(value->right));
    return value->kind != EXPR_CONSTANT && !value->is_arithmetic && value->type->size == 4;
}

/* The library's routines get the nearest number that their parameter holds, so that 300 columns do not become 44. */
static bool needs_saturation(const Checker *checker, const Expr *value, const Symbol *parameter) {
    if (!parameter || !parameter->module->is_library || checker->at.module->is_library ||
        parameter->type->kind != TYPE_INTEGER || symbol_attribute(parameter, ATTRIBUTE_WRAPS))
        return false;
    const Type *type = parameter->type;
    Range held = type_storage_range(type);
    /* Places are 16-bit numbers, whose sums wrap as they would in a variable. */
    if (type->size == 2 && type->low < 0 && !has_long_term(value)) return false;
    /* The low byte of these is past the end of such a subrange already. */
    if (type->size == 1 && type->low >= 0 && type->high < UINT8_MAX) held.low = type->high - UINT8_MAX;
    return !range_within(value->range, held);
}

Expr *convert(Checker *checker, Expr *value, Type *type, const Symbol *parameter) {
    if (expr_failed(value) || type->kind == TYPE_ERROR) return expr_error(checker, value->span);
    if (conversion_cost(value, type) == NO_CONVERSION || type->kind == TYPE_OPEN_ARRAY || type->kind == TYPE_VOID)
        return report_mismatch(checker, value, type, parameter);
    if (type->kind == TYPE_FIXED) return convert_to_fixed(checker, value, type);
    if (type->kind == TYPE_SET) return convert_set(checker, value, type);
    if (type->kind == TYPE_STRING || (type->kind == TYPE_ARRAY && value->type->kind != TYPE_ARRAY))
        return convert_text(checker, value, type);
    if (type->kind == TYPE_POINTER && is_literal_text(value)) return point_to_text(checker, value, type);
    if (type->kind == TYPE_POINTER && value->kind == EXPR_ROUTINE) return make_conversion(checker, value, type);
    if (type_is_any_integer(type)) return wrap(checker, EXPR_CONVERT, value, type);
    if (!type_is_ordinal(type)) return value;
    if (value->kind == EXPR_CONSTANT && !constant_fits(checker, value, type, parameter))
        return expr_error(checker, value->span);
    warn_of_wrapping(checker, value, type);
    if (value->type == type && !value->is_untyped && !value->is_arithmetic) return value;
    Expr *expr = make_conversion(checker, value, type);
    expr->is_checked = value->switches.checks_ranges && expr->kind == EXPR_CONVERT &&
                       !range_within(value->range, type_range(type)) &&
                       !(parameter && symbol_attribute(parameter, ATTRIBUTE_RANGE));
    expr->is_saturated = expr->kind == EXPR_CONVERT && !expr->is_checked && needs_saturation(checker, value, parameter);
    return expr;
}

static bool is_number_like(const Type *type) {
    return type_is_ordinal(type) || type->kind == TYPE_POINTER || type->kind == TYPE_ROUTINE;
}

static bool comes_from_pointer(const Expr *number) {
    if (number->kind == EXPR_CONVERT)
        return number->left->type->kind == TYPE_POINTER || comes_from_pointer(number->left);
    return number->kind == EXPR_BINARY && (comes_from_pointer(number->left) || comes_from_pointer(number->right));
}

static bool may_be_register(const Expr *number) {
    return type_is_ordinal(number->type) && number->range.low < REGISTERS_END &&
           number->range.high >= REGISTERS_START && !comes_from_pointer(number);
}

static Expr *cut_string(Checker *checker, Expr *string, Type *type) {
    if (expr_most_characters(string) <= type->high) return string;
    if (string->kind == EXPR_STRING)
        return expr_string(checker, (Bytes){string->bytes.data, (size_t)type->high}, string->span);
    Expr *copy = make_intrinsic(checker, INTRINSIC_COPY, type, string->span);
    expr_add_item(checker, copy, string);
    expr_add_item(checker, copy, expr_number(checker, 1, string->span));
    expr_add_item(checker, copy, expr_number(checker, type->high, string->span));
    return copy;
}

/* For `byte(A + B)` of sets or `TPair(W + 1)`: a value with as many bytes as `type`, or NULL. */
static Expr *as_bits_of(Checker *checker, Expr *value, const Type *type) {
    const BasicTypes *basic = &checker->types;
    Type *number = type->size == 1 ? basic->byte : type->size == 2 ? basic->word : basic->longword;
    if (type->kind == TYPE_STRING || type_has_fraction(type) || type_has_fraction(value->type)) return NULL;
    if (value->type->kind == TYPE_INTEGER && (value->is_untyped || value->is_arithmetic) && number->size == type->size)
        return make_conversion(checker, value, number);
    return value->type->size == type->size && value->type->kind != TYPE_STRING ? value : NULL;
}

Expr *check_cast(Checker *checker, Type *type, const ExprNode *node, Use use) {
    if (node->items.count != 1) {
        diag_remedy(report(checker, DIAG_BAD_CAST, node->span, "a cast takes one value"), "write %s(Value)",
                    source_text(checker, node->left->span));
        return expr_error(checker, node->span);
    }
    bool wants_place = use == USE_TARGET || use == USE_PLACE;
    Expr *value =
        property_as_place(checker, check_use(checker, node->items.items[0], wants_place ? use : USE_VALUE, type));
    if (expr_failed(value)) return value;
    const Type *from = value->type;
    bool can_view = expr_is_place(value) && (from->size == type->size || from->kind == TYPE_VOID ||
                                             type_descends(from, type) || type_descends(type, from));
    if (type->kind == TYPE_FIXED && type_is_number(from) && (!wants_place || from != type))
        return make_conversion(checker, count_256ths(checker, value), type);
    if (type_has_fraction(from) && type_is_ordinal(type))
        return report_mismatch(checker, value, checker->types.longint, NULL);
    if (is_number_like(from) && is_number_like(type) && !(wants_place && can_view)) {
        if (type->kind == TYPE_INTEGER) warn_of_wrapping(checker, value, type);
        if (type->kind == TYPE_POINTER && may_be_register(value) &&
            sources_is_users(checker->diags->sources, node->span))
            checker->program->casts_to_registers = true;
        Expr *cast = make_conversion(checker, value, type);
        cast->is_folded = true;
        cast->symbol = NULL;
        if (type->kind == TYPE_POINTER && type_is_ordinal(from)) note_pointer_from_number(checker, cast, value->range);
        return note_value(checker, cast);
    }
    Expr *string = type->kind == TYPE_STRING ? as_string(checker, value) : NULL;
    if (string) return use == USE_VALUE ? cut_string(checker, string, type) : string;
    if (can_view) return wrap(checker, EXPR_VIEW, value, type);
    if (type_same(from, type)) return value;
    Expr *bits = wants_place ? NULL : as_bits_of(checker, value, type);
    if (bits) return wrap(checker, EXPR_VIEW, bits, type);
    diag_remedy(
        report(checker, DIAG_BAD_CAST, node->span, "%s cannot be cast to %s", describe(checker, from),
               describe(checker, type)),
        type->kind == TYPE_STRING && from->kind == TYPE_INTEGER ? "str(X, S) makes a string of a number"
        : from->kind == TYPE_STRING && type->kind == TYPE_INTEGER
            ? "val(S, X, Fault) reads a number from a string"
            : "a cast changes one ordinal or pointer into another, or views a variable as a type of the same size");
    return expr_error(checker, node->span);
}

Expr *read_any_integer(Checker *checker, Expr *value) {
    if (!type_is_any_integer(value->type)) return value;
    Expr *number = wrap(checker, EXPR_CONVERT, value, checker->types.mixed);
    number->range = type_range(number->type);
    number->is_arithmetic = true;
    return number;
}
