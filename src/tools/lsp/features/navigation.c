/* From a name to its declaration, and to its other uses. */
#include "tools/lsp/features/meaning.h"
#include "tools/lsp/features/mentions.h"

static json_t *location_of(Request *request, Analysis *analysis, Span span) {
    const LspHost *host = request->workspace->host;
    const SourceFile *file = sources_file(&analysis->sources, span.file);
    if (file->is_library && !host->unpack_library(host->reader.context, *request->arena)) return NULL;
    json_t *uri = workspace_uri(request->workspace, *request->arena, file->path);
    return json_pack("{s:o, s:o}", "uri", uri, "range", analysis_range(analysis, span));
}

json_t *answer_definition(Request *request) {
    const Word *word = request_word(request);
    const Symbol *symbol = word ? word_meaning(request->analysis, word) : NULL;
    if (!symbol || !symbol->span.file) return NULL;
    /* The user's routine is shown with its body, and from there its heading. The library's has its comment there. */
    const DeclNode *with_body = symbol->routine ? symbol->routine->declaration : NULL;
    Span here = word->token->span;
    bool is_at_body = with_body && with_body->name.span.file == here.file && with_body->name.span.start == here.start;
    bool goes_to_body = with_body && !is_at_body && (!symbol->module->is_library || word->is_declaration);
    return location_of(request, request->analysis, goes_to_body ? with_body->name.span : symbol->span);
}

json_t *answer_references(Request *request) {
    const Word *word = request_word(request);
    const Symbol *identity = word ? word_identity(request->analysis, word) : NULL;
    if (!identity) return NULL;
    bool wants_declarations =
        json_is_true(json_object_get(json_object_get(request->params, "context"), "includeDeclaration"));
    Mentions mentions = mentions_find(request, identity);
    json_t *list = json_array();
    ARRAY_FOR (mention, &mentions.places)
        if (wants_declarations || !mention->word->is_declaration)
            json_array_append_new(list, location_of(request, mention->analysis, mention->word->token->span));
    return list;
}

json_t *answer_highlight(Request *request) {
    enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };
    Analysis *analysis = request->analysis;
    const Word *chosen = request_word(request);
    const Symbol *identity = chosen ? word_identity(analysis, chosen) : NULL;
    if (!identity) return NULL;
    json_t *list = json_array();
    Words words = analysis_words(analysis, request->file);
    ARRAY_FOR (each, &words) {
        const Word *word = *each;
        if (!word_is(word, TOKEN_NAME) || word->token->name->key != chosen->token->name->key ||
            word_identity(analysis, word) != identity)
            continue;
        bool is_write = word[1].token->kind >= TOKEN_ASSIGN && word[1].token->kind <= TOKEN_SLASH_ASSIGN;
        json_array_append_new(list, json_pack("{s:o, s:i}", "range", analysis_range(analysis, word->token->span),
                                              "kind", is_write ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
    }
    return list;
}
