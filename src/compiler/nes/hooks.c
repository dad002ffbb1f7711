/* Where the library's rules join the Pascal checker. */
#include "compiler/nes/assets/kinds.h"
#include "compiler/nes/assets/map_objects.h"
#include "compiler/nes/text/text.h"

static const AttributeSpec attributes[] = {
#define ATTRIBUTE(name, spelling, is_library_only) {spelling, is_library_only},
#include "compiler/nes/attributes.def"
#undef ATTRIBUTE
};

static void note_attribute(Checker *checker, Symbol *symbol, const Attribute *attribute) {
    if (attribute->kind == ATTRIBUTE_NAMES && name_is(attribute->arguments.items[0]->name.name, "objects"))
        map_objects_add_fields(checker, symbol);
    if (attribute->kind == ATTRIBUTE_SAVED) nes_note_saved(checker, symbol, attribute->span);
    if (attribute->kind == ATTRIBUTE_WAS) nes_check_former_names(checker, symbol, attribute);
}

static void note_stored_value(Checker *checker, const Expr *value) {
    nes_note_sprite_number(checker, value);
    nes_note_sample_register(checker, value);
    nes_note_asset_value(checker, value);
}

static Expr *check_qualified(Checker *checker, const ExprNode *node) {
    return nes_check_imported_member(checker, node, DIAG_UNKNOWN_NAME);
}

static Expr *check_library_call(Checker *checker, Symbol *callee, const ExprNodes *arguments, Span span) {
    if (callee->kind == SYMBOL_TYPE)
        return symbol_attribute(callee, ATTRIBUTE_ASSET) ? asset_construct(checker, callee, arguments, span) : NULL;
    return symbol_attribute(callee, ATTRIBUTE_FACT) ? nes_check_fact(checker, callee, arguments, span) : NULL;
}

static Expr *replace_call(Checker *checker, Expr *call) {
    if (symbol_attribute(call->symbol, ATTRIBUTE_WINDOW)) nes_rewrite_text_call(checker, call);
    return symbol_attribute(call->symbol, ATTRIBUTE_ASSET) ? asset_make(checker, call) : NULL;
}

static Symbols list_members(Checker *checker, const Name *name, const Symbol *symbol) {
    return symbol ? asset_list_members(checker, symbol) : nes_list_imported_members(checker, name);
}

static const Extension extension = {.unit_name = "nes",
                                    .attributes = attributes,
                                    .attribute_count = COUNT_OF(attributes),
                                    .begin = nes_begin,
                                    .settle = nes_settle,
                                    .finish = nes_mark_shared,
                                    .note_attribute = note_attribute,
                                    .note_value = note_stored_value,
                                    .check_qualified = check_qualified,
                                    .check_member = asset_member,
                                    .check_element = asset_array_element,
                                    .check_call = check_library_call,
                                    .check_argument = nes_check_argument,
                                    .replace_call = replace_call,
                                    .define_constant = asset_name_array,
                                    .refuses_dropped_result = nes_drops_result,
                                    .list_members = list_members};

/* A frame's type needs its size before the sheets have been counted. It starts as a byte, and a program that turns out
 * to need more is checked again. */
Checker *nes_check_source(Syntax *syntax, const char *path, const AssetOptions *assets) {
    AssetOptions *options =
        assets ? arena_copy(syntax->arena, assets, 1, sizeof *assets) : ARENA_NEW(syntax->arena, AssetOptions);
    ObjectFields *fields = ARENA_NEW(syntax->arena, ObjectFields);
    options->object_fields = fields;
    Diags *diags = syntax->diags;
    const Diags diags_before = *diags;
    uint32_t first_diag = diags->list.count, file_count = diags->sources->files.count;
    for (size_t bytes_read = syntax->bytes_read;; syntax->bytes_read = bytes_read) {
        Checker *checker = check_source(syntax, path, &extension, options);
        if (!checker || !diags->error_count) return checker;
        WideNumbers too_many = checker->rules->catalog->too_many;
        options->wide.frames |= too_many.frames;
        options->wide.clips |= too_many.clips;
        if (too_many.frames || too_many.clips)
            *diags = diags_before;
        else if (!map_objects_find_fields(checker, nes_map_set(checker), first_diag, fields))
            return checker;
        diags->sources->files.count = file_count;
    }
}

const NesGame *nes_checked_game(const Checker *checker) { return &checker->rules->game; }
