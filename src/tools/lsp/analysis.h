/* One check of a program, with every token tied to what it means. It lives in the arena that it is given. */
#pragma once

#include "compiler/check/query.h"
#include "compiler/driver/compile.h"

/* A token. The words of a module lie side by side, between two that are TOKEN_END_OF_FILE. */
typedef struct {
    const Token *token;
    Module *module;
    Symbol *symbol; /* As the checker saw it. NULL in a statement that it had to skip: see word_meaning. */
    bool is_declaration, is_assembly;
} Word;

typedef ARRAY(Word *) Words;

/* The last column that was counted. Places are mostly asked for in order, and a line may be long. */
typedef struct {
    uint32_t file, offset, column;
} ColumnMark;

typedef struct {
    Arena *arena;
    Sources sources;
    Diags diags;
    uint32_t diag_count; /* Those of the check itself. Questions may add more. */
    bool has_errors;
    Syntax syntax;
    Checker *checker; /* NULL, like `program`, if the file is not Pascal at all. */
    Program *program;
    Words *of_file; /* By file number, in order. */
    uint32_t file_count;
    ColumnMark mark;
} Analysis;

Analysis *analysis_create(Arena *arena, const CompileOptions *options, struct ImportCache *imports);
/* 0 if the program has not read the file. */
uint32_t analysis_file(Analysis *analysis, const char *path);
Words analysis_words(const Analysis *analysis, uint32_t file);
/* The last word of the file that starts at or before the offset, or NULL. */
Word *analysis_word_before(const Analysis *analysis, uint32_t file, uint32_t offset);
/* The word that a cursor touches, or NULL. Between two, a name wins. */
Word *analysis_word_at(const Analysis *analysis, uint32_t file, uint32_t offset);
const char *analysis_text(const Analysis *analysis, Span span);
bool analysis_is_library(const Analysis *analysis, uint32_t file);

static inline bool word_is(const Word *word, TokenKind kind) { return word->token->kind == kind; }
