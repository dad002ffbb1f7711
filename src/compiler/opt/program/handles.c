/* The whole program is known, so a procedure variable can only hold one of a few routines. Its value is a small number,
 * the routine's handle, and a call of it becomes a call of a dispatcher:
 *
 *     Action(X)   =>   dispatch(Action, X):  case Action of 1: Walk(X); 2: Jump(X) else "nil was called" end
 *
 * Every call is then direct, so each routine keeps a calling convention of its own. */
#include "compiler/ir/build.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

enum { MOST_HANDLES = 256 };

static bool fits(const IrRoutine *routine, const IrValue *call, uint32_t first_argument) {
    if (routine->parameters.count != call->arg_count - first_argument ||
        (routine->results.count ? routine->results.items[0] : 0) != call->constant)
        return false;
    for (uint32_t i = 0; i < routine->parameters.count; i++)
        if (routine->parameters.items[i] != call->args[first_argument + i]->width) return false;
    return true;
}

/* For the `count` handles from `first` on. It hands each range of many to another, so that none outgrows a bank. */
static IrRoutine *make_dispatcher(IrProgram *program, const IrValue *call, uint32_t first, uint32_t count,
                                  Arena scratch) {
    IrRoutine *dispatcher = ir_routine_create(program, "dispatch", program->origins.items[call->origin].span);
    IrBuilder builder = ir_builder(dispatcher);
    IrValues arguments = {0};
    for (uint32_t i = 0; i < call->arg_count; i++) {
        ARRAY_PUSH(program->arena, &dispatcher->parameters, call->args[i]->width);
        ARRAY_PUSH(&scratch, &arguments, ir_parameter(&builder, i));
    }
    if (call->constant) ARRAY_PUSH(program->arena, &dispatcher->results, (uint8_t)call->constant);
    ARRAY(IrCaseTarget) cases = {0};
    for (uint32_t at = first; count > MOST_HANDLES && at < first + count; at += MOST_HANDLES) {
        builder.block = ir_block_create(dispatcher);
        ARRAY_PUSH(&scratch, &cases, (IrCaseTarget){at, at + MOST_HANDLES - 1, builder.block});
        IrValue *result = ir_call(&builder, make_dispatcher(program, call, at, MOST_HANDLES, scratch), arguments.items);
        ir_return(&builder, call->constant ? result : NULL);
    }
    IR_FOR_ROUTINES (routine, program) {
        if (count > MOST_HANDLES || !routine->handle || routine->handle - first >= count || !fits(routine, call, 1))
            continue;
        builder.block = ir_block_create(dispatcher);
        ARRAY_PUSH(&scratch, &cases, (IrCaseTarget){routine->handle, routine->handle, builder.block});
        IrValue *result = ir_call(&builder, routine, arguments.items + 1);
        ir_return(&builder, call->constant ? result : NULL);
    }
    IrBlock *nil = builder.block = ir_block_create(dispatcher);
    if (program->on_nil_call) ir_call(&builder, program->on_nil_call, NULL);
    ir_stop(&builder);
    builder.block = dispatcher->blocks.items[0];
    ir_switch(&builder, ir_resize(&builder, arguments.items[0], program->handle_count < 256 ? 8 : 16, false),
              cases.items, cases.count, nil);
    ir_analyze_flow(dispatcher, scratch);
    return dispatcher;
}

void opt_resolve_handles(Optimizer *optimizer, Arena scratch) {
    IrRoutines dispatchers = {0};
    IR_FOR_ROUTINES (routine, optimizer->program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *call = block->first; call; call = call->next) {
                if (call->op != IR_CALL || call->callee) continue;
                ARRAY_FOR (dispatcher, &dispatchers)
                    if (fits(*dispatcher, call, 0)) call->callee = *dispatcher;
                if (!call->callee)
                    ARRAY_PUSH(&scratch, &dispatchers,
                               call->callee = make_dispatcher(optimizer->program, call, 0,
                                                              optimizer->program->handle_count + 1, scratch));
                call->constant = 0;
            }
}
