/* How this system spells a path. Every system takes '/' between folders. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All the characters that end a folder's name. */
extern const char platform_separators[];

/* The length of what makes a path absolute, such as "/", "C:\" or "\\server\share\". 0 for a relative path. */
size_t platform_root_length(const char *path);
/* Whether names that differ only in their letters' case are one file. */
extern const bool platform_ignores_case;
/* Whether the shell takes '...' for quotes, and not only "...". */
extern const bool platform_shell_has_single_quotes;
