/* Saves the bytes that are live across a call that may come back. After the call each is a new value, loaded from the
 * frame, and those loads that nothing uses are dropped:
 *
 *     x = …;  call;  use x;  call;  call;  use x          x = …;  save x;  call;  use load;  call;  call;  use load
 *
 * A value never changes, so one save serves all the calls that it dominates. No pass may follow that keeps a value
 * longer. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/ssa.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/legalize/recursion/recursion.h"

enum { MOST_REPEATED = 32 };

typedef struct {
    IrValue *call;
    uint32_t own_saves; /* How many values are saved for this call alone. */
} Site;

typedef struct {
    IrValue *value;
    Ids sites;      /* That it is live across, in order. */
    IrValue *point; /* If it is saved once, before what. */
} Survivor;

typedef struct {
    IrRoutine *routine;
    const IrRecursionStack *stack;
    IrValues opens, closes;
    ARRAY(Site) sites;
    IrUses uses;
    uint32_t *positions;          /* By old value, within its block. */
    uint32_t *live_in, *live_out; /* By block order: `stamp`, if the value last marked is live there. */
    uint32_t stamp;
    Arena *arena;
} Saver;

static bool has_call_between(const IrRoutine *routine, const IrValue *first, const IrValue *last) {
    while (first != last && !recursion_may_come_back(routine, first)) first = first->next;
    return first != last;
}

/* A comparison is made again after the call, and a carry waits in a byte. */
static void end_flags_before_calls(IrRoutine *routine, IrValue *user) {
    IrValue **flag = user->arg_count ? &user->args[user->arg_count - 1] : NULL;
    if (!flag || (*flag)->width != 1 || (*flag)->block != user->block || !has_call_between(routine, *flag, user))
        return;
    if ((*flag)->op != IR_CARRY) {
        ir_insert(user->block, user, *flag = ir_value_clone(routine, *flag));
        return;
    }
    IrBuilder builder = ir_builder_before(routine, (*flag)->next);
    IrValue *byte = IR_EMIT(&builder, IR_ROL, 8, ir_constant(routine, 8, 0), *flag);
    builder = ir_builder_before(routine, user);
    *flag = IR_EMIT(&builder, IR_CARRY, 1, IR_EMIT(&builder, IR_ROR, 8, byte, ir_constant(routine, 1, 0)));
}

static void mark_live(Saver *saver, const IrValue *value) {
    Arena scratch = *saver->arena;
    IrBlocks pending = {0};
    saver->stamp++;
    ARRAY_FOR (use, ir_uses_of(saver->uses, value)) {
        if (use->user->op == IR_PHI) saver->live_out[ir_use_block(*use)->order] = saver->stamp;
        ARRAY_PUSH(&scratch, &pending, ir_use_block(*use));
    }
    while (pending.count) {
        const IrBlock *block = ARRAY_POP(&pending);
        if (block == value->block || saver->live_in[block->order] == saver->stamp) continue;
        saver->live_in[block->order] = saver->stamp;
        ARRAY_FOR (from, &block->predecessors) {
            saver->live_out[(*from)->order] = saver->stamp;
            ARRAY_PUSH(&scratch, &pending, *from);
        }
    }
}

static bool precedes(const Saver *saver, const IrValue *first, const IrValue *second) {
    return first->block == second->block && saver->positions[first->id] < saver->positions[second->id];
}

static bool is_live_across(const Saver *saver, const IrValue *value, const IrValue *call) {
    if (saver->live_in[call->block->order] != saver->stamp && !precedes(saver, value, call)) return false;
    ARRAY_FOR (use, ir_uses_of(saver->uses, value))
        if (precedes(saver, call, use->user)) return true;
    return saver->live_out[call->block->order] == saver->stamp;
}

static Ids sites_crossed(Saver *saver, const IrValue *value) {
    Ids sites = {0};
    mark_live(saver, value);
    for (uint32_t i = 0; i < saver->sites.count; i++)
        if (is_live_across(saver, value, saver->sites.items[i].call)) ARRAY_PUSH(saver->arena, &sites, i);
    return sites;
}

/* Memory that is the same after the call needs no copy in the frame. */
static bool can_load_again(const Saver *saver, const IrValue *value) {
    return value->op == IR_LOAD && ir_is_fixed(value) && !value->is_volatile && value->object->storage == IR_GLOBAL &&
           (value->object == saver->stack->pointer || !bitset_has(saver->routine->writes, value->object->id));
}

/* The least frequent place that comes before all the calls, with the value made and the frame open. Returns NULL if
 * saving at each call is no worse. */
