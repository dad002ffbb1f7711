/* A byte index that is made of a loop's variable becomes a variable of its own, which steps with it.
 *
 *     for Y := 0 to 19 do ... Board[Y * 10 + X]          ->          I := X;  for ... do ... Board[I];  inc(I, 10)
 *
 * Both sides agree modulo 256 on every trip. If the counter then has no other use, opt_shape_counters drops it. */
#include "compiler/ir/edit.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/facts/linear.h"
#include "compiler/opt/passes.h"

enum { MOST_INDEXES = 2 };
static const float LEAST_SHARE_OF_TRIPS = 0.45f;

typedef struct {
    IrValue *value;
    Linear sum; /* Its last term is the loop's variable. */
    Induction induction;
    float frequency;
} Index;

static bool read_index(const IrLoop *loop, IrValue *value, Index *index) {
    *index = (Index){.value = value};
    if (ir_is_invariant(loop, value) || value->op == IR_PHI) return false;
    linear_add_low_byte(&index->sum, value);
    linear_sort(&index->sum, loop);
    unsigned count = index->sum.term_count;
    if (index->sum.is_too_long || !count || (count > 1 && !ir_is_invariant(loop, index->sum.terms[count - 2].value)))
        return false;
    index->frequency = value->block->frequency;
    return induction_of(loop, index->sum.terms[count - 1].value, &index->induction) && value->block->loop == loop;
}

static IrValue *new_variable(IrRoutine *routine, const IrLoop *loop, Index *index) {
    IrBuilder before = ir_builder_before(routine, ir_preheader(loop)->last),
              at_end = ir_builder_before(routine, index->induction.next);
    LinearTerm *variable = &index->sum.terms[index->sum.term_count - 1];
    IrValue *phi = ir_phi(routine, loop->header, 8, index->value->origin),
            *step =
                ir_binary_constant(&before, IR_MUL, ir_resize(&before, ir_resolved(index->induction.step), 8, false),
                                   (uint32_t)variable->factor);
    variable->value = index->induction.first;
    *ir_phi_arg(phi, ir_preheader(loop)) = linear_build(&before, &index->sum, 8);
    *ir_phi_arg(phi, ir_latch(loop)) = ir_binary(&at_end, IR_ADD, phi, step);
    return phi;
}

/* Whether all that the value is used for, other than stepping and testing it, goes into these indexes. */
static bool only_makes(IrUses uses, const IrValue *value, const Index *indexes, unsigned count,
                       const Counter *counter) {
    for (unsigned i = 0; i < count; i++)
        if (indexes[i].value == value) return true;
    ARRAY_FOR (use, ir_uses_of(uses, value)) {
        const IrValue *user = use->user;
        if (user == counter->block->last->args[0] || user == counter->induction.phi) continue;
        if (!ir_has(user, IR_TRAIT_PURE) || user->width == 1 || !only_makes(uses, user, indexes, count, counter))
            return false;
    }
    return true;
}

static bool reduce_in(IrRoutine *routine, const IrLoop *loop, IrUses uses) {
    Index indexes[MOST_INDEXES + 1];
    unsigned count = 0;
    ARRAY_FOR (block, &loop->blocks)
        for (IrValue *value = (*block)->first; value && count <= MOST_INDEXES; value = value->next) {
            IrValue *index = ir_is_access(value) ? ir_resolved(ir_index(value)) : NULL;
            for (unsigned i = 0; i < count; i++) index = indexes[i].value == index ? NULL : index;
            if (index && read_index(loop, index, &indexes[count])) count++;
        }
    if (!count || count > MOST_INDEXES) return false;
    Counter counter;
    bool frees_counter = counter_of(routine, loop, &counter) && counter_is_for(&counter) &&
                         only_makes(uses, counter.induction.phi, indexes, count, &counter);
    IrValue *variables[MOST_INDEXES] = {0};
    bool changed = false;
    for (unsigned i = 0; i < count; i++) {
        Index *index = &indexes[i];
        bool is_cheap = index->sum.term_count == 1 && index->sum.terms[0].factor == 1;
        if (!frees_counter && (is_cheap || index->frequency < LEAST_SHARE_OF_TRIPS * loop->header->frequency)) continue;
        variables[i] = new_variable(routine, loop, index);
        changed = true;
    }
    /* Only now, because an index may be the very step that the new steps are put before. */
    for (unsigned i = 0; i < count; i++)
        if (variables[i]) ir_replace(indexes[i].value, variables[i]);
    return changed;
}

bool opt_reduce_indexes(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_estimate_frequencies(routine, scratch);
    if (!routine->loops.count) return false;
    IrUses uses = ir_find_uses(routine, &scratch);
    bool changed = false;
    ARRAY_FOR (loop, &routine->loops) changed |= reduce_in(routine, *loop, uses);
    if (changed) ir_resolve_all(routine);
    return changed;
}
