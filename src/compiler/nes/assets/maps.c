/* nes.map: the constant, its members, and what the maps decide about the cartridge. */
#include <stdlib.h>
#include <strings.h>

#include "compiler/nes/assets/map_objects.h"
#include "compiler/nes/rules.h"

typedef struct {
    MapSet set;
    Symbol *object_lists[CATALOG_MOST_OF_A_KIND]; /* By map, once the program has named one. */
} Maps;

static Maps *maps_of(Checker *checker) {
    Maps *maps = ASSET_STATE(checker, map, Maps);
    maps->set.catalog = checker->rules->catalog;
    maps->set.fields = checker->rules->options->object_fields;
    return maps;
}

MapSet *nes_map_set(Checker *checker) { return &maps_of(checker)->set; }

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
        if (!object_fields_write(nes_map_set(checker), map, object, &bytes)) return expr_error(checker, span);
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

static bool is_map(const Expr *expr) {
    return expr->type->named && attribute_says(expr->type->named, ATTRIBUTE_NAMES, "maps");
}

static bool is_constant_map(Checker *checker, const Expr *map) {
    if (map->kind == EXPR_CONSTANT && map->value >= 0 && map->value < nes_map_set(checker)->maps.count) return true;
    diag_remedy(report(checker, DIAG_NOT_CONSTANT, map->span, "only a map that is a constant has members"),
                "flags, kinds and cells are the same in every map, so name any one; for the rest there are "
                "nes.map_width, nes.map_height and nes.get_object");
    return false;
}

Expr *nes_check_cell(Checker *checker, const ExprNode *node, Type *type) {
    bool is_titled = node->kind == NODE_INDEX && node->right->kind == NODE_STRING;
    if (!is_titled && !(node->kind == NODE_FIELD && node->name.name)) return NULL;
    const ExprNode *left = node->left;
    if (left->kind != NODE_NAME && !(left->kind == NODE_FIELD && left->left->kind == NODE_NAME)) return NULL;
    const Expr *map = check_use(checker, left, USE_PLACE, NULL);
    if (expr_failed(map)) return expr_error(checker, node->span);
    if (!is_map(map)) return NULL;
    const char *written =
        is_titled ? string_format(checker->arena, "%.*s", (int)node->right->string.size, node->right->string.data)
                  : node->name.name->text;
    int number = is_constant_map(checker, map)
                     ? map_set_name_cell(nes_map_set(checker), (uint32_t)map->value, written, node->span)
                     : NO_NUMBER;
    return number == NO_NUMBER ? expr_error(checker, node->span) : expr_constant(checker, type, number, node->span);
}

static Expr *make_cell(Checker *checker, const Expr *call) {
    return expr_constant(checker, call->type, call->items.items[0]->value, call->span);
}

static Expr *find_member(Checker *checker, const Expr *owner, Identifier name, Span span) {
    if (!is_map(owner)) return map_objects_text(checker, owner, name, span);
    if (!is_constant_map(checker, owner)) return expr_error(checker, span);
    MapSet *set = &maps_of(checker)->set;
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
    if (!is_map(owner)) return;
    const char *const sizes[] = {"Width", "Height", "Columns", "Rows"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) query_add_member(checker, members, sizes[i], checker->types.word);
    Type objects = {.kind = TYPE_OPEN_ARRAY, .element = nes_member_type(checker, "objects", (Span){0})};
    query_add_member(checker, members, "Objects", arena_copy(checker->arena, &objects, 1, sizeof objects));
    ArtNames names = map_set_names(&maps_of(checker)->set, UINT8_MAX);
    ARRAY_FOR (name, &names) query_add_member(checker, members, name->spelling, checker->types.byte);
}

static void find_bar(Checker *checker, MapScreen *screen) {
    ARRAY_FOR (split, &checker->rules->game.splits.list) {
        if (!split->applies_camera) continue;
        if (screen->bar_lines && (split->starts_bar || screen->has_bar_below)) {
            Diag *diag =
                report(checker, DIAG_STATUS_BAR, split->span, "a map can have one status bar, above it or below");
            diag_note(diag, screen->bar_span, "the other is here");
            diag_remedy(diag, "remove one of the two");
        }
        if (screen->bar_lines) continue;
        screen->has_bar_below = split->starts_bar;
        screen->bar_lines = split->starts_bar ? SCREEN_HEIGHT_PIXELS - split->line : split->line;
        screen->bar_span = split->span;
    }
}

static void read_most_changes(Checker *checker, MapSet *set) {
    ARRAY_FOR (module, &checker->program->modules)
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (!name_is(directive->name, "changed_cells")) continue;
            char *end;
            long count = strtol(directive->argument, &end, 10);
            if (*end || count < 1 || count > UINT8_MAX)
                diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "this is not a number from 1 to 255"),
                            "write how many cells nes.set_cell may change in one map, as in {$changed_cells 64}");
            else
                set->most_changed_cells = MAX(set->most_changed_cells, (uint32_t)count);
        }
}

/* Adds the named cells, finds the status bar, and chooses the mirroring. */
static void arrange_maps(Checker *checker) {
    NesRules *nes = checker->rules;
    MapSet *set = nes_map_set(checker);
    MapScreen screen = {.mirroring_given = nes->options->mirroring,
                        .mirrors_vertically = nes->assets.is_mirroring_vertical,
                        .has_four_screens = nes->game.board->mirroring->has_four_screens};
    find_bar(checker, &screen);
    read_most_changes(checker, set);
    ARRAY_FOR (call, &nes->calls) set->keeps_changes |= name_is(call->callee->name, "keep_changes");
    if (map_set_add_named_cells(set) && map_set_arrange(set, screen))
        nes->assets.is_mirroring_vertical = set->mirrors_vertically;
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
const AssetKind cell_kind = {.make = make_cell};
