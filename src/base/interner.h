/* Numbers distinct keys of one size, such as colours or tiles, in order of first appearance, and counts each. */
#pragma once

#include "base/array.h"

enum { INTERNER_ABSENT = -1 };

/* Start with `(Interner){.arena = arena, .key_bytes = sizeof(Key)}`. The size is a multiple of 4. */
typedef struct {
    Arena *arena;
    uint32_t key_bytes;
    Ids words; /* The keys, one after another. */
    Ids uses;  /* How often each was added; `uses.count` is the number of keys. */
    uint32_t *buckets, bucket_count;
} Interner;

uint32_t interner_add(Interner *interner, const void *key);
/* The key's number, or INTERNER_ABSENT. */
int32_t interner_find(const Interner *interner, const void *key);

static inline uint32_t interner_count(const Interner *interner) { return interner->uses.count; }
/* Valid until the next key is added. */
static inline const void *interner_key(const Interner *interner, uint32_t number) {
    return interner->words.items + (size_t)number * (interner->key_bytes / sizeof(uint32_t));
}
