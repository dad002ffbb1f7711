/* A routine from the inside: its heading, its entry and its return. calls.c gives the convention. */
#include "compiler/lower/lowerer.h"

/* The object that an attribute of a routine names, or NULL if it lacks the attribute. */
static IrObject *object_named(Lowerer *lowerer, const Symbol *routine, AttributeKind kind, uint32_t argument) {
    const Attribute *attribute = symbol_attribute(routine, kind);
    if (!attribute) return NULL;
    ARRAY_FOR (symbol, &routine->module->symbols)
        if ((*symbol)->name == attribute->arguments.items[argument]->name.name)
            return lower_variable(lowerer, *symbol)->object;
    return NULL;
}

static void set_signature(Lowerer *lowerer, const Routine *routine, IrRoutine *lowered) {
    const Type *signature = routine->symbol->type;
    if (routine->self) ARRAY_PUSH(lowerer->arena, &lowered->parameters, 16);
    ARRAY_FOR (parameter, &routine->parameters) {
        Scalars scalars = passed_scalars(routine, *parameter);
        for (unsigned i = 0; i < scalars.count; i++)
            ARRAY_PUSH(lowerer->arena, &lowered->parameters, scalars.widths[i]);
        if (!scalars.count)
            ARRAY_PUSH(lowerer->arena, &lowered->parameters,
                       (uint8_t)(parameter_is_address(*parameter) ? 16 : (*parameter)->type->size * 8));
        if (bound_width(*parameter)) ARRAY_PUSH(lowerer->arena, &lowered->parameters, (uint8_t)bound_width(*parameter));
    }
    Scalars results = passed_scalars(routine, routine->result);
    for (unsigned i = 0; i < results.count; i++) ARRAY_PUSH(lowerer->arena, &lowered->results, results.widths[i]);
    if (has_large_result(signature) && !results.count) ARRAY_PUSH(lowerer->arena, &lowered->parameters, 16);
    if (result_width(signature)) ARRAY_PUSH(lowerer->arena, &lowered->results, (uint8_t)result_width(signature));
}

IrRoutine *lower_routine(Lowerer *lowerer, const Routine *routine) {
    const Symbol *symbol = routine->symbol;
    IrRoutine *result = lowered_find(lowerer, symbol);
    if (result) return result;
    const Symbol *record = symbol_record(symbol);
    const char *name =
        record ? string_format(lowerer->arena, "%s.%s", record->name->text, symbol->name->text) : symbol->name->text;
    lowered_add(lowerer, symbol, result = ir_routine_create(lowerer->ir, name, symbol->span));
    ARRAY_PUSH(lowerer->arena, &lowerer->pending, routine);
    if (!routine->declaration) return result;
    if (symbol_attribute(symbol, ATTRIBUTE_INLINE)) result->inlining = IR_INLINE_ALWAYS;
    if (symbol_attribute(symbol, ATTRIBUTE_ALWAYS_INLINE)) result->inlining = IR_INLINE_AT_ANY_PRICE;
    if (symbol_attribute(symbol, ATTRIBUTE_NOINLINE)) result->inlining = IR_INLINE_NEVER;
    result->is_beside_saves = symbol_attribute(symbol, ATTRIBUTE_BESIDE_SAVES);
    result->is_cold = symbol_attribute(symbol, ATTRIBUTE_COLD);
    result->is_library = symbol->module->is_library;
    result->selects_own_banks = symbol_attribute(symbol, ATTRIBUTE_SELECTS_BANKS);
    result->is_idle = symbol_attribute(symbol, ATTRIBUTE_IDLE);
    result->starts_interrupts = symbol_attribute(symbol, ATTRIBUTE_STARTS_PICTURE);
    result->shows_failure = symbol_attribute(symbol, ATTRIBUTE_SHOWS_FAILURE);
    lowerer->shows_failures |= result->shows_failure;
    if (symbol_attribute(symbol, ATTRIBUTE_RESCUES_SAVE))
        lowerer->ir->free_ram = object_named(lowerer, symbol, ATTRIBUTE_RESCUES_SAVE, 0);
    if (symbol_attribute(symbol, ATTRIBUTE_SHRINKS))
        lowerer->ir->shrinking =
            (IrShrinking){object_named(lowerer, symbol, ATTRIBUTE_SHRINKS, 0),
                          object_named(lowerer, symbol, ATTRIBUTE_SHRINKS, 1), lowerer->game->least_window_bytes};
    result->meter = object_named(lowerer, symbol, ATTRIBUTE_METERED, 0);
    set_signature(lowerer, routine, result);
    return result;
}

