/* Maps as the Pascal constants that lib/nes/maps/cells.inc reads. That file describes the layout. */
#include <string.h>
#include <zlib.h>

#include "assets/catalog/table_text.h"
#include "assets/maps/object_fields.h"
#include "base/path.h"

enum {
    PAGE_CELLS_ACROSS = MAP_PAGE_SIDE / CELL_SIDE,
    PAGE_CELLS = PAGE_CELLS_ACROSS * PAGE_CELLS_ACROSS,
    IN_EVERY_CORNER = 0x55,
};

typedef struct {
    uint8_t tiles[4], palette, flags;
    uint8_t twin, is_missing; /* A named cell must have its own number, even if another looks the same. */
} Cell;

typedef struct {
    Cell whole, removed;
} RemovableCell;

/* Cells that have one numbering: first the named ones, then the others that stay, then those that can be removed. */
typedef struct {
    Interner plain, removable;
    uint16_t *tags; /* By number. See cell_tag. */
} CellSet;

typedef struct {
    const Map *map;
    const ArtAsset *art;
    const uint8_t *flags;
    uint32_t cell_set;
} PackedMap;

typedef struct {
    Arena *arena;
    MapSet *set;
    Text text;
    ARRAY(PackedMap) maps;
    ARRAY(CellSet) cell_sets;
    Interner pages, removal_pages;
    Ids row_starts, page_numbers, page_removals;
    uint32_t most_removal_bytes;
} Packer;

static Cell cell_of(const PackedMap *packed, CellLook look) {
    const TileMap *tiles = &packed->art->map;
    uint32_t across = tiles->columns / 2, at = look.picture / across * 2 * tiles->columns + look.picture % across * 2;
    const uint8_t *top = tiles->tiles + at, *bottom = top + tiles->columns;
    return (Cell){{top[0], top[1], bottom[0], bottom[1]}, tiles->palettes[at], packed->flags[look.mark], 0, false};
}

static uint32_t cell_count(const CellSet *cells) {
    return interner_count(&cells->plain) + interner_count(&cells->removable);
}

/* Returns the place of the first cell that does not fit, or NULL. */
static const MapCell *add_cells(CellSet *cells, const PackedMap *packed) {
    const MapCell *first_extra = NULL, *end = packed->map->cells + (size_t)packed->map->columns * packed->map->rows;
    for (const MapCell *cell = packed->map->cells; cell < end; cell++) {
        RemovableCell pair = {cell_of(packed, cell->whole), cell_of(packed, cell->removed)};
        interner_add(&cells->plain, &pair.removed);
        if (cell_is_removable(cell)) interner_add(&cells->removable, &pair);
        if (!first_extra && cell_count(cells) > MAP_MOST_CELLS) first_extra = cell;
    }
    return first_extra;
}

static CellSet empty_cell_set(Arena *arena) {
    return (CellSet){{.arena = arena, .key_bytes = sizeof(Cell)},
                     {.arena = arena, .key_bytes = sizeof(RemovableCell)},
                     ARENA_ARRAY(arena, uint16_t, MAP_MOST_CELLS)};
}

/* Cell 0 is what lies outside a map. It has no flags, and is never seen. The named cells follow it. */
static CellSet new_cell_set(Arena *arena, const PackedMap *packed) {
    CellSet cells = empty_cell_set(arena);
    interner_add(&cells.plain, &(Cell){0});
    ARRAY_FOR (named, &packed->map->named) {
        Cell cell = named->is_there ? cell_of(packed, named->cell.whole) : (Cell){.is_missing = true};
        while (interner_find(&cells.plain, &cell) != INTERNER_ABSENT) cell.twin++;
        interner_add(&cells.plain, &cell);
    }
    ARRAY_FOR (named, &packed->map->named) {
        Cell left = named->is_there ? cell_of(packed, named->cell.removed) : (Cell){0};
        interner_add(&cells.plain, &left);
    }
    return cells;
}

