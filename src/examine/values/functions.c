/* The language's functions, as an expression can use them. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "examine/values/expression.h"

static bool is(const char *text, const char *spelling) { return !strcasecmp(text, spelling); }
static Value whole(int64_t number) { return value_number(&integer_type, number); }

/* Each of these gives a value with neither a type nor an error for a function that is not its own. */

static Value apply_to_number(const Vantage *view, const char *name, const Value *number) {
    double real = value_as_real(number);
    if (is(name, "abs")) return apply_unary(view, real < 0 ? "-" : "+", number);
    if (is(name, "sqr")) return apply_binary(view, "*", number, number);
    if (is(name, "sign")) return whole((real > 0) - (real < 0));
    double exact = real + 0.5 * number->remainder_sign / FIXED_STEPS;
    bool is_integer = true;
    if (is(name, "floor"))
        real = floor(exact);
    else if (is(name, "ceil"))
        real = ceil(exact);
    else if (is(name, "trunc"))
        real = trunc(real);
    else if (is(name, "round"))
        real = nearbyint(exact);
    else
        is_integer = false;
    if (!is_integer && !is(name, "int") && !is(name, "frac") && !is(name, "sqrt")) return (Value){0};
    if (!is_integer) real = is(name, "int") ? trunc(real) : is(name, "frac") ? real - trunc(real) : sqrt(real);
    if (!(fabs(real) < 0x1p53)) return value_error(view, "this has no value, or one that is too large");
    if (is_integer) return whole((int64_t)real);
    if (number->is_constant && number->type->kind != DEBUG_FIXED) return value_real(view, real);
    return value_number(&fixed_type, (int64_t)(real * FIXED_STEPS));
}

static Value apply_to_ordinal(const char *name, const Value *ordinal) {
    int64_t number = ordinal->number;
    if (is(name, "ord")) return whole(number);
    if (is(name, "chr")) return value_number(&char_type, number & 0xFF);
    if (is(name, "odd")) return value_number(&boolean_type, number & 1);
    if (is(name, "lo") || is(name, "hi")) {
        int bits = ordinal->type->size == 4 ? 16 : ordinal->type->size == 1 ? 4 : 8;
        return whole((int64_t)((uint64_t)number >> (is(name, "hi") ? bits : 0) & ((1u << bits) - 1)));
    }
    if (is(name, "succ") || is(name, "pred"))
        return value_number(ordinal->type, (int64_t)((uint64_t)number + (is(name, "succ") ? 1 : UINT64_MAX)));
    return (Value){0};
}

static bool is_below(const Vantage *view, const Value *left, const Value *right) {
    return apply_binary(view, "<", left, right).number;
}

static Value apply_to_numbers(const Vantage *view, const char *name, const Value *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!value_is_number(&numbers[i])) return (Value){0};
    if (count == 1) return apply_to_number(view, name, numbers);
    if (count == 2 && (is(name, "min") || is(name, "max")))
        return apply_unary(view, "+", &numbers[is_below(view, &numbers[0], &numbers[1]) == is(name, "max")]);
    if (count == 2 && numbers[0].type->kind == DEBUG_INTEGER && numbers[1].type->kind == DEBUG_INTEGER) {
        int64_t number = numbers[0].number, places = numbers[1].number;
        if (is(name, "sarshortint")) return whole((int8_t)number >> (places & 7));
        if (is(name, "sarsmallint")) return whole((int16_t)number >> (places & 15));
        if (is(name, "sarlongint")) return whole((int32_t)number >> (places & 31));
    }
    if (count != 3) return (Value){0};
    int nearest = is_below(view, &numbers[0], &numbers[1]) ? 1 : is_below(view, &numbers[2], &numbers[0]) ? 2 : 0;
    if (is(name, "InRange")) return value_number(&boolean_type, !nearest);
    return is(name, "EnsureRange") || is(name, "clamp") ? apply_unary(view, "+", &numbers[nearest]) : (Value){0};
}

static Value apply_to_text(const Vantage *view, const char *name, const Value *arguments, uint32_t count) {
    Bytes text = value_characters(view, arguments);
    if (count == 1 && is(name, "upcase")) {
        uint8_t *raised = ARENA_ARRAY(view->arena, uint8_t, text.size + 1);
        for (size_t i = 0; i < text.size; i++)
            raised[i] = text.data[i] >= 'a' && text.data[i] <= 'z' ? (uint8_t)(text.data[i] - 'a' + 'A') : text.data[i];
        return arguments->type->kind == DEBUG_CHAR ? value_number(&char_type, *raised)
                                                   : value_string(view, (Bytes){raised, text.size});
    }
    if (count == 2 && is(name, "pos") && value_is_text(&arguments[1])) {
        Bytes within = value_characters(view, &arguments[1]);
        for (size_t at = 0; text.size && at + text.size <= within.size; at++)
            if (!memcmp(within.data + at, text.data, text.size)) return whole((int64_t)at + 1);
        return whole(0);
    }
    if (count != 3 || !is(name, "copy") || arguments[1].type->kind != DEBUG_INTEGER ||
        arguments[2].type->kind != DEBUG_INTEGER)
        return (Value){0};
    int64_t size = (int64_t)text.size, first = MIN(MAX(arguments[1].number, 1) - 1, size);
    return value_string(view, (Bytes){text.data + first, (size_t)MIN(MAX(arguments[2].number, 0), size - first)});
}

Value apply_function(const Vantage *view, const char *name, const Value *arguments, uint32_t count) {
    Value result = apply_to_numbers(view, name, arguments, count);
    if (result.type || result.error) return result;
    if (count == 1 && type_is_debug_ordinal(arguments->type)) result = apply_to_ordinal(name, arguments);
    if (!result.type && count && value_is_text(arguments)) result = apply_to_text(view, name, arguments, count);
    if (result.type) return result;
    if (count == 1 && is(name, "assigned") &&
        (arguments->type->kind == DEBUG_POINTER || arguments->type->kind == DEBUG_ROUTINE))
        return value_number(&boolean_type, arguments->number != 0);
    Text types = {.arena = view->arena};
    for (uint32_t i = 0; i < count; i++) text_printf(&types, "%s%s", i ? ", " : "", arguments[i].type->name);
    return value_error(view, "%s(%s) is not one of the functions that can be used here", name, text_string(&types));
}
