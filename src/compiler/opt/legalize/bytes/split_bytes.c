/* Splits every value into bytes, with carries as values:
 *
 *     w = add16 u, v       w0 = adc u0, v0, 0;  c = carry w0;  w1 = adc u1, v1, c
 *
 * Each operation makes all its bytes, and reads only those of its operands that their ranges leave open. The bytes that
 * no one reads are dropped afterwards, as dead values. */
#include <assert.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/legalize/bytes/parts.h"
#include "compiler/opt/passes.h"

enum { RESULT_REGISTERS = 3, MOST_RESULT_BYTES = 8 };

typedef struct {
    IrBuilder builder;
    Facts facts;
    IrUses uses;
    Parts *parts;      /* By the old value's id. */
    IrObject *results; /* Where the bytes of a result go once the registers are full. */
    IrWidths *widths;  /* By routine: the old widths of its parameters, then of its results. */
    IrBlocks inverted; /* Their successors change places at the end, since the facts read the old branches. */
    Arena *scratch;
} Splitter;

static IrValue *byte(Splitter *splitter, uint32_t bits) { return ir_constant(splitter->builder.routine, 8, bits); }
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

/* A branch above may have settled some of its bytes. */
static Number number_of(Splitter *splitter, IrValue *value) {
    Number number = {parts_of(splitter, value), count_of(value),
                     facts_at(&splitter->facts, value, splitter->builder.block)};
    for (unsigned i = 0; value->block && number.count > 1 && i < number.count; i++)
        if (((number.fact.zeros | number.fact.ones) >> 8 * i & 0xFF) == 0xFF)
            number.parts.at[i] = byte(splitter, number.fact.ones >> 8 * i);
    return number;
}

static IrValue *compare(Splitter *splitter, IrValue *comparison, bool wants_carry, bool *is_inverted) {
    Number left = number_of(splitter, comparison->args[0]), right = number_of(splitter, comparison->args[1]);
    return parts_compare(&splitter->builder, comparison->op, left, right, wants_carry, is_inverted);
}

static Parts extend(Splitter *splitter, IrValue *value) {
    IrBuilder *builder = &splitter->builder;
    IrValue *inner = value->args[0];
    Parts parts = parts_of(splitter, inner);
    if (inner->width == 1) {
        bool is_inverted = false;
        IrValue *carry = ir_has(inner, IR_TRAIT_COMPARES) ? compare(splitter, inner, true, &is_inverted) : parts.at[0];
        parts.at[0] = ir_binary_constant(builder, IR_XOR,
                                         parts_carrying(builder, IR_ROL, byte(splitter, 0), NULL, &carry), is_inverted);
    }
    IrValue *filler = value->op == IR_SEXT ? parts_sign(builder, parts.at[count_of(inner) - 1]) : byte(splitter, 0);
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

static void keep_range_of_top_byte(IrValue *part, const IrValue *whole, unsigned position) {
    uint64_t first = whole->least >> 8 * position, last = ((uint64_t)whole->least + whole->span) >> 8 * position;
    bool is_useful = whole->span && position + 1 == count_of(whole) && last - first < UINT8_MAX;
    part->low_zero_bits = 0;
    part->least = (uint32_t)first;
    part->span = is_useful ? (uint32_t)(last - first) : 0;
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
        if (access->width > 8) keep_range_of_top_byte(parts.at[i], access, i);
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
    if (is_inverted) ARRAY_PUSH(splitter->scratch, &splitter->inverted, branch->block);
}

static bool is_lone_sum(const Splitter *splitter, const IrValue *value) {
    return value->op == IR_ADD && ir_uses_of(splitter->uses, value)->count == 1;
}

static Parts add(Splitter *splitter, IrOp op, IrValue *left, IrValue *right, bool carry) {
    Number first = number_of(splitter, left), second = number_of(splitter, right);
    return parts_add(&splitter->builder, op, first, second, carry);
}

static Parts split_sum(Splitter *splitter, IrValue *sum) {
    IrValue *left = sum->args[0], *right = sum->args[1];
    unsigned count = count_of(sum);
    /* A short subtrahend leaves zeros above it. */
    if (ir_is_constant(right) && ir_signed(right->constant, sum->width) < 0 && count > 1)
        return add(splitter, IR_SBC, left, ir_constant(splitter->builder.routine, sum->width, 0 - right->constant),
                   true);
    /* A third term of one comes in as the carry. */
    if (is_lone_sum(splitter, left) && (ir_is(right, 1) || ir_is(left->args[1], 1)) && (count > 1 || ir_is(right, 1)) &&
        (left->block == sum->block || !ir_is(right, 1)))
        return add(splitter, IR_ADC, left->args[0], ir_is(right, 1) ? left->args[1] : right, true);
    /* And one less comes in as the borrow. */
    if (left->op == IR_SUB && ir_is(right, ir_mask(sum->width)) && ir_uses_of(splitter->uses, left)->count == 1 &&
        left->block == sum->block)
        return add(splitter, IR_SBC, left->args[0], left->args[1], false);
    return add(splitter, IR_ADC, left, right, false);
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
            if (count > 1) keep_range_of_top_byte(part, value, i);
        }
        return left;
    case IR_ADD: return split_sum(splitter, value);
    case IR_SUB: return add(splitter, IR_SBC, value->args[0], value->args[1], true);
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        for (unsigned i = 0; i < count; i++)
            left.at[i] = ir_binary(&splitter->builder, value->op, left.at[i], right.at[i]);
        return left;
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
        return parts_shift(&splitter->builder, value->op, number_of(splitter, value->args[0]),
                           value->args[1]->constant);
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
        assert(value->width <= 8 && value->op != IR_MUL);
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
    ARRAY_FOR (block, &splitter->inverted) ir_swap_successors(*block);
    splitter->inverted = (IrBlocks){0};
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