/* The last set, if it starts as this map's would. Otherwise one with no cells. */
static CellSet copy_last_set(const Packer *packer, const PackedMap *packed) {
    CellSet copy = empty_cell_set(packer->arena), start = new_cell_set(packer->arena, packed);
    const CellSet *last = packer->cell_sets.count ? &ARRAY_LAST(&packer->cell_sets) : NULL;
    if (!last || last->plain.words.count < start.plain.words.count ||
        memcmp(last->plain.words.items, start.plain.words.items, start.plain.words.count * sizeof(uint32_t)) != 0)
        return copy;
    for (uint32_t i = 0; i < interner_count(&last->plain); i++)
        interner_add(&copy.plain, interner_key(&last->plain, i));
    for (uint32_t i = 0; i < interner_count(&last->removable); i++)
        interner_add(&copy.removable, interner_key(&last->removable, i));
    return copy;
}

static Diag *refuse(const Packer *packer, const PackedMap *packed, const MapCell *cell, const char *message) {
    uint32_t at = (uint32_t)(cell - packed->map->cells);
    Diag *diag = diag_add_file(packer->set->catalog->files.diags, DIAG_MAP_CELLS, packed->map->path, "(%u,%u): %s",
                               at % packed->map->columns * CELL_SIDE, at / packed->map->columns * CELL_SIDE, message);
    diag_note(diag, packed->art->span, "the program names it here");
    return diag;
}

/* Maps share a set while they can, since a program with just one reads it faster. */
static bool choose_cell_set(Packer *packer, PackedMap *packed) {
    CellSet cells = copy_last_set(packer, packed);
    if (cell_count(&cells)) packer->cell_sets.count -= !add_cells(&cells, packed);
    if (!cell_count(&cells) || cell_count(&cells) > MAP_MOST_CELLS) {
        cells = new_cell_set(packer->arena, packed);
        const MapCell *extra = add_cells(&cells, packed);
        if (extra) {
            diag_remedy(refuse(packer, packed, extra,
                               string_format(packer->arena,
                                             "the map has %u different cells of 16x16 besides the blank one, and "
                                             "this is the first past the limit of %d",
                                             cell_count(&cells) - 1, MAP_MOST_CELLS - 1)),
                        "repeat cells, keep repeated shapes on the grid of 16 pixels, or split the map");
            return false;
        }
    }
    packed->cell_set = packer->cell_sets.count;
    ARRAY_PUSH(packer->arena, &packer->cell_sets, cells);
    return true;
}

static uint8_t number_of(const Packer *packer, const PackedMap *packed, const MapCell *cell) {
    const CellSet *cells = &packer->cell_sets.items[packed->cell_set];
    RemovableCell pair = {cell_of(packed, cell->whole), cell_of(packed, cell->removed)};
    if (!cell_is_removable(cell)) return (uint8_t)interner_find(&cells->plain, &pair.whole);
    return (uint8_t)(interner_count(&cells->plain) + (uint32_t)interner_find(&cells->removable, &pair));
}

static uint32_t hash_text(uint32_t hash, const char *text) {
    return (uint32_t)crc32(hash, (const uint8_t *)text, (uInt)strlen(text));
}

/* Numbers change when a game's maps do, so a saved change knows its map and its cell by tags. A map's tag comes from
 * the name of its file, a named cell's from its name, and any other cell's from its colours and flags. None is 0. */
static uint16_t tag_from(uint32_t hash) { return (uint16_t)(hash % UINT16_MAX + 1); }

static uint16_t cell_tag(const Map *map, CellLook look, bool is_removable) {
    const Drawing *drawing = &map->drawing;
    uint32_t across = drawing->width / CELL_SIDE, hash = is_removable;
    for (size_t y = 0; y < CELL_SIDE; y++)
        hash = (uint32_t)crc32(hash,
                               drawing->colors + (look.picture / across * CELL_SIDE + y) * drawing->width +
                                   look.picture % across * CELL_SIDE,
                               CELL_SIDE);
    for (uint32_t mark = look.mark; mark; mark = map->marks.items[mark].under)
        ARRAY_FOR (name, map->marks.items[mark].names) hash = hash_text(hash, name->key);
    return tag_from(hash);
}

static void tag_cell(const Packer *packer, const PackedMap *packed, const MapCell *cell) {
    uint16_t *tags = packer->cell_sets.items[packed->cell_set].tags;
    uint8_t whole = number_of(packer, packed, cell),
            left = number_of(packer, packed, &(MapCell){cell->removed, cell->removed});
    if (!tags[whole]) tags[whole] = cell_tag(packed->map, cell->whole, cell_is_removable(cell));
    if (!tags[left]) tags[left] = cell_tag(packed->map, cell->removed, false);
}

