#define _DEFAULT_SOURCE  /* NOLINT(bugprone-reserved-identifier): it makes MAP_ANONYMOUS known. */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "platform/memory.h"

#include <stdint.h>
#include <sys/mman.h>

/* Touching small pages for the first time would take an eighth of a compilation. A huge page must start at a multiple
 * of its size, so more is mapped and the ends are cut off. */
void *platform_take_block(size_t bytes) {
    size_t slack = bytes % PLATFORM_BLOCK_BYTES ? 0 : PLATFORM_BLOCK_BYTES;
    char *mapping = mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    if (!slack) return mapping;
    size_t before = -(uintptr_t)mapping % PLATFORM_BLOCK_BYTES;
    if (before) munmap(mapping, before);
    munmap(mapping + before + bytes, slack - before);
#ifdef MADV_HUGEPAGE
    madvise(mapping + before, bytes, MADV_HUGEPAGE);
#endif
    return mapping + before;
}

void platform_give_back_block(void *block, size_t bytes) { munmap(block, bytes); }
