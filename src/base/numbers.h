/* Integer arithmetic that C lacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}
/* The divisor is positive. */
static inline int64_t floor_modulo(int64_t number, int64_t divisor) { return (number % divisor + divisor) % divisor; }
static inline int64_t floor_divide(int64_t number, int64_t divisor) {
    return (number - floor_modulo(number, divisor)) / divisor;
}
static inline bool is_power_of_two(uint32_t number) { return number && !(number & (number - 1)); }
static inline unsigned trailing_zeros(uint32_t number) { return number ? (unsigned)__builtin_ctz(number) : 32; }
static inline unsigned bit_length(uint32_t number) { return number ? 32 - (unsigned)__builtin_clz(number) : 0; }

/* For sorting: the greater weight comes first, and between equal ones the lower rank. */
static inline int heavier_first(float first, float second, uint32_t first_rank, uint32_t second_rank) {
    return first != second ? (first < second ? 1 : -1) : (first_rank > second_rank) - (first_rank < second_rank);
}
