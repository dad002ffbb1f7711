/* Renaming. The programs are checked with the new name first, and every name must still mean what it did. */
#include <string.h>

#include "base/path.h"
#include "compiler/syntax/lexer.h"
#include "tools/lsp/features/meaning.h"
#include "tools/lsp/features/mentions.h"

static const Symbol *renamable(Request *request) {
    const Word *word = request_word(request);
    const Symbol *identity = word ? word_identity(request->analysis, word) : NULL;
    if (!identity)
        request->refusal = "There is no name here that the program declares.";
    else if (identity->module->is_library)
        request->refusal = "This name belongs to the library.";
    else if (identity->kind == SYMBOL_UNIT && identity->module->node->is_unit)
        request->refusal = "A unit is named after its file: rename the file, then its heading and each 'uses'.";
    return request->refusal ? NULL : identity;
}

json_t *answer_prepare_rename(Request *request) {
    return renamable(request) ? analysis_range(request->analysis, request_word(request)->token->span) : NULL;
}

static bool is_a_name(const char *text, size_t length, Arena scratch) {
    Sources sources = {.arena = &scratch};
    Syntax syntax = {
        .arena = &scratch, .diags = &(Diags){.arena = &scratch, .sources = &sources}, .names = names_create(&scratch)};
    if (strlen(text) != length || strchr(text, '$')) return false;
    const Token *token =
        lex(&syntax, sources_add(&sources, "name.pas", (Bytes){(const uint8_t *)text, length})).tokens.items;
    return token->kind == TOKEN_NAME && token->span.end - token->span.start == length;
}

static Drafts draft_renamed(Arena *arena, const Mentions *mentions, const char *name) {
    Drafts drafts = {0};
    const Mention *end = mentions->places.items + mentions->places.count;
    for (const Mention *mention = mentions->places.items; mention != end;) {
        const SourceFile *source = sources_file(&mention->analysis->sources, mention->word->token->span.file);
        const char *path = mention->path;
        Text text = {.arena = arena};
        uint32_t copied = 0;
        for (; mention != end && !strcmp(mention->path, path); mention++) {
            text_append(&text, source->chars + copied, mention->word->token->span.start - copied);
            text_printf(&text, "%s", name);
            copied = mention->word->token->span.end;
        }
        text_append(&text, source->chars + copied, source->length - copied);
        ARRAY_PUSH(arena, &drafts, (Draft){path, text_bytes(&text)});
    }
    return drafts;
}

/* A number for where the word's symbol is declared, which a rename leaves alone. */
static uint64_t declared_at(const Analysis *analysis, const Word *word) {
    const Symbol *symbol = word->symbol;
    if (!symbol) return 0;
    const Word *name = analysis_word_before(analysis, symbol->span.file, symbol->span.start);
    return name ? (uint64_t)symbol->span.file << 32 | (uint64_t)(name->token - name->module->node->tokens) : 1;
}

static const char *find_harm(Request *request, const Analysis *before, const Analysis *after, const char *name) {
    Arena *arena = request->arena;
    for (uint32_t i = 0; i < after->diag_count; i++) {
        const Diag *diag = after->diags.list.items[i];
        bool is_old = i < before->diag_count && before->diags.list.items[i]->kind == diag->kind;
        if (!is_old && !diag_is_warning(diag->kind))
            return string_format(arena, "That would cause an error: %s.", diag->message);
    }
    for (uint32_t file = 1; file <= before->file_count; file++) {
        Words old = analysis_words(before, file), new = analysis_words(after, file);
        for (uint32_t i = 0; i < MIN(old.count, new.count) && !analysis_is_library(before, file); i++) {
            if (!old.items[i]->symbol || declared_at(before, old.items[i]) == declared_at(after, new.items[i]))
                continue;
            const char *path = sources_file(&before->sources, file)->path;
            return string_format(arena, "In line %u of %s, '%s' would mean something else.",
                                 sources_line_number(&before->sources, old.items[i]->token->span), path_name(path),
                                 name);
        }
    }
    return NULL;
}

json_t *answer_rename(Request *request) {
    const Symbol *identity = renamable(request);
    if (!identity) return NULL;
    json_t *new_name = json_object_get(request->params, "newName");
    const char *name = json_string_value(new_name);
    if (!name || !is_a_name(name, json_string_length(new_name), *request->arena)) {
        request->refusal = "A name is made of letters, digits and '_', starts with no digit, and is no reserved word.";
        return NULL;
    }
    Mentions mentions = mentions_find(request, identity);
    Drafts drafts = draft_renamed(request->arena, &mentions, name);
    ARRAY_FOR (mention, &mentions.all) {
        if (mention != mentions.all.items && mention[-1].analysis == mention->analysis) continue;
        const Analysis *after = workspace_try(request->workspace, request->arena, mention->main_path, drafts);
        if ((request->refusal = find_harm(request, mention->analysis, after, name))) return NULL;
    }
    json_t *changes = json_object(), *edits = NULL;
    ARRAY_FOR (mention, &mentions.places) {
        if (!edits || strcmp(mention[-1].path, mention->path) != 0) {
            json_t *uri = workspace_uri(request->workspace, *request->arena, mention->path);
            json_object_set_new(changes, json_string_value(uri), edits = json_array());
            json_decref(uri);
        }
        json_array_append_new(edits, json_pack("{s:o, s:O}", "range",
                                               analysis_range(mention->analysis, mention->word->token->span), "newText",
                                               new_name));
    }
    return json_pack("{s:o}", "changes", changes);
}
