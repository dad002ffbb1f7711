/* Calls, with their arguments converted and their defaults filled in. */
#include "compiler/check/checker.h"

static void note_site(Checker *checker, Expr *expr) {
    Routine *caller = checker->at.routine, *callee = expr->symbol->routine;
    if (caller != callee) expr->symbol->is_used = true;
    /* A call among a module's declarations never runs: only its type counts, or it is refused as no constant. */
    if (checker->at.is_unevaluated || (!caller && expr->kind == EXPR_CALL)) return;
    CallSite *site = ARENA_NEW(checker->arena, CallSite);
    *site = (CallSite){caller, callee, expr, checker->at.in_conditional, checker->at.loop != NULL};
    ARRAY_PUSH(checker->arena, &checker->program->calls, site);
    if (caller) ARRAY_PUSH(checker->arena, &caller->calls, site);
    routine_reach(checker, callee);
    for (const ActiveLoop *loop = checker->at.loop; loop && expr->kind == EXPR_CALL; loop = loop->outer)
        if (loop->counter && !callee->symbol->module->is_library)
            ARRAY_PUSH(checker->arena, &checker->loop_calls, (LoopCall){site, loop->counter});
}

Expr *take_routine_address(Checker *checker, Expr *routine, const Type *hint) {
    for (Symbol *overload = routine->symbol; overload && hint; overload = overload->next_overload)
        if (type_same(overload->type, hint)) routine->symbol = overload;
    routine->type = routine->symbol->type;
    routine->range = type_range(routine->type);
    if (routine->symbol->routine && routine->symbol->routine->self) {
        diag_remedy(report(checker, DIAG_NOT_A_VALUE, routine->span, "'%s' is a method, so it can only be called",
                           routine->symbol->name->text),
                    "write a plain procedure that calls it, and name that here");
        return expr_error(checker, routine->span);
    }
    routine->left = NULL;
    if (routine->symbol->owner) {
        diag_remedy(report(checker, DIAG_NOT_A_VALUE, routine->span, "'%s' is nested, so it can only be called",
                           routine->symbol->name->text),
                    "move it out of '%s'", routine->symbol->owner->symbol->name->text);
        return expr_error(checker, routine->span);
    }
    if (expr_failed(routine)) return routine;
    routine->symbol->is_address_taken = true;
    note_site(checker, routine);
    return routine;
}

Expr *make_call(Checker *checker, Symbol *routine, Span span) {
    symbol_resolve(checker, routine);
    Expr *call = expr_create(checker, EXPR_CALL, routine->type->element, span);
    call->symbol = routine;
    call->has_call = true;
    note_site(checker, call);
    return call;
}

Expr *check_array_literal(Checker *checker, const ExprNode *node, Type *type) {
    Expr *array = expr_create(checker, EXPR_ARRAY, type, node->span);
    ARRAY_FOR (item, &node->items) expr_add_item(checker, array, check_as(checker, *item, type->element));
    return array;
}

static Expr *report_argument(Checker *checker, const Expr *value, const Symbol *parameter) {
    Diag *diag = report(checker, attribute_code(parameter, ATTRIBUTE_MISMATCH, DIAG_TYPE_MISMATCH), value->span,
                        "expected %s%s, found %s", parameter->passing >= PASS_VAR ? "a variable of type " : "",
                        describe(checker, parameter->type), describe(checker, value->type));
    if (!parameter->module->is_library) diag_note(diag, parameter->span, "for this parameter");
    diag_remedy(diag, "the routine works on the variable itself, so the types must be the same");
    return expr_error(checker, value->span);
}

/* The arguments of an overloaded routine are checked as values, before it is known which are `var`. */
static Expr *cast_as_place(Checker *checker, Expr *value) {
    if (!is_cast_of_place(value)) return value;
    Expr *view = arena_copy(checker->arena, value, 1, sizeof *value);
    view->kind = EXPR_VIEW;
    return view;
}

static Expr *pass_by_reference(Checker *checker, Expr *value, const Symbol *parameter) {
    if (!require_writable(checker, value)) return expr_error(checker, value->span);
    if (parameter->type->kind == TYPE_OPEN_ARRAY ? !fits_open_array(value, parameter)
                                                 : !fits_by_reference(value->type, parameter->type))
        return report_argument(checker, value, parameter);
    uint32_t *longest = &checker->program->longest_lent_string;
    if (parameter->type->kind == TYPE_STRING && value->type->high > parameter->type->high)
        *longest = MAX(*longest, (uint32_t)value->type->high);
    return value;
}

