/* Values as text: write and str. */
#include <string.h>

#include "compiler/lower/lowerer.h"

/* As in lib/rtl/fixed.inc. */
enum { MOST_DECIMALS = 20, AS_FEW_AS_NEEDED = 255 };

static void add_name(Text *table, const Type *type, int64_t value, const char *name) {
    for (uint32_t i = 0; i < MAX(type->base->size, 2U); i++)
        text_append(table, &(uint8_t){(uint8_t)((uint64_t)value >> 8 * i)}, 1);
    uint8_t length = (uint8_t)MIN(strlen(name), (size_t)STRING_CAPACITY_LIMIT);
    text_append(table, &length, 1);
    text_append(table, name, length);
}

/* See MemberName in lib/rtl/system.pas. */
static IrValue *name_table(Lowerer *lowerer, const Type *type) {
    Text table = {.arena = lowerer->arena};
    if (type->kind == TYPE_BOOLEAN) {
        add_name(&table, type, false, "FALSE");
        add_name(&table, type, true, "TRUE");
    }
    ARRAY_FOR (member, &type->base->members) add_name(&table, type, (*member)->value->value, (*member)->name->text);
    add_name(&table, type, 0, "");
    return rom_bytes(lowerer, text_bytes(&table));
}

static bool is_number(const Expr *value) {
    return value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_DISTINCT;
}
static const Expr *value_in(const Expr *item) { return item->kind == EXPR_WIDTH ? item->left : item; }

static IrValue *lower_width(Lowerer *lowerer, const Expr *item) {
    return item->kind == EXPR_WIDTH ? lower_clamped(lowerer, item->right, 0) : constant(lowerer, 8, 0);
}

/* The text stays in the library's buffer, so the width must be evaluated before it is made. */
static Chars format_fixed(Lowerer *lowerer, const Expr *item, IrValue **width,
                          IrValue *(*lower_its_width)(Lowerer *, const Expr *)) {
    IrValue *count = lower_value(lowerer, value_in(item), 32);
    *width = lower_its_width(lowerer, item);
    bool has_decimals = item->kind == EXPR_WIDTH && item->items.count;
    IrValue *decimals =
        has_decimals ? lower_saturated(lowerer, item->items.items[0], (Range){0, MOST_DECIMALS}, AS_FEW_AS_NEEDED)
                     : constant(lowerer, 8, AS_FEW_AS_NEEDED);
    return chars_at(lowerer, CALL_SYSTEM(lowerer, "FormatFixed", count, decimals));
}

/* Of anything but a number. */
static Chars lower_text(Lowerer *lowerer, const Expr *item) {
    const Expr *value = value_in(item);
    if (value->type->kind == TYPE_STRING)
        return lower_string_operand(lowerer, value, item != value && may_change(lowerer, item->right, value));
    if (value->type->kind == TYPE_CHAR)
        return (Chars){spill(lowerer, lower_value(lowerer, value, 8)), constant(lowerer, 8, 1)};
    IrValue *table = name_table(lowerer, value->type),
            *number = lower_value(lowerer, value, MAX(value->type->base->size, 2U) * 8);
    /* A cast or `move` can leave any byte in a boolean. */
    if (value->type->kind == TYPE_BOOLEAN) number = ir_resize(lowerer->builder, is_nonzero(lowerer, number), 16, false);
    return chars_at(lowerer,
                    CALL_SYSTEM(lowerer, number->width == 32 ? "LongMemberName" : "MemberName", table, number));
}

/* Writes the spaces by which a width passes 255, and gives the rest of it. */
static IrValue *lower_written_width(Lowerer *lowerer, const Expr *item) {
    if (item->kind != EXPR_WIDTH || item->right->range.high <= UINT8_MAX) return lower_width(lowerer, item);
    return CALL_SYSTEM(lowerer, "WriteWideMargin", lower_saturated(lowerer, item->right, (Range){0, UINT16_MAX}, 0));
}

