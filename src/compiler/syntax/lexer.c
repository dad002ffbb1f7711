#include "compiler/syntax/lexer.h"

#include <ctype.h>
#include <string.h>

#include "compiler/syntax/real.h"
#include <utf8proc.h>

#include "base/path.h"

Diag *lexer_report(Lexer *lexer, DiagKind kind, Span span, const char *format, ...) {
    Diags *diags = lexer->syntax->diags;
    if (diags->error_count + 1 >= MESSAGE_LIMIT) lexer->has_given_up = true;
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(diags, kind, span, format, arguments);
    va_end(arguments);
    return diag;
}

static Span span_from(const Lexer *lexer, uint32_t start) { return (Span){lexer->input.file, start, lexer->input.at}; }
static const char *here(const Lexer *lexer) { return lexer->input.chars + lexer->input.at; }
static unsigned char peek(const Lexer *lexer) { return (unsigned char)*here(lexer); }
static bool at_end(const Lexer *lexer) { return lexer->input.at >= lexer->input.length; }
static bool at_line_end(const Lexer *lexer) { return at_end(lexer) || peek(lexer) == '\n' || peek(lexer) == '\r'; }

static bool starts_with(const char *chars, const char *prefix) {
    while (*prefix && *chars == *prefix) chars++, prefix++;
    return !*prefix;
}

/* The character here, or -1 for a byte that is not UTF-8. */
static int32_t peek_character(const Lexer *lexer, uint32_t *size) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)here(lexer),
                                               (utf8proc_ssize_t)(lexer->input.length - lexer->input.at), &code);
    *size = length > 0 ? (uint32_t)length : 1;
    return length > 0 ? code : -1;
}

static bool is_digit(unsigned char character) { return character >= '0' && character <= '9'; }
static bool is_ascii_name_character(unsigned char character) {
    return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || is_digit(character) || character == '_';
}

/* The bytes of the letter, digit or underscore here, or 0. */
static uint32_t name_character_size(const Lexer *lexer) {
    if (peek(lexer) < 0x80) return is_ascii_name_character(peek(lexer));
    uint32_t size;
    int32_t code = peek_character(lexer, &size);
    utf8proc_category_t category = code < 0 ? UTF8PROC_CATEGORY_CN : utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO ? size : 0;
}

static uint32_t space_size(const Lexer *lexer) {
    /* $1A ends a DOS text file. */
    if (peek(lexer) < 0x80) return isspace(peek(lexer)) || peek(lexer) == 0x1A || (peek(lexer) & ~3) == 0x1C;
    uint32_t size;
    int32_t code = peek_character(lexer, &size);
    if (code < 0) return peek(lexer) == 0xA0; /* A no-break space in Latin-1. */
    utf8proc_category_t category = utf8proc_category(code);
    bool is_separator = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
    return is_separator || code == 0x85 || code == 0x200B || code == 0xFEFF ? size : 0;
}

static void skip_name(Lexer *lexer) {
    const char *end = here(lexer);
    while (is_ascii_name_character((unsigned char)*end)) end++;
    lexer->input.at += (uint32_t)(end - here(lexer));
    for (uint32_t size; peek(lexer) >= 0x80 && (size = name_character_size(lexer));) {
        lexer->input.at += size;
        while (is_ascii_name_character(peek(lexer))) lexer->input.at++;
    }
}

static void skip_line(Lexer *lexer) {
    while (!at_line_end(lexer)) lexer->input.at++;
}

static bool skip_comment_text(Lexer *lexer, const char *open, const char *close, bool nests) {
    for (uint32_t depth = 1; !at_end(lexer);) {
        if (starts_with(here(lexer), close)) {
            lexer->input.at += (uint32_t)strlen(close);
            if (--depth == 0) return true;
        } else if (nests && starts_with(here(lexer), open) && !starts_with(here(lexer), "(*)")) {
            lexer->input.at += (uint32_t)strlen(open);
            depth++;
        } else {
            lexer->input.at++;
        }
    }
    return false;
}

