/* Real numbers for constant expressions. The C library's functions differ between systems in their last bit, which
 * could change a byte of a ROM. These use only the operations that IEEE 754 defines exactly, so they give the same
 * everywhere. Outside its domain, each gives a number that is not finite. */
#pragma once

#include <stddef.h>

#include "base/arena.h"

#define REAL_PI 3.141592653589793

/* Digits, perhaps with a point and an exponent. */
double real_parse(const char *chars, size_t length);
/* With that many decimals, and a half rounded away from zero. If `decimals` is negative, with as few as needed, from 1
 * to 6. */
const char *real_format(Arena *arena, double value, int decimals);
/* A half goes to the even neighbour. */
double real_round(double value);

double real_sin(double radians);
double real_cos(double radians);
double real_arctan(double slope);
double real_arctan2(double y, double x);
double real_exp(double exponent);
double real_ln(double value);
/* Exact for a power of two. */
double real_log2(double value);
double real_power(double base, double exponent);
