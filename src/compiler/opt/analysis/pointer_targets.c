#include "compiler/opt/analysis/pointer_targets.h"

#include <stdlib.h>

#include "base/numbers.h"

enum { DEEPEST_SUM = 8 };
static const Grid ANYWHERE = {0, 1};

static uint32_t distance_between(Grid a, Grid b) { return (uint32_t)abs(a.offset - b.offset); }

bool grids_meet(Grid a, Grid b) {
    uint32_t period = greatest_common_divisor(a.stride, b.stride);
    return period ? distance_between(a, b) % period == 0 : a.offset == b.offset;
}

static Grid grid_sum(Grid a, Grid b) {
    return (Grid){ir_signed((uint32_t)(a.offset + b.offset), 16), greatest_common_divisor(a.stride, b.stride)};
}

static Grid grid_times(Grid grid, uint32_t factor) {
    return (Grid){ir_signed((uint32_t)grid.offset * factor, 16), (uint32_t)abs(ir_signed(grid.stride * factor, 16))};
}

static bool is_widened_byte(const IrValue *value) {
    return (value->op == IR_ZEXT || value->op == IR_SEXT) && value->args[0]->width == 8;
}

static Grid grid_of_number(const IrValue *value, unsigned depth) {
    if (ir_is_constant(value)) return (Grid){ir_signed(value->constant, 16), 0};
    if (depth == DEEPEST_SUM || !ir_has(value, IR_TRAIT_PURE)) return ANYWHERE;
    Grid left = grid_of_number(value->args[0], depth + 1);
    const IrValue *right = value->args[value->arg_count - 1];
    /* A sum of bytes may wrap. */
    bool is_wide = value->width >= 16;
    if (value->op == IR_ZEXT || value->op == IR_SEXT || (value->op == IR_TRUNC && is_wide)) return left;
    if (value->op == IR_STRIDE) return (Grid){0, value->args[1]->constant};
    if ((value->op == IR_MUL || value->op == IR_SHL) && ir_is_constant(right)) {
        uint32_t factor = value->op == IR_MUL ? right->constant : 1u << MIN(right->constant, 16u);
        /* A product that may wrap keeps only the zeros in its lowest bits. */
        bool is_exact = is_wide && is_widened_byte(value->args[0]) && factor <= 128;
        return (Grid){0, is_exact ? factor : greatest_common_divisor(factor, 256)};
    }
    if ((value->op != IR_ADD && value->op != IR_SUB) || !is_wide) return ANYWHERE;
    return grid_sum(left, grid_times(grid_of_number(right, depth + 1), value->op == IR_ADD ? 1 : UINT32_MAX));
}

bool pointer_is_high_byte(const IrValue *value) {
    while (value->op == IR_ZEXT || value->op == IR_SEXT || value->op == IR_TRUNC) value = value->args[0];
    return (value->op == IR_SHL && ir_is(value->args[1], 8)) || (value->op == IR_MUL && ir_is(value->args[1], 256));
}

const IrValue *pointer_halved_sum(const IrValue *value) {
    bool is_shift = value->op == IR_SHR || value->op == IR_SAR,
         is_quotient = value->op == IR_UDIV || value->op == IR_SDIV;
    if (!(is_shift || is_quotient) || value->width < 32 || !ir_is(value->args[1], is_shift ? 1 : 2)) return NULL;
    const IrValue *sum = value->args[0];
    if (sum->op == IR_ADD && ir_is_constant(sum->args[1])) sum = sum->args[0];
    return sum->op == IR_ADD ? sum : NULL;
}

bool pointer_passes(const IrValue *value, uint32_t argument) {
    switch (value->op) {
    case IR_PHI:
    case IR_COPY:
    case IR_ZEXT:
    case IR_SEXT:
    case IR_TRUNC: return true;
    /* A mask that rounds an address down, or takes its low byte. */
    case IR_AND:
        return !argument && value->width >= 16 && ir_is_constant(value->args[1]) &&
               (value->args[1]->constant & 0x8000 || value->args[1]->constant == 0xFF);
    case IR_ADD:
    case IR_SUB:
    case IR_XOR:
    /* A byte that is added to anything but a high byte is an index. */
    case IR_OR: return !is_widened_byte(value->args[argument]) || pointer_is_high_byte(value->args[!argument]);
    default: return !argument && pointer_halved_sum(value);
    }
}

