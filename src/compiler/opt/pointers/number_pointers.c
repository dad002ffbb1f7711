/* A pointer that always leads into one object becomes the number of an element: a byte, which an index register takes.
 *
 *     procedure Fall(var A: TActor) ... A.VY ...              procedure Fall(N: byte) ... Actors[N].VY ...
 *     Fall(Actors[I])                                  ->     Fall(I)
 *
 * That serves `var` and `const` parameters, and the links of lists too. No address of the array is then left, so it can
 * be split into planes and its fields narrowed. Each holder keeps the number, and its users get the address made again,
 * which opt_simplify turns into direct accesses. So the program sees the same addresses as before, other than nil. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/storage.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/pointers/pools.h"

enum { STRAY_STEPS = 2, MOST_PLANES = 64 };
/* An index spares loading Y for each field. In an array of bytes, though, it has to be added to each subscript. */
static const float FIELD_SAVES_CYCLES = 3, SUBSCRIPT_COSTS_CYCLES = 6;

static PointerNumbering numbering_of(const Pools *pools, const PointerClass *class) {
    const Pool *pool = pools->of_objects[class->targets.items[0].object->id];
    Grid grid = pools_grid_of(pools, class);
    if (!grid.stride) return (PointerNumbering){grid, 1, class->may_be_nil};
    Range extent = {INT64_MAX, 0};
    ARRAY_FOR (target, &class->targets) {
        int64_t start = pools->offsets[target->object->id];
        extent = range_hull(extent, (Range){start + target->extent.low, start + target->extent.high});
    }
    if (class->may_stray) extent = (Range){0, pool->size - 1};
    grid.offset = (int32_t)(extent.low + floor_modulo(grid.offset - extent.low, grid.stride));
    return (PointerNumbering){grid, (uint32_t)(MAX(extent.high - grid.offset, 0) / grid.stride + 1),
                              (class->may_stray ? STRAY_STEPS : 0u) + class->may_be_nil};
}

static bool is_one_address(const PointerClass *class) {
    return class->targets.count == 1 && !class->targets.items[0].grid.stride;
}

static bool may_point_to(const PointerClass *class, const IrObject *object, bool pools_all) {
    if (object->storage == IR_LOCAL && object->owner->is_recursive) return false;
    /* A local or a scalar may yet become a plain value, once the routine that it is passed to is inlined. */
    bool is_record_for_good = object->storage == IR_GLOBAL && object->size > sizeof(uint32_t);
    return is_one_address(class) ||
           (object->storage != IR_HARDWARE && !object->own_bank &&
            (class->targets.count == 1 || (pools_can_take(object) && (pools_all || is_record_for_good))));
}

static bool suits(const Pools *pools, const PointerClass *class) {
    const Pool *pool = pools->of_objects[class->targets.items[0].object->id];
    PointerNumbering numbering = numbering_of(pools, class);
    if (is_one_address(class)) return true;
    bool can_split = !pool->is_exposed && pool->stride <= MOST_PLANES && pool->size <= 256 * pool->stride;
    return pool_is_possible(pool) && (pool->size <= 256 || can_split || pool->members.count == 1) &&
           numbering.first + numbering.count + (class->may_stray ? STRAY_STEPS : 0u) <= 256;
}

static bool mixes_records(const Pools *pools, const PointerClass *class) {
    const Pool *pool = pools->of_objects[class->targets.items[0].object->id];
    ARRAY_FOR (target, &class->targets)
        if (class->targets.count > 1 && target->grid.stride > pool->stride) return true;
    return false;
}

/* Inlining, or a copy of the routine for each array, may yet do without such a pool. */
static bool must_wait(Optimizer *optimizer, const Pools *pools, const PointerClass *class) {
    bool waits = !optimizer->may_mix_records && mixes_records(pools, class);
    optimizer->has_put_off_pool |= waits;
    return waits;
}

/* An array of bytes that is only one field of a record does not count: the other fields have more to gain. */
static bool is_subscript_of_whole(const IrValue *term, const PointerClass *class) {
    if (term->op != IR_STRIDE) return true;
    uint32_t count = term->args[2]->constant, element = class->targets.count ? class->targets.items[0].grid.stride : 0;
    return ir_is(term->args[1], 1) && (!count || count >= element);
}

