/* The calling convention. A scalar is passed as itself, a small record as its scalars (layouts.c), and anything
 * else by its address. An open array or a `var`
 * string adds its bound, and a result that is no scalar goes where a last argument points. A method's
 * record comes first. */
#include <assert.h>
#include <string.h>

#include "compiler/lower/lowerer.h"

/* A `var` string takes one of any capacity, as in Free Pascal. Knowing which keeps its stores inside it. */
unsigned bound_width(const Symbol *parameter) {
    if (parameter->type->kind == TYPE_OPEN_ARRAY) return 16;
    return parameter->type->kind == TYPE_STRING && parameter->passing >= PASS_VAR ? 8 : 0;
}

unsigned result_width(const Type *signature) {
    return type_is_scalar(signature->element) ? signature->element->size * 8 : 0;
}

bool has_large_result(const Type *signature) {
    return signature->element->kind != TYPE_VOID && !result_width(signature);
}

static void pass_open_array(Lowerer *lowerer, IrValues *values, const Expr *argument, const Type *type,
                            bool needs_copy) {
    IrValue *address, *bound;
    if (argument->kind == EXPR_SLICE) {
        IrBuilder *builder = lowerer->builder;
        address = lower_operand(lowerer, argument->left, needs_copy);
        IrValue *first = lower_value(lowerer, argument->right->left, 16);
        bound = ir_binary(builder, IR_SUB, lower_value(lowerer, argument->right->right, 16), first);
        IrValue *skipped = offset_by(lowerer, first, -argument->left->type->low);
        address = ir_element(builder, address, skipped, argument->left->type->element->size, 0);
    } else if (type_same(argument->type, type->element)) {
        address = lower_operand(lowerer, argument, needs_copy);
        bound = constant(lowerer, 16, 0);
    } else if (argument->type->kind == TYPE_STRING) {
        Chars chars = lower_string_operand(lowerer, argument, needs_copy);
        address = chars.address;
        bound = offset_by(lowerer, ir_resize(lowerer->builder, chars.count, 16, false), -1);
    } else {
        address = lower_operand(lowerer, argument, needs_copy);
        bound = lower_high(lowerer, argument);
    }
    ARRAY_PUSH(lowerer->arena, values, address);
    ARRAY_PUSH(lowerer->arena, values, bound);
}

static void pass(Lowerer *lowerer, IrValues *values, const Expr *call, uint32_t index) {
    const Expr *argument = call->items.items[index];
    const Symbol *parameter = call_signature(call)->members.items[index];
    const Type *type = parameter->type;
    bool needs_copy =
        parameter->passing < PASS_VAR && type->kind != TYPE_VOID && !type_is_scalar(type) &&
        (may_change_item(lowerer, call, index) ||
         (is_read_whole(lowerer, argument) && (parameter->passing == PASS_VALUE || type->kind == TYPE_STRING)));
    bool differs = type->kind == TYPE_STRING ? string_room(lowerer, argument) > type->high
                                             : type->kind == TYPE_SET && argument->type->size != type->size;
    const Routine *callee = call->symbol ? call->symbol->routine : NULL;
    Scalars scalars = passed_scalars(callee, callee && callee->declaration ? callee->parameters.items[index] : NULL);
    if (scalars.count) {
        IrValue *record = lower_operand(lowerer, argument, is_read_whole(lowerer, argument));
        for (unsigned i = 0; i < scalars.count; i++)
            ARRAY_PUSH(lowerer->arena, values,
                       ir_load(lowerer->builder, scalars.widths[i], scalar_address(lowerer, record, &scalars, i)));
    } else if (type->kind == TYPE_OPEN_ARRAY) {
        pass_open_array(lowerer, values, argument, type, needs_copy);
    } else if (!parameter_is_address(parameter)) {
        ARRAY_PUSH(lowerer->arena, values, lower_value(lowerer, argument, type->size * 8));
    } else if (differs && parameter->passing < PASS_VAR) {
        ARRAY_PUSH(lowerer->arena, values, temporary(lowerer, type->size));
        lower_store(lowerer, ARRAY_LAST(values), type, NULL, argument);
    } else if (type->kind == TYPE_VOID && argument->kind == EXPR_STRING) {
        ARRAY_PUSH(lowerer->arena, values, lower_chars(lowerer, argument).address);
    } else if (type->kind == TYPE_VOID) {
        ARRAY_PUSH(lowerer->arena, values, lower_pointer_to(lowerer, argument));
    } else {
        ARRAY_PUSH(lowerer->arena, values, lower_operand(lowerer, argument, needs_copy));
        if (bound_width(parameter)) ARRAY_PUSH(lowerer->arena, values, lower_high(lowerer, argument));
    }
}

