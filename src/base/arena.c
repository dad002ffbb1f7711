#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it makes MAP_ANONYMOUS known. */
#include "base/arena.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = 16, PAGE_BYTES = 4096 };

/* Unpoisoning writes a byte of ASan's shadow for every eight, used or not. Dropping the shadow's pages is as good. */
static void forget_poison(char *memory, size_t bytes) {
    size_t scale, offset;
    __asan_get_shadow_mapping(&scale, &offset);
    size_t edge = (size_t)PAGE_BYTES << scale < bytes ? (size_t)PAGE_BYTES << scale : bytes;
    ASAN_UNPOISON_MEMORY_REGION(memory, edge);
    ASAN_UNPOISON_MEMORY_REGION(memory + bytes - edge, edge);
    uintptr_t first = (((uintptr_t)memory + edge) >> scale) / PAGE_BYTES,
              end = (((uintptr_t)memory + bytes) >> scale) / PAGE_BYTES;
    if (first < end) madvise((void *)(offset + first * PAGE_BYTES), (end - first) * PAGE_BYTES, MADV_DONTNEED);
}
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#define forget_poison(memory, bytes) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

enum { ALIGNMENT = 8 };

/* Not from malloc: it may refuse more than the machine has, and ASan would mark every byte when it is freed. */
Arena arena_create(size_t capacity_bytes) {
    size_t bytes = sizeof(size_t) + capacity_bytes;
    size_t *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) return (Arena){0};
    /* Touching small pages for the first time takes an eighth of a compilation. */
    if (!GUARD_BYTES) madvise(mapping, bytes, MADV_HUGEPAGE);
    *mapping = bytes;
    char *start = (char *)(mapping + 1);
    return (Arena){.start = start, .next = start, .end = start + capacity_bytes};
}

void arena_destroy(Arena *arena) {
    if (arena->start) {
        size_t *mapping = (size_t *)arena->start - 1;
        forget_poison((char *)mapping, *mapping);
        munmap(mapping, *mapping);
    }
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
