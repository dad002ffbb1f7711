/* A loop's variable can change in place only if its old value is no longer wanted. If just another variable wants it,
 * that one takes its copy first:
 *
 *     b: next = add x, 1;  jump j          b: kept = copy x;  next = add x, 1;  jump j
 *     j: last = phi(x, …)                  j: last = phi(kept, …)
 */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"

enum { LONGEST_WAY_BACK = 3 };

static bool flows_into(const IrValue *value, const IrValue *phi, unsigned depth) {
    for (uint32_t i = 0; phi->op == IR_PHI && depth < LONGEST_WAY_BACK && i < phi->arg_count; i++)
        if (phi->args[i] == value || flows_into(value, phi->args[i], depth + 1)) return true;
    return false;
}

static IrValue *find_update(const IrBlock *block, const IrValue *variable) {
    for (IrValue *value = ir_block_body(block); value; value = value->next)
        if (ir_has(value, IR_TRAIT_PURE) && value->width == 8 &&
            (value->args[0] == variable || value->args[1] == variable) && flows_into(value, variable, 0))
            return value;
    return NULL;
}

void gen_copy_early(Work *work) {
    IR_FOR_BLOCKS (block, work->routine)
        for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
            for (uint32_t i = 0; i < phi->arg_count; i++) {
                const IrBlock *from = block->predecessors.items[i];
                IrValue *old = phi->args[i],
                        *update = old->op == IR_PHI && from->successors.count == 1 ? find_update(from, old) : NULL;
                if (!update || flows_into(phi, old, 0)) continue;
                IrBuilder builder = ir_builder_before(work->routine, update);
                phi->args[i] = IR_EMIT(&builder, IR_COPY, 8, old);
            }
}
