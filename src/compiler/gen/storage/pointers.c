/* The 6502 follows only pointers whose halves lie side by side in zero page. Each half is put there by a pin of
 * its own, so a half that a loop does not change is stored outside it. */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/legalize/recursion/recursion.h"

enum { MOST_POINTERS_TRIED = 12 };

/* No home outlasts such a call. */
static bool recurses_in(const IrRoutine *routine, const IrLoop *loop) {
    for (uint32_t i = 0; routine->is_recursive && i < loop->blocks.count; i++)
        for (const IrValue *value = loop->blocks.items[i]->first; value; value = value->next)
            if (recursion_may_come_back(routine, value)) return true;
    return false;
}

static IrValue *make_pin(Work *work, IrValue *access, IrValue *half, uint32_t number) {
    IrValue *before = access;
    for (IrLoop *loop = access->block->loop; loop && !work->lends_pointers && ir_preheader(loop) &&
                                             ir_is_invariant(loop, half) && !recurses_in(work->routine, loop);
         loop = loop->parent)
        if (ir_preheader(loop)->frequency < before->block->frequency) before = ir_preheader(loop)->last;
    IrBuilder builder = ir_builder_before(work->routine, before);
    IrValue *pin = IR_EMIT(&builder, IR_COPY, 8, half);
    pin->constant = number + 1;
    return pin;
}

static bool can_serve(const IrValue *pin, const IrValue *half, const IrValue *access) {
    return pin->args[0] == half && ir_dominates(pin->block, access->block) &&
           (ir_loop_holds(pin->block->loop, access->block));
}

void gen_pin_pointers(Work *work) {
    IrValues pins = {0};
    IR_FOR_BLOCKS (block, work->routine)
        IR_FOR_VALUES (access, block) {
            if (!ir_is_access(access) || !ir_is_indirect(access)) continue;
            IrValue **halves = ir_address_args(access) + 1;
            bool may_share =
                !work->lends_pointers && !(work->routine->is_recursive && !halves[0]->block && !halves[1]->block);
            uint32_t at = pins.count - MIN(pins.count, may_share ? 2u * MOST_POINTERS_TRIED : 0);
            while (at < pins.count &&
                   !(can_serve(pins.items[at], halves[0], access) && can_serve(pins.items[at + 1], halves[1], access)))
                at += 2;
            for (uint32_t half = 0; half < 2; half++) {
                if (at + half == pins.count)
                    ARRAY_PUSH(work->arena, &pins, make_pin(work, access, halves[half], at + half));
                halves[half] = pins.items[at + half];
            }
        }
}
