#include "examine/values/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "hardware/memory_map.h"

enum { ADDRESSES = 0x10000 };

static const DebugType byte_type = {DEBUG_INTEGER, "byte", 1, 0, UINT8_MAX, .is_hex = false};
const DebugType integer_type = {DEBUG_INTEGER, "integer", 8, INT64_MIN, INT64_MAX, .is_hex = false};
const DebugType fixed_type = {DEBUG_FIXED, "fixed", 8, INT64_MIN, INT64_MAX, .is_hex = false};
const DebugType real_type = {DEBUG_REAL, "real", 8, INT64_MIN, INT64_MAX, .is_hex = false};
const DebugType boolean_type = {DEBUG_BOOLEAN, "boolean", 1, 0, 1, .is_hex = false};
const DebugType char_type = {DEBUG_CHAR, "char", 1, 0, UINT8_MAX, .is_hex = false};
const DebugType string_type = {DEBUG_STRING, "string", 256, 0, UINT8_MAX, .element = &char_type};
const DebugType set_type = {DEBUG_SET, "set", SET_BYTES, 0, UINT8_MAX, .element = &byte_type};
const DebugType pointer_type = {DEBUG_POINTER, "pointer", 2, 0, UINT16_MAX, .is_hex = false};
const DebugType memory_type = {DEBUG_ARRAY, "memory", ADDRESSES, 0, UINT16_MAX, .element = &byte_type};

Value value_error(const Vantage *view, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Value value = {.error = string_vformat(view->arena, format, arguments)};
    va_end(arguments);
    return value;
}

Value value_unavailable(const DebugType *type, const char *why) {
    return (Value){.type = type, .error = why, .is_unavailable = true};
}

Value value_number(const DebugType *type, int64_t number) {
    return (Value){.type = type, .number = number, .why_fixed = "it is not a variable"};
}

Value value_real(const Vantage *view, double real) {
    if (!isfinite(real)) return value_error(view, "this has no value, or one that is too large");
    Value value = value_number(&real_type, 0);
    memcpy(&value.number, &real, sizeof real);
    return value;
}

bool value_is_number(const Value *value) {
    return value->type->kind == DEBUG_INTEGER || value->type->kind == DEBUG_FIXED || value->type->kind == DEBUG_REAL;
}

double value_as_real(const Value *value) {
    double real = (double)value->number / (value->type->kind == DEBUG_FIXED ? FIXED_STEPS : 1);
    if (value->type->kind == DEBUG_REAL) memcpy(&real, &value->number, sizeof real);
    return real;
}

int64_t value_as_steps(const Value *value) {
    if (value->type->kind == DEBUG_FIXED) return value->number;
    return (int64_t)nearbyint(fmin(fmax(value_as_real(value) * FIXED_STEPS, -0x1p62), 0x1p62));
}

bool value_is_text(const Value *value) {
    const DebugType *type = value->type;
    return type->kind == DEBUG_STRING || type->kind == DEBUG_CHAR ||
           (type->kind == DEBUG_ARRAY && type->element->kind == DEBUG_CHAR && type->size <= UINT8_MAX);
}

Bytes value_characters(const Vantage *view, const Value *text) {
    const DebugType *type = text->type;
    bool is_string = type->kind == DEBUG_STRING, ends_at_zero = type->kind == DEBUG_ARRAY && !type->low;
    uint32_t length = is_string ? MIN(value_byte(view, text, 0), (uint32_t)text->high) : type->size;
    uint8_t *characters = ARENA_ARRAY(view->arena, uint8_t, length + 1);
    for (uint32_t i = 0; i < length; i++) characters[i] = value_byte(view, text, i + is_string);
    return (Bytes){characters, ends_at_zero ? strlen((const char *)characters) : length};
}

Value value_string(const Vantage *view, Bytes characters) {
    uint8_t *bytes = ARENA_ARRAY(view->arena, uint8_t, string_type.size);
    bytes[0] = (uint8_t)MIN(characters.size, UINT8_MAX);
    if (bytes[0]) memcpy(bytes + 1, characters.data, bytes[0]);
    return value_of_bytes(view, &string_type, (Bytes){bytes, string_type.size});
}

bool type_is_debug_ordinal(const DebugType *type) {
    return type->kind == DEBUG_INTEGER || type->kind == DEBUG_BOOLEAN || type->kind == DEBUG_CHAR ||
           type->kind == DEBUG_ENUM;
}

bool type_is_debug_scalar(const DebugType *type) {
    return type_is_debug_ordinal(type) || type->kind == DEBUG_FIXED || type->kind == DEBUG_REAL ||
           type->kind == DEBUG_POINTER || type->kind == DEBUG_ROUTINE;
}

