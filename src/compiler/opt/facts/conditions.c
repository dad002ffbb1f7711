/* A test holds in the blocks that only its outcome leads to, and an assumption in those that it dominates.
 *
 *     if zext(X) - 1 < 8 then          here the difference is 0..7, X is 1..8, and an earlier X + 2 is 3..10
 *
 * A cast or an added constant loses nothing, or only high bits, so what is learnt passes both ways along a chain of
 * such steps. So it does through a wide sum with another variable, less what is not known of that one. */
#include "compiler/opt/facts/conditions.h"

#include "base/numbers.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"

enum { MOST_CONDITIONS_TRIED = 24, LONGEST_CHAIN = 3, DEEPEST_THRESHOLD = 3 };

struct Condition {
    const IrValue *source; /* An assumption, or the terminator that leads to `block`. */
    const IrBlock *block;  /* It holds wherever this dominates. NULL if it holds only on edges. */
    bool starts_later;     /* But not in the block itself, which may stop before it gets to the assumption. */
    struct Condition *next;
};

static bool is_sum(const IrValue *value) {
    return (value->op == IR_ADD && ir_is_constant(value->args[1])) ||
           ((value->op == IR_ADD || value->op == IR_SUB) && value->width > 8 && value->args[0]->block);
}

static bool is_step(const IrValue *value) {
    return ((value->op == IR_ZEXT || value->op == IR_SEXT || value->op == IR_TRUNC) && value->args[0]->width > 1) ||
           is_sum(value);
}

static Fact term_of(const Facts *facts, const IrValue *step) {
    return step->arg_count > 1 ? facts_own(facts, step->args[1], step->block, FACTS_MOST_GUESSES) : (Fact){0};
}

static Fact step_forward(const Facts *facts, const IrValue *step, Fact operand) {
    return fact_of_operation(step->op, step->width, step->args[0]->width, (Fact[]){operand, term_of(facts, step)});
}

static Fact step_back(const Facts *facts, const IrValue *step, Fact result, Fact operand) {
    unsigned width = step->args[0]->width;
    IrOp inverse = step->op == IR_ADD ? IR_SUB : step->op == IR_SUB ? IR_ADD : IR_TRUNC;
    if (step->op != IR_TRUNC)
        return fact_both(operand,
                         fact_of_operation(inverse, width, step->width, (Fact[]){result, term_of(facts, step)}), width);
    /* Of the numbers with those low bits, the least and the greatest that the operand can be. */
    Range all = fact_narrowest_range(operand), low_bits = fact_narrowest_range(result);
    int64_t size = INT64_C(1) << step->width, first = low_bits.low - floor_divide(low_bits.high - all.low, size) * size,
            last = low_bits.high + floor_divide(all.high - low_bits.low, size) * size;
    return MAX(first, all.low) > MIN(last, all.high)
               ? operand
               : fact_both(operand, fact_between(MAX(first, all.low), MIN(last, all.high), width), width);
}

/* `subject comparison other`, or the reverse. */
typedef struct {
    IrOp comparison;
    bool subject_is_left;
    Fact other;
} Test;

static bool leads_to(const IrValue *subject, const IrValue *value) {
    for (unsigned steps = 0; subject != value; steps++, subject = subject->args[0])
        if (steps == LONGEST_CHAIN || !is_step(subject)) return false;
    return true;
}

/* The subject is made of the value by a chain. */
static Fact through_chain(const Facts *facts, const IrValue *subject, const IrValue *value, Fact fact,
                          const Test *test) {
    const IrValue *steps[LONGEST_CHAIN];
    Fact before[LONGEST_CHAIN];
    unsigned count = 0;
    for (const IrValue *step = subject; step != value; step = step->args[0]) steps[count++] = step;
    for (unsigned i = count; i-- > 0;) fact = step_forward(facts, steps[i], before[i] = fact);
    fact = fact_assume(fact, test->comparison, test->subject_is_left, test->other, subject->width);
    for (unsigned i = 0; i < count; i++) fact = step_back(facts, steps[i], fact, before[i]);
    return fact;
}

