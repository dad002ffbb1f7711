/* From a parsed expression to its value. */
#include <string.h>
#include <strings.h>

#include "examine/values/expression.h"

static const DebugType basic_types[] = {{DEBUG_INTEGER, "byte", 1, 0, UINT8_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "shortint", 1, INT8_MIN, INT8_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "word", 2, 0, UINT16_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "integer", 2, INT16_MIN, INT16_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "longword", 4, 0, UINT32_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "longint", 4, INT32_MIN, INT32_MAX, .is_hex = false},
                                        {DEBUG_CHAR, "char", 1, 0, UINT8_MAX, .is_hex = false},
                                        {DEBUG_BOOLEAN, "boolean", 1, 0, 1, .is_hex = false}};

static bool is(const char *text, const char *spelling) { return !strcasecmp(text, spelling); }

/* The program's own names come first, as in Pascal. */
static Value evaluate_name(const Vantage *view, const char *text, bool *is_type) {
    Value value = value_named(view, NULL, text, is_type);
    if (!value.error || (value.is_unavailable && value.type)) return value;
    if (is(text, "true") || is(text, "false")) return value_number(&boolean_type, is(text, "true"));
    if (is(text, "nil")) return value_number(&pointer_type, 0);
    if (is(text, "Mem")) return value_at(view, &memory_type, (Place){0}, NULL);
    if (is(text, "Frame") && !value.is_unavailable) return value_number(&integer_type, console_frames(view->console));
    for (size_t i = 0; i < COUNT_OF(basic_types); i++) {
        if (!is(text, basic_types[i].name)) continue;
        *is_type = true;
        return value_number(&basic_types[i], 0);
    }
    return value;
}

static Value evaluate_field(const Vantage *view, const Term *term, bool *is_type) {
    Value record = expression_evaluate(view, term->left);
    if (record.error && term->left->kind == TERM_NAME && vantage_has_unit(view, term->left->text))
        return value_named(view, term->left->text, term->text, is_type);
    if (!record.error && record.type->kind == DEBUG_POINTER) record = value_target(view, &record);
    if (record.error) return record;
    const DebugField *field = field_named(record.type, term->text);
    if (field) return value_field(view, &record, field);
    return value_error(view, "%s has no field called '%s'", record.type->name, term->text);
}

static Value evaluate_value_or_type(const Vantage *view, const Term *term, bool *is_type) {
    *is_type = false;
    if (term->kind == TERM_NAME) return evaluate_name(view, term->text, is_type);
    return term->kind == TERM_FIELD ? evaluate_field(view, term, is_type) : expression_evaluate(view, term);
}

/* Keeps the low bytes. */
static Value cast(const Vantage *view, const DebugType *type, const Value *operand) {
    if (!type_is_debug_scalar(type) || !type_is_debug_scalar(operand->type) || operand->type->kind == DEBUG_FIXED)
        return value_error(view, "%s cannot be cast to %s", operand->type->name, type->name);
    uint64_t number = (uint64_t)operand->number * (type->kind == DEBUG_FIXED ? FIXED_STEPS : 1);
    uint8_t bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(number >> 8 * i);
    return value_number(type, value_of_bytes(view, type, (Bytes){bytes, sizeof bytes}).number);
}

static Value ask_about_type(const Vantage *view, const char *name, const Value *operand, bool is_type) {
    const DebugType *type = operand->type;
    bool is_array = type->kind == DEBUG_ARRAY || type->kind == DEBUG_OPEN_ARRAY;
    int64_t low = type->kind == DEBUG_OPEN_ARRAY ? 0 : type->low,
            high = operand->has_place && !type_is_debug_scalar(type) ? operand->high : type->high;
    if (is(name, "sizeof")) return value_number(&integer_type, is_type ? type->size : value_size(operand));
    if (is(name, "length") && type->kind == DEBUG_STRING && !is_type)
        return value_number(&integer_type, value_byte(view, operand, 0));
    if (is(name, "length") && is_array) return value_number(&integer_type, high - low + 1);
    if (is(name, "length") || !(is_array || type->kind == DEBUG_STRING || type_is_debug_ordinal(type)))
        return value_error(view, "'%s' cannot take %s", name, type->name);
    const DebugType *result = type_is_debug_ordinal(type)                         ? type
                              : type->index && type->index->kind != DEBUG_INTEGER ? type->index
                                                                                  : &integer_type;
    return value_number(result, is(name, "low") ? low : high);
}

static Value apply_function(const Vantage *view, const char *name, const Value *operand) {
    const DebugType *type = operand->type;
    int64_t number = operand->number;
    if (type->kind == DEBUG_FIXED || type->kind == DEBUG_INTEGER) {
        int64_t unit = type->kind == DEBUG_FIXED ? FIXED_STEPS : 1, whole = number / unit, rest = number % unit,
                twice = rest < 0 ? -2 * rest : 2 * rest;
        if (is(name, "abs")) return apply_unary(view, number < 0 ? "-" : "+", operand);
        if (is(name, "trunc")) return value_number(&integer_type, whole);
        /* A half goes to the even neighbour. */
        if (is(name, "round"))
            return value_number(&integer_type,
                                whole + (twice > unit || (twice == unit && whole % 2)) * (rest < 0 ? -1 : 1));
    }
    if (type_is_debug_ordinal(type)) {
        if (is(name, "ord")) return value_number(&integer_type, number);
        if (is(name, "chr")) return value_number(&char_type, number & 0xFF);
        if (is(name, "odd")) return value_number(&boolean_type, number & 1);
        if (is(name, "lo") || is(name, "hi")) {
            int bits = type->size == 4 ? 16 : type->size == 1 ? 4 : 8;
            return value_number(&integer_type,
                                (int64_t)((uint64_t)number >> (is(name, "hi") ? bits : 0) & ((1u << bits) - 1)));
        }
        if (is(name, "succ") || is(name, "pred"))
            return value_number(type, (int64_t)((uint64_t)number + (is(name, "succ") ? 1 : UINT64_MAX)));
    }
    return value_error(view, "'%s' is not one of the functions that can be used here, or cannot take %s", name,
                       type->name);
}

