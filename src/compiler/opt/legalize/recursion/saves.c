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
#include "hardware/memory_map.h"

enum { RETURN_ADDRESS_BYTES = 2 };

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
    uint32_t *live_in, *live_out; /* By block order: the id, plus one, of the last value found live there. */
    Arena *arena;
} Saver;

static IrValue *pointer_byte(IrBuilder *builder, const IrRecursionStack *stack, int32_t half) {
    return ir_load_element(builder, 8, stack->pointer, half, NULL);
}

/* Stores the value in the frame. Without one, it loads. */
static IrValue *reach_frame(const Saver *saver, IrValue *before, uint32_t offset, IrValue *value) {
    IrBuilder builder = ir_builder_before(saver->routine, before);
    IrValue *low = pointer_byte(&builder, saver->stack, 0), *high = pointer_byte(&builder, saver->stack, 1),
            *index = ir_constant(saver->routine, 8, offset);
    if (offset >= PAGE) high = ir_binary_constant(&builder, IR_ADD, high, offset / PAGE);
    IrValue *access = value ? IR_EMIT(&builder, IR_STORE, 0, value, index, low, high)
                            : IR_EMIT(&builder, IR_LOAD, 8, index, low, high);
    access->scale = 1;
    access->is_legal = true;
    return access;
}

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
    ARRAY_FOR (use, ir_uses_of(saver->uses, value)) {
        if (use->user->op == IR_PHI) saver->live_out[ir_use_block(*use)->order] = value->id + 1;
        ARRAY_PUSH(&scratch, &pending, ir_use_block(*use));
    }
    while (pending.count) {
        const IrBlock *block = ARRAY_POP(&pending);
        if (block == value->block || saver->live_in[block->order] == value->id + 1) continue;
        saver->live_in[block->order] = value->id + 1;
        ARRAY_FOR (from, &block->predecessors) {
            saver->live_out[(*from)->order] = value->id + 1;
            ARRAY_PUSH(&scratch, &pending, *from);
        }
    }
}

static bool precedes(const Saver *saver, const IrValue *first, const IrValue *second) {
    return first->block == second->block && saver->positions[first->id] < saver->positions[second->id];
}

static bool is_live_across(const Saver *saver, const IrValue *value, const IrValue *call) {
    if (saver->live_in[call->block->order] != value->id + 1 && !precedes(saver, value, call)) return false;
    ARRAY_FOR (use, ir_uses_of(saver->uses, value))
        if (precedes(saver, call, use->user)) return true;
    return saver->live_out[call->block->order] == value->id + 1;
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
                                       : reach_frame(saver, ir_after(call), offsets[i], NULL);
        if (is_kept_elsewhere) ir_insert(call->block, ir_after(call), reloads[i]);
        reloads[i]->name = value->name;
        ir_ssa_define(ssa, call->block, reloads[i]);
    }
    ARRAY_FOR (use, ir_uses_of(saver->uses, value))
        use->user->args[use->position] =
            version_at(saver, survivor, reloads, ssa, ir_use_block(*use), use->user->op == IR_PHI ? NULL : use->user);
    if (survivor->point) {
        IrBlock *block = survivor->point->block;
        reach_frame(saver, survivor->point, offsets[0], block == value->block ? value : ir_ssa_at_start(ssa, block));
    }
    for (uint32_t i = 0; i < survivor->sites.count && !survivor->point && !is_kept_elsewhere; i++) {
        IrValue *call = saver->sites.items[survivor->sites.items[i]].call;
        reach_frame(saver, call, offsets[i], version_at(saver, survivor, reloads, ssa, call->block, call));
    }
}

