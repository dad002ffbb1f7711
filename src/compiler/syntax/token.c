#include "compiler/syntax/token.h"

#include <string.h>
#include <utf8proc.h>

typedef enum { CLASS_OTHER, CLASS_KEYWORD, CLASS_NEW_KEYWORD } TokenClass;

static const struct {
    const char *text;
    TokenClass class;
} tokens[] = {
#define TOKEN(name, text) {text, CLASS_OTHER},
#define SYMBOL TOKEN
#define KEYWORD(name, text) {text, CLASS_KEYWORD},
#define NEW_KEYWORD(name, text) {text, CLASS_NEW_KEYWORD},
#include "compiler/syntax/tokens.def"
#undef TOKEN
#undef SYMBOL
#undef KEYWORD
#undef NEW_KEYWORD
};

const char *token_text(TokenKind kind) { return tokens[kind].text; }
bool token_is_word(TokenKind kind) { return kind == TOKEN_NAME || tokens[kind].class != CLASS_OTHER; }
bool token_is_new_keyword(TokenKind kind) { return tokens[kind].class == CLASS_NEW_KEYWORD; }

TokenKind token_symbol_at(const char *chars) {
#define TOKEN(name, text)
#define KEYWORD TOKEN
#define NEW_KEYWORD TOKEN
#define SYMBOL(name, text)                                                                                             \
    if (chars[0] == (text)[0] && (!(text)[1] || chars[1] == (text)[1])) return TOKEN_##name;
#include "compiler/syntax/tokens.def"
    return TOKEN_INVALID;
}

static Name *add_name(Names *names, const char *chars, size_t length) {
    Name *name = ARENA_NEW(names->arena, Name);
    char *text = ARENA_ARRAY(names->arena, char, length + 1);
    memcpy(text, chars, length);
    *name = (Name){.text = text, .key = name, .keyword = TOKEN_NAME};
    table_add(names->arena, &names->table, text, length, name);
    return name;
}

Names names_create(Arena *arena) {
    Names names = {.arena = arena};
    for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; kind++)
        if (tokens[kind].class != CLASS_OTHER)
            add_name(&names, tokens[kind].text, strlen(tokens[kind].text))->keyword = kind;
    return names;
}

static Text lower_case_of(Arena *arena, const char *chars, size_t length) {
    Text lower = {.arena = arena};
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)chars + at, (utf8proc_ssize_t)(length - at), &code);
        uint8_t encoded[4];
        text_append(&lower, encoded, (size_t)utf8proc_encode_char(size > 0 ? utf8proc_tolower(code) : '?', encoded));
        at += size > 0 ? (size_t)size : 1;
    }
    return lower;
}

const Name *names_intern(Names *names, const char *chars, size_t length) {
    Name *name = table_find(&names->table, chars, length);
    if (name) return name;
    name = add_name(names, chars, length);
    Text lower = lower_case_of(names->arena, chars, length);
    const Name *key = table_find(&names->table, text_string(&lower), lower.length);
    name->key = key ? key : add_name(names, text_string(&lower), lower.length);
    name->keyword = name->key->keyword;
    return name;
}

bool name_is(const Name *name, const char *lower_case) { return name && !strcmp(name->key->text, lower_case); }

bool name_is_among(const Name *name, const char *words) {
    size_t length = strlen(name->key->text);
    for (const char *at = words; length && (at = strstr(at, name->key->text)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}

bool token_compares(TokenKind kind) {
    return kind == TOKEN_EQUAL || kind == TOKEN_NOT_EQUAL || kind == TOKEN_LESS || kind == TOKEN_LESS_EQUAL ||
           kind == TOKEN_GREATER || kind == TOKEN_GREATER_EQUAL;
}
