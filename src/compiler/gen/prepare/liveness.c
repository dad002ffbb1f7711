/* Which values are live where. Each is followed back from its uses to its definition, which SSA form makes exact. */
#include "compiler/gen/work.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"

void work_for_operands(Work *work, const IrValue *value, void (*visit)(void *, IrValue *), void *context) {
    if (value->op == IR_PHI || value->op == IR_CARRY) return;
    for (uint32_t i = 0; i < value->arg_count; i++) {
        IrValue *arg = value->args[i];
        if (arg->width != 8 || (ir_is_access(value) && ir_is_fixed(value) && &value->args[i] == ir_address_args(value)))
            continue;
        /* Other constants are immediate operands, never worth a register. */
        if (arg->block || i == 0 || ir_is_access(value) || value->op == IR_CALL) visit(context, arg);
        if (work_note(work, arg)->is_deferred) work_for_operands(work, arg, visit, context);
    }
}

void work_for_live_on_edge(Work *work, const IrBlock *from, const IrBlock *to, void (*visit)(void *, IrValue *),
                           void *context) {
    ARRAY_FOR (value, &work->live_in[to->order]) visit(context, *value);
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next) visit(context, *ir_phi_arg(phi, from));
}

typedef struct {
    Work *work;
    IrBlocks *use_blocks; /* By value. */
    IrValue **values;
    IrBlock *block;
} Collector;

static void collect(void *context, IrValue *operand) {
    Collector *collector = context;
    IrBlocks *blocks = &collector->use_blocks[operand->id];
    collector->values[operand->id] = operand;
    work_note(collector->work, operand)->is_used = true;
    if (operand->block != collector->block && (!blocks->count || ARRAY_LAST(blocks) != collector->block))
        ARRAY_PUSH(collector->work->arena, blocks, collector->block);
}

static void spread(Work *work, IrValue *value, IrBlocks *pending) {
    while (pending->count) {
        IrBlock *block = ARRAY_POP(pending);
        IrValues *live = &work->live_in[block->order];
        if (live->count && ARRAY_LAST(live) == value) continue;
        ARRAY_PUSH(work->arena, live, value);
        ARRAY_FOR (predecessor, &block->predecessors) {
            /* A constant may be worth keeping in a register round a small loop, and no further. */
            bool goes_on = value->block ? *predecessor != value->block
                                        : block->loop && !block->loop->has_inner_loop &&
                                              block->loop->blocks.count <= 4 && (*predecessor)->loop == block->loop;
            if (goes_on) ARRAY_PUSH(work->arena, pending, *predecessor);
        }
    }
}

void gen_find_liveness(Work *work) {
    IrRoutine *routine = work->routine;
    work->live_in = ARENA_ARRAY(work->arena, IrValues, routine->blocks.count);
    Collector collector = {.work = work,
                           .use_blocks = ARENA_ARRAY(work->arena, IrBlocks, routine->value_count),
                           .values = ARENA_ARRAY(work->arena, IrValue *, routine->value_count)};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            for (uint32_t i = 0; value->op == IR_PHI && i < value->arg_count; i++) {
                collector.block = block->predecessors.items[i];
                if (value->args[i]->block) collect(&collector, value->args[i]);
            }
            collector.block = block;
            if (!work_note(work, value)->is_deferred) work_for_operands(work, value, collect, &collector);
        }
    for (uint32_t id = 0; id < routine->value_count; id++)
        if (collector.values[id]) spread(work, collector.values[id], &collector.use_blocks[id]);
}
