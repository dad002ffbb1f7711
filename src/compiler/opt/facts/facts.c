/* Abstract interpretation of one routine, in rounds over its blocks.
 *
 * It starts from the hope that no loop goes round and no untaken edge is ever taken, and gives that up as far as it
 * must. A loop's variable that keeps growing jumps to the next number that it is compared with, and then to its limit
 * (widening). Once nothing grows every fact is true, so further rounds can only make them sharper (narrowing).
 * Each outermost loop is finished before what follows it is begun. An inner loop settles when it is first reached, so
 * that a main loop with many of them in a row needs no more rounds than one with none. */
#include "compiler/opt/facts/facts.h"

#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/conditions.h"
#include "compiler/opt/facts/drift.h"

enum { ROUNDS_WITH_THRESHOLDS = 6, MOST_ROUNDS = 20, SETTLING_ROUNDS = 4, NARROWING_ROUNDS = 3 };

Fact fact_of_annotation(const IrValue *value) {
    if (!value->span) return fact_unknown(value->width);
    Fact fact = fact_between(value->least, (int64_t)value->least + value->span, value->width);
    fact.zeros |= ir_mask(value->low_zero_bits);
    return value->low_zero_bits ? fact_tighten(fact, value->width) : fact;
}

void fact_annotate(IrValue *value, Fact fact) {
    Range range = fact_narrowest_range(fact);
    value->least = (uint32_t)range.low & ir_mask(value->width);
    value->span = (uint32_t)MAX(range.high - range.low, 1);
    value->low_zero_bits = (uint8_t)MIN(trailing_zeros(~fact.zeros), value->width);
}

enum { MOST_ELEMENTS_READ = 1024 };

/* Every analysis asks this of every load, so the time for one has to be bounded. */
static Fact table_fact(const IrValue *load) {
    const IrObject *table = load->object;
    if (!table || table->storage != IR_ROM || ir_is_indirect(load) || table->relocations.count || !table->data)
        return fact_unknown(load->width);
    uint32_t size = ir_access_bytes(load), first = (uint32_t)floor_modulo(load->offset, load->scale);
    Fact fact = fact_unknown(load->width);
    if (table->size / load->scale > MOST_ELEMENTS_READ) return fact;
    for (uint32_t at = first; at + size <= table->size; at += load->scale) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < size; i++) bits |= (uint32_t)table->data[at + i] << 8 * i;
        fact = at == first ? fact_exactly(bits, load->width) : fact_either(fact, fact_exactly(bits, load->width));
    }
    return fact;
}

/* X, if the value is X + D - D or X - D + D: a move that is taken back. */
static const IrValue *undone_step(const IrValue *value) {
    for (unsigned side = 0; side < (value->op == IR_ADD ? 2u : value->op == IR_SUB); side++) {
        const IrValue *moved = value->args[side], *step = value->args[!side];
        if (moved->op != (value->op == IR_ADD ? IR_SUB : IR_ADD)) continue;
        if (moved->args[1] == step) return moved->args[0];
        if (moved->args[0] == step && moved->op == IR_ADD) return moved->args[1];
    }
    return NULL;
}

static Fact computed(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned guesses) {
    if (value->op == IR_LOAD && !value->span) return table_fact(value);
    if (value->op == IR_LOAD || value->op == IR_PARAMETER || value->op == IR_RESULT) return fact_of_annotation(value);
    if (!ir_has(value, IR_TRAIT_PURE)) return fact_unknown(value->width);
    const IrValue *operation = value->op == IR_CARRY ? value->args[0] : value;
    Fact args[3];
    for (uint32_t i = 0; i < operation->arg_count; i++)
        args[i] = conditions_refine(facts, operation->args[i], block, NULL, guesses);
    if (value->op == IR_CARRY) return fact_of_carry(operation->op, args);
    Fact fact = fact_of_operation(value->op, value->width, value->args[0]->width, args);
    const IrValue *restored = undone_step(value);
    return restored ? fact_both(fact, conditions_refine(facts, restored, block, NULL, guesses), value->width) : fact;
}

Fact facts_own(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned guesses) {
    if (ir_is_constant(value)) return fact_exactly(value->constant, value->width);
    if (value->op == IR_ADDRESS) return fact_unknown(value->width);
    if (value->id < facts->value_count) return facts->of_value[value->id];
    return guesses < FACTS_MOST_GUESSES ? computed(facts, value, block, guesses + 1) : fact_unknown(value->width);
}

Fact facts_at(const Facts *facts, const IrValue *value, const IrBlock *block) {
    return conditions_refine(facts, value, block, NULL, 0);
}

