/* Orders each block for a machine with one accumulator and one carry: a result is used at once where it can be,
 * and nothing that changes the carry comes between the bytes of a sum.
 *
 * Each store, and then each value that later blocks want, is placed right after what it is made of, depth first.
 * Accesses that may touch the same byte keep their order, and nothing passes a call. */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/memory.h"

enum { LONGEST_SEGMENT = 120 };

typedef struct {
    IrValues after;      /* The accesses that it must follow. */
    IrValue *carries_to; /* The next of its chain. */
    uint32_t depth;
    bool is_waiting, has_begun, is_late;
} Node;

typedef struct {
    Node *nodes;
    IrUses uses;
    IrValue *end; /* What follows the segment. Scheduling a value moves it to just before this. */
    Arena *arena;
} Scheduler;

static bool changes_carry(const IrValue *value) {
    return ir_has(value, IR_TRAIT_CARRIES) || value->op == IR_CALL || value->op == IR_ASSEMBLY;
}
static bool is_waiting(const Scheduler *scheduler, const IrValue *value) {
    return scheduler->nodes[value->id].is_waiting;
}
static IrValue *carry_source(const IrValue *value) {
    IrValue *carry = ir_has(value, IR_TRAIT_CARRIES) ? value->args[value->arg_count - 1] : NULL;
    return carry && carry->op == IR_CARRY ? carry->args[0] : NULL;
}

static void schedule(Scheduler *scheduler, IrValue *value);

static bool is_ready(const Scheduler *scheduler, const IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (is_waiting(scheduler, value->args[i])) return false;
    ARRAY_FOR (earlier, &scheduler->nodes[value->id].after)
        if (is_waiting(scheduler, *earlier)) return false;
    return true;
}

static void place(Scheduler *scheduler, IrValue *value) {
    IrValue *carry = ir_carry_out(value);
    scheduler->nodes[value->id].is_waiting = false;
    ir_move_before(value, scheduler->end);
    if (carry) {
        scheduler->nodes[carry->id].is_waiting = false;
        ir_move_before(carry, scheduler->end);
    }
    /* A store leaves the value in its register for the next user. */
    ARRAY_FOR (use, ir_uses_of(scheduler->uses, value))
        if (use->position == 0 && (use->user->op == IR_STORE || use->user->op == IR_COPY) &&
            is_waiting(scheduler, use->user) && is_ready(scheduler, use->user))
            place(scheduler, use->user);
}

static void schedule_one(Scheduler *scheduler, IrValue *value) {
    ARRAY_FOR (earlier, &scheduler->nodes[value->id].after) schedule(scheduler, *earlier);
    /* The operand that is computed last is the one in A. */
    bool left_first = ir_has(value, IR_TRAIT_COMMUTES) && scheduler->nodes[value->args[1]->id].depth &&
                      is_waiting(scheduler, value->args[1]) &&
                      scheduler->nodes[value->args[0]->id].depth > scheduler->nodes[value->args[1]->id].depth;
    if (left_first) schedule(scheduler, value->args[0]);
    for (uint32_t i = value->arg_count; i-- > 0;) schedule(scheduler, value->args[i]);
    if (is_waiting(scheduler, value)) place(scheduler, value);
}

/* Schedules what the value needs that could not be done in the middle of a chain. */
static void clear_the_way(Scheduler *scheduler, IrValue *value, unsigned depth) {
    ARRAY_FOR (earlier, &scheduler->nodes[value->id].after) schedule(scheduler, *earlier);
    for (uint32_t i = value->arg_count; i-- > 0;) {
        IrValue *arg = value->args[i];
        if (!is_waiting(scheduler, arg) || arg->op == IR_CARRY) continue;
        if (changes_carry(arg) || arg->op == IR_ADD_SIGN || arg->op == IR_COPY || depth > 3)
            schedule(scheduler, arg);
        else
            clear_the_way(scheduler, arg, depth + 1);
    }
}

static void schedule(Scheduler *scheduler, IrValue *value) {
    if (value->op == IR_CARRY) value = value->args[0];
    if (!is_waiting(scheduler, value)) return;
    IrValue *head = value;
    while (carry_source(head) && is_waiting(scheduler, carry_source(head)) &&
           scheduler->nodes[carry_source(head)->id].carries_to == head)
        head = carry_source(head);
    if (scheduler->nodes[head->id].has_begun || !scheduler->nodes[head->id].carries_to) {
        schedule_one(scheduler, value);
        return;
    }
    IrValues chain = {0};
    for (IrValue *link = head; link; link = scheduler->nodes[link->id].carries_to) {
        scheduler->nodes[link->id].has_begun = true;
        ARRAY_PUSH(scheduler->arena, &chain, link);
    }
    for (uint32_t i = chain.count; i-- > 0;) clear_the_way(scheduler, chain.items[i], 0);
    ARRAY_FOR (link, &chain)
        if (is_waiting(scheduler, *link)) schedule_one(scheduler, *link);
}