static void lex_comment(Lexer *lexer, const char *open, const char *close) {
    uint32_t start = lexer->input.at, text = start + (uint32_t)strlen(open);
    lexer->input.at = text;
    bool is_directive = peek(lexer) == '$';
    bool is_closed = skip_comment_text(lexer, open, close, lexer->comments_nest && !is_directive);
    if (!is_closed && lexer->comments_nest) {
        /* Comments nest in Free Pascal and not in Turbo Pascal. This file is of the second kind. */
        lexer->comments_nest = false;
        lexer->input.at = text;
        is_closed = skip_comment_text(lexer, open, close, false);
    }
    if (!is_closed) {
        diag_remedy(lexer_report(lexer, DIAG_UNCLOSED_COMMENT, (Span){lexer->input.file, start, text},
                                 "this comment never ends"),
                    "close it with '%s'", close);
        lexer->has_given_up |= !lexer->syntax->is_editing;
        lexer->input.at = text;
        skip_line(lexer);
    } else if (is_directive) {
        int length = (int)(lexer->input.at - strlen(close) - text - 1);
        directive_obey(lexer, string_format(lexer->syntax->arena, "%.*s", length, lexer->input.chars + text + 1),
                       span_from(lexer, start));
    }
}

static int digit_value(unsigned char character) {
    return isdigit(character) ? character - '0' : isxdigit(character) ? tolower(character) - 'a' + 10 : 16;
}

/* Stops growing once it is past 32 bits. */
static int64_t lex_digits(Lexer *lexer, int radix) {
    int64_t value = 0;
    while (digit_value(peek(lexer)) < radix) {
        if (value <= UINT32_MAX) value = value * radix + digit_value(peek(lexer));
        lexer->input.at++;
        /* As in %1111_0000. */
        if (peek(lexer) == '_' && !lexer->switches.is_nsp && digit_value((unsigned char)here(lexer)[1]) < radix)
            lexer->input.at++;
    }
    return value;
}

static bool skip_fraction(Lexer *lexer) {
    uint32_t start = lexer->input.at;
    if (peek(lexer) == '.' && isdigit((unsigned char)here(lexer)[1])) {
        lexer->input.at++;
        lex_digits(lexer, 10);
    }
    if (tolower(peek(lexer)) == 'e') {
        uint32_t sign = here(lexer)[1] == '-' || here(lexer)[1] == '+';
        if (isdigit((unsigned char)here(lexer)[1 + sign])) {
            lexer->input.at += 1 + sign;
            lex_digits(lexer, 10);
        }
    }
    return lexer->input.at > start;
}

static void lex_number(Lexer *lexer, Token *token) {
    uint32_t start = lexer->input.at;
    int radix = peek(lexer) == '$' ? 16 : peek(lexer) == '%' ? 2 : peek(lexer) == '&' ? 8 : 10;
    uint32_t first_digit = lexer->input.at += radix != 10;
    token->number = lex_digits(lexer, radix);
    token->is_hex = radix == 16;
    token->kind = TOKEN_INVALID;
    if (radix == 10 && skip_fraction(lexer)) {
        token->kind = TOKEN_REAL;
        token->real = real_parse(lexer->input.chars + start, lexer->input.at - start);
        return;
    }
    uint32_t digits_end = lexer->input.at;
    skip_name(lexer);
    /* Pascal needs no space in `1to 9do`. */
    if (lexer->input.at > digits_end &&
        names_intern(&lexer->syntax->names, lexer->input.chars + digits_end, lexer->input.at - digits_end)->keyword !=
            TOKEN_NAME)
        lexer->input.at = digits_end;
    if (digits_end == first_digit || lexer->input.at > digits_end) {
        Diag *diag = lexer_report(lexer, DIAG_MALFORMED_NUMBER, span_from(lexer, start), "this is not a number");
        diag_remedy(diag, "write decimal as 255, hexadecimal as $FF and binary as %%1010");
        if (radix == 2 && digits_end == first_digit) diag_remedy(diag, "for a remainder, write 'mod'");
    } else if (token->number > UINT32_MAX) {
        diag_remedy(lexer_report(lexer, DIAG_VALUE_RANGE, span_from(lexer, start), "this number needs over 32 bits"),
                    "the largest is 4294967295");
    } else {
        token->kind = TOKEN_NUMBER;
    }
}

static bool lex_quoted(Lexer *lexer, Text *text) {
    uint32_t start = lexer->input.at++;
    for (; !at_line_end(lexer); lexer->input.at++) {
        if (peek(lexer) == '\'') {
            lexer->input.at++;
            if (peek(lexer) != '\'') return true;
        }
        text_append(text, here(lexer), 1);
    }
    diag_remedy(
        lexer_report(lexer, DIAG_UNCLOSED_STRING, span_from(lexer, start), "this string does not end on its line"),
        "close it with ', and write '' for an apostrophe inside it");
    return false;
}

