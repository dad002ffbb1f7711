#include "assets/maps/map_set.h"

#include <string.h>

#include "base/numbers.h"
#include "base/table.h"

enum { MOST_NAMES_SUGGESTED = 24, MOST_MOVING_BAR_LINES = 64 };

static bool read_map(ArtFiles *files, const char *path, Map *map) {
    if (!map_read(files, path, (NamedCells){0}, map)) return false;
    drawing_warn_of_merging(files->diags, &map->drawing);
    return true;
}

typedef struct {
    Map map;
    TileSources sources;
} MapImport;

static bool read_alone(Arena *arena, Diags *diags, FileReader reader, void *value) {
    MapImport *import = value;
    ArtFiles files = art_files(arena, diags, reader, NULL);
    files.sources = import->sources;
    return read_map(&files, string_format(arena, "%s", import->map.path), &import->map);
}

static bool read_for(Catalog *catalog, const char *path, TileSources sources, Span span, Map *map) {
    ArtFiles *files = catalog->imports ? &catalog->files : catalog_files(catalog);
    files->sources = sources;
    if (!catalog->imports) return read_map(files, path, map);
    MapImport import = {.map.path = path, .sources = sources};
    const char *key = string_format(files->arena, "map %s\n%s", path, tile_sources_text(files->arena, sources));
    bool is_read = import_cached(catalog->imports, files->arena, files->diags, files->reader,
                                 (Import){key, span, read_alone, &import, sizeof import});
    *map = import.map;
    return is_read;
}

int map_set_add(MapSet *set, const char *path, TileSources sources, Span span) {
    Catalog *catalog = set->catalog;
    ArtAsset art = {.kind = ART_MAP, .path = path, .sources = sources, .span = span};
    const CatalogEntry *twin = catalog_find(catalog, art);
    if (twin) return (int)twin->first;
    ArtFiles *files = &catalog->files;
    uint32_t known_count = files->diags->list.count;
    Map *map = ARENA_NEW(files->arena, Map);
    bool is_read = read_for(catalog, path, sources, span, map);
    for (uint32_t i = known_count; i < files->diags->list.count; i++)
        diag_note(files->diags->list.items[i], span, "the program names the map here");
    art.drawing = &map->drawing;
    art.animated = map->animated;
    const CatalogEntry *entry = is_read ? catalog_add(set->catalog, art) : NULL;
    if (!entry) return NO_NUMBER;
    ARRAY_PUSH(files->arena, &set->maps,
               (ListedMap){.map = *map, .entry = (uint32_t)(entry - set->catalog->entries.items)});
    return (int)entry->first;
}

typedef struct {
    bool on_cell, on_object;
} NameUses;

static NameUses uses_of(const MapSet *set, ArtName name) {
    NameUses uses = {0};
    ARRAY_FOR (listed, &set->maps) {
        ARRAY_FOR (mark, &listed->map.marks) uses.on_cell = uses.on_cell || art_names_have(mark->names, name);
        ARRAY_FOR (object, &listed->map.objects) {
            uses.on_object |= art_name_equals(object->kind, name);
            ARRAY_FOR (property, &object->properties) uses.on_object |= art_name_equals(property->choice, name);
        }
    }
    return uses;
}

typedef struct {
    Arena *arena;
    ArtNames list;
    Table keys;
    uint32_t most;
} Collector;

static void collect(Collector *collector, ArtName name) {
    size_t length = strlen(name.key);
    if (!length || collector->list.count == collector->most || table_find(&collector->keys, name.key, length)) return;
    table_add(collector->arena, &collector->keys, name.key, length, collector);
    ARRAY_PUSH(collector->arena, &collector->list, name);
}

/* Those on the maps come before those that only a tileset has. */
ArtNames map_set_names(const MapSet *set, uint32_t most) {
    Collector collector = {.arena = set->catalog->files.arena, .most = most};
    ARRAY_FOR (listed, &set->maps) {
        ARRAY_FOR (mark, &listed->map.marks)
            ARRAY_FOR (flag, mark->names) collect(&collector, *flag);
        ARRAY_FOR (object, &listed->map.objects) {
            collect(&collector, object->kind);
            ARRAY_FOR (property, &object->properties) collect(&collector, property->choice);
        }
    }
    ARRAY_FOR (listed, &set->maps)
        ARRAY_FOR (name, &listed->map.tile_names) collect(&collector, *name);
    return collector.list;
}

