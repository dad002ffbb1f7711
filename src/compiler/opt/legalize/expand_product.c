#include "compiler/opt/legalize/expand_product.h"

#include "compiler/opt/counted_loop.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/legalize/helpers.h"

static const float TABLE_PRODUCT_SAVES_CYCLES = 190;
enum { DEEPEST_CHAIN = 4 };

typedef struct {
    unsigned cost;
    uint32_t smaller; /* The multiple that this one is made from. */
    enum { STEP_SHIFT, STEP_ADD_ONE, STEP_SUBTRACT_ONE, STEP_ADD_SHIFTED, STEP_SUBTRACT_FROM_SHIFTED } step;
    unsigned shift;
} Chain;

static unsigned shift_cost(unsigned count) { return MIN(count % 8, 10 - count % 8); }

/* The cheapest last step towards `factor`, where an addition costs three shifts. */
static Chain plan_chain(uint64_t factor, unsigned depth) {
    if (factor == 1) return (Chain){0};
    if (factor % 2 == 0) {
        unsigned count = (unsigned)__builtin_ctzll(factor);
        return (Chain){plan_chain(factor >> count, depth).cost + shift_cost(count), (uint32_t)(factor >> count),
                       STEP_SHIFT, count};
    }
    Chain best = {.cost = UINT32_MAX};
    for (int sign = -1; sign <= 1; sign += 2) {
        if (depth >= DEEPEST_CHAIN && (sign > 0) != (factor % 4 == 3 && factor > 3)) continue;
        uint64_t even = sign > 0 ? factor + 1 : factor - 1;
        unsigned cost = plan_chain(even, depth + 1).cost + 3;
        if (cost < best.cost) best = (Chain){cost, (uint32_t)even, sign < 0 ? STEP_ADD_ONE : STEP_SUBTRACT_ONE, 0};
        for (unsigned count = 1; count <= 8 && depth < DEEPEST_CHAIN; count++) {
            uint32_t divisor = (uint32_t)((1 << count) + sign);
            if (divisor == 1 || factor % divisor || factor == divisor) continue;
            cost = plan_chain(factor / divisor, depth + 1).cost + 4 + shift_cost(count);
            if (cost < best.cost)
                best = (Chain){cost, (uint32_t)(factor / divisor),
                               sign > 0 ? STEP_ADD_SHIFTED : STEP_SUBTRACT_FROM_SHIFTED, count};
        }
    }
    return best;
}

static IrValue *build_chain(IrBuilder *builder, IrValue *value, uint32_t factor, unsigned depth) {
    if (factor == 1) return value;
    Chain chain = plan_chain(factor, depth);
    IrValue *smaller = build_chain(builder, value, chain.smaller, depth + (chain.step != STEP_SHIFT)),
            *shifted = ir_binary_constant(builder, IR_SHL, smaller, chain.shift);
    if (chain.step == STEP_SHIFT) return shifted;
    return ir_binary(builder, chain.step == STEP_ADD_ONE || chain.step == STEP_ADD_SHIFTED ? IR_ADD : IR_SUB, shifted,
                     chain.shift ? smaller : value);
}

static IrValue *multiply_by_constant(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value;
    bool is_negative = value->args[1]->constant & ir_sign_bit(value->width);
    uint32_t factor = (is_negative ? 0 - value->args[1]->constant : value->args[1]->constant) & ir_mask(value->width);
    if (!factor) return value->args[1];
    float bytes = (float)plan_chain(factor, 0).cost * ((float)value->width / 4 - 1);
    if (!opt_buy(optimizer, job->frequency * 10 * (float)value->width, bytes - 16 - 2 * (float)value->width))
        return NULL;
    IrValue *product = build_chain(builder, value->args[0], factor, 0);
    return is_negative ? ir_binary(builder, IR_SUB, ir_constant(builder->routine, value->width, 0), product) : product;
}

/* a * b = (a + b)^2 / 4 - (a - b)^2 / 4. The tables are aligned, so `a` is the low byte of each pointer and `b` is Y.
 */