static void tag_cells(const Packer *packer, const PackedMap *packed) {
    const Map *map = packed->map;
    ARRAY_FOR (named, &map->named) {
        if (!named->is_there) continue;
        packer->cell_sets.items[packed->cell_set].tags[1 + (named - map->named.items)] =
            tag_from(hash_text(0, named->name.key));
        tag_cell(packer, packed, &(MapCell){named->cell.removed, named->cell.removed});
    }
    for (uint32_t i = 0; i < map->columns * map->rows; i++) tag_cell(packer, packed, &map->cells[i]);
}

/* Of two that would be equal, the later gives way. */
static void add_tag(Arena *arena, Ids *tags, uint32_t first, uint32_t tag) {
    for (uint32_t i = first; tag && i < tags->count; i++)
        if (tags->items[i] == tag) tag = tag_from(tag), i = first - 1;
    ARRAY_PUSH(arena, tags, tag);
}

static void write_tags(Packer *packer) {
    Ids of_maps = {0}, of_cells = {0};
    ARRAY_FOR (packed, &packer->maps) {
        add_tag(packer->arena, &of_maps, 0, tag_from(hash_text(0, path_name(packed->map->path))));
        tag_cells(packer, packed);
    }
    ARRAY_FOR (set, &packer->cell_sets)
        for (uint32_t i = 0, first = of_cells.count; i < cell_count(set); i++)
            add_tag(packer->arena, &of_cells, first, set->tags[i]);
    write_numbers(&packer->text, "MapTag", &of_maps);
    write_numbers(&packer->text, "CellTag", &of_cells);
}

static bool add_page(Packer *packer, const PackedMap *packed, uint32_t across, uint32_t down, uint32_t *removal_bytes) {
    const Map *map = packed->map;
    uint8_t page[PAGE_CELLS] = {0}, removals[PAGE_CELLS / 8] = {0};
    uint32_t last_group = PAGE_CELLS;
    for (uint32_t i = 0; i < PAGE_CELLS; i++) {
        uint32_t column = across * PAGE_CELLS_ACROSS + i % PAGE_CELLS_ACROSS;
        uint32_t row = down * PAGE_CELLS_ACROSS + i / PAGE_CELLS_ACROSS;
        if (column >= map->columns || row >= map->rows) continue;
        const MapCell *cell = &map->cells[row * map->columns + column];
        page[i] = number_of(packer, packed, cell);
        if (!cell_is_removable(cell) || i / 8 == last_group) continue;
        if (*removal_bytes == MAP_MOST_REMOVAL_BYTES) {
            diag_remedy(refuse(packer, packed, cell,
                               "a map can have removable cells in 256 strips of 8 by 1 cells, and this is one more"),
                        "put them in rows, use fewer, or split the map");
            return false;
        }
        last_group = i / 8;
        removals[last_group] = (uint8_t)(*removal_bytes)++;
    }
    ARRAY_PUSH(packer->arena, &packer->page_numbers, interner_add(&packer->pages, page));
    ARRAY_PUSH(packer->arena, &packer->page_removals,
               last_group == PAGE_CELLS ? 0 : interner_add(&packer->removal_pages, removals) * sizeof removals);
    return true;
}

static bool add_pages(Packer *packer, const PackedMap *packed) {
    uint32_t removal_bytes = 0;
    for (uint32_t down = 0; down < map_pages_along(packed->map->height); down++) {
        ARRAY_PUSH(packer->arena, &packer->row_starts, packer->page_numbers.count);
        for (uint32_t across = 0; across < map_pages_along(packed->map->width); across++)
            if (!add_page(packer, packed, across, down, &removal_bytes)) return false;
    }
    packer->most_removal_bytes = MAX(packer->most_removal_bytes, removal_bytes);
    return true;
}

/* A table with a row for each item of a list, of bytes or words as its values need. `value` may use `item`. */
#define WRITE_NUMBERS(packer, name, list, value)                                                                       \
    do {                                                                                                               \
        Ids column = {0};                                                                                              \
        ARRAY_FOR (item, list) ARRAY_PUSH((packer)->arena, &column, (uint32_t)(value));                                \
        write_numbers(&(packer)->text, name, &column);                                                                 \
    } while (0)

