#include "base/bitset.h"

#include <string.h>

Bitset bitset_create(Arena *arena, uint32_t size) {
    uint32_t word_count = size / 64 + 1;
    return (Bitset){ARENA_ARRAY(arena, uint64_t, word_count), word_count};
}

void bitset_clear(Bitset set) { memset(set.words, 0, set.word_count * sizeof *set.words); }

bool bitset_union(Bitset into, Bitset from) {
    uint64_t added = 0;
    for (uint32_t i = 0; i < from.word_count; i++) {
        added |= from.words[i] & ~into.words[i];
        into.words[i] |= from.words[i];
    }
    return added != 0;
}

bool bitset_subtract(Bitset into, Bitset from) {
    uint64_t removed = 0;
    for (uint32_t i = 0; i < from.word_count; i++) {
        removed |= from.words[i] & into.words[i];
        into.words[i] &= ~from.words[i];
    }
    return removed != 0;
}

bool bitset_intersects(Bitset a, Bitset b) {
    for (uint32_t i = 0; i < a.word_count && i < b.word_count; i++)
        if (a.words[i] & b.words[i]) return true;
    return false;
}

uint32_t bitset_next(Bitset set, uint32_t from) {
    uint64_t mask = ~UINT64_C(0) << from % 64;
    for (uint32_t i = from / 64; i < set.word_count; i++, mask = ~UINT64_C(0))
        if (set.words[i] & mask) return i * 64 + (uint32_t)__builtin_ctzll(set.words[i] & mask);
    return BITSET_END;
}
