// Maps: Tiled's files, and packing what they hold into tables.
#include "assets/maps/map_set.h"
#include "fuzz.h"

enum { MOST_CELLS_PACKED = 1024, MOST_PIXELS_SOLVED = 8 * CELL_SIDE * CELL_SIDE };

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
    if (map_set_arrange(&set, (MapScreen){.bar_lines = fuzz->content.size % 4 * 16}) &&
        catalog_build(set.catalog, (Bytes){0}))
        map_set_tables(&set, &(Bytes){0});
}
