/* Moves values to where they run less often: out of loops, down into the arm that uses them, or up from two arms. */
#include "ir/edit.h"
#include "ir/flow.h"
#include "ir/uses.h"
#include "opt/memory.h"
#include "opt/passes.h"

/* Flags stay beside their users. */
static bool is_movable(const IrValue *value) {
    if (value->width <= 1 || value->is_volatile || ir_carry_out(value) ||
        !(ir_has(value, IR_TRAIT_PURE) || value->op == IR_LOAD))
        return false;
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->width == 1 && value->args[i]->block) return false;
    return true;
}

static bool is_hoistable(const IrLoop *loop, const IrValue *value, IrValues writers) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (!ir_is_invariant(loop, value->args[i])) return false;
    if (value->op != IR_LOAD) return true;
    /* A pointer that the loop would not have followed could lead to a register. */
    if (!value->object &&
        !(ir_latch(loop) && ir_dominates(value->block, ir_latch(loop)) && value->block == loop->header))
        return false;
    ARRAY_FOR (writer, &writers)
        if (memory_blocks_motion(*writer, value)) return false;
    return true;
}

bool opt_hoist_invariants(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) {
        IrBlock *preheader = ir_preheader(*loop);
        IrValues writers = {0};
        Arena inner = scratch;
        ARRAY_FOR (block, &(*loop)->blocks)
            for (IrValue *value = (*block)->first; value; value = value->next)
                if (memory_touches(value) && value->op != IR_LOAD) ARRAY_PUSH(&inner, &writers, value);
        ARRAY_FOR (block, &(*loop)->blocks) {
            if (!preheader || (*block)->loop != *loop || (*block)->frequency < 1.3f * preheader->frequency) continue;
            IR_FOR_VALUES (value, *block) {
                /* Once addresses are final, a load is as cheap as the copy that would stand for it. */
                bool is_free = optimizer->is_split && value->op == IR_LOAD;
                if (is_free || !is_movable(value) || !is_hoistable(*loop, value, writers)) continue;
                ir_move_before(value, preheader->last);
                changed = true;
            }
        }
    }
    return changed;
}

static IrBlock *common_dominator(IrBlock *a, IrBlock *b) {
    while (a && !ir_dominates(a, b)) a = a->dominator;
    return a ? a : b;
}

/* The least frequent block between the value and all its uses. */
static IrBlock *best_block(const IrValue *value, IrUses uses) {
    IrBlock *lowest = NULL, *best = value->block;
    /* A counter that steps late can step in place. */
    bool is_step = value->op == IR_ADD && value->args[0]->op == IR_PHI && ir_is_constant(value->args[1]);
    ARRAY_FOR (use, ir_uses_of(uses, value)) lowest = common_dominator(lowest, ir_use_block(*use));
    for (IrBlock *block = lowest; block && block != value->block; block = block->dominator)
        if (ir_loop_holds(block->loop, value->block) &&
            block->frequency < (is_step && best == value->block ? 1.1f : 0.9f) * best->frequency)
            best = block;
    return best;
}

bool opt_sink_values(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_estimate_frequencies(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    bool changed = false;
    for (uint32_t order = routine->blocks.count; order-- > 0;)
        for (IrValue *value = routine->blocks.items[order]->last, *previous; value; value = previous) {
            previous = value->previous;
            IrBlock *target = is_movable(value) ? best_block(value, uses) : value->block;
            if (target == value->block) continue;
            /* Out of its loop, it would keep the operands alive past their own steps. */
            if (target->loop != value->block->loop && value->op != IR_LOAD && value->args[0]->op != IR_PHI) continue;
            if (value->op == IR_LOAD &&
                !memory_path_is_clear(value, ir_block_body(target), memory_blocks_motion, value))
                continue;
            ir_move_before(value, ir_block_body(target));
            changed = true;
        }
    return changed;
}

static bool is_same_operation(const IrValue *a, const IrValue *b) {
    if (a->op != b->op || a->width != b->width) return false;
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (ir_resolved(a->args[i]) != ir_resolved(b->args[i])) return false;
    return true;
}

enum { MOST_VALUES_COMPARED = 24 };

static bool is_shift_by_one(const IrValue *value) {
    return (value->op == IR_SHL || value->op == IR_SHR) && ir_is(value->args[1], 1);
}

/* What both arms of a branch compute is computed once, before it. A shift by one may then give the branch its carry. */
bool opt_merge_arms(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        if (block->last->op != IR_BRANCH || block->last->args[0]->op == IR_CARRY || optimizer->is_split) continue;
        IrBlock *first = block->successors.items[0], *second = block->successors.items[1];
        if (first->predecessors.count > 1 || second->predecessors.count > 1) continue;
        unsigned tried = 0;
        IR_FOR_VALUES (value, first) {
            bool is_available = is_movable(value) && value->op != IR_LOAD &&
                                (is_shift_by_one(value) || value->width > 8 || optimizer->level == OPT_SIZE);
            for (uint32_t i = 0; i < value->arg_count; i++) is_available &= ir_resolved(value->args[i])->block != first;
            IrValue *twin = is_available && tried++ < MOST_VALUES_COMPARED ? second->first : NULL;
            while (twin && !is_same_operation(value, twin)) twin = twin->next;
            if (!twin) continue;
            ir_move_before(value, block->last);
            ir_replace(twin, value);
            changed = true;
        }
    }
    if (changed) ir_resolve_all(routine);
    return changed;
}
