/* The objects behind variables, constants and temporaries. */
#include <string.h>

#include "compiler/lower/lowerer.h"

/* A small temporary is reused only at its own size, so that the optimiser can tell records of different types apart. */
enum { LARGEST_SCALAR = 4, LARGEST_SMALL_TEMPORARY = 16 };

void *lowered_find(const Lowerer *lowerer, const Symbol *symbol) {
    return table_find(&lowerer->lowered, &symbol->id, sizeof symbol->id);
}

void lowered_add(Lowerer *lowerer, const Symbol *symbol, void *result) {
    table_add(lowerer->arena, &lowerer->lowered, &symbol->id, sizeof symbol->id, result);
}

static void fill_object(Lowerer *lowerer, IrObject *object, const Data *data) {
    uint8_t *bytes = arena_copy(lowerer->arena, data->bytes, object->size, 1);
    object->data = bytes;
    ARRAY_FOR (address, &data->addresses) {
        const Symbol *target = address->target;
        uint8_t *at = bytes + address->offset;
        uint32_t value = at[0] | (uint32_t)at[1] << 8;
        if (target->kind == SYMBOL_ROUTINE) {
            value = ir_routine_handle(lower_routine(lowerer, target->routine));
        } else if (target->is_absolute) {
            value += target->offset;
        } else {
            ARRAY_PUSH(lowerer->arena, &object->relocations,
                       (IrRelocation){address->offset, lower_variable(lowerer, target)->object, (int32_t)value,
                                      IR_WHOLE_ADDRESS});
            value = 0;
        }
        at[0] = (uint8_t)value;
        at[1] = (uint8_t)(value >> 8);
    }
}

static IrObject *create_object(Lowerer *lowerer, const Symbol *symbol, IrStorage storage, uint32_t size) {
    IrObject *object = ir_object_create(lowerer->ir, symbol->name->text, storage, MAX(size, 1U), symbol->span);
    object->hides_warnings = symbol->declaration && symbol->declaration->switches.hides_warnings;
    if (storage == IR_LOCAL) {
        object->owner = lower_routine(lowerer, symbol->owner);
        object->is_captured = symbol->is_captured;
    }
    return object;
}

/* A string constant needs no room to grow. */
static uint32_t constant_size(const Symbol *symbol) {
    return symbol->type->kind == TYPE_STRING ? symbol->data->bytes[0] + 1U : symbol->type->size;
}

IrObject *lower_data(Lowerer *lowerer, const Symbol *symbol, IrStorage storage) {
    IrObject *object = create_object(lowerer, symbol, storage, constant_size(symbol));
    fill_object(lowerer, object, symbol->data);
    return object;
}

static uint32_t room_for_arguments(const Expr *call, const Type *element, uint32_t size) {
    ARRAY_FOR (argument, &call->items) {
        const Type *type = ((*argument)->kind == EXPR_SLICE ? (*argument)->left : *argument)->type;
        if (type->element && type_same(type->element, element))
            size = MAX(size, MAX(type->size, (*argument)->items.count * element->size));
    }
    return size;
}

uint32_t largest_argument(const Lowerer *lowerer, const Type *element) {
    uint32_t size = element->size;
    ARRAY_FOR (site, &lowerer->program->calls) size = room_for_arguments((*site)->expr, element, size);
    ARRAY_FOR (call, &lowerer->program->indirect_calls) size = room_for_arguments(*call, element, size);
    return size;
}

static void place_local(Lowerer *lowerer, Variable *variable, const Symbol *symbol) {
    const Type *type = symbol->type;
    uint32_t size = type->size;
    if (symbol->is_result) variable->is_reference = !type_is_scalar(type);
    if (symbol->is_parameter) variable->is_reference = parameter_is_reference(symbol);
    if (variable->is_reference && passed_scalars(symbol->owner, symbol).count) variable->is_reference = false;
    if (type->kind == TYPE_OPEN_ARRAY && !variable->is_reference) size = largest_argument(lowerer, type->element);
    variable->object = create_object(lowerer, symbol, IR_LOCAL, variable->is_reference ? 2 : size);
    if (bound_width(symbol)) variable->bound = create_object(lowerer, symbol, IR_LOCAL, bound_width(symbol) / 8);
}

