#include "compiler/opt/legalize/arithmetic/helpers.h"

#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/opt/legalize/arithmetic/helper_kinds.h"

typedef struct {
    HelperKind kind;
    HelperNeeds needs;
    IrRoutine *routine;
} Helper;

struct OptHelpers {
    ARRAY(Helper *) routines;
    Variables variables[IR_CONTEXT_COUNT];
    IrObjects tables;
};

static struct OptHelpers *helpers_of(Optimizer *optimizer) {
    if (!optimizer->helpers) optimizer->helpers = ARENA_NEW(optimizer->program->arena, struct OptHelpers);
    return optimizer->helpers;
}

static Variables *variables_of(Optimizer *optimizer, IrContext context) {
    Variables *variables = &helpers_of(optimizer)->variables[context];
    if (!variables->object)
        variables->object = ir_object_create(optimizer->program, "operands", IR_GLOBAL, 0, (Span){0});
    return variables;
}

static void store_bytes(Variables *variables, IrBuilder *builder, Variable variable, IrValue *value, unsigned first,
                        unsigned end) {
    for (unsigned i = first; i < end; i++) {
        IrValue *byte = ir_byte(builder, value, i);
        ir_store_element(builder, variables->object, variables_offset(variables, variable, i), NULL, byte);
    }
}

/* The term's bytes are those of the variable, except for the one at `position`, which is `held` unless that is NULL. */
static IrValue *load_term(Variables *variables, IrBuilder *builder, Variable variable, Term term, unsigned position,
                          IrValue *held) {
    IrValue *bytes[4];
    for (unsigned i = 0; i < term.bytes; i++)
        bytes[i] = held && i == position
                       ? held
                       : ir_load_element(builder, 8, variables->object, variables_offset(variables, variable, i), NULL);
    if (term.bytes == 3) bytes[3] = ir_constant(builder->routine, 8, 0);
    return ir_join_bytes(builder, bytes, term.bytes == 3 ? 4 : term.bytes);
}

/* The IR body: one operation on 32 bits. */
static void describe(const Helper *helper, Variables *variables) {
    HelperKind kind = helper->kind;
    IrRoutine *routine = helper->routine;
    IrBlock *entry = routine->blocks.items[0];
    IrBuilder builder = ir_builder_before(routine, entry->last);
    while (entry->first != entry->last) ir_remove(entry->first);
    IrValue *in_a = ir_parameter(&builder, 0), *in_y = ir_parameter(&builder, 1), *result;
    IrValue *left = load_term(variables, &builder, VARIABLE_LEFT, (Term){.bytes = kind.left_bytes},
                              kind.left_bytes - 1u, in_a),
            *right = load_term(variables, &builder, VARIABLE_RIGHT, (Term){.bytes = kind.right_bytes}, 0, in_y);
    left = ir_resize(&builder, left, 32, kind.left_is_signed);
    right = ir_resize(&builder, right, 32, kind.right_is_signed);
    if (kind.operation == HELPER_MULTIPLY) {
        IrValue *product = ir_binary(&builder, IR_MUL, left, right);
        /* Even a product of one byte is stored, which tells the analyses that the variables change. */
        store_bytes(variables, &builder, VARIABLE_REST, product, 0, MAX(kind.product_bytes - 1u, 1u));
        result = ir_byte(&builder, product, kind.product_bytes - 1u);
    } else {
        bool is_signed = kind.left_is_signed || kind.right_is_signed;
        IrValue *quotient = ir_binary(&builder, is_signed ? IR_SDIV : IR_UDIV, left, right),
                *remainder = ir_binary(&builder, is_signed ? IR_SMOD : IR_UMOD, left, right);
        store_bytes(variables, &builder, VARIABLE_LEFT, quotient, 0,
                    MAX(kind.left_bytes, helper->needs.quotient_bytes));
        store_bytes(variables, &builder, VARIABLE_REST, remainder, 1,
                    MAX(kind.right_bytes, helper->needs.remainder_bytes));
        result = ir_byte(&builder, remainder, 0);
    }
    ir_set_args(routine, entry->last, 1, &result);
}

