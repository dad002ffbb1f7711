/* The parser's state, and what its files share. Outside this folder, use parse.h.
 *
 * No function here returns a NULL node. After a fault it reports, gives an _ERROR node, and counts in `fault_count`. */
#pragma once

#include "compiler/syntax/parse.h"

typedef struct {
    Syntax *syntax;
    Arena *arena;
    const Token *first, *token; /* `token` is the next to be taken. */
    const Token *last;          /* The end of the file. */
    const Token *quiet_until;   /* An error before this token would only follow from the one before it. */
    uint32_t depth;
    uint32_t fault_count; /* Shown or not. */
    bool has_given_up;
    Span suspect_begin; /* The first `begin` whose `end` is indented less than it: perhaps another's. */
} Parser;

static inline bool parser_at(const Parser *parser, TokenKind kind) { return parser->token->kind == kind; }
const Token *parser_peek(const Parser *parser, uint32_t ahead);
const Token *parser_take(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
/* For words that are not reserved, such as `absolute`. */
bool parser_at_word(const Parser *parser, const char *word);
bool parser_accept_word(Parser *parser, const char *word);
bool parser_expect(Parser *parser, TokenKind kind);
/* As parser_expect, with a note that points to the bracket or keyword which it closes. */
bool parser_expect_closing(Parser *parser, TokenKind kind, const Token *opening);
Identifier parser_expect_name(Parser *parser);
/* From `start` to the last token taken. */
Span parser_span_from(const Parser *parser, Span start);

/* The result may be one that nobody sees. */
Diag *parser_report(Parser *parser, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diag *parser_report_expected(Parser *parser, const char *what);
/* Reports a feature that is not planned and cannot be skipped, and drops the rest of the file. */
void parser_give_up(Parser *parser, const char *message, const char *remedy);
/* Counts a level of nesting. False, and the rest of the file is dropped, past the limit. */
bool parser_enter(Parser *parser);

/* parse_expressions.c */
ExprNode *parse_expression(Parser *parser);
/* Stops before a comparison, as a subrange's bound must. */
ExprNode *parse_sum(Parser *parser);
/* An expression or a range. */
ExprNode *parse_element(Parser *parser);
ExprNode *parse_factor(Parser *parser);
/* An expression, or the list in parentheses that gives an array or a record its value. */
ExprNode *parse_initializer(Parser *parser);
ExprNodes parse_arguments(Parser *parser);

/* parse_types.c */
TypeNode *parse_type(Parser *parser);
/* A calling convention or a hint, which only other compilers need. */
bool is_ignored_directive(const Token *token);
/* What follows a routine's name. */
TypeNode *parse_signature(Parser *parser, bool is_function);
/* `A, B, C`, each a new declaration. */
void parse_names(Parser *parser, DeclKind kind, DeclNodes *into);
DeclNode *parser_declaration(Parser *parser, DeclKind kind, Identifier name);
void parse_attributes(Parser *parser, AttributeNodes *into);
/* Fields and variants, up to anything else. */
void parse_fields(Parser *parser, FieldList *list);
/* Parameters, up to the bracket that closes them. */
void parse_parameters(Parser *parser, DeclNodes *into, TokenKind closing);

/* parse_records.c */
/* From `record` or `object` to its `end`. */
void parse_record(Parser *parser, TypeNode *node);
/* Whether a word such as `private` or `property` stands here, and not a field's name. */
bool at_member_word(const Parser *parser);

/* parse_headings.c */
bool at_routine_heading(const Parser *parser);
/* Up to its last directive. */
DeclNode *parse_heading(Parser *parser);

/* parse_declarations.c */
bool opens_section(TokenKind kind);
/* Sections and routines, as many as stand here. In a unit's interface, routines have only headings. */
void parse_declarations(Parser *parser, DeclNodes *into, bool headings_only);
/* Takes the ';' that ends a declaration, or else whatever stands before the next one. */
void end_declaration(Parser *parser);
void refuse_external(Parser *parser);
/* One `const`, `type` or `var` section. */
void parse_one_section(Parser *parser, DeclNodes *into);
/* After the semicolon of a declaration. Each list may have a semicolon of its own. */
void parse_trailing_attributes(Parser *parser, AttributeNodes *into);

/* parse_statements.c */
StmtNode *parse_block(Parser *parser);
/* Statements up to a word that closes them, which is left. */
StmtNode *parse_statements(Parser *parser);
StmtNode *parser_statement(Parser *parser, StmtNodeKind kind);
Identifier parse_label(Parser *parser);

/* parse_assembly.c */
StmtNode *parse_assembly(Parser *parser);