const Variable *lower_variable(Lowerer *lowerer, const Symbol *symbol) {
    Variable *variable = lowered_find(lowerer, symbol);
    if (variable) return variable;
    lowered_add(lowerer, symbol, variable = ARENA_NEW(lowerer->arena, Variable));
    /* Under {$J+} too, a typed constant that nothing changes stays in ROM. */
    bool is_unchanged = symbol->declaration && symbol->declaration->kind == DECL_CONSTANT && !symbol->is_written &&
                        !symbol->is_address_taken;
    bool is_constant = (symbol->is_read_only && !symbol->is_parameter) || is_unchanged;
    if (symbol->is_absolute) {
        variable->object = create_object(lowerer, symbol, IR_HARDWARE, symbol->type->size);
        variable->object->address = (uint16_t)symbol->offset;
        variable->object->is_library = symbol->module->is_library;
    } else if (symbol->owner && !is_constant) {
        place_local(lowerer, variable, symbol);
    } else {
        variable->object = create_object(lowerer, symbol, is_constant ? IR_ROM : IR_GLOBAL,
                                         is_constant ? constant_size(symbol) : symbol->type->size);
        variable->object->is_observed = !is_constant && !symbol->module->is_library;
        variable->object->is_number = type_is_ordinal(symbol->type);
        variable->object->is_signed = variable->object->is_number && symbol->type->low < 0;
        variable->object->is_page_aligned = symbol_attribute(symbol, ATTRIBUTE_PAGE_ALIGNED);
        variable->object->is_counter = symbol->is_counter;
        variable->object->is_per_context = symbol_attribute(symbol, ATTRIBUTE_PER_CONTEXT) ||
                                           (symbol->is_counter && !symbol->is_used_freely && !symbol->is_address_taken);
        variable->object->needs_zero_page = symbol->needs_zero_page;
        variable->object->own_bank = symbol->own_bank;
        variable->object->is_dmc_sample = symbol_attribute(symbol, ATTRIBUTE_DMC_SAMPLE);
        variable->object->is_pinned |= variable->object->is_dmc_sample;
        if (symbol->data) fill_object(lowerer, variable->object, symbol->data);
    }
    return variable;
}

IrValue *rom_bytes(Lowerer *lowerer, Bytes bytes) {
    IrObject *object = table_find(&lowerer->constants, bytes.data, bytes.size);
    if (!object) {
        object =
            ir_object_create(lowerer->ir, "constant", IR_ROM, (uint32_t)bytes.size, lowerer->builder->routine->span);
        object->data = bytes.data;
        table_add(lowerer->arena, &lowerer->constants, bytes.data, bytes.size, object);
    }
    return address_of(lowerer, object);
}

/* A message about full RAM names the largest objects, so a large temporary says which line needs it. */
static void widen_temporary(Lowerer *lowerer, IrObject *object, uint32_t size) {
    Span span = lowerer->ir->origins.items[lowerer->builder->origin].span;
    if (size >= object->size && span.file)
        object->name =
            string_format(lowerer->arena, "temporary_of_line_%u", sources_line_number(lowerer->sources, span));
    object->size = MAX(object->size, size);
}

IrValue *temporary(Lowerer *lowerer, uint32_t size) {
    Frame *frame = &lowerer->frame;
    for (uint32_t i = 0; i < frame->temporaries.count && size > LARGEST_SCALAR; i++) {
        Temporary *spare = &frame->temporaries.items[i];
        if (spare->statement_depth ||
            (size != spare->object->size && MIN(size, spare->object->size) <= LARGEST_SMALL_TEMPORARY))
            continue;
        spare->statement_depth = frame->statement_depth;
        widen_temporary(lowerer, spare->object, size);
        return address_of(lowerer, spare->object);
    }
    IrObject *object =
        ir_object_create(lowerer->ir, "temporary", IR_LOCAL, MAX(size, 1U), lowerer->builder->routine->span);
    object->owner = lowerer->builder->routine;
    if (size > LARGEST_SCALAR) {
        widen_temporary(lowerer, object, size);
        ARRAY_PUSH(lowerer->arena, &frame->temporaries, (Temporary){object, frame->statement_depth});
    }
    return address_of(lowerer, object);
}

IrValue *spill(Lowerer *lowerer, IrValue *value) {
    IrValue *address = temporary(lowerer, value->width / 8U);
    ir_store(lowerer->builder, address, value);
    return address;
}

Held hold(Lowerer *lowerer, IrValue *value) {
    return (Held){value, lowerer->frame.routine->has_labels && !ir_has(value, IR_TRAIT_FLOATING) ? spill(lowerer, value)
                                                                                                 : NULL};
}

IrValue *held_value(Lowerer *lowerer, Held held) {
    return held.home ? ir_load(lowerer->builder, held.value->width, held.home) : held.value;
}

void enter_statement(Lowerer *lowerer) { lowerer->frame.statement_depth++; }

void leave_statement(Lowerer *lowerer) {
    ARRAY_FOR (used, &lowerer->frame.temporaries)
        if (used->statement_depth == lowerer->frame.statement_depth) used->statement_depth = 0;
    lowerer->frame.statement_depth--;
}