static Grid grid_after(const IrValue *value, uint32_t argument, Grid grid) {
    if (value->op == IR_PHI || value->arg_count == 1 || is_widened_byte(value->args[argument])) return grid;
    bool is_sum = value->width >= 16 && (value->op == IR_ADD || (value->op == IR_SUB && !argument));
    return !is_sum ? ANYWHERE
                   : grid_sum(grid, grid_times(grid_of_number(value->args[!argument], 0),
                                               value->op == IR_ADD ? 1 : UINT32_MAX));
}

static void widen(PointerFlow *flow, Targets *into, Grid grid) {
    if (!into->objects.words) {
        *into = (Targets){bitset_create(flow->arena, flow->objects.count), grid};
        return;
    }
    uint32_t stride = greatest_common_divisor(greatest_common_divisor(into->grid.stride, grid.stride),
                                              distance_between(into->grid, grid));
    flow->has_changed |= stride != into->grid.stride;
    into->grid.stride = stride;
}

static bool is_empty(const Targets *targets) { return !targets || !targets->objects.words; }

static void add_all(PointerFlow *flow, Targets *into, const Targets *from, Grid grid) {
    widen(flow, into, grid);
    flow->has_changed |= bitset_union(into->objects, from->objects);
}

static void add_one(PointerFlow *flow, Targets *into, const IrObject *object, int32_t offset) {
    widen(flow, into, (Grid){offset, 0});
    flow->has_changed |= !bitset_has(into->objects, flow->numbers[object->id]);
    bitset_add(into->objects, flow->numbers[object->id]);
}

static Targets *own_targets(PointerFlow *flow, const IrRoutine *routine, const IrValue *value) {
    Targets **targets = &flow->values[routine->id][value->id];
    return *targets ? *targets : (*targets = ARENA_NEW(flow->arena, Targets));
}

const Targets *pointer_targets(const PointerFlow *flow, const IrRoutine *routine, const IrValue *value) {
    return flow->values[routine->id][value->id];
}

Reach pointer_reach_of(const PointerFlow *flow, const Targets *targets) {
    return is_empty(targets) ? (Reach){0} : (Reach){.flow = flow, .objects = targets->objects, .grid = targets->grid};
}

Reach pointer_reach(const PointerFlow *flow, const IrRoutine *routine, const IrValue *access) {
    Reach reach = access->object ? (Reach){.only = access->object, .grid = {0, ir_is_indirect(access)}}
                                 : pointer_reach_of(flow, pointer_targets(flow, routine, ir_address_args(access)[1]));
    reach.grid = grid_sum(grid_sum(reach.grid, (Grid){access->offset, 0}),
                          grid_times(grid_of_number(ir_index(access), 0), access->scale));
    return reach;
}

Reach pointer_reach_of_address(const PointerFlow *flow, const IrRoutine *routine, const IrValue *address) {
    if (address->op == IR_ADDRESS) return (Reach){.only = address->object, .grid = {address->offset, 0}};
    return pointer_reach_of(flow, pointer_targets(flow, routine, address));
}

IrObject *reach_next(Reach *reach) {
    if (reach->only) return reach->next++ ? NULL : reach->only;
    uint32_t number = bitset_next(reach->objects, reach->next);
    if (number == BITSET_END) return NULL;
    reach->next = number + 1;
    return reach->flow->objects.items[number];
}

static void follow_load(PointerFlow *flow, const IrRoutine *routine, const IrValue *load) {
    Reach reach = pointer_reach(flow, routine, load);
    for (const IrObject *object; (object = reach_next(&reach));) {
        ARRAY_FOR (relocation, &object->relocations)
            if (grids_meet(reach.grid, (Grid){(int32_t)relocation->offset, 0}))
                add_one(flow, own_targets(flow, routine, load), relocation->target, relocation->addend);
        ARRAY_FOR (held, &flow->contents[object->id])
            if (grids_meet(reach.grid, held->place))
                add_all(flow, own_targets(flow, routine, load), &held->targets, held->targets.grid);
    }
}

static Targets *content_at(PointerFlow *flow, const IrObject *object, Grid place) {
    HeldPointers *contents = &flow->contents[object->id];
    if (place.stride) place.offset = (int32_t)floor_modulo(place.offset, place.stride);
    ARRAY_FOR (held, contents)
        if (held->place.offset == place.offset && held->place.stride == place.stride) return &held->targets;
    ARRAY_PUSH(flow->arena, contents, (HeldPointer){.place = place});
    return &ARRAY_LAST(contents).targets;
}

