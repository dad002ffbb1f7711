/* What a word means, from the tokens around it. This works in a half-typed statement, which the checker skips. */
#pragma once

#include "tools/lsp/analysis.h"

Viewpoint word_viewpoint(const Analysis *analysis, const Word *word);
/* Whether it stands among statements, not declarations. */
bool word_is_in_statements(const Analysis *analysis, const Word *word);
/* NULL if it is no name, or an unknown one. */
Symbol *word_meaning(const Analysis *analysis, const Word *word);
/* The type of the variable, call or cast whose last word this is, or NULL. */
const Type *word_type(const Analysis *analysis, const Word *last);
/* What may follow this dot. */
Symbols word_members(const Analysis *analysis, const Word *dot);

typedef struct {
    const Word *callee; /* The word before the parenthesis. NULL if there is no call. */
    uint32_t argument;  /* From 0. */
} OpenCall;

/* The innermost parenthesis that is still open after this word. */
OpenCall word_open_call(const Word *word);

/* The symbol that stands for all that one rename changes: a function and its result, or a name's overloads. NULL for
 * `Result` and for what is not declared in any source. */
const Symbol *word_identity(const Analysis *analysis, const Word *word);
