/* Does each operation at the least width that its range, or the bits wanted of it, allow.
 *
 *     add16(A, B), known to lie in -5..100          ->          sext(add8(trunc A, trunc B))
 *
 * The low bits of a sum, a product or a bitwise result depend only on the low bits of its operands, so it is enough
 * that the result fits, or that nothing wants the rest. A division, a right shift or a comparison needs its operands
 * to fit too. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/facts/demand.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

static unsigned width_for_bits(uint32_t bits) { return bits <= 0xFF ? 8 : bits <= 0xFFFF ? 16 : 32; }

static Form choose_form(const Facts *facts, const uint32_t *demand, const IrValue *value) {
    Form unchanged = {value->width, false};
    Fact result = facts->of_value[value->id];
    if (!ir_has(value, IR_TRAIT_PURE) && value->op != IR_PHI) return unchanged;
    switch (value->op) {
    case IR_PHI:
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_SHL: {
        Form form = fact_least_form(result);
        return width_for_bits(demand[value->id]) <= form.width ? (Form){width_for_bits(demand[value->id]), false}
                                                               : form;
    }
    case IR_SHR:
    case IR_SAR: {
        Form form = {fact_least_width(facts_at(facts, value->args[0], value->block), value->op == IR_SAR),
                     value->op == IR_SAR};
        if (ir_is_constant(value->args[1]) && value->args[1]->constant < 16 && demand[value->id] <= 0xFFFF)
            form.width = MIN(form.width, width_for_bits(demand[value->id] << value->args[1]->constant));
        return form;
    }
    case IR_UDIV:
    case IR_UMOD:
    case IR_SDIV:
    case IR_SMOD: {
        bool is_signed = value->op == IR_SDIV || value->op == IR_SMOD;
        Fact all = fact_either(result, fact_either(facts_at(facts, value->args[0], value->block),
                                                   facts_at(facts, value->args[1], value->block)));
        return (Form){fact_least_width(all, is_signed), is_signed};
    }
    default: return unchanged;
    }
}

static IrValue *cut(IrBuilder *builder, IrValue *value, unsigned width) {
    return ir_resize(builder, ir_resolved(value), width, false);
}

static void narrow_value(IrRoutine *routine, IrValue *value, Form form) {
    IrBuilder builder = ir_builder_before(routine, value);
    IrValue *narrow;
    if (value->op == IR_PHI) {
        narrow = ir_phi(routine, value->block, form.width, value->origin);
        narrow->object = value->object;
        narrow->offset = value->offset;
        if (value->span)
            fact_annotate(narrow,
                          fact_of_operation(IR_TRUNC, form.width, value->width, (Fact[]){fact_of_annotation(value)}));
        for (uint32_t i = 0; i < value->arg_count; i++) {
            IrBuilder at_end = ir_builder_before(routine, value->block->predecessors.items[i]->last);
            narrow->args[i] = cut(&at_end, value->args[i], form.width);
        }
        builder.before = ir_block_body(value->block);
    } else {
        narrow = IR_EMIT(&builder, value->op, form.width, cut(&builder, value->args[0], form.width),
                         cut(&builder, value->args[1], MIN(form.width, value->args[1]->width)));
    }
    narrow->name = value->name;
    ir_replace(value, ir_resize(&builder, narrow, value->width, form.is_signed));
}

static void narrow_comparison(IrRoutine *routine, IrValue *flag, Form form) {
    IrBuilder builder = ir_builder_before(routine, flag);
    for (unsigned i = 0; i < 2; i++) flag->args[i] = cut(&builder, flag->args[i], form.width);
    if (!form.is_signed) flag->op = flag->op == IR_SLT ? IR_ULT : flag->op == IR_SGE ? IR_UGE : flag->op;
}

/* A comparison can be narrower than its operands, so long as wrapping cannot change its answer. */
typedef struct {
    unsigned width;
    enum { WRAP_AS_IT_IS, WRAP_FROM_LEAST, WRAP_DIFFERENCE } way;
    int64_t least;
} Wrapping;