static IrValue *store_results(Lowerer *lowerer, IrValue *first, const Scalars *scalars, IrValue *record) {
    IrValue *results[MOST_PASSED_SCALARS] = {first};
    for (unsigned i = 1; i < scalars->count; i++)
        results[i] = ir_result(lowerer->builder, first->args[0], i, scalars->widths[i]);
    for (unsigned i = 0; i < scalars->count; i++)
        ir_store(lowerer->builder, scalar_address(lowerer, record, scalars, i), results[i]);
    return record;
}

IrValue *lower_call(Lowerer *lowerer, const Expr *call, IrValue *into) {
    IrBuilder *builder = lowerer->builder;
    const Type *signature = call_signature(call);
    if (call->symbol && symbol_attribute(call->symbol, ATTRIBUTE_SHOWS_FAILURE) && lowerer->ir->is_console_program)
        return NULL;
    IrValue *handle = call->symbol ? NULL : lower_value(lowerer, call->left, 16);
    if (handle && call->switches.checks_ranges)
        fail_unless(lowerer, is_nonzero(lowerer, handle), call->span, FAILURE_NIL_CALL);
    IrValues values = {0};
    bool constructs = call->symbol && call->symbol->routine->self && !call->left;
    if (constructs)
        ARRAY_PUSH(lowerer->arena, &values, into ? into : temporary(lowerer, call->type->size));
    else if (call->symbol && call->left)
        ARRAY_PUSH(lowerer->arena, &values, lower_address(lowerer, call->left));
    bool first_is_last = call->items.count && call->items.items[0]->switches.right_first &&
                         symbol_attribute(signature->members.items[0], ATTRIBUTE_READ_LAST);
    if (first_is_last) ARRAY_PUSH(lowerer->arena, &values, NULL);
    IrValue *first_stacked = NULL;
    for (uint32_t i = first_is_last; i < call->items.count; i++) {
        const Symbol *parameter = signature->members.items[i];
        if (goes_on_string_stack(lowerer, call, i)) {
            ARRAY_PUSH(lowerer->arena, &values, string_stack_push(lowerer, parameter->type, call->items.items[i]));
            if (!first_stacked) first_stacked = ARRAY_LAST(&values);
        } else {
            pass(lowerer, &values, call, i);
        }
    }
    if (first_is_last) values.items[0] = lower_value(lowerer, call->items.items[0], 8);
    Scalars results =
        call->symbol ? passed_scalars(call->symbol->routine, call->symbol->routine->result) : (Scalars){0};
    if (has_large_result(signature) && !results.count)
        ARRAY_PUSH(lowerer->arena, &values, into ? into : temporary(lowerer, call->type->size));
    uint32_t origin = builder->origin;
    ir_set_span(builder, call->span);
    IrValue *result = handle ? ir_call_handle(builder, handle, values.items, values.count, result_width(signature))
                             : ir_call(builder, lower_routine(lowerer, call->symbol->routine), values.items);
    builder->origin = origin;
    if (results.count)
        result = store_results(lowerer, result, &results, into ? into : temporary(lowerer, call->type->size));
    if (first_stacked) string_stack_pop(lowerer, first_stacked);
    return constructs ? values.items[0] : has_large_result(signature) && !results.count ? ARRAY_LAST(&values) : result;
}

IrValue *call_system(Lowerer *lowerer, const char *name, IrValue *const *arguments) {
    const Routine *helper = NULL;
    ARRAY_FOR (symbol, &lowerer->program->system->symbols)
        if (!helper && !strcmp((*symbol)->name->text, name)) helper = (*symbol)->routine;
    assert(helper && helper->body);
    return ir_call(lowerer->builder, lower_routine(lowerer, helper), arguments);
}
