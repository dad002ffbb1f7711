#include "assets/art/project.h"

#include <string.h>

#include "assets/art/background/screen.h"
#include "assets/art/scenes/builder.h"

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
    if (asset->animated.count) layout->drawing = animation_stand_in(files->arena, asset);
    if (asset->kind == ART_MAP || screen_is_wide(asset->drawing)) return true;
    if (!screen_check_size(files->diags, asset->drawing, "crop it, or load it with nes.map")) return false;
    Palettes none = palettes_empty();
    *layout = screen_layout(asset->drawing, &none, *files->arena);
    return true;
}

static bool build_sprites(Builder *builder) {
    ArtProject *project = builder->project;
    Arena *arena = builder->files->arena;
    ARRAY(PlanSheet) sheets = {0};
    for (const ArtAsset *asset = project->assets; asset < project->assets + project->asset_count; asset++)
        if (asset->kind == ART_SPRITES)
            ARRAY_PUSH(arena, &sheets, (PlanSheet){asset->sheet, asset->span, asset->is_streamed});
    PlanRequest request = project->sprites;
    request.sheets = sheets.items;
    request.sheet_count = sheets.count;
    request.is_tall = project->has_tall_sprites;
    request.tables = project->pages;
    const SpritePlan *plan = &project->sprite_plan;
    if (!sprite_plan_build(arena, builder->files->diags, &request, &project->sprite_plan)) return false;
    uint32_t sheet = 0;
    for (ArtAsset *asset = project->assets; asset < project->assets + project->asset_count; asset++) {
        if (asset->kind != ART_SPRITES) continue;
        asset->frames = ARENA_ARRAY(arena, Metasprite, asset->sheet.frames.count);
        for (uint32_t i = plan->outfits.count; i-- > 0;)
            if (plan->outfits.items[i].sheet == sheet) asset->frames = plan->outfits.items[i].frames;
        sheet++;
    }
    project->sprite_palettes = plan->sets.items->palettes;
    return true;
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
    is_built = is_built && build_sprites(&builder) && common_tiles_build(&builder) && scenes_place(&builder);
    note_places(&builder, NULL);
    return is_built;
}
