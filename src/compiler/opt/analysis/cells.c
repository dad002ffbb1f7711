#include "compiler/opt/analysis/cells.h"

#include "compiler/ir/build.h"
#include "compiler/opt/analysis/memory.h"

struct CellObject {
    const IrObject *object;
    uint32_t first_cell;
};

static struct CellObject *object_slot(const Cells *cells, const IrObject *object) {
    uint32_t at = object->id & cells->object_mask;
    while (cells->objects[at].object && cells->objects[at].object != object) at = (at + 1) & cells->object_mask;
    return &cells->objects[at];
}

static uint32_t first_cell(const Cells *cells, const IrObject *object) {
    const struct CellObject *slot = object_slot(cells, object);
    return slot->object ? slot->first_cell : NO_CELL;
}

static void add_access(Cells *cells, IrValue *access, Arena *arena) {
    uint32_t first = first_cell(cells, access->object), cell = first;
    while (cell != NO_CELL && !memory_same_place(&cells->list.items[cell].place, access))
        cell = cells->list.items[cell].next_of_object;
    if (cell == NO_CELL) {
        cell = cells->list.count;
        IrValue place = {.op = IR_LOAD,
                         .width = (uint8_t)(ir_access_bytes(access) * 8),
                         .arg_count = 1,
                         .args = arena_copy(arena, ir_address_args(access), 1, sizeof(IrValue *)),
                         .object = access->object,
                         .offset = access->offset,
                         .scale = 1,
                         .origin = access->origin,
                         .name = access->object->name};
        ARRAY_PUSH(arena, &cells->list, (Cell){.place = place, .next_of_object = first});
        struct CellObject *slot = object_slot(cells, access->object);
        *slot = (struct CellObject){access->object, cell};
        if (first == NO_CELL) ARRAY_PUSH(arena, &cells->distinct_objects, (uint32_t)(slot - cells->objects));
    }
    cells->list.items[cell].is_volatile |= access->is_volatile;
    ARRAY_PUSH(arena, &cells->list.items[cell].accesses, access);
    cells->cell_of_value[access->id] = cell + 1;
}

static bool names_cell(const IrValue *value) {
    return ir_is_access(value) && ir_is_fixed(value) &&
           (value->object->storage == IR_GLOBAL || value->object->storage == IR_LOCAL);
}

Cells cells_find(IrRoutine *routine, Arena *arena) {
    Cells cells = {.routine = routine,
                   .cell_of_value = ARENA_ARRAY(arena, uint32_t, routine->value_count),
                   .value_count = routine->value_count};
    uint32_t slots = 2;
    while (slots < 2 * MIN(routine->value_count, routine->program->object_count)) slots *= 2;
    cells.objects = ARENA_ARRAY(arena, struct CellObject, slots);
    cells.object_mask = slots - 1;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (names_cell(value)) add_access(&cells, value, arena);
    cells.live_at_return = bitset_create(arena, cells.list.count);
    for (uint32_t cell = 0; cell < cells.list.count; cell++) {
        const IrObject *object = cells.list.items[cell].place.object;
        bool ends_here = object->storage == IR_LOCAL &&
                         (!object->is_captured || (object->owner == routine && !routine->is_recursive));
        if (!ends_here) bitset_add(cells.live_at_return, cell);
    }
    return cells;
}

uint32_t cells_of(const Cells *cells, const IrValue *access) {
    return access->id < cells->value_count ? cells->cell_of_value[access->id] - 1 : NO_CELL;
}

static void add_touched(const Cells *cells, const IrValue *value, Bitset set, bool is_write) {
    if (!memory_touches(value) || (ir_is_access(value) && is_write != (value->op == IR_STORE))) return;
    if (ir_is_access(value) && value->object) {
        for (uint32_t cell = first_cell(cells, value->object); cell != NO_CELL;
             cell = cells->list.items[cell].next_of_object)
            if ((is_write ? memory_may_write : memory_may_read)(value, &cells->list.items[cell].place))
                bitset_add(set, cell);
        return;
    }
    ARRAY_FOR (at, &cells->distinct_objects) {
        const struct CellObject *slot = &cells->objects[*at];
        if (!(is_write ? memory_may_write_object : memory_may_read_object)(value, slot->object)) continue;
        for (uint32_t cell = slot->first_cell; cell != NO_CELL; cell = cells->list.items[cell].next_of_object)
            bitset_add(set, cell);
    }
}

void cells_add_reads(const Cells *cells, const IrValue *value, Bitset set) {
    if (value->op == IR_RETURN || value->op == IR_STOP)
        bitset_union(set, cells->live_at_return);
    else
        add_touched(cells, value, set, false);
}

void cells_add_writes(const Cells *cells, const IrValue *value, Bitset set) { add_touched(cells, value, set, true); }

void cells_step_back(const Cells *cells, const IrValue *value, Bitset live) {
    if (value->op != IR_STORE)
        cells_add_reads(cells, value, live);
    else if (cells_of(cells, value) != NO_CELL)
        bitset_remove(live, cells_of(cells, value));
}

Bitset *cells_live_at_ends(const Cells *cells, Arena *arena) {
    const IrBlocks *blocks = &cells->routine->blocks;
    uint32_t size = cells->list.count;
    Bitset *at_ends = ARENA_ARRAY(arena, Bitset, blocks->count);
    for (uint32_t i = 0; i < blocks->count; i++) at_ends[i] = bitset_create(arena, size);
    Arena scratch = *arena;
    Bitset *at_starts = ARENA_ARRAY(&scratch, Bitset, blocks->count),
           *killed = ARENA_ARRAY(&scratch, Bitset, blocks->count);
    for (uint32_t i = 0; i < blocks->count; i++) {
        at_starts[i] = bitset_create(&scratch, size);
        killed[i] = bitset_create(&scratch, size);
        for (const IrValue *value = blocks->items[i]->last; value; value = value->previous) {
            cells_step_back(cells, value, at_starts[i]);
            if (value->op == IR_STORE && cells_of(cells, value) != NO_CELL)
                bitset_add(killed[i], cells_of(cells, value));
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = blocks->count; i-- > 0;) {
            ARRAY_FOR (successor, &blocks->items[i]->successors)
                changed |= bitset_union(at_ends[i], at_starts[(*successor)->order]);
            for (uint32_t word = 0; word < at_ends[i].word_count; word++)
                at_starts[i].words[word] |= at_ends[i].words[word] & ~killed[i].words[word];
        }
    }
    return at_ends;
}
