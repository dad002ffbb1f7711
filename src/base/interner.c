#include "base/interner.h"

#include <string.h>

/* Where the key is, or the empty bucket where it belongs. A bucket holds a key's number plus one. */
static uint32_t *find_bucket(const Interner *interner, const void *key) {
    uint64_t hash = 0;
    for (uint32_t at = 0; at < interner->key_bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)key + at, sizeof word);
        hash = ((hash >> 29 | hash << 35) ^ word) * 0x9E3779B97F4A7C15U;
    }
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *bucket = &interner->buckets[at & (interner->bucket_count - 1)];
        if (!*bucket || !memcmp(interner_key(interner, *bucket - 1), key, interner->key_bytes)) return bucket;
    }
}

static void grow(Interner *interner) {
    interner->bucket_count = MAX(64, interner->bucket_count * 2);
    interner->buckets = ARENA_ARRAY(interner->arena, uint32_t, interner->bucket_count);
    for (uint32_t i = 0; i < interner_count(interner); i++) *find_bucket(interner, interner_key(interner, i)) = i + 1;
}

uint32_t interner_add(Interner *interner, const void *key) {
    if (interner_count(interner) * 2 >= interner->bucket_count) grow(interner);
    uint32_t *bucket = find_bucket(interner, key);
    if (!*bucket) {
        uint32_t end = interner->words.count + interner->key_bytes / (uint32_t)sizeof(uint32_t);
        ARRAY_RESERVE(interner->arena, &interner->words, end);
        memcpy(interner->words.items + interner->words.count, key, interner->key_bytes);
        interner->words.count = end;
        ARRAY_PUSH(interner->arena, &interner->uses, 0);
        *bucket = interner_count(interner);
    }
    interner->uses.items[*bucket - 1]++;
    return *bucket - 1;
}

int32_t interner_find(const Interner *interner, const void *key) {
    return interner->bucket_count ? (int32_t)*find_bucket(interner, key) - 1 : INTERNER_ABSENT;
}
