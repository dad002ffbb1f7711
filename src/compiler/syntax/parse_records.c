/* Records and objects: fields among methods, properties, constants and the words that hide them. */
#include "compiler/syntax/parser.h"

bool at_member_word(const Parser *parser) {
    TokenKind next = parser_peek(parser, 1)->kind;
    return parser_at(parser, TOKEN_NAME) && next != TOKEN_COLON && next != TOKEN_COMMA && next != TOKEN_EQUAL &&
           name_is_among(parser->token->name, "private public protected published strict property class");
}

static Visibility parse_visibility(Parser *parser) {
    bool is_strict = parser_accept_word(parser, "strict");
    if (parser_accept_word(parser, "private")) return is_strict ? VISIBLE_STRICT_PRIVATE : VISIBLE_PRIVATE;
    if (parser_accept_word(parser, "protected")) return VISIBLE_PROTECTED;
    if (is_strict || (!parser_accept_word(parser, "public") && !parser_accept_word(parser, "published"))) {
        parser_report_expected(parser, "a field, a method, 'private' or 'public'");
        if (!is_strict) parser_take(parser);
    }
    return VISIBLE_PUBLIC;
}

static ExprNode *parse_accessor(Parser *parser, const char *word) {
    if (!parser_accept_word(parser, word)) return NULL;
    ExprNode *node = ARENA_NEW(parser->arena, ExprNode);
    node->name = parser_expect_name(parser);
    node->span = node->name.span;
    return node;
}

static DeclNode *parse_property(Parser *parser) {
    DeclNode *node = parser_declaration(parser, DECL_PROPERTY, parser_expect_name(parser));
    node->type = ARENA_NEW(parser->arena, TypeNode);
    *node->type = (TypeNode){.kind = TYPE_NODE_ROUTINE, .span = node->span};
    if (parser_at(parser, TOKEN_OPEN_BRACKET)) parse_parameters(parser, &node->type->members, TOKEN_CLOSE_BRACKET);
    parser_expect(parser, TOKEN_COLON);
    node->type->element = parse_type(parser);
    node->value = parse_accessor(parser, "read");
    node->address = parse_accessor(parser, "write");
    if (!node->value && !node->address) parser_report_expected(parser, "'read' or 'write'");
    node->span = parser_span_from(parser, node->span);
    if (!parser_at(parser, TOKEN_END)) end_declaration(parser);
    node->is_default = parser_at_word(parser, "default") && parser_peek(parser, 1)->kind == TOKEN_SEMICOLON;
    if (node->is_default) parser->token += 2;
    return node;
}

/* If a body comes before the next `end`, these routines follow a record that lacks its own. */
static bool ends_before_any_body(const Parser *parser) {
    const Token *token = parser->token;
    while (token != parser->last && token->kind != TOKEN_END && token->kind != TOKEN_BEGIN &&
           token->kind != TOKEN_ASM && token->kind != TOKEN_IMPLEMENTATION)
        token++;
    return token->kind == TOKEN_END;
}

static void hide_fields(FieldList *list, uint32_t first, Visibility visibility) {
    for (uint32_t i = first; i < list->fields.count; i++) list->fields.items[i]->visibility = visibility;
}

static void hide_variants(FieldList *list, Visibility visibility) {
    ARRAY_FOR (variant, &list->variants) {
        hide_fields(variant, 0, visibility);
        hide_variants(variant, visibility);
    }
}

/* Returns false if no member stands here. */
static bool parse_member(Parser *parser, TypeNode *node) {
    if (at_routine_heading(parser)) {
        ARRAY_PUSH(parser->arena, &node->members, parse_heading(parser));
    } else if (parser_at(parser, TOKEN_CONST) || parser_at(parser, TOKEN_TYPE)) {
        parse_one_section(parser, &node->members);
    } else if (parser_at_word(parser, "class") && parser_peek(parser, 1)->kind == TOKEN_VAR) {
        parser_take(parser);
        parse_one_section(parser, &node->members);
    } else if (at_member_word(parser) && parser_accept_word(parser, "property")) {
        ARRAY_PUSH(parser->arena, &node->members, parse_property(parser));
    } else {
        return parser_accept(parser, TOKEN_VAR);
    }
    return true;
}

void parse_record(Parser *parser, TypeNode *node) {
    const Token *opening = parser_take(parser);
    node->kind = TYPE_NODE_RECORD;
    if (opening->kind == TOKEN_RECORD && parser_at_word(parser, "helper") && parser_peek(parser, 1)->kind == TOKEN_FOR)
        parser_give_up(parser, "there are no helpers",
                       "declare the method in the record itself, or write a plain routine");
    const Token *bracket = parser->token;
    if (opening->kind != TOKEN_RECORD && parser_accept(parser, TOKEN_OPEN)) {
        node->element = parse_type(parser);
        parser_expect_closing(parser, TOKEN_CLOSE, bracket);
    }
    Visibility visibility = VISIBLE_PUBLIC;
    for (bool has_end = false; !node->fields.variants.count;) {
        uint32_t first_field = node->fields.fields.count, first_member = node->members.count;
        parse_fields(parser, &node->fields);
        hide_fields(&node->fields, first_field, visibility);
        if (parser_at(parser, TOKEN_END) || !(has_end = has_end || ends_before_any_body(parser))) break;
        if (parse_member(parser, node)) {
            for (uint32_t i = first_member; i < node->members.count; i++)
                node->members.items[i]->visibility = visibility;
        } else if (at_member_word(parser)) {
            visibility = parse_visibility(parser);
        } else {
            break;
        }
    }
    hide_variants(&node->fields, visibility);
    parser_expect_closing(parser, TOKEN_END, opening);
}
