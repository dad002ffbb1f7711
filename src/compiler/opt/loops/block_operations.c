/* A loop that fills or copies an array becomes a FILL or a MOVE, which opt_expand_moves does faster.
 *
 *     for I := 0 to 299 do A[I] := 0          ->          fill A, 0, 300 bytes
 *
 * The loop must have a known number of trips and that one store as its only effect. A copy must be between different
 * objects, so the order of its bytes cannot matter. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/plain_loop.h"
#include "compiler/opt/passes.h"

enum { SHORTEST_BLOCK = 48 };

static bool walks_bytes(const IrValue *access, const IrValue *counter) {
    const IrValue *index = ir_index(access);
    return !ir_is_indirect(access) && !access->is_volatile && access->scale == 1 && ir_access_bytes(access) == 1 &&
           index == counter;
}

static bool make_block_operation(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses,
                                 Arena scratch) {
    (void)scratch;
    IrValue *store = NULL, *phi = counter->induction.phi;
    if (counter->trips < SHORTEST_BLOCK || counter->block != loop->header ||
        ir_signed(counter->induction.first->constant, 16) < 0 ||
        counter->induction.first->constant > counter->limit->constant)
        return false;
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value; value = value->next) {
            if (value != phi && plain_loop_is_used_after(loop, uses, value)) return false;
            if (value->is_volatile ||
                (memory_touches(value) && value->op != IR_LOAD && (value->op != IR_STORE || store)))
                return false;
            if (value->op == IR_STORE) store = value;
        }
    if (!store || !walks_bytes(store, phi)) return false;
    IrValue *byte = store->args[0];
    bool copies = !ir_is_invariant(loop, byte);
    if (copies && (byte->op != IR_LOAD || !walks_bytes(byte, phi) || byte->object == store->object)) return false;
    IrBuilder builder = ir_builder_before(routine, ir_preheader(loop)->last);
    int32_t first = (int32_t)counter->induction.first->constant;
    builder.origin = store->origin;
    (copies ? ir_move : ir_fill)(&builder, ir_address(routine, store->object, store->offset + first),
                                 copies ? ir_address(routine, byte->object, byte->offset + first) : byte,
                                 counter->trips);
    plain_loop_replace_after(loop, uses, phi, counter->limit);
    ir_remove(store);
    counter->block->last->args[0] = ir_constant(routine, 1, counter->block->successors.items[0] == counter->exit);
    return true;
}

bool opt_find_block_operations(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    return plain_loops_rewrite(routine, make_block_operation, scratch);
}