static bool lex_character_code(Lexer *lexer, Text *text) {
    uint32_t start = lexer->input.at++;
    int radix = peek(lexer) == '$' ? 16 : peek(lexer) == '%' ? 2 : 10;
    uint32_t first_digit = lexer->input.at += radix != 10;
    int64_t code = lex_digits(lexer, radix);
    text_append(text, &(uint8_t){(uint8_t)code}, 1);
    if (lexer->input.at > first_digit && code <= UINT8_MAX) return true;
    diag_remedy(lexer_report(lexer, DIAG_MALFORMED_NUMBER, span_from(lexer, start), "this is not a character's code"),
                "write #0 to #255; a comment starts with //");
    return false;
}

static void lex_string(Lexer *lexer, Token *token) {
    Text text = {.arena = lexer->syntax->arena};
    bool is_valid = true;
    while (is_valid && (peek(lexer) == '\'' || peek(lexer) == '#'))
        is_valid = peek(lexer) == '#' ? lex_character_code(lexer, &text) : lex_quoted(lexer, &text);
    Bytes bytes = text_bytes(&text);
    token->kind = is_valid ? TOKEN_STRING : TOKEN_INVALID;
    token->string = arena_copy(lexer->syntax->arena, &bytes, 1, sizeof bytes);
}

/* Tells the keyword `asm` from a name of that spelling. */
static bool opens_assembly(const Lexer *lexer) {
    if (!lexer->tokens.count) return false;
    TokenKind before = ARRAY_LAST(&lexer->tokens).kind;
    bool at_statement = before == TOKEN_SEMICOLON || before == TOKEN_BEGIN || before == TOKEN_THEN ||
                        before == TOKEN_ELSE || before == TOKEN_DO || before == TOKEN_REPEAT || before == TOKEN_COLON;
    const char *next = here(lexer) + strspn(here(lexer), " \t");
    return at_statement && (starts_with(next, "(*") || !strchr(":=;([.,)", *next));
}

static void lex_word(Lexer *lexer, Token *token) {
    bool is_escaped = peek(lexer) == '&';
    uint32_t start = lexer->input.at += is_escaped;
    skip_name(lexer);
    token->name = names_intern(&lexer->syntax->names, lexer->input.chars + start, lexer->input.at - start);
    token->kind = is_escaped ? TOKEN_NAME : token->name->keyword;
    if (token->kind == TOKEN_END) lexer->in_assembly = false;
    if (token->kind == TOKEN_ASM) {
        lexer->in_assembly = opens_assembly(lexer);
        lexer->semicolon_is_comment = false;
        if (!lexer->in_assembly) token->kind = TOKEN_NAME;
    }
}

static const char *remedy_for_stray(int32_t code) {
    switch (code) {
    case -1: return "save the file as UTF-8";
    case '"': return "a string stands between apostrophes: 'text'";
    case '`':
    case 0xB4:
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D: return "a string stands between plain apostrophes: 'text'";
    case 0x2013:
    case 0x2014:
    case 0x2212: return "for a minus, write '-'";
    case '!': return "write '<>' for \"differs from\", and 'not' for \"not\"";
    case '&': return "write 'and'";
    case '|': return "write 'or'";
    case '~': return "write 'not'";
    case '}': return "it closes a comment, but none is open; statements are grouped by 'begin' and 'end'";
    default: return "remove it, or put it in a string or a comment";
    }
}

static void lex_stray(Lexer *lexer, Token *token) {
    uint32_t start = lexer->input.at, size;
    int32_t code = peek_character(lexer, &size);
    const char *shown = code < 0                    ? string_format(lexer->syntax->arena, "the byte $%02X", peek(lexer))
                        : code > ' ' && code < 0x7F ? string_format(lexer->syntax->arena, "'%c'", code)
                                                    : string_format(lexer->syntax->arena, "the character U+%04X", code);
    lexer->input.at += size;
    if (code == '"') {
        while (!at_line_end(lexer) && peek(lexer) != '"') lexer->input.at++;
        lexer->input.at += peek(lexer) == '"';
    }
    while ((code == '&' || code == '|') && peek(lexer) == code) lexer->input.at++;
    diag_remedy(
        lexer_report(lexer, DIAG_STRAY_CHARACTER, span_from(lexer, start), "%s has no meaning in Pascal", shown), "%s",
        remedy_for_stray(code));
    token->kind = TOKEN_INVALID;
}

