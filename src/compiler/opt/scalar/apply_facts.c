/* Rewrites that hold only because of what the values can be.
 *
 *     with X in 0..99:     X div 4 -> X shr 2,     X < 200 -> true,     A[byte(X + 1)] -> (A + 1)[X]
 *
 * Each rule asks for the facts in the block of the value that it replaces, and the new value is made in that block.
 * All the facts are about the routine as it was, so arguments stay unresolved until the end. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/index_range.h"
#include "compiler/opt/passes.h"

enum { LONGEST_SUM = 40 };

typedef struct {
    Facts facts;
    IrBuilder builder;
    bool is_split;
} Context;

static Fact fact_of(const Context *context, const IrValue *value) {
    return facts_at(&context->facts, value, context->builder.block);
}

static bool is_never_negative(const Context *context, const IrValue *value) {
    return fact_of(context, value).as_signed.low >= 0;
}

static bool improve_index(Context *context, IrValue *access) {
    IrValue **place = ir_address_args(access), *index = *place;
    if (ir_is_indirect(access) || !index->block) return false;
    if (index->width == 16) {
        if (!range_within(index_range(access, fact_of(context, index)), 0, 255)) return false;
        *place = ir_resize(&context->builder, index, 8, false);
        return true;
    }
    if (index->arg_count != 2 || !ir_has(index, IR_TRAIT_PURE) || !ir_is_constant(index->args[1])) return false;
    Range range = fact_of(context, index->args[0]).as_unsigned;
    int64_t number = index->args[1]->constant;
    if (index->op == IR_ADD) {
        /* The sum wraps always or never; or wherever it does not, the index is out of bounds. */
        if (range.high + number > 255) {
            if (range.low + number < 256 && range.low + number <= index_range_allowed(access).high) return false;
            number -= 256;
        }
        ir_step_offset(access, (int32_t)number);
    } else if (!context->is_split && (index->op == IR_MUL || index->op == IR_SHL) &&
               access->object->storage != IR_HARDWARE && !access->object->is_laid_out) {
        if (index->op == IR_SHL) number = INT64_C(1) << MIN(number, 8);
        if (range.high * number > 255 || !number || number * access->scale > INT16_MAX) return false;
        access->scale *= (uint32_t)number;
        /* What a parameter could reach, this one call cannot. */
        const IrFootprint *footprint = access->footprint;
        if (footprint && footprint->step_count == 1 && footprint->sizes[0] < access->scale) access->footprint = NULL;
    } else {
        return false;
    }
    *place = index->args[0];
    if (!context->is_split && (*place)->id < context->facts.value_count) improve_index(context, access);
    return true;
}

static IrValue *improve_bitwise(Context *context, IrValue *value) {
    for (unsigned side = 0; side < 2; side++) {
        Fact kept = fact_of(context, value->args[side]), other = fact_of(context, value->args[!side]);
        uint32_t unchanged = value->op == IR_AND ? kept.zeros | other.ones : kept.ones | other.zeros;
        if (!(~unchanged & ir_mask(value->width))) return value->args[side];
    }
    return NULL;
}

static IrValue *make_unsigned(Context *context, IrValue *value, IrOp op) {
    if (!is_never_negative(context, value->args[0]) ||
        (op != IR_ZEXT && op != IR_SHR && !is_never_negative(context, value->args[1])))
        return NULL;
    value->op = op;
    return value;
}

/* A third term that is 0 or 1 comes in as the carry. */
static IrValue *add_with_carry(Context *context, const IrValue *sum, IrValue *bit) {
    IrBuilder *builder = &context->builder;
    IrValue *test =
        IR_EMIT(builder, IR_SBC, 8, bit, ir_constant(builder->routine, 8, 1), ir_constant(builder->routine, 1, 1));
    return IR_EMIT(builder, IR_ADC, 8, sum->args[0], sum->args[1], IR_EMIT(builder, IR_CARRY, 1, test));
}

/* With the loop's own value on the left, it can be compared where it is. */
static IrValue *put_invariant_right(Context *context, IrValue *flag) {
    const IrLoop *loop = flag->block->loop;
    IrValue *left = flag->args[0], *right = flag->args[1];
    if (!context->is_split || !loop || !ir_is_invariant(loop, left) || ir_is_invariant(loop, right) ||
        right->op == IR_LOAD || fact_of(context, left).as_unsigned.high == 255)
        return NULL;
    return ir_binary(&context->builder, ir_opposite(flag->op), right,
                     ir_binary_constant(&context->builder, IR_ADD, left, 1));
}

/* x + 5 < 9 is x < 4, if the sum cannot wrap. A sum is often wider than its term. */
static IrValue *compare_without_sum(Context *context, IrValue *flag) {
    IrValue *sum = flag->args[0], *term = sum->op == IR_ADD ? sum->args[0] : NULL;
    if (!term || (term->op != IR_SEXT && term->op != IR_ZEXT) || !ir_is_constant(sum->args[1]) ||
        !ir_is_constant(flag->args[1]))
        return NULL;
    Range range = fact_of(context, term).as_signed;
    int64_t addend = ir_signed(sum->args[1]->constant, sum->width),
            limit = ir_signed(flag->args[1]->constant, sum->width) - addend, most = ir_sign_bit(sum->width) - 1;
    if (!range_within((Range){range.low + addend, range.high + addend}, -most, most) || limit < -most || limit > most)
        return NULL;
    return ir_binary_constant(&context->builder, flag->op, term, (uint32_t)limit);
}

