#include "platform/paths.h"

const char platform_separators[] = "/";
const bool platform_shell_has_single_quotes = true;
#ifdef __APPLE__
const bool platform_ignores_case = true;
#else
const bool platform_ignores_case = false;
#endif

size_t platform_root_length(const char *path) { return *path == '/'; }
