/* Expressions, by precedence climbing, and the lists that give arrays and records their values. */
#include "compiler/syntax/parser.h"

typedef enum {
    LEVEL_NONE,
    LEVEL_NSP_OR,
    LEVEL_NSP_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
} Level;

static Level level_of(const Token *token) {
    switch (token->kind) {
    case TOKEN_OR:
    case TOKEN_XOR: return token->switches.is_nsp ? LEVEL_NSP_OR : LEVEL_SUM;
    case TOKEN_AND: return token->switches.is_nsp ? LEVEL_NSP_AND : LEVEL_PRODUCT;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_LESS:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_IN: return LEVEL_COMPARISON;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_SYMMETRIC_DIFFERENCE: return LEVEL_SUM;
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_DIV:
    case TOKEN_MOD:
    case TOKEN_SHL:
    case TOKEN_SHR: return LEVEL_PRODUCT;
    default: return LEVEL_NONE;
    }
}

static ExprNode *create(Parser *parser, ExprNodeKind kind, ExprNode *left) {
    ExprNode *node = ARENA_NEW(parser->arena, ExprNode);
    node->kind = kind;
    node->left = left;
    node->span = left ? left->span : parser->token->span;
    node->switches = parser->token->switches;
    return node;
}

static ExprNode *finish(Parser *parser, ExprNode *node) {
    node->span = parser_span_from(parser, node->span);
    return node;
}

ExprNode *parse_element(Parser *parser) {
    ExprNode *node = parse_expression(parser);
    if (!parser_accept(parser, TOKEN_RANGE)) return node;
    node = create(parser, NODE_RANGE, node);
    node->right = parse_expression(parser);
    return finish(parser, node);
}

static ExprNode *parse_argument(Parser *parser) {
    ExprNode *node = parse_expression(parser);
    for (int widths = 0; widths < 2 && parser_accept(parser, TOKEN_COLON); widths++) {
        node = create(parser, NODE_WIDTH, node);
        node->right = parse_expression(parser);
        finish(parser, node);
    }
    return node;
}

