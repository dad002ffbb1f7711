/* Types and parameters. */
#include "compiler/syntax/parser.h"

bool is_ignored_directive(const Token *token) {
    return token->kind == TOKEN_NAME &&
           name_is_among(token->name, "cdecl deprecated experimental far near noreturn nostackframe pascal platform "
                                      "register safecall stdcall");
}

static TypeNode *create(Parser *parser, TypeNodeKind kind) {
    TypeNode *node = ARENA_NEW(parser->arena, TypeNode);
    node->kind = kind;
    node->span = parser->token->span;
    return node;
}

DeclNode *parser_declaration(Parser *parser, DeclKind kind, Identifier name) {
    DeclNode *node = ARENA_NEW(parser->arena, DeclNode);
    *node = (DeclNode){.kind = kind, .name = name, .span = name.span, .switches = parser->token->switches};
    node->order = (uint32_t)(parser->token - parser->first);
    return node;
}

void parse_names(Parser *parser, DeclKind kind, DeclNodes *into) {
    do ARRAY_PUSH(parser->arena, into, parser_declaration(parser, kind, parser_expect_name(parser)));
    while (parser_accept(parser, TOKEN_COMMA));
}

void parse_attributes(Parser *parser, AttributeNodes *into) {
    while (parser_at(parser, TOKEN_OPEN_BRACKET)) {
        const Token *opening = parser_take(parser);
        do {
            AttributeNode attribute = {.name = parser_expect_name(parser)};
            if (parser_at(parser, TOKEN_OPEN)) attribute.arguments = parse_arguments(parser);
            if (attribute.name.name) ARRAY_PUSH(parser->arena, into, attribute);
        } while (parser_accept(parser, TOKEN_COMMA));
        parser_expect_closing(parser, TOKEN_CLOSE_BRACKET, opening);
    }
}

/* Standard Pascal's `function F(X: byte): byte`, among the parameters of another routine. */
static void parse_routine_parameter(Parser *parser, DeclNodes *into) {
    bool is_function = parser_take(parser)->kind == TOKEN_FUNCTION;
    DeclNode *node = parser_declaration(parser, DECL_PARAMETER, parser_expect_name(parser));
    node->type = parser_enter(parser) ? parse_signature(parser, is_function) : create(parser, TYPE_NODE_ERROR);
    parser->depth--;
    ARRAY_PUSH(parser->arena, into, node);
}

static void parse_parameter_group(Parser *parser, DeclNodes *into) {
    DeclNode group = {0};
    parse_attributes(parser, &group.attributes);
    if (parser_at(parser, TOKEN_PROCEDURE) || parser_at(parser, TOKEN_FUNCTION)) {
        parse_routine_parameter(parser, into);
        return;
    }
    bool has_modifier = parser_peek(parser, 1)->kind == TOKEN_NAME;
    if (parser_accept(parser, TOKEN_VAR))
        group.passing = PASS_VAR;
    else if (parser_accept(parser, TOKEN_CONST) || (has_modifier && parser_accept_word(parser, "constref")))
        group.passing = PASS_CONST;
    else if (has_modifier && parser_accept_word(parser, "out"))
        group.passing = PASS_OUT;

    uint32_t first = into->count;
    parse_names(parser, DECL_PARAMETER, into);
    if (group.passing == PASS_VALUE || parser_at(parser, TOKEN_COLON)) {
        parser_expect(parser, TOKEN_COLON);
        group.type = parse_type(parser);
        if (parser_accept(parser, TOKEN_EQUAL)) group.value = parse_expression(parser);
    }
    for (uint32_t i = first; i < into->count; i++) {
        into->items[i]->attributes = group.attributes;
        into->items[i]->passing = group.passing;
        into->items[i]->type = group.type;
        into->items[i]->value = group.value;
    }
}

static bool accept_parameter_separator(Parser *parser) {
    if (!parser_at(parser, TOKEN_COMMA)) return parser_accept(parser, TOKEN_SEMICOLON);
    diag_remedy(parser_report_expected(parser, "';' or ')'"), "parameters are separated by ';', and arguments by ','");
    return parser_take(parser);
}

void parse_parameters(Parser *parser, DeclNodes *into, TokenKind closing) {
    const Token *opening = parser_take(parser);
    if (!parser_at(parser, closing)) do
            parse_parameter_group(parser, into);
        while (accept_parameter_separator(parser));
    parser_expect_closing(parser, closing, opening);
}

TypeNode *parse_signature(Parser *parser, bool is_function) {
    TypeNode *node = create(parser, TYPE_NODE_ROUTINE);
    if (parser_at(parser, TOKEN_OPEN)) parse_parameters(parser, &node->members, TOKEN_CLOSE);
    if (!is_function && parser_at(parser, TOKEN_COLON))
        diag_remedy(parser_report(parser, DIAG_SYNTAX, parser->token->span, "a procedure has no result"),
                    "write 'function' in place of 'procedure'");
    if (parser_accept(parser, TOKEN_COLON)) node->element = parse_type(parser);
    node->span = parser_span_from(parser, node->span);
    return node;
}

