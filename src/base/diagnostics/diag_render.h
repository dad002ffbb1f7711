/* A diagnostic as people read it: the place, the line, a caret, the notes and the remedy. */
#pragma once

#include "base/diagnostics/diag.h"

/* `in_color` adds ANSI escapes. */
void diag_render(Text *out, const Sources *sources, const Diag *diag, bool in_color);
