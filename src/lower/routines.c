/* The calling convention. A scalar is passed as itself and anything else by its address. An open array or a `var`
 * string adds its bound, and a result that is no scalar goes where a last argument points. */
#include "lower/lowerer.h"

/* A `var` string takes one of any capacity, as in Free Pascal. Knowing which keeps its stores inside it. */
unsigned bound_width(const Symbol *parameter) {
    if (parameter->type->kind == TYPE_OPEN_ARRAY) return 16;
    return parameter->type->kind == TYPE_STRING && parameter->passing >= PASS_VAR ? 8 : 0;
}

static unsigned result_width(const Type *signature) {
    return type_is_scalar(signature->element) ? signature->element->size * 8 : 0;
}
static bool has_large_result(const Type *signature) {
    return signature->element->kind != TYPE_VOID && !result_width(signature);
}

/* The object that an attribute of a routine names, or NULL if it lacks the attribute. */
static IrObject *object_named(Lowerer *lowerer, const Symbol *routine, AttributeKind kind) {
    const Attribute *attribute = symbol_attribute(routine, kind);
    if (!attribute) return NULL;
    ARRAY_FOR (symbol, &routine->module->symbols)
        if ((*symbol)->name == attribute->arguments.items[0]->name.name)
            return lower_variable(lowerer, *symbol)->object;
    return NULL;
}

IrRoutine *lower_routine(Lowerer *lowerer, const Routine *routine) {
    const Symbol *symbol = routine->symbol;
    IrRoutine *result = lowered_find(lowerer, symbol);
    if (result) return result;
    lowered_add(lowerer, symbol, result = ir_routine_create(lowerer->ir, symbol->name->text, symbol->span));
    ARRAY_PUSH(lowerer->arena, &lowerer->pending, routine);
    if (!routine->declaration) return result;
    if (symbol_attribute(symbol, ATTRIBUTE_INLINE)) result->inlining = IR_INLINE_ALWAYS;
    if (symbol_attribute(symbol, ATTRIBUTE_ALWAYS_INLINE)) result->inlining = IR_INLINE_AT_ANY_PRICE;
    if (symbol_attribute(symbol, ATTRIBUTE_NOINLINE)) result->inlining = IR_INLINE_NEVER;
    result->is_beside_saves = symbol_attribute(symbol, ATTRIBUTE_BESIDE_SAVES);
    result->is_library = symbol->module->is_library;
    result->selects_own_banks = symbol_attribute(symbol, ATTRIBUTE_SELECTS_BANKS);
    result->is_idle = symbol_attribute(symbol, ATTRIBUTE_IDLE);
    result->meter = object_named(lowerer, symbol, ATTRIBUTE_METERED);
    ARRAY_FOR (parameter, &symbol->type->members) {
        const Type *type = (*parameter)->type;
        ARRAY_PUSH(lowerer->arena, &result->parameters,
                   (uint8_t)(parameter_is_address(*parameter) ? 16 : type->size * 8));
        if (bound_width(*parameter)) ARRAY_PUSH(lowerer->arena, &result->parameters, (uint8_t)bound_width(*parameter));
    }
    if (has_large_result(symbol->type)) ARRAY_PUSH(lowerer->arena, &result->parameters, 16);
    if (result_width(symbol->type)) ARRAY_PUSH(lowerer->arena, &result->results, (uint8_t)result_width(symbol->type));
    return result;
}

static void receive(Lowerer *lowerer, const Symbol *parameter, uint32_t *number) {
    IrBuilder *builder = lowerer->builder;
    const Variable *variable = lower_variable(lowerer, parameter);
    const Type *type = parameter->type;
    IrValue *home = address_of(lowerer, variable->object), *value = ir_parameter(builder, (*number)++);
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
        ir_move(builder, home, value, type->size);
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
        ir_move(lowerer->builder, home, address_of(lowerer, first), first->size);
    }
}

/* What is read behind the program's back. */
static void observe(Lowerer *lowerer, const Symbol *routine) {
    if (symbol_attribute(routine, ATTRIBUTE_IDLE)) ir_observe(lowerer->builder, NULL);
    IrObject *read = object_named(lowerer, routine, ATTRIBUTE_READS);
    if (read) ir_observe(lowerer->builder, read);
}

void lower_body(Lowerer *lowerer, const Routine *routine) {
    lowerer->frame = (Frame){.routine = routine, .on_exit = new_block(lowerer)};
    uint32_t number = 0;
    ARRAY_FOR (parameter, &routine->parameters) receive(lowerer, *parameter, &number);
    if (routine->result && !type_is_scalar(routine->result->type)) {
        IrValue *result = ir_parameter(lowerer->builder, number);
        ir_store(lowerer->builder, address_of(lowerer, lower_variable(lowerer, routine->result)->object), result);
        if (routine->result->type->kind == TYPE_STRING) ir_store(lowerer->builder, result, constant(lowerer, 8, 0));
    }
    ARRAY_FOR (local, &routine->locals) start_local(lowerer, *local);
    observe(lowerer, routine->symbol);
    lower_statement(lowerer, routine->body);
    continue_in(lowerer, lowerer->frame.on_exit);
}