static const char *name_of(Arena *arena, HelperKind kind) {
    if (kind.operation == HELPER_DIVIDE_DIGIT) return "divide_digit";
    const char *name = string_format(arena, "%s_%s%u_by_%s%u", kind.operation == HELPER_DIVIDE ? "divide" : "multiply",
                                     kind.left_is_signed ? "signed_" : "", 8u * kind.left_bytes,
                                     kind.right_is_signed ? "signed_" : "", 8u * kind.right_bytes);
    return kind.product_bytes ? string_format(arena, "%s_to_%u", name, 8u * kind.product_bytes) : name;
}

static Helper *find(const Optimizer *optimizer, const IrRoutine *caller, HelperKind kind) {
    if (optimizer->helpers)
        ARRAY_FOR (each, &optimizer->helpers->routines) {
            HelperKind other = (*each)->kind;
            if ((*each)->routine->context == caller->context && other.operation == kind.operation &&
                other.left_bytes == kind.left_bytes && other.right_bytes == kind.right_bytes &&
                other.product_bytes == kind.product_bytes && other.left_is_signed == kind.left_is_signed &&
                other.right_is_signed == kind.right_is_signed)
                return *each;
        }
    return NULL;
}

static Helper *create(Optimizer *optimizer, const IrRoutine *caller, uint32_t origin, HelperKind kind) {
    IrProgram *program = optimizer->program;
    Helper *helper = ARENA_NEW(program->arena, Helper);
    IrRoutine *routine = ir_routine_create(program, name_of(program->arena, kind), program->origins.items[origin].span);
    *helper = (Helper){.kind = kind, .routine = routine};
    routine->context = caller->context;
    for (unsigned i = 0; kind.operation != HELPER_DIVIDE_DIGIT && i < 3; i++)
        ARRAY_PUSH(program->arena, i ? &routine->parameters : &routine->results, 8);
    IrBuilder builder = ir_builder(routine);
    ir_emit(&builder, IR_RETURN, 0, 0, NULL);
    ARRAY_PUSH(program->arena, &helpers_of(optimizer)->routines, helper);
    return helper;
}

/* Writes the helper, or writes it again if it has to do more than before. */
static IrRoutine *require(Optimizer *optimizer, const IrRoutine *caller, uint32_t origin, HelperKind kind,
                          HelperNeeds needs) {
    Helper *helper = find(optimizer, caller, kind);
    if (!helper) helper = create(optimizer, caller, origin, kind);
    HelperNeeds old = helper->needs;
    helper->needs =
        (HelperNeeds){old.is_fast || needs.is_fast, old.has_large_divisor || needs.has_large_divisor,
                      MAX(old.quotient_bytes, needs.quotient_bytes), MAX(old.remainder_bytes, needs.remainder_bytes)};
    if (helper->routine->native && !memcmp(&old, &helper->needs, sizeof old)) return helper->routine;
    Variables *variables = variables_of(optimizer, caller->context);
    if (kind.operation != HELPER_DIVIDE_DIGIT) describe(helper, variables);
    HelperWriter writer = {optimizer, native_begin(helper->routine, variables), kind, helper->needs};
    (kind.left_is_signed || kind.right_is_signed ? helper_write_signed
     : kind.operation == HELPER_MULTIPLY         ? helper_write_product
                                                 : helper_write_division)(&writer);
    return helper->routine;
}

void helper_call(HelperWriter *writer, Mnemonic mnemonic, HelperKind kind) {
    HelperNeeds needs = {.is_fast = writer->needs.is_fast, .has_large_divisor = writer->needs.has_large_divisor};
    native_call(&writer->code, mnemonic,
                require(writer->optimizer, writer->code.routine, writer->code.origin, kind, needs));
}

static HelperKind kind_of(HelperOperation operation, Term left, Term right, unsigned product_bytes) {
    return (HelperKind){operation,      (uint8_t)left.bytes, (uint8_t)right.bytes, (uint8_t)product_bytes,
                        left.is_signed, right.is_signed};
}

