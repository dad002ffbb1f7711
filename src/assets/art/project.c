#include "assets/art/project.h"

#include <string.h>

#include "assets/art/background/faults.h"
#include "assets/art/background/screen.h"

typedef struct {
    ArtFiles *files;
    ArtProject *project;
    Layout *layouts;     /* By asset. */
    Tiling *tilings;     /* By asset, for those solved with the images. */
    PatternTable common; /* The tiles of the images and the fonts; reserved are those that page 0 had. */
    uint32_t noted_count, last_page;
} Builder;

static bool is_scene(const ArtAsset *asset) { return asset->kind == ART_SCREEN || asset->kind == ART_MAP; }

/* Adds to each new diagnostic the place where the program names the file that it is about. */
static void note_places(Builder *builder, const ArtAsset *known) {
    Diags *diags = builder->files->diags;
    for (; builder->noted_count < diags->list.count; builder->noted_count++) {
        Diag *diag = diags->list.items[builder->noted_count];
        const ArtAsset *asset = known, *end = builder->project->assets + builder->project->asset_count;
        for (const ArtAsset *other = builder->project->assets; !asset && diag->path && other < end; other++)
            if (!strcmp(diag->path, other->kind == ART_SPRITES ? other->sheet.drawing.path : other->path))
                asset = other;
        if (asset && asset->span.file) diag_note(diag, asset->span, "the program names it here");
    }
}

bool art_size_images(ArtFiles *files, ArtAsset *asset) {
    const Drawing *drawing = asset->drawing;
    asset->width = asset->width ? asset->width : drawing->width;
    asset->height = asset->height ? asset->height : asset->frame_height ? asset->frame_height : drawing->height;
    if (asset->width % TILE_SIDE || asset->height % TILE_SIDE || drawing->width % asset->width ||
        drawing->height % asset->height) {
        diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, asset->path,
                                  "the sheet is %ux%u, which is not whole images of %ux%u made of 8x8 tiles",
                                  drawing->width, drawing->height, asset->width, asset->height),
                    "give the size of one image, in multiples of 8 pixels");
        return false;
    }
    return true;
}

/* Images that are not whole cells share cells with their neighbours on the screen, so one palette is best for all. */
static bool lay_out_images(Builder *builder, ArtAsset *asset, Layout *layout) {
    const Drawing *drawing = layout->drawing;
    if (!art_size_images(builder->files, asset)) return false;
    layout->image_columns = asset->width / TILE_SIDE;
    layout->image_rows = asset->height / TILE_SIDE;
    Arena scratch = *builder->files->arena;
    if ((asset->width % CELL_SIDE == 0 && asset->height % CELL_SIDE == 0) || layout_can_be_numbered(layout, scratch))
        return true;
    ColorSet colors = 0;
    bool has_clear = false;
    for (size_t i = 0; i < (size_t)drawing->width * drawing->height; i++) {
        colors |= color_bit(drawing->colors[i]);
        has_clear |= drawing->colors[i] == CLEAR;
    }
    layout->has_one_palette = color_set_size(colors) + has_clear <= PALETTE_SLOTS;
    return true;
}

static bool lay_out(Builder *builder, ArtAsset *asset, Layout *layout) {
    ArtFiles *files = builder->files;
    if (asset->kind == ART_FONT || asset->kind == ART_SPRITES) return true;
    *layout = (Layout){.drawing = asset->drawing};
    if (asset->kind == ART_IMAGES) return lay_out_images(builder, asset, layout);
    if (asset->kind == ART_MAP || screen_is_wide(asset->drawing)) return true;
    if (!screen_check_size(files->diags, asset->drawing, "crop it, or load it with nes.map")) return false;
    Palettes none = palettes_empty();
    *layout = screen_layout(asset->drawing, &none, *files->arena);
    return true;
}