void lower_pending(Lowerer *lowerer) {
    for (uint32_t i = 0; i < lowerer->pending.count; i++) {
        const Routine *routine = lowerer->pending.items[i];
        IrBuilder builder = ir_builder(lower_routine(lowerer, routine));
        lowerer->builder = &builder;
        if (symbol_attribute(routine->symbol, ATTRIBUTE_PLAYS_SPLITS)) lower_splits(lowerer);
        lower_body(lowerer, routine);
        IrValue *result = NULL;
        if (builder.routine->results.count)
            result = ir_load(&builder, builder.routine->results.items[0],
                             address_of(lowerer, lower_variable(lowerer, routine->result)->object));
        ir_return(&builder, result);
    }
    lowerer->pending.count = 0;
    lowerer->builder = NULL;
}

static void pass_open_array(Lowerer *lowerer, IrValues *values, const Expr *argument, const Type *type) {
    IrValue *address, *bound;
    if (argument->kind == EXPR_SLICE) {
        IrBuilder *builder = lowerer->builder;
        address = lower_address(lowerer, argument->left);
        IrValue *first = lower_value(lowerer, argument->right->left, 16);
        bound = ir_binary(builder, IR_SUB, lower_value(lowerer, argument->right->right, 16), first);
        IrValue *skipped = offset_by(lowerer, first, -argument->left->type->low);
        address =
            ir_binary(builder, IR_ADD, address, ir_binary_constant(builder, IR_MUL, skipped, type->element->size));
    } else if (type_same(argument->type, type->element)) {
        address = lower_address(lowerer, argument);
        bound = constant(lowerer, 16, 0);
    } else if (argument->type->kind == TYPE_STRING) {
        Chars chars = lower_chars(lowerer, argument);
        address = chars.address;
        bound = offset_by(lowerer, ir_resize(lowerer->builder, chars.count, 16, false), -1);
    } else {
        address = lower_address(lowerer, argument);
        bound = lower_bound(lowerer, argument);
    }
    ARRAY_PUSH(lowerer->arena, values, address);
    ARRAY_PUSH(lowerer->arena, values, bound);
}

static void pass(Lowerer *lowerer, IrValues *values, const Expr *argument, const Symbol *parameter) {
    const Type *type = parameter->type;
    bool differs = type->kind == TYPE_STRING ? argument->type->size > type->size
                                             : type->kind == TYPE_SET && argument->type->size != type->size;
    if (type->kind == TYPE_OPEN_ARRAY) {
        pass_open_array(lowerer, values, argument, type);
    } else if (!parameter_is_address(parameter)) {
        ARRAY_PUSH(lowerer->arena, values, lower_value(lowerer, argument, type->size * 8));
    } else if (differs && parameter->passing < PASS_VAR) {
        ARRAY_PUSH(lowerer->arena, values, temporary(lowerer, type->size));
        lower_store(lowerer, ARRAY_LAST(values), type, NULL, argument);
    } else if (type->kind == TYPE_VOID && argument->kind == EXPR_STRING) {
        ARRAY_PUSH(lowerer->arena, values, lower_chars(lowerer, argument).address);
    } else {
        ARRAY_PUSH(lowerer->arena, values, lower_address(lowerer, argument));
        if (bound_width(parameter)) ARRAY_PUSH(lowerer->arena, values, lower_bound(lowerer, argument));
    }
}

IrValue *lower_call(Lowerer *lowerer, const Expr *call, IrValue *into) {
    IrBuilder *builder = lowerer->builder;
    const Type *signature = call_signature(call);
    IrValue *handle = call->symbol ? NULL : lower_value(lowerer, call->left, 16);
    IrValues values = {0};
    bool first_is_last = call->items.count && call->items.items[0]->switches.is_nsp &&
                         symbol_attribute(signature->members.items[0], ATTRIBUTE_READ_LAST);
    if (first_is_last) ARRAY_PUSH(lowerer->arena, &values, NULL);
    IrValue *first_stacked = NULL;
    for (uint32_t i = first_is_last; i < call->items.count; i++) {
        const Symbol *parameter = signature->members.items[i];
        if (goes_on_string_stack(lowerer, call, i)) {
            ARRAY_PUSH(lowerer->arena, &values, string_stack_push(lowerer, parameter->type, call->items.items[i]));
            if (!first_stacked) first_stacked = ARRAY_LAST(&values);
        } else {
            pass(lowerer, &values, call->items.items[i], parameter);
        }
    }
    if (first_is_last) values.items[0] = lower_value(lowerer, call->items.items[0], 8);
    if (has_large_result(signature))
        ARRAY_PUSH(lowerer->arena, &values, into ? into : temporary(lowerer, call->type->size));
    uint32_t origin = builder->origin;
    ir_set_span(builder, call->span);
    IrValue *result = handle ? ir_call_handle(builder, handle, values.items, values.count, result_width(signature))
                             : ir_call(builder, lower_routine(lowerer, call->symbol->routine), values.items);
    builder->origin = origin;
    if (first_stacked) string_stack_pop(lowerer, first_stacked);
    return has_large_result(signature) ? ARRAY_LAST(&values) : result;
}

IrValue *call_system(Lowerer *lowerer, const char *name, IrValue *const *arguments) {
    return ir_call(lowerer->builder, lower_routine(lowerer, check_system_routine(lowerer->checker, name)), arguments);
}
