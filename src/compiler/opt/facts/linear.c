#include "compiler/opt/facts/linear.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"

enum { DEEPEST_SUM = 12 };

typedef struct {
    Linear *sum;
    const Facts *facts; /* May be NULL. */
    const IrBlock *block;
    bool wants_low_byte;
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
    bool has_constant = reader->facts && depth < DEEPEST_SUM && ir_has(byte, IR_TRAIT_PURE) && byte->arg_count == 2 &&
                        ir_is_constant(args[1]);
    Range range = has_constant ? byte_range(reader, args[0]) : (Range){0};
    /* Adding 255 to a byte that is never 0 always wraps, which takes off 256. */
    if (has_constant && byte->op == IR_ADD &&
        (range.low + args[1]->constant) / 256 == (range.high + args[1]->constant) / 256) {
        add_byte(reader, args[0], factor, depth + 1);
        add_constant(reader->sum, (int32_t)args[1]->constant - (range.low + args[1]->constant > 255 ? 256 : 0), factor);
    } else if (has_constant && constant_multiplier(byte) > 0 && range.high * constant_multiplier(byte) <= 255) {
        add_byte(reader, args[0], wrapped_product(factor, constant_multiplier(byte)), depth + 1);
    } else {
        linear_add_whole(reader->sum, byte, factor);
    }
}

static void add_sum(const Reader *reader, IrValue *sum, int32_t factor, unsigned depth) {
    Linear before = *reader->sum;
    bool has_two_variables = !ir_is_constant(sum->args[0]) && !ir_is_constant(sum->args[1]);
    if (!has_two_variables || abs(factor) == 1) {
        add_wide(reader, sum->args[0], factor, depth + 1);
        add_wide(reader, sum->args[1], sum->op == IR_ADD ? factor : -factor, depth + 1);
        if (!has_two_variables || reader->facts || reader->wants_low_byte || reader->sum->constant != before.constant)
            return;
    }
    *reader->sum = before;
    linear_add_whole(reader->sum, sum, factor);
}

static void add_wide(const Reader *reader, IrValue *value, int32_t factor, unsigned depth) {
    value = ir_resolved(value);
    IrValue **args = value->args;
    bool goes_on = depth < DEEPEST_SUM && !reader->sum->is_too_long;
    if (ir_is_constant(value)) {
        add_constant(reader->sum, ir_signed(value->constant, 16), factor);
    } else if (goes_on && (value->op == IR_ADD || value->op == IR_SUB)) {
        add_sum(reader, value, factor, depth);
    } else if (goes_on && constant_multiplier(value)) {
        add_wide(reader, args[0], wrapped_product(factor, constant_multiplier(value)), depth + 1);
    } else if (goes_on && (value->op == IR_TRUNC || value->op == IR_ZEXT || value->op == IR_SEXT) &&
               args[0]->width >= (reader->wants_low_byte ? 8 : 16)) {
        add_wide(reader, args[0], factor, depth + 1);
    } else if (value->op == IR_ZEXT && args[0]->width == 8) {
        add_byte(reader, args[0], factor, depth + 1);
    } else {
        linear_add_whole(reader->sum, value, factor);
    }
}

void linear_add(Linear *sum, IrValue *value, int32_t factor) {
    (value->width == 8 ? add_byte : add_wide)(&(Reader){.sum = sum}, value, factor, 0);
}

void linear_add_knowing(Linear *sum, IrValue *value, const Facts *facts, const IrBlock *block) {
    (value->width == 8 ? add_byte : add_wide)(&(Reader){sum, facts, block, false}, value, 1, 0);
}

void linear_add_low_byte(Linear *sum, IrValue *value) {
    add_wide(&(Reader){.sum = sum, .wants_low_byte = true}, value, 1, 0);
}

void linear_multiply(Linear *sum, int32_t factor) {
    sum->constant = wrapped_product(sum->constant, factor);
    for (unsigned i = 0; i < sum->term_count; i++) sum->terms[i].factor = wrapped_product(sum->terms[i].factor, factor);
}

static uint64_t rank_of(LinearTerm term, const IrLoop *loop) {
    uint32_t depth = 0;
    for (; loop && !depth; loop = loop->parent) depth = ir_is_invariant(loop, term.value) ? 0 : loop->depth;
    return (uint64_t)(2 * depth + (term.factor < 0)) << 32 | term.value->id;
}

void linear_sort(Linear *sum, const IrLoop *loop) {
    for (unsigned i = 1; i < sum->term_count; i++)
        for (unsigned at = i; at && rank_of(sum->terms[at], loop) < rank_of(sum->terms[at - 1], loop); at--) {
            LinearTerm term = sum->terms[at];
            sum->terms[at] = sum->terms[at - 1];
            sum->terms[at - 1] = term;
        }
}

bool linear_same_terms(const Linear *a, const Linear *b) {
    for (unsigned i = 0; a->term_count == b->term_count && i < a->term_count; i++)
        if (a->terms[i].value != b->terms[i].value || a->terms[i].factor != b->terms[i].factor) return false;
    return a->term_count == b->term_count;
}

IrValue *linear_build(IrBuilder *builder, const Linear *sum, unsigned width) {
    /* The constant comes last, so that sums that differ only in it share the rest. */
    bool starts_negative = sum->term_count && sum->terms[0].factor < 0;
    IrValue *total = ir_constant(builder->routine, width, starts_negative ? (uint32_t)sum->constant : 0);
    for (unsigned i = 0; i < sum->term_count; i++) {
        LinearTerm term = sum->terms[i];
        IrValue *value = ir_resize(builder, ir_resolved(term.value), width, false);
        total = ir_binary(builder, term.factor < 0 ? IR_SUB : IR_ADD, total,
                          ir_binary_constant(builder, IR_MUL, value, (uint32_t)abs(term.factor)));
    }
    return starts_negative ? total : ir_binary_constant(builder, IR_ADD, total, (uint32_t)sum->constant);
}

uint32_t linear_common_factor(const Linear *sum) {
    uint32_t factor = 0;
    for (unsigned i = 0; i < sum->term_count; i++)
        factor = greatest_common_divisor(factor, (uint32_t)abs(sum->terms[i].factor));
    return factor;
}

bool linear_footprint(const Linear *distance, unsigned bytes, IrFootprint *footprint) {
    *footprint = (IrFootprint){
        .first = ir_signed((uint32_t)distance->constant, 16), .step_count = distance->term_count, .bytes = bytes};
    for (unsigned i = 0; i < MIN(distance->term_count, (unsigned)IR_FOOTPRINT_STEPS); i++) {
        LinearTerm term = distance->terms[i];
        bool is_stride = term.value->op == IR_STRIDE;
        footprint->sizes[i] = is_stride ? term.value->args[1]->constant : 1;
        footprint->counts[i] = is_stride && term.factor == 1 ? term.value->args[2]->constant : 0;
    }
    return distance->term_count <= IR_FOOTPRINT_STEPS;
}