static void receive(Lowerer *lowerer, const Symbol *parameter, uint32_t *number) {
    IrBuilder *builder = lowerer->builder;
    const Variable *variable = lower_variable(lowerer, parameter);
    const Type *type = parameter->type;
    IrValue *home = address_of(lowerer, variable->object);
    Scalars scalars = passed_scalars(lowerer->frame.routine, parameter);
    for (unsigned i = 0; i < scalars.count; i++)
        ir_store(builder, scalar_address(lowerer, home, &scalars, i), ir_parameter(builder, (*number)++));
    if (scalars.count) return;
    IrValue *value = ir_parameter(builder, (*number)++);
    IrValue *bound = variable->bound ? ir_parameter(builder, (*number)++) : NULL;
    if (bound) ir_store(builder, address_of(lowerer, variable->bound), bound);
    if (variable->is_reference || type_is_scalar(type)) {
        ir_store(builder, home, value);
    } else if (bound) {
        CALL_SYSTEM(lowerer, "MoveBytes", value, home,
                    ir_binary_constant(builder, IR_MUL, offset_by(lowerer, bound, 1), type->element->size));
    } else if (type->kind == TYPE_STRING) {
        Chars chars = chars_at(lowerer, value);
        CALL_SYSTEM(lowerer, "StringAssign", home, constant(lowerer, 8, type->high), chars.address, chars.count);
    } else if (type->size) {
        describe_layout(lowerer, ir_move(builder, home, value, type->size), type);
    }
}

static void start_local(Lowerer *lowerer, const Symbol *local) {
    if (local->alias || local->is_absolute || !local->is_used || (!local->data && local->type->kind != TYPE_STRING))
        return;
    IrValue *home = address_of(lowerer, lower_variable(lowerer, local)->object);
    if (!local->data) {
        ir_store(lowerer->builder, home, constant(lowerer, 8, 0));
    } else if (type_is_scalar(local->type) && !local->data->addresses.count) {
        int64_t value = 0;
        for (uint32_t i = local->type->size; i--;) value = value << 8 | local->data->bytes[i];
        ir_store(lowerer->builder, home, constant(lowerer, local->type->size * 8, value));
    } else {
        IrObject *first = lower_data(lowerer, local, IR_ROM);
        describe_layout(lowerer, ir_move(lowerer->builder, home, address_of(lowerer, first), first->size), local->type);
    }
}

/* What is read behind the program's back. */
static void observe(Lowerer *lowerer, const Symbol *routine) {
    if (symbol_attribute(routine, ATTRIBUTE_IDLE)) ir_observe(lowerer->builder, NULL);
    IrObject *read = object_named(lowerer, routine, ATTRIBUTE_READS, 0);
    if (read) ir_observe(lowerer->builder, read);
}

void lower_body(Lowerer *lowerer, const Routine *routine) {
    lowerer->frame = (Frame){.routine = routine, .on_exit = new_block(lowerer)};
    uint32_t number = 0;
    if (routine->self) receive(lowerer, routine->self, &number);
    ARRAY_FOR (parameter, &routine->parameters) receive(lowerer, *parameter, &number);
    if (routine->result && lower_variable(lowerer, routine->result)->is_reference) {
        IrValue *result = ir_parameter(lowerer->builder, number);
        ir_store(lowerer->builder, address_of(lowerer, lower_variable(lowerer, routine->result)->object), result);
        if (routine->result->type->kind == TYPE_STRING) ir_store(lowerer->builder, result, constant(lowerer, 8, 0));
    }
    ARRAY_FOR (local, &routine->locals) start_local(lowerer, *local);
    observe(lowerer, routine->symbol);
    lower_statement(lowerer, routine->body);
    continue_in(lowerer, lowerer->frame.on_exit);
}

static void return_results(Lowerer *lowerer, const Routine *routine) {
    IrBuilder *builder = lowerer->builder;
    IrWidths widths = builder->routine->results;
    Scalars scalars = passed_scalars(routine, routine->result);
    IrValue *results[MOST_PASSED_SCALARS];
    for (uint32_t i = 0; i < widths.count; i++) {
        IrValue *home = address_of(lowerer, lower_variable(lowerer, routine->result)->object);
        results[i] = ir_load(builder, widths.items[i], scalar_address(lowerer, home, &scalars, i));
    }
    ir_return_all(builder, results, widths.count);
}

void lower_pending(Lowerer *lowerer) {
    for (uint32_t i = 0; i < lowerer->pending.count; i++) {
        const Routine *routine = lowerer->pending.items[i];
        IrBuilder builder = ir_builder(lower_routine(lowerer, routine));
        lowerer->builder = &builder;
        if (symbol_attribute(routine->symbol, ATTRIBUTE_PLAYS_SPLITS)) lower_splits(lowerer);
        if (symbol_attribute(routine->symbol, ATTRIBUTE_WRITES_BOARD))
            lower_board_writes(lowerer, routine->symbol);
        else
            lower_body(lowerer, routine);
        return_results(lowerer, routine);
    }
    lowerer->pending.count = 0;
    lowerer->builder = NULL;
}
