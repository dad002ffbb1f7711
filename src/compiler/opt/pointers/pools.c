/* The parts that a pointer leads to are lined up, so that they lie a whole number of elements apart:
 *
 *     Move(Hero);  Move(Walkers[I].Body)          Hero becomes the Body of one more element of Walkers
 *
 * Nothing depends on where one variable lies in relation to another, so any such layout is right. */
#include "compiler/opt/pointers/pools.h"

#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/storage.h"

/* Locals no longer share their RAM once they are in a pool with other routines' variables. */
enum { MOST_LOCAL_BYTES = 48, MOST_WASTED_BYTES = 24, LARGEST_ROM_POOL_BYTES = 256 };
#define NOT_PLACED UINT32_MAX

static Pool *pool_of(const Pools *pools, IrObject *object, Arena *arena) {
    Pool **pool = &pools->of_objects[object->id];
    if (*pool) return *pool;
    *pool = ARENA_NEW(arena, Pool);
    ARRAY_PUSH(arena, &(*pool)->members, object);
    pools->offsets[object->id] = NOT_PLACED;
    return *pool;
}

static void gather_targets(const Pools *pools, const PointerClass *class, Arena *arena) {
    Pool *pool = pool_of(pools, class->targets.items[0].object, arena);
    ARRAY_FOR (target, &class->targets) {
        Pool *other = pool_of(pools, target->object, arena);
        pool->stride =
            greatest_common_divisor(pool->stride, greatest_common_divisor(other->stride, target->grid.stride));
        if (other == pool) continue;
        ARRAY_FOR (member, &other->members) {
            ARRAY_PUSH(arena, &pool->members, *member);
            pools->of_objects[(*member)->id] = pool;
        }
    }
}

static void place_targets(const Pools *pools, const PointerClass *class) {
    const PointerTarget *anchor = class->targets.items;
    Pool *pool = pools->of_objects[anchor->object->id];
    /* With no array among them, each variable becomes one element. */
    if (!pool->stride && pool->members.count > 1)
        ARRAY_FOR (member, &pool->members) pool->stride = MAX(pool->stride, (*member)->size);
    ARRAY_FOR (target, &class->targets)
        if (pools->offsets[target->object->id] != NOT_PLACED) anchor = target;
    ARRAY_FOR (target, &class->targets) {
        uint32_t *offset = &pools->offsets[target->object->id];
        if (*offset != NOT_PLACED) continue;
        int64_t wanted = target == anchor
                             ? 0
                             : (int64_t)pools->offsets[anchor->object->id] + anchor->grid.offset - target->grid.offset;
        *offset = pool->size + (uint32_t)floor_modulo(wanted - pool->size, MAX(pool->stride, 1u));
        pool->size = *offset + target->object->size;
    }
}

Grid pools_grid_of(const Pools *pools, const PointerClass *class) {
    Grid all = {0};
    ARRAY_FOR (target, &class->targets) {
        Grid grid = {(int32_t)pools->offsets[target->object->id] + target->grid.offset, target->grid.stride};
        all = target == class->targets.items ? grid : grid_covering(all, grid);
    }
    if (all.stride) all.offset = (int32_t)floor_modulo(all.offset, all.stride);
    return all;
}

static bool is_known_root(PointerClass *class) { return !class->parent && pointer_class_is_known(class); }

Pools pools_plan(const IrProgram *program, const PointerClasses *classes, Arena *arena) {
    Pools pools = {ARENA_ARRAY(arena, Pool *, program->object_count),
                   ARENA_ARRAY(arena, uint32_t, program->object_count), program->object_count};
    ARRAY_FOR (class, &classes->classes)
        if (is_known_root(*class)) gather_targets(&pools, *class, arena);
    ARRAY_FOR (access, &classes->accesses) {
        PointerTarget room;
        PointerTargets targets = pointer_base_targets(access, &room);
        ARRAY_FOR (target, &targets) {
            Pool *pool = pools.of_objects[target->object->id];
            if (pool)
                pool->stride = greatest_common_divisor(pool->stride, pointer_grid_after(access, target->grid).stride);
        }
    }
    ARRAY_FOR (class, &classes->classes)
        if (is_known_root(*class) && (*class)->targets.count > 1) place_targets(&pools, *class);
    ARRAY_FOR (each, &classes->classes) {
        if (!is_known_root(*each)) continue;
        place_targets(&pools, *each);
        Pool *pool = pools.of_objects[(*each)->targets.items[0].object->id];
        ARRAY_FOR (target, &(*each)->targets) pool->is_exposed |= classes->is_exposed[target->object->id];
    }
    ARRAY_FOR (class, &classes->classes) {
        if (!is_known_root(*class)) continue;
        Pool *pool = pools.of_objects[(*class)->targets.items[0].object->id];
        pool->stride = greatest_common_divisor(pool->stride, pools_grid_of(&pools, *class).stride);
    }
    return pools;
}

