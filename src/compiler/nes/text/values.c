/* How much room each place of a script needs, from the values that the program gives it. */
#include "compiler/nes/text/text.h"

enum { LONGEST_STRING = 32, PASSAGE_BYTES = 2, MOST_NESTING = 2 };

static uint32_t numerals_of(int64_t number) {
    uint32_t count = 1 + (number < 0);
    for (; number / 10; number /= 10) count++;
    return count;
}

static uint32_t longest_string(const Expr *value) {
    while (value->kind == EXPR_CONVERT) value = value->left;
    if (value->kind == EXPR_STRING) return (uint32_t)MIN(value->bytes.size, UINT8_MAX - 1);
    if (value->type->kind == TYPE_CHAR) return 1;
    return value->type->kind == TYPE_STRING ? (uint32_t)MIN(value->type->high, LONGEST_STRING) : LONGEST_STRING;
}

static uint32_t widest_passage(Checker *checker, const Expr *value) {
    const TextSet *set = &nes_texts(checker)->set;
    uint32_t widest = 0;
    Passages passages = window_passages_of(checker, value);
    ARRAY_FOR (number, &passages.numbers)
        for (uint32_t language = 0; language < set->language_count; language++)
            widest =
                MAX(widest, measure_lines(set->texts.items[*number].marks[language], set->places.items).longest.width);
    return MIN(widest, (uint32_t)WIDEST_INSIDE);
}

static void size_for_call(Checker *checker, const NesCall *call) {
    const Expr *place = window_argument(call, 0), *value = window_argument(call, 1);
    const Type *type = call->callee->type->members.items[1]->type;
    Range range = value ? value->range : type_range(type);
    uint32_t width = type_is_passage(type)        ? widest_passage(checker, value)
                     : type->kind == TYPE_INTEGER ? MAX(numerals_of(range.low), numerals_of(range.high))
                     : value                      ? longest_string(value)
                                                  : LONGEST_STRING;
    TextSet *set = &nes_texts(checker)->set;
    ARRAY_FOR (each, &set->places) {
        if (place && place->kind == EXPR_CONSTANT && place->value != each - set->places.items) continue;
        each->room = MAX(each->room, type_is_passage(type) ? PASSAGE_BYTES : MAX(width, 1U));
        each->width = MAX(each->width, width);
    }
}

/* A passage that is a value may have places of its own, so the widths are found again for each level. */
void text_size_places(Checker *checker) {
    for (int level = 0; level <= MOST_NESTING; level++)
        ARRAY_FOR (call, &checker->rules->calls)
            if (window_call_is(call->callee, "value")) size_for_call(checker, call);
}
