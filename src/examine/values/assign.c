/* What may be stored in what. A value that does not fit is refused, where the program itself would wrap it. */
#include "examine/values/value.h"

static Value refuse(const Vantage *view, const Value *target, const Value *source) {
    return value_error(view, "%s does not fit in %s", value_text(view, source, false), target->type->name);
}

static Value convert_scalar(const Vantage *view, const Value *target, const Value *source) {
    const DebugType *to = target->type, *from = source->type;
    int64_t number = source->number;
    bool is_alike = from->kind == to->kind && (to->kind != DEBUG_ENUM || !to->members.count || !from->members.count ||
                                               to->members.items[0].name == from->members.items[0].name);
    if (to->kind == DEBUG_FIXED && value_is_number(source))
        number = value_as_steps(source);
    else if (!is_alike && !(from->kind == DEBUG_INTEGER && type_is_debug_ordinal(to)) &&
             !(from == &pointer_type && !number))
        return refuse(view, target, source);
    if (to->kind == DEBUG_POINTER || to->kind == DEBUG_ROUTINE) {
        if (number && to->kind == DEBUG_POINTER && view->symbols && view->symbols->has_banks && number >= 0x8000)
            return value_error(view, "a pointer to ROM cannot be set in a program with banks");
    } else if (number < to->low || number > to->high) {
        return refuse(view, target, source);
    }
    return value_number(to, number);
}

static Value copy_bytes(const Vantage *view, const Value *target, const Value *source, uint32_t count) {
    uint8_t *bytes = ARENA_ARRAY(view->arena, uint8_t, MAX(value_size(target), target->type->size) + 1);
    for (uint32_t i = 0; i < count; i++) bytes[i] = value_byte(view, source, i);
    Value copy = value_at(view, target->type, (Place){.bytes = bytes}, NULL);
    copy.high = target->high;
    return copy;
}

static Value convert_set(const Vantage *view, const Value *target, const Value *source) {
    for (uint32_t member = 0; member < 8 * source->type->size; member++)
        if (value_byte(view, source, member / 8) >> member % 8 & 1 &&
            (member < target->type->low || member > target->type->high))
            return refuse(view, target, source);
    return copy_bytes(view, target, source, MIN(source->type->size, target->type->size));
}

Value value_converted(const Vantage *view, const Value *target, const Value *source) {
    if (target->error || source->error) return target->error ? *target : *source;
    if (target->why_fixed) return value_error(view, "this cannot be set: %s", target->why_fixed);
    DebugTypeKind to = target->type->kind, from = source->type->kind;
    if (type_is_debug_scalar(target->type)) return convert_scalar(view, target, source);
    if (to == DEBUG_SET && from == DEBUG_SET) return convert_set(view, target, source);
    if (to == DEBUG_STRING && value_is_text(source)) {
        Value text = value_string(view, value_characters(view, source));
        uint32_t length = value_byte(view, &text, 0);
        return length <= MIN(target->high, text.high) ? copy_bytes(view, target, &text, length + 1)
                                                      : refuse(view, target, source);
    }
    if (target->type != source->type || to == DEBUG_OPEN_ARRAY || target->type == &memory_type)
        return refuse(view, target, source);
    return copy_bytes(view, target, source, value_size(target));
}
