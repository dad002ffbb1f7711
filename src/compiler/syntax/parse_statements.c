/* Statements, and where to go on after a faulty one. */
#include <inttypes.h>
#include <string.h>

#include "compiler/syntax/parser.h"

static StmtNode *parse_statement(Parser *parser);

StmtNode *parser_statement(Parser *parser, StmtNodeKind kind) {
    StmtNode *node = ARENA_NEW(parser->arena, StmtNode);
    node->kind = kind;
    node->span = parser->token->span;
    node->switches = parser->token->switches;
    node->loop_bound = parser->token->loop_bound;
    return node;
}

static bool closes_statements(TokenKind kind) {
    return kind == TOKEN_END || kind == TOKEN_UNTIL || kind == TOKEN_END_OF_FILE || kind == TOKEN_FINALIZATION ||
           kind == TOKEN_PROCEDURE || kind == TOKEN_FUNCTION || kind == TOKEN_DOT;
}

static bool opens_compound_statement(TokenKind kind) {
    return kind == TOKEN_BEGIN || kind == TOKEN_IF || kind == TOKEN_WHILE || kind == TOKEN_FOR ||
           kind == TOKEN_REPEAT || kind == TOKEN_CASE || kind == TOKEN_WITH || kind == TOKEN_ASM;
}

static bool opens_statement(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_GOTO || opens_compound_statement(kind);
}

/* Skips the rest of a faulty statement, but not past `wanted`. */
static void skip_to(Parser *parser, TokenKind wanted) {
    for (TokenKind kind; (kind = parser->token->kind) != wanted; parser_take(parser)) {
        if (kind == TOKEN_SEMICOLON || kind == TOKEN_ELSE || opens_compound_statement(kind)) break;
        if (closes_statements(kind) && kind != TOKEN_DOT) break;
    }
}

/* The `then`, `do` or `of` that ends a statement's head. */
static void end_head(Parser *parser, StmtNode *node, TokenKind keyword, uint32_t faults_before) {
    if (!parser_expect(parser, keyword)) {
        const Token *resume = parser->token;
        skip_to(parser, keyword);
        if (!parser_accept(parser, keyword) && opens_statement(resume->kind)) parser->token = resume;
    }
    node->span = parser_span_from(parser, node->span);
    if (parser->fault_count > faults_before) node->value->kind = NODE_ERROR;
}

static void recover_between_statements(Parser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_ELSE) {
        Diag *diag = parser_report(parser, DIAG_SYNTAX, token->span, "this 'else' belongs to no 'if'");
        if (token[-1].kind == TOKEN_SEMICOLON) diag_note(diag, token[-1].span, "this ';' ends the statement before it");
        diag_remedy(diag, "put no ';' before 'else', and 'begin' and 'end' around several statements after 'then'");
        parser_take(parser);
    } else if (token->kind == TOKEN_VAR || token->kind == TOKEN_CONST || token->kind == TOKEN_TYPE) {
        diag_remedy(parser_report(parser, DIAG_SYNTAX, token->span, "a declaration cannot stand among statements"),
                    "move it above the 'begin'");
        skip_to(parser, TOKEN_SEMICOLON);
    } else if (opens_statement(token->kind) && token[-1].kind != TOKEN_INVALID) {
        parser_expect(parser, TOKEN_SEMICOLON);
        if (!token->starts_line) skip_to(parser, TOKEN_SEMICOLON);
    } else {
        parser_report_expected(parser, token[-1].kind == TOKEN_SEMICOLON ? "a statement" : "';'");
        parser_take(parser);
        skip_to(parser, TOKEN_SEMICOLON);
    }
}

StmtNode *parse_statements(Parser *parser) {
    StmtNode *block = parser_statement(parser, STMT_NODE_BLOCK);
    while (!closes_statements(parser->token->kind)) {
        if (parser_accept(parser, TOKEN_SEMICOLON)) continue;
        StmtNode *statement = parse_statement(parser);
        ARRAY_PUSH(parser->arena, &block->statements, statement);
        if (parser_at(parser, TOKEN_SEMICOLON) || closes_statements(parser->token->kind)) continue;
        bool lacks_only_semicolon = parser->token->starts_line;
        recover_between_statements(parser);
        if (!lacks_only_semicolon && statement->kind <= STMT_NODE_CALL) statement->kind = STMT_NODE_ERROR;
    }
    block->closer = parser->token->span;
    return block;
}

static uint32_t indentation(const Parser *parser, const Token *token) {
    const char *chars = sources_file(parser->syntax->diags->sources, token->span.file)->chars;
    uint32_t at = token->span.start;
    while (at && (chars[at - 1] == ' ' || chars[at - 1] == '\t')) at--;
    return token->span.start - at;
}