bool pools_can_take(const IrObject *object) {
    /* Tests and emulators read a plain global number as bytes that follow each other. */
    bool is_read_whole = object->is_observed && object->is_number && object->size > 1;
    return !is_read_whole && !object->is_pinned && !object->is_exposed && !object->is_page_aligned &&
           !object->needs_zero_page && !object->own_bank && !object->relocations.count &&
           (object->storage != IR_ROM || object->data);
}

static IrRoutine *common_owner(const Pool *pool) {
    ARRAY_FOR (member, &pool->members)
        if ((*member)->owner != pool->members.items[0]->owner) return NULL;
    return pool->members.items[0]->owner;
}

bool pool_is_possible(const Pool *pool) {
    if (pool->members.count == 1) return true;
    uint32_t bytes = 0, local_bytes = 0, in_rom = 0;
    ARRAY_FOR (member, &pool->members) {
        bytes += (*member)->size;
        local_bytes += (*member)->storage == IR_LOCAL ? (*member)->size : 0;
        in_rom += (*member)->storage == IR_ROM;
    }
    return !pool->is_exposed && pool->size - bytes <= MOST_WASTED_BYTES &&
           (local_bytes <= MOST_LOCAL_BYTES || common_owner(pool)) &&
           (!in_rom || (in_rom == pool->members.count && pool->size <= LARGEST_ROM_POOL_BYTES));
}

static void make_object(IrProgram *program, const Pools *pools, Pool *pool) {
    IrObject *first = pool->object = pool->members.items[0];
    if (pool->members.count == 1) return;
    IrObject *object = pool->object = ir_object_create(program, string_format(program->arena, "%s_pool", first->name),
                                                       first->storage == IR_ROM ? IR_ROM
                                                       : common_owner(pool)     ? IR_LOCAL
                                                                                : IR_GLOBAL,
                                                       pool->size, first->span);
    uint8_t *data = first->storage == IR_ROM ? ARENA_ARRAY(program->arena, uint8_t, pool->size) : NULL;
    object->data = data;
    object->owner = common_owner(pool);
    object->is_captured = object->owner;
    ARRAY_FOR (each, &pool->members) {
        IrObject *member = *each;
        IrStorageChanges *changes = ir_storage_changes(program, member);
        changes->pool = object;
        changes->pool_offset = pools->offsets[member->id];
        ARRAY_PUSH(program->arena, &ir_storage_changes(program, object)->members, member);
        object->is_observed |= member->is_observed;
        if (data) memcpy(data + changes->pool_offset, member->data, member->size);
    }
}

static const IrStorageChanges *pooling_of(const IrObject *object) {
    return object && object->changes && object->changes->pool ? object->changes : NULL;
}

static void move_to_pool(IrRoutine *routine, IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *address = value->args[i];
        const IrStorageChanges *changes = address->op == IR_ADDRESS ? pooling_of(address->object) : NULL;
        if (changes)
            value->args[i] = ir_address(routine, changes->pool, (int32_t)changes->pool_offset + address->offset);
    }
    const IrStorageChanges *changes = pooling_of(value->object);
    if (!changes) return;
    value->object = changes->pool;
    value->offset += (int32_t)changes->pool_offset;
    if (!value->footprint) return;
    IrFootprint *footprint = arena_copy(routine->program->arena, value->footprint, 1, sizeof *footprint);
    footprint->first += (int32_t)changes->pool_offset;
    value->footprint = footprint;
}

void pools_make(IrProgram *program, const Pools *pools) {
    for (uint32_t id = 0; id < pools->object_count; id++)
        if (pools->of_objects[id] && !pools->of_objects[id]->object) make_object(program, pools, pools->of_objects[id]);
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next) move_to_pool(routine, value);
    uint32_t kept = 0;
    ARRAY_FOR (object, &program->objects)
        if (!pooling_of(*object)) program->objects.items[kept++] = *object;
    program->objects.count = kept;
}
