/* Every place that names a symbol, in every program nearby that can see it. */
#pragma once

#include "tools/lsp/request.h"

typedef struct {
    Analysis *analysis;
    const char *main_path;
    const Word *word;
    const char *path; /* Normal. */
} Mention;

typedef struct {
    ARRAY(Mention) all;    /* Program by program. */
    ARRAY(Mention) places; /* Each place once, by file and offset. */
} Mentions;

/* `identity` is from word_identity. */
Mentions mentions_find(Request *request, const Symbol *identity);
