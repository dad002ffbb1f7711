/* A routine that ends by calling itself goes round a loop instead:
 *
 *     if B = 0 then Gcd := A else Gcd := Gcd(B, A mod B)          while B <> 0 do (A, B) := (B, A mod B)
 *
 * The new trip takes over the old one's locals, which is safe if nothing points to them. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { MOST_JUMPS = 8 };

static bool is_reachable_local(const IrObject *object, const IrRoutine *routine) {
    return object && object->storage == IR_LOCAL && object->owner == routine &&
           (object->escapes || object->is_captured);
}

static bool has_reachable_local(const IrRoutine *routine) {
    ARRAY_FOR (object, &routine->program->objects)
        if (is_reachable_local(*object, routine)) return true;
    return false;
}

/* Whether the routine does nothing after the call but return its result. */
static bool is_last(const IrValue *call) {
    const IrValue *result = call->next->op == IR_RESULT ? call->next : NULL, *next = ir_after(call);
    for (unsigned jumps = 0; next->op == IR_JUMP && jumps < MOST_JUMPS; jumps++) {
        const IrBlock *to = next->block->successors.items[0];
        for (const IrValue *phi = to->first; result && phi->op == IR_PHI; phi = phi->next)
            if (*ir_phi_arg(phi, next->block) == result) result = phi;
        next = ir_block_body(to);
    }
    return next->op == IR_RETURN && (!next->arg_count || (next->arg_count == 1 && next->args[0] == result));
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

bool opt_loop_tail_calls(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    if (!routine->is_recursive) return false;
    IrValues calls = {0};
    bool can_branch = false;
    IR_FOR_BLOCKS (block, routine) {
        can_branch |= block->successors.count > 1;
        for (IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL && value->callee == routine && is_last(value)) ARRAY_PUSH(&scratch, &calls, value);
    }
    /* Recursion that cannot end should overflow and say so, and not hang. */
    if (!calls.count || !can_branch || has_reachable_local(routine)) return false;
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
    return true;
}
