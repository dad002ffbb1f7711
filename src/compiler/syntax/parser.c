/* Taking tokens, and saying so when they are not the expected ones. */
#include "compiler/syntax/parser.h"

/* After an error, this many tokens must be taken before the next one is believed. */
enum { QUIET_TOKENS = 3 };

const Token *parser_peek(const Parser *parser, uint32_t ahead) {
    return (uint32_t)(parser->last - parser->token) > ahead ? parser->token + ahead : parser->last;
}

const Token *parser_take(Parser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_INVALID) {
        parser->fault_count++;
        parser->quiet_until = parser_peek(parser, QUIET_TOKENS);
    }
    if (token != parser->last) parser->token++;
    return token;
}

bool parser_accept(Parser *parser, TokenKind kind) { return parser_at(parser, kind) && parser_take(parser); }

bool parser_at_word(const Parser *parser, const char *word) {
    return parser_at(parser, TOKEN_NAME) && name_is(parser->token->name, word);
}

bool parser_accept_word(Parser *parser, const char *word) {
    return parser_at_word(parser, word) && parser_take(parser);
}

Span parser_span_from(const Parser *parser, Span start) {
    return parser->token > parser->first ? span_join(start, parser->token[-1].span) : start;
}

Diag *parser_report(Parser *parser, DiagKind kind, Span span, const char *format, ...) {
    Diags *diags = parser->syntax->diags;
    bool is_quiet =
        parser->has_given_up || parser_at(parser, TOKEN_INVALID) || diags->error_count >= MESSAGE_LIMIT ||
        (parser->quiet_until && (parser->token < parser->quiet_until || parser->quiet_until == parser->last));
    parser->fault_count++;
    parser->quiet_until = parser_peek(parser, QUIET_TOKENS);
    if (is_quiet) return diag_unseen(parser->arena);
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(diags, kind, span, format, arguments);
    va_end(arguments);
    return diag;
}

static const char *found_text(const Parser *parser) {
    const Token *token = parser->token;
    if (token_is_word(token->kind)) return string_format(parser->arena, "'%.60s'", token->name->text);
    if (token->kind <= TOKEN_INVALID) return token_text(token->kind);
    return string_format(parser->arena, "'%s'", token_text(token->kind));
}

Diag *parser_report_expected(Parser *parser, const char *what) {
    return parser_report(parser, DIAG_SYNTAX, parser->token->span, "expected %s, found %s", what, found_text(parser));
}

static Diag *report_missing(Parser *parser, TokenKind kind) {
    Span span = parser->token->span;
    /* What is missing from the end of a line is shown there, not on the next one. */
    if (parser->token->starts_line && parser->token > parser->first && kind != TOKEN_END && kind != TOKEN_BEGIN &&
        kind != TOKEN_UNTIL) {
        span = parser->token[-1].span;
        span.start = span.end;
    }
    Diag *diag =
        parser_report(parser, DIAG_SYNTAX, span, "expected '%s', found %s", token_text(kind), found_text(parser));
    if (parser_at(parser, TOKEN_ASSIGN) && (kind == TOKEN_THEN || kind == TOKEN_DO || kind == TOKEN_CLOSE))
        diag_remedy(diag, "to compare, write '='; ':=' assigns");
    else if ((parser_at(parser, TOKEN_ASSIGN) || parser_at(parser, TOKEN_EQUAL) || parser_at(parser, TOKEN_COLON)) &&
             (kind == TOKEN_ASSIGN || kind == TOKEN_EQUAL || kind == TOKEN_COLON))
        diag_remedy(diag, "write '%s' in place of '%s'", token_text(kind), token_text(parser_take(parser)->kind));
    else if ((parser_at(parser, TOKEN_DO) && kind == TOKEN_THEN) || (parser_at(parser, TOKEN_THEN) && kind == TOKEN_DO))
        diag_remedy(diag, "write '%s' in place of '%s'", token_text(kind), token_text(parser_take(parser)->kind));
    else
        diag_remedy(diag, "add '%s' here", token_text(kind));
    return diag;
}

bool parser_expect(Parser *parser, TokenKind kind) {
    if (parser_accept(parser, kind)) return true;
    report_missing(parser, kind);
    return false;
}

bool parser_expect_closing(Parser *parser, TokenKind kind, const Token *opening) {
    if (parser_accept(parser, kind)) return true;
    Diag *diag = report_missing(parser, kind);
    if (kind == TOKEN_END && parser->suspect_begin.file)
        diag_note(diag, parser->suspect_begin, "to judge by the indentation, it is this one that lacks its 'end'");
    else
        diag_note(diag, opening->span, "to close this '%s'",
                  opening->kind == TOKEN_NAME ? opening->name->text : token_text(opening->kind));
    return false;
}

Identifier parser_expect_name(Parser *parser) {
    const Token *token = parser->token;
    if (parser_accept(parser, TOKEN_NAME)) return (Identifier){token->name, token->span};
    Diag *diag = parser_report_expected(parser, "a name");
    TokenKind next = parser_peek(parser, 1)->kind;
    if (token_is_word(token->kind) && (next == TOKEN_COLON || next == TOKEN_COMMA || next == TOKEN_EQUAL)) {
        diag_remedy(diag, "'%s' is a reserved word: choose another name", token->name->text);
        parser_take(parser);
    }
    return (Identifier){NULL, token->span};
}

void parser_give_up(Parser *parser, const char *message, const char *remedy) {
    diag_remedy(parser_report(parser, DIAG_NOT_SUPPORTED, parser->token->span, "%s", message), "%s", remedy);
    parser->has_given_up = true;
    parser->token = parser->last;
}

bool parser_enter(Parser *parser) {
    if (++parser->depth <= NESTING_LIMIT) return true;
    parser->quiet_until = NULL;
    diag_remedy(parser_report(parser, DIAG_NESTED_TOO_DEEPLY, parser->token->span, "this is nested over %d levels deep",
                              NESTING_LIMIT),
                "split it into several statements or routines");
    parser->has_given_up = true;
    parser->token = parser->last;
    return false;
}