static bool build_sprites(Builder *builder) {
    ArtProject *project = builder->project;
    ARRAY(Sheet) sheets = {0};
    for (uint32_t i = 0; i < project->asset_count; i++)
        if (project->assets[i].kind == ART_SPRITES)
            ARRAY_PUSH(builder->files->arena, &sheets, project->assets[i].sheet);
    SpriteRequest request = {sheets.items, sheets.count, project->has_tall_sprites, palettes_empty(), project->pages,
                             SPRITE_PAGE,  true};
    SpriteSet set;
    if (!sprites_import(builder->files->arena, builder->files->diags, &request, &set)) return false;
    for (uint32_t i = 0, sheet = 0; i < project->asset_count; i++)
        if (project->assets[i].kind == ART_SPRITES) project->assets[i].frames = set.frames[sheet++];
    project->sprite_palettes = set.palettes;
    palettes_finish(&project->sprite_palettes);
    return true;
}

static bool place_glyphs(Builder *builder, ArtAsset *asset) {
    memset(asset->glyph_tiles, 0, sizeof asset->glyph_tiles);
    for (uint32_t glyph = 0; glyph < asset->font.count; glyph++) {
        if (glyph && asset->is_printed && !asset->is_printed[FONT_FIRST_CHARACTER + glyph]) continue;
        int tile = pattern_table_add(&builder->common, &asset->font.glyphs[glyph]);
        if (tile == NO_TILE) {
            diag_remedy(diag_add_file(builder->files->diags, DIAG_TOO_MANY_TILES, asset->path,
                                      "the pattern table is full at the glyph of character %u",
                                      FONT_FIRST_CHARACTER + glyph),
                        "use fewer fonts, glyphs or images");
            return false;
        }
        if (!glyph) memset(asset->glyph_tiles, tile, sizeof asset->glyph_tiles);
        asset->glyph_tiles[FONT_FIRST_CHARACTER + glyph] = (uint8_t)tile;
    }
    return true;
}

static bool solve(Builder *builder, const BackgroundRequest *request, Background *background) {
    *background = background_solve(builder->files->arena, request);
    if (background->verdict != BACKGROUND_FITS) return false;
    faults_warn_of_lost_numbers(builder->files->diags, request, background);
    palettes_finish(&background->palettes);
    return true;
}

static bool refuse(Builder *builder, const BackgroundRequest *request, const Background *background) {
    const char *reserve = background->verdict == BACKGROUND_NEEDS_TILES && request->room < TABLE_TILES
                              ? string_format(builder->files->arena, " --reserve 0-%u", TABLE_TILES - 1 - request->room)
                              : "";
    const char *remedy = string_format(
        builder->files->arena, "; 'nespas art background' marks them on a copy, and '--lossy%s' mends them", reserve);
    /* That command takes pictures, not Tiled's maps. */
    faults_report(builder->files->diags, request, background, request->layouts->drawing->corners ? "" : remedy);
    return false;
}

static bool can_join(const BackgroundRequest *request, Arena scratch) {
    return background_has_palettes(request, true, scratch) || background_has_palettes(request, false, scratch);
}