static void follow_store(PointerFlow *flow, const IrRoutine *routine, const IrValue *store) {
    const Targets *stored = pointer_targets(flow, routine, store->args[0]);
    Reach reach = stored ? pointer_reach(flow, routine, store) : (Reach){0};
    for (const IrObject *object; (object = reach_next(&reach));)
        if (object->storage != IR_ROM) add_all(flow, content_at(flow, object, reach.grid), stored, stored->grid);
}

/* The pointers in the source may land anywhere in the destination. */
static void follow_move(PointerFlow *flow, const IrRoutine *routine, const IrValue *move) {
    Reach sources = pointer_reach_of_address(flow, routine, move->args[1]);
    for (const IrObject *from; (from = reach_next(&sources));) {
        Reach destinations = pointer_reach_of_address(flow, routine, move->args[0]);
        for (const IrObject *to;
             (from->relocations.count || flow->contents[from->id].count) && (to = reach_next(&destinations));) {
            Targets *into = content_at(flow, to, ANYWHERE);
            ARRAY_FOR (relocation, &from->relocations) add_one(flow, into, relocation->target, relocation->addend);
            ARRAY_FOR (held, &flow->contents[from->id])
                if (!is_empty(&held->targets)) add_all(flow, into, &held->targets, held->targets.grid);
        }
    }
}

static void follow_arguments(PointerFlow *flow, const IrRoutine *routine, const IrValue *value, Targets *into) {
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const Targets *from = pointer_targets(flow, routine, value->args[i]);
        if (from) add_all(flow, &into[i], from, from->grid);
    }
}

static void follow(PointerFlow *flow, const IrRoutine *routine, const IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        bool is_low_byte = arg->op == IR_ADDRESS && (arg->width > 8 || !arg->constant) && arg->object->escapes;
        if (is_low_byte && !pointer_targets(flow, routine, arg))
            add_one(flow, own_targets(flow, routine, arg), arg->object, arg->offset);
        const Targets *from = pointer_targets(flow, routine, arg);
        if (from && pointer_passes(value, i))
            add_all(flow, own_targets(flow, routine, value), from, grid_after(value, i, from->grid));
    }
    const Targets *given = value->op == IR_PARAMETER ? &flow->parameters[routine->id][value->constant]
                           : value->op == IR_RESULT  ? &flow->results[value->args[0]->callee->id][value->constant]
                                                     : NULL;
    if (!is_empty(given)) add_all(flow, own_targets(flow, routine, value), given, given->grid);
    if (value->op == IR_LOAD) follow_load(flow, routine, value);
    if (value->op == IR_STORE) follow_store(flow, routine, value);
    if (value->op == IR_MOVE) follow_move(flow, routine, value);
    if (value->op == IR_CALL) follow_arguments(flow, routine, value, flow->parameters[value->callee->id]);
    if (value->op == IR_RETURN) follow_arguments(flow, routine, value, flow->results[routine->id]);
}

PointerFlow pointer_flow_analyze(IrProgram *program, Arena *arena) {
    PointerFlow flow = {.arena = arena,
                        .numbers = ARENA_ARRAY(arena, uint32_t, program->object_count),
                        .values = ARENA_ARRAY(arena, Targets **, program->routine_count),
                        .parameters = ARENA_ARRAY(arena, Targets *, program->routine_count),
                        .results = ARENA_ARRAY(arena, Targets *, program->routine_count),
                        .contents = ARENA_ARRAY(arena, HeldPointers, program->object_count),
                        .has_changed = true};
    ARRAY_FOR (object, &program->objects) {
        flow.numbers[(*object)->id] = flow.objects.count;
        if ((*object)->escapes) ARRAY_PUSH(arena, &flow.objects, *object);
    }
    IR_FOR_ROUTINES (routine, program) {
        flow.values[routine->id] = ARENA_ARRAY(arena, Targets *, routine->value_count);
        flow.parameters[routine->id] = ARENA_ARRAY(arena, Targets, routine->parameters.count);
        flow.results[routine->id] = ARENA_ARRAY(arena, Targets, routine->results.count);
    }
    /* Arguments travel furthest with callers first, and results with callees first. */
    for (bool callers_first = true; flow.has_changed; callers_first = !callers_first) {
        flow.has_changed = false;
        for (uint32_t i = 0; i < program->routines.count; i++) {
            const IrRoutine *routine = program->routines.items[callers_first ? program->routines.count - 1 - i : i];
            IR_FOR_BLOCKS (block, routine)
                for (const IrValue *value = block->first; value; value = value->next) follow(&flow, routine, value);
        }
    }
    return flow;
}
