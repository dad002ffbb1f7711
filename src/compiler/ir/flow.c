#include "compiler/ir/flow.h"

#include "compiler/ir/edit.h"

static const float USUAL_TRIPS = 10, ENDLESS_TRIPS = 200, HIGHEST_FREQUENCY = 1e9f, LOWEST_FREQUENCY = 1e-4f;

static void sort_blocks(IrRoutine *routine, Arena scratch) {
    uint32_t *visited = ARENA_ARRAY(&scratch, uint32_t, routine->block_count); /* Successors taken, plus one. */
    IrBlocks stack = {0}, finished = {0};
    ARRAY_PUSH(&scratch, &stack, routine->blocks.items[0]);
    visited[routine->blocks.items[0]->id] = 1;
    while (stack.count) {
        IrBlock *block = ARRAY_LAST(&stack);
        if (visited[block->id] > block->successors.count) {
            ARRAY_PUSH(&scratch, &finished, ARRAY_POP(&stack));
            continue;
        }
        IrBlock *next = block->successors.items[block->successors.count - visited[block->id]++];
        if (visited[next->id]) continue;
        visited[next->id] = 1;
        ARRAY_PUSH(&scratch, &stack, next);
    }
    IR_FOR_BLOCKS (block, routine)
        if (!visited[block->id])
            ARRAY_FOR (successor, &block->successors)
                if (visited[(*successor)->id]) ir_drop_predecessor(routine, *successor, block);
    routine->blocks.count = finished.count;
    for (uint32_t i = 0; i < finished.count; i++) {
        IrBlock *block = routine->blocks.items[i] = finished.items[finished.count - 1 - i];
        block->order = i;
        block->dominator = NULL;
        block->loop = NULL;
    }
}

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
static void find_dominators(IrRoutine *routine) {
    for (bool changed = true; changed;) {
        changed = false;
        IR_FOR_BLOCKS (block, routine) {
            IrBlock *common = NULL;
            ARRAY_FOR (each, &block->predecessors) {
                IrBlock *other = *each;
                if (other->order && !other->dominator) continue;
                while (common && common != other)
                    if (common->order > other->order)
                        common = common->dominator;
                    else
                        other = other->dominator;
                common = other;
            }
            changed |= common != block->dominator;
            block->dominator = common;
        }
    }
}

static void number_dominator_tree(IrRoutine *routine, Arena scratch) {
    uint32_t *sizes = ARENA_ARRAY(&scratch, uint32_t, routine->blocks.count);
    for (uint32_t i = routine->blocks.count; i-- > 0;) {
        sizes[i]++;
        if (i) sizes[routine->blocks.items[i]->dominator->order] += sizes[i];
    }
    IR_FOR_BLOCKS (block, routine) {
        IrBlock *parent = block->dominator;
        block->tree_first = block->tree_last = parent ? parent->tree_last + 1 : 0;
        if (parent) parent->tree_last += sizes[block->order];
    }
}

static void find_loop(IrRoutine *routine, IrBlock *header, Arena scratch) {
    IrBlocks pending = {0};
    ARRAY_FOR (predecessor, &header->predecessors)
        if (ir_dominates(header, *predecessor)) ARRAY_PUSH(&scratch, &pending, *predecessor);
    if (!pending.count) return;
    IrLoop *loop = header->loop = ARENA_NEW(routine->program->arena, IrLoop);
    loop->header = header;
    ARRAY_PUSH(routine->program->arena, &routine->loops, loop);
    while (pending.count) {
        IrBlock *block = ARRAY_POP(&pending);
        IrLoop *inner = block->loop;
        while (inner && inner->parent) inner = inner->parent;
        if (inner == loop) continue;
        if (inner) {
            inner->parent = loop;
            loop->has_inner_loop = true;
            block = inner->header;
        } else {
            block->loop = loop;
        }
        ARRAY_FOR (predecessor, &block->predecessors) ARRAY_PUSH(&scratch, &pending, *predecessor);
    }
}

void ir_analyze_flow(IrRoutine *routine, Arena scratch) {
    if (routine->flow_is_current) return;
    sort_blocks(routine, scratch);
    find_dominators(routine);
    number_dominator_tree(routine, scratch);
    routine->loops.count = 0;
    for (uint32_t i = routine->blocks.count; i-- > 0;) find_loop(routine, routine->blocks.items[i], scratch);
    for (uint32_t i = routine->loops.count; i-- > 0;) {
        IrLoop *loop = routine->loops.items[i];
        loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    }
    IR_FOR_BLOCKS (block, routine)
        for (IrLoop *loop = block->loop; loop; loop = loop->parent)
            ARRAY_PUSH(routine->program->arena, &loop->blocks, block);
    routine->flow_is_current = true;
}

