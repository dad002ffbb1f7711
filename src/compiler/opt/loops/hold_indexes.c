/* A 16-bit index that steps with a byte counter is held still, so that the counter can be Y.
 *
 *     for I := 1 to N do begin A[P] := X; inc(P) end
 *     ->  for I := 1 to N do A[(P - 1) + I] := X;  inc(P, N)
 *
 * Both step by one on every trip and a `for` counter never wraps, so their difference stays the same. The loop's
 * only exit is at the limit, which gives the index's last value. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/plain_loop.h"
#include "compiler/opt/passes.h"

static bool hold_wide_indexes(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses,
                              Arena scratch) {
    (void)scratch;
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
        plain_loop_replace_after(loop, uses, wide, last);
        plain_loop_replace_after(loop, uses, induction.next, ir_binary_constant(&after, IR_ADD, last, 1));
        ir_replace(wide, ir_binary(&top, IR_ADD, base, ir_resize(&top, phi, 16, false)));
        changed = true;
    }
    return changed;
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
        if (!has_wide_phi || !plain_loop_of(routine, *loop, &counter) || counter.exit->predecessors.count == 1)
            continue;
        ir_split_edge(routine, counter.block, counter.exit);
        changed = true;
    }
    return plain_loops_rewrite(routine, hold_wide_indexes, scratch) || changed;
}
