#include "base/arena.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "platform/memory.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

enum { ALIGNMENT = 8, FIRST_BLOCK_BYTES = 64 << 10 };

/* The header of a block. Its memory follows it. */
typedef struct ArenaBlock {
    _Alignas(ALIGNMENT) struct ArenaBlock *next;
    struct Chain *chain;
    size_t bytes;
} Block;

typedef struct Chain {
    Block start; /* Holds no memory, so that an arena which is never used takes none. */
    struct Chain *root, *parent, *splits, *next;
    size_t spare_bytes; /* In the root: what is left of the limit. */
} Chain;

static Arena start_chain(Chain *parent, size_t limit_bytes) {
    Chain *chain = malloc(sizeof *chain);
    if (!chain) abort();
    *chain = (Chain){.start.chain = chain, .root = parent ? parent->root : chain, parent, .spare_bytes = limit_bytes};
    if (parent) LL_PREPEND(parent->splits, chain);
    return (Arena){.block = &chain->start};
}

Arena arena_create(size_t limit_bytes) { return start_chain(NULL, limit_bytes); }

Arena arena_split(const Arena *arena) {
    Arena split = start_chain(arena->block->chain, 0);
    split.on_full = arena->on_full;
    return split;
}

static void release_blocks_after(Block *last) {
    for (Block *block; (block = last->next);) {
        last->next = block->next;
        last->chain->root->spare_bytes += block->bytes;
        ASAN_UNPOISON_MEMORY_REGION(block, block->bytes);
        platform_give_back_block(block, block->bytes);
    }
}

static void release_chain(Chain *chain);

static void release_splits(Chain *chain) {
    for (Chain *split = chain->splits, *next; split; split = next) {
        next = split->next;
        release_chain(split);
    }
}

static void release_chain(Chain *chain) {
    release_splits(chain);
    release_blocks_after(&chain->start);
    if (chain->parent) LL_DELETE(chain->parent->splits, chain);
    free(chain);
}

void arena_destroy(Arena *arena) {
    if (arena->block) release_chain(arena->block->chain);
    *arena = (Arena){0};
}

void arena_destroy_splits(const Arena *arena) { release_splits(arena->block->chain); }

size_t arena_used_bytes(const Arena *arena) {
    size_t bytes = arena->block->bytes - (size_t)(arena->block_end - arena->next);
    for (const Block *block = &arena->block->chain->start; block != arena->block; block = block->next)
        bytes += block->bytes;
    return bytes;
}

static _Noreturn void give_up(const Arena *arena) {
    if (arena->on_full) longjmp(*arena->on_full, 1);
    abort();
}

/* Takes it out of the chain. Returns NULL if none is large enough. */
static Block *take_free_block(Block *last_used, size_t bytes) {
    for (Block *before = last_used, *block; (block = before->next); before = block) {
        if (block->bytes < bytes) continue;
        before->next = block->next;
        return block;
    }
    return NULL;
}

/* The first block is small, since most splits hold little. */
static Block *take_new_block(const Arena *arena, size_t bytes) {
    Chain *chain = arena->block->chain;
    size_t *spare_bytes = &chain->root->spare_bytes;
    size_t unit = !chain->start.next && bytes <= FIRST_BLOCK_BYTES ? FIRST_BLOCK_BYTES : PLATFORM_BLOCK_BYTES;
    size_t rounded = (bytes + unit - 1) / unit * unit;
    if (rounded > *spare_bytes) release_blocks_after(arena->block);
    if (bytes > *spare_bytes) give_up(arena);
    bytes = rounded < *spare_bytes ? rounded : *spare_bytes;
    Block *block = platform_take_block(bytes);
    if (!block) give_up(arena);
    *spare_bytes -= bytes;
    *block = (Block){.chain = chain, .bytes = bytes};
    return block;
}

static __attribute__((noinline)) void move_to_next_block(Arena *arena, size_t bytes) {
    bytes += sizeof(Block);
    Block *block = take_free_block(arena->block, bytes);
    if (!block) block = take_new_block(arena, bytes);
    block->next = arena->block->next;
    arena->block->next = block;
    arena->block = block;
    arena->next = (char *)(block + 1);
    arena->block_end = (char *)block + block->bytes;
}

static void *take(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) give_up(arena);
    size_t padded = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GUARD_BYTES;
    if (padded + ALIGNMENT >= (size_t)(arena->block_end - arena->next))
        move_to_next_block(arena, padded + ALIGNMENT + 1);
    /* A type's alignment divides its size, and a few need twice the usual one: jmp_buf does on Windows. */
    if (size % (2 * ALIGNMENT) == 0) arena->next += (uintptr_t)arena->next & ALIGNMENT;
    char *memory = arena->next;
    arena->next += padded;
    ASAN_POISON_MEMORY_REGION(memory, padded);
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) { return memset(take(arena, count, size), 0, count * size); }

void *arena_copy(Arena *arena, const void *data, size_t count, size_t size) {
    void *copy = take(arena, count, size);
    return count ? memcpy(copy, data, count * size) : copy;
}
