#include "host/watch.h"

#include <sys/stat.h>
#include <time.h>

enum { LOOK_NANOSECONDS = 100 * 1000 * 1000 };

static uint64_t fingerprint(const Paths *paths) {
    uint64_t hash = 0;
    ARRAY_FOR (path, paths) {
        struct stat status;
        if (stat(*path, &status)) status = (struct stat){0};
        uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec,
                            (uint64_t)status.st_mtim.tv_nsec};
        for (size_t i = 0; i < COUNT_OF(facts); i++) hash = (hash ^ facts[i]) * UINT64_C(0x100000001B3) + 1;
    }
    return hash;
}

Watch watch_start(const Paths *paths) {
    uint64_t now = fingerprint(paths);
    return (Watch){now, now};
}

bool watch_has_settled_change(Watch *watch, const Paths *paths) {
    uint64_t before = watch->last_seen;
    watch->last_seen = fingerprint(paths);
    return watch->last_seen == before && before != watch->built;
}

void watch_wait(Watch *watch, const Paths *paths) {
    while (!watch_has_settled_change(watch, paths)) nanosleep(&(struct timespec){.tv_nsec = LOOK_NANOSECONDS}, NULL);
}
