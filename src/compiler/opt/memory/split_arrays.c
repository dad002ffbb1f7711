/* An array whose elements are wider than a byte becomes one array for each byte of an element,
 * so that one index register reaches all of them without multiplying.
 *
 *     load16 Ships, offset 2, index I, scale 5      ->      load8 Ships_2, index I   and   load8 Ships_3, index I
 *
 * Every access must name the array, with a scale that is a multiple of the number of planes. Scales are exact, so the
 * offset alone then says which plane a byte is in. */
#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/storage.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

enum { MOST_PLANES = 64 };

typedef struct {
    uint32_t stride; /* What every variable index is a multiple of. */
    bool is_fixed;   /* Something depends on its layout. */
    IrObject **planes;
    bool *is_kept; /* By plane: it holds more than the high bytes that opt_narrow_program left out. */
} Plan;

static bool is_whole(const IrValue *address, uint32_t size) {
    return address->op == IR_ADDRESS && !address->offset && address->object->size == size;
}

/* A fill of a whole array, or a move to it from a whole table, can be done a plane at a time. */
static bool starts_array(const IrValue *value) {
    if ((value->op != IR_FILL && value->op != IR_MOVE) || !is_whole(value->args[0], value->constant)) return false;
    const IrObject *table = value->args[1]->object;
    return value->op == IR_FILL || (is_whole(value->args[1], value->constant) && table->storage == IR_ROM &&
                                    table->data && !table->relocations.count);
}

static void survey(Plan *plans, const IrValue *value) {
    if (ir_is_access(value) && value->object && !ir_is_fixed(value)) {
        Plan *plan = &plans[value->object->id];
        plan->stride = greatest_common_divisor(plan->stride, value->scale);
        plan->is_fixed |= ir_is_indirect(value);
    }
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->op == IR_ADDRESS && (i || !starts_array(value)))
            plans[value->args[i]->object->id].is_fixed = true;
}

static const uint8_t *plane_of_data(Arena *arena, const uint8_t *data, uint32_t plane, uint32_t stride, uint32_t size) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size);
    for (uint32_t at = 0; at < size; at++) bytes[at] = data[at * stride + plane];
    return bytes;
}

static bool is_kept(const IrObject *array, uint32_t plane, uint32_t stride) {
    for (uint32_t at = plane; at < array->size; at += stride)
        if (ir_locate_byte(array, at).kind == IR_BYTE_STORED) return true;
    return false;
}

static void make_planes(IrProgram *program, IrObject *array, Plan *plan, Arena *scratch) {
    plan->is_kept = ARENA_ARRAY(scratch, bool, plan->stride);
    plan->planes = ARENA_ARRAY(program->arena, IrObject *, plan->stride);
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
        plane->is_exposed = whole.is_exposed;
        plan->is_kept[i] = is_kept(&whole, i, plan->stride);
        plane->is_observed = whole.is_observed && plan->is_kept[i];
        if (whole.data) plane->data = plane_of_data(program->arena, whole.data, i, plan->stride, size);
    }
    ir_storage_changes(program, array)->planes = (IrObjects){plan->planes, plan->stride, plan->stride};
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
    for (unsigned i = 0; access->op == IR_LOAD && access->span && i < ir_access_bytes(access); i++) {
        Fact shifted = fact_of_operation(IR_SAR, access->width, access->width,
                                         (Fact[]){fact_of_annotation(access), fact_exactly(8 * i, 8)});
        fact_annotate(bytes[i], access->width == 8 ? fact_of_annotation(access)
                                                   : fact_of_operation(IR_TRUNC, 8, access->width, &shifted));
    }
    if (access->op == IR_LOAD)
        ir_replace(access, ir_join_bytes(&builder, bytes, ir_access_bytes(access)));
    else
        ir_remove(access);
}

static void split_start(IrRoutine *routine, IrValue *start, const Plan *plan) {
    IrProgram *program = routine->program;
    for (uint32_t i = 0; i < plan->stride; i++) {
        if (!plan->is_kept[i]) continue;
        IrValue *part = ir_value_clone(routine, start);
        part->args[0] = ir_address(routine, plan->planes[i], 0);
        part->constant = plan->planes[i]->size;
        part->layout = NULL;
        ir_insert(start->block, start, part);
        if (start->op == IR_FILL) continue;
        const IrObject *table = start->args[1]->object;
        const uint8_t *data = plane_of_data(program->arena, table->data, i, plan->stride, part->constant);
        part->args[1] =
            ir_address(routine, ir_table_create(program, table->name, data, part->constant, table->span), 0);
    }
    ir_remove(start);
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
                bool starts = (value->op == IR_FILL || value->op == IR_MOVE) && value->args[0]->op == IR_ADDRESS;
                if (ir_is_access(value) && value->object && plans[value->object->id].planes)
                    split_access(routine, value, &plans[value->object->id]);
                else if (starts && plans[value->args[0]->object->id].planes)
                    split_start(routine, value, &plans[value->args[0]->object->id]);
            }
        ir_resolve_all(routine);
    }
    ARRAY_FOR (object, &program->objects) (*object)->is_laid_out = true;
}
