/* Memory that is released all at once. Pass an Arena by value as scratch: whatever the callee
 * allocates is released when it returns. Pass a pointer to keep what is allocated. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *start, *next, *end;
    jmp_buf *on_full; /* Where to jump when it is full. If NULL, a full arena aborts. */
} Arena;

/* Reserves address space; pages cost memory only once used. On failure the arena has no room. */
Arena arena_create(size_t capacity_bytes);
void arena_destroy(Arena *arena);

/* Takes the upper half of what is free as an arena of its own. Restoring `end` gives it back. */
Arena arena_split(Arena *arena);

/* Takes that many bytes for good, as an arena of their own. */
Arena arena_carve(Arena *arena, size_t bytes);

/* Returns zeroed memory, never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define MEBIBYTES(count) ((size_t)(count) << 20)
