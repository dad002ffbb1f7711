#include "compiler/opt/pointers/pointer_classes.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"

enum { DEEPEST_SUM = 8, MOST_GROWTHS = 24 };

static bool gives_pointer(const IrValue *value) {
    return value->width == 16 &&
           (value->op == IR_PARAMETER || value->op == IR_PHI || value->op == IR_RESULT || value->op == IR_LOAD);
}

/* Lowering puts the pointer first, and only the address of an object ever moves to the right. */
PointerSum pointer_sum_of(IrValue *value) {
    PointerSum sum = {0};
    for (unsigned depth = 0; (value->op == IR_ADD || value->op == IR_SUB) && depth < DEEPEST_SUM; depth++) {
        bool is_right = value->op == IR_ADD && value->args[1]->op == IR_ADDRESS;
        IrValue *term = value->args[!is_right];
        (ir_is_constant(term) ? linear_add : linear_add_whole)(&sum.distance, term, value->op == IR_ADD ? 1 : -1);
        value = value->args[is_right];
    }
    bool is_nil = ir_is(value, 0) && !sum.distance.term_count && !sum.distance.constant;
    if (!sum.distance.is_too_long && (gives_pointer(value) || value->op == IR_ADDRESS || is_nil)) sum.base = value;
    return sum;
}

PointerClass *pointer_class_root(PointerClass *class) {
    while (class->parent) class = class->parent = class->parent->parent ? class->parent->parent : class->parent;
    return class;
}

bool pointer_class_is_known(PointerClass *class) {
    return class && pointer_class_root(class)->targets.count && !pointer_class_root(class)->is_lost;
}

Grid grid_covering(Grid a, Grid b) {
    return (Grid){a.offset, greatest_common_divisor(greatest_common_divisor(a.stride, b.stride),
                                                    (uint32_t)abs(a.offset - b.offset))};
}

Grid pointer_grid_after(const PointerUse *use, Grid base) {
    const Linear *distance = &use->sum.distance;
    base.offset += distance->constant;
    for (unsigned i = 0; i < distance->term_count; i++) {
        const IrValue *term = distance->terms[i].value;
        base.stride = greatest_common_divisor(base.stride, term->op == IR_STRIDE ? term->args[1]->constant : 1);
    }
    return base;
}

PointerTargets pointer_base_targets(const PointerUse *use, PointerTarget *room) {
    const IrValue *base = use->sum.base;
    if (use->from) return pointer_class_root(use->from)->targets;
    if (base && base->op == IR_ADDRESS) {
        *room = (PointerTarget){base->object, {base->offset, 0}, .extent = {base->offset, base->offset}};
    } else if (ir_is_access(use->user) && !use->into && !ir_is_indirect(use->user)) {
        *room = (PointerTarget){use->user->object, .grid = {0, ir_is_fixed(use->user) ? 0 : use->user->scale}};
    } else {
        return (PointerTargets){0};
    }
    return (PointerTargets){room, 1, 1};
}

static void raise_flag(PointerClasses *classes, bool *flag, bool is_raised) {
    classes->has_changed |= is_raised && !*flag;
    *flag |= is_raised;
}

static void add_target(PointerClasses *classes, PointerClass *class, PointerTarget target) {
    ARRAY_FOR (known, &class->targets) {
        if (known->object != target.object) continue;
        Grid grid = grid_covering(known->grid, target.grid);
        bool grows = !range_within(target.extent, known->extent.low, known->extent.high);
        classes->has_changed |= grid.stride != known->grid.stride || grows;
        known->grid = grid;
        known->extent = range_hull(known->extent, target.extent);
        if (grows && ++known->growths > MOST_GROWTHS) known->extent = (Range){0, target.object->size};
        return;
    }
    if (class->targets.count == MOST_POINTER_TARGETS) {
        raise_flag(classes, &class->is_lost, true);
        raise_flag(classes, &classes->is_exposed[target.object->id], true);
        return;
    }
    ARRAY_PUSH(classes->arena, &class->targets, target);
    classes->has_changed = true;
}

