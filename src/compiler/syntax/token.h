/* Tokens, and the interned names that they carry. */
#pragma once

#include "base/source.h"
#include "base/table.h"

typedef enum {
#define TOKEN(name, text) TOKEN_##name,
#define SYMBOL TOKEN
#define KEYWORD TOKEN
#define NEW_KEYWORD TOKEN
#include "compiler/syntax/tokens.def"
#undef TOKEN
#undef SYMBOL
#undef KEYWORD
#undef NEW_KEYWORD
    TOKEN_KIND_COUNT
} TokenKind;

/* One for each spelling. Names that differ only in letter case share their `key`, which is in lower case. */
typedef struct Name {
    const char *text;
    const struct Name *key;
    TokenKind keyword; /* TOKEN_NAME if it is none. */
} Name;

typedef struct {
    Arena *arena;
    Table table;
} Names;

/* What the directives have switched on at a place in the source. */
typedef struct {
    bool is_nsp : 1;           /* {$mode nsp}, which also sets the next two. */
    bool right_first : 1;      /* An operator's right operand is evaluated before its left. */
    bool counter_is_live : 1;  /* A `for` stores its start before it evaluates its limit, and ends only at the limit
                                  itself. */
    bool checks_ranges : 1;    /* {$R+} */
    bool skips_asserts : 1;    /* {$C-} */
    bool full_booleans : 1;    /* {$B+} */
    bool is_turbo : 1;         /* {$mode tp}, delphi or iso */
    bool long_strings : 1;     /* {$H+} */
    bool writes_constants : 1; /* {$J+} */
    bool scopes_enums : 1;     /* {$scopedenums on} */
    bool hides_warnings : 1;   /* {$warnings off} */
} Switches;

typedef struct {
    TokenKind kind;
    Span span;
    Switches switches;
    bool starts_line, is_hex;
    uint32_t loop_bound; /* From a {$bound N} just before it, or 0. */
    union {
        const Name *name; /* A name or a keyword. */
        int64_t number;
        double real;
        const Bytes *string;
    };
} Token;

static inline void switches_set_nsp(Switches *switches, bool is_nsp) {
    switches->is_nsp = switches->right_first = switches->counter_is_live = is_nsp;
}

/* The symbol that the text starts with, of one or two characters, or TOKEN_INVALID. */
TokenKind token_symbol_at(const char *chars);

Names names_create(Arena *arena);
const Name *names_intern(Names *names, const char *chars, size_t length);
/* `lower_case` must be in lower case. `name` may be NULL. */
bool name_is(const Name *name, const char *lower_case);
/* `words` are in lower case, with a space between each two. */
bool name_is_among(const Name *name, const char *words);

/* A symbol's or keyword's spelling, or else a description. */
const char *token_text(TokenKind kind);
bool token_is_word(TokenKind kind);
bool token_compares(TokenKind kind);
bool token_is_new_keyword(TokenKind kind);
