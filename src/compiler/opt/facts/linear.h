/* A number as a constant plus multiples of other values, modulo 65536: `(Y + 1) * 10 + X` is 10 + 10 Y + X. */
#pragma once

#include "compiler/ir/build.h"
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

/* These add `value * factor`. A sum of two variables is worth taking apart only so far: multiplying each costs more
 * than multiplying their sum, and the program may need the sum anyway. This one does it only to get at a constant. */
void linear_add(Linear *sum, IrValue *value, int32_t factor);
/* This takes apart every 16-bit sum that is not multiplied, and the steps on bytes that do not wrap in that block. */
void linear_add_knowing(Linear *sum, IrValue *value, const Facts *facts, const IrBlock *block);
/* Modulo 256, where all sums count and widths do not matter. */
void linear_add_low_byte(Linear *sum, IrValue *value);
void linear_add_whole(Linear *sum, IrValue *value, int32_t factor);

void linear_multiply(Linear *sum, int32_t factor);
/* Sorts the terms so that equal sums look alike, with those that the loop, which may be NULL, does not change first. */
void linear_sort(Linear *sum, const IrLoop *loop);
/* Equal but for their constants. Both must be sorted. */
bool linear_same_terms(const Linear *a, const Linear *b);
/* Of 8 or 16 bits. */
IrValue *linear_build(IrBuilder *builder, const Linear *sum, unsigned width);

/* Of a distance whose terms are strides or numbers of bytes. False if it has too many. */
bool linear_footprint(const Linear *distance, unsigned bytes, IrFootprint *footprint);

/* The greatest number that divides every factor; 0 if there is no term. */
uint32_t linear_common_factor(const Linear *sum);
