/* Text for the editor's pop-ups: Markdown if it takes that, and otherwise plain. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* Start with `(Markup){{.arena = arena}, is_markdown}`. */
typedef struct {
    Text text;
    bool is_markdown;
} Markup;

void markup_code(Markup *markup, const char *pascal);
/* An empty paragraph adds nothing. */
void markup_paragraph(Markup *markup, const char *text);
/* The protocol's MarkupContent, or NULL if it is empty. */
json_t *markup_finish(const Markup *markup);