static int refuse_unknown(const MapSet *set, const char *name, Span span) {
    const ArtFiles *files = &set->catalog->files;
    ArtNames known = map_set_names(set, MOST_NAMES_SUGGESTED);
    Text list = {.arena = files->arena};
    ARRAY_FOR (other, &known) text_printf(&list, ", %s", art_name_as_written(files->arena, *other));
    Diag *diag = diag_add(files->diags, DIAG_UNKNOWN_FIELD, span, "no map has a flag or a kind of object '%s'", name);
    diag_note(diag, (Span){0}, "there are Width, Height, Columns, Rows, Objects%s", text_string(&list));
    diag_remedy(diag, "in Tiled, give that class to a tile or an object, or give a tile a bool property of that name");
    return NO_NUMBER;
}

static int find_number(const MapSet *set, ArtName name) {
    ARRAY_FOR (known, &set->names)
        if (art_name_equals(known->name, name)) return known->number;
    return NO_NUMBER;
}

static int add_flag(MapSet *set, ArtName name) {
    ARRAY_PUSH(set->catalog->files.arena, &set->names, (NumberedName){name, (uint8_t)(1 << set->flag_count++)});
    return ARRAY_LAST(&set->names).number;
}

static int add_kind(MapSet *set, ArtName name) {
    do set->last_kind++;
    while (is_power_of_two(set->last_kind));
    ARRAY_PUSH(set->catalog->files.arena, &set->names, (NumberedName){name, set->last_kind});
    return set->last_kind;
}

int map_set_number_of(MapSet *set, ArtName name, Span span) {
    int number = *name.key ? find_number(set, name) : 0;
    if (number != NO_NUMBER) return number;
    NameUses uses = uses_of(set, name);
    bool is_flag = uses.on_cell || !uses.on_object;
    if (is_flag && set->flag_count < MAP_FLAG_BITS) return add_flag(set, name);
    if (!is_flag && set->last_kind < UINT8_MAX) return add_kind(set, name);
    Diag *diag =
        diag_add(set->catalog->files.diags, DIAG_MAP_NAMES, span, "a program can name %d %s, and '%s' is one more",
                 is_flag ? MAP_FLAG_BITS : UINT8_MAX - MAP_FLAG_BITS, is_flag ? "flags of cells" : "kinds of object",
                 name.title);
    diag_remedy(diag, is_flag ? "let two of them share a flag, or tell them apart by a pair of flags"
                              : "give similar objects one class, and tell them apart by a property");
    return NO_NUMBER;
}

int map_set_look_up(MapSet *set, const char *written, Span span) {
    if (set->maps_named != set->maps.count) set->all_names = map_set_names(set, UINT32_MAX);
    set->maps_named = set->maps.count;
    bool is_ambiguous;
    const ArtName *name = art_names_find(set->catalog->files.diags, &set->all_names, written, span, &is_ambiguous);
    return name ? map_set_number_of(set, *name, span) : is_ambiguous ? NO_NUMBER : refuse_unknown(set, written, span);
}

int map_set_name_cell(MapSet *set, uint32_t map, const char *written, Span span) {
    const ArtFiles *files = &set->catalog->files;
    ListedMap *listed = &set->maps.items[map];
    bool is_ambiguous;
    const ArtName *name = art_names_find(files->diags, &listed->map.tile_names, written, span, &is_ambiguous);
    if (!name && !is_ambiguous)
        diag_remedy(diag_add(files->diags, DIAG_UNKNOWN_FIELD, span,
                             "the tilesets of %s have no tile of the class '%s'", listed->map.path, written),
                    "in Tiled, select the tile in its tileset and fill in its Class");
    if (!name) return NO_NUMBER;
    uint32_t place = 0;
    while (place < set->cell_names.count && !art_name_equals(set->cell_names.items[place], *name)) place++;
    if (place == MAP_MOST_NAMED_CELLS) {
        diag_remedy(diag_add(files->diags, DIAG_MAP_NAMES, span, "a program can name %d cells, and '%s' is one more",
                             MAP_MOST_NAMED_CELLS, name->title),
                    "take some from the map instead, with nes.get_cell");
        return NO_NUMBER;
    }
    if (place == set->cell_names.count) ARRAY_PUSH(files->arena, &set->cell_names, *name);
    ARRAY_PUSH(files->arena, &listed->cells_named, place);
    return (int)place + 1;
}

/* A tileset has many tiles that no map could show, such as marks for objects. So a map is first read with none of them,
 * and read again once it is known which the program wants. Its warnings have already been given. */
static bool read_with_named_cells(MapSet *set, ListedMap *listed) {
    ArtFiles *files = catalog_files(set->catalog);
    NamedCells wanted = {0};
    bool has_any = false;
    ARRAY_FOR (name, &set->cell_names) {
        ARRAY_PUSH(files->arena, &wanted, (NamedCell){.name = *name});
        has_any |= art_names_have(&listed->map.tile_names, *name);
    }
    ARRAY_FOR (place, &listed->cells_named) wanted.items[*place].is_required = true;
    listed->map.named = wanted;
    if (!has_any) return true;
    Diags before = *files->diags;
    Map *map = ARENA_NEW(files->arena, Map);
    if (!map_read(files, listed->map.path, wanted, map)) return false;
    files->diags->list.count = before.list.count;
    files->diags->warning_count = before.warning_count;
    listed->map = *map;
    ArtAsset *art = &set->catalog->entries.items[listed->entry].art;
    art->drawing = &map->drawing;
    art->animated = map->animated;
    return true;
}

