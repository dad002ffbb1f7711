/* A routine that ends by calling itself goes round a loop instead:
 *
 *     if B = 0 then Gcd := A else Gcd := Gcd(B, A mod B)          while B <> 0 do (A, B) := (B, A mod B)
 *
 * The new trip takes over the old one's locals, which is safe if nothing points to them.
 *
 * If the routine has other calls of itself too, this waits until its frame is placed. The loop passes would otherwise
 * keep more values across those calls, and the frame could not open and close within a trip. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/legalize/recursion/recursion.h"

enum { MOST_JUMPS = 8, MOST_RESULTS = 3 };

static bool is_reachable_local(const IrObject *object, const IrRoutine *routine) {
    return object && object->storage == IR_LOCAL && object->owner == routine &&
           (object->escapes || object->is_captured);
}

static bool has_reachable_local(const IrRoutine *routine) {
    ARRAY_FOR (object, &routine->program->objects)
        if (is_reachable_local(*object, routine)) return true;
    return false;
}

/* What a value is called after the jump from `from`. */
static const IrValue *name_after_jump(const IrValue *value, const IrBlock *from) {
    for (const IrValue *phi = from->successors.items[0]->first; phi->op == IR_PHI; phi = phi->next)
        if (*ir_phi_arg(phi, from) == value) return phi;
    return value;
}

/* Whether the routine does nothing after the call but return its results. */
static bool is_last(const IrValue *call) {
    const IrValue *results[MOST_RESULTS] = {0}, *next = call->next;
    for (; next->op == IR_RESULT && next->constant < MOST_RESULTS; next = next->next) results[next->constant] = next;
    for (unsigned jumps = 0; next->op == IR_JUMP && jumps < MOST_JUMPS; jumps++) {
        for (unsigned i = 0; i < MOST_RESULTS; i++) results[i] = name_after_jump(results[i], next->block);
        next = ir_block_body(next->block->successors.items[0]);
    }
    for (uint32_t i = 0; next->op == IR_RETURN && i < next->arg_count; i++)
        if (i >= MOST_RESULTS || next->args[i] != results[i]) return false;
    return next->op == IR_RETURN;
}

/* Gives the body a top of its own, with a phi for each parameter. Returns them by the parameters' numbers. */
static IrValue **open_loop(IrRoutine *routine, IrBlock **top, Arena *arena) {
    IrValue **phis = ARENA_ARRAY(arena, IrValue *, routine->parameters.count);
    IrBlock *entry = routine->blocks.items[0];
    *top = ir_split_block(routine, ir_block_body(entry));
    IrBuilder builder = {routine, entry, NULL, (*top)->first->origin};
    ir_emit(&builder, IR_JUMP, 0, 0, NULL);
    ir_add_edge(routine, entry, *top, NULL);
    IR_FOR_VALUES (old, entry) {
        if (old->op != IR_PARAMETER) continue;
        IrValue *phi = phis[old->constant] = ir_phi(routine, *top, old->width, old->origin);
        phi->name = old->name;
        phi->args[0] = ir_value_clone(routine, old);
        ir_insert(entry, old, phi->args[0]);
        ir_replace(old, phi);
    }
    return phis;
}

/* Recursion that cannot end should overflow and say so, and not hang. So a routine with no branch has none. */
static IrValues find_tail_calls(const IrRoutine *routine, bool *has_others, Arena *arena) {
    IrValues calls = {0};
    bool can_branch = false;
    IR_FOR_BLOCKS (block, routine) {
        can_branch |= block->successors.count > 1;
        for (IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL && value->callee == routine && is_last(value))
                ARRAY_PUSH(arena, &calls, value);
            else
                *has_others |= recursion_may_come_back(routine, value);
    }
    return can_branch ? calls : (IrValues){0};
}

IrBlock *recursion_loop_tail_calls(IrRoutine *routine, Arena scratch) {
    IrValues calls = find_tail_calls(routine, &(bool){false}, &scratch);
    if (!calls.count) return NULL;
    IrBlock *top;
    IrValue **phis = open_loop(routine, &top, &scratch);
    ARRAY_FOR (each, &calls) {
        IrValue *call = *each;
        IrBlock *block = call->block;
        ir_remove_terminator(routine, block);
        while (call->next) ir_remove(call->next);
        ir_emit(&(IrBuilder){routine, block, NULL, call->origin}, IR_JUMP, 0, 0, NULL);
        ir_add_edge(routine, block, top, NULL);
        for (uint32_t i = 0; i < call->arg_count; i++)
            if (phis[i]) *ir_phi_arg(phis[i], block) = call->args[i];
        ir_remove(call);
    }
    ir_resolve_all(routine);
    return top;
}

bool opt_loop_tail_calls(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    bool has_others = false;
    return routine->is_recursive && find_tail_calls(routine, &has_others, &scratch).count && !has_others &&
           !has_reachable_local(routine) && recursion_loop_tail_calls(routine, scratch);
}