Fact facts_on_edge(const Facts *facts, const IrValue *value, const IrBlock *from, const IrBlock *to) {
    return conditions_refine(facts, value, from, to, 0);
}

bool facts_allow_edge(const Facts *facts, const IrBlock *from, const IrBlock *to) {
    const IrValue *last = from->last;
    if (!facts_reach(facts, from) || last->op == IR_JUMP) return facts_reach(facts, from);
    Range range = facts_own(facts, last->args[0], from, 0).as_unsigned;
    if (last->op == IR_BRANCH) return to == from->successors.items[0] ? range.high : !range.low;
    int64_t unmatched = range.high - range.low + 1;
    ARRAY_FOR (each, last->cases) {
        int64_t shared = MIN(range.high, each->high) - MAX(range.low, each->low) + 1;
        if (shared > 0 && from->successors.items[each->successor] == to) return true;
        unmatched -= MAX(shared, 0);
    }
    return unmatched && to == from->successors.items[0];
}

typedef enum { ROUND_WIDEN_BY_STEPS, ROUND_WIDEN, ROUND_GIVE_UP, ROUND_NARROW } Round;

/* The orders of some blocks in a row. */
typedef struct {
    uint32_t first, last;
    bool has_cycle;
} Stretch;

typedef struct {
    Facts facts;
    const IrRoutine *routine;
    const Fact *const *given;
    Fact *grown; /* By value: a loop phi's fact before tightening, which only ever grows until the narrowing. */
    Drifts drifts;
    uint32_t *changed_in; /* By value: the latest round in which its fact changed. */
    uint32_t round_count;
} Analysis;

static Fact joined(const Facts *facts, const IrValue *phi) {
    Fact fact = fact_unknown(phi->width);
    bool is_first = true;
    for (uint32_t i = 0; i < phi->arg_count; i++) {
        const IrBlock *from = phi->block->predecessors.items[i];
        if (!facts_allow_edge(facts, from, phi->block)) continue;
        Fact incoming = facts_on_edge(facts, phi->args[i], from, phi->block);
        fact = is_first ? incoming : fact_either(fact, incoming);
        is_first = false;
    }
    return phi->span ? fact_both(fact, fact_of_annotation(phi), phi->width) : fact;
}

static bool has_back_edge(const IrBlock *block) {
    ARRAY_FOR (predecessor, &block->predecessors)
        if ((*predecessor)->order >= block->order) return true;
    return false;
}

static void set_fact(Analysis *analysis, const IrValue *value, Fact fact) {
    Fact *known = &analysis->facts.of_value[value->id];
    if (analysis->facts.conditions[value->id]) fact = conditions_at_definition(&analysis->facts, value, fact);
    if (memcmp(&fact, known, sizeof fact) != 0) analysis->changed_in[value->id] = analysis->round_count;
    *known = fact;
}

/* Returns whether it changed. */
static bool update_loop_phi(Analysis *analysis, const IrValue *phi, Round round, bool is_new) {
    Facts *facts = &analysis->facts;
    Fact *old = &analysis->grown[phi->id], fact = conditions_at_definition(facts, phi, joined(facts, phi));
    if (round == ROUND_NARROW) {
        if (ir_is_loop_header(phi->block) && !fact_fits(fact, 7, false))
            fact = fact_both(fact, drift_bound(&analysis->drifts, phi), phi->width);
        fact = fact_both(fact, facts->of_value[phi->id], phi->width);
    } else if (round == ROUND_GIVE_UP) {
        fact = fact_unknown(phi->width);
    } else if (!is_new) {
        Thresholds thresholds = {0};
        if (round == ROUND_WIDEN_BY_STEPS && !fact_includes(*old, fact)) facts_add_thresholds(facts, phi, &thresholds);
        fact = fact_widen(*old, fact, &thresholds, phi->width);
    }
    bool changed = is_new || memcmp(&fact, old, sizeof fact) != 0;
    *old = fact;
    fact = fact_tighten(fact, phi->width);
    if (phi->span) fact = fact_both(fact, fact_of_annotation(phi), phi->width);
    set_fact(analysis, phi, fact);
    return changed;
}

static void update_value(Analysis *analysis, const IrValue *value) {
    Facts *facts = &analysis->facts;
    Fact fact = value->op == IR_PHI ? joined(facts, value) : computed(facts, value, value->block, 0);
    if (analysis->given && analysis->given[value->id])
        fact = fact_both(*analysis->given[value->id], fact, value->width);
    set_fact(analysis, value, fact);
}