static Value evaluate_call(const Vantage *view, const Term *term) {
    bool is_cast, is_type;
    Value callee = evaluate_value_or_type(view, term->left, &is_cast),
          operand = evaluate_value_or_type(view, term->right, &is_type);
    if (operand.error) return operand;
    const char *name = term->left->kind == TERM_NAME || term->left->kind == TERM_FIELD ? term->left->text : "(";
    if (!is_cast && (is(name, "sizeof") || is(name, "length") || is(name, "low") || is(name, "high")))
        return ask_about_type(view, name, &operand, is_type);
    if (is_type) return value_error(view, "'%s' needs a value, not a type", name);
    return is_cast ? cast(view, callee.type, &operand) : apply_function(view, name, &operand);
}

static Value evaluate_set(const Vantage *view, const Term *term) {
    uint8_t *bytes = ARENA_ARRAY(view->arena, uint8_t, SET_BYTES);
    DebugType *type = arena_copy(view->arena, &set_type, 1, sizeof set_type);
    for (; term->left; term = term->next) {
        Value first = expression_evaluate(view, term->left),
              last = term->right ? expression_evaluate(view, term->right) : first;
        if (first.error || last.error) return first.error ? first : last;
        if (!type_is_debug_ordinal(first.type) || !type_is_debug_ordinal(last.type) || first.number < 0 ||
            last.number > UINT8_MAX)
            return value_error(view, "a set's members are ordinals from 0 to 255");
        type->element = first.type;
        for (int64_t member = first.number; member <= last.number; member++)
            bytes[member / 8] |= (uint8_t)(1 << member % 8);
    }
    return value_of_bytes(view, type, (Bytes){bytes, SET_BYTES});
}

static Value evaluate_string(const Vantage *view, const Term *term) {
    if (term->number == 1) return value_number(&char_type, (uint8_t)*term->text);
    uint8_t *bytes = ARENA_ARRAY(view->arena, uint8_t, string_type.size);
    bytes[0] = (uint8_t)term->number;
    memcpy(bytes + 1, term->text, (size_t)term->number);
    return value_of_bytes(view, &string_type, (Bytes){bytes, string_type.size});
}

static Value evaluate_operation(const Vantage *view, const Term *term) {
    Value left = expression_evaluate(view, term->left);
    if (left.error) return left;
    if (term->kind == TERM_TARGET) return value_target(view, &left);
    if (term->kind == TERM_UNARY) return apply_unary(view, term->text, &left);
    /* As in `(P <> nil) and (P^.X > 0)`. */
    if (term->kind == TERM_BINARY && left.type->kind == DEBUG_BOOLEAN && is(term->text, left.number ? "or" : "and"))
        return value_number(&boolean_type, left.number != 0);
    Value right = expression_evaluate(view, term->right);
    if (right.error) return right;
    if (term->kind == TERM_BINARY) return apply_binary(view, term->text, &left, &right);
    if (!type_is_debug_ordinal(right.type)) return value_error(view, "an index cannot be %s", right.type->name);
    return value_element(view, &left, right.number);
}

Value expression_evaluate(const Vantage *view, const Term *term) {
    bool is_type;
    Value value;
    switch (term->kind) {
    case TERM_NUMBER: return value_number(&integer_type, term->number);
    case TERM_FRACTION: return value_number(&fixed_type, term->number);
    case TERM_STRING: return evaluate_string(view, term);
    case TERM_SET: return evaluate_set(view, term);
    case TERM_CALL: return evaluate_call(view, term);
    case TERM_NAME:
    case TERM_FIELD:
        value = evaluate_value_or_type(view, term, &is_type);
        return is_type ? value_error(view, "'%s' is a type, not a value", term->text) : value;
    case TERM_INDEX:
    case TERM_TARGET:
    case TERM_UNARY:
    case TERM_BINARY: break;
    }
    return evaluate_operation(view, term);
}

Value expression_value(const Vantage *view, const char *text) {
    const char *error;
    const Term *term = expression_parse(view->arena, text, &error);
    return term ? expression_evaluate(view, term) : (Value){.error = error};
}

Value expression_test(const Vantage *view, const Term *term) {
    Value value = expression_evaluate(view, term);
    if (value.error || value.type->kind == DEBUG_BOOLEAN) return value;
    return value_error(view, "a condition must be true or false, and this is %s", value.type->name);
}

static bool is_constant(const Vantage *view, const Term *term) {
    if (term->kind == TERM_NAME) return expression_evaluate(view, term).place.bytes;
    return term->kind == TERM_NUMBER || term->kind == TERM_STRING ||
           (term->kind == TERM_UNARY && is_constant(view, term->left));
}

bool expression_is_fixed_place(const Vantage *view, const char *text) {
    const char *error;
    const Term *term = expression_parse(view->arena, text, &error);
    for (; term && (term->kind == TERM_FIELD || (term->kind == TERM_INDEX && is_constant(view, term->right)));
         term = term->left) {
        Value whole = expression_evaluate(view, term->left);
        if (!whole.error && whole.type->kind == DEBUG_POINTER) return false;
    }
    return term && term->kind == TERM_NAME;
}
