/* Dividing a byte by a constant without a loop, by multiplying it by the constant's reciprocal. A third is 0.01010101
 * in binary, so `x div 3` is about x / 4 + x / 16 + x / 64 + x / 256. Horner's rule needs only A for that:
 *
 *     lsr a;  lsr a;  adc x;  ror a;  lsr a;  adc x;  ror a; …
 *
 * The planner tries each sequence on every dividend that can occur, so the one that it gives is exact. */
#pragma once

#include "compiler/ir/build.h"

typedef struct {
    unsigned first_shifts; /* Of the dividend, for the divisor's factors of two. */
    unsigned shifts;
    uint32_t additions; /* Bit N: the dividend is added before shift N. */
    /* What each addition takes as its carry. The bit that was last shifted out costs nothing, and it rounds. */
    enum { ADDS_LAST_BIT, ADDS_NOTHING, ADDS_ONE } rounding;
    unsigned bytes;
} Reciprocal;

/* The shortest sequence. The divisor is from 2 to 255. */
Reciprocal reciprocal_plan(unsigned divisor, unsigned greatest_dividend);
IrValue *reciprocal_build(IrBuilder *builder, Reciprocal plan, IrValue *dividend);
