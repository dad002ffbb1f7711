/* Scripts made of lines of words, with comments from '#': what input scripts and game tests share. */
#pragma once

#include "base/diagnostics/diag.h"

typedef struct {
    Diags *diags;
    DiagKind fault;
    const char *chars;
    Span rest; /* Of the line. */
} ScriptReader;

/* Adds the file to the diagnostics' sources and calls `read_line` on each line, until one gives false. */
bool script_read(Diags *diags, DiagKind fault, const char *path, Bytes content,
                 bool (*read_line)(ScriptReader *reader, void *context), void *context);

/* Empty at the end of the line. */
Span script_next_word(ScriptReader *reader);
static inline bool word_is_empty(Span word) { return word.start == word.end; }
/* In any letter case. */
bool word_is(const ScriptReader *reader, Span word, const char *text);
/* Reports "'word' problem", and returns false. */
bool word_refuse(const ScriptReader *reader, Span word, const char *problem, const char *remedy);
/* Adds to `pad` buttons joined by '+', or none for '-'. */
bool word_read_pad(const ScriptReader *reader, Span word, uint8_t *pad);

extern const char *const button_names[8];
