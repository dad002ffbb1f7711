/* The library is most of any program's text, and an editor checks at every keystroke, so its tokens are kept. */
#include <string.h>

#include "base/import_cache.h"
#include "compiler/syntax/lexer.h"

/* Names belong to one compilation and file numbers differ between two, so both are translated each time. */
typedef struct {
    uint32_t file, files_before;
    Lexer lexer;
    ARRAY(const char *) spellings;
    uint32_t *spelling_of; /* By token: 1 for the first, or 0 if it has no name. */
} KeptTokens;

static bool lex_to_keep(Arena *arena, Diags *diags, FileReader reader, void *value) {
    KeptTokens *kept = value;
    kept->files_before = diags->sources->files.count;
    kept->lexer =
        lex(&(Syntax){.arena = arena, .diags = diags, .reader = reader, .names = names_create(arena)}, kept->file);
    kept->spelling_of = ARENA_ARRAY(arena, uint32_t, kept->lexer.tokens.count);
    Table first_uses = {0};
    for (uint32_t i = 0; i < kept->lexer.tokens.count; i++) {
        const Token *token = &kept->lexer.tokens.items[i];
        if (!token_is_word(token->kind)) continue;
        const uint32_t *first = table_find(&first_uses, &token->name, sizeof token->name);
        if (!first) {
            ARRAY_PUSH(arena, &kept->spellings, token->name->text);
            table_add(arena, &first_uses, &token->name, sizeof token->name, &kept->spelling_of[i]);
        }
        kept->spelling_of[i] = first ? *first : kept->spellings.count;
    }
    return !kept->lexer.directives.count;
}

Lexer lex_or_recall(Syntax *syntax, uint32_t file) {
    const Sources *sources = syntax->diags->sources;
    const SourceFile *source = sources_file(sources, file);
    /* The tables that the compiler writes for a program go by one name, whatever their text. */
    if (!syntax->imports || !source->is_library || strchr(source->path, '(')) return lex(syntax, file);
    uint32_t files_before = sources->files.count;
    KeptTokens kept = {.file = file};
    if (!import_cached(syntax->imports, syntax->arena, syntax->diags, syntax->reader,
                       (Import){source->path, {0}, lex_to_keep, &kept, sizeof kept}))
        return lex(syntax, file);

    const Name **names = ARENA_ARRAY(syntax->arena, const Name *, kept.spellings.count);
    for (uint32_t i = 0; i < kept.spellings.count; i++)
        names[i] = names_intern(&syntax->names, kept.spellings.items[i], strlen(kept.spellings.items[i]));
    uint32_t count = kept.lexer.tokens.count;
    Token *tokens = arena_copy(syntax->arena, kept.lexer.tokens.items, count, sizeof(Token));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *number = &tokens[i].span.file;
        *number = *number == kept.file ? file : *number - kept.files_before + files_before;
        if (kept.spelling_of[i]) tokens[i].name = names[kept.spelling_of[i] - 1];
    }
    return (Lexer){.syntax = syntax, .tokens = {tokens, count, count}, .has_given_up = kept.lexer.has_given_up};
}
