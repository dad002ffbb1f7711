/* How code that makes no system calls asks for a file. */
#pragma once

#include "base/text.h"

typedef struct {
    /* Returns 0 and the content, allocated in `arena`, or an errno value: EFBIG past `limit_bytes`. */
    int (*read)(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content);
    void *context;
} FileReader;