static void expect_end(Parser *parser, const Token *opening) {
    const Token *end = parser->token;
    if (end->kind == TOKEN_END && end->starts_line && !parser->suspect_begin.file) {
        const Token *line = opening;
        for (int steps = 0; !line->starts_line && steps < 100; steps++) line--;
        if (line->starts_line && indentation(parser, end) < indentation(parser, line))
            parser->suspect_begin = opening->span;
    }
    parser_expect_closing(parser, TOKEN_END, opening);
}

StmtNode *parse_block(Parser *parser) {
    const Token *opening = parser->token;
    parser_expect(parser, TOKEN_BEGIN);
    StmtNode *block = parse_statements(parser);
    block->span = opening->span;
    expect_end(parser, opening);
    return block;
}

static void parse_for(Parser *parser, StmtNode *node, uint32_t faults) {
    node->target = parse_factor(parser);
    if (parser_accept(parser, TOKEN_IN)) {
        node->kind = STMT_NODE_FOR_IN;
        node->value = parse_expression(parser);
    } else {
        node->kind = STMT_NODE_FOR;
        parser_expect(parser, TOKEN_ASSIGN);
        node->value = parse_expression(parser);
        node->operation = parser_accept(parser, TOKEN_DOWNTO) ? TOKEN_DOWNTO : TOKEN_TO;
        if (node->operation == TOKEN_TO) parser_expect(parser, TOKEN_TO);
        node->limit = parse_expression(parser);
        if (parser_at_word(parser, "step"))
            diag_remedy(parser_report_expected(parser, "'do'"), "'for' counts by one: use 'while' for other steps");
    }
    end_head(parser, node, TOKEN_DO, faults);
    if (parser->fault_count > faults) node->target->kind = NODE_ERROR;
    node->body = parse_statement(parser);
}

static bool ends_arms(TokenKind kind) {
    return kind == TOKEN_ELSE || kind == TOKEN_OTHERWISE || closes_statements(kind);
}

static void parse_case(Parser *parser, StmtNode *node, const Token *opening, uint32_t faults) {
    node->kind = STMT_NODE_CASE;
    node->value = parse_expression(parser);
    end_head(parser, node, TOKEN_OF, faults);
    while (!ends_arms(parser->token->kind)) {
        if (parser_accept(parser, TOKEN_SEMICOLON)) continue;
        const Token *start = parser->token;
        CaseArmNode arm = {0};
        do ARRAY_PUSH(parser->arena, &arm.labels, parse_element(parser));
        while (parser_accept(parser, TOKEN_COMMA));
        if (!parser_accept(parser, TOKEN_COLON)) {
            diag_remedy(parser_report_expected(parser, "':' after the values of a case"),
                        "put 'begin' and 'end' around several statements, and close the 'case' with 'end'");
            arm.labels.count = 0;
            skip_to(parser, TOKEN_SEMICOLON);
        }
        arm.body = parse_statement(parser);
        ARRAY_PUSH(parser->arena, &node->arms, arm);
        if (!ends_arms(parser->token->kind)) parser_expect(parser, TOKEN_SEMICOLON);
        if (parser->token == start) parser_take(parser);
    }
    if (parser_accept(parser, TOKEN_ELSE) || parser_accept(parser, TOKEN_OTHERWISE))
        node->otherwise = parse_statements(parser);
    expect_end(parser, opening);
}

/* `with A, B do` is `with A do with B do`. */
static void parse_with(Parser *parser, StmtNode *node, uint32_t faults) {
    StmtNode *outermost = node;
    for (;;) {
        node->kind = STMT_NODE_WITH;
        node->value = parse_expression(parser);
        node->reach = parser->token->span;
        if (!parser_accept(parser, TOKEN_COMMA) || !parser_enter(parser)) break;
        node = node->body = parser_statement(parser, STMT_NODE_ERROR);
    }
    end_head(parser, node, TOKEN_DO, faults);
    node->body = parse_statement(parser);
    for (StmtNode *with = outermost; with != node->body; with = with->body)
        with->reach = parser_span_from(parser, with->reach);
}

Identifier parse_label(Parser *parser) {
    if (!parser_at(parser, TOKEN_NUMBER)) return parser_expect_name(parser);
    const Token *token = parser_take(parser);
    const char *digits = string_format(parser->arena, "%" PRId64, token->number);
    return (Identifier){names_intern(&parser->syntax->names, digits, strlen(digits)), token->span};
}

