/* A whole build for the language server, done in another process or worker so that the editor never waits for it.
 * The order holds the open texts as they were, and both it and the result are JSON. */
#pragma once

#include "tools/lsp/request.h"

json_t *build_order(const Workspace *workspace, const Project *project, Abilities abilities, Arena scratch);
/* For server_finish_build. NULL if the order is not one. `rom` may be NULL, and must not be in `scratch`. */
json_t *build_fulfil(const LspHost *host, json_t *order, Text *rom, Arena scratch);
