#include "assets/text/script.h"

#include <string.h>
#include <utf8proc.h>

#include "assets/art/font.h"
#include "assets/text/breaks.h"
#include "assets/text/headings.h"

enum { MOST_ERRORS = 20, END_OF_FILE = 0x1A };

typedef ARRAY(Span) Lines;

typedef struct {
    Arena *arena;
    Diags *diags;
    const SourceFile *file;
    TextScript *script;
    Table place_numbers;
    Lines lines; /* Of the last passage, with an empty one for each blank line. */
    Marks marks; /* Made of those so far. */
    uint32_t most_errors;
} Reading;

static bool has_given_up(const Reading *reading) { return reading->diags->error_count >= reading->most_errors; }

static ArtName name_at(const Reading *reading, Span span) {
    return art_name(reading->arena,
                    string_printable(reading->arena, reading->file->chars + span.start, span.end - span.start));
}

/* ---- Characters ---- */

static bool is_gap(uint32_t code) { return code == ' ' || code == MARK_NEW_LINE || code == MARK_NEW_PAGE; }
static uint32_t last_code(const Marks *marks) { return marks->count ? ARRAY_LAST(marks).code : MARK_NEW_PAGE; }

/* An accent that is stored apart joins its letter. */
static bool join_accent(Marks *marks, Mark accent) {
    if (accent.code < 0x300 || accent.code >= MARK_NEW_LINE || last_code(marks) >= MARK_NEW_LINE) return false;
    utf8proc_int32_t pair[] = {(utf8proc_int32_t)last_code(marks), (utf8proc_int32_t)accent.code};
    if (utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1) return false;
    ARRAY_LAST(marks) = (Mark){(uint32_t)pair[0], span_join(ARRAY_LAST(marks).span, accent.span)};
    return true;
}

/* French puts a space inside its quotes and before some signs, and a line must not break there. */
static void keep_french_spaces(Marks *marks, Mark *next) {
    if (next->code == ' ' && last_code(marks) == U'«') next->code = NO_BREAK_SPACE;
    bool follows_space = next->code == U'»' || (next->code && next->code < 0x80 && strchr("!?:;", (int)next->code));
    if (follows_space && marks->count > 1 && last_code(marks) == ' ' && !is_gap(marks->items[marks->count - 2].code))
        ARRAY_LAST(marks).code = NO_BREAK_SPACE;
}

static void add_character(Arena *arena, Marks *marks, Mark mark) {
    /* Text that is pasted from a page may have no-break spaces throughout, so those are ordinary too. */
    if (mark.code == '\t' || utf8proc_category((utf8proc_int32_t)mark.code) == UTF8PROC_CATEGORY_ZS) mark.code = ' ';
    /* Such as a soft hyphen, a joiner or a byte-order mark. */
    bool is_unseen = utf8proc_get_property((utf8proc_int32_t)mark.code)->ignorable || mark.code == END_OF_FILE;
    if (is_unseen || join_accent(marks, mark)) return;
    keep_french_spaces(marks, &mark);
    ARRAY_PUSH(arena, marks, mark);
}

static void trim_end(Marks *marks, uint32_t strongest) {
    while (marks->count && is_gap(last_code(marks)) && last_code(marks) <= strongest) marks->count--;
}

static void add_break(Arena *arena, Marks *marks, uint32_t code, Span span) {
    trim_end(marks, code == MARK_NEW_PAGE ? MARK_NEW_PAGE : ' ');
    if (marks->count) ARRAY_PUSH(arena, marks, (Mark){code, span});
}

Marks marks_of_literal(Arena *arena, Bytes text, Span span) {
    Marks marks = {0};
    for (size_t at = 0, size; at < text.size; at += size) {
        uint32_t code = character_at((Bytes){text.data + at, text.size - at}, &size);
        if (code == '\n' && at && text.data[at - 1] == '\r') continue;
        if (code == '\n' || code == '\r')
            ARRAY_PUSH(arena, &marks, (Mark){MARK_NEW_LINE, span});
        else
            add_character(arena, &marks, (Mark){code, span});
    }
    return marks;
}

