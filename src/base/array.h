/* An array that grows in an arena. A zeroed one is empty. Growing moves the items. */
#pragma once

#include "base/arena.h"

#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

typedef ARRAY(uint32_t) Ids;
typedef ARRAY(const char *) Strings;

/* Returns room for at least `needed` items, the first `count` copied and the rest zero. */
void *array_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, uint32_t needed, size_t item_size);

#define ARRAY_RESERVE(arena, array, needed)                                                                            \
    ((needed) > (array)->capacity                                                                                      \
         ? (void)((array)->items = array_grow(arena, (array)->items, (array)->count, &(array)->capacity, needed,       \
                                              sizeof *(array)->items))                                                 \
         : (void)0)

/* The item is evaluated first, so it may itself read or grow the array. */
#define ARRAY_PUSH(arena, array, ...)                                                                                  \
    do {                                                                                                               \
        __typeof__(*(array)->items) pushed_item = __VA_ARGS__;                                                         \
        ARRAY_RESERVE(arena, array, (array)->count + 1);                                                               \
        (array)->items[(array)->count++] = pushed_item;                                                                \
    } while (0)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])
#define ARRAY_POP(array) ((array)->items[--(array)->count])

/* `item` points to each element in turn. The array must not grow meanwhile. */
#define ARRAY_FOR(item, array)                                                                                         \
    for (__typeof__(*(array)->items) *item = (array)->items; item && item != (array)->items + (array)->count; item++)

/* Equal items keep their order. With the C library's sort it differs between systems, and so would the ROM. */
void sort_stably(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
