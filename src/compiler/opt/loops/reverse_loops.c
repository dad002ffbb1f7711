/* A loop whose trips can run in any order runs backwards, since counting down to 0 or 1 needs no comparison.
 *
 *     for I := 0 to N do A[I] := A[I] + B[I]          ->          for I := N downto 0 do ...
 *
 * No value passes from one trip to the next or out of the loop, and an array that it writes is reached only at one
 * element, which is another on every trip. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/plain_loop.h"
#include "compiler/opt/passes.h"

/* Whether the access reaches another element on every trip. */
static bool moves_with(const IrLoop *loop, const IrValue *index, const IrValue *counter) {
    if (index->op == IR_ADD)
        return ir_is_invariant(loop, index->args[0])
                   ? moves_with(loop, index->args[1], counter)
                   : ir_is_invariant(loop, index->args[1]) && moves_with(loop, index->args[0], counter);
    return index == counter || (index->op == IR_ZEXT && index->args[0] == counter);
}

static bool is_order_free(const IrLoop *loop, const IrValue *counter, IrUses uses, Arena scratch) {
    IrValues accesses = {0};
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value; value = value->next) {
            if (plain_loop_is_used_after(loop, uses, value) || value->is_volatile ||
                (value->op == IR_PHI && *block == loop->header && value != counter))
                return false;
            if (memory_touches(value) && (!ir_is_access(value) || ir_is_indirect(value) || accesses.count > 32))
                return false;
            if (ir_is_access(value)) ARRAY_PUSH(&scratch, &accesses, value);
        }
    ARRAY_FOR (store, &accesses)
        ARRAY_FOR (other, &accesses) {
            if ((*store)->op != IR_STORE || (*other)->object != (*store)->object) continue;
            if (!memory_same_place(*store, *other) || (*store)->scale < ir_access_bytes(*store) ||
                !moves_with(loop, ir_index(*store), counter))
                return false;
        }
    return true;
}

static bool reverse(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses, Arena scratch) {
    const Induction *induction = &counter->induction;
    bool has_cheap_end = ir_is(induction->first, 1) ||
                         (ir_is(induction->first, 0) && loop->header->loop_bound && loop->header->loop_bound <= 128);
    if (induction->phi->width != 8 || counter->comparison != IR_ULT || !has_cheap_end ||
        ir_uses_of(uses, induction->next)->count != 1 || !is_order_free(loop, induction->phi, uses, scratch))
        return false;
    IrBuilder builder = ir_builder_before(routine, counter->block->last);
    *ir_phi_arg(induction->phi, ir_preheader(loop)) = counter->limit;
    induction->next->args[1] = ir_constant(routine, 8, 0xFF);
    counter->block->last->args[0] =
        ir_binary(&builder, counter->block->successors.items[0] == counter->exit ? IR_UGE : IR_ULT, induction->first,
                  induction->phi);
    return true;
}

bool opt_reverse_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    return plain_loops_rewrite(routine, reverse, scratch);
}
