/* Rewrites of `for` loops that walk memory: fills and copies, walks by a wide index, and loops that can run backwards.
 */
#include "ir/build.h"
#include "ir/edit.h"
#include "ir/uses.h"
#include "opt/induction.h"
#include "opt/memory.h"
#include "opt/passes.h"

enum { SHORTEST_BLOCK = 48 };

/* Its only exit is the test, and nothing with an effect comes after that. */
static bool is_plain_for(IrRoutine *routine, const IrLoop *loop, Counter *counter) {
    if (loop->has_inner_loop || !counter_of(routine, loop, counter) || !counter_is_for(counter) ||
        !counter->is_only_exit || counter->step != 1)
        return false;
    const IrBlock *latch = ir_latch(loop);
    if (latch != counter->block && (latch->predecessors.count != 1 || latch->predecessors.items[0] != counter->block))
        return false;
    for (const IrValue *value = latch->first; latch != counter->block && value != latch->last; value = value->next)
        if (memory_touches(value)) return false;
    return true;
}

static void replace_after_loop(const IrLoop *loop, IrUses uses, const IrValue *value, IrValue *final) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!ir_loop_holds(loop, use->user->block)) use->user->args[use->position] = final;
}

static bool is_used_after_loop(const IrLoop *loop, IrUses uses, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!ir_loop_holds(loop, use->user->block)) return true;
    return false;
}

static bool walks_bytes(const IrValue *access, const IrValue *counter) {
    const IrValue *index = ir_index(access);
    return !ir_is_indirect(access) && !access->is_volatile && access->scale == 1 && ir_access_bytes(access) == 1 &&
           index == counter;
}

static bool make_block_operation(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses) {
    IrValue *store = NULL, *phi = counter->induction.phi;
    if (counter->trips < SHORTEST_BLOCK || counter->block != loop->header ||
        ir_signed(counter->induction.first->constant, 16) < 0 ||
        counter->induction.first->constant > counter->limit->constant)
        return false;
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value; value = value->next) {
            if (value != phi && is_used_after_loop(loop, uses, value)) return false;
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
    replace_after_loop(loop, uses, phi, counter->limit);
    ir_remove(store);
    counter->block->last->args[0] = ir_constant(routine, 1, counter->block->successors.items[0] == counter->exit);
    return true;
}

/* `for I := 1 to N do begin A[P] := X; inc(P) end` holds P still, and indexes by I. */
static bool hold_wide_indexes(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses) {
    IrValue *phi = counter->induction.phi;
    bool changed = false;
    if (counter->exit->predecessors.count > 1 || counter->exit->first->op == IR_PHI) return false;
    for (IrValue *wide = loop->header->first, *next;
         phi->width == 8 && counter->comparison == IR_ULT && wide->op == IR_PHI; wide = next) {
        next = wide->next;
        Induction induction;
        if (wide->width != 16 || !induction_of(loop, wide, &induction) || !ir_is(induction.step, 1)) continue;
        bool only_indexes = true;
        for (int of_next = 0; of_next < 2; of_next++)
            ARRAY_FOR (use, ir_uses_of(uses, of_next ? induction.next : wide))
                only_indexes &= !ir_loop_holds(loop, use->user->block) || use->user == wide ||
                                use->user == induction.next ||
                                (ir_is_access(use->user) && use->position >= (use->user->op == IR_STORE));
        if (!only_indexes) continue;
        IrBuilder before = ir_builder_before(routine, ir_preheader(loop)->last),
                  top = ir_builder_before(routine, ir_block_body(loop->header));
        IrValue *base =
            ir_binary(&before, IR_SUB, induction.first, ir_resize(&before, counter->induction.first, 16, false));
        IrBuilder after = ir_builder_before(routine, ir_block_body(counter->exit));
        IrValue *last = ir_binary(&after, IR_ADD, base, ir_resize(&after, counter->limit, 16, false));
        replace_after_loop(loop, uses, wide, last);
        replace_after_loop(loop, uses, induction.next, ir_binary_constant(&after, IR_ADD, last, 1));
        ir_replace(wide, ir_binary(&top, IR_ADD, base, ir_resize(&top, phi, 16, false)));
        changed = true;
    }
    return changed;
}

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
            if (is_used_after_loop(loop, uses, value) || value->is_volatile ||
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

/* Counting down to 0 or 1 needs no comparison. */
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

typedef enum { MAKE_BLOCK_OPERATIONS, HOLD_WIDE_INDEXES, REVERSE } Rewrite;

static bool rewrite_loops(IrRoutine *routine, Rewrite rewrite, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        if (!is_plain_for(routine, *loop, &counter)) continue;
        Arena inner = scratch;
        IrUses uses = ir_find_uses(routine, &inner);
        if (!(rewrite == REVERSE ? reverse(routine, *loop, &counter, uses, inner)
                                 : (rewrite == HOLD_WIDE_INDEXES ? hold_wide_indexes : make_block_operation)(
                                       routine, *loop, &counter, uses)))
            continue;
        ir_resolve_all(routine);
        changed = true;
    }
    return changed;
}

bool opt_find_block_operations(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    return rewrite_loops(routine, MAKE_BLOCK_OPERATIONS, scratch);
}

bool opt_hold_wide_indexes(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    /* An index takes its last value in a block of its own after the loop. */
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        bool has_wide_phi = false;
        for (const IrValue *phi = (*loop)->header->first; phi->op == IR_PHI; phi = phi->next)
            has_wide_phi |= phi->width == 16;
        if (!has_wide_phi || !is_plain_for(routine, *loop, &counter) || counter.exit->predecessors.count == 1) continue;
        ir_split_edge(routine, counter.block, counter.exit);
        changed = true;
    }
    return rewrite_loops(routine, HOLD_WIDE_INDEXES, scratch) || changed;
}

bool opt_reverse_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    return rewrite_loops(routine, REVERSE, scratch);
}
