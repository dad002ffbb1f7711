/* How code that makes no system calls asks for a file. */
#pragma once

#include "base/text.h"

/* A path whose name is such as "*.chr" reads as the names in its folder that have the extension, sorted, each ended by
 * a NUL. */
static inline bool file_name_is_pattern(const char *name) { return name[0] == '*' && name[1] == '.'; }

typedef struct {
    /* Returns 0 and the content, allocated in `arena`, or an errno value: EFBIG past `limit_bytes`. */
    int (*read)(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content);
    void *context;
} FileReader;