static IrValue *find_one_point(const Saver *saver, const Survivor *survivor) {
    if (saver->opens.count > 1) return NULL;
    const IrValue *open = saver->opens.items[0], *value = survivor->value;
    const IrValue *earliest = ir_dominates(open->block, value->block) && !precedes(saver, value, open) ? value : open;
    IrValue *first_call = saver->sites.items[survivor->sites.items[0]].call;
    IrBlock *lowest = first_call->block, *best = earliest->block;
    float at_calls = 0;
    ARRAY_FOR (site, &survivor->sites) {
        const IrBlock *block = saver->sites.items[*site].call->block;
        while (!ir_dominates(lowest, block)) lowest = lowest->dominator;
        at_calls += block->frequency;
    }
    for (IrBlock *block = lowest; block != earliest->block; block = block->dominator)
        if (block->frequency < best->frequency) best = block;
    if (best->frequency > 1.1f * at_calls || (survivor->sites.count == 1 && best->frequency >= at_calls)) return NULL;
    return best == earliest->block ? ir_after(earliest) : ir_block_body(best);
}

/* The name that the value has just before `user`, or at the block's end without one. */
static IrValue *version_at(const Saver *saver, const Survivor *survivor, IrValue *const *reloads, IrSsa *ssa,
                           IrBlock *block, const IrValue *user) {
    if (!user) return ir_ssa_at_end(ssa, block);
    for (uint32_t i = survivor->sites.count; i-- > 0;)
        if (precedes(saver, saver->sites.items[survivor->sites.items[i]].call, user)) return reloads[i];
    return block == survivor->value->block ? survivor->value : ir_ssa_at_start(ssa, block);
}

/* `offsets` has its place in the frame for each of its calls. */
static void save(const Saver *saver, const Survivor *survivor, const uint32_t *offsets, IrSsa *ssa) {
    IrValue *value = survivor->value, **reloads = ARENA_ARRAY(saver->arena, IrValue *, survivor->sites.count);
    bool is_kept_elsewhere = can_load_again(saver, value);
    ir_ssa_begin(ssa, (IrValue){.width = 8, .name = value->name, .origin = value->origin});
    ir_ssa_define(ssa, value->block, value);
    for (uint32_t i = 0; i < survivor->sites.count; i++) {
        IrValue *call = saver->sites.items[survivor->sites.items[i]].call;
        reloads[i] = is_kept_elsewhere ? ir_value_clone(saver->routine, value)
                                       : recursion_reach_frame(saver->routine, ir_after(call), offsets[i], NULL);
        if (is_kept_elsewhere) ir_insert(call->block, ir_after(call), reloads[i]);
        reloads[i]->name = value->name;
        ir_ssa_define(ssa, call->block, reloads[i]);
    }
    ARRAY_FOR (use, ir_uses_of(saver->uses, value))
        use->user->args[use->position] =
            version_at(saver, survivor, reloads, ssa, ir_use_block(*use), use->user->op == IR_PHI ? NULL : use->user);
    if (survivor->point) {
        IrBlock *block = survivor->point->block;
        recursion_reach_frame(saver->routine, survivor->point, offsets[0],
                              block == value->block ? value : ir_ssa_at_start(ssa, block));
    }
    for (uint32_t i = 0; i < survivor->sites.count && !survivor->point && !is_kept_elsewhere; i++) {
        IrValue *call = saver->sites.items[survivor->sites.items[i]].call;
        recursion_reach_frame(saver->routine, call, offsets[i],
                              version_at(saver, survivor, reloads, ssa, call->block, call));
    }
}

/* Returns the size of the frame, whose saved values start at `first_offset`. */
static uint32_t save_survivors(Saver *saver, uint32_t first_offset) {
    IrRoutine *routine = saver->routine;
    ARRAY(Survivor) survivors = {0};
    uint32_t shared_start = first_offset;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            if (value->width != 8) continue;
            Survivor survivor = {.value = value, .sites = sites_crossed(saver, value)};
            if (!survivor.sites.count) continue;
            if (!can_load_again(saver, value)) survivor.point = find_one_point(saver, &survivor);
            shared_start += survivor.point != NULL;
            ARRAY_PUSH(saver->arena, &survivors, survivor);
        }
    uint32_t size = shared_start, *offsets = ARENA_ARRAY(saver->arena, uint32_t, saver->sites.count);
    IrSsa ssa = ir_ssa_create(routine, saver->arena);
    ARRAY_FOR (survivor, &survivors) {
        for (uint32_t i = 0; i < survivor->sites.count && !can_load_again(saver, survivor->value); i++) {
            offsets[i] = survivor->point ? first_offset
                                         : shared_start + saver->sites.items[survivor->sites.items[i]].own_saves++;
            size = MAX(size, offsets[i] + 1);
        }
        first_offset += survivor->point != NULL;
        save(saver, survivor, offsets, &ssa);
    }
    return size;
}

