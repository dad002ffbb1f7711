/* A set of small integers, of a size fixed when it is made. Copying the struct shares the bits. */
#pragma once

#include "base/arena.h"

typedef struct {
    uint64_t *words;
    uint32_t word_count;
} Bitset;

#define BITSET_END UINT32_MAX

Bitset bitset_create(Arena *arena, uint32_t size);
void bitset_clear(Bitset set);
/* These return whether `into` changed. `from` must be no larger. */
bool bitset_union(Bitset into, Bitset from);
bool bitset_subtract(Bitset into, Bitset from);
bool bitset_intersects(Bitset a, Bitset b);
/* The least member that is at least `from`, or BITSET_END. */
uint32_t bitset_next(Bitset set, uint32_t from);

static inline bool bitset_has(Bitset set, uint32_t member) {
    return member / 64 < set.word_count && (set.words[member / 64] >> member % 64 & 1);
}
static inline void bitset_add(Bitset set, uint32_t member) { set.words[member / 64] |= UINT64_C(1) << member % 64; }
static inline void bitset_remove(Bitset set, uint32_t member) {
    set.words[member / 64] &= ~(UINT64_C(1) << member % 64);
}

#define BITSET_FOR(member, set)                                                                                        \
    for (uint32_t member = bitset_next(set, 0); member != BITSET_END; member = bitset_next(set, member + 1))
