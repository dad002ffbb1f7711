#include "assets/audio/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTED = 80 };

WordReader words_open(Diags *diags, uint32_t file) {
    return (WordReader){.diags = diags, .source = sources_file(diags->sources, file), .rest = {file, 0, 0}};
}

static bool is_space(const WordReader *reader, uint32_t at) {
    return isblank((unsigned char)reader->source->chars[at]);
}

bool words_at_end(WordReader *reader) {
    while (word_length(reader->rest) && is_space(reader, reader->rest.start)) reader->rest.start++;
    return reader->failed || !word_length(reader->rest);
}

bool words_next_line(WordReader *reader) {
    while (!reader->failed && reader->line < reader->source->line_starts.count) {
        reader->rest = sources_line(reader->diags->sources, reader->rest.file, ++reader->line);
        if (!words_at_end(reader) && *word_chars(reader, reader->rest) != '#') return true;
    }
    return false;
}

Span words_next(WordReader *reader) {
    words_at_end(reader);
    Span word = {reader->rest.file, reader->rest.start, reader->rest.start};
    while (word.end < reader->rest.end && !is_space(reader, word.end)) word.end++;
    reader->rest.start = word.end;
    return word;
}

Span words_rest(WordReader *reader) {
    words_at_end(reader);
    Span rest = reader->rest;
    while (word_length(rest) && is_space(reader, rest.end - 1)) rest.end--;
    reader->rest.start = reader->rest.end;
    return rest;
}

bool word_equals(const WordReader *reader, Span word, const char *text) {
    return word_length(word) == strlen(text) && !strncasecmp(word_chars(reader, word), text, word_length(word));
}

const char *word_text(const WordReader *reader, Span word) {
    return string_printable(reader->diags->arena, word_chars(reader, word),
                            MIN(word_length(word), (uint32_t)LONGEST_QUOTED));
}

int word_number(WordReader *reader, Span word, int base, int low, int high, const char *what) {
    char digits[12] = {0}, *end = digits;
    if (word_length(word) < sizeof digits) memcpy(digits, word_chars(reader, word), word_length(word));
    long value = strtol(digits, &end, base);
    if (reader->failed) return low;
    if (end > digits && end == digits + word_length(word) && value >= low && value <= high) return (int)value;
    Arena *arena = reader->diags->arena;
    words_refuse(reader, word, "expected %s, from %s, and found %s", what,
                 string_format(arena, base == 10 ? "%d to %d" : "%02X to %02X", low, high),
                 word_length(word) ? string_format(arena, "'%s'", word_text(reader, word)) : "nothing");
    return low;
}

void words_refuse(WordReader *reader, Span span, const char *format, ...) {
    if (reader->failed) return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(reader->diags->arena, format, arguments);
    va_end(arguments);
    diag_remedy(diag_add(reader->diags, DIAG_AUDIO_FORMAT, span, "%s", message),
                "correct the line, or export the file from the tracker again");
    reader->failed = true;
}

void words_unsupported(WordReader *reader, Span span, const char *message, const char *remedy) {
    if (!reader->failed)
        diag_remedy(diag_add(reader->diags, DIAG_AUDIO_UNSUPPORTED, span, "%s", message), "%s", remedy);
    reader->failed = true;
}
