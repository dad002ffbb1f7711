#include "tools/lsp/features/mentions.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "tools/lsp/features/meaning.h"

static const char *path_of(Arena *arena, const Analysis *analysis, uint32_t file) {
    return path_normal(arena, sources_file(&analysis->sources, file)->path);
}

/* Symbols of two analyses are the same if they are declared in the same place. */
static void collect(Request *request, Analysis *analysis, const char *main_path, const Symbol *wanted,
                    Mentions *mentions) {
    Arena *arena = request->arena;
    const char *home = path_of(arena, request->analysis, wanted->span.file);
    const Name *key = names_intern(&analysis->syntax.names, wanted->name->text, strlen(wanted->name->text))->key;
    for (uint32_t file = 1; file <= analysis->file_count; file++) {
        if (analysis_is_library(analysis, file) && !wanted->module->is_library) continue;
        const char *path = path_of(arena, analysis, file);
        ARRAY_FOR (word, &analysis->of_file[file]) {
            if (!word_is(*word, TOKEN_NAME) || (*word)->token->name->key != key) continue;
            if ((*word)->module->is_library && !(*word)->is_declaration) continue;
            const Symbol *symbol = word_identity(analysis, *word);
            if (symbol && symbol->span.start == wanted->span.start &&
                !strcmp(path_of(arena, analysis, symbol->span.file), home))
                ARRAY_PUSH(arena, &mentions->all, (Mention){analysis, main_path, *word, path});
        }
    }
}

static int compare_places(const void *left, const void *right) {
    const Mention *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    uint32_t first = a->word->token->span.start, second = b->word->token->span.start;
    return order ? order : (first > second) - (first < second);
}

Mentions mentions_find(Request *request, const Symbol *identity) {
    Arena *arena = request->arena;
    Mentions mentions = {0};
    const char *own_main = request->project->path, *home = path_of(arena, request->analysis, identity->span.file);
    collect(request, request->analysis, own_main, identity, &mentions);
    bool may_be_shared = !identity->module->is_library && !identity->owner &&
                         (strcmp(home, own_main) != 0 || !request->project->is_program);
    FileNames users = may_be_shared ? workspace_find_users(request->workspace, arena, home) : (FileNames){0};
    ARRAY_FOR (user, &users)
        if (strcmp(*user, own_main) != 0)
            collect(request, workspace_try(request->workspace, arena, *user, (Drafts){0}), *user, identity, &mentions);

    Mention *sorted = arena_copy(arena, mentions.all.items, mentions.all.count, sizeof(Mention));
    sort_stably(sorted, mentions.all.count, sizeof *sorted, compare_places);
    for (uint32_t i = 0; i < mentions.all.count; i++)
        if (!i || compare_places(&sorted[i - 1], &sorted[i])) ARRAY_PUSH(arena, &mentions.places, sorted[i]);
    return mentions;
}
