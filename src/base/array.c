#include "base/array.h"

#include <string.h>

void *array_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, uint32_t needed, size_t item_size) {
    *capacity = MAX(MAX(needed, 2u), *capacity * 2);
    void *grown = arena_alloc(arena, *capacity, item_size);
    if (count) memcpy(grown, items, count * item_size);
    return grown;
}
