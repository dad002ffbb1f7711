#include "tools/lsp/features/comments.h"

#include <ctype.h>
#include <string.h>

enum { LINE_WORD_LIMIT = 200, GROUP_LINE_LIMIT = 16, COMMENT_LIMIT_BYTES = 2000 };

/* What stands between a word and the one before it. */
typedef struct {
    Text trailing; /* On the earlier word's line. */
    Text leading;  /* Directly above the later word. */
    bool has_blank_line;
} Gap;

/* Lines are joined, as an editor wraps them anew. */
static void append_flowed(Text *text, const char *start, const char *end) {
    for (bool needs_space = true; start < end && text->length < COMMENT_LIMIT_BYTES; start++) {
        bool is_space = isspace((unsigned char)*start) || !*start;
        if (!is_space && needs_space && text->length) text_append(text, " ", 1);
        if (!is_space) text_append(text, start, 1);
        needs_space = is_space;
    }
}

static const char *find_close(const char *at, const char *end, const char *close) {
    for (int depth = 1; at < end; at++) {
        depth += *close == '}' && *at == '{';
        if (*close == '\n' ? *at == '\n' || *at == '\r' : !strncmp(at, close, strlen(close)) && !--depth) break;
    }
    return at;
}

/* `follows` tells whether a word stands just before the span. */
static Gap read_gap(const Analysis *analysis, Span span, bool follows) {
    const char *chars = sources_file(&analysis->sources, span.file)->chars, *end = chars + span.end;
    Gap gap = {.trailing = {.arena = analysis->arena}, .leading = {.arena = analysis->arena}};
    int line_ends = 0;
    for (const char *at = chars + span.start; at < end;) {
        const char *close = *at == '{' ? "}" : !strncmp(at, "(*", 2) ? "*)" : !strncmp(at, "//", 2) ? "\n" : NULL;
        if (!close) {
            line_ends += *at == '\n' || (*at == '\r' && at[1] != '\n');
            follows &= !line_ends;
            if (line_ends > 1) gap = (Gap){gap.trailing, {.arena = analysis->arena}, true};
            at++;
            continue;
        }
        const char *text = at + (*at == '{' ? 1 : 2), *text_end = find_close(text, end, close);
        if (*text != '$') append_flowed(follows ? &gap.trailing : &gap.leading, text + strspn(text, "/"), text_end);
        at = *close == '\n' ? text_end : text_end + strlen(close);
        line_ends = 0;
    }
    return gap;
}

static bool are_neighbours(const Word *word, const Word *other) {
    return !word_is(other, TOKEN_END_OF_FILE) && other->token->span.file == word->token->span.file;
}

static Gap gap_before(const Analysis *analysis, const Word *word) {
    Span span = word->token->span;
    bool follows = are_neighbours(word, word - 1);
    return read_gap(analysis, (Span){span.file, follows ? word[-1].token->span.end : 0, span.start}, follows);
}

static Gap gap_after(const Analysis *analysis, const Word *word) {
    Span span = word->token->span;
    uint32_t end = are_neighbours(word, word + 1) ? word[1].token->span.start
                                                  : sources_file(&analysis->sources, span.file)->length;
    return read_gap(analysis, (Span){span.file, span.end, end}, true);
}

static const Word *first_of_line(const Word *word) {
    for (int steps = 0; !word->token->starts_line && are_neighbours(word, word - 1) && steps < LINE_WORD_LIMIT; steps++)
        word--;
    return word;
}

static const Word *last_of_line(const Word *word) {
    for (int steps = 0; !word[1].token->starts_line && are_neighbours(word, word + 1) && steps < LINE_WORD_LIMIT;
         steps++)
        word++;
    return word;
}

const char *comment_of(const Analysis *analysis, const Word *name) {
    const Word *first = first_of_line(name);
    bool is_routine_line = word_is(first, TOKEN_PROCEDURE) || word_is(first, TOKEN_FUNCTION);
    if (is_routine_line && name != first + 1) return "";
    Gap after = gap_after(analysis, last_of_line(name)), before = gap_before(analysis, first);
    if (after.trailing.length && !(is_routine_line && before.leading.length)) return text_string(&after.trailing);
    /* In the library's interface one comment heads a group, such as the buttons, or sin and cos. */
    bool may_be_in_group = name->module->is_library && name->symbol && name->symbol->is_exported;
    for (int lines = 0; may_be_in_group && lines < GROUP_LINE_LIMIT; lines++) {
        if (before.leading.length || before.has_blank_line || !are_neighbours(first, first - 1)) break;
        first = first_of_line(first - 1);
        before = gap_before(analysis, first);
    }
    return text_string(&before.leading);
}
