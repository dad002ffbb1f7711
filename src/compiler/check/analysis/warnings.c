/* Code that is legal, and probably not what was meant. */
#include "compiler/check/checker.h"

static bool is_literal(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && expr->is_untyped && !expr->symbol && !expr->is_folded;
}

/* 1 or 0 if `A operation B` is always that, or else -1. */
static int fixed_outcome(TokenKind operation, Range a, Range b) {
    bool differ = a.high < b.low || b.high < a.low;
    switch (operation) {
    case TOKEN_EQUAL: return differ ? 0 : -1;
    case TOKEN_NOT_EQUAL: return differ ? 1 : -1;
    case TOKEN_LESS: return a.high < b.low ? 1 : a.low >= b.high ? 0 : -1;
    case TOKEN_GREATER_EQUAL: return a.high < b.low ? 0 : a.low >= b.high ? 1 : -1;
    case TOKEN_GREATER: return fixed_outcome(TOKEN_LESS, b, a);
    default: return fixed_outcome(TOKEN_GREATER_EQUAL, b, a);
    }
}

void warn_of_comparison(Checker *checker, const Expr *comparison) {
    const Expr *left = comparison->left, *right = comparison->right, *variable = is_literal(left) ? right : left;
    if (left->type->kind != TYPE_INTEGER) return;
    if (left->type->size != right->type->size && (left->range.high > UINT8_MAX || right->range.high > UINT8_MAX))
        warn_of_wrapping(checker, left->range.high > UINT8_MAX ? right : left, checker->types.word);
    /* A named constant may be changed later, and a test against one is written for any value. */
    int outcome =
        is_literal(left) || is_literal(right) ? fixed_outcome(comparison->operation, left->range, right->range) : -1;
    if (outcome < 0) return;
    Diag *diag = warn(checker, comparison->switches, DIAG_CONSTANT_COMPARISON, comparison->span,
                      "this comparison is always %s", outcome ? "true" : "false");
    diag_note(diag, (Span){0}, "'%s' can only be %s to %s", source_text(checker, variable->span),
              describe_value(checker, variable->type, variable->range.low, false),
              describe_value(checker, variable->type, variable->range.high, false));
    diag_remedy(diag, "test before the value wraps, or give it a wider or signed type, such as integer");
}

void warn_of_wrapping(Checker *checker, const Expr *value, const Type *wider) {
    bool is_sum = value->kind == EXPR_BINARY && (value->operation == TOKEN_PLUS || value->operation == TOKEN_MINUS);
    if (!is_sum || value->type != checker->types.byte || wider->size == 1) return;
    Range a = value->left->range, b = value->right->range;
    if (value->operation == TOKEN_PLUS ? a.high + b.high <= UINT8_MAX : a.low >= b.high) return;
    diag_remedy(
        warn(checker, value->switches, DIAG_BYTE_SUM_WRAPS, value->span, "this wraps at 256 before it becomes wider"),
        "widen an operand first, as in word(A) + B, or write byte(A + B) if the wrap is meant");
}

static void warn_of_member(Checker *checker, const Expr *member) {
    if (member->kind != EXPR_CONSTANT || range_within(member->range, (Range){0, UINT8_MAX})) return;
    diag_remedy(warn(checker, member->switches, DIAG_MEMBER_LOST, member->span, "a set holds only 0 to 255, not %s",
                     describe_value(checker, member->type, member->value, member->is_hex)),
                "list the values in a constant array, or count with 'for ... to'");
}

void warn_of_lost_members(Checker *checker, const Expr *set) {
    if (set->kind != EXPR_SET) return;
    ARRAY_FOR (item, &set->items) {
        warn_of_member(checker, (*item)->kind == EXPR_RANGE ? (*item)->left : *item);
        if ((*item)->kind == EXPR_RANGE) warn_of_member(checker, (*item)->right);
    }
}

static void warn_of_symbol(Checker *checker, const Symbol *symbol) {
    const DeclNode *declaration = symbol->declaration;
    /* An included file serves several programs, each of which uses a part of it. */
    bool is_shared = symbol->is_exported || symbol->span.file != symbol->module->node->end.file;
    if (symbol->is_parameter || symbol->is_absolute) return;
    is_shared |= symbol_record(symbol) && declaration->visibility < VISIBLE_PRIVATE;
    if (!symbol->is_used && !is_shared && (symbol->kind == SYMBOL_ROUTINE || declaration->kind == DECL_VARIABLE))
        diag_remedy(warn(checker, declaration->switches, DIAG_UNUSED, symbol->span, "'%s' is never %s",
                         symbol->name->text, symbol->kind == SYMBOL_ROUTINE ? "called" : "used"),
                    "%s it, or remove it", symbol->kind == SYMBOL_ROUTINE ? "call" : "use");
    if (symbol->kind != SYMBOL_VARIABLE || !symbol->first_read.file || symbol->is_written || symbol->is_address_taken ||
        symbol->data)
        return;
    Diag *diag = symbol->owner ? report(checker, DIAG_READ_BEFORE_ASSIGNMENT, symbol->first_read,
                                        "'%s' is read, but nothing assigns it", symbol->name->text)
                               : warn(checker, declaration->switches, DIAG_NEVER_ASSIGNED, symbol->first_read,
                                      "'%s' is always zero: nothing assigns it", symbol->name->text);
    diag_note(diag, symbol->span, "declared here");
    diag_remedy(diag, "assign it, or give it a first value where it is declared");
}

void warn_of_declarations(Checker *checker) {
    ARRAY_FOR (module, &checker->program->modules) {
        if ((*module)->is_library) continue;
        ARRAY_FOR (symbol, &(*module)->symbols) warn_of_symbol(checker, *symbol);
    }
    ARRAY_FOR (routine, &checker->program->routines) {
        if ((*routine)->symbol->module->is_library || !(*routine)->declaration || !(*routine)->scope) continue;
        ARRAY_FOR (symbol, &(*routine)->scope->symbols) warn_of_symbol(checker, *symbol);
    }
}
