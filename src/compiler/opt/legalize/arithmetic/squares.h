/* Products from tables of squares, which the whole program shares. Each function returns NULL if they do not pay. */
#pragma once

#include "compiler/opt/counted_loop.h"
#include "compiler/opt/legalize/arithmetic/jobs.h"

/* Of factors so small that their sum and difference lie within -127..127. The product has `width` bits. */
IrValue *squares_multiply_small(Optimizer *optimizer, IrBuilder *builder, const Job *job, unsigned width);

/* Of the terms' bytes, read without their signs. */
IrValue *squares_multiply_bytes(Optimizer *optimizer, IrBuilder *builder, const Job *job, Term narrow, Term wide);

/* Opens a fork in which the job's wide number is small, and returns its square there. */
IrValue *squares_try_small(Optimizer *optimizer, IrBuilder *builder, const Job *job, uint32_t most, Fork *fork);
