#include "assets/text/headings.h"

#include <string.h>

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

Span line_trimmed(const SourceFile *file, Span line) {
    while (line.start < line.end && blank_size(file->chars + line.start))
        line.start += blank_size(file->chars + line.start);
    uint32_t end = line.start;
    for (uint32_t at = line.start; at < line.end;) {
        unsigned blank = blank_size(file->chars + at);
        at += MAX(blank, 1U);
        if (!blank) end = at;
    }
    return (Span){line.file, line.start, end};
}

static bool starts_with(const SourceFile *file, Span line, const char *start) {
    return line.end - line.start >= strlen(start) && !memcmp(file->chars + line.start, start, strlen(start));
}

/* `#1 fan` is text. */
static bool starts_with_hash(const SourceFile *file, Span line) {
    return starts_with(file, line, "#") && !is_digit(file->chars[line.start + 1]);
}

bool line_is_comment(const SourceFile *file, Span line, HeadingStyle style) {
    line = line_trimmed(file, line);
    return starts_with(file, line, "//") || (style != HEADING_HASH && starts_with_hash(file, line));
}

static uint32_t end_of_word(const SourceFile *file, Span line) {
    uint32_t at = line.start;
    for (; at < line.end && !blank_size(file->chars + at); at++) {
        unsigned char letter = (unsigned char)file->chars[at], small = letter | 0x20;
        bool is_joiner = at > line.start && (letter == '-' || letter == '.');
        if (letter < 0x80 && !(small >= 'a' && small <= 'z') && !is_digit((char)letter) && letter != '_' && !is_joiner)
            break;
    }
    return at;
}

/* The whole line, without the signs at its ends. */
static Heading between_signs(const SourceFile *file, Span line, char sign) {
    while (line.start < line.end && file->chars[line.start] == sign) line.start++;
    while (line.start < line.end && file->chars[line.end - 1] == sign) line.end--;
    return (Heading){line_trimmed(file, line), {line.file, line.end, line.end}};
}

static Heading in_brackets(const SourceFile *file, Span line) {
    const char *close = memchr(file->chars + line.start, ']', line.end - line.start);
    if (!close) return (Heading){0};
    uint32_t at = (uint32_t)(close - file->chars);
    return (Heading){line_trimmed(file, (Span){line.file, line.start + 1, at}),
                     line_trimmed(file, (Span){line.file, at + 1, line.end})};
}

/* After `=`, quotes round the whole text are not part of it. */
static Heading as_key(const SourceFile *file, Span line) {
    Span name = {line.file, line.start, end_of_word(file, line)};
    Span rest = line_trimmed(file, (Span){line.file, name.end, line.end});
    if (!starts_with(file, rest, ":") && !starts_with(file, rest, "=")) return (Heading){0};
    Span text = line_trimmed(file, (Span){line.file, rest.start + 1, rest.end});
    if (starts_with(file, rest, "=") && starts_with(file, text, "\"") && text.end - text.start >= 2 &&
        memchr(file->chars + text.start + 1, '"', text.end - text.start - 1) == file->chars + text.end - 1)
        text = (Span){text.file, text.start + 1, text.end - 1};
    return (Heading){name, text};
}

bool heading_read(const SourceFile *file, Span line, HeadingStyle style, Heading *heading) {
    Span bare = line_trimmed(file, line);
    *heading = (Heading){0};
    if (style == HEADING_BRACKETS && starts_with(file, bare, "[")) *heading = in_brackets(file, bare);
    if (style == HEADING_COLONS && starts_with(file, bare, "::")) *heading = between_signs(file, bare, ':');
    if (style == HEADING_EQUALS && starts_with(file, bare, "==")) *heading = between_signs(file, bare, '=');
    if (style == HEADING_AT && starts_with(file, bare, "@")) *heading = between_signs(file, bare, '@');
    if (style == HEADING_HASH && starts_with_hash(file, bare)) *heading = between_signs(file, bare, '#');
    if (style == HEADING_KEY && bare.start == line.start) *heading = as_key(file, bare);
    return heading->name.end > heading->name.start;
}

/* Lines that start with '#' are comments if another kind of heading follows them. `Guard: Halt!` may be that, or text
 * below `# Guard`. It is text if every such line of the file is one word, or if one of them stands above plain text. */
HeadingStyle heading_style_of(const Sources *sources, uint32_t number) {
    const SourceFile *file = sources_file(sources, number);
    HeadingStyle style = HEADING_BRACKETS;
    bool has_met_text = false, starts_with_hashes = false, are_hashes_words = true;
    bool follows_hash = false, heads_plain_text = false;
    for (uint32_t i = 1; i <= file->line_starts.count; i++) {
        Span line = sources_line(sources, number, i), bare = line_trimmed(file, line);
        Heading heading;
        if (heading_read(file, line, HEADING_HASH, &heading)) {
            follows_hash = true;
            starts_with_hashes |= !has_met_text;
            are_hashes_words &= end_of_word(file, heading.name) == heading.name.end;
        } else if (bare.start < bare.end && !line_is_comment(file, line, HEADING_BRACKETS)) {
            heads_plain_text |=
                follows_hash && bare.start == line.start && !heading_read(file, line, HEADING_KEY, &heading);
            while (!has_met_text && style < HEADING_HASH && !heading_read(file, line, style, &heading)) style++;
            has_met_text = true;
            follows_hash = false;
        }
    }
    return starts_with_hashes && style == HEADING_KEY && (are_hashes_words || heads_plain_text) ? HEADING_HASH : style;
}
