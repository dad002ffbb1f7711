/* `asm` blocks: an instruction a line, in the usual 6502 syntax, with Pascal's names and constants as operands. */
#include "compiler/syntax/parser.h"

static bool at_line_end(const Parser *parser) {
    return parser->token->starts_line || parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_END);
}

static bool accept_register(Parser *parser, const char *name) {
    const Token *next = parser_peek(parser, 1);
    if (!parser_at(parser, TOKEN_COMMA) || next->kind != TOKEN_NAME || !name_is(next->name, name)) return false;
    parser->token += 2;
    return true;
}

/* Pascal's own parser would read on into the next line, so it is shown only the tokens up to this line's end. */
static ExprNode *parse_operand_value(Parser *parser) {
    const Token *start = parser->token;
    uint32_t depth = 0;
    while (!at_line_end(parser)) {
        if (parser_at(parser, TOKEN_OPEN) || parser_at(parser, TOKEN_OPEN_BRACKET)) depth++;
        if (!depth && (parser_at(parser, TOKEN_COMMA) || parser_at(parser, TOKEN_CLOSE))) break;
        if (parser_at(parser, TOKEN_CLOSE) || parser_at(parser, TOKEN_CLOSE_BRACKET)) depth -= depth > 0;
        parser_take(parser);
    }
    size_t count = (size_t)(parser->token - start);
    Token *tokens = arena_copy(parser->arena, start - 1, count + 2, sizeof *tokens);
    tokens[count + 1] = (Token){.kind = TOKEN_END_OF_FILE, .span = tokens[count].span};
    for (size_t i = 1; i <= count; i++) tokens[i].switches.is_nsp = false;
    Parser line = {.syntax = parser->syntax, .arena = parser->arena, .depth = parser->depth};
    line.first = tokens;
    line.token = tokens + 1;
    line.last = tokens + count + 1;
    if (!count) parser_report(&line, DIAG_BAD_ASSEMBLY, start[-1].span, "an operand is missing after this");
    ExprNode *value = parse_expression(&line);
    if (line.token != line.last) parser_report_expected(&line, "the end of the operand");
    parser->fault_count += line.fault_count;
    return value;
}

static void parse_value(Parser *parser, AsmNode *line) {
    line->part = parser_accept(parser, TOKEN_LESS)      ? ASM_LOW_BYTE
                 : parser_accept(parser, TOKEN_GREATER) ? ASM_HIGH_BYTE
                                                        : ASM_WHOLE;
    line->operand = parse_operand_value(parser);
}

static void parse_operand(Parser *parser, AsmNode *line) {
    const Token *first = parser->token;
    bool has_accumulator_form = isa_encode(line->mnemonic, MODE_ACCUMULATOR) != ISA_NO_OPCODE;
    if (!at_line_end(parser) && has_accumulator_form && parser_accept_word(parser, "a") && !at_line_end(parser))
        parser->token = first;
    if (at_line_end(parser)) {
        line->mode = has_accumulator_form ? MODE_ACCUMULATOR : MODE_IMPLIED;
    } else if (parser_accept(parser, TOKEN_HASH)) {
        line->mode = MODE_IMMEDIATE;
        parse_value(parser, line);
    } else if (parser_accept(parser, TOKEN_OPEN)) {
        line->operand = parse_operand_value(parser);
        line->mode = accept_register(parser, "x") ? MODE_INDIRECT_X : MODE_INDIRECT;
        parser_expect_closing(parser, TOKEN_CLOSE, first);
        if (line->mode == MODE_INDIRECT && accept_register(parser, "y")) line->mode = MODE_INDIRECT_Y;
    } else {
        line->operand = parse_operand_value(parser);
        line->mode = accept_register(parser, "x") ? MODE_ABS_X : accept_register(parser, "y") ? MODE_ABS_Y : MODE_ABS;
    }
}

static void parse_instruction(Parser *parser, StmtNode *block) {
    AsmNode line = {.kind = ASM_INSTRUCTION, .span = parser->token->span};
    const Name *name = token_is_word(parser->token->kind) ? parser->token->name : NULL;
    while (line.mnemonic < MNEMONIC_COUNT && !name_is(name, isa_mnemonic_name(line.mnemonic))) line.mnemonic++;
    if (line.mnemonic == MNEMONIC_COUNT) {
        diag_remedy(parser_report(parser, DIAG_BAD_ASSEMBLY, line.span, "this is not a 6502 instruction"),
                    "a line holds 'Label:', an instruction such as 'lda #1', or '.byte 1, 2'");
        parser_take(parser);
        return;
    }
    parser_take(parser);
    parse_operand(parser, &line);
    line.span = parser_span_from(parser, line.span);
    ARRAY_PUSH(parser->arena, &block->lines, line);
}

static void parse_bytes(Parser *parser, StmtNode *block) {
    do {
        AsmNode line = {.kind = ASM_BYTE, .span = parser->token->span};
        parse_value(parser, &line);
        ARRAY_PUSH(parser->arena, &block->lines, line);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static bool accept_label(Parser *parser, StmtNode *block) {
    uint32_t prefix = parser_at(parser, TOKEN_AT);
    const Token *name = parser_peek(parser, prefix);
    if (name->kind != TOKEN_NAME || parser_peek(parser, prefix + 1)->kind != TOKEN_COLON) return false;
    ARRAY_PUSH(parser->arena, &block->lines,
               (AsmNode){.kind = ASM_LABEL, .span = name->span, .label = {name->name, name->span}});
    ARRAY_LAST(&block->lines).loop_bound = parser->token->loop_bound;
    parser->token += prefix + 2;
    return true;
}

StmtNode *parse_assembly(Parser *parser) {
    StmtNode *block = parser_statement(parser, STMT_NODE_ASM);
    const Token *opening = parser_take(parser);
    uint32_t faults = parser->fault_count;
    while (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_END_OF_FILE)) {
        if (parser_accept(parser, TOKEN_SEMICOLON) || accept_label(parser, block)) continue;
        if (parser_accept(parser, TOKEN_DOT) && parser_accept_word(parser, "byte"))
            parse_bytes(parser, block);
        else
            parse_instruction(parser, block);
        if (!at_line_end(parser)) parser_report_expected(parser, "the end of the line");
        while (!at_line_end(parser)) parser_take(parser);
    }
    parser_expect_closing(parser, TOKEN_END, opening);
    /* Free Pascal lists the registers that a block changes. Here any block may change them all. */
    if (parser_at(parser, TOKEN_OPEN_BRACKET)) parse_factor(parser);
    if (parser->fault_count > faults) block->kind = STMT_NODE_ERROR;
    return block;
}