static bool refuse_exceptions(Parser *parser) {
    const Token *next = parser_peek(parser, 1);
    bool is_keyword = parser_at_word(parser, "try") || parser_at_word(parser, "raise");
    if (!is_keyword || !opens_statement(next->kind)) return false;
    parser_give_up(parser, "there are no exceptions",
                   "return a boolean that tells whether it worked, or stop with assert or halt");
    return true;
}

static void parse_simple(Parser *parser, StmtNode *node) {
    uint32_t faults = parser->fault_count;
    if (refuse_exceptions(parser)) return;
    if (parser_at_word(parser, "return") && !parser_peek(parser, 1)->starts_line &&
        (parser_peek(parser, 1)->kind == TOKEN_NAME || parser_peek(parser, 1)->kind == TOKEN_NUMBER))
        diag_remedy(parser_report(parser, DIAG_SYNTAX, parser->token->span, "Pascal has no 'return'"),
                    "write exit(Value), or assign to Result");
    node->kind = STMT_NODE_CALL;
    node->value = parse_factor(parser);
    TokenKind next = parser->token->kind;
    if (next >= TOKEN_ASSIGN && next <= TOKEN_SLASH_ASSIGN) {
        node->kind = STMT_NODE_ASSIGN;
        node->operation = parser_take(parser)->kind;
        node->target = node->value;
        node->value = parse_expression(parser);
    } else if (next == TOKEN_EQUAL || next == TOKEN_COLON) {
        parser_expect(parser, TOKEN_ASSIGN);
        skip_to(parser, TOKEN_SEMICOLON);
    } else if ((next == TOKEN_PLUS || next == TOKEN_MINUS) && parser_peek(parser, 1)->kind == next) {
        diag_remedy(parser_report_expected(parser, "':='"), "to count, write %s(X)",
                    next == TOKEN_PLUS ? "inc" : "dec");
        skip_to(parser, TOKEN_SEMICOLON);
    }
    node->span = parser_span_from(parser, node->span);
    if (parser->fault_count > faults) node->kind = STMT_NODE_ERROR;
}

static void parse_structured(Parser *parser, StmtNode *node) {
    uint32_t faults = parser->fault_count;
    const Token *keyword = parser_take(parser);
    switch (keyword->kind) {
    case TOKEN_IF:
        node->kind = STMT_NODE_IF;
        node->value = parse_expression(parser);
        end_head(parser, node, TOKEN_THEN, faults);
        node->body = parse_statement(parser);
        if (parser_accept(parser, TOKEN_ELSE)) node->otherwise = parse_statement(parser);
        break;
    case TOKEN_WHILE:
        node->kind = STMT_NODE_WHILE;
        node->value = parse_expression(parser);
        end_head(parser, node, TOKEN_DO, faults);
        node->body = parse_statement(parser);
        break;
    case TOKEN_REPEAT:
        node->body = parse_statements(parser);
        if (!parser_expect_closing(parser, TOKEN_UNTIL, keyword)) break;
        node->kind = STMT_NODE_REPEAT;
        node->value = parse_expression(parser);
        break;
    case TOKEN_FOR: parse_for(parser, node, faults); break;
    case TOKEN_CASE: parse_case(parser, node, keyword, faults); break;
    case TOKEN_WITH: parse_with(parser, node, faults); break;
    default:
        node->kind = STMT_NODE_GOTO;
        node->label = parse_label(parser);
        node->span = parser_span_from(parser, node->span);
    }
}

static bool at_label(const Parser *parser) {
    return (parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_NUMBER)) &&
           parser_peek(parser, 1)->kind == TOKEN_COLON && parser_peek(parser, 2)->kind != TOKEN_EQUAL;
}

static StmtNode *parse_nested_statement(Parser *parser) {
    if (parser_at(parser, TOKEN_BEGIN)) return parse_block(parser);
    if (parser_at(parser, TOKEN_ASM)) return parse_assembly(parser);
    StmtNode *node = parser_statement(parser, STMT_NODE_ERROR);
    if (at_label(parser)) {
        node->kind = STMT_NODE_LABEL;
        node->label = parse_label(parser);
        parser_take(parser);
        node->body = parse_statement(parser);
    } else if (parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_OPEN)) {
        parse_simple(parser, node);
    } else if (opens_statement(parser->token->kind)) {
        parse_structured(parser, node);
    } else {
        node->kind = STMT_NODE_BLOCK;
        node->operation = parser->token->kind;
    }
    return node;
}

static StmtNode *parse_statement(Parser *parser) {
    uint32_t depth = parser->depth;
    StmtNode *node = parser_enter(parser) ? parse_nested_statement(parser) : parser_statement(parser, STMT_NODE_ERROR);
    parser->depth = depth;
    return node;
}
