/* Splits every value into bytes, with carries as values. */
#include <assert.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

enum { RESULT_REGISTERS = 3, MOST_RESULT_BYTES = 8 };

/* One more than a value has, for shifts. */
typedef struct {
    IrValue *at[5];
} Parts;

typedef struct {
    IrBuilder builder;
    Facts facts;
    IrUses uses;
    Parts *parts;      /* By the old value's id. */
    IrObject *results; /* Where the bytes of a result go once the registers are full. */
    IrWidths *widths;  /* By routine: the old widths of its parameters, then of its results. */
    Arena *scratch;
} Splitter;

static IrValue *byte(Splitter *splitter, uint32_t bits) { return ir_constant(splitter->builder.routine, 8, bits); }
static IrValue *flag(Splitter *splitter, bool is_set) { return ir_constant(splitter->builder.routine, 1, is_set); }
static unsigned count_of(const IrValue *value) { return MAX(value->width / 8u, 1u); }

static Parts parts_of(Splitter *splitter, IrValue *value) {
    if (value->width == 1 && !value->block && ir_is_constant(value)) return (Parts){{value}};
    if (!ir_has(value, IR_TRAIT_FLOATING)) return splitter->parts[value->id];
    Parts parts = {{value}};
    for (unsigned i = 0; value->width > 8 && i < count_of(value); i++)
        parts.at[i] = ir_is_constant(value)
                          ? byte(splitter, value->constant >> 8 * i)
                          : ir_address_byte(splitter->builder.routine, value->object, value->offset, i);
    return parts;
}

/* Emits a byte operation, and turns `*carry` from its carry in into its carry out. */
static IrValue *carrying(Splitter *splitter, IrOp op, IrValue *first, IrValue *second, IrValue **carry) {
    IrValue *value = second ? IR_EMIT(&splitter->builder, op, 8, first, second, *carry)
                            : IR_EMIT(&splitter->builder, op, 8, first, *carry);
    *carry = IR_EMIT(&splitter->builder, IR_CARRY, 1, value);
    return value;
}

static IrValue *sign_of(Splitter *splitter, IrValue *top) {
    return IR_EMIT(&splitter->builder, IR_ADD_SIGN, 8, byte(splitter, 0), top);
}

static bool is_sign(const IrValue *value) { return value->op == IR_ADD_SIGN && ir_is(value->args[0], 0); }

static Parts add(Splitter *splitter, IrOp op, Parts left, Parts right, unsigned count, IrValue *carry) {
    /* The sign of a narrower addend becomes a decrement of the top byte, which is cheaper than making it. */
    if (op == IR_ADC && count == 2 && is_sign(left.at[1]) && !is_sign(right.at[1]))
        return add(splitter, op, right, left, count, carry);
    if (op == IR_ADC && count == 2 && is_sign(right.at[1])) {
        left.at[1] = IR_EMIT(&splitter->builder, IR_ADD_SIGN, 8, left.at[1], right.at[1]->args[1]);
        right.at[1] = byte(splitter, 0);
    }
    for (unsigned i = 0; i < count; i++) left.at[i] = carrying(splitter, op, left.at[i], right.at[i], &carry);
    return left;
}

static void shift_once(Splitter *splitter, IrOp op, IrValue **bytes, unsigned count) {
    IrValue *carry = flag(splitter, op == IR_SAR);
    if (op == IR_SAR) carrying(splitter, IR_SBC, bytes[count - 1], byte(splitter, 0x80), &carry);
    for (unsigned i = 0; i < count; i++) {
        IrValue **next = &bytes[op == IR_SHL ? i : count - 1 - i];
        *next = carrying(splitter, op == IR_SHL ? IR_ROL : IR_ROR, *next, NULL, &carry);
    }
}

static Parts shift(Splitter *splitter, IrOp op, Parts parts, unsigned count, unsigned distance, unsigned significant) {
    unsigned whole = MIN(distance / 8, count), bits = whole < count ? distance % 8 : 0, rest = count - whole;
    IrValue *filler = op == IR_SAR ? sign_of(splitter, parts.at[count - 1]) : byte(splitter, 0);
    Parts result = {{filler, filler, filler, filler, filler}};
    /* A long way is a whole byte, and a short way back. */
    if (bits >= (MIN(significant, rest) == 1 && (op != IR_SHL || rest == 1) ? 7 : 6) ||
        (bits == 5 && op == IR_SHL && significant < rest)) {
        Parts wider = result;
        for (unsigned i = 0; i < rest; i++) wider.at[op == IR_SHL ? i + 1 : i] = parts.at[op == IR_SHL ? i : i + whole];
        for (unsigned i = bits; i < 8; i++) shift_once(splitter, op == IR_SHL ? IR_SHR : IR_SHL, wider.at, rest + 1);
        for (unsigned i = 0; i < rest; i++)
            result.at[op == IR_SHL ? i + whole : i] = wider.at[op == IR_SHL ? i : i + 1];
        return result;
    }
    IrValue **moved = result.at + (op == IR_SHL ? whole : 0);
    for (unsigned i = 0; i < rest; i++) moved[i] = parts.at[op == IR_SHL ? i : i + whole];
    for (unsigned i = 0; i < bits; i++) shift_once(splitter, op, moved, rest);
    return result;
}

