/* Two loops that only walk the rows and columns of arrays become one.
 *
 *     for Y := 0 to 4 do for X := 0 to 7 do inc(A[Y * 8 + X])          ->          for K := 0 to 39 do inc(A[K])
 *
 * The same trips run in the same order. The outer loop must do nothing of its own, and the counters may only meet in
 * such indexes, or be read after the last trip, when both are at their limits. */
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/facts/linear.h"
#include "compiler/opt/passes.h"

/* A counter of 16 bits is slow, unless the loop is small enough for a copy on each page (split_pages.c). */
enum { BYTE_TRIPS = 256, MOST_TRIPS = 1024, MOST_WIDE_INDEXES = 2, MOST_NESTS = 32 };

typedef struct {
    IrValue *access;
    Linear sum;     /* Without the counters. */
    int32_t factor; /* Of the inner one. */
} Index;

typedef struct {
    IrRoutine *routine;
    const IrLoop *inner, *outer;
    Counter rows, columns;
    IrUses uses;
    bool *is_counted; /* By value: it is made of a counter. */
    IrValues accesses;
    ARRAY(Index) indexes;
    Arena *arena;
} Nest;

static bool counts_up(IrRoutine *routine, const IrLoop *loop, Counter *counter) {
    return counter_of(routine, loop, counter) && counter_is_for(counter) && counter->step == 1 && counter->trips > 1 &&
           counter->comparison == IR_ULT && counter->induction.phi->width == 8;
}

/* Nothing but the inner loop's ending leads on to the next row. */
static bool outer_only_counts(const Nest *nest) {
    ARRAY_FOR (each, &nest->outer->blocks) {
        const IrBlock *block = *each;
        bool is_inner = ir_loop_holds(nest->inner, block);
        ARRAY_FOR (to, &block->successors)
            if (is_inner && block != nest->columns.block && !ir_loop_holds(nest->inner, *to) &&
                ir_loop_holds(nest->outer, *to))
                return false;
        if (!is_inner && ir_block_has_effect(block)) return false;
        if (!is_inner && block != nest->rows.block && block->last->op != IR_JUMP) return false;
    }
    const IrBlock *latch = ir_latch(nest->inner);
    for (const IrValue *value = latch->first; latch != nest->columns.block && value != latch->last; value = value->next)
        if (!ir_has(value, IR_TRAIT_PURE)) return false;
    return (latch == nest->columns.block || latch->predecessors.items[0] == nest->columns.block) &&
           ir_dominates(nest->inner->header, nest->rows.block);
}

/* Every other variable starts each row as it ended the one before. */
static bool variables_carry_on(const Nest *nest) {
    uint32_t unpaired = 0;
    for (const IrValue *phi = nest->outer->header->first; phi->op == IR_PHI; phi = phi->next) unpaired++;
    for (const IrValue *phi = nest->inner->header->first; phi->op == IR_PHI; phi = phi->next, unpaired--) {
        const IrValue *first = *ir_phi_arg(phi, ir_preheader(nest->inner));
        if (phi != nest->columns.induction.phi &&
            (first->op != IR_PHI || first->block != nest->outer->header || ir_uses_of(nest->uses, first)->count != 1 ||
             *ir_phi_arg(first, ir_latch(nest->outer)) != *ir_phi_arg(phi, ir_latch(nest->inner))))
            return false;
    }
    return !unpaired;
}

static bool comes_after(const Nest *nest, IrUse use) {
    const Counter *rows = &nest->rows;
    return (use.user->op == IR_PHI && use.user->block == rows->exit && ir_use_block(use) == rows->block) ||
           (rows->exit->predecessors.count == 1 && ir_dominates(rows->exit, ir_use_block(use)));
}

static bool is_part_of_count(const Counter *counter, const IrValue *value, const IrValue *user) {
    return user == counter->block->last || (value == counter->induction.next && user == counter->induction.phi);
}

/* Lists the accesses that the value goes into. False if anything else needs it. */
static bool follow(Nest *nest, const IrValue *value) {
    if (nest->is_counted[value->id]) return true;
    nest->is_counted[value->id] = true;
    ARRAY_FOR (use, ir_uses_of(nest->uses, value)) {
        if (comes_after(nest, *use) || is_part_of_count(&nest->rows, value, use->user) ||
            is_part_of_count(&nest->columns, value, use->user))
            continue;
        if (ir_use_is_index(*use) && ir_dominates(nest->inner->header, use->user->block))
            ARRAY_PUSH(nest->arena, &nest->accesses, use->user);
        else if (!ir_has(use->user, IR_TRAIT_PURE) || !follow(nest, use->user))
            return false;
    }
    return true;
}

