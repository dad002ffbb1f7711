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
                                        {DEBUG_INTEGER, "smallint", 2, INT16_MIN, INT16_MAX, .is_hex = false},
                                        {DEBUG_INTEGER, "cardinal", 4, 0, UINT32_MAX, .is_hex = false},
                                        {DEBUG_FIXED, "fixed", 3, -0x800000, 0x7FFFFF, .is_hex = false},
                                        {DEBUG_FIXED, "shortfixed", 2, INT16_MIN, INT16_MAX, .is_hex = false},
                                        {DEBUG_CHAR, "char", 1, 0, UINT8_MAX, .is_hex = false},
                                        {DEBUG_BOOLEAN, "boolean", 1, 0, 1, .is_hex = false}};

static bool is(const char *text, const char *spelling) { return !strcasecmp(text, spelling); }

static Value as_constant(Value value, bool is_constant) {
    value.is_constant = is_constant;
    return value;
}

/* The program's own names come first, as in Pascal. */
static Value evaluate_name(const Vantage *view, const char *text, bool *is_type) {
    Value value = value_named(view, NULL, text, is_type);
    if (!value.error || (value.is_unavailable && value.type)) return value;
    if (is(text, "true") || is(text, "false")) return value_number(&boolean_type, is(text, "true"));
    if (is(text, "nil")) return value_number(&pointer_type, 0);
    if (is(text, "maxint")) return as_constant(value_number(&integer_type, INT16_MAX), true);
    if (is(text, "Mem")) return value_at(view, &memory_type, (Place){0}, NULL);
    if (is(text, "Frame") && !value.is_unavailable) return value_number(&integer_type, console_frames(view->console));
    for (size_t i = 0; i < COUNT_OF(basic_types); i++) {
        if (!is(text, basic_types[i].name)) continue;
        *is_type = true;
        return value_number(&basic_types[i], 0);
    }
    return value;
}

static Value evaluate_value_or_type(const Vantage *view, const Term *term, bool *is_type);

static Value evaluate_field(const Vantage *view, const Term *term, bool *is_type) {
    Value whole = evaluate_value_or_type(view, term->left, is_type), member;
    if (whole.error && term->left->kind == TERM_NAME && vantage_has_unit(view, term->left->text))
        return value_named(view, term->left->text, term->text, is_type);
    if (!whole.error && !*is_type && whole.type->kind == DEBUG_POINTER) whole = value_target(view, &whole);
    if (!whole.error && value_member(view, &whole, term->text, &member, is_type)) return member;
    *is_type = false;
    return whole.error ? whole : value_error(view, "%s has no field called '%s'", whole.type->name, term->text);
}

static Value evaluate_value_or_type(const Vantage *view, const Term *term, bool *is_type) {
    *is_type = false;
    if (term->kind == TERM_NAME) return evaluate_name(view, term->text, is_type);
    return term->kind == TERM_FIELD ? evaluate_field(view, term, is_type) : expression_evaluate(view, term);
}

/* Keeps the low bytes. */
static Value cast(const Vantage *view, const DebugType *type, const Value *operand) {
    bool has_fraction = value_is_number(operand) && operand->type->kind != DEBUG_INTEGER;
    if (has_fraction && type->kind == DEBUG_INTEGER)
        return value_error(view, "a fraction becomes an integer by floor, ceil, trunc or round");
    if (!type_is_debug_scalar(type) || !type_is_debug_scalar(operand->type) ||
        (type->kind == DEBUG_FIXED ? !value_is_number(operand) : has_fraction))
        return value_error(view, "%s cannot be cast to %s", operand->type->name, type->name);
    uint64_t number = (uint64_t)(type->kind == DEBUG_FIXED ? value_as_steps(operand) : operand->number);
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
    if (!is(name, "length") && type->kind == DEBUG_FIXED) return value_number(type, is(name, "low") ? low : high);
    if (is(name, "length") || !(is_array || type->kind == DEBUG_STRING || type_is_debug_ordinal(type)))
        return value_error(view, "'%s' cannot take %s", name, type->name);
    const DebugType *result = type_is_debug_ordinal(type)                         ? type
                              : type->index && type->index->kind != DEBUG_INTEGER ? type->index
                                                                                  : &integer_type;
    return value_number(result, is(name, "low") ? low : high);
}

