/* Building a loop, or a fork, in the middle of existing code. */
#pragma once

#include "compiler/ir/build.h"

typedef struct {
    IrValue *counter; /* A phi, which the body may use. */
    IrBlock *top, *rest;
} CountedLoop;

/* Starts a loop whose body runs at least once. The builder, which stands before a value, moves into the body. */
CountedLoop counted_loop_open(IrBuilder *builder, IrValue *first, uint32_t most_trips);
/* Goes round again, with `next` as the counter, if the flag is set. The builder returns to where it stood. */
void counted_loop_close(IrBuilder *builder, CountedLoop loop, IrValue *next, IrValue *flag);
/* Another variable of the loop. Set its second argument after closing. */
IrValue *counted_loop_phi(IrBuilder *builder, CountedLoop loop, IrValue *first);

/* Skips what is built until fork_close if the flag is clear. */
typedef struct {
    IrBlock *rest;
} Fork;

Fork fork_open(IrBuilder *builder, IrValue *flag);
/* Returns the value that is `taken` if the flag was set, else `skipped`. */
IrValue *fork_close(IrBuilder *builder, Fork fork, IrValue *taken, IrValue *skipped);
