/* The conditions of {$if}. They decide what is parsed, so the checker cannot say what a name in one means. A name is
 * looked for in the tokens so far, as an untyped constant whose value is a number or a boolean. */
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/parser.h"

typedef struct {
    int64_t number;
    bool is_boolean;
    const ExprNode *fault; /* The part that has no value, or NULL. */
} Value;

static Value truth(bool holds) { return (Value){holds, true, NULL}; }
static Value faulty(const ExprNode *node) { return (Value){.fault = node}; }
static Value number(const ExprNode *node, int64_t value) {
    return value < INT32_MIN || value > UINT32_MAX ? faulty(node) : (Value){.number = value};
}

static Value apply(const ExprNode *node, Value left, Value right) {
    int64_t a = left.number, b = right.number, product;
    bool is_boolean = left.is_boolean || right.is_boolean;
    switch (node->operation) {
    case TOKEN_EQUAL: return truth(a == b);
    case TOKEN_NOT_EQUAL: return truth(a != b);
    case TOKEN_LESS: return truth(a < b);
    case TOKEN_LESS_EQUAL: return truth(a <= b);
    case TOKEN_GREATER: return truth(a > b);
    case TOKEN_GREATER_EQUAL: return truth(a >= b);
    case TOKEN_AND: return is_boolean ? truth(a && b) : number(node, a & b);
    case TOKEN_OR: return is_boolean ? truth(a || b) : number(node, a | b);
    case TOKEN_XOR: return is_boolean ? truth(!a != !b) : number(node, a ^ b);
    case TOKEN_PLUS: return number(node, a + b);
    case TOKEN_MINUS: return number(node, a - b);
    case TOKEN_STAR: return __builtin_mul_overflow(a, b, &product) ? faulty(node) : number(node, product);
    case TOKEN_DIV: return b ? number(node, a / b) : faulty(node);
    case TOKEN_MOD: return b ? number(node, a % b) : faulty(node);
    case TOKEN_SHL: return number(node, a * (INT64_C(1) << (b & 31)));
    case TOKEN_SHR: return a < 0 ? faulty(node) : number(node, a >> (b & 31));
    default: return faulty(node);
    }
}

static Value value_named(const Lexer *lexer, const ExprNode *node) {
    const Name *name = node->name.name;
    if (name_is(name, "true") || name_is(name, "false")) return truth(name_is(name, "true"));
    const Value *value = table_find(&lexer->survey.constants, &name->key, sizeof name->key);
    return value && !value->fault ? *value : faulty(node);
}

static bool asks_if_defined(const ExprNode *call) {
    return call->left->kind == NODE_NAME && name_is(call->left->name.name, "defined") && call->items.count == 1 &&
           call->items.items[0]->kind == NODE_NAME;
}

/* In a condition, `not` takes a number as a boolean. A constant must have the value that the checker will give it. */
static Value evaluate(const Lexer *lexer, const ExprNode *node, bool in_condition) {
    if (node->kind == NODE_NUMBER) return number(node, node->number);
    if (node->kind == NODE_NAME) return value_named(lexer, node);
    if (node->kind == NODE_CALL && in_condition && asks_if_defined(node))
        return truth(directive_is_defined(lexer, node->items.items[0]->name.name));
    /* In nsp mode, what an operator gives depends on how its operands were written. */
    if ((node->kind != NODE_UNARY && node->kind != NODE_BINARY) || node->switches.is_nsp) return faulty(node);
    Value left = evaluate(lexer, node->left, in_condition);
    if (left.fault) return left;
    if (node->operation == TOKEN_NOT) return left.is_boolean || in_condition ? truth(!left.number) : faulty(node);
    if (node->kind == NODE_UNARY) return apply(node, (Value){0}, left);
    /* As in `defined(FPC) and (FPC_VERSION > 2)`, what is skipped need not mean anything. */
    if (left.is_boolean && node->operation == (left.number ? TOKEN_OR : TOKEN_AND)) return left;
    Value right = evaluate(lexer, node->right, in_condition);
    return right.fault ? right : apply(node, left, right);
}

/* The expression that fills the tokens after `before`, up to `end`. It reports nothing, and gives NULL for a fault. */
static const ExprNode *parse_between(const Lexer *lexer, const Token *before, const Token *end) {
    Parser parser = {.syntax = lexer->syntax,
                     .arena = lexer->syntax->arena,
                     .first = before,
                     .token = before + 1,
                     .last = end,
                     .has_given_up = true};
    const ExprNode *node = parse_expression(&parser);
    return parser.token == end && !parser.fault_count ? node : NULL;
}

/* Blocks are not told apart, so a name that two of them declare has no value. */
static void note_constant(Lexer *lexer, const Token *name, const Token *semicolon) {
    static const ExprNode nowhere;
    Value *known = table_find(&lexer->survey.constants, &name->name->key, sizeof name->name->key);
    const ExprNode *node = known ? NULL : parse_between(lexer, name + 1, semicolon);
    Value value = node ? evaluate(lexer, node, false) : faulty(&nowhere);
    if (!known)
        table_add(lexer->syntax->arena, &lexer->survey.constants, &name->name->key, sizeof name->name->key,
                  known = ARENA_NEW(lexer->syntax->arena, Value));
    *known = value;
}

/* Reads on, from one ';' to the next. */
static void survey_constants(Lexer *lexer) {
    ConstantSurvey *survey = &lexer->survey;
    while (survey->next < lexer->tokens.count) {
        const Token *end = &lexer->tokens.items[survey->next++], *first = &lexer->tokens.items[survey->entry_at];
        if (end->kind != TOKEN_SEMICOLON) continue;
        survey->entry_at = survey->next;
        if (first->kind == TOKEN_INTERFACE || first->kind == TOKEN_IMPLEMENTATION) first++;
        if (token_is_word(first->kind) && first->kind != TOKEN_NAME)
            survey->in_constants = first++->kind == TOKEN_CONST;
        if (survey->in_constants && first->kind == TOKEN_NAME && first[1].kind == TOKEN_EQUAL)
            note_constant(lexer, first, end);
    }
}

bool condition_holds(Lexer *lexer, Span directive) {
    Lexer inner = lex_directive(lexer, directive);
    lexer->has_given_up |= inner.has_given_up;
    Token *tokens = inner.tokens.items, *end = &ARRAY_LAST(&inner.tokens);
    /* Any word can be defined. */
    for (Token *token = tokens + 1; token < end; token++)
        if (token_is_word(token->kind) && token[-1].kind == TOKEN_OPEN && token[1].kind == TOKEN_CLOSE)
            token->kind = TOKEN_NAME;
    survey_constants(lexer);
    const ExprNode *node = end > tokens ? parse_between(lexer, tokens, end) : NULL;
    Value value = node ? evaluate(lexer, node, true) : (Value){0};
    if (node && !value.fault) return value.number;
    if (node && value.fault->kind == NODE_NAME)
        diag_remedy(
            lexer_report(lexer, DIAG_BAD_DIRECTIVE, value.fault->span, "'%s' has no value in a condition",
                         value.fault->name.name->text),
            "declare it once, above and in this file or an included one, as in 'const %s = 3;', or write defined(%s)",
            value.fault->name.name->text, value.fault->name.name->text);
    else
        diag_remedy(lexer_report(lexer, DIAG_BAD_DIRECTIVE, node ? value.fault->span : directive,
                                 "this condition cannot be read"),
                    "build it from defined(NAME), numbers, constants and operators");
    return false;
}
