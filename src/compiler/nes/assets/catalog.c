/* Tells the catalog what only the whole program shows: the size of its sprites, and the characters that it prints. */
#include <strings.h>

#include "assets/art/background/screen.h"
#include "compiler/nes/rules.h"

static void read_sprite_size(Checker *checker) {
    const Directive *first = NULL;
    ARRAY_FOR (module, &checker->program->modules) {
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (!name_is(directive->name, "sprites")) continue;
            bool is_tall = !strcasecmp(directive->argument, "8x16");
            if (!is_tall && strcasecmp(directive->argument, "8x8") != 0) {
                diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "the PPU has no sprites of this size"),
                            "write {$sprites 8x8} or {$sprites 8x16}");
            } else if (first && is_tall != checker->rules->catalog->has_tall_sprites) {
                Diag *diag = report(checker, DIAG_BAD_DIRECTIVE, directive->span, "all sprites have one size");
                diag_note(diag, first->span, "the other is chosen here");
                diag_remedy(diag, "remove one of the two");
            } else {
                first = directive;
                checker->rules->catalog->has_tall_sprites = is_tall;
            }
        }
    }
}

static void note_characters(Catalog *catalog, int first, int last) {
    for (int code = first; code <= last; code++) catalog->is_printed[code] = true;
}

static void note_bytes(Catalog *catalog, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) catalog->is_printed[bytes[i]] = true;
}

static const Expr *without_conversions(const Expr *text) {
    while (text && text->kind == EXPR_CONVERT && text->left->type->kind != TYPE_INTEGER) text = text->left;
    return text;
}

/* Text that is part of a constant can hold only what the constant does. */
static void note_text(Catalog *catalog, const Expr *text) {
    text = without_conversions(text);
    const Symbol *root = text && expr_is_place(text) ? expr_root(text) : NULL;
    if (text && text->kind == EXPR_STRING)
        note_bytes(catalog, text->bytes.data, text->bytes.size);
    else if (root && root->is_read_only && !root->is_parameter && root->data)
        note_bytes(catalog, root->data->bytes, root->type->size);
    else
        note_characters(catalog, 0, CATALOG_CHARACTERS - 1);
}

/* The standard font is left out if the setup is sure to choose another before anything is printed. */
static void find_printing(Checker *checker) {
    Catalog *catalog = checker->rules->catalog;
    bool has_own_font = false;
    ARRAY_FOR (call, &checker->rules->calls) {
        const CallSite *site = call->site;
        const Expr *expr = site->expr;
        if (!symbol_attribute(call->callee, ATTRIBUTE_PRINTS)) continue;
        if (attribute_says(call->callee, ATTRIBUTE_PRINTS, "font")) {
            has_own_font |= call->when & WHEN_IN_SETUP && !site->in_conditional && !site->in_loop;
            const Expr *font = expr->kind == EXPR_CALL ? expr->items.items[0] : NULL;
            catalog->needs_standard_font |= !font || font->kind != EXPR_CONSTANT || !font->value;
            continue;
        }
        catalog->prints = true;
        catalog->needs_standard_font |= call->when & WHEN_BEFORE_RUN && !has_own_font;
        catalog->is_printed['-'] |= attribute_says(call->callee, ATTRIBUTE_PRINTS, "signed");
        if (attribute_says(call->callee, ATTRIBUTE_PRINTS, "text"))
            note_text(catalog, expr->kind == EXPR_CALL ? ARRAY_LAST(&expr->items) : NULL);
        else
            note_characters(catalog, '0', '9');
    }
    catalog->needs_standard_font |= !has_own_font;
}

static void check_literal(Checker *checker, const Expr *column, const Expr *text) {
    if (text->kind != EXPR_STRING) return;
    for (size_t i = 0; i < text->bytes.size; i++) {
        if (catalog_has_glyph(checker->rules->catalog, text->bytes.data[i])) continue;
        diag_remedy(report(checker, DIAG_TEXT_LOST, text->span,
                           "no font of the program has a glyph for byte %zu of this text, #%u, so it shows as a space",
                           i + 1, text->bytes.data[i]),
                    "keep to ASCII, or draw the glyph in a font of your own and write its code, as in 'caf'#127");
        return;
    }
    int64_t room = SCREEN_COLUMNS - (column->kind == EXPR_CONSTANT ? column->value : 0);
    if ((int64_t)text->bytes.size > room)
        diag_remedy(report(checker, DIAG_TEXT_LOST, text->span,
                           "this text has %zu characters, and the row has room for %d", text->bytes.size, (int)room),
                    "start further left, or print the rest on another row");
}

static void check_literals(Checker *checker) {
    ARRAY_FOR (call, &checker->rules->calls) {
        const Expr *expr = call->site->expr;
        if (expr->kind == EXPR_CALL && attribute_says(call->callee, ATTRIBUTE_PRINTS, "text"))
            check_literal(checker, expr->items.items[0], without_conversions(ARRAY_LAST(&expr->items)));
    }
}

void nes_build_catalog(Checker *checker) {
    read_sprite_size(checker);
    find_printing(checker);
    if (checker->diags->error_count || !catalog_build(checker->rules->catalog, checker->rules->game.chr)) return;
    checker->rules->game.chr = checker->rules->catalog->chr;
    check_literals(checker);
}
