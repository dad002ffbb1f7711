#include "compiler/opt/counted_loop.h"

#include "compiler/ir/edit.h"

CountedLoop counted_loop_open(IrBuilder *builder, IrValue *first, uint32_t most_trips) {
    CountedLoop loop = {.rest = ir_split_block(builder->routine, builder->before),
                        .top = ir_block_create(builder->routine)};
    builder->before = NULL;
    ir_jump(builder, loop.top);
    builder->block = loop.top;
    loop.top->loop_bound = most_trips;
    loop.top->loop_trips = (float)most_trips;
    loop.counter = counted_loop_phi(builder, loop, first);
    return loop;
}

IrValue *counted_loop_phi(IrBuilder *builder, CountedLoop loop, IrValue *first) {
    IrValue *phi = ir_phi(builder->routine, loop.top, first->width, builder->origin);
    phi->args[0] = first;
    return phi;
}

static void resume(IrBuilder *builder, IrBlock *rest) {
    builder->block = rest;
    builder->before = ir_block_body(rest);
}

void counted_loop_close(IrBuilder *builder, CountedLoop loop, IrValue *next, IrValue *flag) {
    ir_branch(builder, flag, loop.top, loop.rest);
    loop.counter->args[1] = next;
    resume(builder, loop.rest);
}

Fork fork_open(IrBuilder *builder, IrValue *flag) {
    Fork fork = {ir_split_block(builder->routine, builder->before)};
    IrBlock *arm = ir_block_create(builder->routine);
    builder->before = NULL;
    ir_branch(builder, flag, arm, fork.rest);
    builder->block = arm;
    builder->before = ir_emit(builder, IR_JUMP, 0, 0, NULL);
    ir_add_edge(builder->routine, arm, fork.rest, NULL);
    return fork;
}

IrValue *fork_close(IrBuilder *builder, Fork fork, IrValue *taken, IrValue *skipped) {
    IrValue *phi = ir_phi(builder->routine, fork.rest, taken->width, builder->origin);
    phi->args[0] = skipped;
    phi->args[1] = taken;
    resume(builder, fork.rest);
    return phi;
}