static IrValue *difference_bits(Splitter *splitter, Parts left, Parts right, unsigned count) {
    IrValue *bits = byte(splitter, 0);
    for (unsigned i = 0; i < count; i++)
        bits =
            ir_binary(&splitter->builder, IR_OR, bits, ir_binary(&splitter->builder, IR_XOR, left.at[i], right.at[i]));
    return bits;
}

/* Returns a flag that is the comparison's result, or its opposite if `*is_inverted`. */
static IrValue *compare(Splitter *splitter, IrValue *comparison, bool wants_carry, bool *is_inverted) {
    IrBuilder *builder = &splitter->builder;
    Parts left = parts_of(splitter, comparison->args[0]), right = parts_of(splitter, comparison->args[1]);
    unsigned count = count_of(comparison->args[0]);
    IrOp op = comparison->op;
    IrValue *carry = flag(splitter, true), **left_top = &left.at[count - 1], **right_top = &right.at[count - 1];
    *is_inverted = false;
    if (op == IR_EQ || op == IR_NE) {
        if (!wants_carry)
            return count == 1 ? ir_binary(builder, op, left.at[0], right.at[0])
                              : ir_binary_constant(builder, op, difference_bits(splitter, left, right, count), 0);
        IrValue *bits = difference_bits(splitter, left, right, count);
        carrying(splitter, IR_SBC, op == IR_NE ? bits : byte(splitter, 0), op == IR_NE ? byte(splitter, 1) : bits,
                 &carry);
        return carry;
    }
    if ((op == IR_SLT || op == IR_SGE) && ir_is(comparison->args[1], 0)) {
        if (!wants_carry) return ir_binary_constant(builder, op, *left_top, 0);
        carrying(splitter, IR_SBC, *left_top, byte(splitter, 0x80), &carry);
        *is_inverted = op == IR_SGE;
        return carry;
    }
    if (op == IR_SLT || op == IR_SGE) {
        *left_top = ir_binary_constant(builder, IR_XOR, *left_top, 0x80);
        *right_top = ir_binary_constant(builder, IR_XOR, *right_top, 0x80);
    }
    *is_inverted = op == IR_ULT || op == IR_SLT;
    unsigned first = 0;
    while (first + 1 < count && ir_is(right.at[first], 0)) first++;
    if (first + 1 == count && !wants_carry) return ir_binary(builder, IR_UGE, *left_top, *right_top);
    for (unsigned i = first; i < count; i++) carrying(splitter, IR_SBC, left.at[i], right.at[i], &carry);
    return carry;
}

static Parts extend(Splitter *splitter, IrValue *value) {
    IrValue *inner = value->args[0];
    Parts parts = parts_of(splitter, inner);
    if (inner->width == 1) {
        bool is_inverted = false;
        IrValue *carry = ir_has(inner, IR_TRAIT_COMPARES) ? compare(splitter, inner, true, &is_inverted) : parts.at[0];
        parts.at[0] = ir_binary_constant(&splitter->builder, IR_XOR,
                                         carrying(splitter, IR_ROL, byte(splitter, 0), NULL, &carry), is_inverted);
    }
    IrValue *filler = value->op == IR_SEXT ? sign_of(splitter, parts.at[count_of(inner) - 1]) : byte(splitter, 0);
    for (unsigned i = count_of(inner); i < count_of(value); i++) parts.at[i] = filler;
    return parts;
}

static IrValue *copy_with_args(Splitter *splitter, const IrValue *value, unsigned width, uint32_t count,
                               IrValue *const *args) {
    IrValue *copy = ir_value_clone(splitter->builder.routine, value);
    copy->width = (uint8_t)width;
    ir_set_args(splitter->builder.routine, copy, count, args);
    ir_insert(splitter->builder.block, splitter->builder.before, copy);
    return copy;
}

