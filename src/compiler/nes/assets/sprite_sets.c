/* nes.sprite_set. */
#include "compiler/nes/rules.h"

static void add_sheet(Arena *arena, PlanSet *set, uint32_t entry) {
    ARRAY_FOR (known, &set->sheets)
        if (*known == entry) return;
    ARRAY_PUSH(arena, &set->sheets, entry);
}

static bool add_member(Checker *checker, PlanSet *set, const Expr *member, const Type *set_type) {
    const Catalog *catalog = checker->rules->catalog;
    const AssetArray *array = asset_find_array(checker, member);
    if (array && array->entry != NO_ENTRY && catalog->entries.items[array->entry].art.kind == ART_SPRITES) {
        add_sheet(checker->arena, set, array->entry);
    } else if (member->kind == EXPR_CONSTANT && member->type == set_type &&
               member->value < catalog->sprite_sets.count) {
        ARRAY_FOR (entry, &catalog->sprite_sets.items[member->value].sheets) add_sheet(checker->arena, set, *entry);
    } else {
        diag_remedy(report(checker, DIAG_SPRITE_SET_MEMBER, member->span, "'%s' is not a sheet of sprites",
                           source_text(checker, member->span)),
                    "name a constant that nes.sprites gives, with no frame's number, or another set");
        return false;
    }
    return true;
}

static Expr *make_set(Checker *checker, const Expr *call) {
    PlanSets *sets = &checker->rules->catalog->sprite_sets;
    PlanSet set = {.span = call->span};
    ARRAY_FOR (member, &call->items)
        if (!add_member(checker, &set, *member, call->type)) return expr_error(checker, call->span);
    if (!set.sheets.count) {
        diag_remedy(report(checker, DIAG_SPRITE_SET_MEMBER, call->span, "this set has no sheets"),
                    "name them, as in nes.sprite_set(Hero, Slime)");
    } else if (sets->count == CATALOG_MOST_OF_A_KIND) {
        diag_remedy(
            report(checker, DIAG_TOO_MANY_ASSETS, call->span, "a program can have %d sets", CATALOG_MOST_OF_A_KIND),
            "name each set as a constant, and use that wherever it is needed");
    } else {
        ARRAY_PUSH(checker->arena, sets, set);
        return expr_constant(checker, call->type, sets->count - 1, call->span);
    }
    return expr_error(checker, call->span);
}

const AssetKind sprite_set_kind = {.make = make_set};
