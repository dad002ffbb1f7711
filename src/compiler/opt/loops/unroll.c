/* Replaces a short loop by a copy of its body for each trip. The gain is less the branch than what folds once the
 * counter is a constant: indexes become addresses and table entries become operands.
 *
 *     for I := 0 to 2 do S := S + W[I]          ->          S := S + 7;  S := S + 5;  S := S + 9
 *
 * Each copy keeps its own test and exits, so the program does the same whatever the count. Folding then removes the
 * tests, and the loop behind the last copy. */
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

enum { MOST_TRIPS = 32 };
static const float OPERAND_SHARE = 0.25f, LEAST_GAIN = 0.17f, LARGEST_BYTES = 1400, SMALL_BYTES = 200,
                   LARGE_LEAST_GAIN = 0.3f;

typedef struct {
    float bytes, cycles;
} Saving;

static bool has_constant_steps(const IrLoop *loop, IrValue *phi) {
    Induction induction;
    return induction_of(loop, phi, &induction) && ir_is_constant(induction.first) && ir_is_constant(induction.step);
}

static Saving predict_folding(const IrLoop *loop, bool *is_known) {
    Saving saving = {0};
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value; value = value->next) {
            bool folds = ir_has(value, IR_TRAIT_PURE) || value->op == IR_BRANCH ||
                         (value->op == IR_LOAD && value->object && value->object->storage == IR_ROM);
            for (uint32_t i = 0; i < value->arg_count; i++)
                folds &= ir_is_constant(value->args[i]) || is_known[value->args[i]->id];
            is_known[value->id] = folds || has_constant_steps(loop, value);
            /* An operand that becomes immediate is quicker, and tells more of the result's range. */
            for (uint32_t i = 0; !folds && ir_has(value, IR_TRAIT_PURE) && i < value->arg_count; i++)
                if (is_known[value->args[i]->id])
                    saving.cycles += OPERAND_SHARE * (*block)->frequency * cycles_of_value(value);
            bool loses_index = !folds && ir_is_access(value) && is_known[ir_index(value)->id];
            saving.bytes += folds                                       ? size_of_value(value)
                            : loses_index && ir_index(value)->width > 8 ? 10
                            : loses_index                               ? 0.5f
                                                                        : 0;
            saving.cycles +=
                (*block)->frequency * (folds ? cycles_of_value(value) * (value->op == IR_LOAD ? 0.5f : 0.8f)
                                       : loses_index && ir_index(value)->width > 8 ? 14
                                       : loses_index                               ? 1
                                                                                   : 0);
        }
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value; value = value->next) is_known[value->id] = false;
    return saving;
}

static bool is_worth_unrolling(Optimizer *optimizer, const IrRoutine *routine, const IrLoop *loop, uint32_t trips,
                               bool *is_known) {
    Saving saving = predict_folding(loop, is_known);
    float bytes = size_of_blocks(loop->blocks), growth = (bytes - saving.bytes) * (float)trips - bytes - 2;
    bool gains =
        saving.cycles >= (growth > SMALL_BYTES ? LARGE_LEAST_GAIN : LEAST_GAIN) * cycles_of_blocks(loop->blocks);
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next) gains &= value->op != IR_CALL;
    return growth <= 0 ||
           (gains && growth <= LARGEST_BYTES && opt_buy(optimizer, saving.cycles * routine->frequency, growth));
}

/* Puts a copy of the body between `from` and the loop. Returns the block that leads to the loop now. */
static IrBlock *peel(IrCloner *cloner, const IrLoop *loop, IrBlock *from, IrBlock *latch) {
    IrBlock *header = loop->header;
    ir_clone_blocks(cloner, loop->blocks);
    ir_enter_copy(cloner, from, header);
    IrBlock *top = ir_cloned_block(cloner, header), *bottom = ir_cloned_block(cloner, latch);
    top->loop_bound = 0;
    top->loop_trips = 0;
    ir_redirect(cloner->into, bottom, top, header, latch);
    for (IrValue *phi = header->first; phi->op == IR_PHI; phi = phi->next)
        *ir_phi_arg(phi, bottom) = ir_cloned(cloner, *ir_phi_arg(phi, bottom));
    ir_cloner_forget(cloner, loop->blocks);
    return bottom;
}

bool opt_unroll_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool *is_known = ARENA_ARRAY(&scratch, bool, routine->value_count),
         *must_wait = ARENA_ARRAY(&scratch, bool, routine->blocks.count);
    typedef struct {
        const IrLoop *loop;
        IrBlock *preheader, *latch;
        uint32_t trips;
    } Plan;
    ARRAY(Plan) plans = {0};
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        if (must_wait[(*loop)->header->order] || !counter_of(routine, *loop, &counter) || !counter.trips ||
            counter.trips > MOST_TRIPS)
            continue;
        if (!is_worth_unrolling(optimizer, routine, *loop, counter.trips, is_known)) continue;
        ARRAY_PUSH(&scratch, &plans, (Plan){*loop, ir_preheader(*loop), ir_latch(*loop), counter.trips});
        for (const IrLoop *outer = (*loop)->parent; outer; outer = outer->parent)
            must_wait[outer->header->order] = true;
    }
    if (!plans.count) return false;
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    /* The last copy's test always leaves, which makes the loop itself unreachable. */
    ARRAY_FOR (plan, &plans) {
        IrBlock *from = plan->preheader;
        for (uint32_t trip = 0; trip < plan->trips; trip++) from = peel(&cloner, plan->loop, from, plan->latch);
    }
    ir_cloner_repair(&cloner, scratch);
    return true;
}
