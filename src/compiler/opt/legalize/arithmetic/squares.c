/* A product is a difference of two squares:
 *
 *     a * b = (a + b)^2 / 4 - (a - b)^2 / 4
 *
 * Sum and difference are both even or both odd, so the fractions cancel and the table can leave them out. */
#include "compiler/opt/legalize/arithmetic/squares.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/opt/legalize/arithmetic/signs.h"

/* Against the fast helper, for each product of two bytes. */
static const float SMALL_SAVES_CYCLES = 60, SMALL_BYTES = 12, BYTES_SAVE_CYCLES = 45, BYTES_BYTES = 36,
                   SQUARE_SAVES_CYCLES = 130, SQUARE_BYTES = 12;

/* Entry N is (N - bias)^2 div divisor, with a table for each of its `parts` bytes. */
typedef struct {
    uint32_t length, parts;
    int32_t bias, divisor;
    uint8_t data[2][256];
} Squares;

static Bytes part_of(const Squares *squares, unsigned part) { return (Bytes){squares->data[part], squares->length}; }

/* Lengths are rounded up, so that more products can share a table. */
static uint32_t length_above(int64_t most) { return 1u << MAX(bit_length((uint32_t)most), 4u); }

static bool buy(Optimizer *optimizer, const Job *job, Squares *squares, float cycles, float bytes) {
    float table_bytes = 0;
    for (unsigned part = 0; part < squares->parts; part++) {
        for (int32_t i = 0; i < (int32_t)squares->length; i++)
            squares->data[part][i] =
                (uint8_t)((i - squares->bias) * (i - squares->bias) / squares->divisor >> 8 * part);
        if (!helpers_find_table(optimizer, part_of(squares, part))) table_bytes += (float)squares->length;
    }
    return opt_buy(optimizer, cycles * (table_bytes > 0 ? job->later_products : job->frequency), table_bytes + bytes);
}

static IrValue *look_up(Optimizer *optimizer, IrBuilder *builder, const Squares *squares, IrValue *index,
                        unsigned parts) {
    IrValue *bytes[2];
    for (unsigned part = 0; part < parts; part++) {
        IrObject *table = helpers_table(optimizer, part ? "squares_high" : "squares_low", part_of(squares, part));
        bytes[part] = ir_load_element(builder, 8, table, 0, index);
        bytes[part]->is_legal = true;
    }
    return ir_join_bytes(builder, bytes, parts);
}

static int64_t magnitude_of(Fact fact) { return MAX(llabs(fact.as_signed.low), llabs(fact.as_signed.high)); }

IrValue *squares_multiply_small(Optimizer *optimizer, IrBuilder *builder, const Job *job, unsigned width) {
    int64_t reach = magnitude_of(job->left) + magnitude_of(job->right);
    if (reach > INT8_MAX) return NULL;
    Squares squares = {2 * length_above(reach), MIN(width / 8, 2u), (int32_t)length_above(reach), 4, {{0}}};
    if (!buy(optimizer, job, &squares, SMALL_SAVES_CYCLES, SMALL_BYTES)) return NULL;
    IrValue **args = job->value->args, *other = ir_resize(builder, args[job->prefers_left], 8, false),
            *middle = ir_binary_constant(builder, IR_ADD, ir_resize(builder, args[!job->prefers_left], 8, false),
                                         (uint32_t)squares.bias);
    IrValue *of_sum = look_up(optimizer, builder, &squares, ir_binary(builder, IR_ADD, middle, other), squares.parts),
            *of_difference =
                look_up(optimizer, builder, &squares, ir_binary(builder, IR_SUB, middle, other), squares.parts);
    return ir_resize(builder, ir_binary(builder, IR_SUB, of_sum, of_difference), width, true);
}

/* The sum of two bytes is halved before it is squared, to fit an index. An odd one loses a `b`, which is added back. */
static IrValue *multiply_two_bytes(Optimizer *optimizer, IrBuilder *builder, const Squares *squares, IrValue *a,
                                   IrValue *b, unsigned parts) {
    IrValue *wide_b = ir_resize(builder, b, 16, false),
            *sum = ir_binary(builder, IR_ADD, ir_resize(builder, a, 16, false), wide_b),
            *half = ir_resize(builder, ir_binary_constant(builder, IR_SHR, sum, 1), 8, false),
            *gap = ir_binary(builder, IR_SUB, half, b);
    gap = negate_if_negative(builder, gap, gap);
    IrValue *larger = look_up(optimizer, builder, squares, half, parts),
            *product = ir_binary(builder, IR_SUB, larger, look_up(optimizer, builder, squares, gap, parts)),
            *odd_bit = ir_binary_constant(builder, IR_AND, ir_binary(builder, IR_XOR, a, b), 1);
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_NE, odd_bit, 0));
    return fork_close(builder, fork, ir_binary(builder, IR_ADD, product, parts > 1 ? wide_b : b), product);
}

IrValue *squares_multiply_bytes(Optimizer *optimizer, IrBuilder *builder, const Job *job, Term narrow, Term wide) {
    unsigned width = wide.value->width;
    Squares squares = {256, MIN(width / 8, 2u), 0, 1, {{0}}};
    float pieces = (float)wide.bytes;
    if (narrow.bytes * wide.bytes > 2 ||
        !buy(optimizer, job, &squares, pieces * BYTES_SAVE_CYCLES, pieces * BYTES_BYTES))
        return NULL;
    IrValue *product = ir_constant(builder->routine, width, 0), *factor = ir_byte(builder, narrow.value, 0);
    for (unsigned i = 0; i < wide.bytes; i++) {
        IrValue *part = multiply_two_bytes(optimizer, builder, &squares, ir_byte(builder, wide.value, i), factor,
                                           MIN(2, width / 8 - i));
        part = ir_binary_constant(builder, IR_SHL, ir_resize(builder, part, width, false), 8 * i);
        product = ir_binary(builder, IR_ADD, product, part);
    }
    return product;
}

IrValue *squares_try_small(Optimizer *optimizer, IrBuilder *builder, const Job *job, uint32_t most, Fork *fork) {
    Squares squares = {length_above(MIN(most, 255u)), 2, 0, 1, {{0}}};
    if (!buy(optimizer, job, &squares, SQUARE_SAVES_CYCLES, SQUARE_BYTES)) return NULL;
    IrValue *number = job->value->args[0];
    IrBlock *block = builder->block;
    *fork = fork_open(builder, ir_binary_constant(builder, IR_ULT, number, squares.length));
    ir_expect(block->last, 0.9f);
    IrValue *square = look_up(optimizer, builder, &squares, ir_resize(builder, number, 8, false), 2);
    return ir_resize(builder, square, number->width, false);
}