static int32_t take_factor(Linear *sum, IrValue *value) {
    int32_t factor = 0;
    for (unsigned i = 0; i < sum->term_count; i++) factor += sum->terms[i].value == value ? sum->terms[i].factor : 0;
    if (factor) linear_add_whole(sum, value, -factor);
    return factor;
}

static bool read_index(Nest *nest, const Facts *facts, IrValue *access) {
    Index index = {.access = access};
    IrValue *value = ir_index(access);
    if (value->width == 8)
        linear_add_low_byte(&index.sum, value);
    else
        linear_add_knowing(&index.sum, value, facts, access->block);
    index.factor = take_factor(&index.sum, nest->columns.induction.phi);
    uint32_t excess =
        (uint32_t)take_factor(&index.sum, nest->rows.induction.phi) - (uint32_t)index.factor * nest->columns.trips;
    for (unsigned i = 0; i < index.sum.term_count; i++)
        if (nest->is_counted[index.sum.terms[i].value->id]) return false;
    ARRAY_PUSH(nest->arena, &nest->indexes, index);
    return !index.sum.is_too_long && !(excess & ir_mask(value->width));
}

static bool can_flatten(Optimizer *optimizer, Nest *nest) {
    if (!nest->outer || !counts_up(nest->routine, nest->inner, &nest->columns) ||
        !counts_up(nest->routine, nest->outer, &nest->rows) || nest->rows.trips * nest->columns.trips > MOST_TRIPS ||
        !outer_only_counts(nest))
        return false;
    nest->uses = ir_find_uses(nest->routine, nest->arena);
    nest->is_counted = ARENA_ARRAY(nest->arena, bool, nest->routine->value_count);
    if (!variables_carry_on(nest) || !follow(nest, nest->rows.induction.phi) ||
        !follow(nest, nest->columns.induction.phi))
        return false;
    if (nest->rows.trips * nest->columns.trips > BYTE_TRIPS &&
        (nest->accesses.count > MOST_WIDE_INDEXES || nest->inner->blocks.count > 2 || optimizer->level != OPT_SPEED))
        return false;
    Facts facts = facts_analyze(nest->routine, nest->arena);
    ARRAY_FOR (access, &nest->accesses)
        if (!read_index(nest, &facts, *access)) return false;
    return true;
}

static void flatten(Nest *nest) {
    IrRoutine *routine = nest->routine;
    const Counter *rows = &nest->rows, *columns = &nest->columns;
    IrBlock *header = nest->inner->header, *latch = ir_latch(nest->inner);
    uint32_t trips = rows->trips * columns->trips,
             skipped = rows->induction.first->constant * columns->trips + columns->induction.first->constant;
    IrValue *counter = ir_phi(routine, header, trips > BYTE_TRIPS ? 16 : 8, columns->induction.phi->origin);
    IrBuilder test = ir_builder_before(routine, columns->block->last), step = ir_builder_before(routine, latch->last);
    *ir_phi_arg(counter, ir_preheader(nest->inner)) = ir_constant(routine, counter->width, 0);
    *ir_phi_arg(counter, latch) = ir_binary_constant(&step, IR_ADD, counter, 1);
    columns->block->last->args[0] = ir_binary_constant(
        &test, columns->block->successors.items[0] == columns->exit ? IR_UGE : IR_ULT, counter, trips - 1);
    header->loop_bound = trips;
    header->loop_trips = (float)trips;
    ARRAY_FOR (index, &nest->indexes) {
        IrBuilder builder = ir_builder_before(routine, index->access);
        index->sum.constant += (int32_t)skipped * index->factor;
        linear_add_whole(&index->sum, counter, index->factor);
        *ir_address_args(index->access) = linear_build(&builder, &index->sum, ir_index(index->access)->width);
    }
    ir_replace(rows->induction.phi, rows->limit);
    ir_replace(columns->induction.phi, columns->limit);
    ir_resolve_all(routine);
    ir_keep_only_successor(routine, rows->block, rows->exit);
}

static bool flatten_one(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    ARRAY_FOR (loop, &routine->loops) {
        Arena arena = scratch;
        Nest nest = {.routine = routine, .inner = *loop, .outer = (*loop)->parent, .arena = &arena};
        if (!can_flatten(optimizer, &nest)) continue;
        flatten(&nest);
        return true;
    }
    return false;
}

bool opt_flatten_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    unsigned count = 0;
    while (count < MOST_NESTS && flatten_one(optimizer, routine, scratch)) count++;
    ir_analyze_flow(routine, scratch);
    return count;
}
