#include "base/diagnostics/explanation.h"

#include <string.h>

#include "base/embedded.h"

static const char heading[] = "\n## ", fence[] = "```", opening_fence[] = "\n```diff";

static Bytes trimmed(const char *start, const char *end) {
    while (start < end && strchr(" \n", *start)) start++;
    while (start < end && strchr(" \n", end[-1])) end--;
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

/* Where `wanted` stands next, or `end`. */
static const char *find_before(const char *start, const char *end, const char *wanted) {
    const char *found = strstr(start, wanted);
    return found && found < end ? found : end;
}

bool explanation_find(const char *code, Explanation *explanation) {
    size_t length = strlen(code);
    for (const EmbeddedFile *page = explanation_files; page->name; page++) {
        const char *at = (const char *)page->content.data, *page_end = at + page->content.size;
        while ((at = strstr(at, heading))) {
            at += strlen(heading);
            if (strncmp(at, code, length) != 0 || at[length] != ' ') continue;
            const char *end = find_before(at, page_end, heading), *prose = find_before(at, end, "\n");
            const char *example = find_before(prose, end, opening_fence);
            *explanation = (Explanation){trimmed(at + length, prose), trimmed(prose, example), trimmed(example, end)};
            return true;
        }
    }
    return false;
}

/* One side of the diffs: `side` is '-' or '+'. */
static void render_example(Text *out, Bytes example, char side) {
    const char *name = NULL, *end = (const char *)example.data + example.size;
    bool is_commands = false, has_commands = false;
    for (const char *line = (const char *)example.data, *line_end; line < end; line = line_end + 1) {
        line_end = find_before(line, end, "\n");
        if (!strncmp(line, fence, strlen(fence))) {
            const char *space = find_before(line, line_end, " ");
            name = space == line_end ? "game.pas\n" : space + 1;
            is_commands = !strncmp(name, "sh\n", 3);
            if (line_end == line + strlen(fence)) name = NULL;
        } else if (line < line_end && (*line == ' ' || *line == side)) {
            if (name && !is_commands) text_printf(out, "  %.*s:\n", (int)strcspn(name, "\n"), name);
            name = NULL;
            has_commands |= is_commands;
            text_printf(out, "%s%.*s\n", is_commands ? "  $ " : "    ", (int)(line_end - line - 1), line + 1);
        }
    }
    if (!has_commands) text_printf(out, "  $ nespas build game.pas\n");
}

void explanation_render(Text *out, const char *code, const Explanation *explanation) {
    text_printf(out, "%s: %.*s\n\n%.*s\n\nWrong:\n", code, (int)explanation->title.size, explanation->title.data,
                (int)explanation->prose.size, explanation->prose.data);
    render_example(out, explanation->example, '-');
    text_printf(out, "\nRight:\n");
    render_example(out, explanation->example, '+');
}
