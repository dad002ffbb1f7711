/* Notices when the files that something was made from are saved. A zeroed watch has no files. */
#pragma once

#include "base/array.h"

typedef struct {
    ARRAY(const char *) paths;
    uint64_t when_read, last_seen;
} Watch;

/* Call just before reading the file, so that a save during the rest of the build is not missed. Copies the path. */
void watch_add(Arena *arena, Watch *watch, const char *path);
/* True when the files differ from those that were read, and were the same at the last look: an editor may take
 * several steps to save. */
bool watch_has_settled_change(Watch *watch);
/* Blocks until then. */
void watch_wait(Watch *watch);