static Range cases_leading_to(const IrValue *terminator, const IrBlock *to) {
    Range range = {INT64_MAX, 0};
    const IrBlocks *successors = &terminator->block->successors;
    ARRAY_FOR (each, terminator->cases)
        if (successors->items[each->successor] == to && to != successors->items[0])
            range = (Range){MIN(range.low, each->low), MAX(range.high, each->high)};
    return range;
}

/* What an assumption, or a terminator that goes to `to`, says of a chain from the value. Returns the chain's end. */
static const IrValue *read_test(const Facts *facts, const IrValue *source, const IrBlock *to, const IrValue *value,
                                Test *test) {
    if (source->op != IR_BRANCH) {
        const IrValue *subject = source->op == IR_ASSUME || source->op == IR_SWITCH ? source->args[0] : NULL;
        if (!subject || !leads_to(subject, value)) return NULL;
        Range range = source->op == IR_SWITCH ? cases_leading_to(source, to)
                                              : (Range){source->least, (int64_t)source->least + source->span};
        if (range.low > range.high) return NULL;
        *test = (Test){IR_EQ, true, fact_between(range.low, range.high, subject->width)};
        return subject;
    }
    const IrValue *flag = source->args[0];
    for (unsigned side = 0; side < 2 && ir_has(flag, IR_TRAIT_COMPARES); side++) {
        if (!leads_to(flag->args[side], value)) continue;
        *test = (Test){to == source->block->successors.items[0] ? flag->op : ir_opposite(flag->op), !side,
                       facts_own(facts, flag->args[!side], source->block, FACTS_MOST_GUESSES)};
        return flag->args[side];
    }
    return NULL;
}

static Fact apply(const Facts *facts, Fact fact, const IrValue *value, const IrValue *source, const IrBlock *to) {
    if (source->op == IR_BRANCH && source->args[0] == value)
        return fact_exactly(to == source->block->successors.items[0], 1);
    Test test;
    const IrValue *subject = read_test(facts, source, to, value, &test);
    return subject ? through_chain(facts, subject, value, fact, &test) : fact;
}

static bool holds_in(const struct Condition *condition, const IrBlock *block, bool is_at_end) {
    /* A block made since the analysis has no place in the dominator tree. */
    return condition->block && (block->dominator || block == condition->block) &&
           ir_dominates(condition->block, block) &&
           (is_at_end || !condition->starts_later || block != condition->block);
}

bool conditions_may_refine(const Facts *facts, const IrValue *value, const IrBlock *block) {
    for (unsigned steps = 0; value->block && value->id < facts->value_count; steps++, value = value->args[0]) {
        unsigned tried = 0;
        for (const struct Condition *condition = facts->conditions[value->id];
             condition && tried++ < MOST_CONDITIONS_TRIED; condition = condition->next)
            if (!block || holds_in(condition, block, false)) return true;
        if (steps == LONGEST_CHAIN || !is_step(value)) break;
    }
    return false;
}

static Fact refine(const Facts *facts, const IrValue *value, const IrBlock *block, const IrBlock *next,
                   unsigned guesses, unsigned steps) {
    Fact fact = facts_own(facts, value, block, guesses);
    if (value->id >= facts->value_count || !value->block) return fact;
    const IrValue *operand = is_step(value) ? value->args[0] : NULL;
    if (operand && (next || value->block != block) && steps < LONGEST_CHAIN &&
        conditions_may_refine(facts, operand, next ? NULL : block))
        fact = fact_both(fact, step_forward(facts, value, refine(facts, operand, block, next, guesses, steps + 1)),
                         value->width);
    const struct Condition *holding[MOST_CONDITIONS_TRIED];
    unsigned tried = 0, count = 0;
    for (const struct Condition *condition = facts->conditions[value->id]; condition && tried++ < MOST_CONDITIONS_TRIED;
         condition = condition->next)
        if (holds_in(condition, block, next)) holding[count++] = condition;
    /* In the order that they run, since an unsigned test says most once a test of the sign has passed. */
    while (count-- > 0) fact = apply(facts, fact, value, holding[count]->source, holding[count]->block);
    return next && facts->conditions[value->id] ? apply(facts, fact, value, block->last, next) : fact;
}

