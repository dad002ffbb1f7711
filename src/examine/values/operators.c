/* Pascal's operators, on 64 bits. */
#include <math.h>
#include <string.h>

#include "examine/values/expression.h"

static bool is(const char *text, const char *spelling) { return !strcmp(text, spelling); }

/* These wrap, where signed arithmetic would be undefined. */
static int64_t times(int64_t left, int64_t right) { return (int64_t)((uint64_t)left * (uint64_t)right); }
static int64_t plus(int64_t left, int64_t right) { return (int64_t)((uint64_t)left + (uint64_t)right); }
static int64_t quotient(int64_t left, int64_t right) { return right == -1 ? times(left, -1) : left / right; }

static Value mismatch(const Vantage *view, const char *text, const Value *left, const Value *right) {
    return value_error(view, "'%s' cannot join %s and %s", text, left->type->name, right->type->name);
}

Value apply_unary(const Vantage *view, const char *text, const Value *operand) {
    if (is(text, "@")) {
        int32_t address = value_address(operand, 0);
        if (address < 0) return value_error(view, "'@' needs a variable");
        for (uint32_t i = 1; i < value_size(operand); i++)
            if (value_address(operand, i) != address + (int32_t)i)
                return value_unavailable(NULL,
                                         "it is in an array that the compiler has split, so it has no one address");
        DebugType *pointer = arena_copy(view->arena, &pointer_type, 1, sizeof pointer_type);
        pointer->element = operand->type->kind == DEBUG_OPEN_ARRAY ? operand->type->element : operand->type;
        return value_number(pointer, address);
    }
    if (is(text, "not") && operand->type->kind == DEBUG_BOOLEAN) return value_number(&boolean_type, !operand->number);
    if (is(text, "not") && operand->type->kind == DEBUG_INTEGER) {
        bool is_unsigned = operand->type->low >= 0 && operand->type->size < 8;
        return value_number(&integer_type,
                            ~operand->number & (is_unsigned ? ((int64_t)1 << 8 * operand->type->size) - 1 : -1));
    }
    if (is(text, "not") || !value_is_number(operand))
        return value_error(view, "'%s' cannot take %s", text, operand->type->name);
    if (operand->type->kind == DEBUG_REAL) return value_real(view, value_as_real(operand) * (is(text, "-") ? -1 : 1));
    return value_number(operand->type->kind == DEBUG_FIXED ? &fixed_type : &integer_type,
                        times(operand->number, is(text, "-") ? -1 : 1));
}

