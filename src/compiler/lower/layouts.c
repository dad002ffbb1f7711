/* The scalars that a record or an array is made of. Copies and fills say what they are, so that the optimiser can take
 * them apart, and a small record goes to or from a routine as its scalars. */
#include "compiler/lower/lowerer.h"

enum { LARGEST_PASSED_BYTES = 6 };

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

static bool add_scalars(const Type *type, uint32_t offset, Scalars *scalars) {
    if (type_is_scalar(type) && scalars->count < MOST_PASSED_SCALARS) {
        scalars->offsets[scalars->count] = (uint8_t)offset;
        scalars->widths[scalars->count++] = (uint8_t)(8 * type->size);
        return true;
    }
    if (type->kind != TYPE_RECORD || type->has_variants) return false;
    ARRAY_FOR (field, &type->members)
        if (!add_scalars((*field)->type, offset + (*field)->offset, scalars)) return false;
    return true;
}

Scalars passed_scalars(const Routine *routine, const Symbol *symbol) {
    Scalars scalars = {0};
    /* A procedure variable has one convention for all its routines, and assembly may expect an address. */
    bool is_free = routine && symbol && !routine->symbol->is_address_taken && !symbol->is_address_taken &&
                   (symbol->is_result || symbol->passing < PASS_VAR) && symbol != routine->self;
    return is_free && symbol->type->kind == TYPE_RECORD && symbol->type->size <= LARGEST_PASSED_BYTES &&
                   add_scalars(symbol->type, 0, &scalars)
               ? scalars
               : (Scalars){0};
}

IrValue *scalar_address(Lowerer *lowerer, IrValue *record, const Scalars *scalars, unsigned number) {
    return offset_by(lowerer, record, scalars->offsets[number]);
}