/* Returns the size of the frame, whose saved values start at `first_offset`. */
static uint32_t save_survivors(Saver *saver, uint32_t first_offset) {
    IrRoutine *routine = saver->routine;
    ARRAY(Survivor) survivors = {0};
    uint32_t shared_start = first_offset;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            Survivor survivor = {.value = value};
            if (value->width != 8) continue;
            mark_live(saver, value);
            for (uint32_t i = 0; i < saver->sites.count; i++)
                if (is_live_across(saver, value, saver->sites.items[i].call))
                    ARRAY_PUSH(saver->arena, &survivor.sites, i);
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

/* With SBC or ADC. Leaves the pointer's new bytes in `halves`. */
static void move_pointer(IrBuilder *builder, const IrRecursionStack *stack, IrOp op, uint32_t bytes, IrValue **halves) {
    IrValue *carry = ir_constant(builder->routine, 1, op == IR_SBC);
    for (int32_t half = 0; half < 2; half++) {
        IrValue *old = pointer_byte(builder, stack, half);
        halves[half] = IR_EMIT(builder, op, 8, old, ir_constant(builder->routine, 8, bytes >> 8 * half), carry);
        carry = IR_EMIT(builder, IR_CARRY, 1, halves[half]);
        ir_store_element(builder, stack->pointer, half, NULL, halves[half]);
    }
}

static void open_frame(const Saver *saver, IrValue *mark, uint32_t size) {
    IrRoutine *routine = saver->routine;
    IrBuilder builder = ir_builder_before(routine, mark);
    IrBlock *block = mark->block, *overflow = ir_block_create(routine), *rest;
    IrValue *halves[2], *room = NULL, *carry = ir_constant(routine, 1, 1);
    move_pointer(&builder, saver->stack, IR_SBC, size, halves);
    for (unsigned half = 0; half < 2; half++) {
        room =
            IR_EMIT(&builder, IR_SBC, 8, halves[half], ir_address_byte(routine, saver->stack->memory, 0, half), carry);
        carry = IR_EMIT(&builder, IR_CARRY, 1, room);
    }
    IrValue *is_full = ir_binary_constant(&builder, IR_SLT, room, 0);
    rest = ir_split_block(routine, mark);
    builder.before = NULL;
    ir_branch(&builder, is_full, overflow, rest);
    block->last->expectation = IR_EXPECTS_CLEAR;
    builder.block = overflow;
    if (saver->stack->on_overflow) ir_call(&builder, saver->stack->on_overflow, NULL);
    ir_stop(&builder);
    builder = ir_builder_before(routine, mark);
    for (uint32_t i = 0; i < RETURN_ADDRESS_BYTES; i++)
        reach_frame(saver, mark, routine->frame_bytes + i, ir_emit(&builder, IR_PULL, 8, 0, NULL));
    ir_remove(mark);
}

static void close_frame(const Saver *saver, IrValue *mark, uint32_t size) {
    IrBuilder builder = ir_builder_before(saver->routine, mark);
    IrValue *halves[2];
    for (uint32_t i = RETURN_ADDRESS_BYTES; i-- > 0;)
        IR_EMIT(&builder, IR_PUSH, 0, reach_frame(saver, mark, saver->routine->frame_bytes + i, NULL));
    move_pointer(&builder, saver->stack, IR_ADC, size, halves);
    ir_remove(mark);
}

bool opt_save_across_recursion(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    Saver saver = {
        .routine = routine, .stack = &optimizer->program->recursion_stacks[routine->context], .arena = &scratch};
    if (!saver.stack->memory) return false;
    ir_estimate_frequencies(routine, scratch);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (value->op == IR_CALL && value->callee == saver.stack->reserve)
                ARRAY_PUSH(&scratch, &saver.opens, value);
            if (value->op == IR_CALL && value->callee == saver.stack->release)
                ARRAY_PUSH(&scratch, &saver.closes, value);
            if (recursion_may_come_back(routine, value)) ARRAY_PUSH(&scratch, &saver.sites, (Site){value, 0});
            if (routine->is_recursive) end_flags_before_calls(routine, value);
        }
    if (!saver.opens.count) return false;
    opt_remove_dead_values(optimizer, routine, scratch);
    saver.uses = ir_find_uses(routine, &scratch);
    saver.positions = ARENA_ARRAY(&scratch, uint32_t, routine->value_count);
    saver.live_in = ARENA_ARRAY(&scratch, uint32_t, routine->blocks.count);
    saver.live_out = ARENA_ARRAY(&scratch, uint32_t, routine->blocks.count);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value->next; value = value->next)
            saver.positions[value->next->id] = saver.positions[value->id] + 1;
    uint32_t size = save_survivors(&saver, routine->frame_bytes + RETURN_ADDRESS_BYTES);
    ARRAY_FOR (mark, &saver.opens) open_frame(&saver, *mark, size);
    ARRAY_FOR (mark, &saver.closes) close_frame(&saver, *mark, size);
    opt_remove_dead_values(optimizer, routine, scratch);
    return true;
}