/* What `sum` adds to `term`, if it is that plus a constant, another number, or both. Else an empty range. */
static Range added_to(const Context *context, const IrValue *sum, const IrValue *term, unsigned depth) {
    if (sum == term) return (Range){0, 0};
    for (unsigned side = 0; side < 2 && depth && sum->op == IR_ADD; side++) {
        Range inner = added_to(context, sum->args[side], term, depth - 1);
        if (inner.low > inner.high) continue;
        Range other = fact_of(context, sum->args[!side]).as_signed;
        return (Range){inner.low + other.low, inner.high + other.high};
    }
    return (Range){1, 0};
}

/* x + 3 < x is false if the sum cannot wrap, and so is x + w - 1 < x if w is positive. */
static IrValue *compare_with_own_sum(Context *context, const IrValue *flag) {
    for (unsigned side = 0; side < 2; side++) {
        const IrValue *sum = flag->args[side], *term = flag->args[!side];
        Range added = sum->op == IR_ADD ? added_to(context, sum, term, 2) : (Range){1, 0};
        if (added.low > added.high) continue;
        bool is_signed = flag->op == IR_SLT || flag->op == IR_SGE, asks_less = flag->op == IR_SLT || flag->op == IR_ULT;
        Fact fact = fact_of(context, term), all = fact_unknown(term->width);
        Range range = is_signed ? fact.as_signed : fact.as_unsigned,
              limits = is_signed ? all.as_signed : all.as_unsigned;
        if (!range_within(range, limits.low - added.low, limits.high - added.high)) continue;
        Range difference = side ? (Range){-added.high, -added.low} : added;
        if (difference.high < 0 || difference.low >= 0)
            return ir_constant(context->builder.routine, 1, (difference.high < 0) == asks_less);
    }
    return NULL;
}

static IrValue *improve_signed_comparison(Context *context, IrValue *flag) {
    IrValue *better = compare_without_sum(context, flag);
    return better ? better : make_unsigned(context, flag, flag->op == IR_SLT ? IR_ULT : IR_UGE);
}

/* How many times `term` the sum is, or 0. NES Pascal 0.5 has no multiplication, so its programs add. */
static uint32_t multiple_of(const IrValue *sum, const IrValue *term, unsigned depth) {
    if (sum == term) return 1;
    if (sum->op == IR_SHL && sum->args[0] == term && ir_is(sum->args[1], 1)) return 2;
    uint32_t rest = sum->op == IR_ADD && sum->args[1] == term && depth ? multiple_of(sum->args[0], term, depth - 1) : 0;
    return rest ? rest + 1 : 0;
}

static IrValue *improve(Context *context, IrValue *value) {
    IrValue **args = value->args;
    bool orders = ir_has(value, IR_TRAIT_COMPARES) && !ir_has(value, IR_TRAIT_COMMUTES);
    IrValue *decided = orders ? compare_with_own_sum(context, value) : NULL;
    if (decided) return decided;
    switch (value->op) {
    case IR_LOAD:
    case IR_STORE: return improve_index(context, value) ? value : NULL;
    case IR_AND:
    case IR_OR: return improve_bitwise(context, value);
    case IR_SEXT: return make_unsigned(context, value, IR_ZEXT);
    case IR_SAR: return make_unsigned(context, value, IR_SHR);
    case IR_SDIV: return make_unsigned(context, value, IR_UDIV);
    case IR_SMOD: return make_unsigned(context, value, IR_UMOD);
    case IR_SLT:
    case IR_SGE: return improve_signed_comparison(context, value);
    case IR_ULT:
    case IR_UGE: return put_invariant_right(context, value);
    case IR_UMOD:
        return fact_of(context, args[0]).as_unsigned.high < fact_of(context, args[1]).as_unsigned.low ? args[0] : NULL;
    case IR_ADD_SIGN: return is_never_negative(context, args[1]) ? args[0] : NULL;
    case IR_ADD:
        if (!context->is_split && multiple_of(value, args[1], LONGEST_SUM) > 3)
            return ir_binary_constant(&context->builder, IR_MUL, args[1], multiple_of(value, args[1], LONGEST_SUM));
        if (context->is_split && args[0]->op == IR_ADD && args[0]->block == value->block && args[1]->block &&
            fact_of(context, args[1]).as_unsigned.high == 1)
            return add_with_carry(context, args[0], args[1]);
        /* ORA needs no CLC. */
        if (!context->is_split || ir_is(args[1], 1) ||
            (uint8_t) ~(fact_of(context, args[0]).zeros | fact_of(context, args[1]).zeros))
            return NULL;
        value->op = IR_OR;
        return value;
    case IR_EQ:
    case IR_NE:
        if (!ir_is(args[1], 1) || fact_of(context, args[0]).as_unsigned.high > 1) return NULL;
        return ir_binary_constant(&context->builder, value->op == IR_EQ ? IR_NE : IR_EQ, args[0], 0);
    default: return NULL;
    }
}

bool opt_apply_facts(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)scratch;
    Context context = {.facts = *opt_facts(optimizer, routine), .is_split = optimizer->is_split};
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->last, *previous; value; value = previous) {
            previous = value->previous;
            context.builder = ir_builder_before(routine, value);
            bool can_go = value->width && !value->is_volatile && !ir_carry_out(value);
            IrValue *better =
                can_go && fact_is_constant(context.facts.of_value[value->id])
                    ? ir_constant(routine, value->width, (uint32_t)context.facts.of_value[value->id].as_unsigned.low)
                    : improve(&context, value);
            changed |= better != NULL;
            if (better && better != value) ir_replace(value, better);
            while (previous && previous->next && previous->id >= context.facts.value_count)
                previous = previous->previous;
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
