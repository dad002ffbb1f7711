/* nespas explain. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diagnostics/explanation.h"
#include "tools/cli/command.h"

static int compare_codes(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_codes(void) {
    const char *codes[DIAG_KIND_COUNT];
    for (DiagKind kind = 0; kind < DIAG_KIND_COUNT; kind++) codes[kind] = diag_code(kind);
    sort_stably(codes, DIAG_KIND_COUNT, sizeof *codes, compare_codes);
    Explanation entry;
    for (size_t i = 0; i < DIAG_KIND_COUNT; i++)
        if (explanation_find(codes[i], &entry)) printf("%s  %.*s\n", codes[i], (int)entry.title.size, entry.title.data);
}

/* People paste `error[E3005]:` and type `e3005` or `3005`. */
static const char *code_within(Arena *arena, const char *word) {
    size_t at = strcspn(word, "0123456789");
    bool is_warning = at && toupper((unsigned char)word[at - 1]) == 'W';
    return string_format(arena, "%c%.*s", is_warning ? 'W' : 'E', (int)strspn(word + at, "0123456789"), word + at);
}

static int run_explain(Invocation *invocation) {
    if (!invocation->operands.count) {
        list_codes();
        return STATUS_DONE;
    }
    const char *word = invocation->operands.items[0], *code = code_within(invocation->arena, word);
    Explanation entry;
    if (isdigit((unsigned char)*word) && !explanation_find(code, &entry))
        code = string_format(invocation->arena, "W%s", code + 1);
    if (!explanation_find(code, &entry))
        return command_misuse(invocation, "there is no code '%s'; 'nespas explain' alone lists them all", word);
    Text text = {.arena = invocation->arena};
    explanation_render(&text, code, &entry);
    fputs(text_string(&text), stdout);
    return STATUS_DONE;
}

const Command explain_command = {
    .name = "explain",
    .operands = "[CODE]",
    .most_operands = 1,
    .summary = "Explain an error or a warning, with a wrong and a right example",
    .example = "nespas explain E3005",
    .run = run_explain,
};