static void join(PointerClasses *classes, PointerClass *first, PointerClass *second) {
    PointerClass *kept = pointer_class_root(first), *merged = pointer_class_root(second);
    if (kept == merged) return;
    merged->parent = kept;
    ARRAY_FOR (target, &merged->targets) add_target(classes, kept, *target);
    kept->is_lost |= merged->is_lost;
    kept->may_be_nil |= merged->may_be_nil;
    kept->may_stray |= merged->may_stray;
    kept->is_exposed |= merged->is_exposed;
    classes->has_changed = true;
}

static PointerClass *class_in(PointerClasses *classes, PointerClass **slot) {
    if (!*slot) ARRAY_PUSH(classes->arena, &classes->classes, *slot = ARENA_NEW(classes->arena, PointerClass));
    return *slot;
}

static PointerClass *class_of(PointerClasses *classes, const IrRoutine *routine, const IrValue *holder) {
    PointerClass **slot = &classes->of_values[routine->id][holder->id];
    if (holder->op == IR_PARAMETER) *slot = class_in(classes, &classes->of_parameters[routine->id][holder->constant]);
    if (holder->op == IR_RESULT)
        *slot = class_in(classes, &classes->of_results[holder->args[0]->callee->id][holder->constant]);
    return class_in(classes, slot);
}

static PointerUse use_of(PointerClasses *classes, IrRoutine *routine, IrValue *user, uint32_t position) {
    PointerUse use = {routine, user, position, .sum = pointer_sum_of(user->args[position])};
    if (use.sum.base && use.sum.base->block) use.from = class_of(classes, routine, use.sum.base);
    return use;
}

static void expose(PointerClasses *classes, const IrRoutine *routine, IrValue *value, unsigned depth) {
    if (value->op == IR_ADDRESS) classes->is_exposed[value->object->id] = true;
    if (gives_pointer(value)) pointer_class_root(class_of(classes, routine, value))->is_exposed = true;
    if ((value->op == IR_ADD || value->op == IR_SUB) && depth <= DEEPEST_SUM)
        expose(classes, routine, value->args[value->op == IR_ADD && value->args[1]->op == IR_ADDRESS], depth + 1);
}

static bool stays_inside(const Linear *distance) {
    for (unsigned i = 0; i < distance->term_count; i++) {
        LinearTerm term = distance->terms[i];
        if (term.value->op != IR_STRIDE || term.factor != 1 || !term.value->args[2]->constant) return false;
    }
    return distance->constant >= 0;
}

static void add_flow(PointerClasses *classes, PointerUse use, PointerClass *into) {
    const PointerSum *sum = &use.sum;
    PointerClass *class = pointer_class_root(use.into = into);
    class->is_lost |= !sum->base;
    class->may_be_nil |= sum->base && ir_is_constant(sum->base);
    class->may_stray |= !stays_inside(&sum->distance);
    if (sum->base && sum->base->op == IR_ADDRESS)
        class->may_stray |= sum->base->offset < 0 || (uint32_t)sum->base->offset >= sum->base->object->size;
    if (use.from && !sum->distance.term_count && !sum->distance.constant) join(classes, use.from, into);
    ARRAY_PUSH(classes->arena, &classes->flows, use);
}

/* The holder that takes this argument, if any. */
static PointerClass *taker_of(PointerClasses *classes, const IrRoutine *routine, const IrValue *user,
                              uint32_t position) {
    if (user->op == IR_CALL) return class_in(classes, &classes->of_parameters[user->callee->id][position]);
    if (user->op == IR_RETURN) return class_in(classes, &classes->of_results[routine->id][position]);
    bool holds = user->op == IR_PHI || (user->op == IR_STORE && !position) ||
                 (ir_has(user, IR_TRAIT_COMPARES) && user->op != IR_SLT && user->op != IR_SGE);
    return holds ? class_of(classes, routine, user) : NULL;
}

