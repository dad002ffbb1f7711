/* Constants, types, variables, labels and routines. */
#include "compiler/syntax/parser.h"

bool opens_section(TokenKind kind) {
    return kind == TOKEN_CONST || kind == TOKEN_TYPE || kind == TOKEN_VAR || kind == TOKEN_LABEL ||
           kind == TOKEN_PROCEDURE || kind == TOKEN_FUNCTION;
}

static bool ends_declarations(TokenKind kind) {
    return kind == TOKEN_BEGIN || kind == TOKEN_ASM || kind == TOKEN_END_OF_FILE || kind == TOKEN_IMPLEMENTATION ||
           kind == TOKEN_INITIALIZATION || kind == TOKEN_FINALIZATION;
}

void end_declaration(Parser *parser) {
    if (is_ignored_directive(parser->token) && parser_peek(parser, 1)->kind == TOKEN_SEMICOLON) parser_take(parser);
    if (parser_expect(parser, TOKEN_SEMICOLON)) return;
    if (parser->token->starts_line && parser_at(parser, TOKEN_NAME)) return;
    while (!opens_section(parser->token->kind) && !ends_declarations(parser->token->kind))
        if (parser_take(parser)->kind == TOKEN_SEMICOLON) break;
}

void parse_trailing_attributes(Parser *parser, AttributeNodes *into) {
    while (parser_at(parser, TOKEN_OPEN_BRACKET)) {
        parse_attributes(parser, into);
        parser_accept(parser, TOKEN_SEMICOLON);
    }
}

static void parse_constant(Parser *parser, DeclNodes *into) {
    uint32_t faults = parser->fault_count;
    DeclNode *node = parser_declaration(parser, DECL_CONSTANT, parser_expect_name(parser));
    if (parser_accept(parser, TOKEN_COLON)) node->type = parse_type(parser);
    parser_expect(parser, TOKEN_EQUAL);
    node->value = node->type ? parse_initializer(parser) : parse_expression(parser);
    if (parser->fault_count > faults) node->value->kind = NODE_ERROR;
    ARRAY_PUSH(parser->arena, into, node);
}

static void parse_type_declaration(Parser *parser, DeclNodes *into) {
    DeclNode *node = parser_declaration(parser, DECL_TYPE, parser_expect_name(parser));
    parser_expect(parser, TOKEN_EQUAL);
    parser_accept(parser, TOKEN_TYPE);
    node->type = parse_type(parser);
    ARRAY_PUSH(parser->arena, into, node);
}

static void parse_variables(Parser *parser, DeclNodes *into) {
    uint32_t first = into->count;
    parse_names(parser, DECL_VARIABLE, into);
    parser_expect(parser, TOKEN_COLON);
    TypeNode *type = parse_type(parser);
    ExprNode *address = parser_accept_word(parser, "absolute") ? parse_expression(parser) : NULL, *value = NULL;
    if (!address && (parser_at(parser, TOKEN_EQUAL) || parser_at(parser, TOKEN_ASSIGN))) {
        uint32_t faults = parser->fault_count;
        parser_expect(parser, TOKEN_EQUAL);
        value = parse_initializer(parser);
        if (parser->fault_count > faults) value->kind = NODE_ERROR;
    }
    for (uint32_t i = first; i < into->count; i++) {
        into->items[i]->type = type;
        into->items[i]->address = address;
        into->items[i]->value = value;
    }
}

/* Whether a section goes on here. A statement means that a `begin` is missing, which is reported as that. */
static bool at_entry(const Parser *parser) {
    TokenKind next = parser_peek(parser, 1)->kind;
    if (at_routine_heading(parser) || at_member_word(parser)) return false;
    if (parser_at(parser, TOKEN_NAME)) return next != TOKEN_ASSIGN && next != TOKEN_OPEN && next != TOKEN_DOT;
    return token_is_word(parser->token->kind) && (next == TOKEN_COLON || next == TOKEN_COMMA || next == TOKEN_EQUAL);
}

/* Nothing can be said of the rest, since what is external is missing. */
void refuse_external(Parser *parser) {
    TokenKind next = parser_peek(parser, 1)->kind;
    if (parser_at_word(parser, "external") && (next == TOKEN_SEMICOLON || next == TOKEN_STRING || next == TOKEN_NAME))
        parser_give_up(parser, "'external' is not available: " NO_OBJECT_FILES, NO_OBJECT_FILES_REMEDY);
}

