/* Bounds for what a loop adds up, from how many trips it can make. Only facts.c uses it. */
#pragma once

#include "compiler/opt/facts/facts.h"

typedef struct {
    const Facts *facts;
    struct LoopNote *loops; /* By the order of a loop's header. */
    struct DriftNote *notes;
    uint32_t age; /* Notes of another age are out of date. */
    uint32_t steps_left;
} Drifts;

/* The facts must already be true, and may get better meanwhile. Its time is in proportion to the routine. */
Drifts drifts_create(const Facts *facts, const IrRoutine *routine, Arena *arena);
/* After the facts have got better. */
static inline void drifts_forget(Drifts *drifts) { drifts->age++; }
/* For a phi at the top of a loop. */
Fact drift_bound(Drifts *drifts, const IrValue *phi);