static void lex_symbol(Lexer *lexer, Token *token) {
    if (starts_with(here(lexer), "<<") || starts_with(here(lexer), ">>")) {
        token->kind = peek(lexer) == '<' ? TOKEN_SHL : TOKEN_SHR;
        token->name = names_intern(&lexer->syntax->names, here(lexer), 2);
        lexer->input.at += 2;
        return;
    }
    if (starts_with(here(lexer), "(.") || starts_with(here(lexer), ".)")) {
        token->kind = peek(lexer) == '(' ? TOKEN_OPEN_BRACKET : TOKEN_CLOSE_BRACKET;
        lexer->input.at += 2;
        return;
    }
    token->kind = token_symbol_at(here(lexer));
    if (token->kind == TOKEN_INVALID)
        lex_stray(lexer, token);
    else
        lexer->input.at += token_text(token->kind)[1] ? 2 : 1;
}

static void lex_token(Lexer *lexer) {
    Token token = {.switches = lexer->switches, .starts_line = lexer->starts_line, .loop_bound = lexer->loop_bound};
    uint32_t start = lexer->input.at;
    unsigned char first = peek(lexer), second = (unsigned char)here(lexer)[1];
    if (is_digit(first) || first == '$' || first == '%' || (first == '&' && is_digit(second)))
        lex_number(lexer, &token);
    else if (name_character_size(lexer) || (first == '&' && isalpha(second)))
        lex_word(lexer, &token);
    else if (first == '\'' || (first == '#' && !lexer->in_assembly))
        lex_string(lexer, &token);
    else
        lex_symbol(lexer, &token);
    token.span = span_from(lexer, start);
    lexer->starts_line = false;
    lexer->loop_bound = 0;

    Token *previous = lexer->tokens.count ? &ARRAY_LAST(&lexer->tokens) : NULL;
    if (token.kind == TOKEN_DOT && previous && previous->kind == TOKEN_DOT) {
        previous->kind = TOKEN_RANGE; /* 0.5 allows a space inside `..`. */
        previous->span = span_join(previous->span, token.span);
        return;
    }
    ARRAY_PUSH(lexer->syntax->arena, &lexer->tokens, token);
    if (lexer->tokens.count > TOKEN_LIMIT) {
        diag_remedy(lexer_report(lexer, DIAG_SOURCE_TOO_LARGE, token.span, "the file has over %d tokens", TOKEN_LIMIT),
                    "no cartridge holds that much: split it, or keep data in an asset file");
        lexer->has_given_up = true;
    }
}

/* Passes over text that a conditional has switched off, where only directives count. */
static void skip_inactive(Lexer *lexer) {
    size_t quoted = peek(lexer) == '\'' ? 1 + strcspn(here(lexer) + 1, "'\r\n") : 0;
    lexer->input.at += quoted && here(lexer)[quoted] == '\'' ? (uint32_t)quoted + 1 : 1;
}

/* Pascal ignores whatever follows the final `end.` */
static bool has_ended(const Lexer *lexer) {
    const Token *tokens = lexer->tokens.items;
    uint32_t count = lexer->tokens.count;
    return count >= 2 && tokens[count - 1].kind == TOKEN_DOT && tokens[count - 2].kind == TOKEN_END;
}

static void step(Lexer *lexer) {
    while (peek(lexer) == ' ') lexer->input.at++;
    if (at_end(lexer)) return;
    uint32_t space = space_size(lexer);
    if (space) {
        if (at_line_end(lexer)) lexer->starts_line = lexer->semicolon_is_comment = true;
        lexer->input.at += space;
    } else if (peek(lexer) == '{') {
        lex_comment(lexer, "{", "}");
    } else if (starts_with(here(lexer), "(*")) {
        lex_comment(lexer, "(*", "*)");
    } else if (starts_with(here(lexer), "//") ||
               (peek(lexer) == ';' && lexer->in_assembly && lexer->semicolon_is_comment)) {
        skip_line(lexer);
    } else if (lexer_is_active(lexer) && !has_ended(lexer)) {
        lex_token(lexer);
    } else if (lexer_is_active(lexer) && !lexer->conditionals.count) {
        lexer->input.at = lexer->input.length;
    } else {
        skip_inactive(lexer);
    }
}