static IrBlock *only_predecessor(const IrLoop *loop, bool is_inside) {
    IrBlock *found = NULL;
    ARRAY_FOR (predecessor, &loop->header->predecessors) {
        if (ir_loop_holds(loop, *predecessor) != is_inside) continue;
        if (found) return NULL;
        found = *predecessor;
    }
    return found;
}

IrBlock *ir_preheader(const IrLoop *loop) {
    IrBlock *block = only_predecessor(loop, false);
    return block && block->successors.count == 1 ? block : NULL;
}

IrBlock *ir_latch(const IrLoop *loop) { return only_predecessor(loop, true); }

bool ir_loop_has_exit(const IrLoop *loop) {
    ARRAY_FOR (block, &loop->blocks)
        ARRAY_FOR (successor, &(*block)->successors)
            if (!ir_loop_holds(loop, *successor)) return true;
    return false;
}

float ir_edge_frequency(const IrBlock *from, const IrBlock *to) {
    if (from->successors.items[0] == to) return from->frequency * from->first_share;
    return from->frequency * (1 - from->first_share) / (float)(from->successors.count - 1);
}

static bool leads_into_loop(const IrBlock *from, const IrBlock *to) {
    if (to->successors.count == 1 && to->predecessors.count == 1) to = to->successors.items[0];
    return ir_is_loop_header(to) && !ir_loop_holds(to->loop, from);
}

/* After Ball and Larus, "Branch Prediction for Free". */
static float guess_first_share(const IrBlock *block) {
    IrBlock *first = block->successors.items[0], *second = block->successors.items[1];
    if (block->last->percent_set) return (float)block->last->percent_set / 100;
    if (leads_into_loop(block, first) != leads_into_loop(block, second))
        return leads_into_loop(block, first) ? 0.7f : 0.3f;
    const IrValue *flag = block->last->args[0];
    bool tests_bits = flag->arg_count && flag->args[0]->op == IR_AND;
    if ((flag->op == IR_SLT || flag->op == IR_SGE) && ir_is(flag->args[1], 0))
        return flag->op == IR_SLT ? 0.25f : 0.75f;
    return tests_bits ? 0.5f : flag->op == IR_EQ ? 0.4f : flag->op == IR_NE ? 0.6f : 0.5f;
}

static float trips_of(const IrBlock *header, bool has_exit) {
    if (header->loop_trips > 0 && header->waiting_trips > 0) return MIN(header->loop_trips, header->waiting_trips);
    if (header->loop_trips > 0 || header->waiting_trips > 0) return MAX(header->loop_trips, header->waiting_trips);
    return has_exit ? USUAL_TRIPS : ENDLESS_TRIPS;
}

void ir_estimate_frequencies(IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    /* Both by a loop's header. */
    float *entries = ARENA_ARRAY(&scratch, float, routine->blocks.count),
          *exits = ARENA_ARRAY(&scratch, float, routine->blocks.count);
    IR_FOR_BLOCKS (block, routine)
        ARRAY_FOR (successor, &block->successors)
            for (IrLoop *loop = block->loop; !ir_loop_holds(loop, *successor); loop = loop->parent)
                exits[loop->header->order]++;

    IR_FOR_BLOCKS (block, routine) {
        float frequency = block->order ? 0 : 1;
        ARRAY_FOR (predecessor, &block->predecessors)
            if ((*predecessor)->order < block->order) frequency += ir_edge_frequency(*predecessor, block);
        IrLoop *loop = block->loop;
        if (ir_is_loop_header(block)) {
            entries[block->order] = frequency;
            frequency *= trips_of(block, exits[block->order] > 0);
        }
        block->frequency = MIN(MAX(frequency, LOWEST_FREQUENCY), HIGHEST_FREQUENCY);
        block->first_share = 1 / (float)MAX(block->successors.count, 1u);
        if (block->last->op != IR_BRANCH) continue;
        bool first_stays = ir_loop_holds(loop, block->successors.items[0]),
             second_stays = ir_loop_holds(loop, block->successors.items[1]);
        if (first_stays == second_stays) {
            block->first_share = guess_first_share(block);
        } else {
            float leaves = MIN(0.5f, entries[loop->header->order] / exits[loop->header->order] / block->frequency);
            block->first_share = first_stays ? 1 - leaves : leaves;
        }
    }
}
