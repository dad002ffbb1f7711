#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath */
#define _DARWIN_C_SOURCE  /* NOLINT(bugprone-reserved-identifier): for st_mtimespec */
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

_Static_assert(PATH_MAX <= PLATFORM_PATH_BYTES, "realpath may fill in PATH_MAX bytes");

int platform_file_facts(const char *path, FileFacts *facts) {
    struct stat status;
    if (lstat(path, &status)) return errno;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && stat(path, &status)) return errno;
    *facts = (FileFacts){.kind = S_ISREG(status.st_mode)   ? FILE_PLAIN
                                 : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                                           : FILE_SPECIAL,
                         .is_link = is_link,
                         .volume = (uint64_t)status.st_dev,
                         .number = status.st_ino,
                         .size = (uint64_t)status.st_size,
                         .modified = (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec};
    return 0;
}

FILE *platform_open(const char *path, bool for_writing) { return fopen(path, for_writing ? "wb" : "rb"); }

void platform_remove(const char *path) { remove(path); }

int platform_replace(const char *target, const char *replacement) {
    struct stat old;
    if (!stat(target, &old)) chmod(replacement, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return rename(replacement, target) ? errno : 0;
}

void platform_make_read_only(const char *path) { chmod(path, S_IRUSR | S_IRGRP | S_IROTH); }

void platform_make_folder(const char *path) { mkdir(path, 0777); }

int platform_check_folder(const char *path) { return access(path, W_OK) ? errno : 0; }

int platform_list(const char *folder, void (*found)(void *context, const char *name), void *context) {
    DIR *entries = opendir(folder);
    if (!entries) return errno;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) found(context, entry->d_name);
    closedir(entries);
    return 0;
}

bool platform_follow_links(const char *path, char *resolved) { return realpath(path, resolved); }

bool platform_working_folder(char *folder) { return getcwd(folder, PLATFORM_PATH_BYTES); }

bool platform_cache_folder(char *folder) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && *cache == '/') return snprintf(folder, PLATFORM_PATH_BYTES, "%s", cache) < PLATFORM_PATH_BYTES;
    return home && *home == '/' && snprintf(folder, PLATFORM_PATH_BYTES, "%s/.cache", home) < PLATFORM_PATH_BYTES;
}
