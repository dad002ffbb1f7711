/* What each routine and variable takes in a built ROM. It is JSON, since the build runs in another process, and its
 * keys are names, so that it stays of use while the text changes. */
#pragma once

#include <jansson.h>

#include "tools/lsp/analysis.h"

json_t *costs_measure(const Compiled *compiled, const Sources *sources, Arena scratch);
/* Sentences, or an empty string. `costs` may be NULL, which leaves what the symbol's type tells. */
const char *costs_describe(const Analysis *analysis, json_t *costs, const Symbol *symbol);
