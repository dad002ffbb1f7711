#include "compiler/opt/facts/facts.h"

#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"

enum { MOST_CONDITIONS_TRIED = 24, MOST_ROUNDS = 16, NARROWING_ROUNDS = 2, DEEPEST_GUESS = 3 };

/* A branch that has `block` as the only way into what it dominates. */
struct Condition {
    const IrBlock *block;
    struct Condition *next;
};

static Fact own_fact(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned depth);

static Fact apply_edge(const Facts *facts, Fact fact, const IrValue *value, const IrBlock *from, const IrBlock *to) {
    const IrValue *last = from->last;
    if (last->op == IR_SWITCH && last->args[0] == value && to != from->successors.items[0]) {
        Range range = {INT64_MAX, 0};
        ARRAY_FOR (each, last->cases)
            if (from->successors.items[each->successor] == to)
                range = (Range){MIN(range.low, each->low), MAX(range.high, each->high)};
        return range.low > range.high
                   ? fact
                   : fact_assume(fact, IR_EQ, true, fact_between(range.low, range.high, value->width), value->width);
    }
    if (last->op != IR_BRANCH) return fact;
    const IrValue *flag = last->args[0];
    if (flag == value) return fact_exactly(to == from->successors.items[0], 1);
    if (!ir_has(flag, IR_TRAIT_COMPARES) || (flag->args[0] != value && flag->args[1] != value)) return fact;
    bool is_left = flag->args[0] == value;
    return fact_assume(fact, to == from->successors.items[0] ? flag->op : ir_opposite(flag->op), is_left,
                       own_fact(facts, flag->args[is_left], from, DEEPEST_GUESS), value->width);
}

static Fact refined(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned depth) {
    Fact fact = own_fact(facts, value, block, depth);
    if (value->id >= facts->value_count || !value->block) return fact;
    /* The test may be on the narrow value, and the extension made before it. */
    if (value->op == IR_ZEXT && value->block != block && value->args[0]->id < facts->value_count &&
        facts->conditions[value->args[0]->id]) {
        Fact narrow = refined(facts, value->args[0], block, depth);
        fact = fact_assume(fact, IR_EQ, true, fact_of_operation(IR_ZEXT, value->width, value->args[0]->width, &narrow),
                           value->width);
    }
    unsigned tried = 0;
    for (const struct Condition *condition = facts->conditions[value->id]; condition && tried++ < MOST_CONDITIONS_TRIED;
         condition = condition->next)
        if (ir_dominates(condition->block, block) && block->dominator)
            fact = apply_edge(facts, fact, value, condition->block->predecessors.items[0], condition->block);
    return fact;
}

