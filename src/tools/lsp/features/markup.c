#include "tools/lsp/features/markup.h"

#include <string.h>

#include "tools/lsp/transport.h"

void markup_code(Markup *markup, const char *pascal) {
    if (markup->text.length) text_printf(&markup->text, "\n\n");
    /* A fence must be longer than any run of backquotes in a string or a comment. */
    Text fence = {.arena = markup->text.arena};
    text_printf(&fence, "```");
    while (strstr(pascal, text_string(&fence))) text_printf(&fence, "`");
    if (markup->is_markdown)
        text_printf(&markup->text, "%spascal\n%s\n%s", text_string(&fence), pascal, text_string(&fence));
    else
        text_printf(&markup->text, "%s", pascal);
}

void markup_paragraph(Markup *markup, const char *text) {
    if (*text && markup->text.length) text_printf(&markup->text, "\n\n");
    /* A comment is text: `A[I](J)` is no link and `<X>` no tag. Backquotes keep their meaning. */
    bool is_quoted = false;
    for (const char *at = text; *at; at++) {
        if (*at == '`') is_quoted = !is_quoted && strchr(at + 1, '`');
        bool is_special = strchr("\\*[<&", *at) || (at == text && strchr("#-+>~_", *at));
        if (markup->is_markdown && is_special && !is_quoted) text_append(&markup->text, "\\", 1);
        text_append(&markup->text, at, 1);
    }
}

json_t *markup_finish(const Markup *markup) {
    if (!markup->text.length) return NULL;
    return json_pack("{s:s, s:o}", "kind", markup->is_markdown ? "markdown" : "plaintext", "value",
                     json_text(*markup->text.arena, text_string(&markup->text)));
}