static IrValue *multiply_bytes(Optimizer *optimizer, IrBuilder *builder, IrValue *a, IrValue *b, unsigned parts) {
    IrValue *squares[2], *bytes[2];
    for (unsigned side = 0; side < 2; side++) {
        IrValue *start = ir_resize(builder, ir_binary_constant(builder, IR_XOR, a, 255 * side), 16, false);
        for (unsigned part = 0; part < parts; part++) {
            IrObject *table = helpers_square_table(optimizer, 255 * side, part);
            bytes[part] = IR_EMIT(builder, IR_LOAD, 8, b,
                                  ir_binary(builder, IR_ADD, start, ir_address(builder->routine, table, 0)));
            bytes[part]->object = table;
            bytes[part]->scale = 1;
        }
        squares[side] = ir_join_bytes(builder, bytes, parts);
    }
    return ir_binary(builder, IR_SUB, squares[0], squares[1]);
}

typedef struct {
    IrValue *value;
    unsigned bytes;
    bool is_signed; /* It extends its low bytes with a sign. */
} Factor;

static Factor describe(IrValue *value, Fact fact) {
    Form form = fact_least_form(fact);
    return (Factor){value, MIN(form.width, value->width) / 8u, form.is_signed && form.width < value->width};
}

/* A negative factor was read as 2^n too large, so the product is too large by the other factor times 2^n. */
static IrValue *correct_sign(IrBuilder *builder, IrValue *product, Factor factor, IrValue *other) {
    if (!factor.is_signed) return product;
    Fork fork =
        fork_open(builder, ir_binary_constant(builder, IR_SLT, ir_byte(builder, factor.value, factor.bytes - 1), 0));
    return fork_close(builder, fork,
                      ir_binary(builder, IR_SUB, product, ir_binary_constant(builder, IR_SHL, other, 8 * factor.bytes)),
                      product);
}

static IrValue *multiply_by_tables(Optimizer *optimizer, IrBuilder *builder, Factor narrow, Factor wide) {
    unsigned width = wide.value->width;
    IrValue *product = ir_constant(builder->routine, width, 0);
    for (unsigned i = 0; i < narrow.bytes; i++)
        for (unsigned j = 0; j < wide.bytes && i + j < width / 8; j++) {
            IrValue *part = multiply_bytes(optimizer, builder, ir_byte(builder, narrow.value, i),
                                           ir_byte(builder, wide.value, j), MIN(2, width / 8 - i - j));
            product =
                ir_binary(builder, IR_ADD, product,
                          ir_binary_constant(builder, IR_SHL, ir_resize(builder, part, width, false), 8 * (i + j)));
        }
    product = correct_sign(builder, product, wide,
                           ir_binary_constant(builder, IR_AND, narrow.value, ir_mask(8 * narrow.bytes)));
    return correct_sign(builder, product, narrow, wide.value);
}

IrValue *expand_product(Optimizer *optimizer, IrBuilder *builder, const Job *job, bool prefers_left) {
    IrValue *value = job->value,
            *product = ir_is_constant(value->args[1]) ? multiply_by_constant(optimizer, builder, job) : NULL;
    if (product) return product;
    Factor left = describe(value->args[0], job->left), right = describe(value->args[1], job->right);
    bool left_is_narrow = left.bytes == right.bytes ? prefers_left : left.bytes < right.bytes;
    Factor narrow = left_is_narrow ? left : right, wide = left_is_narrow ? right : left;
    float products = (float)(narrow.bytes * wide.bytes), bytes = 45 * products, frequency = job->frequency;
    for (unsigned part = 0; part < MIN(2u, value->width / 8u); part++)
        bytes += helpers_have_square_table(optimizer, part) ? 0 : 2 * SQUARE_TABLE_BYTES;
    if (bytes > 45 * products) frequency = job->later_products;
    if (products <= 4 && opt_buy(optimizer, frequency * products * TABLE_PRODUCT_SAVES_CYCLES, bytes))
        return multiply_by_tables(optimizer, builder, narrow, wide);
    if (wide.bytes == 1 && value->width == 16) {
        product =
            ir_call(builder, helpers_routine(optimizer, builder, (HelperKind){HELPER_MULTIPLY_BYTES, 8, 8, false}),
                    (IrValue *[]){ir_byte(builder, wide.value, 0), ir_byte(builder, narrow.value, 0)});
        return correct_sign(builder, correct_sign(builder, product, wide, narrow.value), narrow, wide.value);
    }
    IrRoutine *helper =
        helpers_routine(optimizer, builder, (HelperKind){HELPER_MULTIPLY, value->width, 8 * narrow.bytes, false});
    product =
        ir_call(builder, helper, (IrValue *[]){wide.value, ir_resize(builder, narrow.value, 8 * narrow.bytes, false)});
    return correct_sign(builder, product, narrow, wide.value);
}
