#include "compiler/opt/facts/linear.h"

#include <stdlib.h>

#include "base/numbers.h"

enum { DEEPEST_SUM = 12 };

typedef struct {
    Linear *sum;
    const Facts *facts; /* May be NULL. */
    const IrBlock *block;
} Reader;

static int32_t wrapped_product(int32_t a, int32_t b) { return ir_signed((uint32_t)a * (uint32_t)b, 16); }

static void add_constant(Linear *sum, int32_t number, int32_t factor) {
    sum->constant = ir_signed((uint32_t)(sum->constant + wrapped_product(number, factor)), 16);
}

void linear_add_whole(Linear *sum, IrValue *value, int32_t factor) {
    unsigned at = 0;
    while (at < sum->term_count && sum->terms[at].value != value) at++;
    if (at == LINEAR_MOST_TERMS) {
        sum->is_too_long = true;
        return;
    }
    if (at == sum->term_count) sum->terms[sum->term_count++] = (LinearTerm){value, 0};
    sum->terms[at].factor = ir_signed((uint32_t)(sum->terms[at].factor + factor), 16);
    if (!sum->terms[at].factor) sum->terms[at] = sum->terms[--sum->term_count];
}

/* What a product or a shift multiplies its first argument by, or 0. */
static int32_t constant_multiplier(const IrValue *value) {
    if ((value->op != IR_MUL && value->op != IR_SHL && value->op != IR_STRIDE) || !ir_is_constant(value->args[1]))
        return 0;
    uint32_t number = value->args[1]->constant;
    return ir_signed(value->op != IR_SHL ? number : number < 16 ? 1u << number : 0, 16);
}

static Range byte_range(const Reader *reader, const IrValue *byte) {
    return facts_at(reader->facts, byte, reader->block).as_unsigned;
}

static void add_wide(const Reader *reader, IrValue *value, int32_t factor, unsigned depth);

static void add_byte(const Reader *reader, IrValue *byte, int32_t factor, unsigned depth) {
    IrValue **args = byte->args;
    if (ir_is_constant(byte)) {
        add_constant(reader->sum, (int32_t)byte->constant, factor);
        return;
    }
    bool goes_on = reader->facts && depth < DEEPEST_SUM;
    bool is_sum = goes_on && (byte->op == IR_ADD || byte->op == IR_SUB);
    Range left = is_sum ? byte_range(reader, args[0]) : (Range){0}, right = is_sum ? byte_range(reader, args[1]) : left;
    if (byte->op == IR_SUB) right = (Range){-right.high, -right.low};
    /* Adding 255 to a byte that is never 0 always wraps, which takes off 256. */
    int64_t wraps = floor_divide(left.low + right.low, 256);
    if (is_sum && wraps == floor_divide(left.high + right.high, 256)) {
        add_byte(reader, args[0], factor, depth + 1);
        add_byte(reader, args[1], byte->op == IR_ADD ? factor : -factor, depth + 1);
        add_constant(reader->sum, (int32_t)wraps * -256, factor);
    } else if (goes_on && constant_multiplier(byte) > 0 &&
               byte_range(reader, args[0]).high * constant_multiplier(byte) <= 255) {
        add_byte(reader, args[0], wrapped_product(factor, constant_multiplier(byte)), depth + 1);
    } else {
        linear_add_whole(reader->sum, byte, factor);
    }
}

static void add_wide(const Reader *reader, IrValue *value, int32_t factor, unsigned depth) {
    IrValue **args = value->args;
    bool goes_on = depth < DEEPEST_SUM && !reader->sum->is_too_long;
    if (ir_is_constant(value)) {
        add_constant(reader->sum, ir_signed(value->constant, 16), factor);
    } else if (goes_on && (value->op == IR_ADD || value->op == IR_SUB)) {
        add_wide(reader, args[0], factor, depth + 1);
        add_wide(reader, args[1], value->op == IR_ADD ? factor : -factor, depth + 1);
    } else if (goes_on && constant_multiplier(value)) {
        add_wide(reader, args[0], wrapped_product(factor, constant_multiplier(value)), depth + 1);
    } else if (goes_on && (value->op == IR_TRUNC || value->op == IR_ZEXT || value->op == IR_SEXT) &&
               args[0]->width >= 16) {
        add_wide(reader, args[0], factor, depth + 1);
    } else if (value->op == IR_ZEXT && args[0]->width == 8) {
        add_byte(reader, args[0], factor, depth + 1);
    } else {
        linear_add_whole(reader->sum, value, factor);
    }
}

void linear_add_knowing(Linear *sum, IrValue *value, int32_t factor, const Facts *facts, const IrBlock *block) {
    (value->width == 8 ? add_byte : add_wide)(&(Reader){sum, facts, block}, value, factor, 0);
}

void linear_add(Linear *sum, IrValue *value, int32_t factor) { linear_add_knowing(sum, value, factor, NULL, NULL); }

uint32_t linear_common_factor(const Linear *sum) {
    uint32_t factor = 0;
    for (unsigned i = 0; i < sum->term_count; i++)
        factor = greatest_common_divisor(factor, (uint32_t)abs(sum->terms[i].factor));
    return factor;
}
