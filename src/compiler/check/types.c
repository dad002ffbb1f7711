#include "compiler/check/types.h"

#include <inttypes.h>

#include "compiler/check/program.h"

/* Types are compared by their structure only through so many pointers and headings, which may form circles. */
enum { POINTER_SIZE = 2, LINK_LIMIT = 8, HEADING_LINKS = 4 };

static Type *create(Arena *arena, Type value) { return arena_copy(arena, &value, 1, sizeof value); }

static Type *named(Type *type, const char *name) {
    type->name = name;
    return type;
}

static Type *integer(Arena *arena, const char *name, int64_t low, int64_t high) {
    return named(type_ordinal(arena, TYPE_INTEGER, NULL, (Range){low, high}), name);
}

static Type *signed_type(Arena *arena, TypeKind kind, const char *name, uint32_t size) {
    int64_t half = INT64_C(1) << (8 * size - 1);
    Type *type = create(arena, (Type){.kind = kind, .size = size, .low = -half, .high = half - 1, .name = name});
    return type->base = type;
}

BasicTypes types_create(Arena *arena) {
    BasicTypes basic = {
        .error = create(arena, (Type){.kind = TYPE_ERROR, .size = 1, .name = "an unknown type"}),
        .none = create(arena, (Type){.kind = TYPE_VOID, .name = "no type"}),
        .boolean = named(type_ordinal(arena, TYPE_BOOLEAN, NULL, (Range){0, 1}), "boolean"),
        .character = named(type_ordinal(arena, TYPE_CHAR, NULL, (Range){0, UINT8_MAX}), "char"),
        .byte = integer(arena, "byte", 0, UINT8_MAX),
        .shortint = integer(arena, "shortint", INT8_MIN, INT8_MAX),
        .word = integer(arena, "word", 0, UINT16_MAX),
        .smallint = integer(arena, "integer", INT16_MIN, INT16_MAX),
        .longword = integer(arena, "longword", 0, UINT32_MAX),
        .longint = integer(arena, "longint", INT32_MIN, INT32_MAX),
        .mixed = integer(arena, "longint", -(int64_t)UINT32_MAX - 1, UINT32_MAX),
        .any_integer = create(arena, (Type){.kind = TYPE_RECORD, .size = 5, .name = "any integer"}),
        .fixed = signed_type(arena, TYPE_FIXED, "fixed", 3),
        .shortfixed = signed_type(arena, TYPE_FIXED, "shortfixed", 2),
        .real = signed_type(arena, TYPE_REAL, "a number with a fraction", 4),
        .long_fixed = signed_type(arena, TYPE_FIXED, "fixed", 4),
        .fixed_whole = signed_type(arena, TYPE_INTEGER, "longint", 3),
    };
    basic.error->base = basic.error->element = basic.error->index = basic.error;
    basic.pointer = named(type_pointer(arena, basic.none), "pointer");
    basic.string = named(type_string(arena, &basic, STRING_CAPACITY_LIMIT), "string");
    basic.open_string = named(type_string(arena, &basic, STRING_CAPACITY_LIMIT), "openstring");
    basic.open_string->is_open = true;
    basic.long_string = named(type_string(arena, &basic, STRING_CAPACITY_LIMIT), "ansistring");
    basic.long_string->is_long = true;
    basic.empty_set = named(type_set(arena, basic.error, (Range){0, 0}), "an empty set");
    return basic;
}

uint32_t range_size(Range range) {
    if (range.low >= 0) return range.high <= UINT8_MAX ? 1 : range.high <= UINT16_MAX ? 2 : 4;
    return range_within(range, (Range){INT8_MIN, INT8_MAX})     ? 1
           : range_within(range, (Range){INT16_MIN, INT16_MAX}) ? 2
                                                                : 4;
}

int64_t value_wrap(int64_t value, uint32_t size, bool is_signed) {
    int64_t modulus = INT64_C(1) << size * 8, bits = value & (modulus - 1);
    return is_signed && bits >= modulus / 2 ? bits - modulus : bits;
}

Type *type_ordinal(Arena *arena, TypeKind kind, Type *base, Range range) {
    Type *type = create(arena, (Type){.kind = kind, .size = range_size(range), .low = range.low, .high = range.high});
    type->base = base ? base : type;
    return type;
}

Type *type_string(Arena *arena, const BasicTypes *basic, int64_t capacity) {
    capacity = MIN(capacity, STRING_CAPACITY_LIMIT);
    return create(
        arena,
        (Type){.kind = TYPE_STRING, .size = (uint32_t)capacity + 1, .high = capacity, .element = basic->character});
}

Type *type_set(Arena *arena, Type *element, Range members) {
    uint32_t size = (uint32_t)members.high / 8 + 1;
    return create(arena, (Type){.kind = TYPE_SET,
                                .size = size == 3 ? 4 : size,
                                .low = members.low,
                                .high = members.high,
                                .element = element});
}