/* Solves the images together with the scenes that can share their palettes, and numbers the images' tiles. */
static bool build_images(Builder *builder) {
    ArtProject *project = builder->project;
    Arena *arena = builder->files->arena;
    Layout *layouts = ARENA_ARRAY(arena, Layout, project->asset_count + 1);
    uint32_t *members = ARENA_ARRAY(arena, uint32_t, project->asset_count + 1), scene_count = 0;
    BackgroundRequest request = {
        layouts, 0, palettes_empty(), &builder->common, pattern_table_count(&builder->common, TILE_FREE), TABLE_TILES};
    for (uint32_t i = 0; i < project->asset_count; i++) {
        if (project->assets[i].kind != ART_IMAGES) continue;
        members[request.layout_count] = i;
        layouts[request.layout_count++] = builder->layouts[i];
    }
    if (!request.layout_count) return true;
    /* Scenes stand before the images, so that theirs are the backdrop and the palette numbers that count. */
    for (uint32_t step = 0; step < 2 * project->asset_count; step++) {
        uint32_t number = step % project->asset_count, image_count = request.layout_count - scene_count;
        if (project->assets[number].kind != (step < project->asset_count ? ART_MAP : ART_SCREEN)) continue;
        BackgroundRequest larger = request;
        Layout *more = arena_copy(arena, layouts, project->asset_count + 1, sizeof *layouts);
        memcpy(more + scene_count + 1, layouts + scene_count, image_count * sizeof *layouts);
        more[scene_count] = builder->layouts[number];
        larger.layouts = more;
        larger.layout_count++;
        if (!can_join(&larger, *arena)) continue;
        request = larger;
        layouts = more;
        memmove(members + scene_count + 1, members + scene_count, image_count * sizeof *members);
        members[scene_count++] = number;
    }
    /* Whether each scene finds a page is seen when it is placed. */
    request.room += scene_count * TABLE_TILES;
    Background background;
    if (!solve(builder, &request, &background)) return refuse(builder, &request, &background);
    project->image_palettes = background.palettes;
    for (uint32_t i = 0; i < request.layout_count; i++) {
        ArtAsset *asset = &project->assets[members[i]];
        asset->palettes = background.palettes;
        asset->suits_images = true;
        builder->tilings[members[i]] = background.tilings[i];
        if (i < scene_count || tiling_place(arena, &background.tilings[i], &builder->common, &asset->map)) continue;
        diag_remedy(diag_add_file(builder->files->diags, DIAG_TOO_MANY_TILES, asset->path,
                                  "these images need more than the %u tiles that are left of the pattern table",
                                  pattern_table_count(&builder->common, TILE_FREE)),
                    "use fewer images, or repeat tiles among them");
        return false;
    }
    return true;
}

