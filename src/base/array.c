#include "base/array.h"

#include <stdlib.h>
#include <string.h>

void *array_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, uint32_t needed, size_t item_size) {
    *capacity = MAX(MAX(needed, 2u), *capacity * 2);
    void *grown = arena_alloc(arena, *capacity, item_size);
    if (count) memcpy(grown, items, count * item_size);
    return grown;
}

/* Merge sort. `spare` has room for the first half. */
static void sort_with(char *spare, char *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    size_t left_bytes = count / 2 * size;
    char *right = items + left_bytes, *end = items + count * size;
    sort_with(spare, items, count / 2, size, compare);
    sort_with(spare, right, count - count / 2, size, compare);
    if (compare(right - size, right) <= 0) return;
    memcpy(spare, items, left_bytes);
    for (char *left = spare; left < spare + left_bytes; items += size) {
        char **next = right < end && compare(left, right) > 0 ? &right : &left;
        memcpy(items, *next, size);
        *next += size;
    }
}

void sort_stably(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *spare = malloc(count / 2 * size + 1);
    if (!spare) abort();
    sort_with(spare, items, count, size, compare);
    free(spare);
}
