/* What each diagnostic code means, from the pages of explanations/. Their README gives the format. */
#pragma once

#include "base/text.h"

/* Views of the embedded text. */
typedef struct {
    Bytes title, prose;
    Bytes example; /* Its `diff` blocks. */
} Explanation;

/* The code is in upper case. Returns whether it has an entry. */
bool explanation_find(const char *code, Explanation *explanation);
/* The title, the prose, and the wrong and the right example, for a terminal. */
void explanation_render(Text *out, const char *code, const Explanation *explanation);