/* The page with the common tiles at their numbers. False if something else is in their way. */
static bool open_page(const Builder *builder, uint32_t number, PatternTable *page) {
    *page = builder->project->pages[number];
    for (unsigned i = 0; i < TABLE_TILES; i++) {
        if (builder->common.states[i] != TILE_USED) continue;
        if (page->states[i] != TILE_FREE && !pattern_equal(&page->tiles[i], &builder->common.tiles[i])) return false;
        page->tiles[i] = builder->common.tiles[i];
        page->states[i] = TILE_USED;
    }
    return true;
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
static uint32_t page_for_numbers(const Builder *builder, const Layout *layout) {
    for (uint32_t number = 0; number < builder->project->page_count; number = next_page(builder, number)) {
        PatternTable page;
        if (!open_page(builder, number, &page)) continue;
        BackgroundRequest request = {layout,     1, palettes_empty(), &page, pattern_table_count(&page, TILE_FREE),
                                     TABLE_TILES};
        if (background_fits_as_numbered(&request, *builder->files->arena)) return number;
    }
    return 0;
}

/* Takes the first page that has room. A failure is reported for the page that came nearest. */
static bool build_scene(Builder *builder, uint32_t number) {
    Arena *arena = builder->files->arena;
    ArtAsset *asset = &builder->project->assets[number];
    const Layout *layout = &builder->layouts[number];
    BackgroundRequest nearest_request = {0};
    Background nearest = {0};
    asset->page = asset->suits_images ? 0 : page_for_numbers(builder, layout);
    for (; asset->page < builder->project->page_count; asset->page = next_page(builder, asset->page)) {
        PatternTable *page = ARENA_NEW(arena, PatternTable);
        if (!open_page(builder, asset->page, page)) continue;
        BackgroundRequest request = {layout,     1, palettes_empty(), page, pattern_table_count(page, TILE_FREE),
                                     TABLE_TILES};
        Background background = {
            .verdict = BACKGROUND_NEEDS_TILES, .tilings = &builder->tilings[number], .palettes = asset->palettes};
        if (asset->suits_images) background.new_tile_count = count_new(background.tilings, page, *arena);
        if (asset->suits_images ? background.new_tile_count <= request.room : solve(builder, &request, &background)) {
            /* Tile 0 is blank if it can be, for a cleared nametable shows it. */
            if (background.new_tile_count < request.room && page->states[0] == TILE_FREE)
                pattern_table_add(page, &(Pattern){0});
            tiling_place(arena, background.tilings, page, &asset->map);
            if (asset->kind == ART_SCREEN) asset->map = screen_from_map(arena, &asset->map, layout->top_row, page);
            asset->palettes = background.palettes;
            builder->project->pages[asset->page] = *page;
            builder->last_page = MAX(builder->last_page, asset->page);
            return true;
        }
        if (background.verdict == BACKGROUND_NEEDS_COLORS) return refuse(builder, &request, &background);
        if (nearest_request.layouts &&
            background.new_tile_count - request.room >= nearest.new_tile_count - nearest_request.room)
            continue;
        nearest_request = request;
        nearest = background;
    }
    refuse(builder, &nearest_request, &nearest);
    if (nearest_request.room < TABLE_TILES)
        diag_note(ARRAY_LAST(&builder->files->diags->list), (Span){0},
                  "the program's other art takes %u of that pattern table's 256 tiles",
                  TABLE_TILES - nearest_request.room);
    return false;
}

/* A title that leaves the images no palettes is common and harmless. If every scene does, they have nowhere to go. */
static void warn_of_homeless_images(Builder *builder) {
    const ArtAsset *images = NULL, *scene = NULL;
    for (uint32_t i = builder->project->asset_count; i-- > 0;) {
        const ArtAsset *asset = &builder->project->assets[i];
        if (is_scene(asset) && asset->suits_images) return;
        if (is_scene(asset)) scene = asset;
        if (asset->kind == ART_IMAGES) images = asset;
    }
    if (!images || !scene) return;
    diag_remedy(diag_add_file(builder->files->diags, DIAG_IMAGE_PALETTES, images->path,
                              "neither %s nor any other background has room in its four palettes for the images' "
                              "colours, so on it they will show in its colours",
                              scene->path),
                "draw the images with a background's colours, or leave one of its palettes unused");
}

static bool build_backgrounds(Builder *builder) {
    ArtProject *project = builder->project;
    for (unsigned i = 0; i < TABLE_TILES; i++)
        builder->common.states[i] = project->pages[0].states[i] == TILE_FREE ? TILE_FREE : TILE_RESERVED;
    for (ArtAsset *asset = project->assets; asset < project->assets + project->asset_count; asset++)
        if (asset->kind == ART_FONT || asset->kind == ART_IMAGES) pattern_table_add(&builder->common, &(Pattern){0});
    for (ArtAsset *asset = project->assets; asset < project->assets + project->asset_count; asset++)
        if (asset->kind == ART_FONT && !place_glyphs(builder, asset)) return false;
    if (!build_images(builder)) return false;
    warn_of_homeless_images(builder);
    PatternTable first_page;
    open_page(builder, 0, &first_page);
    for (uint32_t page = 0; page < project->page_count; page++)
        if (page != SPRITE_PAGE) project->pages[page] = first_page;
    builder->last_page = SPRITE_PAGE;
    bool all_fit = true;
    for (uint32_t i = 0; i < project->asset_count; i++)
        if (is_scene(&project->assets[i])) all_fit &= build_scene(builder, i);
    project->page_count = builder->last_page + 1;
    return all_fit;
}

bool art_project_build(ArtFiles *files, ArtProject *project) {
    Builder builder = {.files = files,
                       .project = project,
                       .layouts = ARENA_ARRAY(files->arena, Layout, project->asset_count),
                       .tilings = ARENA_ARRAY(files->arena, Tiling, project->asset_count),
                       .noted_count = files->diags->list.count};
    project->image_palettes = palettes_empty();
    palettes_finish(&project->image_palettes);
    bool is_built = true;
    for (uint32_t i = 0; i < project->asset_count; i++) {
        is_built &= lay_out(&builder, &project->assets[i], &builder.layouts[i]);
        note_places(&builder, &project->assets[i]);
    }
    is_built = is_built && build_sprites(&builder) && build_backgrounds(&builder);
    note_places(&builder, NULL);
    return is_built;
}
