/* An array whose elements are wider than a byte becomes one array for each byte of an element,
 * so that one index register reaches all of them without multiplying. */
#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { MOST_PLANES = 64 };

typedef struct {
    uint32_t stride; /* What every variable index is a multiple of. */
    bool is_fixed;   /* Something depends on its layout. */
    IrObject **planes;
} Plan;

static bool is_whole(const IrValue *address, uint32_t size) {
    return address->op == IR_ADDRESS && !address->offset && address->object->size == size;
}

static void survey(Plan *plans, const IrValue *value) {
    if (ir_is_access(value) && value->object && !ir_is_fixed(value)) {
        Plan *plan = &plans[value->object->id];
        plan->stride = greatest_common_divisor(plan->stride, value->scale);
        plan->is_fixed |= ir_is_indirect(value);
    }
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->op == IR_ADDRESS && !(value->op == IR_FILL && is_whole(value->args[i], value->constant)))
            plans[value->args[i]->object->id].is_fixed = true;
}

static void make_planes(IrProgram *program, IrObject *array, Plan *plan, Arena *scratch) {
    plan->planes = ARENA_ARRAY(scratch, IrObject *, plan->stride);
    IrObject whole = *array;
    for (uint32_t i = 0; i < plan->stride; i++) {
        uint32_t size = (whole.size - i + plan->stride - 1) / plan->stride;
        IrObject *plane = plan->planes[i] =
            i ? ir_object_create(program, string_format(program->arena, "%s_%u", whole.name, i), whole.storage, size,
                                 whole.span)
              : array;
        plane->size = size;
        plane->owner = whole.owner;
        plane->is_captured = whole.is_captured;
        plane->is_observed = whole.is_observed;
        if (!whole.data) continue;
        uint8_t *data = ARENA_ARRAY(program->arena, uint8_t, size);
        for (uint32_t at = 0; at < size; at++) data[at] = whole.data[at * plan->stride + i];
        plane->data = data;
    }
}

static void split_access(IrRoutine *routine, IrValue *access, const Plan *plan) {
    IrBuilder builder = ir_builder_before(routine, access);
    IrValue *bytes[4];
    for (unsigned i = 0; i < ir_access_bytes(access); i++) {
        int32_t offset = access->offset + (int32_t)i, element = (int32_t)floor_divide(offset, plan->stride);
        IrObject *plane = plan->planes[floor_modulo(offset, plan->stride)];
        bytes[i] = access->op == IR_LOAD ? ir_load_element(&builder, 8, plane, element, ir_index(access))
                                         : ir_store_element(&builder, plane, element, ir_index(access),
                                                            ir_byte(&builder, access->args[0], i));
        bytes[i]->scale = MAX(access->scale / plan->stride, 1u);
        bytes[i]->is_volatile = access->is_volatile;
    }
    if (access->width == 8) {
        bytes[0]->least = access->least;
        bytes[0]->span = access->span;
    }
    if (access->op == IR_LOAD)
        ir_replace(access, ir_join_bytes(&builder, bytes, ir_access_bytes(access)));
    else
        ir_remove(access);
}

static void split_fill(IrRoutine *routine, IrValue *fill, const Plan *plan) {
    for (uint32_t i = 0; i < plan->stride; i++) {
        IrValue *part = ir_value_clone(routine, fill);
        part->args[0] = ir_address(routine, plan->planes[i], 0);
        part->constant = plan->planes[i]->size;
        ir_insert(fill->block, fill, part);
    }
    ir_remove(fill);
}

void opt_split_arrays(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Plan *plans = ARENA_ARRAY(&scratch, Plan, program->object_count);
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next) survey(plans, value);
    for (uint32_t i = 0, count = program->objects.count; i < count; i++) {
        IrObject *array = program->objects.items[i];
        Plan *plan = &plans[array->id];
        bool is_free = !plan->is_fixed && !array->escapes && !array->is_pinned && !array->is_page_aligned &&
                       array->storage != IR_HARDWARE && !array->relocations.count;
        if (is_free && plan->stride > 1 && plan->stride <= MIN(array->size, (uint32_t)MOST_PLANES) &&
            array->size <= 256 * plan->stride)
            make_planes(program, array, plan, &scratch);
    }
    IR_FOR_ROUTINES (routine, program) {
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block) {
                if (ir_is_access(value) && value->object && plans[value->object->id].planes)
                    split_access(routine, value, &plans[value->object->id]);
                else if (value->op == IR_FILL && value->args[0]->op == IR_ADDRESS &&
                         plans[value->args[0]->object->id].planes)
                    split_fill(routine, value, &plans[value->args[0]->object->id]);
            }
        ir_resolve_all(routine);
    }
    ARRAY_FOR (object, &program->objects) (*object)->is_laid_out = true;
}
