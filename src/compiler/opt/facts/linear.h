/* A number as a constant plus multiples of other values, modulo 65536: `(Y + 1) * 10 + X` is 10 + 10 Y + X. */
#pragma once

#include "compiler/opt/facts/facts.h"

enum { LINEAR_MOST_TERMS = 6 };

typedef struct {
    IrValue *value; /* Of 16 bits or more, of which the low 16 count; or a byte, which counts as unsigned. */
    int32_t factor;
} LinearTerm;

typedef struct {
    int32_t constant;
    LinearTerm terms[LINEAR_MOST_TERMS];
    unsigned term_count;
    bool is_too_long; /* It has lost terms, and means nothing. */
} Linear;

/* Adds `value * factor`, taken apart as far as it goes. */
void linear_add(Linear *sum, IrValue *value, int32_t factor);
/* The same. It also takes apart the arithmetic on bytes that does not wrap, by the facts in that block. */
void linear_add_knowing(Linear *sum, IrValue *value, int32_t factor, const Facts *facts, const IrBlock *block);
void linear_add_whole(Linear *sum, IrValue *value, int32_t factor);

/* The greatest number that divides every factor; 0 if there is no term. */
uint32_t linear_common_factor(const Linear *sum);