static void write_number(Lowerer *lowerer, const Expr *item) {
    const Expr *value = value_in(item);
    if (item == value && range_within(value->range, (Range){0, UINT8_MAX})) {
        CALL_SYSTEM(lowerer, "WriteByte", lower_value(lowerer, value, 8));
    } else if (item == value && range_within(value->range, (Range){INT16_MIN, INT16_MAX})) {
        CALL_SYSTEM(lowerer, "WriteInteger", lower_value(lowerer, value, 16));
    } else if (item == value && range_within(value->range, (Range){0, UINT16_MAX})) {
        CALL_SYSTEM(lowerer, "WriteWord", lower_value(lowerer, value, 16));
    } else if (range_within(value->range, (Range){INT32_MIN, INT32_MAX})) {
        IrValue *number = lower_value(lowerer, value, 32);
        CALL_SYSTEM(lowerer, "WriteSigned", number, lower_written_width(lowerer, item));
    } else {
        WideValue number = lower_wide(lowerer, value);
        IrValue *magnitude = wide_magnitude(lowerer, number);
        CALL_SYSTEM(lowerer, "WriteNumber", magnitude, number.is_negative, lower_written_width(lowerer, item));
    }
}

void write_item(Lowerer *lowerer, const Expr *item) {
    const Expr *value = value_in(item);
    if (is_number(value)) {
        write_number(lowerer, item);
    } else if (value->type->kind == TYPE_FIXED) {
        IrValue *width;
        Chars text = format_fixed(lowerer, item, &width, lower_written_width);
        if (item != value) CALL_SYSTEM(lowerer, "WritePad", width, text.count);
        CALL_SYSTEM(lowerer, "WriteChars", text.address, text.count);
    } else if (item == value && value->type->kind == TYPE_CHAR) {
        CALL_SYSTEM(lowerer, "WriteChar", lower_value(lowerer, value, 8));
    } else {
        Chars text = lower_text(lowerer, item);
        /* Free Pascal puts a member's name at the left of its field. */ bool pads_after =
            value->type->kind == TYPE_ENUM;
        if (item != value && !pads_after)
            CALL_SYSTEM(lowerer, "WritePad", lower_written_width(lowerer, item), text.count);
        CALL_SYSTEM(lowerer, "WriteChars", text.address, text.count);
        if (item != value && pads_after)
            CALL_SYSTEM(lowerer, "WritePad", lower_written_width(lowerer, item), text.count);
    }
}

void end_line(Lowerer *lowerer) { CALL_SYSTEM(lowerer, "WriteChar", constant(lowerer, 8, '\n')); }

void lower_write(Lowerer *lowerer, const Expr *call) {
    ARRAY_FOR (item, &call->items) {
        enter_statement(lowerer);
        write_item(lowerer, *item);
        leave_statement(lowerer);
    }
    if (call->intrinsic == INTRINSIC_WRITELN) end_line(lowerer);
}

void lower_str(Lowerer *lowerer, const Expr *call) {
    const Expr *item = call->items.items[0], *value = value_in(item), *target = call->items.items[1];
    WideValue number = is_number(value) ? lower_wide(lowerer, value) : (WideValue){0};
    IrValue *width = NULL;
    Chars text = number.bits                       ? (Chars){0}
                 : value->type->kind == TYPE_FIXED ? format_fixed(lowerer, item, &width, lower_width)
                                                   : lower_text(lowerer, item);
    if (!width) width = lower_width(lowerer, item);
    IrValue *address = lower_address(lowerer, target), *capacity = lower_high(lowerer, target);
    IrValue *shared = is_written_whole(lowerer, target) ? address : NULL;
    if (shared) address = temporary(lowerer, target->type->size);
    if (number.bits) {
        text.count = CALL_SYSTEM(lowerer, "FormatNumber", wide_magnitude(lowerer, number), number.is_negative);
        text.address = call_system(lowerer, "FormattedDigits", NULL);
    }
    bool pads_after = value->type->kind == TYPE_ENUM;
    IrValue *used = constant(lowerer, 8, 0);
    if (item != value && !pads_after)
        used = CALL_SYSTEM(lowerer, "StringPad", address, capacity, used, width, text.count);
    used = CALL_SYSTEM(lowerer, "StringAppend", address, capacity, used, text.address, text.count);
    if (item != value && pads_after)
        used = CALL_SYSTEM(lowerer, "StringPad", address, capacity, used, width, text.count);
    ir_store(lowerer->builder, address, used);
    if (shared) ir_move(lowerer->builder, shared, address, target->type->size);
}
