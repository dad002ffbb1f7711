#include "compiler/opt/legalize/helpers.h"

#include "compiler/ir/edit.h"
#include "compiler/opt/counted_loop.h"

typedef struct {
    HelperKind kind;
    IrRoutine *routine;
} Helper;

struct OptHelpers {
    ARRAY(Helper) routines;
    IrObject *squares[2][2];
};

static struct OptHelpers *helpers_of(Optimizer *optimizer) {
    if (!optimizer->helpers) optimizer->helpers = ARENA_NEW(optimizer->program->arena, struct OptHelpers);
    return optimizer->helpers;
}

static IrValue *multiply(IrBuilder *builder, IrValue *left, IrValue *right) {
    CountedLoop loop = counted_loop_open(builder, right, right->width);
    IrValue *addend = counted_loop_phi(builder, loop, left),
            *sum = counted_loop_phi(builder, loop, ir_constant(builder->routine, left->width, 0));
    IrValue *rest = ir_binary_constant(builder, IR_SHR, loop.counter, 1);
    IrValue *is_odd = ir_binary_constant(builder, IR_NE,
                                         ir_binary_constant(builder, IR_AND, ir_byte(builder, loop.counter, 0), 1), 0);
    IrValue *doubled = builder->before = ir_binary_constant(builder, IR_SHL, addend, 1);
    Fork fork = fork_open(builder, is_odd);
    IrValue *product = fork_close(builder, fork, ir_binary(builder, IR_ADD, sum, addend), sum);
    builder->before = NULL;
    counted_loop_close(builder, loop, rest, ir_binary_constant(builder, IR_NE, rest, 0));
    addend->args[1] = doubled;
    sum->args[1] = product;
    return product;
}

/* The multiplier leaves the product's high byte as the product grows into it. */
static IrValue *multiply_bytes(IrBuilder *builder, IrValue *left, IrValue *right) {
    IrRoutine *routine = builder->routine;
    CountedLoop loop = counted_loop_open(builder, ir_constant(routine, 8, 8), 8);
    IrValue *phis[] = {counted_loop_phi(builder, loop, ir_constant(routine, 8, 0)),
                       counted_loop_phi(builder, loop, right)},
            *bytes[2], *carry = ir_constant(routine, 1, 0);
    for (unsigned i = 0; i < 2; i++)
        carry = IR_EMIT(builder, IR_CARRY, 1, bytes[i] = IR_EMIT(builder, IR_ROL, 8, phis[i], carry));
    IrValue *doubled = ir_join_bytes(builder, bytes, 2),
            *next = builder->before = ir_binary_constant(builder, IR_SUB, loop.counter, 1);
    Fork fork = fork_open(builder, carry);
    IrValue *product =
        fork_close(builder, fork, ir_binary(builder, IR_ADD, doubled, ir_resize(builder, left, 16, false)), doubled);
    builder->before = NULL;
    for (unsigned i = 0; i < 2; i++) bytes[i] = ir_byte(builder, product, i);
    counted_loop_close(builder, loop, next, ir_binary_constant(builder, IR_NE, next, 0));
    for (unsigned i = 0; i < 2; i++) phis[i]->args[1] = bytes[i];
    return product;
}

/* One bit of long division: the digit's top bit moves into the remainder, and the quotient's bit comes in below.
 * `state` is the digit, then the remainder's bytes. The builder is at the end of an unfinished block. */
static void divide_step(IrBuilder *builder, IrValue **state, unsigned count, IrValue *divisor, bool may_overflow) {
    IrRoutine *routine = builder->routine;
    IrBlock *compare = ir_block_create(routine), *subtract = ir_block_create(routine), *done = ir_block_create(routine);
    IrValue *carry = ir_constant(routine, 1, 0);
    for (unsigned i = 0; i <= count; i++)
        carry = IR_EMIT(builder, IR_CARRY, 1, state[i] = IR_EMIT(builder, IR_ROL, 8, state[i], carry));
    ir_branch(builder, may_overflow ? carry : ir_constant(routine, 1, 0), subtract, compare);
    builder->block = compare;
    IrValue *remainder = ir_join_bytes(builder, state + 1, count);
    ir_branch(builder, ir_binary(builder, IR_UGE, remainder, divisor), subtract, done);
    builder->block = subtract;
    IrValue *less = ir_binary(builder, IR_SUB, ir_join_bytes(builder, state + 1, count), divisor), *changed[5];
    for (unsigned i = 0; i < count; i++) changed[i + 1] = ir_byte(builder, less, i);
    changed[0] = ir_binary_constant(builder, IR_ADD, state[0], 1);
    ir_jump(builder, done);
    builder->block = done;
    for (unsigned i = 0; i <= count; i++) {
        IrValue *phi = ir_phi(routine, done, 8, builder->origin);
        phi->args[0] = state[i];
        phi->args[1] = changed[i];
        state[i] = phi;
    }
}

