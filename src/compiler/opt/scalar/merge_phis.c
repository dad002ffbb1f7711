/* Loop variables that start alike and change alike become one variable.
 *
 *     I := phi(0, I + 1);  J := phi(0, J + 1)          ->          J is I
 *
 * Numbering values in order cannot see that, since each depends on itself. This assumes that two are equal, and
 * compares what they are made of. If nothing contradicts it, they are equal on every trip, by induction. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

enum { MOST_ASSUMPTIONS = 64, MOST_PHIS_COMPARED = 48 };

typedef struct {
    const IrValue *pairs[MOST_ASSUMPTIONS][2];
    unsigned count;
} Assumptions;

static bool are_alike(Assumptions *assumed, IrValue *a, IrValue *b) {
    a = ir_resolved(a);
    b = ir_resolved(b);
    if (a == b) return true;
    if (a->op != b->op || a->width != b->width || (a->op == IR_PHI ? a->block != b->block : !ir_has(a, IR_TRAIT_PURE)))
        return false;
    for (unsigned i = 0; i < assumed->count; i++)
        if (assumed->pairs[i][0] == a && assumed->pairs[i][1] == b) return true;
    if (assumed->count == MOST_ASSUMPTIONS) return false;
    assumed->pairs[assumed->count][0] = a;
    assumed->pairs[assumed->count++][1] = b;
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (!are_alike(assumed, a->args[i], b->args[i])) return false;
    return true;
}

bool opt_merge_phis(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    Assumptions assumed;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *phi = block->first, *next; block->loop && phi->op == IR_PHI; phi = next) {
            next = phi->next;
            IrValue *twin = phi->previous;
            for (unsigned tried = 0; twin && (assumed.count = 0, !are_alike(&assumed, twin, phi));)
                twin = ++tried < MOST_PHIS_COMPARED ? twin->previous : NULL;
            if (!twin) continue;
            if (!twin->object) {
                twin->object = phi->object;
                twin->offset = phi->offset;
            }
            if (twin->least != phi->least || twin->span != phi->span || twin->low_zero_bits != phi->low_zero_bits)
                twin->span = 0;
            ir_replace(phi, twin);
            changed = true;
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
