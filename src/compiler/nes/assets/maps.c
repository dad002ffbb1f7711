/* nes.map: the constant, its members, and what the maps decide about the cartridge. */
#include <strings.h>

#include "assets/maps/map_set.h"
#include "compiler/nes/rules.h"

typedef struct {
    MapSet set;
    Symbol *object_lists[CATALOG_MOST_OF_A_KIND]; /* By map, once the program has named one. */
} Maps;

static Maps *maps_of(Checker *checker) {
    Maps *maps = ASSET_STATE(checker, map, Maps);
    maps->set.catalog = checker->rules->catalog;
    return maps;
}

static Expr *make_map(Checker *checker, const Expr *call) {
    int number =
        map_set_add(&maps_of(checker)->set, asset_path(checker, call), asset_tile_sources(checker, call), call->span);
    return number == NO_NUMBER ? expr_error(checker, call->span)
                               : expr_constant(checker, call->type, number, call->span);
}

/* The bytes are those of the library's record map_object. */
static Expr *list_objects(Checker *checker, const Map *map, Identifier name, Span span) {
    if (!map->objects.count) {
        diag_remedy(report(checker, DIAG_UNKNOWN_FIELD, name.span, "%s has no objects, and an array cannot be empty",
                           map->path),
                    "add one in Tiled, or go through them with nes.object_count and nes.get_object");
        return expr_error(checker, span);
    }
    Text bytes = {.arena = checker->arena};
    ARRAY_FOR (object, &map->objects) {
        int kind = map_set_number_of(&maps_of(checker)->set, object->kind, span);
        if (kind == NO_NUMBER) return expr_error(checker, span);
        text_append(&bytes, &(uint8_t){(uint8_t)kind}, 1);
        int32_t fields[] = {object->x, object->y, object->width, object->height, object->value};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            text_append(&bytes, (uint8_t[]){(uint8_t)fields[i], (uint8_t)((uint32_t)fields[i] >> 8)}, 2);
    }
    return constant_array(checker, name, nes_member_type(checker, "objects", span), text_bytes(&bytes), span);
}

static Expr *objects_of(Checker *checker, uint32_t number, Identifier name, Span span) {
    Symbol **known = &maps_of(checker)->object_lists[number];
    if (*known) return expr_variable(checker, *known, span);
    Expr *list = list_objects(checker, &maps_of(checker)->set.maps.items[number].map, name, span);
    *known = list->symbol;
    return list;
}

static Expr *find_member(Checker *checker, const Expr *owner, Identifier name, Span span) {
    if (!owner->type->named || !attribute_says(owner->type->named, ATTRIBUTE_NAMES, "maps")) return NULL;
    MapSet *set = &maps_of(checker)->set;
    if (owner->kind != EXPR_CONSTANT || owner->value < 0 || owner->value >= set->maps.count) {
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, owner->span, "only a map that is a constant has members"),
                    "flags and kinds are the same in every map, so name any one; for the rest there are "
                    "nes.map_width, nes.map_height and nes.get_object");
        return expr_error(checker, span);
    }
    const Map *map = &set->maps.items[owner->value].map;
    const char *text = name.name->text;
    if (!strcasecmp(text, "Objects")) return objects_of(checker, (uint32_t)owner->value, name, span);
    if (!strcasecmp(text, "Width")) return expr_number(checker, map->width, span);
    if (!strcasecmp(text, "Height")) return expr_number(checker, map->height, span);
    if (!strcasecmp(text, "Columns")) return expr_number(checker, (map->width + CELL_SIDE - 1) / CELL_SIDE, span);
    if (!strcasecmp(text, "Rows")) return expr_number(checker, (map->height + CELL_SIDE - 1) / CELL_SIDE, span);
    int number = map_set_look_up(set, text, name.span);
    return number == NO_NUMBER ? expr_error(checker, span) : expr_constant(checker, checker->types.byte, number, span);
}

static void list_members(Checker *checker, const Expr *owner, Symbols *members) {
    if (!owner->type->named || !attribute_says(owner->type->named, ATTRIBUTE_NAMES, "maps")) return;
    const char *const sizes[] = {"Width", "Height", "Columns", "Rows"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) query_add_member(checker, members, sizes[i], checker->types.word);
    Type objects = {.kind = TYPE_OPEN_ARRAY, .element = nes_member_type(checker, "objects", (Span){0})};
    query_add_member(checker, members, "Objects", arena_copy(checker->arena, &objects, 1, sizeof objects));
    ArtNames names = map_set_names(&maps_of(checker)->set, UINT8_MAX);
    ARRAY_FOR (name, &names) query_add_member(checker, members, name->spelling, checker->types.byte);
}

/* Finds the status bar, and chooses the mirroring. */
static void arrange_maps(Checker *checker) {
    NesRules *nes = checker->rules;
    MapScreen screen = {.mirroring_given = nes->options->mirroring,
                        .mirrors_vertically = nes->assets.is_mirroring_vertical};
    ARRAY_FOR (split, &checker->rules->game.splits.list) {
        if (!split->applies_camera || screen.bar_lines) continue;
        screen.bar_lines = split->line;
        screen.bar_span = split->span;
    }
    if (map_set_arrange(&maps_of(checker)->set, screen))
        nes->assets.is_mirroring_vertical = maps_of(checker)->set.mirrors_vertically;
}

static bool generate_tables(Checker *checker) {
    Bytes text;
    if (!map_set_tables(&maps_of(checker)->set, &text)) return false;
    nes_generate(checker, text);
    return true;
}

const AssetKind map_kind = {.make = make_map,
                            .member = find_member,
                            .list_members = list_members,
                            .arrange = arrange_maps,
                            .generate = generate_tables};