static void describe(Scheduler *scheduler, IrValues segment, uint32_t position) {
    IrValue *value = segment.items[position];
    Node *node = &scheduler->nodes[value->id];
    node->is_waiting = true;
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (is_waiting(scheduler, value->args[i]))
            node->depth = MAX(node->depth, scheduler->nodes[value->args[i]->id].depth);
    node->depth += value->op != IR_LOAD;
    IrValue *source = carry_source(value);
    if (source && is_waiting(scheduler, source) && !scheduler->nodes[source->id].carries_to)
        scheduler->nodes[source->id].carries_to = value;
    for (uint32_t i = 0; ir_is_access(value) && i < position; i++) {
        IrValue *earlier = segment.items[i];
        if (ir_is_access(earlier) && (memory_blocks_motion(earlier, value) || memory_blocks_motion(value, earlier)))
            ARRAY_PUSH(scheduler->arena, &node->after, earlier);
    }
}

static bool is_needed_later(const Scheduler *scheduler, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(scheduler->uses, value))
        if (!is_waiting(scheduler, use->user)) return true;
    return false;
}

static bool steps_a_phi(const IrValue *value) {
    return value->op == IR_ADC && value->args[0]->op == IR_PHI && ir_is_constant(value->args[1]);
}

static void schedule_segment(Scheduler *scheduler, IrValues segment) {
    for (uint32_t i = 0; i < segment.count; i++) describe(scheduler, segment, i);
    IrValue *end = scheduler->end;
    for (uint32_t i = 0; i < end->arg_count; i++)
        for (IrValue *late = end->args[i]; late; late = late->op == IR_CARRY ? late->args[0] : carry_source(late))
            scheduler->nodes[late->id].is_late = true;
    ARRAY_FOR (value, &segment)
        if ((*value)->op == IR_STORE || (*value)->is_volatile) schedule(scheduler, *value);
    /* A counter steps after its last use, so that it can do so in place. */
    for (int counters = 0; counters < 2; counters++)
        ARRAY_FOR (value, &segment)
            if (is_waiting(scheduler, *value) && !scheduler->nodes[(*value)->id].is_late &&
                steps_a_phi(*value) == counters && is_needed_later(scheduler, *value))
                schedule(scheduler, *value);
    for (uint32_t i = end->arg_count; i-- > 0;) schedule(scheduler, end->args[i]);
    ARRAY_FOR (value, &segment) schedule(scheduler, *value);
}

/* A carry that cannot stay in the flag until its use waits in a byte. */
static void keep_carries(IrRoutine *routine, IrBlock *block, IrUses uses) {
    IR_FOR_VALUES (carry, block) {
        if (carry->op != IR_CARRY) continue;
        const IrUseList *users = ir_uses_of(uses, carry);
        const IrValue *next = carry->next;
        while (users->count == 1 && next != users->items[0].user && !changes_carry(next)) next = next->next;
        if (!users->count || (users->count == 1 && next == users->items[0].user)) continue;
        IrBuilder builder = ir_builder_before(routine, carry->next);
        IrValue *byte = IR_EMIT(&builder, IR_ROL, 8, ir_constant(routine, 8, 0), carry);
        ARRAY_FOR (use, users) {
            builder = ir_builder_before(routine, use->user);
            use->user->args[use->position] =
                IR_EMIT(&builder, IR_CARRY, 1, IR_EMIT(&builder, IR_ROR, 8, byte, ir_constant(routine, 1, 0)));
        }
    }
}

static bool is_fixed_in_place(const IrValue *value) {
    return (ir_has(value, IR_TRAIT_EFFECT) && value->op != IR_STORE) || value->op == IR_RESULT;
}

void gen_schedule(Work *work) {
    Arena scratch = *work->arena;
    Scheduler scheduler = {.nodes = ARENA_ARRAY(&scratch, Node, work->routine->value_count),
                           .uses = ir_find_uses(work->routine, &scratch),
                           .arena = &scratch};
    IrValues segment = {0};
    IR_FOR_BLOCKS (block, work->routine) {
        for (IrValue *value = ir_block_body(block); value; value = value->next) {
            bool is_a_good_cut = segment.count >= LONGEST_SEGMENT && value->op != IR_CARRY &&
                                 (value->previous->op == IR_STORE || segment.count >= 2 * LONGEST_SEGMENT);
            if (is_fixed_in_place(value) || is_a_good_cut) {
                scheduler.end = value;
                schedule_segment(&scheduler, segment);
                segment.count = 0;
            }
            if (!is_fixed_in_place(value)) ARRAY_PUSH(&scratch, &segment, value);
        }
        keep_carries(work->routine, block, scheduler.uses);
    }
}
