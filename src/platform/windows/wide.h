/* Windows takes UTF-16 and has error codes of its own. The rest of the program has UTF-8 and errno. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

#include "platform/files.h"

typedef struct {
    wchar_t chars[PLATFORM_PATH_BYTES];
} WidePath;

/* Empty if it is too long or not UTF-8, which no file's name is. */
WidePath wide_path(const char *path);
/* Fills in PLATFORM_PATH_BYTES, or returns false. */
bool narrow_path(const wchar_t *wide, char *path);
/* GetLastError, as an errno value. */
int last_error(void);
