/* Repeatable random numbers for the searches: the same picture always gives the same bytes. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint32_t random_below(Random *random, uint32_t limit) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random->state >> 32) * limit >> 32);
}