static Parts access_bytes(Splitter *splitter, IrValue *access) {
    bool is_store = access->op == IR_STORE, is_indirect = ir_is_indirect(access);
    Parts parts = is_store ? parts_of(splitter, access->args[0]) : (Parts){0},
          pointer = parts_of(splitter, ir_address_args(access)[is_indirect]);
    for (unsigned i = 0; i < ir_access_bytes(access); i++) {
        IrValue *index = ir_binary_constant(&splitter->builder, IR_ADD, parts_of(splitter, ir_index(access)).at[0],
                                            is_indirect ? i : 0);
        IrValue *args[] = {parts.at[i], index, pointer.at[0], pointer.at[1]};
        parts.at[i] =
            copy_with_args(splitter, access, is_store ? 0 : 8, 1u + is_store + 2u * is_indirect, args + !is_store);
        parts.at[i]->offset += is_indirect ? 0 : (int32_t)i;
        if (access->width > 8) parts.at[i]->span = 0;
    }
    return parts;
}

static uint32_t first_byte(IrWidths widths, uint32_t number) {
    uint32_t position = 0;
    for (uint32_t i = 0; i < number; i++) position += widths.items[i] / 8u;
    return position;
}

static void split_call_or_return(Splitter *splitter, IrValue *value) {
    IrValues bytes = {0};
    for (uint32_t i = 0; i < value->arg_count; i++)
        for (unsigned part = 0; part < count_of(value->args[i]); part++)
            ARRAY_PUSH(splitter->scratch, &bytes, parts_of(splitter, value->args[i]).at[part]);
    for (; value->op == IR_RETURN && bytes.count > RESULT_REGISTERS; bytes.count--)
        ir_store_element(&splitter->builder, splitter->results, (int32_t)bytes.count - 1 - RESULT_REGISTERS, NULL,
                         ARRAY_LAST(&bytes));
    IrValue *copy = copy_with_args(splitter, value, 0, bytes.count, bytes.items);
    for (int in_memory = 0; value->op == IR_CALL && in_memory < 2; in_memory++)
        for (const IrValue *result = value->next; result->op == IR_RESULT; result = result->next)
            for (unsigned i = 0; i < count_of(result); i++) {
                uint32_t position = first_byte(splitter->widths[2 * value->callee->id + 1], result->constant) + i;
                if ((position >= RESULT_REGISTERS) != in_memory) continue;
                splitter->parts[result->id].at[i] = in_memory
                                                        ? ir_load_element(&splitter->builder, 8, splitter->results,
                                                                          (int32_t)position - RESULT_REGISTERS, NULL)
                                                        : ir_result(&splitter->builder, copy, position, 8);
            }
}

static void split_branch(Splitter *splitter, IrValue *branch) {
    bool is_inverted = false;
    IrValue *condition = branch->args[0];
    condition = ir_has(condition, IR_TRAIT_COMPARES) ? compare(splitter, condition, false, &is_inverted)
                                                     : parts_of(splitter, condition).at[0];
    copy_with_args(splitter, branch, 0, 1, &condition)->is_counted = false;
    if (is_inverted) ir_swap_successors(branch->block);
}

static unsigned significant_bytes(Splitter *splitter, const IrValue *value) {
    unsigned count = count_of(value);
    while (count > 1 && ir_is(parts_of(splitter, (IrValue *)value).at[count - 1], 0)) count--;
    return count;
}

static bool is_lone_sum(const Splitter *splitter, const IrValue *value) {
    return value->op == IR_ADD && ir_uses_of(splitter->uses, value)->count == 1;
}

static Parts split_sum(Splitter *splitter, IrValue *sum) {
    IrValue *left = sum->args[0], *right = sum->args[1], *carry = flag(splitter, false);
    unsigned count = count_of(sum);
    /* A short subtrahend leaves zeros above it. */
    if (ir_is_constant(right) && ir_signed(right->constant, sum->width) < 0 && count > 1)
        return add(splitter, IR_SBC, parts_of(splitter, left),
                   parts_of(splitter, ir_constant(splitter->builder.routine, sum->width, 0 - right->constant)), count,
                   flag(splitter, true));
    /* A third term of one comes in as the carry. */
    if (is_lone_sum(splitter, left) && (ir_is(right, 1) || ir_is(left->args[1], 1)) && (count > 1 || ir_is(right, 1)) &&
        (left->block == sum->block || !ir_is(right, 1))) {
        right = ir_is(right, 1) ? left->args[1] : right;
        left = left->args[0];
        carry = flag(splitter, true);
    }
    return add(splitter, IR_ADC, parts_of(splitter, left), parts_of(splitter, right), count, carry);
}

