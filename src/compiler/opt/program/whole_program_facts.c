/* Carries what is known across routines: from arguments to parameters, and from all stores of a global to its loads. */
#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

enum { MOST_SHAPES = 32 };

typedef struct {
    IrValue *only; /* The constant or address that every call passes. */
    Fact fact;
    bool is_seen;
} Parameter;

/* The stores of one width to one place, or to one field of an array's elements. */
typedef struct {
    int32_t offset;
    uint32_t period, size;
    Fact fact;
} Shape;

typedef struct {
    ARRAY(Shape) shapes;
    bool is_unknown;
} Stored;

typedef struct {
    Parameter **parameters; /* By routine. */
    Stored *stored;         /* By object. */
    Arena *arena;
} Knowledge;

static void annotate(IrValue *value, Fact fact) {
    Range range = fact.as_unsigned.high - fact.as_unsigned.low <= fact.as_signed.high - fact.as_signed.low
                      ? fact.as_unsigned
                      : fact.as_signed;
    value->least = (uint32_t)range.low & ir_mask(value->width);
    value->span = (uint32_t)MAX(range.high - range.low, 1);
}

static void note_call(Knowledge *knowledge, const Facts *facts, const IrValue *call) {
    for (uint32_t i = 0; i < call->arg_count; i++) {
        Parameter *parameter = &knowledge->parameters[call->callee->id][i];
        IrValue *arg = call->args[i], *only = parameter->only;
        Fact fact = facts_at(facts, arg, call->block);
        bool is_same = only && only->op == arg->op && only->constant == arg->constant && only->object == arg->object &&
                       only->offset == arg->offset;
        parameter->only = !arg->block && (!parameter->is_seen || is_same) ? arg : NULL;
        parameter->fact = parameter->is_seen ? fact_either(parameter->fact, fact) : fact;
        parameter->is_seen = true;
    }
}

static void apply_parameters(Knowledge *knowledge, IrRoutine *routine) {
    if (routine->is_recursive) return;
    IR_FOR_VALUES (value, routine->blocks.items[0]) {
        if (value->op != IR_PARAMETER) break;
        const Parameter *parameter = &knowledge->parameters[routine->id][value->constant];
        IrValue *only = parameter->only;
        if (only && ir_is_constant(only)) {
            ir_replace(value, ir_constant(routine, only->width, only->constant));
        } else if (only && only->width == 16 && !(only->object->owner && only->object->owner->is_recursive)) {
            only->object->is_captured = only->object->storage == IR_LOCAL;
            ir_replace(value, ir_address(routine, only->object, only->offset));
        } else if (parameter->is_seen) {
            annotate(value, parameter->fact);
        }
    }
    ir_resolve_all(routine);
}

static Shape shape_of(const IrValue *access) {
    uint32_t period = ir_is_fixed(access) ? 0 : access->scale;
    return (Shape){.offset = period ? (int32_t)floor_modulo(access->offset, period) : access->offset,
                   .period = period,
                   .size = ir_access_bytes(access)};
}

static void note_store(Knowledge *knowledge, const Facts *facts, const IrValue *store) {
    Stored *stored = &knowledge->stored[store->object->id];
    Shape shape = shape_of(store);
    shape.fact = facts_at(facts, store->args[0], store->block);
    stored->is_unknown |= ir_is_indirect(store) || stored->shapes.count == MOST_SHAPES;
    ARRAY_FOR (other, &stored->shapes)
        if (other->offset == shape.offset && other->period == shape.period && other->size == shape.size) {
            other->fact = fact_either(other->fact, shape.fact);
            return;
        }
    if (!stored->is_unknown) ARRAY_PUSH(knowledge->arena, &stored->shapes, shape);
}

static void bound_load(const Knowledge *knowledge, IrValue *load) {
    const IrObject *object = load->object;
    if (!object || object->storage != IR_GLOBAL || object->escapes || object->is_pinned || ir_is_indirect(load) ||
        knowledge->stored[object->id].is_unknown)
        return;
    Shape own = shape_of(load);
    Fact fact = fact_exactly(0, load->width);
    ARRAY_FOR (store, &knowledge->stored[object->id].shapes) {
        uint32_t period = greatest_common_divisor(own.period, store->period);
        int64_t distance =
            period ? floor_modulo((int64_t)store->offset - own.offset, period) : (int64_t)store->offset - own.offset;
        if (distance == 0 && store->size == own.size && (!period || period >= own.size))
            fact = fact_either(fact, store->fact);
        else if (period ? distance < own.size || period - distance < store->size
                        : distance < own.size && -distance < store->size)
            return;
    }
    annotate(load, fact);
}

static void drop_unused_arguments(IrRoutine *routine, IrValue *call) {
    uint64_t used = 0;
    for (const IrValue *value = call->callee->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next)
        used |= UINT64_C(1) << MIN(value->constant, 63u);
    for (uint32_t i = 0; i < MIN(call->arg_count, 63u); i++)
        if (!(used >> i & 1)) call->args[i] = ir_constant(routine, call->args[i]->width, 0);
}

void opt_share_facts(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Knowledge knowledge = {ARENA_ARRAY(&scratch, Parameter *, program->routine_count),
                           ARENA_ARRAY(&scratch, Stored, program->object_count), program->arena};
    IR_FOR_ROUTINES (routine, program)
        knowledge.parameters[routine->id] = ARENA_ARRAY(&scratch, Parameter, routine->parameters.count);
    for (uint32_t i = program->routines.count; i-- > 0;) {
        IrRoutine *routine = program->routines.items[i];
        apply_parameters(&knowledge, routine);
        Arena inner = scratch;
        Facts facts = facts_analyze(routine, &inner);
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next) {
                if (value->op == IR_CALL) note_call(&knowledge, &facts, value);
                if (value->op == IR_STORE && value->object) note_store(&knowledge, &facts, value);
                const IrObject *target =
                    value->op == IR_MOVE || value->op == IR_FILL ? memory_pointee(value->args[0]) : NULL;
                if (target) knowledge.stored[target->id].is_unknown = true;
            }
    }
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next) {
                if (value->op == IR_LOAD) bound_load(&knowledge, value);
                if (value->op == IR_CALL) drop_unused_arguments(routine, value);
            }
}
