/* Opens a frame as late as it can (shrink-wrapping). Most calls of a recursive routine go no deeper, and those then pay
 * for none:
 *
 *     if Depth = 0 then exit(Score);   open the frame;   for Move := … do Search(Depth - 1);   close it */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/legalize/recursion/recursion.h"

static bool is_own_local(const IrRoutine *routine, const IrObject *object) {
    return recursion_keeps_in_frame(object) && object->owner == routine;
}

static bool names_local(const IrRoutine *routine, const IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->op == IR_ADDRESS && is_own_local(routine, value->args[i]->object)) return true;
    return ir_is_access(value) && is_own_local(routine, value->object);
}

static IrBlock *common_dominator(IrBlock *first, IrBlock *second) {
    while (first && !ir_dominates(first, second)) first = first->dominator;
    return first ? first : second;
}

/* Marks, by order, the blocks that can follow those in the list. No way goes on past the barrier. */
static void mark_followers(IrBlocks *pending, bool *follows, const IrBlock *barrier, Arena *arena) {
    while (pending->count) {
        const IrBlock *block = ARRAY_POP(pending);
        ARRAY_FOR (next, &block->successors) {
            if (!follows[(*next)->order] && *next != barrier) ARRAY_PUSH(arena, pending, *next);
            follows[(*next)->order] = true;
        }
    }
}

/* Once a local has been named, any call may be given a pointer to it. */
static IrBlock *find_first_need(IrRoutine *routine, bool is_captured, Arena scratch) {
    IrBlocks naming = {0};
    IrBlock *first = NULL;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            if (!names_local(routine, value)) continue;
            /* A phi takes its argument at the end of a predecessor. */
            IrBlock *user = value->op == IR_PHI ? block->dominator : block;
            first = common_dominator(first, user);
            ARRAY_PUSH(&scratch, &naming, user);
        }
    bool *may_have_pointer = ARENA_ARRAY(&scratch, bool, routine->blocks.count);
    mark_followers(&naming, may_have_pointer, NULL, &scratch);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next)
            if (recursion_may_come_back(routine, value) ||
                ((value->op == IR_CALL || value->op == IR_ASSEMBLY) && (is_captured || may_have_pointer[block->order])))
                first = common_dominator(first, block);
    return first;
}

static bool can_follow_itself(IrRoutine *routine, IrBlock *block, const IrBlock *top, Arena scratch) {
    bool *follows = ARENA_ARRAY(&scratch, bool, routine->blocks.count);
    IrBlocks pending = {0};
    ARRAY_PUSH(&scratch, &pending, block);
    mark_followers(&pending, follows, top, &scratch);
    return follows[block->order];
}

/* Sends those edges into `join` through one new block. */
static IrBlock *gather_edges(IrRoutine *routine, IrBlock *join, IrBlocks sources) {
    IrBlock *gathered = ir_split_edge(routine, sources.items[0], join);
    for (uint32_t i = 1; i < sources.count; i++) ir_add_predecessor(routine, gathered, sources.items[i], NULL);
    for (IrValue *phi = join->first; phi->op == IR_PHI; phi = phi->next) {
        IrValue *inner = ir_phi(routine, gathered, phi->width, phi->origin);
        for (uint32_t i = 0; i < sources.count; i++) inner->args[i] = *ir_phi_arg(phi, i ? sources.items[i] : gathered);
        *ir_phi_arg(phi, gathered) = inner;
    }
    for (uint32_t i = 1; i < sources.count; i++) {
        IrBlocks *successors = &sources.items[i]->successors;
        successors->items[ir_block_position(successors, join)] = gathered;
        ir_drop_predecessor(routine, join, sources.items[i]);
    }
    return gathered;
}

FrameSpan recursion_find_span(IrRoutine *routine, bool is_captured, const IrBlock *top, Arena *arena) {
    ir_analyze_flow(routine, *arena);
    IrBlock *first = find_first_need(routine, is_captured, *arena), *entry = routine->blocks.items[0];
    if (!first) return (FrameSpan){0};
    while (first->loop && first->loop->header != top) first = first->loop->header->dominator;
    /* Only `goto` makes a cycle that is not a loop. */
    FrameSpan span = {can_follow_itself(routine, first, top, *arena) ? entry : first, {0}};
    typedef struct {
        IrBlock *join;
        IrBlocks sources;
    } Exit;
    ARRAY(Exit) exits = {0};
    IR_FOR_BLOCKS (block, routine) {
        bool is_inside = ir_dominates(span.first, block);
        if (is_inside && block->last->op == IR_RETURN) ARRAY_PUSH(arena, &span.ends, block->last);
        Exit exit = {block, {0}};
        ARRAY_FOR (from, &block->predecessors)
            if (!is_inside && ir_dominates(span.first, *from)) ARRAY_PUSH(arena, &exit.sources, *from);
        if (exit.sources.count) ARRAY_PUSH(arena, &exits, exit);
    }
    ARRAY_FOR (exit, &exits) ARRAY_PUSH(arena, &span.ends, gather_edges(routine, exit->join, exit->sources)->last);
    return span;
}
