#include "tools/lsp/features/meaning.h"

/* Searches go no further back, so that a file of nothing but brackets or dots takes no longer than another. */
enum { LOOKBACK_LIMIT = 2000, CHAIN_LIMIT = 40 };

/* The span may have an {$I} inside it, so a word of another file is placed by its order. */
static bool is_within(const Analysis *analysis, const Word *word, Span span) {
    Span own = word->token->span;
    if (own.file == span.file) return own.start >= span.start && own.start < span.end;
    const Word *first = analysis_word_before(analysis, span.file, span.start);
    const Word *last = span.end ? analysis_word_before(analysis, span.file, span.end - 1) : NULL;
    return first && last && first->module == word->module && word >= first && word <= last;
}

static const Routine *routine_around(const Analysis *analysis, const Word *word) {
    const Routine *innermost = NULL;
    ARRAY_FOR (each, &analysis->program->routines) {
        const Routine *routine = *each;
        if (routine->symbol->module != word->module || !routine->declaration || !routine->scope) continue;
        if ((!innermost || routine->declaration->order > innermost->declaration->order) &&
            is_within(analysis, word, routine->declaration->span))
            innermost = routine;
    }
    return innermost;
}

Viewpoint word_viewpoint(const Analysis *analysis, const Word *word) {
    const Routine *routine = routine_around(analysis, word);
    Scope *scope = routine ? routine->scope : word->module->scope;
    ARRAY_FOR (with, &analysis->program->notes.withs)
        if (is_within(analysis, word, with->span)) scope = with->scope;
    return (Viewpoint){word->module, scope, word->token};
}

bool word_is_in_statements(const Analysis *analysis, const Word *word) {
    const Routine *routine = routine_around(analysis, word);
    const ModuleNode *module = word->module->node;
    if (routine) return word->token > module->tokens + routine->declaration->body_order;
    const StmtNode *body = module->body ? module->body : module->finalization;
    const Word *first = body ? analysis_word_before(analysis, body->span.file, body->span.start) : NULL;
    return first && word >= first + !word_is(first, TOKEN_NAME);
}

static bool opens(const Word *word) { return word_is(word, TOKEN_OPEN) || word_is(word, TOKEN_OPEN_BRACKET); }
static bool closes(const Word *word) { return word_is(word, TOKEN_CLOSE) || word_is(word, TOKEN_CLOSE_BRACKET); }

static bool ends_search(const Word *word) {
    return word_is(word, TOKEN_END_OF_FILE) || word_is(word, TOKEN_SEMICOLON) || word_is(word, TOKEN_BEGIN) ||
           word_is(word, TOKEN_ASSIGN) || word_is(word, TOKEN_THEN) || word_is(word, TOKEN_DO) ||
           word_is(word, TOKEN_END);
}

/* The bracket that is open after this word, or NULL, and the commas since then. */
static const Word *open_bracket(const Word *word, uint32_t *commas) {
    *commas = 0;
    for (uint32_t depth = 0, steps = 0; !ends_search(word) && steps < LOOKBACK_LIMIT; word--, steps++) {
        if (opens(word) && !depth--) return word;
        depth += closes(word);
        *commas += !depth && word_is(word, TOKEN_COMMA);
    }
    return NULL;
}

OpenCall word_open_call(const Word *word) {
    uint32_t commas;
    for (int links = 0; links < CHAIN_LIMIT && (word = open_bracket(word, &commas)); links++, word--)
        if (word_is(word, TOKEN_OPEN) && (word_is(word - 1, TOKEN_NAME) || closes(word - 1)))
            return (OpenCall){word - 1, commas};
    return (OpenCall){0};
}

/* What a designator has come to so far. `symbol` is set if its last word is a name. */
typedef struct {
    Symbol *symbol;
    const Type *type;
} Designator;

static Designator designator_ending(const Analysis *analysis, const Word *last, int links);

static const Type *result_of(const Type *type) { return type && type->kind == TYPE_ROUTINE ? type->element : type; }

static Symbols members_after(const Analysis *analysis, const Word *dot, int links) {
    Designator left = designator_ending(analysis, dot - 1, links + 1);
    Symbols members =
        query_members(analysis->checker, word_viewpoint(analysis, dot), left.symbol, result_of(left.type));
    if (members.count || !word_is(dot - 1, TOKEN_NAME)) return members;
    return query_undeclared_members(analysis->checker, dot[-1].token->name);
}

static Symbol *meaning_of(const Analysis *analysis, const Word *word, int links) {
    if (word->symbol) return query_resolve(analysis->checker, word->symbol);
    bool is_member = !word_is(word, TOKEN_END_OF_FILE) && word_is(word - 1, TOKEN_DOT);
    if (word->is_assembly || !(word_is(word, TOKEN_NAME) || (is_member && token_is_new_keyword(word->token->kind))))
        return NULL;
    if (!is_member) return query_name(analysis->checker, word_viewpoint(analysis, word), word->token->name);
    Symbols members = members_after(analysis, word - 1, links);
    ARRAY_FOR (member, &members)
        if ((*member)->name->key == word->token->name->key) return query_resolve(analysis->checker, *member);
    return NULL;
}

static Designator designator_ending(const Analysis *analysis, const Word *last, int links) {
    if (links > CHAIN_LIMIT) return (Designator){0};
    if (word_is(last, TOKEN_CARET)) {
        const Type *pointer = result_of(designator_ending(analysis, last - 1, links + 1).type);
        return (Designator){.type = pointer ? pointer->element : NULL};
    }
    if (!closes(last)) {
        Symbol *symbol = meaning_of(analysis, last, links);
        return (Designator){symbol, symbol ? symbol->type : NULL};
    }
    uint32_t commas;
    const Word *opening = open_bracket(last - 1, &commas);
    if (!opening) return (Designator){0};
    const Type *type = result_of(designator_ending(analysis, opening - 1, links + 1).type);
    if (word_is(opening, TOKEN_OPEN)) return (Designator){.type = type};
    for (uint32_t i = 0; i <= commas && type; i++) type = type->element;
    return (Designator){.type = type};
}

Symbol *word_meaning(const Analysis *analysis, const Word *word) { return meaning_of(analysis, word, 0); }
const Type *word_type(const Analysis *analysis, const Word *last) { return designator_ending(analysis, last, 0).type; }
Symbols word_members(const Analysis *analysis, const Word *dot) { return members_after(analysis, dot, 0); }

const Symbol *word_identity(const Analysis *analysis, const Word *word) {
    /* In a sound program the checker has seen every use. What is left are such words as `inline`. */
    const Symbol *symbol = word->symbol || !analysis->has_errors ? word->symbol : word_meaning(analysis, word);
    if (!symbol || !word_is(word, TOKEN_NAME)) return NULL;
    if (symbol->is_result && symbol->owner->symbol->name->key == word->token->name->key) symbol = symbol->owner->symbol;
    if (symbol->kind == SYMBOL_ROUTINE) return query_first_overload(symbol);
    return symbol->declaration || symbol->kind == SYMBOL_UNIT ? symbol : NULL;
}
