/* Puts each scene on the first page that has room for it.
 *
 * A page is first tried with all the common tiles, which leaves it fit for any later scene, and then with only those
 * that this scene may show. So the scenes that show the most are placed first. */
#include <string.h>

#include "assets/art/background/screen.h"
#include "assets/art/scenes/builder.h"

/* One scene on its way to a page. */
typedef struct {
    Builder *builder;
    ArtAsset *asset;
    const Layout *layout;
    TileSet shown, all; /* Of the common tiles. */
    bool has_changing_tiles;
    bool is_choosy, has_been_choosy; /* It passes over a page on which its windows would look poor, or it has done. */

    /* Of the attempt that came nearest, for a report. */
    BackgroundRequest nearest_request;
    Background nearest;
    uint32_t animated_tiles;
} Placing;

/* Adds common tiles to a page. False if something else has one of their numbers. */
static bool add_common(const Builder *builder, const TileSet *wanted, PatternTable *page) {
    const PatternTable *common = &builder->common;
    for (unsigned i = 0; i < TABLE_TILES; i++) {
        if (!wanted->has[i]) continue;
        bool is_there = page->states[i] == common->states[i] && pattern_equal(&page->tiles[i], &common->tiles[i]);
        if (page->states[i] != TILE_FREE && !is_there) return false;
        page->tiles[i] = common->tiles[i];
        page->states[i] = common->states[i];
    }
    return true;
}

/* NULL if the scene cannot be on that page with those common tiles. The sprites' page is never switched or rewritten.
 */
static PatternTable *open_page(const Placing *placing, uint32_t number, const TileSet *common) {
    const Builder *builder = placing->builder;
    if (number == SPRITE_PAGE && placing->has_changing_tiles) return NULL;
    PatternTable *page = arena_copy(builder->files->arena, &builder->project->pages[number], 1, sizeof *page);
    return add_common(builder, common, page) ? page : NULL;
}

static BackgroundRequest request_for(const Placing *placing, const PatternTable *page) {
    return (BackgroundRequest){placing->layout, 1, palettes_empty(), page, pattern_table_count(page, TILE_FREE),
                               TABLE_TILES};
}

static uint32_t count_new(const Tiling *tiling, const PatternTable *page, Arena scratch) {
    Interner patterns = {.arena = &scratch, .key_bytes = sizeof(Pattern)};
    for (uint32_t i = 0; i < tiling->columns * tiling->rows; i++)
        if (pattern_table_find(page, &tiling->patterns[i]) == NO_TILE) interner_add(&patterns, &tiling->patterns[i]);
    return interner_count(&patterns);
}

/* Of the further pages, a scene tries only the last in use and a new one. After that comes page_count. */
static uint32_t next_page(const Builder *builder, uint32_t page) {
    if (page > builder->last_page) return builder->project->page_count;
    return page == SPRITE_PAGE ? MAX(builder->last_page, page + 1) : page + 1;
}

/* Another page is better than a long search that ends with the artist's palette numbers lost. 0 if none has room. */
static uint32_t page_for_numbers(const Placing *placing) {
    const Builder *builder = placing->builder;
    for (uint32_t number = 0; number < builder->project->page_count; number = next_page(builder, number)) {
        const PatternTable *page = open_page(placing, number, &placing->shown);
        if (!page) continue;
        BackgroundRequest request = request_for(placing, page);
        if (background_fits_as_numbered(&request, *builder->files->arena)) return number;
    }
    return 0;
}

static void note_failure(Placing *placing, BackgroundRequest request, Background background, uint32_t animated_tiles) {
    int64_t lack = (int64_t)background.new_tile_count + animated_tiles - request.room;
    int64_t least = (int64_t)placing->nearest.new_tile_count + placing->animated_tiles - placing->nearest_request.room;
    if (placing->nearest_request.layouts && lack >= least && background.verdict != BACKGROUND_NEEDS_COLORS) return;
    placing->nearest_request = request;
    placing->nearest = background;
    placing->animated_tiles = animated_tiles;
}

static bool try_page(Placing *placing, PatternTable *page) {
    Builder *builder = placing->builder;
    ArtAsset *asset = placing->asset;
    Arena *arena = builder->files->arena;
    BackgroundRequest request = request_for(placing, arena_copy(arena, page, 1, sizeof *page));
    Background background = {.verdict = BACKGROUND_NEEDS_TILES,
                             .tilings = &builder->tilings[asset - builder->project->assets],
                             .palettes = asset->palettes,
                             .free_entries = builder->free_image_entries};
    /* The stand-ins of animated tiles are not kept, so how many tiles there are is settled below. */
    BackgroundRequest search = request;
    if (asset->animated.count) search.room += 4 * asset->animated.count;
    if (!asset->suits_images && !builder_solve(builder, &search, &background)) {
        note_failure(placing, request, background, 0);
        return false;
    }
    asset->palettes = background.palettes;
    uint32_t window_scene_count = builder->window_scenes.count;
    if (!window_colors_add(builder, asset, &asset->palettes, background.free_entries, placing->is_choosy)) {
        placing->has_been_choosy = true;
        return false;
    }
    Tiling tiling = *background.tilings;
    MapAnimation animation = animation_take(arena, asset, &tiling, &background.palettes);
    background.new_tile_count = count_new(&tiling, page, *arena);
    background.verdict = BACKGROUND_NEEDS_TILES; /* For a report, if it comes to one. */
    /* Tile 0 is blank if it can be, for a cleared nametable shows it. */
    if (background.new_tile_count + animation.tile_count < request.room && page->states[0] == TILE_FREE)
        pattern_table_add(page, &(Pattern){0});
    if (!tiling_place(arena, &tiling, page, &asset->map) || !animation_place(builder, &animation, asset, page)) {
        note_failure(placing, request, background, animation.tile_count);
        builder->window_scenes.count = window_scene_count;
        return false;
    }
    if (asset->kind == ART_SCREEN) asset->map = screen_from_map(arena, &asset->map, placing->layout->top_row, page);
    builder->project->pages[asset->page] = *page;
    builder->last_page = MAX(builder->last_page, asset->page);
    return true;
}

