/* A product of a loop's counter becomes a variable of its own that grows by addition (strength reduction).
 *
 *     for I := 0 to N do ... I * K          ->          P := 0;  for I := 0 to N do begin ... P;  inc(P, K) end
 *
 * Multiplication distributes over addition at any width, wrapping included. If the counter is extended first, it
 * must be one that never wraps. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/passes.h"

static bool is_costly(const IrValue *value) {
    return value->op == IR_MUL || (value->op == IR_SHL && value->width > 8 && ir_is_constant(value->args[1]) &&
                                   value->args[1]->constant % 8 >= 3);
}

static bool reduce(IrRoutine *routine, const IrLoop *loop, IrValue *product, unsigned side, const IrValue *steady_phi) {
    IrValue *factor = product->args[side], *other = product->args[!side];
    bool is_extended = factor->op == IR_ZEXT || factor->op == IR_SEXT;
    Induction induction;
    /* Extending commutes with stepping only for a counter that never wraps. */
    if (!ir_is_invariant(loop, other) || !induction_of(loop, is_extended ? factor->args[0] : factor, &induction) ||
        (is_extended && induction.phi != steady_phi))
        return false;
    IrBuilder before = ir_builder_before(routine, ir_preheader(loop)->last),
              at_end = ir_builder_before(routine, induction.next);
    IrValue *phi = ir_phi(routine, loop->header, product->width, product->origin);
    *ir_phi_arg(phi, ir_preheader(loop)) = ir_binary(
        &before, product->op, ir_resize(&before, induction.first, product->width, factor->op == IR_SEXT), other);
    *ir_phi_arg(phi, ir_latch(loop)) =
        ir_binary(&at_end, IR_ADD, phi,
                  ir_binary(&before, product->op, ir_resize(&before, induction.step, product->width, true), other));
    ir_replace(product, phi);
    return true;
}

bool opt_reduce_inductions(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        bool is_for = counter_of(routine, *loop, &counter) && counter_is_for(&counter);
        ARRAY_FOR (block, &(*loop)->blocks)
            IR_FOR_VALUES (value, *block) {
                ir_resolve_args(value);
                if (!is_costly(value) || (*block)->frequency < 0.4f * (*loop)->header->frequency ||
                    !opt_buy(optimizer, 15 * routine->frequency * (*block)->frequency, 4))
                    continue;
                for (unsigned side = 0; value->block && side < (value->op == IR_MUL ? 2u : 1); side++) {
                    bool extends_alike = is_for && (value->args[side]->op == IR_SEXT) == (counter.comparison == IR_SLT);
                    changed |= reduce(routine, *loop, value, side, extends_alike ? counter.induction.phi : NULL);
                }
            }
    }
    if (changed) ir_resolve_all(routine);
    return changed;
}
