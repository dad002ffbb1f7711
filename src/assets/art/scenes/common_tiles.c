/* The tiles that have one number on every page: those of the fonts and of the images. */
#include <string.h>

#include "assets/art/scenes/builder.h"

static bool place_glyphs(Builder *builder, ArtAsset *asset) {
    ARRAY_FOR (use, &asset->printed) {
        const Glyph *glyph = font_find(&asset->font, use->code);
        int tile = pattern_table_add(&builder->common, &(glyph ? glyph : asset->font.glyphs.items)->pattern);
        if (tile == NO_TILE) {
            diag_remedy(
                diag_add_file(builder->files->diags, DIAG_TOO_MANY_TILES, asset->path,
                              "the program may print %u characters in this font, and the pattern table is full at "
                              "%s, which is number %u",
                              asset->printed.count, character_text(builder->files->arena, use->code),
                              (unsigned)(use - asset->printed.items) + 1),
                "use fewer fonts or glyphs");
            return false;
        }
        use->tile = (uint8_t)tile;
    }
    return true;
}

static bool refuse_images(Builder *builder, const ArtAsset *asset) {
    diag_remedy(diag_add_file(builder->files->diags, DIAG_TOO_MANY_TILES, asset->path,
                              "%s more than the %u tiles that are left of the pattern table",
                              asset->is_streamed ? "one of these images needs" : "these images need",
                              pattern_table_count(&builder->common, TILE_FREE)),
                asset->is_streamed ? "make the images smaller"
                                   : "use fewer images, repeat tiles among them, or make them nes.streamed");
    return false;
}

/* Where in the sheet's tiling a tile of an image is. */
static uint32_t place_in_sheet(const ArtAsset *asset, const Tiling *tiling, uint32_t image, uint32_t tile) {
    uint32_t width = asset->width / TILE_SIDE, height = asset->height / TILE_SIDE, across = tiling->columns / width;
    return (image / across * height + tile / width) * tiling->columns + image % across * width + tile % width;
}

/* Every image has the same tile numbers, and drawing one changes the tiles' pixels. A tile that is the same in all of
 * them is an ordinary one. */
static bool place_streamed(Builder *builder, ArtAsset *asset, const Tiling *tiling) {
    Arena *arena = builder->files->arena;
    uint32_t size = asset->width / TILE_SIDE * (asset->height / TILE_SIDE),
             count = tiling->columns * tiling->rows / size;
    ChangingTiles changing = {.frame_count = count};
    Pattern *frames = ARENA_ARRAY(arena, Pattern, count);
    int *numbers = ARENA_ARRAY(arena, int, size);
    bool *changes = ARENA_ARRAY(arena, bool, size);
    for (uint32_t tile = 0; tile < size; tile++) {
        for (uint32_t image = 0; image < count; image++) {
            frames[image] = tiling->patterns[place_in_sheet(asset, tiling, image, tile)];
            changes[tile] |= !pattern_equal(&frames[image], &frames[0]);
        }
        numbers[tile] = changes[tile] ? (int)changing_tiles_add(arena, &changing, frames)
                                      : pattern_table_add(&builder->common, &frames[0]);
        if (numbers[tile] == NO_TILE) return false;
    }
    if (changing.tile_count) {
        int first = changing_tiles_find_room(&builder->common, changing.tile_count, false);
        if (first == NO_TILE) return false;
        changing.first_tile = (uint32_t)first;
        changing_tiles_claim(&changing, &builder->common);
        ARRAY_PUSH(arena, &asset->changes, builder->project->changes.count);
        ARRAY_PUSH(arena, &builder->project->changes, changing);
    }
    asset->map = tile_map_create(arena, tiling->columns, tiling->rows);
    memcpy(asset->map.palettes, tiling->palettes, (size_t)count * size);
    for (uint32_t i = 0; i < count * size; i++)
        asset->map.tiles[place_in_sheet(asset, tiling, i / size, i % size)] =
            (uint8_t)((uint32_t)numbers[i % size] + (changes[i % size] ? changing.first_tile : 0));
    return true;
}

static bool place_images(Builder *builder, ArtAsset *asset, const Tiling *tiling) {
    Arena *arena = builder->files->arena;
    asset->is_blank = ARENA_ARRAY(arena, bool, (size_t)tiling->columns * tiling->rows);
    for (uint32_t i = 0; i < tiling->columns * tiling->rows; i++)
        asset->is_blank[i] = pattern_is_blank(&tiling->patterns[i]);
    return (asset->is_streamed ? place_streamed(builder, asset, tiling)
                               : tiling_place(arena, tiling, &builder->common, &asset->map)) ||
           refuse_images(builder, asset);
}

static bool may_show_images(const ArtProject *project, const ArtAsset *scene) {
    FOR_ASSETS(asset, project)
    if (asset->kind == ART_IMAGES && art_stages_have(asset->stages, scene->stage)) return true;
    return false;
}

/* The layouts that are solved as one, and their assets. Scenes stand before the images, so that theirs are the backdrop
 * and the palette numbers that count. */
