/* The headings of procedures, functions, methods and operators. */
#include <string.h>

#include "base/text.h"
#include "compiler/syntax/parser.h"

/* Delphi names them in words. */
static const struct {
    TokenKind token;
    const char *words;
} operators[] = {
    {TOKEN_PLUS, "add positive"},
    {TOKEN_MINUS, "subtract negative"},
    {TOKEN_STAR, "multiply"},
    {TOKEN_SLASH, "divide"},
    {TOKEN_DIV, "intdivide"},
    {TOKEN_MOD, "modulus"},
    {TOKEN_EQUAL, "equal"},
    {TOKEN_NOT_EQUAL, "notequal"},
    {TOKEN_LESS, "lessthan"},
    {TOKEN_LESS_EQUAL, "lessthanorequal"},
    {TOKEN_GREATER, "greaterthan"},
    {TOKEN_GREATER_EQUAL, "greaterthanorequal"},
    {TOKEN_AND, "logicaland bitwiseand"},
    {TOKEN_OR, "logicalor bitwiseor"},
    {TOKEN_XOR, "logicalxor bitwisexor"},
    {TOKEN_NOT, "logicalnot"},
    {TOKEN_SHL, "leftshift"},
    {TOKEN_SHR, "rightshift"},
    {TOKEN_IN, "in"},
    {TOKEN_SYMMETRIC_DIFFERENCE, ""},
};

/* TOKEN_INVALID if it is none. */
static TokenKind operator_named(const Token *token) {
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (token->kind == operators[i].token ||
            (token->kind == TOKEN_NAME && name_is_among(token->name, operators[i].words)))
            return operators[i].token;
    return TOKEN_INVALID;
}

const Name *operator_routine_name(Syntax *syntax, TokenKind operation) {
    const char *text = string_format(syntax->arena, "operator %s", token_text(operation));
    return names_intern(&syntax->names, text, strlen(text));
}

static bool is_word(const Token *token, const char *words) {
    return token->kind == TOKEN_NAME && name_is_among(token->name, words);
}

/* None of these words is reserved, so what follows decides. */
bool at_routine_heading(const Parser *parser) {
    const Token *first = parser->token, *second = parser_peek(parser, 1);
    if (first->kind == TOKEN_PROCEDURE || first->kind == TOKEN_FUNCTION) return true;
    if (is_word(first, "class"))
        return second->kind == TOKEN_PROCEDURE || second->kind == TOKEN_FUNCTION || is_word(second, "operator");
    if (is_word(first, "constructor destructor")) return second->kind == TOKEN_NAME;
    /* `Operator = (A, B)` declares an enumeration. */
    bool has_parameters = parser_peek(parser, 2)->kind == TOKEN_OPEN &&
                          (second->kind != TOKEN_EQUAL || parser_peek(parser, 3)->kind == TOKEN_CONST ||
                           parser_peek(parser, 4)->kind == TOKEN_COLON || parser_peek(parser, 6)->kind == TOKEN_COLON);
    return is_word(first, "operator") && has_parameters &&
           (operator_named(second) != TOKEN_INVALID || second->kind == TOKEN_ASSIGN);
}

static void add_directive(Parser *parser, DeclNode *node, const Name *name, Span span) {
    ARRAY_PUSH(parser->arena, &node->attributes, (AttributeNode){.name = {name, span}});
}

static void parse_operator(Parser *parser, DeclNode *node) {
    TokenKind operation = operator_named(parser->token);
    if (operation == TOKEN_INVALID) {
        parser_give_up(parser, "this operator cannot be overloaded", "write a function, and call it by its name");
        operation = TOKEN_PLUS;
    }
    node->name = (Identifier){operator_routine_name(parser->syntax, operation), parser_take(parser)->span};
    node->type = parse_signature(parser, true);
    if (!node->type->element && parser_at(parser, TOKEN_NAME)) {
        node->result_name = parser_expect_name(parser);
        if (parser_expect(parser, TOKEN_COLON)) node->type->element = parse_type(parser);
    }
    add_directive(parser, node, names_intern(&parser->syntax->names, "overload", strlen("overload")), node->name.span);
}

static void parse_directives(Parser *parser, DeclNode *node) {
    for (;;) {
        parse_trailing_attributes(parser, &node->attributes);
        if (!parser_at(parser, TOKEN_NAME) || parser_peek(parser, 1)->kind != TOKEN_SEMICOLON) break;
        if (is_word(parser->token, "forward inline noinline overload assembler"))
            add_directive(parser, node, parser->token->name, parser->token->span);
        else if (is_word(parser->token, "virtual override abstract dynamic"))
            diag_remedy(
                parser_report(parser, DIAG_NOT_SUPPORTED, parser->token->span, "a method cannot be %s",
                              parser->token->name->key->text),
                "keep the kind of object in a field and choose with 'case', or keep a procedure variable in one");
        else if (!is_ignored_directive(parser->token) && !is_word(parser->token, "static reintroduce"))
            break;
        node->is_static |= is_word(parser->token, "static");
        parser->token += 2;
    }
}

DeclNode *parse_heading(Parser *parser) {
    uint32_t faults = parser->fault_count;
    bool is_static = parser_accept_word(parser, "class");
    const Token *keyword = parser_take(parser);
    bool is_operator = is_word(keyword, "operator");
    Identifier record = {0};
    if (parser_at(parser, TOKEN_NAME) && parser_peek(parser, 1)->kind == TOKEN_DOT) {
        record = parser_expect_name(parser);
        parser_take(parser);
    }
    DeclNode *node =
        parser_declaration(parser, DECL_ROUTINE, is_operator ? (Identifier){0} : parser_expect_name(parser));
    node->record = record;
    node->is_static = is_static;
    node->is_constructor = is_word(keyword, "constructor");
    node->is_function = keyword->kind == TOKEN_FUNCTION || is_operator;
    if (is_operator)
        parse_operator(parser, node);
    else
        node->type = parse_signature(parser, node->is_function);
    refuse_external(parser);
    /* The last of a record's members needs no semicolon. */
    if (!parser_at(parser, TOKEN_END)) end_declaration(parser);
    if (parser->fault_count > faults) node->type->kind = TYPE_NODE_ERROR;
    parse_directives(parser, node);
    refuse_external(parser);
    node->span = parser_span_from(parser, keyword->span);
    return node;
}
