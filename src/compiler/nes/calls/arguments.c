/* Arguments of the library that are more than values: callbacks, assets, and constants that must be named. */
#include "compiler/nes/assets/map_objects.h"
#include "compiler/nes/rules.h"

static void register_callback(Checker *checker, Symbol *registrar, const ExprNode *node) {
    if (node->kind == NODE_ADDRESS) node = node->left;
    Expr *with = NULL;
    if (node->kind == NODE_NAME && !lookup(checker, node->name.name, LOOKUP_ANY, node->switches, &with)) {
        report_unknown(checker, DIAG_UNKNOWN_CALLBACK, "procedure", node->name, NULL);
        return;
    }
    const Expr *named = check_use(checker, node, USE_PLACE, NULL);
    if (expr_failed(named)) return;
    Routine *callback = named->kind == EXPR_ROUTINE ? named->symbol->routine : NULL;
    if (!callback || named->type->element->kind != TYPE_VOID || named->symbol->module->is_library) {
        diag_remedy(report(checker, DIAG_UNKNOWN_CALLBACK, node->span, "'%s' is not a procedure of this program",
                           source_text(checker, node->span)),
                    "name a procedure with no parameters; it can call whatever else is needed");
    } else if (named->type->members.count || callback->parent) {
        Diag *diag = report(checker, DIAG_CALLBACK_SIGNATURE, node->span, "a callback cannot %s",
                            callback->parent ? "be nested in another routine" : "have parameters");
        diag_note(diag, named->symbol->span, "declared here");
        diag_remedy(diag, "name a procedure with no parameters that calls this one");
    } else {
        named->symbol->is_used = true;
        ARRAY_PUSH(checker->arena, &checker->rules->hooks, (NesHook){registrar, callback, node->span});
    }
}

static Expr *check_named(Checker *checker, const Symbol *parameter, const ExprNode *node) {
    DiagKind kind = attribute_code(parameter, ATTRIBUTE_NAMED, DIAG_UNKNOWN_NAME);
    const Attribute *named = symbol_attribute(parameter, ATTRIBUTE_NAMED);
    Bytes example = named->arguments.items[1]->string;
    Expr *member = nes_check_imported_member(checker, node, kind), *with = NULL;
    if (member) return member;
    const ExprNode *root = node->kind == NODE_FIELD ? node->left : node;
    if (root->kind != NODE_NAME) root = NULL;
    if (root && root != node && name_is(root->name.name, "nes")) {
        const Symbol *symbol = node->name.name ? scope_find(parameter->module->whole->scope, node->name.name) : NULL;
        if (!node->name.name || (symbol && symbol->is_exported)) return NULL;
        diag_remedy(report(checker, kind, node->span, "there is no '%s'", source_text(checker, node->span)),
                    "write one such as %.*s", (int)example.size, example.data);
    } else if (node->kind == NODE_NUMBER ||
               (root && !lookup(checker, root->name.name, LOOKUP_ANY, node->switches, &with))) {
        diag_remedy(report(checker, kind, node->span, "'%s' does not name a %s", source_text(checker, node->span),
                           parameter->name->key->text),
                    "write one such as %.*s", (int)example.size, example.data);
    } else {
        return NULL;
    }
    return expr_error(checker, node->span);
}

Expr *nes_check_argument(Checker *checker, Symbol *callee, const Symbol *parameter, const ExprNode *node) {
    if (!callee || !callee->module->is_library || checker->at.module->is_library || node->kind == NODE_ERROR)
        return NULL;
    if (parameter->type->named && attribute_says(parameter->type->named, ATTRIBUTE_NAMES, "cells"))
        return nes_check_cell(checker, node, parameter->type);
    if (attribute_says(callee, ATTRIBUTE_ASSET, "font") && name_is(parameter->name, "characters"))
        return asset_long_literal(checker, node);
    if (symbol_attribute(parameter, ATTRIBUTE_NAMED)) return check_named(checker, parameter, node);
    if (symbol_attribute(callee, ATTRIBUTE_HOOK) && !type_is_ordinal(parameter->type))
        register_callback(checker, callee, node);
    else if (symbol_attribute(callee, ATTRIBUTE_IMPORTS))
        nes_import(checker, node);
    else
        return NULL;
    /* The compiler has taken all that it needs, and the routine is empty. */
    return expr_constant(checker, parameter->type, 0, node->span);
}

bool nes_drops_result(Checker *checker, const Symbol *callee, Span span) {
    if (callee->type->element->kind == TYPE_VOID || symbol_attribute(callee, ATTRIBUTE_ACTS) ||
        !callee->module->whole || checker->at.module->is_library)
        return false;
    diag_remedy(report(checker, DIAG_COMMAND_AS_VALUE, span, "nes.%s only gives a value, and nothing is done with it",
                       callee->name->text),
                "assign it, or use it in an expression");
    return true;
}
