/* `while`, `repeat` and both kinds of `for`. */
#include "compiler/check/checker.h"

Stmt *check_loop(Checker *checker, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, node->kind == STMT_NODE_WHILE ? STMT_WHILE : STMT_REPEAT, node);
    ActiveLoop loop = {.outer = checker->at.loop, .span = node->span};
    Routine *routine = checker->at.routine;
    uint32_t first_call = routine->calls.count;
    checker->at.loop = &loop;
    if (statement->kind == STMT_WHILE) statement->value = check_as(checker, node->value, checker->types.boolean);
    statement->body = check_statement(checker, node->body);
    if (statement->kind == STMT_REPEAT) statement->value = check_as(checker, node->value, checker->types.boolean);
    checker->at.loop = loop.outer;
    if (!loop.is_left && !checker->at.module->is_library)
        ARRAY_PUSH(checker->arena, &checker->closed_loops,
                   (ClosedLoop){statement, routine, first_call, routine->calls.count - first_call,
                                loop.outer || checker->at.in_conditional});
    return statement;
}

void leave_loops(Checker *checker) {
    for (ActiveLoop *loop = checker->at.loop; loop; loop = loop->outer) loop->is_left = true;
}

/* In `for B in Grid`, where B is a byte and Grid has two dimensions, B takes each element of each row. */
static Expr *flatten(Checker *checker, Expr *array, const Type *counter) {
    Type *element = array->type->element;
    while (element->kind == TYPE_ARRAY && counter->kind != TYPE_STRING && !type_same(element, counter))
        element = element->element;
    if (element == array->type->element || !element->size || array->kind == EXPR_TYPE) return array;
    Type *array_type = type_array_of(checker->arena, (Range){0, array->type->size / element->size - 1}, element);
    Expr *view = expr_create(checker, EXPR_VIEW, array_type, array->span);
    view->left = array;
    view->has_call = array->has_call;
    return view;
}

static Expr *check_list(Checker *checker, const ExprNode *node, Type *element) {
    Type *array_type = type_array_of(checker->arena, (Range){1, MAX(node->items.count, 1U)}, element);
    Expr *list = expr_create(checker, EXPR_ARRAY, array_type, node->span);
    ARRAY_FOR (item, &node->items) expr_add_item(checker, list, check_as(checker, *item, element));
    return list;
}

static void check_collection(Checker *checker, Stmt *statement, const ExprNode *node) {
    Type *counter = statement->target->type;
    Expr *values = node->kind == NODE_SET && !type_is_ordinal(counter) ? check_list(checker, node, counter)
                                                                       : check_use(checker, node, USE_ANY, NULL);
    Type *type = values->type;
    if (values->kind == EXPR_TYPE && type_is_ordinal(type)) {
        statement->kind = STMT_FOR;
        statement->value = convert(checker, expr_constant(checker, type, type->low, node->span), counter, NULL);
        statement->limit = convert(checker, expr_constant(checker, type, type->high, node->span), counter, NULL);
        return;
    }
    if (type->kind == TYPE_CHAR) type = (values = as_string(checker, values))->type;
    if (type->kind == TYPE_ARRAY) type = (values = flatten(checker, values, counter))->type;
    bool has_elements = type->kind == TYPE_SET || type->kind == TYPE_STRING || type->kind == TYPE_ARRAY ||
                        type->kind == TYPE_OPEN_ARRAY;
    statement->value = require_kind(checker, values, has_elements && values->kind != EXPR_TYPE,
                                    "an array, a string, a set or an ordinal type");
    if (expr_failed(statement->value) || type->element->kind == TYPE_ERROR) return;
    warn_of_lost_members(checker, values);
    Expr *element = statement->element = expr_create(checker, EXPR_WITH, type->element, node->span);
    element->left = values;
    if (conversion_cost(element, counter) == NO_CONVERSION ||
        type_is_scalar(counter) != type_is_scalar(type->element) ||
        (counter->kind == TYPE_FIXED && type->kind == TYPE_SET))
        require_kind(checker, statement->target, false,
                     string_format(checker->arena, "a variable of type %s", describe(checker, type->element)));
    else if (!type_is_scalar(counter) || counter->kind == TYPE_FIXED)
        statement->element = convert(checker, element, counter, NULL);
}

static bool take_as_counter(Checker *checker, const Expr *counter) {
    if (counter->kind != EXPR_VARIABLE) return require_writable(checker, counter);
    bool was_used_freely = counter->symbol->is_used_freely, is_writable = require_writable(checker, counter);
    counter->symbol->is_used_freely = was_used_freely;
    counter->symbol->is_counter = true;
    return is_writable;
}

Stmt *check_for(Checker *checker, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, node->kind == STMT_NODE_FOR ? STMT_FOR : STMT_FOR_IN, node);
    Expr *counter = property_as_place(checker, check_use(checker, node->target, USE_TARGET, NULL));
    if (!take_as_counter(checker, counter)) counter = expr_error(checker, counter->span);
    if (statement->kind == STMT_FOR)
        counter = require_kind(checker, counter, type_is_ordinal(counter->type) && counter->type->kind != TYPE_DISTINCT,
                               "a variable that counts");
    statement->target = counter;
    if (statement->kind == STMT_FOR) {
        statement->counts_down = node->operation == TOKEN_DOWNTO;
        /* A loop that does not run may have a bound outside a subrange. */
        Type *type = counter->type->kind == TYPE_INTEGER ? integer_own_type(checker, counter) : counter->type->base;
        statement->value = check_as(checker, node->value, type);
        statement->limit = check_as(checker, node->limit, type);
    } else {
        check_collection(checker, statement, node->value);
    }
    ActiveLoop loop = {checker->at.loop, counter->kind == EXPR_VARIABLE ? counter->symbol : NULL, node->span, false};
    checker->at.loop = &loop;
    statement->body = check_statement(checker, node->body);
    checker->at.loop = loop.outer;
    return statement;
}
