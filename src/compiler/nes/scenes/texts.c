/* Follows text backwards through variables, parameters and results, without regard to the order of statements.
 *
 *     procedure Say(const S: string); begin nes.print(2, 2, S) end;
 *     ...  Say('GO'); Say('x' + IntToStr(Lives));            S holds G, O, x, digits and the minus sign
 *
 * A variable counts as a whole, with all its elements and fields. One that may be written in a way that is not followed
 * here is open, and so is whatever is made from it. */
#include "compiler/nes/scenes/texts.h"

#include <string.h>

#include "compiler/nes/assets/map_objects.h"

static const char DIGITS[] = "-0123456789 ";

typedef struct {
    Exprs given; /* What is assigned or passed to it. */
    bool is_open, holds_digits;
    uint32_t last_search;
} Holder;

struct TextFlow {
    Checker *checker;
    Holder *holders; /* By symbol. */
    uint32_t holder_count, search;
    Exprs constants; /* Every string, character and constant variable that the code names. */
};

static Holder *holder_of(const TextFlow *flow, const Expr *place) {
    const Symbol *root = place && expr_is_place(place) ? expr_root(place) : NULL;
    return root && root->id < flow->holder_count ? &flow->holders[root->id] : NULL;
}

static void mark_open(const TextFlow *flow, const Expr *place) {
    Holder *holder = holder_of(flow, place);
    if (holder) holder->is_open = true;
}

static bool holds_text(const Type *type) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY) return holds_text(type->element);
    if (type->kind == TYPE_RECORD)
        ARRAY_FOR (field, &type->members)
            if (holds_text((*field)->type)) return true;
    return type->kind == TYPE_STRING || type->kind == TYPE_CHAR;
}

static void note_call(TextFlow *flow, const Expr *call) {
    const Symbols *parameters = &call_signature(call)->members;
    const Routine *callee = call->symbol ? call->symbol->routine : NULL;
    for (uint32_t i = 0; i < MIN(parameters->count, call->items.count); i++) {
        if (parameters->items[i]->passing >= PASS_VAR) mark_open(flow, call->items.items[i]);
        if (callee && i < callee->parameters.count && holds_text(call->items.items[i]->type))
            ARRAY_PUSH(flow->checker->arena, &flow->holders[callee->parameters.items[i]->id].given,
                       call->items.items[i]);
    }
}

static void note_intrinsic(TextFlow *flow, const Expr *call) {
    Intrinsic which = call->intrinsic;
    Holder *target = which == INTRINSIC_STR ? holder_of(flow, ARRAY_LAST(&call->items)) : NULL;
    const Expr *number = target ? call->items.items[0] : NULL;
    if (number && (number->kind == EXPR_WIDTH ? number->left : number)->type->kind == TYPE_INTEGER)
        target->holds_digits = true;
    else if (which != INTRINSIC_LENGTH && which != INTRINSIC_COPY && which != INTRINSIC_CONCAT &&
             which != INTRINSIC_POS && which != INTRINSIC_ORD && which != INTRINSIC_HIGH && which != INTRINSIC_LOW &&
             which != INTRINSIC_WRITE && which != INTRINSIC_WRITELN)
        ARRAY_FOR (item, &call->items) mark_open(flow, *item);
}

static void note_expression(TextFlow *flow, Expr *expr) {
    if (!expr) return;
    if (expr->kind == EXPR_CALL) note_call(flow, expr);
    if (expr->kind == EXPR_INTRINSIC) note_intrinsic(flow, expr);
    if (expr->kind == EXPR_VIEW || expr->kind == EXPR_ADDRESS) mark_open(flow, expr->left);
    if (expr->kind == EXPR_STRING || (expr->kind == EXPR_CONSTANT && expr->type->kind == TYPE_CHAR) ||
        (expr->kind == EXPR_VARIABLE && expr->symbol->data))
        ARRAY_PUSH(flow->checker->arena, &flow->constants, expr);
    if (expr->kind == EXPR_WITH) return;
    note_expression(flow, expr->left);
    note_expression(flow, expr->right);
    ARRAY_FOR (item, &expr->items) note_expression(flow, *item);
}