/* What a test says of an argument can change without it, so such a value is always worked out again. */
static bool may_have_changed(const Analysis *analysis, const IrValue *value, uint32_t since) {
    if (!ir_has(value, IR_TRAIT_PURE)) return value->op == IR_PHI;
    if (undone_step(value)) return true;
    if (value->op == IR_CARRY) value = value->args[0];
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        if (arg->block &&
            (analysis->changed_in[arg->id] >= since || conditions_may_refine(&analysis->facts, arg, value->block)))
            return true;
    }
    return false;
}

static bool is_entered(const Facts *facts, const IrBlock *block) {
    ARRAY_FOR (from, &block->predecessors)
        if (facts_allow_edge(facts, *from, block)) return true;
    return !block->order;
}

/* From one block up to the last that goes back to any of them. */
static Stretch stretch_from(const IrRoutine *routine, uint32_t first) {
    Stretch stretch = {first, first, false};
    for (uint32_t order = first; order <= stretch.last; order++)
        ARRAY_FOR (from, &routine->blocks.items[order]->predecessors) {
            stretch.has_cycle |= (*from)->order >= order;
            stretch.last = MAX(stretch.last, (*from)->order);
        }
    return stretch;
}

/* Returns whether a loop's variable changed, or a block in a cycle was first reached. */
static bool run_round(Analysis *analysis, Stretch stretch, Round round) {
    Facts *facts = &analysis->facts;
    bool changed = false;
    uint32_t since = ++analysis->round_count;
    for (uint32_t order = stretch.first; order <= stretch.last; order++) {
        const IrBlock *block = analysis->routine->blocks.items[order];
        bool is_cyclic = has_back_edge(block), is_new = !facts->is_reached[order];
        if (is_new && round == ROUND_WIDEN_BY_STEPS && order > stretch.first && ir_is_loop_header(block) &&
            is_entered(facts, block)) {
            Stretch inner = stretch_from(analysis->routine, order);
            for (unsigned rounds = 0; rounds < SETTLING_ROUNDS && run_round(analysis, inner, round);) rounds++;
            is_new = false;
            changed = true;
        }
        if (is_new || round == ROUND_NARROW)
            facts->is_reached[order] = (round != ROUND_NARROW || !is_new) && is_entered(facts, block);
        if (!facts->is_reached[order]) continue;
        changed |= is_new && stretch.has_cycle;
        for (const IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_PHI && is_cyclic)
                changed |= update_loop_phi(analysis, value, round, is_new);
            else if (value->width && (is_new || may_have_changed(analysis, value, since)))
                update_value(analysis, value);
    }
    return changed;
}

static void analyze_blocks(Analysis *analysis, Stretch stretch) {
    unsigned rounds = 0;
    while (run_round(analysis, stretch,
                     rounds < ROUNDS_WITH_THRESHOLDS ? ROUND_WIDEN_BY_STEPS
                     : rounds < MOST_ROUNDS          ? ROUND_WIDEN
                                                     : ROUND_GIVE_UP))
        rounds++;
    for (uint32_t order = stretch.first; order <= stretch.last; order++)
        for (const IrValue *value = analysis->routine->blocks.items[order]->first;
             value && !analysis->facts.is_reached[order]; value = value->next)
            if (value->width) analysis->facts.of_value[value->id] = fact_unknown(value->width);
    for (rounds = 0; stretch.has_cycle && rounds < NARROWING_ROUNDS; rounds++) {
        drifts_forget(&analysis->drifts);
        if (!run_round(analysis, stretch, ROUND_NARROW)) break;
    }
}

Facts facts_analyze_given(IrRoutine *routine, const Fact *const *given, Arena *arena) {
    ir_analyze_flow(routine, *arena);
    Analysis analysis = {.facts = {.of_value = ARENA_ARRAY(arena, Fact, routine->value_count),
                                   .conditions = ARENA_ARRAY(arena, struct Condition *, routine->value_count),
                                   .is_reached = ARENA_ARRAY(arena, bool, routine->blocks.count),
                                   .value_count = routine->value_count},
                         .routine = routine,
                         .given = given};
    conditions_find(&analysis.facts, routine, arena);
    Arena scratch = *arena;
    analysis.changed_in = ARENA_ARRAY(&scratch, uint32_t, routine->value_count);
    for (uint32_t first = 0; first < routine->blocks.count;) {
        Stretch stretch = stretch_from(routine, first);
        if (stretch.has_cycle && !analysis.grown) {
            analysis.grown = ARENA_ARRAY(&scratch, Fact, routine->value_count);
            analysis.drifts = drifts_create(&analysis.facts, routine, &scratch);
        }
        analyze_blocks(&analysis, stretch);
        first = stretch.last + 1;
    }
    return analysis.facts;
}

Facts facts_analyze(IrRoutine *routine, Arena *arena) { return facts_analyze_given(routine, NULL, arena); }