static void note_argument(PointerClasses *classes, IrRoutine *routine, IrValue *user, uint32_t position) {
    IrValue *argument = user->args[position];
    PointerClass *into = argument->width == 16 ? taker_of(classes, routine, user, position) : NULL;
    bool is_address = argument->width == 16 && (user->op == IR_MOVE || user->op == IR_FILL ||
                                                (ir_is_access(user) && position == 1u + (user->op == IR_STORE)));
    bool is_base = argument->width == 16 && (user->op == IR_ADD || user->op == IR_SUB) &&
                   position == (user->op == IR_ADD && user->args[1]->op == IR_ADDRESS);
    if (is_base) return;
    PointerUse use = into || is_address ? use_of(classes, routine, user, position) : (PointerUse){0};
    if (!use.sum.base) expose(classes, routine, argument, 0);
    if (into) {
        add_flow(classes, use, into);
    } else if (is_address) {
        if (ir_is_access(user)) use.sum.distance.constant += user->offset;
        ARRAY_PUSH(classes->arena, &classes->accesses, use);
    }
}

static void note_value(PointerClasses *classes, IrRoutine *routine, IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++) note_argument(classes, routine, value, i);
    if (gives_pointer(value)) class_of(classes, routine, value);
    if (ir_is_access(value) && !ir_is_indirect(value))
        ARRAY_PUSH(classes->arena, &classes->accesses,
                   (PointerUse){routine, value, .sum.distance.constant = value->offset});
}

static PointerTarget target_after(const PointerUse *flow, PointerTarget base) {
    const Linear *distance = &flow->sum.distance;
    int64_t size = base.object->size, low = base.extent.low + distance->constant,
            high = base.extent.high + distance->constant;
    for (unsigned i = 0; i < distance->term_count && stays_inside(distance); i++)
        high +=
            (int64_t)distance->terms[i].value->args[1]->constant * (distance->terms[i].value->args[2]->constant - 1);
    return (PointerTarget){base.object, pointer_grid_after(flow, base.grid),
                           .extent = {MIN(MAX(low, 0), size), MAX(MIN(high, size), 0)}};
}

static void follow_flow(PointerClasses *classes, const PointerUse *flow) {
    PointerClass *into = pointer_class_root(flow->into), *from = flow->from ? pointer_class_root(flow->from) : NULL;
    PointerTarget room;
    PointerTargets targets = pointer_base_targets(flow, &room);
    for (uint32_t i = 0; i < targets.count; i++) add_target(classes, into, target_after(flow, targets.items[i]));
    bool walks = from == into && (flow->sum.distance.term_count || flow->sum.distance.constant);
    if (from) raise_flag(classes, &into->is_lost, from->is_lost);
    if (from) raise_flag(classes, &into->may_stray, from->may_stray || walks);
}

/* Whether `size` bytes from a place of the grid can include a byte of the cell, other than as the whole pointer. */
static bool cuts_cell(Grid grid, uint32_t size, Grid cell) {
    uint32_t period = greatest_common_divisor(grid.stride, cell.stride);
    int64_t gap = (int64_t)cell.offset - grid.offset;
    if (period) gap = floor_modulo(gap + 1, period) - 1;
    if (size == 2 && !gap) return false;
    return gap >= -1 && gap < size;
}

static void reach_cells(PointerClasses *classes, const PointerUse *access, PointerClass *own, PointerTarget target) {
    const IrValue *user = access->user;
    const IrObject *object = target.object;
    bool is_block = !ir_is_access(user), has_cell = false;
    struct PointerCells *cells = &classes->cells[object->id];
    ARRAY_FOR (cell, cells) {
        bool is_cut = cuts_cell(target.grid, is_block ? user->constant : ir_access_bytes(user), cell->grid),
             clears = user->op == IR_FILL && ir_is(user->args[1], 0);
        bool meets = grids_meet(target.grid, cell->grid);
        if (own && meets) join(classes, cell->class, own);
        PointerClass *class = pointer_class_root(cell->class);
        raise_flag(classes, clears ? &class->may_be_nil : &class->is_lost, is_cut || (meets && !own));
        has_cell |= meets && grid_covering(cell->grid, target.grid).stride == cell->grid.stride;
    }
    if (!own || !(own = pointer_class_root(own))->targets.count) return;
    raise_flag(classes, &own->may_be_nil, object->storage == IR_GLOBAL);
    raise_flag(classes, &own->is_lost,
               classes->is_exposed[object->id] || (object->storage != IR_GLOBAL && object->storage != IR_LOCAL));
    if (has_cell) return;
    ARRAY_PUSH(classes->arena, cells, (PointerCell){target.grid, own});
    classes->has_changed = true;
}