/* ---- Markup ---- */

static uint32_t place_number(Reading *reading, ArtName name, Span span) {
    ArtNames *places = &reading->script->places;
    uint32_t *number = table_find(&reading->place_numbers, name.key, strlen(name.key));
    if (number) return *number;
    if (places->count == SCRIPT_MOST_PLACES) {
        diag_remedy(diag_add(reading->diags, DIAG_SCRIPT_TOO_LARGE, span,
                             "this is place number %d of the script, and the limit is %d", SCRIPT_MOST_PLACES + 1,
                             SCRIPT_MOST_PLACES),
                    "let passages share places: a place can be given a new value at any time");
        return 0;
    }
    table_add(reading->arena, &reading->place_numbers, name.key, strlen(name.key),
              arena_copy(reading->arena, &places->count, 1, sizeof places->count));
    ARRAY_PUSH(reading->arena, places, name);
    return places->count - 1;
}

/* `rest` starts with '{'. Returns where the text goes on. */
static uint32_t read_braces(Reading *reading, Span rest) {
    const char *chars = reading->file->chars;
    uint32_t close = rest.start + 1;
    while (close < rest.end && chars[close] != '}' && chars[close] != '{') close++;
    Span inside = line_trimmed(reading->file, (Span){rest.file, rest.start + 1, close});
    if (close == rest.end || chars[close] == '{' || inside.start == inside.end) {
        diag_remedy(diag_add(reading->diags, DIAG_SCRIPT_FORMAT, (Span){rest.file, rest.start, rest.start + 1},
                             "this '{' is not followed by a name and a '}'"),
                    "write a place as {Gold}, or the sign itself as \\{");
        return rest.end;
    }
    ArtName name = name_at(reading, inside);
    Span span = {rest.file, rest.start, close + 1};
    if (art_name_equals(name, art_name(reading->arena, "page")))
        add_break(reading->arena, &reading->marks, MARK_NEW_PAGE, span);
    else if (art_name_equals(name, art_name(reading->arena, "pause")))
        ARRAY_PUSH(reading->arena, &reading->marks, (Mark){MARK_PAUSE, span});
    else
        ARRAY_PUSH(reading->arena, &reading->marks, (Mark){MARK_FIRST_PLACE + place_number(reading, name, span), span});
    return span.end;
}

static uint32_t code_at(const Reading *reading, Span rest, Span *span) {
    size_t size;
    uint32_t code =
        character_at((Bytes){(const uint8_t *)reading->file->chars + rest.start, rest.end - rest.start}, &size);
    *span = (Span){rest.file, rest.start, rest.start + (uint32_t)size};
    return code;
}

static void read_line(Reading *reading, Span rest) {
    while (rest.start < rest.end && !has_given_up(reading)) {
        const char *here = reading->file->chars + rest.start;
        bool is_last = rest.start + 1 == rest.end;
        Span span = {rest.file, rest.start, rest.start + 2 - is_last};
        if (here[0] == '\\' && (is_last || here[1] == 'n')) {
            add_break(reading->arena, &reading->marks, MARK_NEW_LINE, span);
        } else if (!is_last && ((here[0] == '\\' && here[1] && strchr("\\{}[]#/@:=*-\" ", here[1])) ||
                                ((here[0] == '{' || here[0] == '}') && here[1] == here[0]))) {
            ARRAY_PUSH(reading->arena, &reading->marks,
                       (Mark){here[1] == ' ' ? NO_BREAK_SPACE : (uint8_t)here[1], span});
        } else if (here[0] == '{') {
            span.end = read_braces(reading, rest);
        } else {
            uint32_t code = code_at(reading, rest, &span);
            if (!blank_size(here) || last_code(&reading->marks) != MARK_NEW_PAGE)
                add_character(reading->arena, &reading->marks, (Mark){code, span});
        }
        rest.start = span.end;
    }
}

