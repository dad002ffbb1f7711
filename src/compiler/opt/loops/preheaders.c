/* Gives each loop one way in: a block that goes nowhere else, where other passes can put what runs once.
 *
 *     A -> Top, B -> Top          ->          A -> New, B -> New, New -> Top
 *
 * The new block holds only phis, which merge what the edges gave to those at the top. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

/* Sends the edges from these blocks through one new block. */
static void funnel(IrRoutine *routine, IrBlock *header, IrBlocks sources, Arena scratch) {
    IrBlock *funnel = ir_split_edge(routine, sources.items[0], header);
    IrValues merged = {0};
    for (IrValue *phi = header->first; sources.count > 1 && phi->op == IR_PHI; phi = phi->next) {
        IrValue *part = ir_phi(routine, funnel, phi->width, phi->origin);
        part->args[0] = *ir_phi_arg(phi, funnel);
        part->object = phi->object;
        part->offset = phi->offset;
        ARRAY_PUSH(&scratch, &merged, *ir_phi_arg(phi, funnel) = part);
    }
    for (uint32_t i = 1; i < sources.count; i++) {
        IrBlock *source = sources.items[i];
        source->successors.items[ir_block_position(&source->successors, header)] = funnel;
        ir_add_predecessor(routine, funnel, source, NULL);
        uint32_t at = 0;
        for (IrValue *phi = header->first; phi->op == IR_PHI; phi = phi->next)
            merged.items[at++]->args[i] = *ir_phi_arg(phi, source);
        ir_drop_predecessor(routine, header, source);
    }
}

bool opt_add_preheaders(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        if (ir_preheader(*loop)) continue;
        IrBlocks outside = {0};
        ARRAY_FOR (predecessor, &(*loop)->header->predecessors)
            if (!ir_loop_holds(*loop, *predecessor)) ARRAY_PUSH(&scratch, &outside, *predecessor);
        funnel(routine, (*loop)->header, outside, scratch);
        changed = true;
    }
    ir_analyze_flow(routine, scratch);
    return changed;
}
