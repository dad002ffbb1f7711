/* Answers the library's questions about the user's program, which lib/nes/core/facts.pas declares. */
#include "compiler/nes/rules.h"

static uint8_t first_argument_values(const NesCall *call) {
    const Expr *expr = call->site->expr;
    if (expr->kind != EXPR_CALL || expr->items.items[0]->kind != EXPR_CONSTANT) return UINT8_MAX;
    const Expr *first = expr->items.items[0];
    return (uint8_t)(range_within(first->range, type_range(first->type)) ? 1 << first->value : UINT8_MAX);
}

static unsigned when_asked(const Symbol *fact) {
    if (attribute_says(fact, ATTRIBUTE_FACT, "setup")) return WHEN_IN_SETUP;
    if (attribute_says(fact, ATTRIBUTE_FACT, "live")) return WHEN_LIVE;
    if (attribute_says(fact, ATTRIBUTE_FACT, "before_run")) return WHEN_BEFORE_RUN;
    if (attribute_says(fact, ATTRIBUTE_FACT, "vblank")) return WHEN_IN_VBLANK;
    return WHEN_IN_SETUP | WHEN_LIVE;
}

/* Overloads share a name, and so share their answers. */
static const Name *routine_key(Checker *checker, const ExprNode *node) {
    const Symbol *symbol = node->kind == NODE_NAME ? scope_find(checker->rules->unit->scope, node->name.name) : NULL;
    if (symbol && symbol->kind == SYMBOL_ROUTINE) return symbol->name->key;
    report(checker, DIAG_UNKNOWN_PROCEDURE, node->span, "this is not a routine of the library");
    return NULL;
}

static Expr *call_hook(Checker *checker, Symbol *fact, const ExprNodes *arguments, Span span) {
    const Name *key = routine_key(checker, arguments->items[0]);
    int64_t to_pass = arguments->count > 1 ? arguments->items[1]->number : 0;
    ARRAY_FOR (hook, &checker->rules->hooks)
        if (hook->registrar->name->key == key && !to_pass--) return make_call(checker, hook->callback->symbol, span);
    return make_call(checker, fact, span);
}

static bool names_constant(const Checker *checker, const ExprNode *node, bool *is_used) {
    const Symbol *symbol = node->kind == NODE_NAME ? scope_find(checker->rules->unit->scope, node->name.name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_CONSTANT) return false;
    ARRAY_FOR (reference, &checker->program->references) *is_used |= reference->symbol == symbol;
    return true;
}

Expr *nes_check_fact(Checker *checker, Symbol *fact, const ExprNodes *routines, Span span) {
    if (attribute_says(fact, ATTRIBUTE_FACT, "hook")) return call_hook(checker, fact, routines, span);
    Type *type = fact->type->element;
    WideNumbers wide = checker->rules->catalog->wide;
    if (attribute_says(fact, ATTRIBUTE_FACT, "many_frames")) return expr_constant(checker, type, wide.frames, span);
    if (attribute_says(fact, ATTRIBUTE_FACT, "many_clips")) return expr_constant(checker, type, wide.clips, span);
    bool is_used = false;
    if (names_constant(checker, routines->items[0], &is_used)) return expr_constant(checker, type, is_used, span);
    unsigned when = when_asked(fact);
    uint8_t answer = 0;
    ARRAY_FOR (node, routines) {
        const Name *key = routine_key(checker, *node);
        ARRAY_FOR (call, &checker->rules->calls) {
            if (call->callee->name->key == key && call->when & when)
                answer |= type->kind == TYPE_BOOLEAN ? 1 : first_argument_values(call);
        }
    }
    return expr_constant(checker, type, answer, span);
}