static void weigh_access(const PointerUse *access) {
    const Linear *distance = &access->sum.distance;
    const IrValue *user = access->user;
    bool has_subscript = !ir_is_access(user) && !(user->layout && user->layout->period > 1);
    for (unsigned i = 0; i < distance->term_count; i++)
        has_subscript |= is_subscript_of_whole(distance->terms[i].value, pointer_class_root(access->from));
    float bytes = (float)(ir_is_access(user) ? ir_access_bytes(user) : user->constant);
    pointer_class_root(access->from)->gain += access->routine->frequency * user->block->frequency * bytes *
                                              (has_subscript ? -SUBSCRIPT_COSTS_CYCLES : FIELD_SAVES_CYCLES);
}

static bool is_known_root(PointerClass *class) { return !class->parent && pointer_class_is_known(class); }

/* Gives up the classes that cannot be numbered or would be slower, and returns the plan for the rest. */
static Pools choose(Optimizer *optimizer, PointerClasses *classes, bool pools_all, Arena *arena) {
    ARRAY_FOR (access, &classes->accesses)
        if (access->from) weigh_access(access);
    ARRAY_FOR (class, &classes->classes)
        ARRAY_FOR (target, &(*class)->targets)
            (*class)->is_lost |=
                !may_point_to(*class, target->object, pools_all) || ((*class)->gain < 0 && !is_one_address(*class));
    for (;;) {
        pointer_classes_settle(classes);
        Pools pools = pools_plan(optimizer->program, classes, arena);
        /* Those that join variables go first, since the others may do without the pool. */
        bool has_lost = false;
        for (uint32_t least_targets = 2; least_targets && !has_lost; least_targets--)
            ARRAY_FOR (class, &classes->classes)
                if (is_known_root(*class) && (*class)->targets.count >= least_targets &&
                    (!suits(&pools, *class) || must_wait(optimizer, &pools, *class)))
                    has_lost = (*class)->is_lost = true;
        if (!has_lost) return pools;
    }
}

static PointerClass *known_class(PointerClass *class) {
    return pointer_class_is_known(class) ? pointer_class_root(class) : NULL;
}

static IrValue *scaled(IrBuilder *builder, IrValue *value, int64_t factor) {
    return ir_binary_constant(builder, IR_MUL, ir_resize(builder, value, 8, false), (uint32_t)factor);
}

/* What has taken a holder's place. */
typedef struct {
    IrValue *holder, *number;
} Successor;

static IrValue *number_for(const Pools *pools, const Successor *successors, const PointerUse *flow,
                           IrBuilder *builder) {
    const PointerSum *sum = &flow->sum;
    PointerClass *into = pointer_class_root(flow->into), *from = flow->from ? pointer_class_root(flow->from) : NULL;
    PointerNumbering own = into->numbering;
    if (ir_is_constant(sum->base)) return ir_constant(builder->routine, 8, 0);
    IrValue *base = from ? successors[sum->base->id].number : NULL;
    if (from == into && !sum->distance.term_count && !sum->distance.constant) return base;
    if (!own.grid.stride) return ir_constant(builder->routine, 8, own.first);
    int64_t stride = own.grid.stride,
            start = from ? from->numbering.grid.offset - (int64_t)from->numbering.first * from->numbering.grid.stride
                         : (int64_t)pools->offsets[sum->base->object->id] + sum->base->offset;
    IrValue *number =
        from ? scaled(builder, base, from->numbering.grid.stride / stride) : ir_constant(builder->routine, 8, 0);
    for (unsigned i = 0; i < sum->distance.term_count; i++) {
        LinearTerm term = sum->distance.terms[i];
        IrValue *value = ir_resolved(term.value);
        bool is_stride = value->op == IR_STRIDE;
        number = ir_binary(builder, term.factor < 0 ? IR_SUB : IR_ADD, number,
                           scaled(builder, is_stride ? value->args[0] : value,
                                  abs(term.factor) * (is_stride ? value->args[1]->constant / stride : 1)));
    }
    return ir_binary_constant(builder, IR_ADD, number,
                              (uint32_t)((start + sum->distance.constant - own.grid.offset) / stride + own.first));
}