static void note_statement(TextFlow *flow, const Stmt *stmt) {
    if (!stmt) return;
    Holder *holder = stmt->kind == STMT_WITH ? NULL : holder_of(flow, stmt->target);
    bool copies = stmt->kind == STMT_ASSIGN || stmt->kind == STMT_FOR_IN ||
                  (stmt->kind == STMT_UPDATE && stmt->target->type->kind == TYPE_STRING);
    if (holder && holds_text(stmt->target->type)) {
        if (copies && stmt->value) ARRAY_PUSH(flow->checker->arena, &holder->given, stmt->value);
        holder->is_open |= !copies || !stmt->value;
    }
    Expr *parts[] = {stmt->target, stmt->value, stmt->limit};
    for (size_t i = 0; i < COUNT_OF(parts); i++) note_expression(flow, parts[i]);
    note_statement(flow, stmt->body);
    note_statement(flow, stmt->otherwise);
    ARRAY_FOR (each, &stmt->statements) note_statement(flow, *each);
}

TextFlow *text_flow_create(Checker *checker) {
    const Program *program = checker->program;
    TextFlow *flow = ARENA_NEW(checker->arena, TextFlow);
    *flow = (TextFlow){.checker = checker,
                       .holders = ARENA_ARRAY(checker->arena, Holder, program->symbol_count),
                       .holder_count = program->symbol_count};
    ARRAY_FOR (routine, &program->routines)
        if (!(*routine)->symbol->module->is_library) note_statement(flow, (*routine)->body);
    ARRAY_FOR (site, &program->calls)
        if ((*site)->expr->kind != EXPR_CALL)
            ARRAY_FOR (parameter, &(*site)->callee->parameters) flow->holders[(*parameter)->id].is_open = true;
    return flow;
}

static void add_origin(TextFlow *flow, TextOrigins *origins, const void *bytes, size_t size, Span span, bool is_sure) {
    ARRAY_PUSH(flow->checker->arena, &origins->list, (TextOrigin){{bytes, size}, span, is_sure});
}

/* The strings and characters in a constant. With `field`, only those in that field of its records. */
static void add_data(TextFlow *flow, TextOrigins *origins, const Type *type, const uint8_t *bytes, const Symbol *field,
                     TextOrigin place) {
    if (!holds_text(type)) return;
    if (type->kind == TYPE_RECORD) {
        origins->is_open |= type->has_variants;
        ARRAY_FOR (member, &type->members)
            add_data(flow, origins, (*member)->type, bytes + (*member)->offset, *member == field ? NULL : field, place);
    } else if (type->kind == TYPE_ARRAY && type->element->kind != TYPE_CHAR) {
        for (uint32_t at = 0; at < type->size; at += type->element->size)
            add_data(flow, origins, type->element, bytes + at, field, place);
    } else if (!field && type->kind == TYPE_STRING) {
        add_origin(flow, origins, bytes + 1, MIN(bytes[0], type->size - 1), place.span, place.is_sure);
    } else if (!field) {
        /* An array of characters ends at its first #0, and a table of them may be meant for other things too. */
        add_origin(flow, origins, bytes, type->size, place.span, false);
    }
}

static void add_expression(TextFlow *flow, TextOrigins *origins, const Expr *expr, bool is_sure);

static void add_variable(TextFlow *flow, TextOrigins *origins, const Symbol *variable, const Symbol *field,
                         bool is_sure) {
    if (!variable || variable->id >= flow->holder_count) {
        origins->is_open = true;
        return;
    }
    bool is_constant = variable->is_read_only && !variable->is_parameter && variable->data;
    if (variable->data)
        add_data(flow, origins, variable->type, variable->data->bytes, field,
                 (TextOrigin){.span = variable->span, .is_sure = is_sure && is_constant});
    Holder *holder = &flow->holders[variable->id];
    if (is_constant || holder->last_search == flow->search) return;
    holder->last_search = flow->search;
    origins->is_open |= holder->is_open || variable->is_address_taken || variable->is_absolute || variable->alias ||
                        variable->attributes.count || variable->module->is_library || variable->type->has_variants ||
                        (variable->is_parameter && variable->passing >= PASS_VAR);
    if (holder->holds_digits) add_origin(flow, origins, DIGITS, strlen(DIGITS), (Span){0}, false);
    ARRAY_FOR (value, &holder->given) add_expression(flow, origins, *value, false);
}

