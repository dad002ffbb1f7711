/* `case`, over ordinals and over strings. */
#include <stdlib.h>
#include <string.h>

#include "compiler/check/checker.h"

static int compare_labels(const void *first, const void *second) {
    const CaseLabel *a = first, *b = second;
    if (a->values.low != b->values.low) return a->values.low < b->values.low ? -1 : 1;
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static Expr *check_label_value(Checker *checker, const ExprNode *node, Type *type) {
    Expr *value = check_use(checker, node, USE_VALUE, type);
    if (value->kind != EXPR_CONSTANT && !expr_failed(value) && conversion_cost(value, type) != NO_CONVERSION) {
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, node->span, "the values of a case are constants"),
                    "to compare with a variable, use 'if'");
        return expr_error(checker, node->span);
    }
    return type->kind == TYPE_INTEGER && value->type->kind == TYPE_INTEGER ? value
                                                                           : convert(checker, value, type->base, NULL);
}

static void add_label(Checker *checker, Stmt *statement, const ExprNode *node) {
    Type *type = statement->value->type;
    const Expr *low = check_label_value(checker, node->kind == NODE_RANGE ? node->left : node, type);
    const Expr *high = node->kind == NODE_RANGE ? check_label_value(checker, node->right, type) : low;
    if (expr_failed(low) || expr_failed(high)) return;
    if (low->value > high->value)
        diag_remedy(report(checker, DIAG_BAD_BOUNDS, node->span, "this range ends before it starts"),
                    "put the lower end first");
    else
        ARRAY_PUSH(checker->arena, &statement->labels,
                   (CaseLabel){{low->value, high->value}, statement->statements.count, node->span});
}

static void sort_labels(Checker *checker, Stmt *statement) {
    if (!statement->labels.count) return;
    sort_stably(statement->labels.items, statement->labels.count, sizeof(CaseLabel), compare_labels);
    for (uint32_t i = 1; i < statement->labels.count; i++) {
        const CaseLabel *label = &statement->labels.items[i], *before = label - 1;
        if (label->values.low > before->values.high) continue;
        bool is_later = label->span.start > before->span.start;
        Diag *diag = report(checker, DIAG_DUPLICATE_CASE, (is_later ? label : before)->span, "this case has %s twice",
                            describe_value(checker, statement->value->type, label->values.low, false));
        diag_note(diag, (is_later ? before : label)->span, "it is also here");
        diag_remedy(diag, "remove one of them");
    }
}

static bool same_text(const Expr *a, const Expr *b) {
    return a->kind == EXPR_STRING && b->kind == EXPR_STRING && a->bytes.size == b->bytes.size &&
           !memcmp(a->bytes.data, b->bytes.data, a->bytes.size);
}

/* `seen` holds the labels so far. */
static Expr *check_string_label(Checker *checker, const ExprNode *node, Exprs *seen) {
    Expr *label = check_string(checker, node);
    ARRAY_FOR (earlier, seen) {
        if (!same_text(*earlier, label)) continue;
        Diag *diag = report(checker, DIAG_DUPLICATE_CASE, label->span, "this case has %s twice",
                            source_text(checker, label->span));
        diag_note(diag, (*earlier)->span, "it is also here");
        diag_remedy(diag, "remove one of them");
        return label;
    }
    ARRAY_PUSH(checker->arena, seen, label);
    return label;
}

static Expr *match_string(Checker *checker, Expr *text, const ExprNode *label, Exprs *seen) {
    Span span = label->span;
    if (label->kind != NODE_RANGE)
        return make_binary(checker, TOKEN_EQUAL, text, check_string_label(checker, label, seen), span, label->switches);
    Expr *from =
        make_binary(checker, TOKEN_GREATER_EQUAL, text, check_string(checker, label->left), span, label->switches);
    Expr *to = make_binary(checker, TOKEN_LESS_EQUAL, text, check_string(checker, label->right), span, label->switches);
    return make_binary(checker, TOKEN_AND, from, to, span, label->switches);
}

/* A case over a string numbers its arm first, by comparing with each label in turn. */
static Stmt *check_string_case(Checker *checker, const StmtNode *node, Stmt *selection) {
    Symbol *text = symbol_create(checker, SYMBOL_VARIABLE, (Identifier){name_of(checker, "case"), node->span},
                                 type_string(checker->arena, &checker->types, expr_most_characters(selection->value)));
    Symbol *number = symbol_create(checker, SYMBOL_VARIABLE, (Identifier){text->name, node->span}, checker->types.word);
    Stmt *block = stmt_create(checker, STMT_BLOCK, node), *save = stmt_create(checker, STMT_ASSIGN, node),
         *clear = stmt_create(checker, STMT_ASSIGN, node);
    text->is_written = number->is_written = true;
    save->target = expr_variable(checker, text, node->span);
    save->value = selection->value;
    clear->target = selection->value = expr_variable(checker, number, node->span);
    clear->value = expr_constant(checker, number->type, 0, node->span);
    /* A variable needs no copy. */
    if (save->value->kind == EXPR_VARIABLE)
        save->target = save->value;
    else
        ARRAY_PUSH(checker->arena, &block->statements, save);
    ARRAY_PUSH(checker->arena, &block->statements, clear);
    Exprs seen = {0};
    for (uint32_t arm = 0; arm < node->arms.count; arm++) {
        ARRAY_FOR (label, &node->arms.items[arm].labels) {
            Stmt *test = stmt_create(checker, STMT_IF, node);
            test->value = match_string(checker, save->target, *label, &seen);
            test->body = stmt_create(checker, STMT_ASSIGN, node);
            test->body->target = clear->target;
            test->body->value = expr_constant(checker, number->type, arm + 1, node->span);
            ARRAY_PUSH(checker->arena, &block->statements, test);
        }
        ARRAY_PUSH(checker->arena, &selection->labels, (CaseLabel){{arm + 1, arm + 1}, arm, node->span});
    }
    ARRAY_PUSH(checker->arena, &block->statements, selection);
    return block;
}

Stmt *check_case(Checker *checker, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, STMT_CASE, node);
    Expr *selector = check_value(checker, node->value);
    bool is_string = selector->type->kind == TYPE_STRING, was_conditional = checker->at.in_conditional;
    statement->value =
        require_kind(checker, selector, is_string || type_is_ordinal(selector->type), "an ordinal value or a string");
    Stmt *whole = is_string ? check_string_case(checker, node, statement) : statement;
    checker->at.in_conditional = true;
    ARRAY_FOR (arm, &node->arms) {
        for (uint32_t i = 0; i < arm->labels.count && !is_string; i++)
            add_label(checker, statement, arm->labels.items[i]);
        ARRAY_PUSH(checker->arena, &statement->statements, check_statement(checker, arm->body));
    }
    if (node->otherwise) statement->otherwise = check_statement(checker, node->otherwise);
    checker->at.in_conditional = was_conditional;
    sort_labels(checker, statement);
    return whole;
}
