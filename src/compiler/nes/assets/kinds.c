#include "compiler/nes/assets/kinds.h"

#include <assert.h>
#include <string.h>

#include "base/path.h"
#include "compiler/nes/assets/map_objects.h"
#include "compiler/nes/rules.h"

static const struct {
    const char *word;
    const AssetKind *kind;
} rows[] = {
#define ASSET_KIND(word) {#word, &word##_kind},
#include "compiler/nes/assets/asset_kinds.def"
#undef ASSET_KIND
};

static bool has_constant_arguments(Checker *checker, const Expr *call) {
    ARRAY_FOR (argument, &call->items) {
        if ((*argument)->kind == EXPR_CONSTANT || (*argument)->kind == EXPR_STRING) continue;
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, (*argument)->span,
                           "nes.%s is worked out by the compiler, and this is not known until the program runs",
                           call->symbol->name->text),
                    "give a constant; to choose while running, index a constant array of assets");
        return false;
    }
    return true;
}

static Expr *make_by_kind(Checker *checker, const Expr *call) {
    size_t row = 0;
    while (row < COUNT_OF(rows) && !attribute_says(call->symbol, ATTRIBUTE_ASSET, rows[row].word)) row++;
    assert(row < COUNT_OF(rows));
    return rows[row].kind->make(checker, call);
}

Expr *asset_make(Checker *checker, const Expr *call) {
    return has_constant_arguments(checker, call) ? make_by_kind(checker, call) : expr_error(checker, call->span);
}

Expr *asset_construct(Checker *checker, Symbol *type, const ExprNodes *arguments, Span span) {
    Expr *call = expr_create(checker, EXPR_CALL, type->type, span);
    call->symbol = type;
    ARRAY_FOR (argument, arguments) expr_add_item(checker, call, check_value(checker, *argument));
    return expr_failed(call) ? call : make_by_kind(checker, call);
}

Expr *asset_member(Checker *checker, const Expr *owner, Identifier name, Span span) {
    Expr *member = NULL;
    for (size_t i = 0; i < COUNT_OF(rows) && !member; i++)
        if (rows[i].kind->member) member = rows[i].kind->member(checker, owner, name, span);
    return member;
}

Symbols asset_list_members(Checker *checker, const Symbol *constant) {
    if (constant->kind == SYMBOL_TYPE) return map_objects_unnamed_fields(checker, constant);
    Symbols members = {0};
    const Expr *owner = constant->kind == SYMBOL_CONSTANT ? constant->value
                        : constant->data                  ? expr_variable(checker, (Symbol *)constant, (Span){0})
                                                          : NULL;
    for (size_t i = 0; i < COUNT_OF(rows) && owner; i++)
        if (rows[i].kind->list_members) rows[i].kind->list_members(checker, owner, &members);
    return members;
}

void asset_arrange_all(Checker *checker) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].kind->arrange) rows[i].kind->arrange(checker);
}

bool asset_generate_all(Checker *checker) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].kind->generate && !rows[i].kind->generate(checker)) return false;
    return true;
}

const char *asset_path(Checker *checker, const Expr *call) {
    const Expr *name = call->items.items[0];
    const char *path = string_format(checker->arena, "%.*s", (int)name->bytes.size, name->bytes.data);
    return path_beside(checker->arena, sources_file(checker->diags->sources, name->span.file)->path, path);
}

void *asset_state(Checker *checker, AssetKindId kind, size_t size) {
    void **state = &checker->rules->asset_states[kind];
    if (!*state) *state = ARENA_ARRAY(checker->arena, max_align_t, size / sizeof(max_align_t) + 1);
    return *state;
}
