/* A shift by a variable becomes a loop. If what it shifts is a constant, as in the `1 shl N` of a set, it can be read
 * from a table instead, which the whole program shares. */
#include "compiler/ir/evaluate.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/legalize/arithmetic/jobs.h"

enum { LONGEST_TABLE = 32 };
/* For each byte of the value. */
static const float LOOP_CYCLES = 30, LOOP_BYTES = 9;

static IrValue *shift_in_loop(IrBuilder *builder, const Job *job) {
    IrValue *value = job->value;
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_NE, value->args[1], 0));
    CountedLoop loop = counted_loop_open(builder, value->args[1], (uint32_t)MAX(job->right.as_unsigned.high, 1));
    loop.top->loop_trips = 4;
    IrValue *phi = counted_loop_phi(builder, loop, value->args[0]),
            *shifted = ir_binary_constant(builder, value->op, phi, 1);
    IrValue *next = ir_binary_constant(builder, IR_SUB, loop.counter, 1);
    counted_loop_close(builder, loop, next, ir_binary_constant(builder, IR_NE, next, 0));
    phi->args[1] = shifted;
    return fork_close(builder, fork, shifted, value->args[0]);
}

static bool is_uniform(Bytes bytes) {
    for (size_t i = 1; i < bytes.size; i++)
        if (bytes.data[i] != bytes.data[0]) return false;
    return true;
}

static IrValue *shift_by_table(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    const IrValue *value = job->value;
    uint32_t length = (uint32_t)job->right.as_unsigned.high + 1, count = value->width / 8u;
    uint8_t data[4][LONGEST_TABLE];
    Bytes planes[4];
    float new_bytes = 0;
    for (unsigned i = 0; i < count; i++) {
        for (uint32_t distance = 0; distance < length; distance++)
            data[i][distance] =
                (uint8_t)(ir_evaluate(value->op, value->width, value->args[0]->constant, distance, 0) >> 8 * i);
        planes[i] = (Bytes){data[i], length};
        if (!is_uniform(planes[i]) && !helpers_find_table(optimizer, planes[i])) new_bytes += (float)length;
    }
    if (!opt_buy(optimizer, job->frequency * LOOP_CYCLES * (float)count, new_bytes - LOOP_BYTES)) return NULL;
    IrValue *bytes[4];
    for (unsigned i = 0; i < count; i++) {
        bytes[i] = is_uniform(planes[i])
                       ? ir_constant(builder->routine, 8, data[i][0])
                       : ir_load_element(builder, 8, helpers_table(optimizer, "shifts", planes[i]), 0, value->args[1]);
        if (bytes[i]->block) bytes[i]->is_legal = true;
    }
    return ir_join_bytes(builder, bytes, count);
}

IrValue *expand_shift(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    bool has_short_table = ir_is_constant(job->value->args[0]) && job->right.as_unsigned.high < LONGEST_TABLE;
    IrValue *from_table = has_short_table ? shift_by_table(optimizer, builder, job) : NULL;
    return from_table ? from_table : shift_in_loop(builder, job);
}
