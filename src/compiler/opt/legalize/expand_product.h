/* A multiplication becomes shifts and additions, reads of tables of squares, or a call. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

/* An operation that the 6502 lacks, with what was known before any was expanded. */
typedef struct {
    IrValue *value;
    Fact left, right;
    float frequency;
    float later_products; /* How often this and the later ones multiply: they will share the tables. */
    IrValue *call;        /* Of the division helper, once there is one. */
} Job;

/* Between factors of one size, `prefers_left` tells which to put in the pointers to the tables. */
IrValue *expand_product(Optimizer *optimizer, IrBuilder *builder, const Job *job, bool prefers_left);