static void parse_section(Parser *parser, DeclNodes *into, void (*parse_entry)(Parser *, DeclNodes *)) {
    parser_take(parser);
    if (!at_entry(parser) && !parser_at(parser, TOKEN_NAME)) {
        parser_report_expected(parser, "a name");
        return;
    }
    do {
        uint32_t first = into->count;
        const Token *start = parser->token;
        parse_entry(parser, into);
        refuse_external(parser);
        end_declaration(parser);
        if (parser_at_word(parser, "cvar") && parser_peek(parser, 1)->kind == TOKEN_SEMICOLON) parser->token += 2;
        refuse_external(parser);
        AttributeNodes attributes = {0};
        parse_trailing_attributes(parser, &attributes);
        for (uint32_t i = first; i < into->count; i++) {
            into->items[i]->attributes = attributes;
            into->items[i]->span = parser_span_from(parser, into->items[i]->span);
        }
        if (parser->token == start) parser_take(parser);
    } while (at_entry(parser));
}

static void parse_labels(Parser *parser, DeclNodes *into) {
    parser_take(parser);
    do ARRAY_PUSH(parser->arena, into, parser_declaration(parser, DECL_LABEL, parse_label(parser)));
    while (parser_accept(parser, TOKEN_COMMA));
    end_declaration(parser);
}

static bool is_forward(const DeclNode *node) {
    ARRAY_FOR (attribute, &node->attributes)
        if (name_is(attribute->name.name, "forward")) return true;
    return false;
}

static void parse_routine(Parser *parser, DeclNodes *into, bool heading_only) {
    uint32_t faults = parser->fault_count;
    const Token *keyword = parser->token;
    DeclNode *node = parse_heading(parser);
    if (!is_forward(node) && !heading_only) {
        if (parser_enter(parser)) parse_declarations(parser, &node->locals, false);
        node->body_order = (uint32_t)(parser->token - parser->first);
        parser->suspect_begin = (Span){0};
        node->body = parser_at(parser, TOKEN_ASM) ? parse_assembly(parser) : parse_block(parser);
        parser->depth--;
        if (parser_at(parser, TOKEN_DOT)) {
            Diag *diag = parser_report(parser, DIAG_SYNTAX, parser->token->span, "the file ends inside '%s'",
                                       node->name.name ? node->name.name->text : "a routine");
            if (parser->suspect_begin.file)
                diag_note(diag, parser->suspect_begin, "to judge by the indentation, this lacks its 'end'");
            diag_remedy(diag, "close each 'begin' and 'case' with 'end', and the routine with 'end;'");
        }
        end_declaration(parser);
    }
    node->span = parser_span_from(parser, keyword->span);
    node->has_syntax_error = parser->fault_count > faults;
    ARRAY_PUSH(parser->arena, into, node);
}

void parse_one_section(Parser *parser, DeclNodes *into) {
    parse_section(parser, into,
                  parser_at(parser, TOKEN_CONST)  ? parse_constant
                  : parser_at(parser, TOKEN_TYPE) ? parse_type_declaration
                                                  : parse_variables);
}

void parse_declarations(Parser *parser, DeclNodes *into, bool headings_only) {
    for (;;) {
        switch (at_routine_heading(parser) ? TOKEN_PROCEDURE : parser->token->kind) {
        case TOKEN_CONST:
        case TOKEN_TYPE:
        case TOKEN_VAR: parse_one_section(parser, into); break;
        case TOKEN_LABEL: parse_labels(parser, into); break;
        case TOKEN_PROCEDURE: parse_routine(parser, into, headings_only); break;
        default:
            if (parser_at(parser, TOKEN_NAME) && at_entry(parser) && parser_peek(parser, 1)->kind != TOKEN_SEMICOLON) {
                bool is_constant = parser_peek(parser, 1)->kind == TOKEN_EQUAL;
                diag_remedy(parser_report_expected(parser, "a declaration or 'begin'"),
                            "a declaration stands under 'const', 'type' or 'var'");
                parser->token--;
                parse_section(parser, into, is_constant ? parse_constant : parse_variables);
            } else if (parser_at(parser, TOKEN_END) && parser_peek(parser, 1)->kind == TOKEN_SEMICOLON) {
                diag_remedy(parser_report(parser, DIAG_SYNTAX, parser->token->span, "this 'end' closes nothing"),
                            "remove it, or add the 'begin' that it belongs to");
                parser->token += 2;
            } else {
                return;
            }
        }
    }
}
