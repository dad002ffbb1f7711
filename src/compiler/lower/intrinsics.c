/* The built-in routines that the checker has not turned into something else. */
#include "compiler/lower/lowerer.h"

static IrValue *lower_abs(Lowerer *lowerer, const Expr *call) {
    IrBuilder *builder = lowerer->builder;
    const Expr *operand = call->items.items[0];
    if (is_wide(operand->range)) return wide_magnitude(lowerer, lower_wide(lowerer, operand));
    IrValue *value = lower_value(lowerer, operand, natural_width(operand)), *result = spill(lowerer, value);
    IrBlock *done = new_block(lowerer);
    continue_if(lowerer, ir_binary_constant(builder, IR_SLT, value, 0), done);
    ir_store(builder, result, ir_binary(builder, IR_SUB, constant(lowerer, value->width, 0), value));
    continue_in(lowerer, done);
    return ir_load(builder, value->width, result);
}

static IrValue *lower_pos(Lowerer *lowerer, const Expr *call) {
    const Expr *sought = call->items.items[0];
    IrValue *letter = is_one_char(sought) ? lower_letter(lowerer, sought) : NULL;
    Chars part = letter ? (Chars){0} : lower_string_operand(lowerer, sought, may_change_item(lowerer, call, 0));
    Chars text = lower_string_operand(lowerer, call->items.items[1], may_change_item(lowerer, call, 1));
    IrValue *start = lower_clamped(lowerer, call->items.items[2], 0);
    return letter ? CALL_SYSTEM(lowerer, "StringFindChar", letter, text.address, text.count, start)
                  : CALL_SYSTEM(lowerer, "StringFind", part.address, part.count, text.address, text.count, start);
}

IrValue *lower_intrinsic_value(Lowerer *lowerer, const Expr *call) {
    IrBuilder *builder = lowerer->builder;
    switch (call->intrinsic) {
    case INTRINSIC_HIGH: return lower_high(lowerer, call->items.items[0]);
    case INTRINSIC_LENGTH: {
        const Expr *string = call->items.items[0];
        return (expr_is_place(string) ? chars_at(lowerer, lower_address(lowerer, string))
                                      : lower_chars(lowerer, string))
            .count;
    }
    case INTRINSIC_POS: return lower_pos(lowerer, call);
    case INTRINSIC_ABS: return lower_abs(lowerer, call);
    case INTRINSIC_FLOOR:
    case INTRINSIC_ROUND:
    case INTRINSIC_SQRT: return lower_fixed_function(lowerer, call);
    default: break;
    }
    if (call->type->kind == TYPE_FIXED) return lower_fixed_function(lowerer, call);
    IrValue *value = lower_value(lowerer, call->items.items[0], natural_width(call));
    if (call->intrinsic == INTRINSIC_SQR) return ir_binary(builder, IR_MUL, value, value);
    if (call->intrinsic != INTRINSIC_SWAP)
        return ir_binary(builder, IR_SAR, value, lower_value(lowerer, call->items.items[1], 8));
    IrValue *half = constant(lowerer, 8, value->width / 2), *raised = ir_binary(builder, IR_SHL, value, half);
    return ir_binary(builder, IR_OR, raised, ir_binary(builder, IR_SHR, value, half));
}

static void lower_fillchar(Lowerer *lowerer, const Expr *call) {
    IrValue *address = lower_pointer_to(lowerer, call->items.items[0]),
            *count = lower_value(lowerer, call->items.items[1], 32);
    IrValue *byte = lower_value(lowerer, call->items.items[2], 8);
    if (ir_is_constant(count) && count->constant && count->constant <= TYPE_SIZE_LIMIT)
        describe_layout(lowerer, ir_fill(lowerer->builder, address, byte, count->constant), call->items.items[0]->type);
    else
        CALL_SYSTEM(lowerer, "fillbyte", address, count, byte);
}

static void store_number(Lowerer *lowerer, const Expr *target, IrValue *value) {
    IrValue *address = lower_address(lowerer, target);
    ir_store(lowerer->builder, address, ir_resize(lowerer->builder, value, target->type->size * 8, false));
}

static void lower_val(Lowerer *lowerer, const Expr *call) {
    Chars text = lower_chars(lowerer, call->items.items[0]);
    const Type *type = call->items.items[1]->type;
    IrValue *number = temporary(lowerer, 4), *most = constant(lowerer, 32, UINT32_MAX >> (32 - 8 * type->size));
    IrValue *fault = type->kind == TYPE_FIXED
                         ? CALL_SYSTEM(lowerer, "ParseFixed", text.address, text.count, number, most)
                         : CALL_SYSTEM(lowerer, "ParseNumber", text.address, text.count, number, most,
                                       constant(lowerer, 8, type->low < 0));
    store_number(lowerer, call->items.items[1], ir_load(lowerer->builder, 32, number));
    if (call->items.count > 2) store_number(lowerer, call->items.items[2], fault);
}

void lower_intrinsic_statement(Lowerer *lowerer, const Expr *call) {
    switch (call->intrinsic) {
    case INTRINSIC_INCLUDE:
    case INTRINSIC_EXCLUDE: lower_set_change(lowerer, call); break;
    case INTRINSIC_FILLCHAR: lower_fillchar(lowerer, call); break;
    case INTRINSIC_STR: lower_str(lowerer, call); break;
    case INTRINSIC_VAL: lower_val(lowerer, call); break;
    case INTRINSIC_ASSERT: lower_assert(lowerer, call); break;
    case INTRINSIC_HALT: {
        IrValue *status = lower_value(lowerer, call->items.items[0], 8);
        lower_finalizations(lowerer);
        lower_halt(lowerer, status);
        break;
    }
    default: lower_write(lowerer, call);
    }
}
