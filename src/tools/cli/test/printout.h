/* What a program has printed, kept for a comparison or a message. */
#pragma once

#include "console/console.h"

enum { PRINTOUT_MOST_BYTES = 16 << 20 };

/* Becomes the console's observer, and appends to `printout` up to that limit. */
void printout_listen(Text *printout, Console *console);
/* Adds its last few lines to a diagnostic. */
void printout_note_end(Diags *diags, Diag *diag, const Text *printout);

/* For one that has been added to the sources. Whether the last line ends in a line break makes no difference. */
uint32_t printout_line_count(const Sources *sources, uint32_t file);
/* Cut and cleaned to stand in a message. */
const char *printout_line(Diags *diags, uint32_t file, uint32_t number);
