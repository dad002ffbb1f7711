/* Large blocks of memory, straight from the system. */
#pragma once

#include <stddef.h>

/* The size of a huge page. Blocks that are a multiple of it are the fastest to touch for the first time. */
enum { PLATFORM_BLOCK_BYTES = 2 << 20 };

/* NULL if the system has no more. The content is undefined. */
void *platform_take_block(size_t bytes);
void platform_give_back_block(void *block, size_t bytes);
