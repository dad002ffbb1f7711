/* Variables that one pointer can lead to become parts of one object, so that an index can stand for the pointer. */
#pragma once

#include "compiler/opt/pointers/pointer_classes.h"

typedef struct {
    IrObjects members;
    uint32_t size, stride; /* Every variable distance within it is a multiple of the stride. */
    bool is_exposed;
    IrObject *object; /* Once it is made. A pool of one is that variable. */
} Pool;

typedef struct {
    Pool **of_objects; /* By object; NULL unless a known class points into it. */
    uint32_t *offsets; /* By object: where it lies in its pool. */
    uint32_t object_count;
} Pools;

/* A plan, for the classes that are known. */
Pools pools_plan(const IrProgram *program, const PointerClasses *classes, Arena *arena);
/* Whether the variable can become part of a larger object. */
bool pools_can_take(const IrObject *object);
bool pool_is_possible(const Pool *pool);
/* All that the class can point to, as places in its pool. */
Grid pools_grid_of(const Pools *pools, const PointerClass *class);

/* Makes the objects, and sends every access and address of a member to its pool. */
void pools_make(IrProgram *program, const Pools *pools);
