/* Memory that is released all at once. Pass an Arena by value as scratch: whatever the callee
 * allocates is released when it returns. Pass a pointer to keep what is allocated.
 *
 * An Arena is only a position in a chain of blocks, which grows as needed. All that lies after a position is free, so
 * going back to an earlier copy releases what was allocated since, and its blocks serve again. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct ArenaBlock *block; /* NULL in a zeroed arena, which has no memory and needs no destroying. */
    char *next, *block_end;
    jmp_buf *on_full; /* Where to jump when it is full. If NULL, a full arena aborts. */
} Arena;

/* It takes memory only as it needs it. It is full once it and its splits would hold more than the limit. */
Arena arena_create(size_t limit_bytes);
/* A second arena, for what must come and go while the first one grows. They share the limit. It lasts until it is
 * destroyed or the first one is. */
Arena arena_split(const Arena *arena);
/* Any copy will do. Its splits go with it. */
void arena_destroy(Arena *arena);
/* After a jump to `on_full`, which may have passed over those who would have done it. */
void arena_destroy_splits(const Arena *arena);

/* Up to this position, gaps included. */
size_t arena_used_bytes(const Arena *arena);

/* Returns zeroed memory, never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define MEBIBYTES(count) ((size_t)(count) << 20)
