/* Text to tokens, with directives obeyed and includes read. */
#pragma once

#include "compiler/syntax/parse.h"

typedef struct {
    uint32_t file;
    const char *chars;
    uint32_t at, length;
} Input;

/* An {$ifdef} that is still open. */
typedef struct {
    Span span;
    bool is_active, is_settled; /* Settled: no later branch may be active. */
} Conditional;

/* What conditions.c has learnt from the tokens so far. */
typedef struct {
    Table constants;         /* By a name's key. */
    uint32_t entry_at, next; /* The token after the last ';', and the first that it has not seen. */
    bool in_constants;
} ConstantSurvey;

typedef struct {
    Syntax *syntax;
    Input input;
    ARRAY(Input) suspended; /* The files that are including this one. */
    ARRAY(Conditional) conditionals;
    ARRAY(Switches) pushed_switches;
    Table defines; /* A name's key to a bool. */
    ConstantSurvey survey;
    Switches switches;
    uint32_t loop_bound, include_count;
    bool starts_line, comments_nest, has_given_up;
    bool in_assembly, semicolon_is_comment;
    ARRAY(Token) tokens;
    Directives directives;
} Lexer;

/* The tokens end with TOKEN_END_OF_FILE. If `has_given_up` is set, they are not worth parsing. */
Lexer lex(Syntax *syntax, uint32_t file);
/* The same, but a unit of the library is lexed only once for an editor. */
Lexer lex_or_recall(Syntax *syntax, uint32_t file);

/* The rest is shared by lexer.c, directives.c and conditions.c. */
Diag *lexer_report(Lexer *lexer, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
void lexer_open(Lexer *lexer, uint32_t file);
bool lexer_is_active(const Lexer *lexer);
/* The tokens of a directive that follow its `$`, up to a TOKEN_END_OF_FILE. */
Lexer lex_directive(const Lexer *lexer, Span directive);
bool directive_is_defined(const Lexer *lexer, const Name *name);
void directive_define(Lexer *lexer, const char *name, bool is_defined);
/* `text` follows the `$`. */
void directive_obey(Lexer *lexer, const char *text, Span span);
/* Of an {$if} or {$elseif}. False after reporting that it is faulty. */
bool condition_holds(Lexer *lexer, Span directive);
