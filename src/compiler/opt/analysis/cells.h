/* Cells: the places with a fixed address that one routine loads or stores, numbered for data-flow analysis. */
#pragma once

#include "compiler/ir/ir.h"

#define NO_CELL UINT32_MAX

typedef struct {
    IrValue place;     /* A load of it, in no block. */
    IrValues accesses; /* In block order. */
    uint32_t next_of_object;
    bool is_volatile;
} Cell;

typedef struct {
    IrRoutine *routine;
    ARRAY(Cell) list;
    uint32_t *cell_of_value;
    uint32_t value_count;
    struct CellObject *objects;
    uint32_t object_mask;
    Ids distinct_objects;
    Bitset live_at_return;
} Cells;

/* The flow must be current. */
Cells cells_find(IrRoutine *routine, Arena *arena);
uint32_t cells_of(const Cells *cells, const IrValue *access);
/* Add to `set` the cells that the value may read, or write. */
void cells_add_reads(const Cells *cells, const IrValue *value, Bitset set);
void cells_add_writes(const Cells *cells, const IrValue *value, Bitset set);

/* Takes `live` from after the value to before it. */
void cells_step_back(const Cells *cells, const IrValue *value, Bitset live);
/* By block order: the cells whose content may still be read at the block's end. */
Bitset *cells_live_at_ends(const Cells *cells, Arena *arena);
