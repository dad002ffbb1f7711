/* Copies and fills say which scalars they are made of, so that the optimiser can take them apart into those. */
#include "compiler/lower/lowerer.h"

static void mark_scalars(const Type *type, uint8_t *sizes) {
    if (type_is_scalar(type)) {
        sizes[0] = (uint8_t)type->size;
    } else if (type->kind == TYPE_RECORD && !type->has_variants) {
        ARRAY_FOR (field, &type->members)
            if ((*field)->type->size) mark_scalars((*field)->type, sizes + (*field)->offset);
    } else if (type->kind == TYPE_ARRAY) {
        for (uint32_t at = 0; at < type->size; at += type->element->size) mark_scalars(type->element, sizes + at);
    }
}

void describe_layout(Lowerer *lowerer, IrValue *operation, const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->element;
    if (!operation || !type->size || type->size > IR_LONGEST_LAYOUT || operation->constant % type->size) return;
    IrLayout *layout = ARENA_NEW(lowerer->arena, IrLayout);
    layout->period = type->kind == TYPE_STRING || (type->kind == TYPE_SET && !type_is_scalar(type)) ? 1 : type->size;
    for (uint32_t at = 0; at < layout->period; at++) layout->sizes[at] = 1;
    mark_scalars(type, layout->sizes);
    operation->layout = layout;
}