static Value compare(const char *text, int order) {
    return value_number(&boolean_type, strchr(text, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL);
}

static int order_of(int64_t left, int64_t right) { return (left > right) - (left < right); }

static Value apply_to_texts(const Vantage *view, const char *text, const Value *left, const Value *right) {
    Bytes first = value_characters(view, left), second = value_characters(view, right);
    if (strchr("<=>", *text)) {
        int order = memcmp(first.data, second.data, MIN(first.size, second.size));
        return compare(text, order ? order : order_of((int64_t)first.size, (int64_t)second.size));
    }
    if (!is(text, "+")) return mismatch(view, text, left, right);
    Text joined = {.arena = view->arena};
    text_append(&joined, first.data, first.size);
    text_append(&joined, second.data, second.size);
    return value_string(view, text_bytes(&joined));
}

static uint8_t set_byte(const Vantage *view, const Value *set, int64_t index) {
    return index < set->type->size ? value_byte(view, set, (uint32_t)index) : 0;
}

static Value apply_to_sets(const Vantage *view, const char *text, const Value *left, const Value *right) {
    uint8_t *bytes = ARENA_ARRAY(view->arena, uint8_t, SET_BYTES);
    bool left_has_more = false, right_has_more = false;
    for (int i = 0; i < SET_BYTES; i++) {
        uint8_t first = set_byte(view, left, i), second = set_byte(view, right, i);
        left_has_more |= first & ~second;
        right_has_more |= second & ~first;
        bytes[i] = is(text, "+") ? first | second : is(text, "*") ? first & second : first & ~second;
    }
    if (is(text, "=") || is(text, "<>"))
        return value_number(&boolean_type, (left_has_more || right_has_more) == is(text, "<>"));
    if (is(text, "<=") || is(text, ">="))
        return value_number(&boolean_type, !(is(text, "<=") ? left_has_more : right_has_more));
    if (!strchr("+-*", *text)) return mismatch(view, text, left, right);
    DebugType *type = arena_copy(view->arena, &set_type, 1, sizeof set_type);
    type->element = left->type->element;
    return value_of_bytes(view, type, (Bytes){bytes, SET_BYTES});
}

static Value apply_to_fractions(const Vantage *view, const char *text, const Value *left, const Value *right) {
    int64_t first = value_as_steps(left), second = value_as_steps(right);
    if (is(text, "+") || is(text, "-"))
        return value_number(&fixed_type, plus(first, times(second, is(text, "-") ? -1 : 1)));
    if (is(text, "*")) return value_number(&fixed_type, times(first, second) / FIXED_STEPS);
    if (!is(text, "/") && !is(text, "mod")) return mismatch(view, text, left, right);
    if (!second) return value_error(view, "division by zero");
    if (is(text, "mod")) return value_number(&fixed_type, second == -1 ? 0 : first % second);
    Value result = value_number(&fixed_type, quotient(times(first, FIXED_STEPS), second));
    if (left->type->kind == DEBUG_INTEGER && right->type->kind == DEBUG_INTEGER &&
        times(result.number, second) != times(first, FIXED_STEPS))
        result.remainder_sign = (first < 0) == (second < 0) ? 1 : -1;
    return result;
}

static Value apply_to_reals(const Vantage *view, const char *text, const Value *left, const Value *right) {
    double first = value_as_real(left), second = value_as_real(right);
    if (strchr("<=>", *text)) return compare(text, (first > second) - (first < second));
    if (is(text, "+") || is(text, "-")) return value_real(view, is(text, "+") ? first + second : first - second);
    if (is(text, "*")) return value_real(view, first * second);
    if (!is(text, "/") && !is(text, "mod")) return mismatch(view, text, left, right);
    if (second == 0) return value_error(view, "division by zero");
    return value_real(view, is(text, "/") ? first / second : fmod(first, second));
}

static Value apply_to_integers(const Vantage *view, const char *text, int64_t left, int64_t right) {
    if ((is(text, "div") || is(text, "mod")) && !right) return value_error(view, "division by zero");
    bool shifts_all_out = right < 0 || right > 63;
    int64_t number = is(text, "+")     ? plus(left, right)
                     : is(text, "-")   ? plus(left, times(right, -1))
                     : is(text, "*")   ? times(left, right)
                     : is(text, "div") ? quotient(left, right)
                     : is(text, "mod") ? plus(left, times(times(quotient(left, right), right), -1))
                     : is(text, "and") ? left & right
                     : is(text, "or")  ? left | right
                     : is(text, "xor") ? left ^ right
                     : shifts_all_out  ? 0
                     : is(text, "shl") ? (int64_t)((uint64_t)left << right)
                                       : (int64_t)((left < 0 ? (uint32_t)left : (uint64_t)left) >> right);
    return value_number(&integer_type, number);
}

/* Two enumerations that differ are a mistake, but a number stands for any ordinal. */
static bool are_comparable(const DebugType *left, const DebugType *right) {
    if (left->kind == DEBUG_REAL || right->kind == DEBUG_REAL) return false;
    if (left->kind == DEBUG_INTEGER || right->kind == DEBUG_INTEGER) return true;
    if (left->kind == DEBUG_ENUM && right->kind == DEBUG_ENUM && left->members.count && right->members.count)
        return left->members.items[0].name == right->members.items[0].name;
    return left->kind == right->kind || left == &pointer_type || right == &pointer_type || left == &boolean_type ||
           right == &boolean_type;
}

Value apply_binary(const Vantage *view, const char *text, const Value *left, const Value *right) {
    DebugTypeKind first = left->type->kind, second = right->type->kind;
    if (is(text, "in")) {
        if (!type_is_debug_ordinal(left->type) || second != DEBUG_SET) return mismatch(view, text, left, right);
        return value_number(&boolean_type,
                            left->number >= 0 && set_byte(view, right, left->number / 8) >> left->number % 8 & 1);
    }
    if (first == DEBUG_SET && second == DEBUG_SET) return apply_to_sets(view, text, left, right);
    if (value_is_text(left) && value_is_text(right)) return apply_to_texts(view, text, left, right);
    bool has_fraction = value_is_number(left) && value_is_number(right) &&
                        (first != DEBUG_INTEGER || second != DEBUG_INTEGER || is(text, "/"));
    /* As in the compiler, a real constant becomes 256ths when it meets a variable. */
    if (has_fraction && left->is_constant && right->is_constant && first != DEBUG_FIXED && second != DEBUG_FIXED)
        return apply_to_reals(view, text, left, right);
    if (strchr("<=>", *text)) {
        if (has_fraction) return compare(text, order_of(value_as_steps(left), value_as_steps(right)));
        if (!type_is_debug_scalar(left->type) || !type_is_debug_scalar(right->type) ||
            !are_comparable(left->type, right->type))
            return mismatch(view, text, left, right);
        return compare(text, order_of(left->number, right->number));
    }
    if (has_fraction) return apply_to_fractions(view, text, left, right);
    if (first == DEBUG_INTEGER && second == DEBUG_INTEGER)
        return apply_to_integers(view, text, left->number, right->number);
    if (first != DEBUG_BOOLEAN || second != DEBUG_BOOLEAN || !(is(text, "and") || is(text, "or") || is(text, "xor")))
        return mismatch(view, text, left, right);
    return value_number(&boolean_type, apply_to_integers(view, text, left->number != 0, right->number != 0).number);
}
