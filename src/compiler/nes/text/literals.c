/* Text that is written in a window call becomes a passage:
 *
 *     nes.choose(['Yes', 'No'])        calls the version for a passage, with one of two lines
 *
 * So it is compressed and checked as a script is, and it is still there when a call that does not wait has returned. */
#include "compiler/nes/text/text.h"

static const Expr *unconverted(const Expr *value) {
    while (value->kind == EXPR_CONVERT) value = value->left;
    return value;
}

static bool add_line(Checker *checker, Marks *marks, const Expr *value, bool is_first) {
    value = unconverted(value);
    uint8_t letter = (uint8_t)value->value;
    if (value->kind != EXPR_STRING && !(value->kind == EXPR_CONSTANT && value->type->kind == TYPE_CHAR)) return false;
    Span span = value->symbol && value->symbol->kind == SYMBOL_CONSTANT ? value->symbol->span : value->span;
    Marks line =
        marks_of_literal(checker->arena, value->kind == EXPR_STRING ? value->bytes : (Bytes){&letter, 1}, span);
    if (!is_first) ARRAY_PUSH(checker->arena, marks, (Mark){MARK_NEW_LINE, span});
    ARRAY_FOR (mark, &line) ARRAY_PUSH(checker->arena, marks, *mark);
    return true;
}

static bool read_literal(Checker *checker, const Expr *value, Marks *marks) {
    if (value->kind != EXPR_ARRAY) return add_line(checker, marks, value, true);
    ARRAY_FOR (item, &value->items) {
        uint32_t first = marks->count + (item != value->items.items);
        if (!add_line(checker, marks, *item, item == value->items.items)) return false;
        for (uint32_t i = first; i < marks->count; i++)
            if (marks->items[i].code == MARK_NEW_LINE) marks->items[i].code = ' ';
    }
    return value->items.count;
}

static void make_passage(Checker *checker, Expr *call, uint32_t at, Marks marks) {
    TextSet *set = &nes_texts(checker)->set;
    NumberedText text = {0};
    for (unsigned language = 0; language < MOST_LANGUAGES; language++) text.marks[language] = marks;
    ARRAY_PUSH(checker->arena, &set->texts, text);
    Symbol *version = nes_find_in_parts(call->symbol, call->symbol->name);
    while (symbol_resolve(checker, version), !type_is_passage(version->type->members.items[at]->type))
        version = version->next_overload;
    call->symbol = version;
    call->items.items[at] = expr_constant(checker, version->type->members.items[at]->type, set->texts.count - 1,
                                          call->items.items[at]->span);
}

/* A list of constant passages moves to ROM. */
static void keep_list(Checker *checker, Expr *call, uint32_t at) {
    const Expr *list = call->items.items[at];
    Text bytes = {.arena = checker->arena};
    ARRAY_FOR (item, &list->items) {
        if ((*item)->kind != EXPR_CONSTANT || !type_is_passage((*item)->type)) return;
        text_append(&bytes, (uint8_t[]){(uint8_t)(*item)->value, (uint8_t)((*item)->value >> 8)}, 2);
    }
    if (bytes.length)
        call->items.items[at] = constant_array(checker, (Identifier){call->symbol->name, list->span},
                                               list->type->element, text_bytes(&bytes), list->span);
}

static bool is_started(const Symbol *callee) {
    return !window_call_waits(callee) && window_text_parameter(callee) == 0;
}

static void check_lasting(Checker *checker, const Expr *call, const Expr *text) {
    const Expr *place = unconverted(text->kind == EXPR_SLICE ? text->left : text);
    const Symbol *root = expr_is_place(place) ? expr_root(place) : NULL;
    bool is_converted = place != text && text->kind != EXPR_SLICE && place->type->kind != TYPE_STRING;
    /* An argument is copied if a later one could change it. */
    bool is_copied = false;
    for (uint32_t i = 1; i < call->items.count; i++)
        is_copied |= call->items.items[i]->has_call && root && !root->is_read_only;
    if (root && !is_converted && !is_copied &&
        (!root->owner || (root->is_read_only && root->data && !root->is_parameter)))
        return;
    diag_remedy(report(checker, DIAG_WINDOW_CALL, text->span,
                       "nes.%s reads this after it has returned, when it may be gone", call->symbol->name->text),
                is_copied ? "work out the other arguments before the call"
                          : "keep it in a global variable, or use a passage with a place for what varies");
}

/* The checker lets an array of any strings stand for one of menu_item. The routine must then be told their size. */
static void give_item_size(Checker *checker, Expr *call, const Type *item) {
    if (item->size == call->symbol->type->members.items[0]->type->element->size) return;
    call->symbol =
        nes_find_in_parts(call->symbol, name_of(checker, is_started(call->symbol) ? "StartStringMenu" : "StringMenu"));
    symbol_resolve(checker, call->symbol);
    expr_add_item(checker, call, expr_constant(checker, checker->types.word, item->size, call->span));
}

void nes_rewrite_text_call(Checker *checker, Expr *call) {
    int parameter = window_text_parameter(call->symbol);
    if (parameter < 0 || checker->at.module->is_library || window_call_is(call->symbol, "value")) return;
    uint32_t at = (uint32_t)parameter;
    Marks marks = {0};
    if (read_literal(checker, call->items.items[at], &marks))
        make_passage(checker, call, at, marks);
    else if (call->items.items[at]->kind == EXPR_ARRAY)
        keep_list(checker, call, at);
    const Expr *text = call->items.items[at];
    const Type *wanted = call->symbol->type->members.items[at]->type;
    if (!type_is_passage(wanted) && is_started(call->symbol)) check_lasting(checker, call, text);
    const Type *given = text->kind == EXPR_SLICE ? text->left->type : text->type;
    if (wanted->kind == TYPE_OPEN_ARRAY && wanted->element->kind == TYPE_STRING && given->kind != TYPE_STRING)
        give_item_size(checker, call, given->element);
}