static void parse_variants(Parser *parser, FieldList *list) {
    if (parser_peek(parser, 1)->kind == TOKEN_COLON) {
        DeclNode *tag = parser_declaration(parser, DECL_FIELD, parser_expect_name(parser));
        parser_take(parser);
        tag->type = parse_type(parser);
        ARRAY_PUSH(parser->arena, &list->fields, tag);
        list->has_tag = true;
    } else {
        parse_type(parser);
    }
    parser_expect(parser, TOKEN_OF);
    while (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_CLOSE)) {
        FieldList variant = {0};
        do ARRAY_PUSH(parser->arena, &variant.labels, parse_element(parser));
        while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_COLON);
        const Token *opening = parser->token;
        if (!parser_expect(parser, TOKEN_OPEN)) break;
        if (parser_enter(parser)) parse_fields(parser, &variant);
        parser->depth--;
        ARRAY_PUSH(parser->arena, &list->variants, variant);
        parser_expect_closing(parser, TOKEN_CLOSE, opening);
        if (!parser_accept(parser, TOKEN_SEMICOLON)) break;
    }
}

void parse_fields(Parser *parser, FieldList *list) {
    while (parser_at(parser, TOKEN_NAME) && !at_member_word(parser) && !at_routine_heading(parser)) {
        uint32_t first = list->fields.count;
        parse_names(parser, DECL_FIELD, &list->fields);
        parser_expect(parser, TOKEN_COLON);
        TypeNode *type = parse_type(parser);
        if (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_CLOSE)) parser_expect(parser, TOKEN_SEMICOLON);
        AttributeNodes attributes = {0};
        parse_trailing_attributes(parser, &attributes);
        for (uint32_t i = first; i < list->fields.count; i++) {
            list->fields.items[i]->type = type;
            list->fields.items[i]->attributes = attributes;
        }
    }
    if (parser_accept(parser, TOKEN_CASE)) parse_variants(parser, list);
}

/* From just after the bracket. `array[A, B] of T` is `array[A] of array[B] of T`. */
static void parse_dimensions(Parser *parser, TypeNode *node, const Token *opening) {
    uint32_t depth = parser->depth;
    for (;;) {
        node->kind = TYPE_NODE_ARRAY;
        node->index = parse_type(parser);
        if (!parser_accept(parser, TOKEN_COMMA) || !parser_enter(parser)) break;
        node = node->element = create(parser, TYPE_NODE_ERROR);
    }
    parser_expect_closing(parser, TOKEN_CLOSE_BRACKET, opening);
    parser_expect(parser, TOKEN_OF);
    node->element = parse_type(parser);
    parser->depth = depth;
}

static void parse_array(Parser *parser, TypeNode *node) {
    const Token *opening = parser->token;
    if (parser_accept(parser, TOKEN_OF)) {
        if (parser_at(parser, TOKEN_CONST)) {
            diag_remedy(parser_report(parser, DIAG_NOT_SUPPORTED, parser_take(parser)->span, "a list cannot mix types"),
                        "name one type, as in 'array of integer', or overload the routine");
            return;
        }
        node->kind = TYPE_NODE_OPEN_ARRAY;
        node->element = parse_type(parser);
    } else if (parser_expect(parser, TOKEN_OPEN_BRACKET)) {
        parse_dimensions(parser, node, opening);
    }
}