static bool can_wrap(const IrValue *flag, Fact left, Fact right, Wrapping *wrapping) {
    int64_t size = INT64_C(1) << wrapping->width;
    Range a = left.as_signed, b = right.as_signed, difference = {a.low - b.high, a.high - b.low};
    wrapping->way = WRAP_AS_IT_IS;
    if (flag->op == IR_EQ || flag->op == IR_NE) return range_within(difference, 1 - size, size - 1);
    /* In `X + DX unsigned< 24`, a sum of -1 is too large at any width. */
    if (flag->op == IR_ULT || flag->op == IR_UGE)
        return range_within(b, 0, size - 1) && range_within(a, b.high - size, size - 1);
    wrapping->least = MIN(a.low, b.low);
    wrapping->way = ir_is_constant(flag->args[1]) ? WRAP_FROM_LEAST : WRAP_DIFFERENCE;
    return wrapping->way == WRAP_FROM_LEAST ? MAX(a.high, b.high) - wrapping->least < size
                                            : range_within(difference, -size / 2, size / 2 - 1);
}

static Wrapping choose_wrapping(const IrValue *flag, Fact left, Fact right, unsigned plain_width) {
    for (Wrapping wrapping = {.width = 8}; wrapping.width < MIN(plain_width, flag->args[0]->width); wrapping.width *= 2)
        if (can_wrap(flag, left, right, &wrapping)) return wrapping;
    return (Wrapping){0};
}

static void wrap_comparison(IrRoutine *routine, IrValue *flag, Wrapping wrapping) {
    IrBuilder builder = ir_builder_before(routine, flag);
    IrValue **args = flag->args;
    for (unsigned i = 0; i < 2; i++) args[i] = cut(&builder, args[i], wrapping.width);
    if (wrapping.way == WRAP_DIFFERENCE) {
        args[0] = ir_binary(&builder, IR_SUB, args[0], args[1]);
        args[1] = ir_constant(routine, wrapping.width, 0);
    } else if (wrapping.way == WRAP_FROM_LEAST) {
        for (unsigned i = 0; i < 2; i++)
            args[i] = ir_binary_constant(&builder, IR_SUB, args[i], (uint32_t)wrapping.least);
        flag->op = flag->op == IR_SLT ? IR_ULT : IR_UGE;
    }
}

static void narrow_switch(IrRoutine *routine, IrValue *terminator, Form form) {
    Arena *arena = routine->program->arena;
    uint32_t top = form.is_signed ? ir_sign_bit(form.width) - 1 : ir_mask(form.width),
             negatives = ir_mask(terminator->args[0]->width) - top;
    IrCases *cases = ARENA_NEW(arena, IrCases);
    ARRAY_FOR (each, terminator->cases) {
        if (each->low <= top) ARRAY_PUSH(arena, cases, (IrCase){each->low, MIN(each->high, top), each->successor});
        if (form.is_signed && each->high >= negatives)
            ARRAY_PUSH(arena, cases,
                       (IrCase){MAX(each->low, negatives) & ir_mask(form.width), each->high & ir_mask(form.width),
                                each->successor});
    }
    terminator->cases = cases;
    IrBuilder builder = ir_builder_before(routine, terminator);
    terminator->args[0] = cut(&builder, terminator->args[0], form.width);
}

typedef struct {
    IrValue *value;
    Form form;
    Wrapping wrapping; /* In place of the form, unless its width is 0. */
} Change;

static Change plan_test(const Facts *facts, IrValue *test) {
    Fact left = facts_at(facts, test->args[0], test->block),
         right = facts_at(facts, test->args[test->arg_count - 1], test->block);
    Change change = {test, fact_least_form(fact_either(left, right)), {0}};
    /* The loop passes know a `for` loop by the shape of its test. */
    if (test->op != IR_SWITCH && !test->block->last->is_counted)
        change.wrapping = choose_wrapping(test, left, right, change.form.width);
    return change;
}

bool opt_narrow(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    Facts facts = *opt_facts(optimizer, routine);
    const uint32_t *demand = demand_analyze(routine, &scratch);
    ARRAY(Change) changes = {0};
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            bool is_test = value->op == IR_SWITCH || ir_has(value, IR_TRAIT_COMPARES);
            unsigned width = (is_test ? value->args[0] : value)->width;
            if (width <= 8) continue;
            Change change =
                is_test ? plan_test(&facts, value) : (Change){value, choose_form(&facts, demand, value), {0}};
            if (change.form.width < width || change.wrapping.width) ARRAY_PUSH(&scratch, &changes, change);
        }
    if (changes.count) demand_forget_annotations(routine, demand);
    ARRAY_FOR (change, &changes)
        if (change->wrapping.width)
            wrap_comparison(routine, change->value, change->wrapping);
        else
            (change->value->op == IR_SWITCH ? narrow_switch
             : change->value->width == 1    ? narrow_comparison
                                            : narrow_value)(routine, change->value, change->form);
    if (changes.count) ir_resolve_all(routine);
    return changes.count;
}