static void follow_access(PointerClasses *classes, const PointerUse *access) {
    PointerClass *own = ir_is_access(access->user) ? classes->of_values[access->routine->id][access->user->id] : NULL;
    PointerTarget room, copies[MOST_POINTER_TARGETS];
    PointerTargets targets = pointer_base_targets(access, &room);
    /* Joining classes can change the list. */
    for (uint32_t i = 0; i < targets.count; i++) copies[i] = targets.items[i];
    for (uint32_t i = 0; i < targets.count; i++)
        reach_cells(classes, access, own,
                    (PointerTarget){copies[i].object, .grid = pointer_grid_after(access, copies[i].grid)});
    bool is_unknown = access->from ? pointer_class_root(access->from)->is_lost : !targets.count;
    if (own) raise_flag(classes, &pointer_class_root(own)->is_lost, is_unknown);
}

void pointer_classes_settle(PointerClasses *classes) {
    do {
        classes->has_changed = false;
        ARRAY_FOR (flow, &classes->flows) follow_flow(classes, flow);
        ARRAY_FOR (access, &classes->accesses) follow_access(classes, access);
        ARRAY_FOR (each, &classes->classes) {
            PointerClass *class = *each;
            if (class->parent) continue;
            /* Nil would not survive being made into an address again. */
            raise_flag(classes, &class->is_lost, class->is_exposed && class->may_be_nil);
            ARRAY_FOR (target, &class->targets)
                raise_flag(classes, &classes->is_exposed[target->object->id], class->is_lost || class->is_exposed);
        }
    } while (classes->has_changed);
}

PointerClasses pointer_classes_find(IrProgram *program, Arena *arena) {
    PointerClasses classes = {.arena = arena,
                              .of_values = ARENA_ARRAY(arena, PointerClass **, program->routine_count),
                              .of_parameters = ARENA_ARRAY(arena, PointerClass **, program->routine_count),
                              .of_results = ARENA_ARRAY(arena, PointerClass **, program->routine_count),
                              .value_counts = ARENA_ARRAY(arena, uint32_t, program->routine_count),
                              .cells = ARENA_ARRAY(arena, struct PointerCells, program->object_count),
                              .is_exposed = ARENA_ARRAY(arena, bool, program->object_count)};
    ARRAY_FOR (object, &program->objects) {
        classes.is_exposed[(*object)->id] |=
            (*object)->is_pinned || (*object)->is_exposed || (*object)->storage == IR_HARDWARE;
        ARRAY_FOR (relocation, &(*object)->relocations) classes.is_exposed[relocation->target->id] = true;
    }
    IR_FOR_ROUTINES (routine, program) {
        classes.value_counts[routine->id] = routine->value_count;
        classes.of_values[routine->id] = ARENA_ARRAY(arena, PointerClass *, routine->value_count);
        classes.of_parameters[routine->id] = ARENA_ARRAY(arena, PointerClass *, routine->parameters.count);
        classes.of_results[routine->id] = ARENA_ARRAY(arena, PointerClass *, routine->results.count);
    }
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next) note_value(&classes, routine, value);
    pointer_classes_settle(&classes);
    /* What has no target by now holds numbers. */
    ARRAY_FOR (class, &classes.classes) (*class)->is_lost |= !(*class)->targets.count;
    pointer_classes_settle(&classes);
    return classes;
}