static void divide(IrBuilder *builder, IrValue **operands, bool is_unrolled) {
    unsigned digits = operands[0]->width / 8u, count = operands[1]->width / 8u;
    IrValue *quotient[4], *state[5], *phis[5];
    for (unsigned i = 1; i <= count; i++) state[i] = ir_constant(builder->routine, 8, 0);
    for (unsigned digit = digits; digit-- > 0;) {
        state[0] = ir_byte(builder, operands[0], digit);
        CountedLoop loop =
            counted_loop_open(builder, ir_constant(builder->routine, 8, is_unrolled ? 1 : 8), is_unrolled ? 1 : 8);
        for (unsigned i = 0; i <= count; i++) state[i] = phis[i] = counted_loop_phi(builder, loop, state[i]);
        /* The remainder has no more bits than have been shifted into it. */
        for (unsigned step = 0; step < (is_unrolled ? 8u : 1u); step++)
            divide_step(builder, state, count, operands[1], digits - digit > count);
        IrValue *next = ir_binary_constant(builder, IR_SUB, loop.counter, 1);
        counted_loop_close(builder, loop, next,
                           is_unrolled ? ir_constant(builder->routine, 1, 0)
                                       : ir_binary_constant(builder, IR_NE, next, 0));
        for (unsigned i = 0; i <= count; i++) phis[i]->args[1] = state[i];
        quotient[digit] = state[0];
    }
    operands[0] = ir_join_bytes(builder, quotient, digits);
    operands[1] = ir_join_bytes(builder, state + 1, count);
}

static IrValue *negate_if_negative(IrBuilder *builder, IrValue *value, IrValue *sign) {
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_SLT, sign, 0));
    return fork_close(builder, fork, ir_binary(builder, IR_SUB, ir_constant(builder->routine, value->width, 0), value),
                      value);
}

static void divide_signed(Optimizer *optimizer, IrBuilder *builder, IrValue **operands, HelperKind kind) {
    IrValue *left_sign = ir_byte(builder, operands[0], kind.left_width / 8 - 1);
    IrValue *signs = ir_binary(builder, IR_XOR, left_sign, ir_byte(builder, operands[1], kind.right_width / 8 - 1));
    for (unsigned i = 0; i < 2; i++) operands[i] = negate_if_negative(builder, operands[i], operands[i]);
    kind.operation = HELPER_DIVIDE;
    IrValue *quotient = ir_call(builder, helpers_routine(optimizer, builder, kind), operands);
    IrValue *remainder = ir_result(builder, quotient->args[0], 1, kind.right_width);
    operands[0] = negate_if_negative(builder, quotient, signs);
    operands[1] = negate_if_negative(builder, remainder, left_sign);
}

IrRoutine *helpers_routine(Optimizer *optimizer, const IrBuilder *caller, HelperKind kind) {
    IrProgram *program = optimizer->program;
    ARRAY_FOR (helper, &helpers_of(optimizer)->routines)
        if (helper->routine->context == caller->routine->context && helper->kind.operation == kind.operation &&
            helper->kind.left_width == kind.left_width && helper->kind.right_width == kind.right_width &&
            helper->kind.is_unrolled >= kind.is_unrolled)
            return helper->routine;
    const char *name =
        string_format(program->arena, "%s_%u_by_%u",
                      (const char *[]){"multiply", "widening_multiply", "divide", "divide_signed"}[kind.operation],
                      kind.left_width, kind.right_width);
    IrRoutine *routine = ir_routine_create(program, name, program->origins.items[caller->origin].span);
    routine->context = caller->routine->context;
    ARRAY_PUSH(program->arena, &optimizer->helpers->routines, (Helper){kind, routine});
    for (unsigned i = 0; i < 2; i++) {
        ARRAY_PUSH(program->arena, &routine->parameters, (uint8_t)(i ? kind.right_width : kind.left_width));
        if (!i || kind.operation >= HELPER_DIVIDE)
            ARRAY_PUSH(program->arena, &routine->results,
                       kind.operation == HELPER_MULTIPLY_BYTES ? 16 : routine->parameters.items[i]);
    }
    IrBuilder builder = ir_builder(routine);
    IrValue *operands[] = {ir_parameter(&builder, 0), ir_parameter(&builder, 1)},
            *end = builder.before = ir_emit(&builder, IR_RETURN, 0, 0, NULL);
    if (kind.operation == HELPER_MULTIPLY)
        operands[0] = multiply(&builder, operands[0], operands[1]);
    else if (kind.operation == HELPER_MULTIPLY_BYTES)
        operands[0] = multiply_bytes(&builder, operands[0], operands[1]);
    else if (kind.operation == HELPER_DIVIDE)
        divide(&builder, operands, kind.is_unrolled);
    else
        divide_signed(optimizer, &builder, operands, kind);
    ir_set_args(routine, end, routine->results.count, operands);
    return routine;
}

IrObject *helpers_square_table(Optimizer *optimizer, unsigned bias, unsigned part) {
    IrObject **table = &helpers_of(optimizer)->squares[bias != 0][part];
    if (*table) return *table;
    Arena *arena = optimizer->program->arena;
    uint8_t *data = ARENA_ARRAY(arena, uint8_t, SQUARE_TABLE_BYTES);
    for (int i = 0; i < SQUARE_TABLE_BYTES; i++) data[i] = (uint8_t)((i - (int)bias) * (i - (int)bias) / 4 >> 8 * part);
    *table = ir_table_create(optimizer->program,
                             string_format(arena, "%s_squares_%s", bias ? "difference" : "sum", part ? "high" : "low"),
                             data, SQUARE_TABLE_BYTES, (Span){0});
    (*table)->is_page_aligned = (*table)->is_only_indexed = (*table)->is_laid_out = true;
    return *table;
}

bool helpers_have_square_table(const Optimizer *optimizer, unsigned part) {
    return optimizer->helpers && optimizer->helpers->squares[0][part];
}