static ExprNodes parse_list(Parser *parser, ExprNode *(*parse_item)(Parser *), TokenKind closing) {
    const Token *opening = parser_take(parser);
    ExprNodes items = {0};
    if (!parser_at(parser, closing)) do
            ARRAY_PUSH(parser->arena, &items, parse_item(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_closing(parser, closing, opening);
    return items;
}

ExprNodes parse_arguments(Parser *parser) { return parse_list(parser, parse_argument, TOKEN_CLOSE); }

static ExprNode *parse_field(Parser *parser, ExprNode *record) {
    ExprNode *node = create(parser, NODE_FIELD, record);
    const Token *token = parser->token;
    if (token_is_new_keyword(token->kind))
        node->name = (Identifier){parser_take(parser)->name, token->span};
    else
        node->name = parser_expect_name(parser);
    return finish(parser, node);
}

static ExprNode *parse_indexes(Parser *parser, ExprNode *node) {
    const Token *opening = parser_take(parser);
    do {
        node = create(parser, NODE_INDEX, node);
        node->right = parse_element(parser);
        finish(parser, node);
    } while (parser_accept(parser, TOKEN_COMMA) && parser_enter(parser));
    parser_expect_closing(parser, TOKEN_CLOSE_BRACKET, opening);
    return finish(parser, node);
}

static ExprNode *parse_suffixes(Parser *parser, ExprNode *node) {
    do {
        if (parser_at(parser, TOKEN_OPEN)) {
            node = create(parser, NODE_CALL, node);
            node->items = parse_arguments(parser);
            finish(parser, node);
        } else if (parser_at(parser, TOKEN_OPEN_BRACKET)) {
            node = parse_indexes(parser, node);
        } else if (parser_accept(parser, TOKEN_DOT)) {
            node = parse_field(parser, node);
        } else if (parser_accept(parser, TOKEN_CARET)) {
            node = finish(parser, create(parser, NODE_DEREF, node));
        } else {
            break;
        }
    } while (parser_enter(parser));
    return node;
}

static ExprNode *parse_parenthesized(Parser *parser) {
    const Token *opening = parser_take(parser);
    ExprNode *node = parse_expression(parser);
    parser_expect_closing(parser, TOKEN_CLOSE, opening);
    node->is_parenthesized = true;
    node->span = parser_span_from(parser, opening->span);
    return node;
}

/* Turbo Pascal's ^M is Ctrl+M, which is #13. */
static bool at_control_character(const Parser *parser) {
    const Token *letter = parser_peek(parser, 1);
    return parser_at(parser, TOKEN_CARET) && letter->kind == TOKEN_NAME && !letter->name->text[1] &&
           letter->span.start == parser->token->span.end;
}

static ExprNode *parse_string(Parser *parser, ExprNode *node) {
    Text text = {.arena = parser->arena};
    do {
        const Token *token = parser_take(parser);
        if (token->kind == TOKEN_STRING)
            text_append(&text, token->string->data, token->string->size);
        else
            text_append(&text, &(char){(char)(parser_take(parser)->name->text[0] & 0x1F)}, 1);
    } while (parser->token->span.start == parser->token[-1].span.end &&
             (parser_at(parser, TOKEN_STRING) || at_control_character(parser)));
    node->kind = NODE_STRING;
    node->string = text_bytes(&text);
    return parse_suffixes(parser, finish(parser, node));
}

static ExprNode *parse_primary(Parser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_OPEN) return parse_suffixes(parser, parse_parenthesized(parser));
    ExprNode *node = create(parser, NODE_ERROR, NULL);
    if (token->kind == TOKEN_STRING || at_control_character(parser)) return parse_string(parser, node);
    switch (token->kind) {
    case TOKEN_NAME:
        node->kind = NODE_NAME;
        node->name = (Identifier){parser_take(parser)->name, token->span};
        /* `inherited Init` reads as `inherited.Init`. */
        if (name_is(token->name, "inherited") && parser_at(parser, TOKEN_NAME)) node = parse_field(parser, node);
        return parse_suffixes(parser, node);
    case TOKEN_NUMBER:
        node->kind = NODE_NUMBER;
        node->number = parser_take(parser)->number;
        node->is_hex = token->is_hex;
        return node;

    case TOKEN_REAL:
        node->kind = NODE_REAL;
        node->real = parser_take(parser)->real;
        return node;
    case TOKEN_OPEN_BRACKET:
        node->kind = NODE_SET;
        node->items = parse_list(parser, parse_element, TOKEN_CLOSE_BRACKET);
        return finish(parser, node);
    case TOKEN_AT:
    case TOKEN_NOT:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        node->kind = token->kind == TOKEN_AT ? NODE_ADDRESS : NODE_UNARY;
        node->operation = parser_take(parser)->kind;
        node->name.span = token->span;
        node->left = parse_factor(parser);
        return finish(parser, node);
    case TOKEN_INVALID: parser_take(parser); return node;
    default: {
        Diag *diag = parser_report_expected(parser, "a value");
        if (token->kind == TOKEN_EQUAL && token[-1].kind == TOKEN_EQUAL) diag_remedy(diag, "to compare, write one '='");
        if (token->kind == TOKEN_STAR && token[-1].kind == TOKEN_STAR)
            diag_remedy(diag, "there is no power operator: use sqr(X), '1 shl N' or a loop");

        return node;
    }
    }
}

ExprNode *parse_factor(Parser *parser) {
    uint32_t depth = parser->depth;
    ExprNode *node = parser_enter(parser) ? parse_primary(parser) : create(parser, NODE_ERROR, NULL);
    parser->depth = depth;
    return node;
}

/* A chain of operators makes a tree as deep as it is long, so each counts as a level. */
static ExprNode *parse_level(Parser *parser, Level lowest) {
    uint32_t depth = parser->depth;
    ExprNode *node = parse_factor(parser);
    for (Level level; (level = level_of(parser->token)) >= lowest && parser_enter(parser);) {
        node = create(parser, NODE_BINARY, node);
        node->name.span = parser->token->span;
        node->operation = parser_take(parser)->kind;
        node->right = parse_level(parser, level + 1);
        finish(parser, node);
    }
    parser->depth = depth;
    return node;
}

ExprNode *parse_expression(Parser *parser) { return parse_level(parser, LEVEL_NSP_OR); }
ExprNode *parse_sum(Parser *parser) { return parse_level(parser, LEVEL_SUM); }

static ExprNode *parse_initializer_item(Parser *parser) {
    if (!parser_at(parser, TOKEN_NAME) || parser_peek(parser, 1)->kind != TOKEN_COLON) return parse_initializer(parser);
    ExprNode *node = create(parser, NODE_NAMED, NULL);
    node->name = parser_expect_name(parser);
    parser_take(parser);
    node->left = parse_initializer(parser);
    return finish(parser, node);
}

/* Whether the parenthesis here opens only the first operand of an expression, as in `(A + B) * 2`. */
static bool opens_operand(const Parser *parser) {
    uint32_t depth = 0;
    for (const Token *token = parser->token; token != parser->last; token++) {
        if (token->kind == TOKEN_OPEN || token->kind == TOKEN_OPEN_BRACKET) depth++;
        if (token->kind == TOKEN_COLON || token->kind == TOKEN_SEMICOLON || depth > NESTING_LIMIT) return false;
        if (token->kind == TOKEN_COMMA && depth == 1) return false;
        if ((token->kind == TOKEN_CLOSE || token->kind == TOKEN_CLOSE_BRACKET) && --depth == 0)
            return level_of(token + 1) != LEVEL_NONE;
    }
    return false;
}

ExprNode *parse_initializer(Parser *parser) {
    if (!parser_at(parser, TOKEN_OPEN) || opens_operand(parser)) return parse_expression(parser);
    ExprNode *node = create(parser, NODE_LIST, NULL);
    const Token *opening = parser_take(parser);
    if (parser_enter(parser)) {
        while (!parser_at(parser, TOKEN_CLOSE)) {
            ARRAY_PUSH(parser->arena, &node->items, parse_initializer_item(parser));
            if (!parser_accept(parser, ARRAY_LAST(&node->items)->kind == NODE_NAMED ? TOKEN_SEMICOLON : TOKEN_COMMA))
                break;
        }
    }
    parser->depth--;
    if (parser_at(parser, TOKEN_NUMBER) || parser_at(parser, TOKEN_REAL) || parser_at(parser, TOKEN_STRING) ||
        parser_at(parser, TOKEN_OPEN))
        parser_expect(parser, TOKEN_COMMA);
    else
        parser_expect_closing(parser, TOKEN_CLOSE, opening);
    return finish(parser, node);
}