static void note_common_tiles(Diag *diag, const Placing *placing) {
    const TileSet *shown = &placing->shown;
    if (!shown->count) return;
    diag_note(diag, (Span){0}, "%u are for printed text, %u for windows and %u for images", shown->printed_count,
              shown->window_count, shown->count - shown->printed_count - shown->window_count);
    Span text = placing->builder->project->open_text;
    if (text.file && shown->printed_count + shown->window_count)
        diag_note(diag, text, "this text could be anything, so a scene that shows it keeps tiles for the whole font");
}

static bool refuse(const Placing *placing) {
    Diags *diags = placing->builder->files->diags;
    const BackgroundRequest *request = &placing->nearest_request;
    const ArtAsset *asset = placing->asset;
    if (!request->layouts || placing->animated_tiles) {
        Diag *diag =
            placing->animated_tiles
                ? diag_add_file(diags, DIAG_TOO_MANY_TILES, asset->path,
                                "the map needs %u tiles that stand still and %u that are animated, but there is "
                                "room for %u",
                                placing->nearest.new_tile_count, placing->animated_tiles, request->room)
                : diag_add_file(diags, DIAG_TOO_MANY_TILES, asset->path,
                                "no page of tiles is left for this and the %u tiles of its text and images",
                                placing->shown.count);
        diag_remedy(diag, "repeat more tiles, or use fewer");
    } else {
        builder_refuse(placing->builder, request, &placing->nearest);
    }
    if (placing->nearest.verdict == BACKGROUND_NEEDS_COLORS) {
        if (asset->animated.count)
            diag_note(ARRAY_LAST(&diags->list), (Span){0}, "an animated cell has the colours of all its frames");
    } else if (request->layouts && request->room < TABLE_TILES) {
        diag_note(ARRAY_LAST(&diags->list), (Span){0},
                  "the program's other art takes %u of that pattern table's 256 tiles", TABLE_TILES - request->room);
        note_common_tiles(ARRAY_LAST(&diags->list), placing);
    }
    return false;
}

static bool place_scene(Placing *placing) {
    const Builder *builder = placing->builder;
    ArtAsset *asset = placing->asset;
    asset->page = asset->suits_images ? 0 : page_for_numbers(placing);
    for (; asset->page < builder->project->page_count; asset->page = next_page(builder, asset->page)) {
        PatternTable *page = open_page(placing, asset->page, &placing->all);
        /* Palette numbers that the artist gave are worth more than common tiles that the scene does not show. */
        if (page && placing->shown.count < placing->all.count && placing->layout->drawing->entries &&
            !asset->suits_images) {
            BackgroundRequest request = request_for(placing, page);
            if (!background_fits_as_numbered(&request, *builder->files->arena)) page = NULL;
        }
        if (page && try_page(placing, page)) return true;
        if (placing->nearest.verdict == BACKGROUND_NEEDS_COLORS) break;
        page = placing->shown.count < placing->all.count ? open_page(placing, asset->page, &placing->shown) : NULL;
        if (page && try_page(placing, page)) return true;
    }
    if (!placing->is_choosy || !placing->has_been_choosy) return refuse(placing);
    placing->is_choosy = false;
    return place_scene(placing);
}

static Placing start_placing(Builder *builder, ArtAsset *asset) {
    Placing placing = {.builder = builder,
                       .asset = asset,
                       .layout = &builder->layouts[asset - builder->project->assets],
                       .shown = common_tiles_of_stage(builder, asset->stage),
                       .has_changing_tiles = asset->animated.count,
                       .is_choosy = true};
    for (unsigned i = 0; i < TABLE_TILES; i++) {
        TileState state = builder->common.states[i];
        placing.all.has[i] = state == TILE_USED || state == TILE_CHANGING || state == TILE_OF_WINDOW;
        placing.all.count += placing.all.has[i];
        placing.has_changing_tiles |= state == TILE_CHANGING && placing.shown.has[i];
    }
    return placing;
}

bool scenes_place(Builder *builder) {
    ArtProject *project = builder->project;
    for (uint32_t page = SPRITE_PAGE + 1; page < project->page_count; page++) project->pages[page] = project->pages[0];
    TileSet at_first = common_tiles_of_stage(builder, NO_SCENE_STAGE);
    add_common(builder, &at_first, &project->pages[0]);
    window_colors_add(builder, NULL, &project->image_palettes, builder->free_image_entries, false);
    builder->last_page = SPRITE_PAGE;
    ARRAY(Placing) placings = {0};
    FOR_ASSETS(asset, project) {
        if (!art_is_scene(asset)) continue;
        Placing placing = start_placing(builder, asset);
        ARRAY_PUSH(builder->files->arena, &placings, placing);
        uint32_t at = placings.count - 1;
        for (; at && placings.items[at - 1].shown.count < placing.shown.count; at--)
            placings.items[at] = placings.items[at - 1];
        placings.items[at] = placing;
    }
    bool all_fit = true;
    ARRAY_FOR (placing, &placings) all_fit &= place_scene(placing);
    project->page_count = builder->last_page + 1;
    if (all_fit) window_colors_finish(builder);
    return all_fit;
}
