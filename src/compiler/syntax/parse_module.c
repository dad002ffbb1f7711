/* A whole program or unit. */
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/parser.h"

static void parse_uses(Parser *parser, ModuleNode *module) {
    if (!parser_accept(parser, TOKEN_USES)) return;
    do {
        Identifier name = parser_expect_name(parser);
        if (name.name) ARRAY_PUSH(parser->arena, &module->uses, name);
    } while (parser_accept(parser, TOKEN_COMMA));
    end_declaration(parser);
}

static void parse_unit(Parser *parser, ModuleNode *module) {
    module->is_unit = true;
    module->name = parser_expect_name(parser);
    end_declaration(parser);
    parser_expect(parser, TOKEN_INTERFACE);
    parse_uses(parser, module);
    parse_declarations(parser, &module->declarations, true);
    module->interface_count = module->declarations.count;
    parser_expect(parser, TOKEN_IMPLEMENTATION);
    parse_uses(parser, module);
    parse_declarations(parser, &module->declarations, false);
    if (parser_accept(parser, TOKEN_BEGIN) || parser_accept(parser, TOKEN_INITIALIZATION))
        module->body = parse_statements(parser);
    if (parser_accept(parser, TOKEN_FINALIZATION)) module->finalization = parse_statements(parser);
    parser_expect(parser, TOKEN_END);
}

static void parse_program(Parser *parser, ModuleNode *module) {
    if (parser_accept(parser, TOKEN_PROGRAM)) {
        module->name = parser_expect_name(parser);
        if (parser_at(parser, TOKEN_OPEN)) parse_arguments(parser); /* (input, output) */
        end_declaration(parser);
    } else if (!opens_section(parser->token->kind) && !parser_at(parser, TOKEN_USES) &&
               !parser_at(parser, TOKEN_BEGIN)) {
        diag_remedy(parser_report_expected(parser, "'program'"), "the shortest program is: program Name; begin end.");
        parser->has_given_up = true;
        return;
    }
    parse_uses(parser, module);
    parse_declarations(parser, &module->declarations, false);
    parser->suspect_begin = (Span){0};
    module->body = parse_block(parser);
}

/* Whether the word at `token` is being declared. */
static bool is_declaration(const Token *token) {
    TokenKind before = token[-1].kind, after = token[1].kind;
    if (before == TOKEN_PROGRAM || before == TOKEN_PROCEDURE || before == TOKEN_FUNCTION) return true;
    bool is_listed = before == TOKEN_OPEN || before == TOKEN_COMMA;
    bool opens_entry = before == TOKEN_SEMICOLON || before == TOKEN_RECORD || opens_section(before);
    return (is_listed && after == TOKEN_CLOSE) ||
           ((is_listed || opens_entry) && (after == TOKEN_COLON || after == TOKEN_EQUAL || after == TOKEN_COMMA));
}

/* A word that 0.5 did not reserve is a name throughout any file that declares it as one. */
static void release_declared_keywords(Token *tokens, uint32_t count) {
    bool is_name[TOKEN_KIND_COUNT] = {0};
    for (uint32_t i = 1; i + 1 < count; i++)
        if (token_is_new_keyword(tokens[i].kind) && is_declaration(&tokens[i])) is_name[tokens[i].kind] = true;
    for (uint32_t i = 0; i < count; i++)
        if (is_name[tokens[i].kind]) tokens[i].kind = TOKEN_NAME;
}

ModuleNode *syntax_parse(Syntax *syntax, uint32_t file) {
    uint32_t errors = syntax->diags->error_count;
    Lexer lexer = lex_or_recall(syntax, file);
    if (lexer.has_given_up) return NULL;
    release_declared_keywords(lexer.tokens.items, lexer.tokens.count);
    Parser parser = {.syntax = syntax, .arena = syntax->arena, .last = &ARRAY_LAST(&lexer.tokens)};
    parser.first = parser.token = lexer.tokens.items;

    ModuleNode *module = ARENA_NEW(syntax->arena, ModuleNode);
    module->directives = lexer.directives;
    module->tokens = parser.first;
    module->name.span = parser.token->span;
    if (parser_accept(&parser, TOKEN_UNIT))
        parse_unit(&parser, module);
    else
        parse_program(&parser, module);
    if (parser.has_given_up) return NULL;
    module->end = parser.token[-1].span;
    if (!parser_accept(&parser, TOKEN_DOT)) {
        Diag *diag = parser_report_expected(&parser, "'.' after the last 'end'");
        diag_remedy(diag, parser.last - parser.token > 1 ? "if the program goes on, there is an 'end' too many above"
                                                         : "a program ends with 'end.'");
    }
    module->has_syntax_error = syntax->diags->error_count > errors || parser.fault_count;
    return module;
}