static void add_place(TextFlow *flow, TextOrigins *origins, const Expr *place, bool is_sure) {
    const ObjectField *property = map_objects_field_of(flow->checker, expr_root(place));
    if (property) {
        ARRAY_FOR (text, &property->distinct_texts)
            add_origin(flow, origins, text->text, strlen(text->text), text->span, is_sure);
        return;
    }
    const Symbol *field = NULL;
    const Expr *part = place;
    for (; part->kind != EXPR_VARIABLE && part->kind != EXPR_DEREF && part->left; part = part->left) {
        if (part->kind == EXPR_FIELD && !field) field = part->symbol;
        origins->is_open |= part->kind == EXPR_VIEW || part->left->type->has_variants;
    }
    add_variable(flow, origins, expr_root(place), field, is_sure && place->type->kind == TYPE_STRING);
}

static void add_result(TextFlow *flow, TextOrigins *origins, const Symbol *function) {
    if (function && !function->module->is_library)
        add_variable(flow, origins, function->routine->result, NULL, false);
    else if (function && name_is(function->name, "inttostr"))
        add_origin(flow, origins, DIGITS, strlen(DIGITS), (Span){0}, false);
    else
        origins->is_open = true;
}

static void add_expression(TextFlow *flow, TextOrigins *origins, const Expr *expr, bool is_sure) {
    Span span = expr->symbol && expr->symbol->kind == SYMBOL_CONSTANT ? expr->symbol->span : expr->span;
    bool is_copy = expr->kind == EXPR_INTRINSIC && expr->intrinsic == INTRINSIC_COPY;
    if (expr->kind == EXPR_STRING) {
        add_origin(flow, origins, expr->bytes.data, expr->bytes.size, span, is_sure);
    } else if (expr->kind == EXPR_CONSTANT) {
        add_origin(flow, origins, arena_copy(flow->checker->arena, &(uint8_t){(uint8_t)expr->value}, 1, 1), 1, span,
                   is_sure);
    } else if (expr_is_place(expr) && expr->kind != EXPR_DEREF) {
        add_place(flow, origins, expr, is_sure);
    } else if (expr->kind == EXPR_CONVERT && holds_text(expr->left->type)) {
        add_expression(flow, origins, expr->left, is_sure);
    } else if (is_copy || expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD) {
        add_expression(flow, origins, is_copy ? expr->items.items[0] : expr->left, false);
    } else if (expr->kind == EXPR_BINARY && expr->type->kind == TYPE_STRING) {
        add_expression(flow, origins, expr->left, is_sure);
        add_expression(flow, origins, expr->right, is_sure);
    } else if (expr->kind == EXPR_ARRAY || (expr->kind == EXPR_INTRINSIC && expr->intrinsic == INTRINSIC_CONCAT)) {
        ARRAY_FOR (item, &expr->items) add_expression(flow, origins, *item, is_sure);
    } else if (expr->kind == EXPR_CALL) {
        add_result(flow, origins, expr->symbol);
    } else {
        origins->is_open = true;
    }
}

TextOrigins text_flow_origins(TextFlow *flow, const Expr *text) {
    TextOrigins origins = {.is_open = !text};
    flow->search++;
    if (text) add_expression(flow, &origins, text, true);
    return origins;
}

TextOrigins text_flow_all(TextFlow *flow) {
    TextOrigins origins = {0};
    flow->search++;
    ARRAY_FOR (constant, &flow->constants) {
        const Symbol *variable = (*constant)->kind == EXPR_VARIABLE ? (*constant)->symbol : NULL;
        if (!variable) {
            add_expression(flow, &origins, *constant, false);
        } else if (variable->id < flow->holder_count && flow->holders[variable->id].last_search != flow->search) {
            flow->holders[variable->id].last_search = flow->search;
            add_data(flow, &origins, variable->type, variable->data->bytes, NULL, (TextOrigin){.span = variable->span});
        }
    }
    return origins;
}
