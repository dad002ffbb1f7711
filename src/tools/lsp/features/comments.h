/* The comment that belongs to a declaration: the one after it on its line, or else the one just above. */
#pragma once

#include "tools/lsp/analysis.h"

/* `name` is the declared name. The result is empty if there is none. */
const char *comment_of(const Analysis *analysis, const Word *name);