uint32_t value_size(const Value *value) {
    if (value->type->kind == DEBUG_STRING) return (uint32_t)value->high + 1;
    return value->type->kind == DEBUG_OPEN_ARRAY ? (uint32_t)(value->high + 1) * value->type->element->size
                                                 : value->type->size;
}

int32_t value_address(const Value *value, uint32_t index) {
    const Place *place = &value->place;
    if (!value->has_place || place->bytes) return -1;
    return place->addresses ? place->addresses[place->offset + index] : (uint16_t)(place->offset + index);
}

uint8_t value_byte(const Vantage *view, const Value *value, uint32_t index) {
    if (!value->has_place) return (uint8_t)((uint64_t)value->number >> 8 * MIN(index, 7));
    if (value->place.bytes) return value->place.bytes[value->place.offset + index];
    return console_peek(view->console, (uint16_t)value_address(value, index));
}

static int64_t load_number(const Vantage *view, const Value *value) {
    uint32_t size = MIN(value->type->size, 8u);
    uint64_t bits = 0;
    for (uint32_t i = size; i--;) bits = bits << 8 | value_byte(view, value, i);
    if (size && size < 8 && value->type->low < 0 && bits >> (8 * size - 1)) bits |= UINT64_MAX << 8 * size;
    return (int64_t)bits;
}

Value value_at(const Vantage *view, const DebugType *type, Place place, const char *why_fixed) {
    Value value = {.type = type, .has_place = true, .place = place, .high = type->high, .why_fixed = why_fixed};
    int32_t address = type->size && type != &memory_type ? value_address(&value, 0) : -1;
    if (address >= REGISTERS_START && address < WORK_RAM_START)
        return value_unavailable(type, "it is a hardware register, which reading would disturb");
    if (address >= PRG_START) value.why_fixed = "it is in ROM";
    if (type_is_debug_scalar(type)) value.number = load_number(view, &value);
    return value;
}

/* The copy is padded, since a constant string or set is kept no longer than it needs. */
Value value_of_bytes(const Vantage *view, const DebugType *type, Bytes bytes) {
    const uint8_t *data = bytes.data;
    if (bytes.size < type->size || !bytes.size) {
        uint8_t *padded = ARENA_ARRAY(view->arena, uint8_t, type->size + 1);
        data = bytes.size ? memcpy(padded, bytes.data, bytes.size) : padded;
    }
    return value_at(view, type, (Place){.bytes = data}, "it is a constant");
}

static Value part_of(const Vantage *view, const Value *whole, const DebugType *type, uint32_t offset) {
    Place place = whole->place;
    place.offset += offset;
    return value_at(view, type, place, whole->why_fixed);
}

Value value_field(const Vantage *view, const Value *record, const DebugField *field) {
    return part_of(view, record, field->type, field->offset);
}

/* In a program with banks, which bank a pointer means is kept elsewhere, or only in the code. */
static Value follow(const Vantage *view, const DebugType *type, uint32_t address) {
    if (view->symbols && view->symbols->has_banks && address >= PRG_START && address < FIXED_START)
        return value_unavailable(type, "it is a constant in a switched bank of ROM");
    return value_at(view, type, (Place){.offset = address}, NULL);
}

Value value_target(const Vantage *view, const Value *pointer) {
    if (pointer->type->kind != DEBUG_POINTER)
        return value_error(view, "'^' needs a pointer, not %s", pointer->type->name);
    if (!pointer->type->element || pointer->type->element->kind == DEBUG_UNTYPED)
        return value_error(view, "an untyped pointer has no target: write Mem[word(P)]");
    if (!pointer->number) return value_error(view, "the pointer is nil");
    return follow(view, pointer->type->element, (uint16_t)pointer->number);
}

Value value_element(const Vantage *view, const Value *array, int64_t index) {
    const DebugType *type = array->type;
    if (type->kind == DEBUG_POINTER) {
        Value first = value_target(view, array);
        return first.error ? first
                           : follow(view, first.type, (uint16_t)(array->number + (uint16_t)index * first.type->size));
    }
    if (type->kind != DEBUG_ARRAY && type->kind != DEBUG_OPEN_ARRAY && type->kind != DEBUG_STRING)
        return value_error(view, "'[' needs an array or a string, not %s", type->name);
    int64_t low = type->kind == DEBUG_ARRAY ? type->low : 0;
    if (index < low || index > array->high)
        return value_error(view, "the index %" PRId64 " is outside %" PRId64 "..%" PRId64, index, low, array->high);
    const DebugType *element = type->kind == DEBUG_STRING ? &char_type : type->element;
    return part_of(view, array, element, (uint32_t)(index - low) * element->size);
}
