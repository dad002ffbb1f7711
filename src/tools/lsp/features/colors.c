#include "tools/lsp/features/colors.h"

#include <stdlib.h>

#include "tools/lsp/features/meaning.h"

enum { ALIAS_LIMIT = 32 };

static bool is_color(const Type *type) {
    const Symbol *named = type && type->kind == TYPE_DISTINCT ? type->base->named : NULL;
    return named && named->module->is_library && name_is(named->name, "nes_color");
}

/* A list of bytes is one of colours if another overload takes colours in its place. */
static bool takes_colors(const Symbol *routine, uint32_t argument) {
    if (routine->kind == SYMBOL_ROUTINE) routine = query_first_overload(routine);
    for (; routine; routine = routine->next_overload) {
        if (routine->type->kind != TYPE_ROUTINE || argument >= routine->type->members.count) continue;
        const Type *type = routine->type->members.items[argument]->type;
        if (is_color(type->kind == TYPE_OPEN_ARRAY ? type->element : type)) return true;
    }
    return false;
}

bool color_is_wanted_after(const Analysis *analysis, const Word *word) {
    if (word_is(word, TOKEN_ASSIGN)) return is_color(word_type(analysis, word - 1));
    if (!word_is(word, TOKEN_OPEN) && !word_is(word, TOKEN_COMMA) && !word_is(word, TOKEN_OPEN_BRACKET)) return false;
    if (word_is(word, TOKEN_OPEN_BRACKET) && !word_is(word - 1, TOKEN_OPEN) && !word_is(word - 1, TOKEN_COMMA))
        return false;
    OpenCall call = word_open_call(word);
    const Symbol *callee = call.callee ? word_meaning(analysis, call.callee) : NULL;
    return callee && (callee->kind == SYMBOL_TYPE ? is_color(callee->type) : takes_colors(callee, call.argument));
}

typedef struct {
    const Analysis *analysis;
    uint32_t file;
    Swatches swatches;
    bool *is_marked; /* By symbol. */
} Finder;

static void add(Finder *finder, Span span, int64_t value) {
    if (span.file == finder->file && value >= 0 && value < NES_COLOR_COUNT)
        ARRAY_PUSH(finder->analysis->arena, &finder->swatches, (Swatch){span, (uint8_t)value});
}

static void add_node(Finder *finder, const ExprNode *node, int depth);

/* `const Sky = $21` is a colour if it is used as one. */
static void add_declaration(Finder *finder, const Symbol *symbol, int depth) {
    if (!symbol || !symbol->declaration || !symbol->declaration->value || finder->is_marked[symbol->id]) return;
    finder->is_marked[symbol->id] = true;
    add_node(finder, symbol->declaration->value, depth + 1);
}

static void add_node(Finder *finder, const ExprNode *node, int depth) {
    if (depth > ALIAS_LIMIT) return;
    if (node->kind == NODE_NUMBER) add(finder, node->span, node->number);
    if (node->kind == NODE_LIST)
        ARRAY_FOR (item, &node->items) add_node(finder, *item, depth + 1);
    if (node->kind != NODE_NAME) return;
    const Word *word = analysis_word_before(finder->analysis, node->name.span.file, node->name.span.start);
    const Symbol *symbol = word ? word->symbol : NULL;
    if (!symbol || symbol->kind != SYMBOL_CONSTANT || !symbol->value) return;
    add(finder, node->span, symbol->value->value);
    add_declaration(finder, symbol, depth);
}

static void add_constant(Finder *finder, const Expr *constant) {
    if (constant->kind != EXPR_CONSTANT || constant->is_folded) return;
    add(finder, constant->span, constant->value);
    add_declaration(finder, constant->symbol, 0);
}

static void add_byte_lists(Finder *finder, const Expr *call) {
    for (uint32_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        const Type *element = argument->type->element;
        if (!element || is_color(element) || !takes_colors(call->symbol, i)) continue;
        if (argument->kind == EXPR_ARRAY)
            ARRAY_FOR (item, &argument->items) add_constant(finder, *item);
        while (argument->kind == EXPR_INDEX || argument->kind == EXPR_SLICE) argument = argument->left;
        if (argument->kind == EXPR_VARIABLE) add_declaration(finder, argument->symbol, 0);
        if (argument->kind == EXPR_FIELD) finder->is_marked[argument->symbol->id] = true;
    }
}