static bool is_fast(const Helper *helper) { return helper && helper->needs.is_fast; }

bool helpers_have_fast_product(const Optimizer *optimizer, const IrRoutine *caller, Term left, Term right,
                               unsigned bytes) {
    left.is_signed = right.is_signed = false;
    return is_fast(find(optimizer, caller, kind_of(HELPER_MULTIPLY, left, right, bytes)));
}

bool helpers_have_fast_division(const Optimizer *optimizer, const IrRoutine *caller, Term dividend, Term divisor) {
    dividend.is_signed = divisor.is_signed = false;
    return is_fast(find(optimizer, caller, kind_of(HELPER_DIVIDE, dividend, divisor, 0)));
}

/* Returns what comes back in A. */
static IrValue *call(Optimizer *optimizer, IrBuilder *builder, Term left, Term right, HelperKind kind,
                     HelperNeeds needs) {
    IrRoutine *helper = require(optimizer, builder->routine, builder->origin, kind, needs);
    Variables *variables = variables_of(optimizer, builder->routine->context);
    store_bytes(variables, builder, VARIABLE_RIGHT, right.value, 1, right.bytes);
    store_bytes(variables, builder, VARIABLE_LEFT, left.value, 0, left.bytes - 1);
    IrValue *in_a = ir_byte(builder, left.value, left.bytes - 1), *in_y = ir_byte(builder, right.value, 0);
    return ir_call(builder, helper, (IrValue *[]){in_a, in_y});
}

IrValue *helpers_multiply(Optimizer *optimizer, IrBuilder *builder, Term left, Term right, unsigned bytes,
                          bool is_fast) {
    IrValue *top = call(optimizer, builder, left, right, kind_of(HELPER_MULTIPLY, left, right, bytes),
                        (HelperNeeds){.is_fast = is_fast});
    IrValue *product = load_term(variables_of(optimizer, builder->routine->context), builder, VARIABLE_REST,
                                 (Term){.bytes = bytes}, bytes - 1, top);
    return ir_resize(builder, product, left.value->width, false);
}

void helpers_divide(Optimizer *optimizer, IrBuilder *builder, Division *division) {
    Term *quotient = &division->quotient, *remainder = &division->remainder;
    HelperKind kind = kind_of(HELPER_DIVIDE, division->dividend, division->divisor, 0);
    bool is_signed = kind.left_is_signed || kind.right_is_signed;
    IrValue *low =
        call(optimizer, builder, division->dividend, division->divisor, kind,
             (HelperNeeds){division->is_fast, division->has_large_divisor, (uint8_t)(is_signed ? quotient->bytes : 0),
                           (uint8_t)(is_signed ? remainder->bytes : 0)});
    Variables *variables = variables_of(optimizer, builder->routine->context);
    unsigned width = division->dividend.value->width;
    if (quotient->bytes)
        quotient->value = ir_resize(builder, load_term(variables, builder, VARIABLE_LEFT, *quotient, 0, NULL), width,
                                    quotient->is_signed);
    if (remainder->bytes)
        remainder->value = ir_resize(builder, load_term(variables, builder, VARIABLE_REST, *remainder, 0, low), width,
                                     remainder->is_signed);
}

IrObject *helpers_find_table(const Optimizer *optimizer, Bytes bytes) {
    if (optimizer->helpers)
        ARRAY_FOR (table, &optimizer->helpers->tables)
            if ((*table)->size >= bytes.size && !memcmp((*table)->data, bytes.data, bytes.size)) return *table;
    return NULL;
}

IrObject *helpers_table(Optimizer *optimizer, const char *name, Bytes bytes) {
    IrProgram *program = optimizer->program;
    IrObject *table = helpers_find_table(optimizer, bytes);
    if (table) return table;
    table = ir_table_create(program, name, arena_copy(program->arena, bytes.data, bytes.size, 1), (uint32_t)bytes.size,
                            (Span){0});
    table->is_laid_out = true;
    ARRAY_PUSH(program->arena, &helpers_of(optimizer)->tables, table);
    return table;
}
