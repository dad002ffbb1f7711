/* Which frames each call of nes.draw_sprite can be given. */
#include "compiler/nes/rules.h"

static bool is_one_piece(const Catalog *catalog, int64_t frame) {
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_SPRITES && frame >= entry->first && frame < entry->first + entry->count)
            return entry->art.frames[frame - entry->first].sprites.count == 1;
    return false;
}

/* For `Table[I]`, where the table is a constant made of frames alone. */
static const Symbol *table_of_frames(const Expr *frame) {
    const Expr *whole = frame;
    while (whole->kind == EXPR_INDEX && whole->left->type->kind == TYPE_ARRAY) whole = whole->left;
    const Symbol *table = whole != frame && whole->kind == EXPR_VARIABLE ? whole->symbol : NULL;
    return table && table->is_read_only && !table->is_parameter && table->data ? table : NULL;
}

/* For `nes.animate(State, Walk)`. */
static const Clip *clip_played(const Catalog *catalog, const Expr *frame) {
    if (frame->kind != EXPR_CALL || !frame->symbol || !frame->symbol->module->whole || !frame->items.count) return NULL;
    const Expr *clip = ARRAY_LAST(&frame->items);
    bool is_clip =
        clip->kind == EXPR_CONSTANT && clip->type->named && attribute_says(clip->type->named, ATTRIBUTE_NAMES, "tags");
    return is_clip && clip->value < catalog->clips.count ? &catalog->clips.items[clip->value] : NULL;
}

static bool gives_one_piece(const Catalog *catalog, const Expr *frame) {
    if (frame->kind == EXPR_CONSTANT) return is_one_piece(catalog, frame->value);
    const Symbol *table = table_of_frames(frame);
    const Clip *clip = clip_played(catalog, frame);
    bool is_one = true;
    if (table) {
        for (uint32_t at = 0; at < table->type->size; at += frame->type->size)
            is_one &= is_one_piece(catalog, asset_number_at(table->data, at, frame->type));
    } else if (clip) {
        ARRAY_FOR (step, &clip->steps) is_one &= is_one_piece(catalog, step->frame);
    } else {
        for (uint32_t any = 0; any < catalog->totals[ART_SPRITES] && is_one; any++) is_one = is_one_piece(catalog, any);
    }
    return is_one;
}

void nes_choose_drawing(Checker *checker) {
    ARRAY_FOR (call, &checker->rules->calls) {
        const Attribute *draws = symbol_attribute(call->callee, ATTRIBUTE_DRAWS);
        Expr *expr = call->site->expr;
        if (!draws || expr->kind != EXPR_CALL || !gives_one_piece(checker->rules->catalog, expr->items.items[0]))
            continue;
        expr->symbol = nes_find_in_parts(call->callee, draws->arguments.items[0]->name.name);
        symbol_resolve(checker, expr->symbol);
        routine_reach(checker, expr->symbol->routine);
    }
}
