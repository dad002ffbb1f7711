#include "platform/memory.h"

#include <stdlib.h>

void *platform_take_block(size_t bytes) { return malloc(bytes); }

void platform_give_back_block(void *block, size_t bytes) {
    (void)bytes;
    free(block);
}
