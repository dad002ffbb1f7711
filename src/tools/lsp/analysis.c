#include "tools/lsp/analysis.h"

#include <string.h>

#include "base/path.h"
#include "compiler/nes/nes.h"

static void list_words(Analysis *analysis, Module *module) {
    const Token *tokens = module->node->tokens;
    uint32_t count = 0;
    while (tokens[count].kind != TOKEN_END_OF_FILE) count++;
    Word *words = ARENA_ARRAY(analysis->arena, Word, count + 2);
    words[0] = words[count + 1] = (Word){.token = &tokens[count], .module = module};
    bool is_assembly = false;
    for (uint32_t i = 0; i < count; i++) {
        is_assembly = (is_assembly || tokens[i].kind == TOKEN_ASM) && tokens[i].kind != TOKEN_END;
        words[i + 1] = (Word){.token = &tokens[i], .module = module, .is_assembly = is_assembly};
        ARRAY_PUSH(analysis->arena, &analysis->of_file[tokens[i].span.file], &words[i + 1]);
    }
}

static void tie(const Analysis *analysis, Span span, Symbol *symbol, bool is_declaration) {
    Word *word = analysis_word_before(analysis, span.file, span.start);
    if (!word || word->token->span.start != span.start || word->is_declaration) return;
    word->symbol = symbol;
    word->is_declaration = is_declaration;
}

/* A routine that is announced first has two headings. The second one's names mean the first one's symbols. */
static void tie_second_heading(const Analysis *analysis, const Symbol *second) {
    Symbol *first = second->routine->symbol;
    tie(analysis, second->span, first, true);
    const Symbols *own = &second->type->members;
    for (uint32_t i = 0; i < MIN(own->count, first->type->members.count); i++)
        tie(analysis, own->items[i]->declaration->name.span, first->type->members.items[i], true);
}

static void tie_words(const Analysis *analysis) {
    const Program *program = analysis->program;
    ARRAY_FOR (symbol, &program->notes.symbols)
        if ((*symbol)->routine && (*symbol)->routine->symbol != *symbol) tie_second_heading(analysis, *symbol);
    ARRAY_FOR (symbol, &program->notes.symbols)
        if ((*symbol)->declaration && (*symbol)->declaration->name.name)
            tie(analysis, (*symbol)->declaration->name.span, *symbol, true);
    ARRAY_FOR (module, &program->modules)
        if ((*module)->node->name.name) tie(analysis, (*module)->node->name.span, (*module)->symbol, true);
    ARRAY_FOR (reference, &program->references) tie(analysis, reference->span, reference->symbol, false);
    /* A reference names the first overload, and the call knows which one was chosen. */
    ARRAY_FOR (site, &program->calls) {
        Span span = (*site)->expr->span;
        Word *word = analysis_word_before(analysis, span.file, span.start);
        if (word && word_is(word + 1, TOKEN_DOT)) word += 2;
        Symbol *chosen = (*site)->callee->symbol;
        if (word && word->symbol && word->symbol->next_overload && word->symbol->name->key == chosen->name->key)
            word->symbol = chosen;
    }
}

Analysis *analysis_create(Arena *arena, const CompileOptions *options, struct ImportCache *imports) {
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    *analysis = (Analysis){.arena = arena,
                           .sources = {.arena = arena},
                           .diags = {.arena = arena, .sources = &analysis->sources},
                           .syntax = {.arena = arena,
                                      .diags = &analysis->diags,
                                      .reader = options->reader,
                                      .names = names_create(arena),
                                      .is_editing = true,
                                      .imports = imports}};
    analysis->checker = nes_check_source(&analysis->syntax, options->source_path,
                                         arena_copy(arena, &options->assets, 1, sizeof options->assets));
    analysis->diag_count = analysis->diags.list.count;
    analysis->has_errors = analysis->diags.error_count;
    analysis->file_count = analysis->sources.files.count;
    analysis->of_file = ARENA_ARRAY(arena, Words, analysis->file_count + 1);
    if (!analysis->checker) return analysis;
    analysis->program = checked_program(analysis->checker);
    ARRAY_FOR (module, &analysis->program->modules) list_words(analysis, *module);
    tie_words(analysis);
    return analysis;
}

uint32_t analysis_file(Analysis *analysis, const char *path) {
    for (uint32_t file = 1; file <= analysis->file_count; file++)
        if (path_equals(path_normal(analysis->arena, sources_file(&analysis->sources, file)->path), path)) return file;
    return 0;
}

Words analysis_words(const Analysis *analysis, uint32_t file) {
    return file <= analysis->file_count ? analysis->of_file[file] : (Words){0};
}

Word *analysis_word_before(const Analysis *analysis, uint32_t file, uint32_t offset) {
    Words words = analysis_words(analysis, file);
    uint32_t low = 0, high = words.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (words.items[middle]->token->span.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? words.items[low - 1] : NULL;
}

Word *analysis_word_at(const Analysis *analysis, uint32_t file, uint32_t offset) {
    Word *word = analysis_word_before(analysis, file, offset);
    if (!word || word->token->span.end < offset) return NULL;
    Span before = word[-1].token->span;
    bool touches_before = before.file == file && before.end == offset;
    return !word_is(word, TOKEN_NAME) && touches_before && word_is(word - 1, TOKEN_NAME) ? word - 1 : word;
}

const char *analysis_text(const Analysis *analysis, Span span) {
    return string_format(analysis->arena, "%.*s", (int)(span.end - span.start),
                         sources_file(&analysis->sources, span.file)->chars + span.start);
}

bool analysis_is_library(const Analysis *analysis, uint32_t file) {
    return sources_file(&analysis->sources, file)->is_library;
}
