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

bool opt_narrow(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    Facts facts = *opt_facts(optimizer, routine);
    const uint32_t *demand = demand_analyze(routine, &scratch);
    typedef struct {
        IrValue *value;
        Form form;
    } Change;
    ARRAY(Change) changes = {0};
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            bool is_test = value->op == IR_SWITCH || ir_has(value, IR_TRAIT_COMPARES);
            unsigned width = (is_test ? value->args[0] : value)->width;
            if (width <= 8) continue;
            Form form = is_test
                            ? fact_least_form(fact_either(facts_at(&facts, value->args[0], block),
                                                          facts_at(&facts, value->args[value->arg_count - 1], block)))
                            : choose_form(&facts, demand, value);
            if (form.width < width) ARRAY_PUSH(&scratch, &changes, (Change){value, form});
        }
    if (changes.count) demand_forget_annotations(routine, demand);
    ARRAY_FOR (change, &changes)
        (change->value->op == IR_SWITCH ? narrow_switch
         : change->value->width == 1    ? narrow_comparison
                                        : narrow_value)(routine, change->value, change->form);
    if (changes.count) ir_resolve_all(routine);
    return changes.count;
}
