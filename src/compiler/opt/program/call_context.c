#include "compiler/opt/program/call_context.h"

#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/size.h"

enum { LARGEST_CALLEE_VALUES = 600, MOST_SAVINGS_SEARCHED = 64 };

struct KnownSaving {
    CallContext context;
    Saving saving;
};

CallContext call_context_of(const IrValue *call, const Facts *caller_facts) {
    CallContext context;
    memset(&context, 0, sizeof context);
    context.callee = call->callee;
    for (uint32_t i = 0; i < MIN(call->arg_count, (uint32_t)MOST_KNOWN_ARGUMENTS); i++) {
        const IrValue *argument = call->args[i];
        Fact fact = facts_at(caller_facts, argument, call->block);
        Form form = fact_least_form(fact);
        int64_t low = form.is_signed ? -(int64_t)ir_sign_bit(form.width) : 0;
        context.facts[i] = fact_is_constant(fact) ? fact
                           : form.width < argument->width
                               ? fact_between(low, low + ir_mask(form.width), argument->width)
                               : fact_unknown(argument->width);
        context.pointees[i] = memory_pointee(argument);
    }
    return context;
}

static bool divides_or_multiplies(const IrValue *value) { return value->op >= IR_MUL && value->op <= IR_SMOD; }

/* How much of a value's cost goes, from 0 to 1. */
static float share_saved(const Facts *facts, const IrValue *value, bool has_known_pointer) {
    if (value->width && value->op != IR_PARAMETER && !value->is_volatile &&
        fact_is_constant(facts->of_value[value->id]))
        return 1;
    if (value->op == IR_BRANCH || value->op == IR_SWITCH)
        return fact_is_constant(facts_at(facts, value->args[0], value->block));
    if (has_known_pointer && (ir_is_access(value) || value->op == IR_ADD)) return value->op == IR_ADD ? 0.8f : 0.45f;
    if (has_known_pointer && value->op == IR_CALL) return 0.2f;
    if (ir_is_access(value))
        return ir_index(value)->block && fact_is_constant(facts_at(facts, ir_index(value), value->block)) ? 0.3f : 0;
    if (!ir_has(value, IR_TRAIT_PURE) || value->arg_count != 2) return 0;
    Fact left = facts_at(facts, value->args[0], value->block), right = facts_at(facts, value->args[1], value->block);
    bool left_is_new = value->args[0]->block && fact_is_constant(left),
         right_is_new = value->args[1]->block && fact_is_constant(right);
    if (right_is_new || (left_is_new && ir_has(value, IR_TRAIT_COMMUTES))) {
        uint32_t number = (uint32_t)(right_is_new ? right : left).as_unsigned.low;
        if (divides_or_multiplies(value)) return is_power_of_two(number) ? 0.95f : 0.55f;
        if (ir_op_shifts(value->op)) return 0.8f;
        if (!number && (value->op == IR_ADD || value->op == IR_SUB)) return 1;
    }
    Fact all = value->width == 1 ? fact_either(left, right) : facts->of_value[value->id];
    unsigned width = value->args[0]->width;
    return MAX(1 - (float)MIN(fact_least_form(all).width, width) / (float)width,
               left_is_new || right_is_new ? 0.25f : 0);
}

static bool tells_something(const CallContext *context, const IrValue *parameter) {
    if (parameter->constant >= MOST_KNOWN_ARGUMENTS) return false;
    Fact fact = context->facts[parameter->constant];
    return context->pointees[parameter->constant] || fact_is_constant(fact) ||
           fact_least_form(fact).width < parameter->width;
}

static Saving predict(const CallContext *context, Arena scratch) {
    IrRoutine *callee = context->callee;
    Saving saving = {0};
    if (callee->value_count > LARGEST_CALLEE_VALUES) return saving;
    const Fact **given = ARENA_ARRAY(&scratch, const Fact *, callee->value_count);
    bool *is_known_pointer = ARENA_ARRAY(&scratch, bool, callee->value_count), is_told = false;
    for (const IrValue *value = callee->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next) {
        if (!tells_something(context, value)) continue;
        given[value->id] = &context->facts[value->constant];
        is_known_pointer[value->id] = context->pointees[value->constant];
        is_told = true;
    }
    if (!is_told) return saving;
    ir_estimate_frequencies(callee, scratch);
    Facts facts = facts_analyze_given(callee, given, &scratch);
    IR_FOR_BLOCKS (block, callee) {
        if (!facts_reach(&facts, block)) saving.bytes += size_of_block(block);
        for (const IrValue *value = block->first; value && facts_reach(&facts, block); value = value->next) {
            bool has_known_pointer = false;
            for (uint32_t i = value->op == IR_STORE; i < value->arg_count; i++)
                has_known_pointer |= is_known_pointer[value->args[i]->id];
            is_known_pointer[value->id] |= has_known_pointer && (value->op == IR_ADD || value->op == IR_CONFINE);
            float share = share_saved(&facts, value, has_known_pointer);
            saving.bytes += share * size_of_value(value);
            saving.cycles += share * cycles_of_value(value) * block->frequency;
        }
    }
    return saving;
}

Saving call_context_saving(Predictor *predictor, const CallContext *context) {
    uint32_t count = predictor->known.count;
    for (uint32_t i = count - MIN(count, (uint32_t)MOST_SAVINGS_SEARCHED); i < count; i++)
        if (!memcmp(&predictor->known.items[i].context, context, sizeof *context))
            return predictor->known.items[i].saving;
    Saving saving = predict(context, *predictor->arena);
    ARRAY_PUSH(predictor->arena, &predictor->known, (struct KnownSaving){*context, saving});
    return saving;
}