static Fact within_annotation(Fact fact, const IrValue *value) {
    return value->span ? fact_assume(fact, IR_EQ, true,
                                     fact_between(value->least, (int64_t)value->least + value->span, value->width),
                                     value->width)
                       : fact;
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

static Fact computed(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned depth) {
    if (value->op == IR_LOAD) return within_annotation(table_fact(value), value);
    if (value->op == IR_PARAMETER) return within_annotation(fact_unknown(value->width), value);
    if (!ir_has(value, IR_TRAIT_PURE)) return fact_unknown(value->width);
    const IrValue *operation = value->op == IR_CARRY ? value->args[0] : value;
    Fact args[3];
    for (uint32_t i = 0; i < operation->arg_count; i++) args[i] = refined(facts, operation->args[i], block, depth);
    return value->op == IR_CARRY ? fact_of_carry(operation->op, args)
                                 : fact_of_operation(value->op, value->width, value->args[0]->width, args);
}

static Fact own_fact(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned depth) {
    if (ir_is_constant(value)) return fact_exactly(value->constant, value->width);
    if (value->op == IR_ADDRESS) return fact_unknown(value->width);
    if (value->id < facts->value_count) return facts->of_value[value->id];
    return depth < DEEPEST_GUESS ? computed(facts, value, block, depth + 1) : fact_unknown(value->width);
}

Fact facts_at(const Facts *facts, const IrValue *value, const IrBlock *block) {
    return refined(facts, value, block, 0);
}

Fact facts_on_edge(const Facts *facts, const IrValue *value, const IrBlock *from, const IrBlock *to) {
    return apply_edge(facts, facts_at(facts, value, from), value, from, to);
}

static void add_condition(Facts *facts, const IrValue *value, const IrBlock *block, Arena *arena) {
    if (!value->block) return;
    struct Condition condition = {block, facts->conditions[value->id]};
    facts->conditions[value->id] = arena_copy(arena, &condition, 1, sizeof condition);
}

static Fact joined(const Facts *facts, const IrValue *phi, bool is_first_round) {
    Fact fact = {0};
    bool is_first = true;
    for (uint32_t i = 0; i < phi->arg_count; i++) {
        const IrBlock *from = phi->block->predecessors.items[i];
        if (is_first_round && from->order >= phi->block->order) continue;
        Fact incoming = facts_on_edge(facts, phi->args[i], from, phi->block);
        fact = is_first ? incoming : fact_either(fact, incoming);
        is_first = false;
    }
    return within_annotation(fact, phi);
}

/* Whatever is still growing goes to its limit at once. */
static Fact widened(Fact old, Fact new, unsigned width) {
    Fact top = fact_unknown(width), fact = fact_either(old, new);
    if (fact.as_unsigned.low < old.as_unsigned.low) fact.as_unsigned.low = 0;
    if (fact.as_unsigned.high > old.as_unsigned.high) fact.as_unsigned.high = top.as_unsigned.high;
    if (fact.as_signed.low < old.as_signed.low) fact.as_signed.low = top.as_signed.low;
    if (fact.as_signed.high > old.as_signed.high) fact.as_signed.high = top.as_signed.high;
    uint32_t kept = ir_mask(trailing_zeros((fact.zeros ^ old.zeros) | (fact.ones ^ old.ones)));
    fact.zeros = (fact.zeros & kept) | top.zeros;
    fact.ones &= kept;
    return fact;
}

static bool has_back_edge(const IrBlock *block) {
    ARRAY_FOR (predecessor, &block->predecessors)
        if ((*predecessor)->order >= block->order) return true;
    return false;
}

typedef enum { ROUND_FIRST, ROUND_WIDEN, ROUND_GIVE_UP, ROUND_NARROW } Round;

/* `raw` holds each loop phi's fact before tightening, which only ever grows. Returns whether one changed. */
static bool run_round(Facts *facts, const IrRoutine *routine, Fact *raw, Round round) {
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        bool is_cyclic = block->first->op == IR_PHI && has_back_edge(block);
        for (const IrValue *value = block->first; value; value = value->next) {
            if (!value->width || (round != ROUND_FIRST && value->op == IR_LOAD)) continue;
            Fact fact =
                value->op == IR_PHI ? joined(facts, value, round == ROUND_FIRST) : computed(facts, value, block, 0);
            if (value->op == IR_PHI && is_cyclic) {
                if (round == ROUND_WIDEN) fact = widened(raw[value->id], fact, value->width);
                if (round == ROUND_GIVE_UP) fact = fact_unknown(value->width);
                changed |= memcmp(&fact, &raw[value->id], sizeof fact) != 0;
                raw[value->id] = fact;
                fact = within_annotation(fact_tighten(fact, value->width), value);
            }
            facts->of_value[value->id] = fact;
        }
    }
    return changed;
}

Facts facts_analyze(IrRoutine *routine, Arena *arena) {
    ir_analyze_flow(routine, *arena);
    Facts facts = {ARENA_ARRAY(arena, Fact, routine->value_count),
                   ARENA_ARRAY(arena, struct Condition *, routine->value_count), routine->value_count};
    IR_FOR_BLOCKS (block, routine) {
        const IrValue *last = block->predecessors.count == 1 ? block->predecessors.items[0]->last : NULL;
        if (!last || last->op == IR_JUMP) continue;
        add_condition(&facts, last->args[0], block, arena);
        for (uint32_t i = 0; i < 2 && ir_has(last->args[0], IR_TRAIT_COMPARES); i++)
            add_condition(&facts, last->args[0]->args[i], block, arena);
    }
    Arena scratch = *arena;
    Fact *raw = ARENA_ARRAY(&scratch, Fact, routine->value_count);
    if (!run_round(&facts, routine, raw, ROUND_FIRST)) return facts;
    for (unsigned rounds = 0; run_round(&facts, routine, raw, rounds < MOST_ROUNDS ? ROUND_WIDEN : ROUND_GIVE_UP);)
        rounds++;
    for (unsigned rounds = 0; rounds < NARROWING_ROUNDS && run_round(&facts, routine, raw, ROUND_NARROW);) rounds++;
    return facts;
}