/* Why a file cannot be Pascal text, or NULL. */
static const char *foreign_encoding(const SourceFile *source) {
    if (starts_with(source->chars, "\xFF\xFE") || starts_with(source->chars, "\xFE\xFF")) return "UTF-16";
    if (source->length >= 4 && (!source->chars[0] != !source->chars[1]) && (!source->chars[2] != !source->chars[3]))
        return "UTF-16";
    /* A comment may hold any byte, so only the text before the first one is evidence. */
    for (uint32_t at = 0; at < MIN(source->length, 256U) && !strchr("{(/", source->chars[at] ? source->chars[at] : 1);
         at++)
        if ((unsigned char)source->chars[at] < '\t') return "binary data";
    return NULL;
}

void lexer_open(Lexer *lexer, uint32_t file) {
    const SourceFile *source = sources_file(lexer->syntax->diags->sources, file);
    lexer->input = (Input){.file = file, .chars = source->chars, .length = source->length};
    const char *encoding = foreign_encoding(source);
    if (!encoding) return;
    diag_remedy(
        lexer_report(lexer, DIAG_NOT_SOURCE_TEXT, (Span){file, 0, 0}, "this file is %s, not UTF-8 text", encoding),
        "name a Pascal source file, saved as UTF-8");
    lexer->has_given_up = true;
}

static void end_tokens(Lexer *lexer, uint32_t file) {
    Span last = lexer->tokens.count ? ARRAY_LAST(&lexer->tokens).span : (Span){file, 0, 0};
    ARRAY_PUSH(lexer->syntax->arena, &lexer->tokens,
               (Token){.kind = TOKEN_END_OF_FILE, .span = {last.file, last.end, last.end}, .starts_line = true});
}

Lexer lex_directive(const Lexer *lexer, Span directive) {
    uint32_t bracket_size = lexer->input.chars[directive.start] == '{' ? 1 : 2;
    Lexer inner = {.syntax = lexer->syntax, .input = lexer->input};
    inner.input.at = directive.start + bracket_size + 1;
    inner.input.length = directive.end - bracket_size;
    while (!inner.has_given_up && !at_end(&inner)) {
        uint32_t space = space_size(&inner);
        inner.input.at += space;
        if (!space) lex_token(&inner);
    }
    end_tokens(&inner, directive.file);
    return inner;
}

/* A list that grows leaves its old self behind in the arena. Tables, which are the longest files, have two tokens to a
 * comma. */
static uint32_t guess_token_count(const Input *input) {
    uint32_t commas = 0;
    for (uint32_t i = 0; i < input->length; i++) commas += input->chars[i] == ',';
    return MIN(MAX(input->length / 4, commas * 2 + input->length / 16), (uint32_t)TOKEN_LIMIT);
}

Lexer lex(Syntax *syntax, uint32_t file) {
    Lexer lexer = {.syntax = syntax, .starts_line = true, .comments_nest = true};
    const char *path = sources_file(syntax->diags->sources, file)->path;
    switches_set_nsp(&lexer.switches, !path_has_extension(path, ".pas") && !path_has_extension(path, ".pp"));
    directive_define(&lexer, "NES", true);
    directive_define(&lexer, "NESPAS", true);
    lexer_open(&lexer, file);
    uint32_t expected = guess_token_count(&lexer.input);
    ARRAY_RESERVE(syntax->arena, &lexer.tokens, expected);
    while (!lexer.has_given_up && (!at_end(&lexer) || lexer.suspended.count)) {
        if (at_end(&lexer))
            lexer.input = ARRAY_POP(&lexer.suspended);
        else
            step(&lexer);
    }
    if (lexer.conditionals.count && !lexer.has_given_up && !(has_ended(&lexer) && lexer_is_active(&lexer))) {
        diag_remedy(lexer_report(&lexer, DIAG_BAD_DIRECTIVE, ARRAY_LAST(&lexer.conditionals).span,
                                 "this conditional never ends"),
                    "close it with {$endif}");
        lexer.has_given_up = !syntax->is_editing;
    }
    end_tokens(&lexer, file);
    return lexer;
}
