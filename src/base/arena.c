#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

enum { ALIGNMENT = 8 };

Arena arena_create(size_t capacity_bytes) {
    char *start = malloc(capacity_bytes);
    return (Arena){.start = start, .next = start, .end = start ? start + capacity_bytes : NULL};
}

void arena_destroy(Arena *arena) {
    free(arena->start);
    *arena = (Arena){0};
}

Arena arena_split(Arena *arena) {
    Arena upper = *arena;
    upper.next = arena->end = arena->next + (arena->end - arena->next) / 2 / ALIGNMENT * ALIGNMENT;
    return upper;
}

static void *take(Arena *arena, size_t count, size_t size) {
    size_t room = (size_t)(arena->end - arena->next), bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > room || room - bytes < ALIGNMENT + GUARD_BYTES) {
        if (arena->on_full) longjmp(*arena->on_full, 1);
        abort();
    }
    char *memory = arena->next;
    arena->next += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GUARD_BYTES;
    ASAN_POISON_MEMORY_REGION(memory, (size_t)(arena->next - memory));
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memory;
}

Arena arena_carve(Arena *arena, size_t bytes) {
    char *start = take(arena, 1, bytes);
    return (Arena){.start = start, .next = start, .end = start + bytes, .on_full = arena->on_full};
}

void *arena_alloc(Arena *arena, size_t count, size_t size) { return memset(take(arena, count, size), 0, count * size); }

void *arena_copy(Arena *arena, const void *data, size_t count, size_t size) {
    void *copy = take(arena, count, size);
    return count ? memcpy(copy, data, count * size) : copy;
}