/* ---- Passages ---- */

static bool has_bullet(const Reading *reading, Span line) {
    const char *start = reading->file->chars + line.start;
    return line.end - line.start > 2 && (start[0] == '-' || start[0] == '*') && start[1] == ' ';
}

/* Lines run on, as in a paragraph, but one with a bullet starts afresh. In a plain list the bullets are not shown. */
static void finish_passage(Reading *reading) {
    Marks *marks = &reading->marks;
    bool is_list = true;
    ARRAY_FOR (line, &reading->lines) is_list &= line->start == line->end || has_bullet(reading, *line);
    ARRAY_FOR (line, &reading->lines) {
        Span first;
        if (line->start == line->end) {
            if (!is_list) add_break(reading->arena, marks, MARK_NEW_PAGE, *line);
            continue;
        }
        bool needs_space = !is_unspaced(code_at(reading, *line, &first)) || !is_unspaced(last_code(marks));
        if (!is_gap(last_code(marks)) && has_bullet(reading, *line))
            add_break(reading->arena, marks, MARK_NEW_LINE, first);
        else if (!is_gap(last_code(marks)) && needs_space)
            add_character(reading->arena, marks, (Mark){' ', first});
        read_line(reading,
                  is_list ? line_trimmed(reading->file, (Span){line->file, line->start + 2, line->end}) : *line);
    }
    trim_end(marks, MARK_NEW_PAGE);
    if (reading->script->passages.count) {
        Marks *kept = &ARRAY_LAST(&reading->script->passages).marks;
        *kept =
            (Marks){arena_copy(reading->arena, marks->items, marks->count, sizeof(Mark)), marks->count, marks->count};
    }
    marks->count = reading->lines.count = 0;
}

const Passage *text_script_find(const TextScript *script, ArtName name) {
    const uint32_t *number = table_find(&script->by_key, name.key, strlen(name.key));
    return number ? &script->passages.items[*number] : NULL;
}

Span text_script_first_use(const TextScript *script, uint32_t place) {
    ARRAY_FOR (passage, &script->passages)
        ARRAY_FOR (mark, &passage->marks)
            if (mark->code == MARK_FIRST_PLACE + place) return mark->span;
    return (Span){0};
}

static void start_passage(Reading *reading, Heading heading) {
    TextScript *script = reading->script;
    finish_passage(reading);
    ArtName name = name_at(reading, heading.name);
    const Passage *twin = text_script_find(script, name);
    if (twin) {
        Diag *diag = diag_add(reading->diags, DIAG_SCRIPT_FORMAT, heading.name, "there are two passages called '%s'",
                              name.title);
        diag_note(diag, twin->span, "the first is here");
        diag_remedy(diag, "rename one; if this line is meant as text, put \\ before its first sign");
    } else {
        table_add(reading->arena, &script->by_key, name.key, strlen(name.key),
                  arena_copy(reading->arena, &script->passages.count, 1, sizeof script->passages.count));
    }
    if (script->passages.count == SCRIPT_MOST_PASSAGES) {
        diag_remedy(diag_add(reading->diags, DIAG_SCRIPT_TOO_LARGE, heading.name,
                             "this is passage number %d, and the limit is %d", SCRIPT_MOST_PASSAGES + 1,
                             SCRIPT_MOST_PASSAGES),
                    "join passages that are always said together");
        reading->most_errors = 0;
    }
    ARRAY_PUSH(reading->arena, &script->passages, (Passage){.name = name, .span = heading.name});
    ARRAY_PUSH(reading->arena, &script->names, name);
    if (heading.text.start < heading.text.end) ARRAY_PUSH(reading->arena, &reading->lines, heading.text);
}

static bool starts_small(const Reading *reading, Span name) {
    return reading->file->chars[name.start] >= 'a' && reading->file->chars[name.start] <= 'z';
}

