/* Loop variables that change by the same amount on every trip, and the tests that end a loop by them. */
#pragma once

#include "compiler/ir/flow.h"
#include "compiler/opt/facts/facts.h"

typedef struct {
    IrValue *phi, *first, *next;
    IrValue *step; /* It does not change in the loop. */
} Induction;

/* The loop needs a preheader and a single latch. */
bool induction_of(const IrLoop *loop, IrValue *phi, Induction *induction);

/* A test, made on every trip, that goes on while `subject comparison limit` (or the reverse) holds. */
typedef struct {
    Induction induction;
    int32_t step;
    IrBlock *block, *exit;
    IrValue *limit;
    IrOp comparison;
    bool tests_next; /* The subject is the induction's next value, not its phi. */
    bool limit_is_left;
    bool is_only_exit;
    uint32_t trips; /* If they are known exactly, for this exit alone; else 0. */
} Counter;

bool counter_of(IrRoutine *routine, const IrLoop *loop, Counter *counter);
/* Whether it is a `for` loop's: the phi runs by one from `first` to `limit` and no further. */
bool counter_is_for(const Counter *counter);
/* The exact trips, also of a loop such as `for I := N to N + 3`; or 0. */
uint32_t counter_span(const Counter *counter);
/* The most trips there can be, or 0. */
uint32_t counter_bound(const Counter *counter, const IrLoop *loop, const Facts *facts);
