// Maps: Tiled's files, and packing what they hold into tables.
#include "assets/maps/map_set.h"
#include "assets/maps/object_fields.h"
#include "fuzz.h"

enum { MOST_CELLS_PACKED = 1024, MOST_PIXELS_SOLVED = 8 * CELL_SIDE * CELL_SIDE };

static void name_every_property(MapSet *set, ObjectFields *fields) {
    ArtNames names = object_property_names(set);
    ARRAY_FOR (name, &names) object_fields_add(set, fields, name->spelling, *name, (Span){0});
    set->fields = fields;
}

void fuzz_one(const Fuzz *fuzz) {
    /* Computing the colours anew would be most of each run. */
    static MasterPalette master;
    if (!master.colors[NES_WHITE]) master = master_palette(PPU_2C02);
    MapSet set = {.catalog = catalog_create(fuzz->arena, fuzz->diags, fuzz->reader)};
    set.catalog->files = art_files(fuzz->arena, fuzz->diags, fuzz->reader, &master);
    if (map_set_add(&set, fuzz->path, (TileSources){0}, (Span){0}) == NO_NUMBER) {
        assert(fuzz->diags->error_count);
        return;
    }
    const Map *map = &set.maps.items->map;
    map_set_look_up(&set, "Solid", (Span){0});
    if (map->columns * map->rows > MOST_CELLS_PACKED || map->drawing.width * map->drawing.height > MOST_PIXELS_SOLVED)
        return;
    ObjectFields fields = {0};
    name_every_property(&set, &fields);
    map_set_name_cell(&set, 0, "Rock", (Span){0});
    set.catalog->hardware = (TileHardware){fuzz->content.size % 3 == 0, 128, "another board"};
    set.catalog->spare_pages = 15;
    if (map_set_add_named_cells(&set) && map_set_arrange(&set, (MapScreen){.bar_lines = fuzz->content.size % 5 * 16}) &&
        catalog_build(set.catalog, (Bytes){0}))
        map_set_tables(&set, &(Bytes){0});
}