static void write_cells(Packer *packer) {
    ARRAY(Cell) cells = {0};
    Ids starts = {0}, removed = {0};
    ARRAY_FOR (set, &packer->cell_sets) {
        ARRAY_PUSH(packer->arena, &starts, cells.count);
        for (uint32_t i = 0, plain = interner_count(&set->plain); i < cell_count(set); i++) {
            const RemovableCell *pair = i < plain ? NULL : interner_key(&set->removable, i - plain);
            ARRAY_PUSH(packer->arena, &cells, pair ? pair->whole : *(const Cell *)interner_key(&set->plain, i));
            ARRAY_PUSH(packer->arena, &removed, pair ? (uint32_t)interner_find(&set->plain, &pair->removed) : i);
        }
    }
    ARRAY_FOR (packed, &packer->maps)
        ARRAY_FOR (named, &packed->map->named) {
            MapCell left = {named->cell.removed, named->cell.removed};
            if (named->is_there && cell_is_removable(&named->cell))
                removed.items[starts.items[packed->cell_set] + 1 + (size_t)(named - packed->map->named.items)] =
                    number_of(packer, packed, &left);
        }
    Text *text = &packer->text;
    WRITE_COLUMN(text, "CellIsMissing", &cells, item->is_missing);
    WRITE_NUMBERS(packer, "MapLastCell", &packer->maps, cell_count(&packer->cell_sets.items[item->cell_set]) - 1);
    WRITE_COLUMN(text, "CellTopLeft", &cells, item->tiles[0]);
    WRITE_COLUMN(text, "CellTopRight", &cells, item->tiles[1]);
    WRITE_COLUMN(text, "CellBottomLeft", &cells, item->tiles[2]);
    WRITE_COLUMN(text, "CellBottomRight", &cells, item->tiles[3]);
    WRITE_COLUMN(text, "CellPalettes", &cells, item->palette * IN_EVERY_CORNER);
    WRITE_COLUMN(text, "CellFlags", &cells, item->flags);
    write_numbers(&packer->text, "CellWhenRemoved", &removed);
    WRITE_NUMBERS(packer, "MapFirstCell", &packer->maps, starts.items[item->cell_set]);
    WRITE_NUMBERS(packer, "MapLastPlainCell", &packer->maps,
                  interner_count(&packer->cell_sets.items[item->cell_set].plain) - 1);
    text_printf(text, "  CellSetCount = %u;\n", packer->cell_sets.count);
}

static Bytes keys_of(const Interner *interner) {
    return (Bytes){(const uint8_t *)interner->words.items, (size_t)interner_count(interner) * interner->key_bytes};
}

/* Each page is a constant of its own, so that the linker can put it in any bank. As characters it is one token. */
static void write_page(Text *text, uint32_t number, const uint8_t *cells) {
    text_printf(text, "  MapPage%u: array[0..%d] of char = ", number, PAGE_CELLS - 1);
    for (uint32_t i = 0; i < PAGE_CELLS; i++) {
        static const char digits[] = "0123456789ABCDEF";
        text_append(text, (char[]){'#', '$', digits[cells[i] / 16], digits[cells[i] % 16]}, 4);
    }
    text_printf(text, ";\n");
}

static void write_pages(Packer *packer) {
    Text *text = &packer->text;
    for (uint32_t i = 0; i < interner_count(&packer->pages); i++) write_page(text, i, interner_key(&packer->pages, i));
    write_pointers(text, "PageData", "MapPage", packer->page_numbers.items, packer->page_numbers.count);
    text_printf(text, "  RemovalBytes = %u;\n", packer->most_removal_bytes);
    write_numbers(&packer->text, "PageRemovals", &packer->page_removals);
    write_bytes(text, "RemovalPlaces", keys_of(&packer->removal_pages));
    write_numbers(&packer->text, "PageRowStart", &packer->row_starts);
    uint32_t rows = 0;
    WRITE_NUMBERS(packer, "MapFirstPageRow", &packer->maps,
                  (rows += map_pages_along(item->map->height)) - map_pages_along(item->map->height));
    write_index_type(text, "TPageRow", rows);
    WRITE_NUMBERS(packer, "MapPagesAcross", &packer->maps, map_pages_along(item->map->width));
    WRITE_NUMBERS(packer, "MapPagesDown", &packer->maps, map_pages_along(item->map->height));
    write_index_type(text, "TPagePlace", packer->page_numbers.count);
}