typedef struct {
    BackgroundRequest request;
    uint32_t *members, scene_count;
} Company;

static void admit_if_it_suits(Builder *builder, Company *company, uint32_t number) {
    Arena *arena = builder->files->arena;
    BackgroundRequest larger = company->request;
    uint32_t at = company->scene_count, image_count = larger.layout_count - at;
    Layout *layouts = ARENA_ARRAY(arena, Layout, larger.layout_count + 1);
    memcpy(layouts, larger.layouts, at * sizeof *layouts);
    memcpy(layouts + at + 1, larger.layouts + at, image_count * sizeof *layouts);
    layouts[at] = builder->layouts[number];
    larger.layouts = layouts;
    larger.layout_count++;
    if (!background_has_palettes(&larger, true, *arena) && !background_has_palettes(&larger, false, *arena)) return;
    company->request = larger;
    memmove(company->members + at + 1, company->members + at, image_count * sizeof *company->members);
    company->members[company->scene_count++] = number;
    /* Whether the scene finds a page is seen when it is placed. */
    company->request.room += TABLE_TILES;
}

/* Solves the images together with the scenes that may show them and can share their palettes. */
static bool build_images(Builder *builder) {
    ArtProject *project = builder->project;
    Arena *arena = builder->files->arena;
    Layout *layouts = ARENA_ARRAY(arena, Layout, project->asset_count);
    Company company = {.request = {layouts, 0, palettes_empty(), &builder->common,
                                   pattern_table_count(&builder->common, TILE_FREE), TABLE_TILES},
                       .members = ARENA_ARRAY(arena, uint32_t, project->asset_count)};
    BackgroundRequest *request = &company.request;
    for (uint32_t i = 0; i < project->asset_count; i++) {
        const ArtAsset *asset = &project->assets[i];
        if (asset->kind != ART_IMAGES) continue;
        company.members[request->layout_count] = i;
        layouts[request->layout_count++] = builder->layouts[i];
        if (asset->is_streamed) request->room += asset->drawing->width * asset->drawing->height / TILE_PIXELS;
    }
    if (!request->layout_count) return true;
    static const ArtKind first_come[] = {ART_MAP, ART_SCREEN};
    for (size_t turn = 0; turn < COUNT_OF(first_come); turn++)
        for (uint32_t i = 0; i < project->asset_count; i++)
            if (project->assets[i].kind == first_come[turn] && may_show_images(project, &project->assets[i]))
                admit_if_it_suits(builder, &company, i);
    Background background;
    if (!builder_solve(builder, request, &background)) return builder_refuse(builder, request, &background);
    project->image_palettes = background.palettes;
    builder->free_image_entries = background.free_entries;
    for (uint32_t i = 0; i < request->layout_count; i++) {
        ArtAsset *asset = &project->assets[company.members[i]];
        asset->palettes = background.palettes;
        asset->suits_images = true;
        builder->tilings[company.members[i]] = background.tilings[i];
        if (i >= company.scene_count && !place_images(builder, asset, &background.tilings[i])) return false;
    }
    return true;
}

bool common_tiles_build(Builder *builder) {
    ArtProject *project = builder->project;
    for (unsigned i = 0; i < TABLE_TILES; i++)
        builder->common.states[i] = project->pages[0].states[i] == TILE_FREE ? TILE_FREE : TILE_RESERVED;
    FOR_ASSETS(asset, project)
    if (asset->kind == ART_FONT || asset->kind == ART_IMAGES) pattern_table_add(&builder->common, &(Pattern){0});
    FOR_ASSETS(asset, project)
    if (asset->kind == ART_FONT && !place_glyphs(builder, asset)) return false;
    builder->free_image_entries = UINT16_MAX;
    return window_tiles_place(builder) && build_images(builder);
}

static void add_tile(TileSet *set, unsigned tile) {
    set->count += !set->has[tile];
    set->has[tile] = true;
}

TileSet common_tiles_of_stage(const Builder *builder, uint32_t stage) {
    TileSet set = {0};
    FOR_ASSETS(asset, builder->project) {
        ARRAY_FOR (use, &asset->printed)
            if (art_stages_have(use->stages, stage)) add_tile(&set, use->tile);
    }
    set.printed_count = set.count;
    const WindowArt *windows = builder->project->windows;
    for (uint32_t i = 0; windows && i < windows->tiles.count; i++)
        if (bitset_has(windows->tiles.items[i].stages, stage)) add_tile(&set, windows->tiles.items[i].tile);
    set.window_count = set.count - set.printed_count;
    FOR_ASSETS(asset, builder->project) {
        if (asset->kind != ART_IMAGES || !art_stages_have(asset->stages, stage)) continue;
        for (uint32_t i = 0; i < asset->map.columns * asset->map.rows; i++) add_tile(&set, asset->map.tiles[i]);
    }
    /* The blank tile erases them, and is what a cleared nametable shows. */
    int blank = pattern_table_find(&builder->common, &(Pattern){0});
    if (blank != NO_TILE && (set.count || stage == NO_SCENE_STAGE)) add_tile(&set, (unsigned)blank);
    return set;
}