/* `[laughs] Well...` in the middle of a paragraph is text, in a file whose first name starts with a capital. */
static bool is_aside(const Reading *reading, Heading heading) {
    return heading.text.start < heading.text.end && starts_small(reading, heading.name) &&
           !starts_small(reading, reading->script->passages.items->span);
}

static void read_passages(Reading *reading, uint32_t file) {
    HeadingStyle style = heading_style_of(reading->diags->sources, file);
    bool is_in_paragraph = false;
    for (uint32_t i = 1; i <= reading->file->line_starts.count && !has_given_up(reading); i++) {
        Span line = sources_line(reading->diags->sources, file, i), bare = line_trimmed(reading->file, line);
        Heading heading;
        if (line_is_comment(reading->file, line, style)) continue;
        if (heading_read(reading->file, line, style, &heading) &&
            !(style == HEADING_BRACKETS && is_in_paragraph && is_aside(reading, heading))) {
            start_passage(reading, heading);
            is_in_paragraph = false;
        } else if (reading->script->passages.count) {
            ARRAY_PUSH(reading->arena, &reading->lines, bare);
            is_in_paragraph = bare.start < bare.end;
        } else if (bare.start < bare.end) {
            diag_remedy(diag_add(reading->diags, DIAG_SCRIPT_FORMAT, bare, "this text is in no passage"),
                        "put a name above it, such as [Greeting]");
            return;
        }
    }
    finish_passage(reading);
}

/* ---- The file ---- */

static bool refuse_file(ArtFiles *files, DiagKind kind, const char *path, const char *fault, const char *remedy) {
    diag_remedy(diag_add_file(files->diags, kind, path, "%s", fault), "%s", remedy);
    return false;
}

static bool is_utf8(const Reading *reading, uint32_t file) {
    const uint8_t *bytes = (const uint8_t *)reading->file->chars;
    for (uint32_t at = 0; at < reading->file->length;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(reading->file->length - at), &code);
        if (size < 1) {
            diag_remedy(diag_add(reading->diags, DIAG_SCRIPT_FORMAT, (Span){file, at, at + 1},
                                 "the script is not UTF-8: the byte $%02X starts no character of that", bytes[at]),
                        "save it as UTF-8; it may now be in an older encoding, such as Windows-1252 or Shift JIS");
            return false;
        }
        at += (uint32_t)size;
    }
    return true;
}

static bool starts_with(Bytes content, const char *start) {
    return content.size >= strlen(start) && !memcmp(content.data, start, strlen(start));
}

bool text_script_read(ArtFiles *files, const char *path, TextScript *script) {
    Bytes content;
    if (!art_read(files, path, &content)) return false;
    if (content.size > SCRIPT_MOST_BYTES)
        return refuse_file(files, DIAG_SCRIPT_TOO_LARGE, path,
                           string_format(files->arena, "the script has %zu bytes, and the limit is %d", content.size,
                                         SCRIPT_MOST_BYTES),
                           "check that this is the file you meant: no board holds so much");
    if (starts_with(content, "PK\3\4") || starts_with(content, "{\\rtf"))
        return refuse_file(files, DIAG_SCRIPT_FORMAT, path, "the script is a word processor's document",
                           "save it as plain text, in UTF-8");
    if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF") ||
        (content.size && memchr(content.data, 0, content.size)))
        return refuse_file(files, DIAG_SCRIPT_FORMAT, path, "the script is UTF-16, or not text", "save it as UTF-8");
    uint32_t known_errors = files->diags->error_count, file = sources_add(files->diags->sources, path, content);
    *script = (TextScript){.path = path};
    Reading reading = {.arena = files->arena,
                       .diags = files->diags,
                       .file = sources_file(files->diags->sources, file),
                       .script = script,
                       .most_errors = known_errors + MOST_ERRORS};
    if (is_utf8(&reading, file)) read_passages(&reading, file);
    if (files->diags->error_count != known_errors) return false;
    return script->passages.count || refuse_file(files, DIAG_SCRIPT_FORMAT, path, "the script has no passages",
                                                 "write a name such as [Greeting] on a line, and its text below");
}