/* `value` is the argument if it has been checked already. */
static Expr *check_argument(Checker *checker, const ExprNode *node, Expr *value, const Symbol *parameter,
                            Symbol *callee) {
    Type *type = parameter->type;
    bool is_reference = parameter->passing >= PASS_VAR;
    if (node->kind == NODE_SET && type->kind == TYPE_OPEN_ARRAY && !is_reference)
        return check_array_literal(checker, node, type);
    if (!value) value = checker->extension->check_argument(checker, callee, parameter, node);
    if (!value && is_slice(node) && type->kind == TYPE_OPEN_ARRAY) value = check_slice(checker, node);
    if (!value) value = check_use(checker, node, is_reference ? USE_PLACE : USE_VALUE, type);
    if (expr_failed(value) || type->kind == TYPE_ERROR) return expr_error(checker, node->span);
    if (type->kind == TYPE_VOID && !is_reference) value = constant_in_memory(checker, value);
    if (type->kind == TYPE_VOID) note_address_taken(value);
    if (is_reference) return pass_by_reference(checker, cast_as_place(checker, value), parameter);
    if (type->kind == TYPE_VOID)
        return require_kind(checker, value, expr_is_place(value) || value->kind == EXPR_STRING, "a variable");
    if (type->kind != TYPE_OPEN_ARRAY) return note_value(checker, convert(checker, value, type, parameter));
    if (!fits_open_array(value, parameter)) return report_argument(checker, value, parameter);
    return value->type->kind == TYPE_CHAR ? as_string(checker, value) : value;
}

static void report_arity(Checker *checker, const Expr *callee, const Symbol *symbol, uint32_t count, Span span) {
    const Type *signature = symbol ? symbol->type : callee->type;
    bool is_library = symbol && symbol->module->is_library;
    DiagKind kind = is_library                              ? DIAG_BUILTIN_ARITY
                    : signature->element->kind == TYPE_VOID ? DIAG_PROCEDURE_ARITY
                                                            : DIAG_FUNCTION_ARITY;
    uint32_t fewest = required_count(signature), most = signature->members.count;
    Diag *diag = report_count(checker, attribute_code(symbol, ATTRIBUTE_ARITY, kind), span,
                              source_text(checker, callee->span), (Range){fewest, most}, count);
    if (symbol && !is_library)
        diag_note(diag, symbol->span, "declared here");
    else if (most)
        diag_note(diag, (Span){0}, "it is a %s", describe(checker, signature));
    /* Nothing tells which of them was left out. */
    Text names = {.arena = checker->arena};
    for (uint32_t i = 0; i < fewest; i++)
        text_printf(&names, "%s%s", !i ? "" : i + 1 < fewest ? ", " : " and ", signature->members.items[i]->name->text);
    if (count < fewest)
        diag_remedy(diag, "give %s%s", text_string(&names), fewest > 1 ? ", in that order" : "");
    else
        diag_remedy(diag, "remove the last %s", count - most == 1 ? "argument" : "arguments");
}

static bool gives_what_is_needed(Checker *checker, const Expr *callee, const Symbol *symbol, Use use) {
    if (use == USE_STATEMENT && symbol && checker->extension->refuses_dropped_result(checker, symbol, callee->span))
        return false;
    if (use == USE_STATEMENT || (symbol ? symbol->type : callee->type)->element->kind != TYPE_VOID) return true;
    diag_remedy(report(checker, symbol && symbol->module->is_library ? DIAG_COMMAND_AS_VALUE : DIAG_PROCEDURE_AS_VALUE,
                       callee->span, "'%s' is a procedure, and gives no value", source_text(checker, callee->span)),
                "call it as a statement of its own; only a function can stand in an expression");
    return false;
}

/* After `uses nes`, `sin` is the library's, which takes a byte. `sin(pi / 4)` still means Pascal's. NULL for any other
 * call. */
static Expr *fold_if_real(Checker *checker, const Symbol *routine, const ExprNodes *arguments, Expr **values) {
    if (!routine->module->is_library || arguments->count != 1 || !name_is_among(routine->name, "sin cos")) return NULL;
    values[0] = check_value(checker, arguments->items[0]);
    return values[0]->kind == EXPR_REAL
               ? make_fraction_function(checker, scope_find(checker->universe, routine->name)->intrinsic, values[0])
               : NULL;
}

/* So that `Max(Width, Height)` can be an array's bound. NULL for any other call. */
static Expr *fold_library_call(Checker *checker, const Expr *call) {
    Expr *const *items = call->items.items;
    if (!call->symbol->module->is_library) return NULL;
    ARRAY_FOR (item, &call->items)
        if ((*item)->kind != EXPR_CONSTANT) return NULL;
    if (name_is_among(call->symbol->name, "min max") && call->items.count == 2)
        return items[(items[0]->value < items[1]->value) == name_is(call->symbol->name, "max")];
    if (!name_is(call->symbol->name, "upcase") || call->type->kind != TYPE_CHAR) return NULL;
    int64_t code = items[0]->value;
    return expr_constant(checker, call->type, code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code, call->span);
}

