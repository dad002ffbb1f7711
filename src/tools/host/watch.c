#include "tools/host/watch.h"

#include "platform/process.h"
#include "tools/host/file.h"

enum { LOOK_MS = 100 };

static uint64_t with_file(uint64_t stamps, const char *path) { return stamps * 31 + file_stamp(path); }

void watch_add(Arena *arena, Watch *watch, const char *path) {
    ARRAY_PUSH(arena, &watch->paths, string_format(arena, "%s", path));
    watch->last_seen = watch->when_read = with_file(watch->when_read, path);
}

bool watch_has_settled_change(Watch *watch) {
    uint64_t before = watch->last_seen;
    watch->last_seen = 0;
    ARRAY_FOR (path, &watch->paths) watch->last_seen = with_file(watch->last_seen, *path);
    return watch->last_seen == before && before != watch->when_read;
}

void watch_wait(Watch *watch) {
    while (!watch_has_settled_change(watch)) platform_sleep(LOOK_MS);
}
