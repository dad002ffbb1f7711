#include "base/diagnostics/diag_render.h"

#include <string.h>
#include <utf8proc.h>

/* A long line is cut to this many bytes on each side of the caret. */
enum { CONTEXT_BYTES = 100, TAB_COLUMNS = 4 };

typedef struct {
    const char *accent, *margin, *bold, *plain;
} Style;

/* Appends the characters as a terminal can show them, and returns the columns they take. */
static int append_visible(Text *out, const char *chars, uint32_t from, uint32_t to) {
    int columns = 0;
    while (from < to) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)chars + from, (utf8proc_ssize_t)(to - from), &code);
        if (code == '\t') {
            text_printf(out, "%*s", TAB_COLUMNS, "");
            columns += TAB_COLUMNS;
        } else if (size > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC) {
            text_append(out, chars + from, (size_t)size);
            columns += utf8proc_charwidth(code);
        } else {
            text_append(out, "?", 1);
            columns++;
        }
        from += size > 0 ? (uint32_t)size : 1;
    }
    return columns;
}

static void render_excerpt(Text *out, const Sources *sources, Span span, const Style *style) {
    const char *chars = sources_file(sources, span.file)->chars;
    uint32_t number = sources_position(sources, span).line;
    Span line = sources_line(sources, span.file, number);
    uint32_t start = MIN(span.start, line.end);
    uint32_t first = start - MIN(start - line.start, (uint32_t)CONTEXT_BYTES),
             last = MIN(line.end, start + CONTEXT_BYTES);
    uint32_t end = MAX(start, MIN(span.end, last));

    text_printf(out, "%s%5u |%s %s", style->margin, number, style->plain, first > line.start ? "..." : "");
    int indent = append_visible(out, chars, first, start) + (first > line.start ? 3 : 0);
    int width = append_visible(out, chars, start, end);
    append_visible(out, chars, end, last);
    text_printf(out, "%s\n%s      |%s %*s%s^", last < line.end ? "..." : "", style->margin, style->plain, indent, "",
                style->accent);
    for (int i = 1; i < width; i++) text_append(out, "~", 1);
    text_printf(out, "%s\n", style->plain);
}

static void render_place(Text *out, const Sources *sources, Span span, const char *path) {
    if (span.file) path = sources_file(sources, span.file)->path;
    if (!path) path = "nespas";
    append_visible(out, path, 0, (uint32_t)strlen(path));
    if (span.file) {
        Position position = sources_position(sources, span);
        text_printf(out, ":%u:%u", position.line, position.column);
    }
    text_append(out, ": ", 2);
}

static void render_sentence(Text *out, const char *sentence) {
    append_visible(out, sentence, 0, (uint32_t)strlen(sentence));
}

void diag_render(Text *out, const Sources *sources, const Diag *diag, bool in_color) {
    bool is_warning = diag_is_warning(diag->kind);
    Style style = {"", "", "", ""};
    if (in_color) style = (Style){is_warning ? "\033[1;33m" : "\033[1;31m", "\033[1;34m", "\033[1m", "\033[0m"};

    render_place(out, sources, diag->span, diag->path);
    text_printf(out, "%s%s[%s]%s: %s", style.accent, is_warning ? "warning" : "error", diag_code(diag->kind),
                style.plain, style.bold);
    render_sentence(out, diag->message);
    text_printf(out, "%s\n", style.plain);
    if (diag->span.file) render_excerpt(out, sources, diag->span, &style);

    style.accent = style.margin;
    ARRAY_FOR (note, &diag->notes) {
        if (note->span.file)
            render_place(out, sources, note->span, NULL);
        else
            text_printf(out, "      %s=%s ", style.margin, style.plain);
        text_printf(out, "note: ");
        render_sentence(out, note->message);
        text_append(out, "\n", 1);
        if (note->span.file) render_excerpt(out, sources, note->span, &style);
    }
    if (diag->remedy) {
        text_printf(out, "      %s=%s %shelp%s: ", style.margin, style.plain, style.bold, style.plain);
        render_sentence(out, diag->remedy);
        text_append(out, "\n", 1);
    }
}
