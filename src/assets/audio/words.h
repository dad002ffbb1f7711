/* Reads a tracker's text line by line. Only the first fault is reported; after it numbers read as their lowest value,
 * and the file seems to end. A word is a span of the file. */
#pragma once

#include "base/diagnostics/diag.h"

typedef struct {
    Diags *diags;
    const SourceFile *source;
    uint32_t line;
    Span rest; /* What is left of the line. */
    bool failed;
} WordReader;

WordReader words_open(Diags *diags, uint32_t file);
/* Moves to the next line that is not blank or a `#` comment. */
bool words_next_line(WordReader *reader);
/* Up to the next space. It is empty at the end of the line. */
Span words_next(WordReader *reader);
/* All that is left of the line, without the spaces around it. */
Span words_rest(WordReader *reader);
bool words_at_end(WordReader *reader);

/* In any letter case. */
bool word_equals(const WordReader *reader, Span word, const char *text);
/* Safe to print, and cut short if long. */
const char *word_text(const WordReader *reader, Span word);
/* `what` completes "expected ...". */
int word_number(WordReader *reader, Span word, int base, int low, int high, const char *what);

static inline const char *word_chars(const WordReader *reader, Span word) { return reader->source->chars + word.start; }
static inline uint32_t word_length(Span word) { return word.end - word.start; }

/* The text is not as the tracker writes it. */
void words_refuse(WordReader *reader, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* The tune needs what the driver lacks. */
void words_unsupported(WordReader *reader, Span span, const char *message, const char *remedy);
