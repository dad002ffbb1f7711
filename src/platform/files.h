/* Files and folders. Paths are UTF-8. A function that returns an int gives 0 or an errno value. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PLATFORM_PATH_BYTES = 4096 };

typedef enum { FILE_PLAIN, FILE_FOLDER, FILE_SPECIAL /* A device or a pipe. */ } FileKind;

/* Of the file that a link leads to. Two paths are one file if their volumes and numbers are equal. */
typedef struct {
    FileKind kind;
    bool is_link;
    uint64_t volume, number, size, modified;
} FileFacts;

int platform_file_facts(const char *path, FileFacts *facts);
/* As fopen, in binary. NULL sets errno. */
FILE *platform_open(const char *path, bool for_writing);
void platform_remove(const char *path);
/* In one step, so that a reader finds the old file or the new. The target's permissions stay. */
int platform_replace(const char *target, const char *replacement);
void platform_make_read_only(const char *path);

void platform_make_folder(const char *path);
/* Whether files can be made in it. */
int platform_check_folder(const char *path);
/* Calls `found` with each name but "." and "..", in no order. */
int platform_list(const char *folder, void (*found)(void *context, const char *name), void *context);

/* These fill in PLATFORM_PATH_BYTES, or return false. */
bool platform_follow_links(const char *path, char *resolved);
bool platform_working_folder(char *folder);
bool platform_cache_folder(char *folder);