bool map_set_add_named_cells(MapSet *set) {
    ARRAY_FOR (listed, &set->maps)
        if (set->cell_names.count && !read_with_named_cells(set, listed)) return false;
    return true;
}

const uint8_t *map_set_flags(MapSet *set, const ListedMap *listed) {
    const Map *map = &listed->map;
    uint8_t *flags = ARENA_ARRAY(set->catalog->files.arena, uint8_t, map->marks.count);
    for (uint32_t i = 1; i < map->marks.count; i++) {
        flags[i] = flags[map->marks.items[i].under];
        ARRAY_FOR (name, map->marks.items[i].names) {
            int number = find_number(set, *name);
            if (number == NO_NUMBER) number = set->flag_count < MAP_FLAG_BITS ? add_flag(set, *name) : 0;
            flags[i] |= (uint8_t)number;
            if (!number || is_power_of_two((uint32_t)number)) continue;
            diag_remedy(diag_add(set->catalog->files.diags, DIAG_MAP_NAMES,
                                 set->catalog->entries.items[listed->entry].art.span,
                                 "'%s' is a flag in this map, but the program has already used it as a kind of object",
                                 name->title),
                        "declare all the maps before the first use of their names");
            return NULL;
        }
    }
    return flags;
}

static bool refuse_bar(const MapSet *set, MapScreen screen, const char *message, const char *remedy) {
    diag_remedy(diag_add(set->catalog->files.diags, DIAG_STATUS_BAR, screen.bar_span, "%s", message), "%s", remedy);
    return false;
}

/* docs/maps.md has the table of these choices, with the seam of each. */
bool map_set_arrange(MapSet *set, MapScreen screen) {
    Arena *arena = set->catalog->files.arena;
    set->mirrors_vertically = screen.mirrors_vertically;
    if (!set->maps.count) return true;
    const Map *tallest = &set->maps.items->map;
    bool is_wide = false;
    ARRAY_FOR (listed, &set->maps) {
        is_wide |= listed->map.width > SCREEN_WIDTH_PIXELS;
        if (listed->map.height > tallest->height) tallest = &listed->map;
    }
    uint32_t bar = set->bar_lines = screen.bar_lines, below = SCREEN_HEIGHT_PIXELS - bar;
    set->has_bar_below = screen.has_bar_below;
    if (bar % CELL_SIDE)
        return refuse_bar(set, screen,
                          string_format(arena, "the map would %s on line %u, inside a row of cells",
                                        screen.has_bar_below ? "end" : "start", screen.has_bar_below ? below : bar),
                          "put the split on a multiple of 16, such as 32 or 208");
    bool scrolls_under_bar = bar && tallest->height > below;
    bool is_tall = tallest->height > below;
    if (!screen.mirroring_given)
        set->mirrors_vertically |= is_wide && !scrolls_under_bar && !(screen.has_four_screens && is_tall);
    set->passes_mirror = set->mirrors_vertically ? is_tall : is_wide;
    if (screen.has_four_screens && set->mirrors_vertically && is_tall && !bar) {
        diag_remedy(
            diag_add_file(set->catalog->files.diags, DIAG_MIRRORING, tallest->path,
                          "on a board with four screens, a map that scrolls up and down needs horizontal mirroring"),
            "leave out the choice of mirroring, and any screen that is 512 wide");
        return false;
    }
    if (scrolls_under_bar && set->mirrors_vertically)
        return refuse_bar(set, screen,
                          string_format(arena,
                                        "%s is %u pixels high, and vertical mirroring has room for %u under the bar",
                                        tallest->path, tallest->height, below),
                          "make the map lower, or leave out --mirroring and any screen that is 512 wide");
    /* Rows are drawn one cell ahead of the screen's lower edge. */
    uint32_t still_height = below + SCREEN_HEIGHT_PIXELS - 1;
    set->has_moving_bar = bar && tallest->height > still_height;
    if (!set->has_moving_bar || bar <= MOST_MOVING_BAR_LINES) return true;
    return refuse_bar(set, screen,
                      string_format(arena, "%s is %u pixels high, and a bar of %u lines leaves room for %u",
                                    tallest->path, tallest->height, bar, still_height),
                      "make the map lower, or the bar at most 64 lines, which suits any map");
}