static bool write_objects(Packer *packer) {
    ARRAY(MapObject) objects = {0};
    Ids kinds = {0}, starts = {0};
    Text fields = {.arena = packer->arena};
    ARRAY_FOR (packed, &packer->maps) {
        ARRAY_PUSH(packer->arena, &starts, objects.count);
        ARRAY_FOR (object, &packed->map->objects) {
            int kind = map_set_number_of(packer->set, object->kind, packed->art->span);
            if (kind == NO_NUMBER || !object_fields_write(packer->set, packed->map, object, &fields)) return false;
            ARRAY_PUSH(packer->arena, &kinds, (uint32_t)kind);
            ARRAY_PUSH(packer->arena, &objects, *object);
        }
    }
    write_numbers(&packer->text, "MapFirstObject", &starts);
    WRITE_NUMBERS(packer, "MapObjectCount", &packer->maps, item->map->objects.count);
    write_numbers(&packer->text, "ObjectKind", &kinds);
    WRITE_NUMBERS(packer, "ObjectX", &objects, (uint16_t)item->x);
    WRITE_NUMBERS(packer, "ObjectY", &objects, (uint16_t)item->y);
    WRITE_NUMBERS(packer, "ObjectWidth", &objects, item->width);
    WRITE_NUMBERS(packer, "ObjectHeight", &objects, item->height);
    write_bytes(&packer->text, "ObjectFields", text_bytes(&fields));
    WRITE_NUMBERS(packer, "ObjectValue", &objects, (uint16_t)item->value);
    return true;
}

static void write_looks(Packer *packer) {
    Text *text = &packer->text, colors = {.arena = packer->arena};
    bool use_second_table = false;
    ARRAY_FOR (packed, &packer->maps) {
        text_append(&colors, packed->art->palettes.colors, PALETTE_ENTRIES);
        use_second_table |= packed->art->page != 0;
    }
    write_bytes(text, "MapColors", text_bytes(&colors));
    WRITE_NUMBERS(packer, "MapWidth", &packer->maps, item->map->width);
    WRITE_NUMBERS(packer, "MapHeight", &packer->maps, item->map->height);
    WRITE_NUMBERS(packer, "MapTilePage", &packer->maps, item->art->page);
    text_printf(text, "  MapCount = %u;\n  BarLines = %u;\n", packer->maps.count, packer->set->bar_lines);
    write_flag(text, "MapsUseBothTables", use_second_table);
    write_flag(text, "IsBarBelow", packer->set->has_bar_below);
    if (packer->set->most_changed_cells)
        text_printf(text, "  MostChangedCells = %u;\n", packer->set->most_changed_cells);
    write_flag(text, "BarMoves", packer->set->has_moving_bar);
}

bool map_set_tables(MapSet *set, Bytes *text) {
    Arena *arena = set->catalog->files.arena;
    Packer packer = {.arena = arena,
                     .set = set,
                     .text = {.arena = arena},
                     .pages = {.arena = arena, .key_bytes = PAGE_CELLS},
                     .removal_pages = {.arena = arena, .key_bytes = PAGE_CELLS / 8}};
    ARRAY_FOR (listed, &set->maps)
        ARRAY_PUSH(arena, &packer.maps,
                   (PackedMap){.map = &listed->map, .art = &set->catalog->entries.items[listed->entry].art});
    start_unit(&packer.text, "nes_maps");
    /* Kinds come before the flags that the program never names, which take only the bits that are left. */
    if (!write_objects(&packer)) return false;
    ARRAY_FOR (packed, &packer.maps) {
        packed->flags = map_set_flags(set, &set->maps.items[packed - packer.maps.items]);
        if (!packed->flags || !choose_cell_set(&packer, packed)) return false;
    }
    ARRAY_FOR (packed, &packer.maps)
        if (!add_pages(&packer, packed)) return false;
    write_cells(&packer);
    if (set->keeps_changes) write_tags(&packer);
    write_pages(&packer);
    write_looks(&packer);
    *text = finish_unit(&packer.text);
    return true;
}