static bool ends_value(const Word *word) {
    return word->token->starts_line || word_is(word, TOKEN_COMMA) || word_is(word, TOKEN_CLOSE) ||
           word_is(word, TOKEN_SEMICOLON);
}

/* The list that a record's value gives to a field of colours. */
static void add_list(Finder *finder, const Word *word) {
    for (int depth = 0; !word_is(word, TOKEN_END_OF_FILE) && !word_is(word, TOKEN_SEMICOLON); word++) {
        depth += word_is(word, TOKEN_OPEN) - word_is(word, TOKEN_CLOSE);
        if (depth <= 0) break;
        if ((!word_is(word - 1, TOKEN_OPEN) && !word_is(word - 1, TOKEN_COMMA)) || !ends_value(word + 1)) continue;
        const Token *token = word->token;
        if (token->kind == TOKEN_NUMBER) add(finder, token->span, token->number);
        if (token->kind == TOKEN_NAME)
            add_node(finder, &(ExprNode){.kind = NODE_NAME, .span = token->span, .name = {token->name, token->span}},
                     0);
    }
}

static void add_word(Finder *finder, const Word *word) {
    const Analysis *analysis = finder->analysis;
    const Symbol *symbol = word->symbol;
    if (symbol && !word->is_declaration && symbol->value && symbol->kind == SYMBOL_CONSTANT && is_color(symbol->type))
        add(finder,
            word_is(word - 1, TOKEN_DOT) ? span_join(word[-2].token->span, word->token->span) : word->token->span,
            symbol->value->value);
    if (symbol && symbol->kind == SYMBOL_FIELD && finder->is_marked[symbol->id] && !word->is_declaration &&
        word_is(word + 1, TOKEN_COLON))
        add_list(finder, word + 2);
    /* The checker skips a call that is half typed. */
    if (analysis->has_errors && word_is(word, TOKEN_NUMBER) && word->token->is_hex && ends_value(word + 1) &&
        color_is_wanted_after(analysis, word - 1))
        add(finder, word->token->span, word->token->number);
}

static int compare_starts(const void *left, const void *right) {
    const Swatch *a = left, *b = right;
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

Swatches colors_find(const Analysis *analysis, uint32_t file) {
    const Program *program = analysis->program;
    Finder finder = {analysis, file, {0}, ARENA_ARRAY(analysis->arena, bool, program->symbol_count)};
    ARRAY_FOR (constant, &program->notes.distinct_constants)
        if (is_color((*constant)->type)) add_constant(&finder, *constant);
    ARRAY_FOR (site, &program->calls)
        if ((*site)->expr->kind == EXPR_CALL) add_byte_lists(&finder, (*site)->expr);
    Words words = analysis_words(analysis, file);
    ARRAY_FOR (word, &words) add_word(&finder, *word);

    Swatches all = finder.swatches, apart = {0};
    if (all.count) sort_stably(all.items, all.count, sizeof *all.items, compare_starts);
    ARRAY_FOR (swatch, &all)
        if (!apart.count || swatch->span.start >= ARRAY_LAST(&apart).span.end)
            ARRAY_PUSH(analysis->arena, &apart, *swatch);
    return apart;
}

const char *color_name(Arena *arena, uint8_t color) {
    static const char *const rows[] = {"dark", "medium", "light", "pale"};
    static const char *const hues[] = {"azure",  "blue",   "violet",     "magenta", "rose",         "red",
                                       "orange", "yellow", "chartreuse", "green",   "spring green", "cyan"};
    static const char *const greys[] = {"dark grey", "light grey", "white", "white"};
    static const char *const darks[] = {"blacker than black, which upsets some televisions: use $0F", "black",
                                        "dark grey", "light grey"};
    unsigned row = color >> 4, hue = color & 0xF;
    if (!hue) return greys[row];
    if (hue <= COUNT_OF(hues)) return string_format(arena, "%s %s", rows[row], hues[hue - 1]);
    return hue == 0xD ? darks[row] : "black";
}