Type *type_pointer(Arena *arena, Type *target) {
    return create(arena, (Type){.kind = TYPE_POINTER, .size = POINTER_SIZE, .high = UINT16_MAX, .element = target});
}

Type *type_array(Arena *arena, Type *index, Type *element) {
    uint32_t size = (uint32_t)(index->high - index->low + 1) * element->size;
    return create(arena, (Type){.kind = TYPE_ARRAY,
                                .size = size,
                                .low = index->low,
                                .high = index->high,
                                .index = index,
                                .element = element});
}

Type *type_array_of(Arena *arena, Range indexes, Type *element) {
    return type_array(arena, type_ordinal(arena, TYPE_INTEGER, NULL, indexes), element);
}

bool type_is_ordinal(const Type *type) { return type->kind >= TYPE_INTEGER && type->kind <= TYPE_DISTINCT; }

bool type_is_scalar(const Type *type) {
    return type_is_ordinal(type) || type->kind == TYPE_FIXED || type->kind == TYPE_POINTER ||
           type->kind == TYPE_ROUTINE || (type->kind == TYPE_SET && type->size <= 4);
}

bool type_is_char_array(const Type *type) { return type->kind == TYPE_ARRAY && type->element->kind == TYPE_CHAR; }

bool type_is_pchar(const Type *type) { return type->kind == TYPE_POINTER && type->element->kind == TYPE_CHAR; }

static bool same(const Type *a, const Type *b, int links) {
    if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR) return true;
    if (a->kind != b->kind || a->low != b->low || a->high != b->high || a->is_open != b->is_open) return false;
    switch (a->kind) {
    case TYPE_ENUM:
    case TYPE_DISTINCT: return a->base == b->base;
    case TYPE_RECORD: return false;
    case TYPE_POINTER: return links < LINK_LIMIT && same(a->element, b->element, links + 1);
    case TYPE_SET:
    case TYPE_ARRAY:
    case TYPE_OPEN_ARRAY: return same(a->element, b->element, links);
    case TYPE_ROUTINE:
        if (a->members.count != b->members.count || links >= LINK_LIMIT) return false;
        links += HEADING_LINKS;
        for (uint32_t i = 0; i < a->members.count; i++) {
            const Symbol *first = a->members.items[i], *second = b->members.items[i];
            if (first->passing != second->passing || !same(first->type, second->type, links)) return false;
        }
        return same(a->element, b->element, links);
    default: return true;
    }
}

bool type_same(const Type *a, const Type *b) { return same(a, b, 0); }

Range type_storage_range(const Type *type) {
    if (type->kind == TYPE_BOOLEAN) return (Range){0, 1};
    int64_t modulus = INT64_C(1) << MIN(type->size, 4U) * 8;
    return type->low < 0 ? (Range){-modulus / 2, modulus / 2 - 1} : (Range){0, modulus - 1};
}

static const char *describe_routine(Arena *arena, const Type *type) {
    static const char *const passing[] = {"", "const ", "var ", "out "};
    Text text = {.arena = arena};
    text_printf(&text, "%s", type->element->kind == TYPE_VOID ? "procedure" : "function");
    ARRAY_FOR (parameter, &type->members)
        text_printf(&text, "%s%s%s: %s", parameter == type->members.items ? "(" : "; ", passing[(*parameter)->passing],
                    (*parameter)->name->text, type_describe(arena, (*parameter)->type));
    if (type->members.count) text_printf(&text, ")");
    if (type->element->kind != TYPE_VOID) text_printf(&text, ": %s", type_describe(arena, type->element));
    return text_string(&text);
}

const char *type_describe(Arena *arena, const Type *type) {
    if (type->name) return type->name;
    switch (type->kind) {
    case TYPE_INTEGER: return string_format(arena, "%" PRId64 "..%" PRId64, type->low, type->high);
    case TYPE_POINTER: return string_format(arena, "^%s", type_describe(arena, type->element));
    case TYPE_ROUTINE: return describe_routine(arena, type);
    case TYPE_SET: return string_format(arena, "set of %s", type_describe(arena, type->element));
    case TYPE_STRING: return string_format(arena, "string[%" PRId64 "]", type->high);
    case TYPE_OPEN_ARRAY: return string_format(arena, "array of %s", type_describe(arena, type->element));
    case TYPE_RECORD: return "a record with no name";
    case TYPE_ARRAY:
        return string_format(arena, "array[%s] of %s", type_describe(arena, type->index),
                             type_describe(arena, type->element));
    default:
        if (type->base != type) return type_describe(arena, type->base);
        return type->members.count ? string_format(arena, "(%s, ...)", type->members.items[0]->name->text)
                                   : "an enumeration";
    }
}

bool type_descends(const Type *type, const Type *ancestor) {
    while (type && type != ancestor) type = type->parent;
    return type && type->kind == TYPE_RECORD;
}