static Successor hold_number(const Pools *pools, const PointerClass *class, IrRoutine *routine, IrValue *holder) {
    IrValue *held = ir_value_clone(routine, holder);
    held->width = holder->op == IR_LOAD ? 16 : 8;
    held->span = 0;
    if (holder->op == IR_PHI) held->object = NULL;
    ir_insert(holder->block, holder, held);
    IrBuilder builder = ir_builder_before(routine, ir_after(holder));
    PointerNumbering numbering = class->numbering;
    IrObject *object = pools->of_objects[class->targets.items[0].object->id]->object;
    IrValue *number = ir_resize(&builder, held, 8, false),
            *address = ir_address(routine, object, numbering.grid.offset);
    if (object->storage == IR_LOCAL) object->is_captured = true;
    if (numbering.grid.stride)
        address =
            ir_element(&builder, address,
                       ir_binary_constant(&builder, IR_SUB, ir_resize(&builder, number, 16, false), numbering.first),
                       numbering.grid.stride, class->may_stray ? 0 : numbering.count);
    ir_replace(holder, address);
    return (Successor){held, number};
}

static void pass_number(const Pools *pools, const Successor *successors, const PointerUse *flow) {
    IrValue *user = flow->user->op == IR_PHI ? successors[flow->user->id].holder : flow->user;
    IrBuilder builder = ir_builder_before(
        flow->routine, user->op == IR_PHI ? user->block->predecessors.items[flow->position]->last : user);
    IrValue *number = number_for(pools, successors, flow, &builder);
    user->args[flow->position] = user->op == IR_STORE ? ir_resize(&builder, number, 16, false) : number;
}

static void record_cells(IrProgram *program, const PointerClasses *classes, const Pools *pools) {
    ARRAY_FOR (object, &program->objects)
        ARRAY_FOR (cell, &classes->cells[(*object)->id]) {
            const PointerClass *class = known_class(cell->class);
            if (!class) continue;
            PointerNumbering numbering = class->numbering;
            IrObject *target = class->targets.items[0].object;
            uint32_t period = cell->grid.stride;
            ARRAY_PUSH(
                program->arena, &ir_storage_changes(program, *object)->pointers,
                (IrNumberedPointers){(uint32_t)(period ? floor_modulo(cell->grid.offset, period) : cell->grid.offset),
                                     period, target,
                                     numbering.grid.offset - (int32_t)(numbering.first * numbering.grid.stride) -
                                         (int32_t)pools->offsets[target->id],
                                     numbering.grid.stride, class->may_be_nil});
        }
}

static void narrow_widths(IrWidths *widths, PointerClass **classes) {
    for (uint32_t i = 0; i < widths->count; i++)
        if (known_class(classes[i])) widths->items[i] = 8;
}

static void number_pointers(Optimizer *optimizer, bool pools_all, Arena scratch) {
    IrProgram *program = optimizer->program;
    PointerClasses classes = pointer_classes_find(program, &scratch);
    Pools pools = choose(optimizer, &classes, pools_all, &scratch);
    ARRAY_FOR (class, &classes.classes)
        if (is_known_root(*class)) (*class)->numbering = numbering_of(&pools, *class);
    record_cells(program, &classes, &pools);
    pools_make(program, &pools);
    Successor **successors = ARENA_ARRAY(&scratch, Successor *, program->routine_count);
    IR_FOR_ROUTINES (routine, program) {
        uint32_t count = classes.value_counts[routine->id];
        successors[routine->id] = ARENA_ARRAY(&scratch, Successor, count);
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block) {
                const PointerClass *class = value->width == 16 && value->id < count
                                                ? known_class(classes.of_values[routine->id][value->id])
                                                : NULL;
                if (class) successors[routine->id][value->id] = hold_number(&pools, class, routine, value);
            }
    }
    ARRAY_FOR (flow, &classes.flows)
        if (known_class(flow->into)) pass_number(&pools, successors[flow->routine->id], flow);
    IR_FOR_ROUTINES (routine, program) {
        narrow_widths(&routine->parameters, classes.of_parameters[routine->id]);
        narrow_widths(&routine->results, classes.of_results[routine->id]);
        ir_resolve_all(routine);
    }
}

void opt_number_pointers(Optimizer *optimizer, Arena scratch) { number_pointers(optimizer, false, scratch); }
void opt_pool_pointers(Optimizer *optimizer, Arena scratch) { number_pointers(optimizer, true, scratch); }
