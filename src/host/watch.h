/* Notices when files are saved, by looking at their size, time and identity. */
#pragma once

#include "base/array.h"

typedef ARRAY(const char *) Paths;

typedef struct {
    uint64_t built, last_seen;
} Watch;

Watch watch_start(const Paths *paths);
/* True when the files differ from those at the start, and were the same at the last look: an editor may take
 * several steps to save. */
bool watch_has_settled_change(Watch *watch, const Paths *paths);
/* Blocks until then. */
void watch_wait(Watch *watch, const Paths *paths);