static bool is_mark(const Saver *saver, const IrValue *value) {
    return value->op == IR_CALL && (value->callee == saver->stack->reserve || value->callee == saver->stack->release);
}

static void mark(const Saver *saver, IrValue *before, IrRoutine *mover) {
    IrBuilder builder = ir_builder_before(saver->routine, before);
    IrValue *zero = ir_constant(saver->routine, 8, 0);
    IR_EMIT(&builder, IR_CALL, 0, zero, zero)->callee = mover;
}

static void place_afresh(const Saver *saver, bool loops_tail_calls) {
    IrRoutine *routine = saver->routine;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block)
            if (is_mark(saver, value)) ir_remove(value);
    IrBlock *top = loops_tail_calls ? recursion_loop_tail_calls(routine, *saver->arena) : NULL;
    FrameSpan span = recursion_find_span(routine, false, top, saver->arena);
    if (span.first) mark(saver, ir_block_body(span.first), saver->stack->reserve);
    ARRAY_FOR (end, &span.ends) mark(saver, *end, saver->stack->release);
}

static void survey(Saver *saver) {
    IrRoutine *routine = saver->routine;
    saver->uses = ir_find_uses(routine, saver->arena);
    saver->positions = ARENA_ARRAY(saver->arena, uint32_t, routine->value_count);
    saver->live_in = ARENA_ARRAY(saver->arena, uint32_t, routine->blocks.count);
    saver->live_out = ARENA_ARRAY(saver->arena, uint32_t, routine->blocks.count);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value->next; value = value->next)
            saver->positions[value->next->id] = saver->positions[value->id] + 1;
}

/* One instruction on bytes that are kept anyway. */
static bool is_cheap_to_repeat(Saver *saver, const IrValue *value) {
    bool is_simple =
        value->op == IR_ADD || value->op == IR_SUB || value->op == IR_AND || value->op == IR_OR || value->op == IR_XOR;
    if (!is_simple) return false;
    Ids sites = sites_crossed(saver, value);
    for (uint32_t i = 0; i < value->arg_count && sites.count; i++) {
        if (!value->args[i]->block) continue;
        mark_live(saver, value->args[i]);
        ARRAY_FOR (site, &sites)
            if (!is_live_across(saver, value->args[i], saver->sites.items[*site].call)) return false;
    }
    return sites.count;
}

/* Makes such a value again for each of its users. Later values go first, as they may be made of earlier ones. */
static void repeat_cheap_values(Saver *saver) {
    IrRoutine *routine = saver->routine;
    uint32_t old_count = routine->value_count, repeated = 0;
    for (uint32_t order = routine->blocks.count; order-- > 0;)
        for (IrValue *value = routine->blocks.items[order]->last, *previous; value; value = previous) {
            previous = value->previous;
            if (value->id >= old_count || repeated == MOST_REPEATED || !is_cheap_to_repeat(saver, value)) continue;
            ARRAY_FOR (use, ir_uses_of(saver->uses, value)) {
                IrValue *before = use->user->op == IR_PHI ? ir_use_block(*use)->last : use->user;
                ir_insert(before->block, before, use->user->args[use->position] = ir_value_clone(routine, value));
            }
            ir_remove(value);
            repeated++;
            survey(saver);
        }
}

bool opt_save_across_recursion(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    Saver saver = {
        .routine = routine, .stack = &optimizer->program->recursion_stacks[routine->context], .arena = &scratch};
    bool has_frame = false;
    if (saver.stack->memory)
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block) has_frame |= is_mark(&saver, value);
    if (!has_frame) return false;
    if (!routine->frame_bytes) place_afresh(&saver, optimizer->level != OPT_NONE);
    ir_estimate_frequencies(routine, scratch);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (is_mark(&saver, value))
                ARRAY_PUSH(&scratch, value->callee == saver.stack->reserve ? &saver.opens : &saver.closes, value);
            if (recursion_may_come_back(routine, value)) ARRAY_PUSH(&scratch, &saver.sites, (Site){value, 0});
            end_flags_before_calls(routine, value);
        }
    opt_remove_dead_values(optimizer, routine, scratch);
    survey(&saver);
    repeat_cheap_values(&saver);
    uint32_t size = save_survivors(&saver, routine->frame_bytes + RETURN_ADDRESS_BYTES);
    ARRAY_FOR (each, &saver.opens) recursion_open_frame(routine, *each, size);
    ARRAY_FOR (each, &saver.closes) recursion_close_frame(routine, *each, size);
    opt_remove_dead_values(optimizer, routine, scratch);
    return true;
}