Fact conditions_refine(const Facts *facts, const IrValue *value, const IrBlock *block, const IrBlock *next,
                       unsigned guesses) {
    return refine(facts, value, block, next, guesses, 0);
}

Fact conditions_at_definition(const Facts *facts, const IrValue *value, Fact fact) {
    for (const struct Condition *condition = facts->conditions[value->id]; condition; condition = condition->next)
        if (condition->source->op == IR_ASSUME && condition->block == value->block && !condition->starts_later)
            fact = apply(facts, fact, value, condition->source, NULL);
    return fact;
}

static void add_condition(Facts *facts, const IrValue *value, struct Condition condition, Arena *arena) {
    for (unsigned steps = 0; value->block && steps <= LONGEST_CHAIN; steps++, value = value->args[0]) {
        condition.next = facts->conditions[value->id];
        facts->conditions[value->id] = arena_copy(arena, &condition, 1, sizeof condition);
        if (!is_step(value)) break;
        /* Nothing is known yet of the sum's other term in the part of its block that comes before it. */
        condition.starts_later |=
            condition.source->op == IR_ASSUME && value->arg_count > 1 && value->args[1]->block == condition.block;
    }
}

static void add_test(Facts *facts, const IrValue *terminator, const IrBlock *block, Arena *arena) {
    struct Condition condition = {.source = terminator, .block = block};
    add_condition(facts, terminator->args[0], condition, arena);
    for (uint32_t i = 0; i < 2 && ir_has(terminator->args[0], IR_TRAIT_COMPARES); i++)
        add_condition(facts, terminator->args[0]->args[i], condition, arena);
}

void conditions_find(Facts *facts, const IrRoutine *routine, Arena *arena) {
    IR_FOR_BLOCKS (block, routine) {
        bool may_have_stopped = false, guards_block = false;
        for (const IrValue *value = block->first; value; value = value->next) {
            may_have_stopped |= value->op == IR_ASSEMBLY || (value->op == IR_CALL && value->callee->may_stop);
            if (value->op == IR_ASSUME)
                add_condition(facts, value->args[0], (struct Condition){value, block, may_have_stopped, NULL}, arena);
        }
        if (block->last->op != IR_BRANCH && block->last->op != IR_SWITCH) continue;
        ARRAY_FOR (successor, &block->successors) {
            if ((*successor)->predecessors.count > 1) continue;
            add_test(facts, block->last, *successor, arena);
            guards_block = true;
        }
        if (!guards_block) add_test(facts, block->last, NULL, arena);
    }
}

static void add_threshold(Thresholds *thresholds, uint32_t bits) {
    for (unsigned i = 0; i < thresholds->count; i++)
        if (thresholds->bits[i] == bits) return;
    if (thresholds->count < MOST_THRESHOLDS) thresholds->bits[thresholds->count++] = bits;
}

static void gather_thresholds(const Facts *facts, const IrValue *value, Thresholds *thresholds, unsigned depth) {
    if (!value->block || value->id >= facts->value_count) return;
    unsigned tried = 0;
    for (const struct Condition *condition = facts->conditions[value->id]; condition && tried++ < MOST_CONDITIONS_TRIED;
         condition = condition->next) {
        Test test;
        const IrValue *subject = read_test(facts, condition->source, condition->block, value, &test);
        if (!subject) continue;
        test.comparison = IR_EQ;
        Fact met = through_chain(facts, subject, value, fact_unknown(value->width), &test);
        Range range = fact_narrowest_range(met);
        add_threshold(thresholds, (uint32_t)range.high & ir_mask(value->width));
        add_threshold(thresholds, (uint32_t)range.low & ir_mask(value->width));
    }
    bool goes_on = value->op == IR_PHI || value->op == IR_ADD || value->op == IR_SUB;
    for (uint32_t i = 0; goes_on && depth < DEEPEST_THRESHOLD && i < MIN(value->arg_count, 4u); i++)
        if (value->op == IR_PHI || !i) gather_thresholds(facts, value->args[i], thresholds, depth + 1);
}

void facts_add_thresholds(const Facts *facts, const IrValue *value, Thresholds *thresholds) {
    gather_thresholds(facts, value, thresholds, 0);
}