static void parse_enumeration(Parser *parser, TypeNode *node) {
    const Token *opening = parser_take(parser);
    node->kind = TYPE_NODE_ENUM;
    do {
        DeclNode *member = parser_declaration(parser, DECL_MEMBER, parser_expect_name(parser));
        parse_attributes(parser, &member->attributes);
        if (parser_accept(parser, TOKEN_EQUAL) || parser_accept(parser, TOKEN_ASSIGN))
            member->value = parse_expression(parser);
        ARRAY_PUSH(parser->arena, &node->members, member);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_closing(parser, TOKEN_CLOSE, opening);
}

static bool at_enumeration(const Parser *parser) {
    TokenKind after = parser_peek(parser, 2)->kind;
    return parser_at(parser, TOKEN_OPEN) && token_is_word(parser_peek(parser, 1)->kind) &&
           (after == TOKEN_COMMA || after == TOKEN_CLOSE || after == TOKEN_EQUAL || after == TOKEN_ASSIGN ||
            after == TOKEN_NAME || (after == TOKEN_OPEN_BRACKET && parser_peek(parser, 4)->kind == TOKEN_OPEN));
}

/* Otherwise the word is the name of a type. */
static bool opens_structure(const Parser *parser, const char *word) {
    TokenKind next = parser_peek(parser, 1)->kind;
    return parser_at_word(parser, word) && next != TOKEN_SEMICOLON && next != TOKEN_CLOSE && next != TOKEN_EQUAL &&
           !(next == TOKEN_END && parser->token[-1].kind != TOKEN_EQUAL);
}

/* Files and classes. Returns false if the words here are neither. */
static bool refuse_unsupported(Parser *parser) {
    Span span = parser->token->span;
    TokenKind next = parser_peek(parser, 1)->kind;
    if (parser_at_word(parser, "file") && next == TOKEN_OF) {
        diag_remedy(parser_report(parser, DIAG_NOT_SUPPORTED, span, "there are no files"),
                    "keep data in an array, or in a typed constant, which lives in ROM");
        parser->token += 2;
        parse_type(parser);
        return true;
    }
    if (parser_at_word(parser, "bitpacked") && (next == TOKEN_RECORD || next == TOKEN_ARRAY)) {
        diag_remedy(parser_report(parser, DIAG_NOT_SUPPORTED, parser_take(parser)->span,
                                  "nothing is packed into less than a byte"),
                    "keep flags in a set, which takes a bit for each, or use 'and' and 'shr'");
        parse_type(parser);
        return true;
    }
    if (opens_structure(parser, "class")) {
        parser_give_up(parser, "there are no classes, since there is no heap",
                       "write 'object' or 'record', and declare variables of it in place of calling Create");
        return true;
    }
    return false;
}

static void parse_named_or_subrange(Parser *parser, TypeNode *node) {
    TokenKind first = parser->token->kind;
    if (first != TOKEN_NAME && first != TOKEN_NUMBER && first != TOKEN_REAL && first != TOKEN_STRING &&
        first != TOKEN_MINUS && first != TOKEN_PLUS && first != TOKEN_OPEN) {
        parser_report_expected(parser, "a type");
        return;
    }
    ExprNode *low = node->low = parse_sum(parser);
    if (parser_accept(parser, TOKEN_RANGE)) {
        node->kind = TYPE_NODE_SUBRANGE;
        node->high = parse_sum(parser);
    } else if (low->kind == NODE_INDEX && low->left->kind == NODE_NAME && name_is(low->left->name.name, "string")) {
        node->kind = TYPE_NODE_STRING;
        node->high = low->right;
    } else if (low->kind == NODE_NAME || low->kind == NODE_FIELD) {
        node->kind = TYPE_NODE_NAME;
    } else if (low->kind != NODE_ERROR) {
        diag_remedy(parser_report(parser, DIAG_SYNTAX, low->span, "expected a type or a range, found a value"),
                    "a range gives both of its ends, as in array[0..9] of byte");
    }
}

static TypeNode *parse_routine_type(Parser *parser) {
    bool is_function = parser_take(parser)->kind == TOKEN_FUNCTION;
    TypeNode *node = parse_signature(parser, is_function);
    if (is_function && !node->element) parser_expect(parser, TOKEN_COLON);
    if (parser_at(parser, TOKEN_OF) &&
        name_is(parser_peek(parser, 1)->kind == TOKEN_NAME ? parser_peek(parser, 1)->name : NULL, "object"))
        parser_give_up(parser, "a variable cannot hold a method",
                       "hold a plain procedure that takes the record as a 'var' parameter");
    /* A calling convention may follow, after a ';' or without one. */
    const Token *word = parser_peek(parser, parser_at(parser, TOKEN_SEMICOLON));
    if (is_ignored_directive(word) && (word == parser->token || word[1].kind == TOKEN_SEMICOLON))
        parser->token = word + 1;
    return node;
}

TypeNode *parse_type(Parser *parser) {
    parser_accept(parser, TOKEN_PACKED);
    TypeNode *node = create(parser, TYPE_NODE_ERROR);
    const Token *first = parser->token;
    if (!parser_enter(parser) || refuse_unsupported(parser)) {
        node->kind = TYPE_NODE_ERROR;
    } else if (parser_accept(parser, TOKEN_ARRAY)) {
        parse_array(parser, node);
    } else if (parser_at(parser, TOKEN_RECORD) || opens_structure(parser, "object")) {
        parse_record(parser, node);
    } else if (parser_accept(parser, TOKEN_SET)) {
        node->kind = TYPE_NODE_SET;
        parser_expect(parser, TOKEN_OF);
        node->element = parse_type(parser);
    } else if (parser_accept(parser, TOKEN_CARET)) {
        node->kind = TYPE_NODE_POINTER;
        node->element = parse_type(parser);
    } else if (parser_at(parser, TOKEN_PROCEDURE) || parser_at(parser, TOKEN_FUNCTION)) {
        node = parse_routine_type(parser);
    } else if (at_enumeration(parser)) {
        parse_enumeration(parser, node);
    } else {
        parse_named_or_subrange(parser, node);
    }
    parser->depth--;
    node->span = parser_span_from(parser, first->span);
    return node;
}
