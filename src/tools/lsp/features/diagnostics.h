/* The compiler's errors and warnings, in the protocol's form. */
#pragma once

#include "tools/lsp/request.h"

/* From the URI of each path to its list. One that has no place in the user's text goes to a note that has, or else to
 * the top of the main file. */
json_t *diagnostics_convert(const Workspace *workspace, Abilities abilities, const Diags *diags, uint32_t count,
                            const char *main_path, Arena scratch);
/* Sends what all the projects have. `published` holds what was last sent for each URI, and is brought up to date. */
void diagnostics_publish(const Workspace *workspace, json_t *published, Arena scratch);
