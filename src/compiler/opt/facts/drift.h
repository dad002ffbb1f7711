/* Bounds for what a loop adds up, from how many trips it can make. Only facts.c uses it. */
#pragma once

#include "compiler/opt/facts/facts.h"

typedef struct {
    const Facts *facts;
    uint32_t *trips; /* By the order of a loop's header: the most times that it goes round again; 0 until asked. */
    struct DriftNote *notes;
    uint32_t steps_left;
} Drifts;

/* The facts must already be true, and may get better meanwhile. Its time is in proportion to the routine. */
Drifts drifts_create(const Facts *facts, const IrRoutine *routine, Arena *arena);
/* For a phi at the top of a loop. */
Fact drift_bound(Drifts *drifts, const IrValue *phi);