static Value evaluate_call(const Vantage *view, const Term *term) {
    bool is_cast, is_type = false, is_constant = true;
    Value callee = evaluate_value_or_type(view, term->left, &is_cast), arguments[MOST_FUNCTION_ARGUMENTS];
    if (callee.is_code) return callee;
    const char *name = term->left->kind == TERM_NAME || term->left->kind == TERM_FIELD ? term->left->text : "(";
    bool asks_about_type =
        !is_cast && (is(name, "sizeof") || is(name, "length") || is(name, "low") || is(name, "high"));
    uint32_t count = 0;
    for (; term && term->right; term = term->next, count++) {
        if (count == (is_cast || asks_about_type ? 1 : MOST_FUNCTION_ARGUMENTS))
            return value_error(view, "'%s' has too many arguments", name);
        arguments[count] = evaluate_value_or_type(view, term->right, &is_type);
        if (arguments[count].error) return arguments[count];
        if (is_type && !asks_about_type) return value_error(view, "'%s' needs a value, not a type", name);
        is_constant &= arguments[count].is_constant;
    }
    if (count && asks_about_type) return ask_about_type(view, name, arguments, is_type);
    return as_constant(count && is_cast ? cast(view, callee.type, arguments)
                                        : apply_function(view, name, arguments, count),
                       is_constant);
}

/* `@Jump`, to compare with a procedure variable or to put in one. */
static Value evaluate_routine(const Vantage *view, const Term *name) {
    static const DebugType routine_type = {DEBUG_ROUTINE, "procedure", 2, 0, UINT16_MAX, .is_hex = false};
    ARRAY_FOR (routine, &view->symbols->routines)
        if (name->text && is(routine->name, name->text)) return value_number(&routine_type, routine->value);
    return value_error(view, "the program never puts that routine in a variable");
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
    return value_string(view, (Bytes){(const uint8_t *)term->text, (size_t)term->number});
}

static Value evaluate_operation(const Vantage *view, const Term *term) {
    Value left = expression_evaluate(view, term->left);
    if (left.is_code && term->kind == TERM_UNARY && is(term->text, "@")) return evaluate_routine(view, term->left);
    if (left.error) return left;
    if (term->kind == TERM_TARGET) return value_target(view, &left);
    if (term->kind == TERM_UNARY) return as_constant(apply_unary(view, term->text, &left), left.is_constant);
    /* As in `(P <> nil) and (P^.X > 0)`. */
    if (term->kind == TERM_BINARY && left.type->kind == DEBUG_BOOLEAN && is(term->text, left.number ? "or" : "and"))
        return value_number(&boolean_type, left.number != 0);
    Value right = expression_evaluate(view, term->right);
    if (right.error) return right;
    if (term->kind == TERM_BINARY)
        return as_constant(apply_binary(view, term->text, &left, &right), left.is_constant && right.is_constant);
    if (!type_is_debug_ordinal(right.type)) return value_error(view, "an index cannot be %s", right.type->name);
    return value_element(view, &left, right.number);
}

Value expression_evaluate(const Vantage *view, const Term *term) {
    bool is_type;
    Value value;
    switch (term->kind) {
    case TERM_NUMBER: return as_constant(value_number(&integer_type, term->number), true);
    case TERM_REAL: return as_constant(value_real(view, term->real), true);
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

static bool is_plain_constant(const Vantage *view, const Term *term) {
    if (term->kind == TERM_NAME) return expression_evaluate(view, term).place.bytes;
    return term->kind == TERM_NUMBER || term->kind == TERM_STRING ||
           (term->kind == TERM_UNARY && is_plain_constant(view, term->left));
}

bool expression_is_fixed_place(const Vantage *view, const char *text) {
    const char *error;
    const Term *term = expression_parse(view->arena, text, &error);
    for (; term && (term->kind == TERM_FIELD || (term->kind == TERM_INDEX && is_plain_constant(view, term->right)));
         term = term->left) {
        Value whole = expression_evaluate(view, term->left);
        if (!whole.error && whole.type->kind == DEBUG_POINTER) return false;
    }
    return term && term->kind == TERM_NAME;
}
