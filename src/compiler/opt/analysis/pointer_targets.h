/* Which objects each value may point into, over the whole program (Andersen's analysis, with offsets).
 * It follows an address's low byte, so a pointer may be copied, or taken apart and joined again, a byte at a time. */
#pragma once

#include "compiler/ir/ir.h"

/* The offsets `offset + k * stride`. A stride of 0 is one offset. */
typedef struct {
    int32_t offset;
    uint32_t stride;
} Grid;

bool grids_meet(Grid a, Grid b);

typedef struct {
    Bitset objects; /* By their place in PointerFlow.objects. It has no words while it is empty. */
    Grid grid;
} Targets;

typedef struct {
    Grid place;
    Targets targets;
} HeldPointer;

typedef ARRAY(HeldPointer) HeldPointers;

typedef struct {
    Arena *arena;
    IrObjects objects;               /* Those that escape. */
    uint32_t *numbers;               /* By object: its place among them. */
    Targets ***values;               /* By routine and value; NULL for none. */
    Targets **parameters, **results; /* By routine and number. */
    HeldPointers *contents;          /* By object: what the program stores there. */
    bool has_changed;
} PointerFlow;

/* Needs memory_analyze. A MOVE makes it less exact. */
PointerFlow pointer_flow_analyze(IrProgram *program, Arena *arena);
/* NULL if it is no pointer. The value must be older than the analysis. */
const Targets *pointer_targets(const PointerFlow *flow, const IrRoutine *routine, const IrValue *value);
/* Whether that argument's low byte goes into the value's. */
bool pointer_passes(const IrValue *value, uint32_t argument);
/* Whether it is some number times 256. */
bool pointer_is_high_byte(const IrValue *value);
/* In the midpoint `(A + B) div 2`, the sum. Otherwise NULL. */
const IrValue *pointer_halved_sum(const IrValue *value);

/* Where an access may begin. */
typedef struct {
    const PointerFlow *flow;
    IrObject *only;
    Bitset objects;
    uint32_t next;
    Grid grid;
} Reach;

Reach pointer_reach(const PointerFlow *flow, const IrRoutine *routine, const IrValue *access);
Reach pointer_reach_of_address(const PointerFlow *flow, const IrRoutine *routine, const IrValue *address);
/* `targets` may be NULL. */
Reach pointer_reach_of(const PointerFlow *flow, const Targets *targets);
/* Each object in turn, then NULL. */
IrObject *reach_next(Reach *reach);