static Parts split_value(Splitter *splitter, IrValue *value) {
    unsigned count = count_of(value);
    Parts left = value->arg_count && value->op != IR_PHI ? parts_of(splitter, value->args[0]) : (Parts){0},
          right = value->arg_count > 1 && value->op != IR_PHI ? parts_of(splitter, value->args[1]) : left;
    switch (value->op) {
    case IR_PARAMETER:
    case IR_PHI:
        for (unsigned i = 0; i < count; i++) {
            IrValue *part = left.at[i] = copy_with_args(splitter, value, 8, value->arg_count, NULL);
            if (value->op == IR_PARAMETER)
                part->constant = first_byte(splitter->widths[2 * splitter->builder.routine->id], value->constant) + i;
            part->offset += part->object ? (int32_t)i : 0;
            if (count > 1) part->span = 0;
        }
        return left;
    case IR_ADD: return split_sum(splitter, value);
    case IR_SUB: return add(splitter, IR_SBC, left, right, count, flag(splitter, true));
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        for (unsigned i = 0; i < count; i++)
            left.at[i] = ir_binary(&splitter->builder, value->op, left.at[i], right.at[i]);
        return left;
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
        return shift(splitter, value->op, left, count, value->args[1]->constant,
                     significant_bytes(splitter, value->args[0]));
    case IR_ZEXT:
    case IR_SEXT: return extend(splitter, value);
    case IR_TRUNC: return left;
    case IR_LOAD:
    case IR_STORE: return access_bytes(splitter, value);
    case IR_CALL:
    case IR_RETURN: split_call_or_return(splitter, value); return left;
    case IR_RESULT: return splitter->parts[value->id];
    case IR_BRANCH: split_branch(splitter, value); return left;
    default: {
        /* A comparison is made where it is used. */
        if (ir_has(value, IR_TRAIT_COMPARES)) return left;
        assert(value->width <= 8 && value->op != IR_MUL && value->op != IR_SWITCH);
        IrValue *args[] = {left.at[0], right.at[0],
                           value->arg_count > 2 ? parts_of(splitter, value->args[2]).at[0] : NULL};
        if (value->op == IR_CARRY) return (Parts){{IR_EMIT(&splitter->builder, IR_CARRY, 1, args[0])}};
        return (Parts){{copy_with_args(splitter, value, value->width, value->arg_count, args)}};
    }
    }
}

/* Bytes that the wide value's range settles. Byte arithmetic alone often cannot tell. */
static void settle_bytes(Splitter *splitter, const IrValue *value) {
    Fact fact = splitter->facts.of_value[value->id];
    for (unsigned i = 0; value->width > 8 && i < count_of(value); i++)
        if (((fact.zeros | fact.ones) >> 8 * i & 0xFF) == 0xFF)
            splitter->parts[value->id].at[i] = byte(splitter, fact.ones >> 8 * i);
}

static void split_routine(Splitter *splitter, IrRoutine *routine, Arena scratch) {

    splitter->facts = facts_analyze(routine, &scratch);
    splitter->uses = ir_find_uses(routine, &scratch);
    uint32_t old_count = routine->value_count;
    splitter->parts = ARENA_ARRAY(&scratch, Parts, old_count);
    splitter->scratch = &scratch;
    Parts *phis = ARENA_ARRAY(&scratch, Parts, old_count);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            splitter->builder = ir_builder_before(routine, value);
            phis[value->id] = splitter->parts[value->id] = split_value(splitter, value);
            for (unsigned i = 0; value->name && i < count_of(value) && value->width > 1; i++)
                if (phis[value->id].at[i]->block && !phis[value->id].at[i]->name)
                    phis[value->id].at[i]->name = value->name;
            settle_bytes(splitter, value);
        }
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
            for (uint32_t i = 0; phi->id < old_count && i < phi->arg_count; i++)
                for (unsigned part = 0; part < count_of(phi); part++)
                    phis[phi->id].at[part]->args[i] = parts_of(splitter, phi->args[i]).at[part];
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block)
            if (value->id < old_count) ir_remove(value);
    routine->flow_is_current = false;
}

static IrWidths as_bytes(Arena *arena, IrWidths widths, uint32_t most) {
    IrWidths bytes = {0};
    for (uint32_t i = MIN(first_byte(widths, widths.count), most); i > 0; i--) ARRAY_PUSH(arena, &bytes, 8);
    return bytes;
}

void opt_split_bytes(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Splitter splitter = {.widths = ARENA_ARRAY(&scratch, IrWidths, 2 * program->routine_count)};
    IrObject *results[IR_CONTEXT_COUNT];
    for (unsigned context = 0; context < IR_CONTEXT_COUNT; context++)
        results[context] =
            ir_object_create(program, "results", IR_GLOBAL, MOST_RESULT_BYTES - RESULT_REGISTERS, (Span){0});
    IR_FOR_ROUTINES (routine, program) {
        splitter.widths[2 * routine->id] = routine->parameters;
        splitter.widths[2 * routine->id + 1] = routine->results;
        routine->parameters = as_bytes(program->arena, routine->parameters, UINT32_MAX);
        routine->results = as_bytes(program->arena, routine->results, RESULT_REGISTERS);
    }
    IR_FOR_ROUTINES (routine, program) {
        splitter.results = results[routine->context];
        if (!routine->native) split_routine(&splitter, routine, scratch);
    }
    optimizer->is_split = true;
}
