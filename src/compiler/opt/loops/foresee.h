/* What would fold if a loop were unrolled, found by running its trips on the values that they make known. */
#pragma once

#include "compiler/opt/analysis/induction.h"

typedef struct {
    float bytes;        /* Of all the copies. */
    float saved_cycles; /* For each call of the routine. */
    bool has_call;      /* That its copies would know no more about. */
} Foresight;

/* `notes` has room for every value, and may be used again. */
typedef struct ForeseenValue ForeseenValue;
ForeseenValue *foresee_notes(const IrRoutine *routine, Arena *arena);
Foresight foresee_unrolling(const IrLoop *loop, const Counter *counter, uint32_t trips, ForeseenValue *notes);