/* `values` has those of the arguments that are checked already. */
static Expr *finish_call(Checker *checker, Expr *callee, Symbol *symbol, const ExprNodes *arguments, Expr **values,
                         Span span, Use use) {
    const Type *signature = symbol ? symbol->type : callee->type;
    bool constructs = call_constructs(symbol, callee->left, use);
    if (!constructs && !gives_what_is_needed(checker, callee, symbol, use)) return expr_error(checker, span);
    if (!takes_count(signature, arguments->count)) {
        report_arity(checker, callee, symbol, arguments->count, span);
        return expr_error(checker, span);
    }
    Expr *call = expr_create(checker, EXPR_CALL, constructs ? callee->left->type : signature->element, span);
    call->symbol = symbol;
    call->left = symbol ? NULL : callee;
    call->has_call = true;
    if (symbol && symbol->routine->self && !constructs && !bind_method(checker, call, callee->left))
        return expr_error(checker, span);
    for (uint32_t i = 0; i < signature->members.count; i++) {
        const Symbol *parameter = signature->members.items[i];
        expr_add_item(checker, call,
                      i < arguments->count ? check_argument(checker, arguments->items[i], values[i], parameter, symbol)
                                           : parameter->value);
    }
    if (!symbol && checker->at.routine) checker->at.routine->calls_indirectly = true;
    if (expr_failed(call)) return call;
    Expr *replacement = symbol && use != USE_STATEMENT ? fold_library_call(checker, call) : NULL;
    if (symbol && !replacement) replacement = checker->extension->replace_call(checker, call);
    if (replacement) return replacement;
    if (symbol)
        note_site(checker, call);
    else
        ARRAY_PUSH(checker->arena, &checker->program->indirect_calls, call);
    effects_note_call(checker, call);
    return call;
}

Expr *check_call(Checker *checker, Expr *callee, const ExprNodes *arguments, Span span, Use use) {
    if (expr_failed(callee)) return callee;
    if (callee->type->kind != TYPE_ROUTINE) {
        diag_remedy(report(checker, use == USE_STATEMENT ? DIAG_UNKNOWN_PROCEDURE : DIAG_UNKNOWN_FUNCTION, callee->span,
                           "'%s' is not a procedure or a function", source_text(checker, callee->span)),
                    callee->type->kind == TYPE_ARRAY || callee->type->kind == TYPE_STRING
                        ? "an index stands in square brackets: A[I]"
                        : "to give a variable a value, write ':='; to multiply, '*'");
        return expr_error(checker, span);
    }
    Symbol *symbol = callee->kind == EXPR_ROUTINE ? callee->symbol : NULL;
    Expr *replacement = symbol ? checker->extension->check_call(checker, symbol, arguments, span) : NULL;
    if (replacement) return replacement;
    Expr **values = ARENA_ARRAY(checker->arena, Expr *, arguments->count + 1);
    if (symbol && (replacement = fold_if_real(checker, symbol, arguments, values))) return replacement;
    if (symbol && !(symbol = choose_overload(checker, symbol, arguments, values, span)))
        return expr_error(checker, span);
    return finish_call(checker, callee, symbol, arguments, values, span, use);
}

static void add_operators(Checker *checker, Symbols *found, Symbol *first) {
    if (!first || first->kind != SYMBOL_ROUTINE) return;
    Symbols overloads = lookup_overloads(checker, first);
    ARRAY_FOR (overload, &overloads) ARRAY_PUSH(checker->arena, found, *overload);
}

Expr *call_operator(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span) {
    const Name *name = operator_routine_name(checker->syntax, operation);
    Expr *values[] = {left, right}, *with;
    ExprNode nodes[2] = {0}, *pointers[] = {&nodes[0], &nodes[1]};
    ExprNodes arguments = {pointers, right ? 2 : 1, 2};
    Symbols candidates = {0};
    for (uint32_t i = 0; i < arguments.count; i++) {
        nodes[i].span = values[i]->span;
        if (values[i]->type->fields) add_operators(checker, &candidates, scope_find(values[i]->type->fields, name));
    }
    /* The members of a method's own record would hide the plain operators. */
    Context outer = checker->at;
    checker->at.scope = outer.module->scope;
    add_operators(checker, &candidates, lookup(checker, name, LOOKUP_ANY, (Switches){0}, &with));
    checker->at = outer;
    Symbol *symbol = cheapest_overload(candidates, values, arguments.count);
    if (!symbol || symbol->routine->self) return NULL;
    return finish_call(checker, expr_create(checker, EXPR_ROUTINE, symbol->type, span), symbol, &arguments, values,
                       span, USE_VALUE);
}
