#include "assets/catalog/catalog.h"

#include <string.h>

#include "assets/art/formats/art_json.h"
#include "assets/catalog/loader.h"
#include "base/path.h"

Catalog *catalog_create(Arena *arena, Diags *diags, FileReader reader) {
    Catalog *catalog = ARENA_NEW(arena, Catalog);
    *catalog = (Catalog){.files = {.arena = arena, .diags = diags, .reader = reader}, .totals[ART_FONT] = 1};
    return catalog;
}

/* Matching colours takes some preparing, which a program with no art is spared. */
ArtFiles *catalog_files(Catalog *catalog) {
    ArtFiles *files = &catalog->files;
    if (!files->matcher.decided.arena) *files = art_files(files->arena, files->diags, files->reader, NULL);
    return files;
}

/* `is_wide` and `too_many` are for a kind that can become a word. Otherwise the second is NULL. */
static bool is_within_limit(Catalog *catalog, uint32_t total, const char *what, Span span, bool is_wide,
                            bool *too_many) {
    int limit = is_wide ? CATALOG_MOST_FRAMES : CATALOG_MOST_OF_A_KIND;
    if (total <= (uint32_t)limit) return true;
    if (too_many) *too_many = !is_wide;
    diag_remedy(diag_add(catalog->files.diags, DIAG_TOO_MANY_ASSETS, span,
                         "with this the program has %u %s, and the limit is %d", total, what, limit),
                "use fewer; an empty place on a sheet counts too");
    return false;
}

static void add_step(Arena *arena, Clip *clip, uint32_t frame, uint32_t ticks) {
    for (; ticks && clip->steps.count <= CATALOG_MOST_STEPS; ticks -= ARRAY_LAST(&clip->steps).ticks)
        ARRAY_PUSH(arena, &clip->steps, (ClipStep){(uint16_t)frame, (uint8_t)MIN(ticks, (uint32_t)UINT8_MAX)});
}

static bool add_clip(Catalog *catalog, Clip clip, Span span) {
    if (clip.steps.count > CATALOG_MOST_STEPS) {
        diag_remedy(diag_add(catalog->files.diags, DIAG_TOO_MANY_ASSETS, span,
                             "the animation '%s' has over %d steps, counting its repeats",
                             clip.name.title ? clip.name.title : "nes.animation", CATALOG_MOST_STEPS),
                    "shorten it, or let it repeat for ever");
        return false;
    }
    ARRAY_PUSH(catalog->files.arena, &catalog->clips, clip);
    return is_within_limit(catalog, catalog->clips.count, "animations", span, catalog->wide.clips,
                           &catalog->too_many.clips);
}

static bool play_alike(const Clip *a, const Clip *b) {
    bool are_alike = a->loops == b->loops && a->steps.count == b->steps.count;
    for (uint32_t i = 0; i < a->steps.count && are_alike; i++)
        are_alike =
            a->steps.items[i].frame == b->steps.items[i].frame && a->steps.items[i].ticks == b->steps.items[i].ticks;
    return are_alike;
}

int catalog_add_clip(Catalog *catalog, uint16_t first, uint16_t last, uint8_t ticks, bool loops, Span span) {
    Clip clip = {.loops = loops};
    for (int frame = first; !clip.steps.count || ARRAY_LAST(&clip.steps).frame != last; frame += first < last ? 1 : -1)
        ARRAY_PUSH(catalog->files.arena, &clip.steps, (ClipStep){(uint16_t)frame, ticks});
    ARRAY_FOR (twin, &catalog->clips)
        if (play_alike(twin, &clip)) return (int)(twin - catalog->clips.items);
    return add_clip(catalog, clip, span) ? (int)catalog->clips.count - 1 : -1;
}

static bool add_tags(Catalog *catalog, const CatalogEntry *entry) {
    Arena *arena = catalog->files.arena;
    const Sheet *sheet = &entry->art.sheet;
    ARRAY_FOR (tag, &sheet->animations) {
        Clip clip = {.name = art_name(arena, tag->name), .entry = catalog->entries.count, .loops = !tag->rounds};
        for (uint32_t round = 0; round < MAX(tag->rounds, 1U) && clip.steps.count <= CATALOG_MOST_STEPS; round++)
            ARRAY_FOR (frame, &tag->frames)
                add_step(arena, &clip, entry->first + *frame, MAX(sheet->frames.items[*frame].ticks, 1U));
        if (clip.steps.count && !add_clip(catalog, clip, entry->art.span)) return false;
    }
    return true;
}

static bool read_metasprite_file(Catalog *catalog, CatalogEntry *entry) {
    ArtFiles *files = &catalog->files;
    Assets read = {0};
    uint32_t errors_before = files->diags->error_count;
    asset_load_metasprites(&(AssetLoader){&read, "", files->reader, files->diags, files->arena}, entry->art.path);
    if (files->diags->error_count != errors_before) return false;
    Metasprite *frames = ARENA_ARRAY(files->arena, Metasprite, read.frames.count);
    Sheet *sheet = &entry->art.sheet;
    ARRAY_FOR (frame, &read.frames) {
        for (const MetaspritePart *part = frame->parts; part != frame->parts + frame->part_count; part++)
            ARRAY_PUSH(files->arena, &frames[sheet->frames.count].sprites,
                       (Sprite){part->x, part->y, part->tile, part->attributes});
        ARRAY_PUSH(files->arena, &sheet->frames, (SheetFrame){.ticks = frame->duration_frames});
    }
    ARRAY_FOR (animation, &read.animations) {
        Animation tag = {.name = animation->name, .rounds = !animation->loops};
        for (uint32_t frame = animation->first_frame; frame <= animation->last_frame; frame++)
            ARRAY_PUSH(files->arena, &tag.frames, frame);
        ARRAY_PUSH(files->arena, &sheet->animations, tag);
    }
    entry->art.frames = frames;
    return entry->has_given_tiles = true;
}

static bool read_sprites(Catalog *catalog, CatalogEntry *entry) {
    ArtAsset *art = &entry->art;
    Bytes content = {0};
    if (path_has_extension(art->path, ".json") && !art_read(&catalog->files, art->path, &content)) return false;
    SheetFormat format = {.frame_width = art->width, .frame_height = art->height};
    /* Aseprite's JSON has no "format" at its top. */
    bool is_read = content.size && art_json_has_key(*catalog->files.arena, content, "format")
                       ? read_metasprite_file(catalog, entry)
                       : sheet_read(&catalog->files, art->path, format, &art->sheet);
    entry->count = art->sheet.frames.count;
    if (is_read) drawing_warn_of_merging(catalog->files.diags, &art->sheet.drawing);
    return is_read;
}

static bool read_background(Catalog *catalog, CatalogEntry *entry) {
    ArtAsset *art = &entry->art;
    Drawing *drawing = ARENA_NEW(catalog->files.arena, Drawing);
    uint32_t frame_height = 0;
    if (art->kind == ART_IMAGES ? !art_read_images(&catalog->files, art->path, drawing, &frame_height)
                                : !art_read_background(&catalog->files, art->path, true, drawing))
        return false;
    drawing_warn_of_merging(catalog->files.diags, drawing);
    art->drawing = drawing;
    if (art->kind != ART_IMAGES) return true;
    art->frame_height = frame_height;
    ArtAsset sized = *art;
    if (!art_size_images(&catalog->files, &sized)) return false;
    entry->count = drawing->width / sized.width * (drawing->height / sized.height);
    if (sized.width <= SCREEN_COLUMNS * TILE_SIDE && sized.height <= SCREEN_ROWS * TILE_SIDE) return true;
    diag_remedy(diag_add_file(catalog->files.diags, DIAG_PICTURE_SIZE, art->path,
                              "an image of %ux%u is larger than the screen", sized.width, sized.height),
                "give the size of one image, at most 256x240");
    return false;
}

static bool read_file(Catalog *catalog, CatalogEntry *entry) {
    ArtAsset *art = &entry->art;
    catalog_files(catalog)->sources = art->sources;
    return art->kind == ART_SPRITES ? read_sprites(catalog, entry)
           : art->kind == ART_FONT  ? font_read(&catalog->files, art->path, art->characters, &art->font)
                                    : read_background(catalog, entry);
}

static bool read_alone(Arena *arena, Diags *diags, FileReader reader, void *value) {
    CatalogEntry *entry = value;
    entry->art.path = string_format(arena, "%s", entry->art.path);
    return read_file(catalog_create(arena, diags, reader), entry);
}

/* A file that is read alone may get other colours than among the rest, which no check minds. */
static bool read_through_cache(Catalog *catalog, CatalogEntry *entry) {
    ArtFiles *files = &catalog->files;
    CatalogEntry wanted = *entry;
    const ArtAsset *art = &wanted.art;
    const char *key =
        string_format(files->arena, "art %d %ux%u %s\n%s\n%s", art->kind, art->width, art->height, art->path,
                      tile_sources_text(files->arena, art->sources), art->characters ? art->characters : "");
    bool is_read = import_cached(catalog->imports, files->arena, files->diags, files->reader,
                                 (Import){key, art->span, read_alone, entry, sizeof *entry});
    entry->first = wanted.first;
    entry->art.span = art->span;
    entry->art.sources = art->sources;
    entry->art.characters = art->characters;
    entry->art.is_streamed = art->is_streamed;
    return is_read;
}

static bool read_entry(Catalog *catalog, CatalogEntry *entry) {
    Diags *diags = catalog->files.diags;
    uint32_t known_count = diags->list.count;
    ArtAsset *art = &entry->art;
    bool is_read = (catalog->imports ? read_through_cache : read_file)(catalog, entry) && add_tags(catalog, entry);
    for (uint32_t i = known_count; i < diags->list.count; i++)
        if (diags->list.items[i]->span.file != art->span.file)
            diag_note(diags->list.items[i], art->span, "the program names it here");
    return is_read;
}

const CatalogEntry *catalog_find(const Catalog *catalog, ArtAsset wanted) {
    ARRAY_FOR (twin, &catalog->entries) {
        const ArtAsset *art = &twin->art;
        Arena scratch = *catalog->files.arena;
        if (art->kind == wanted.kind && art->width == wanted.width && art->height == wanted.height &&
            art->is_streamed == wanted.is_streamed && !strcmp(art->path, wanted.path) &&
            !strcmp(art->characters ? art->characters : "", wanted.characters ? wanted.characters : "") &&
            !strcmp(tile_sources_text(&scratch, art->sources), tile_sources_text(&scratch, wanted.sources)))
            return twin;
    }
    return NULL;
}

const CatalogEntry *catalog_add(Catalog *catalog, ArtAsset wanted) {
    static const char *const plurals[] = {[ART_SCREEN] = "screens",
                                          [ART_MAP] = "maps",
                                          [ART_IMAGES] = "images",
                                          [ART_SPRITES] = "frames",
                                          [ART_FONT] = "fonts"};
    bool is_sheet = wanted.kind == ART_SPRITES;
    /* Each streamed sheet shows one frame, so two figures need the file twice. */
    const CatalogEntry *twin = is_sheet && wanted.is_streamed ? NULL : catalog_find(catalog, wanted);
    if (twin) return twin;
    CatalogEntry entry = {.art = wanted, .first = catalog->totals[wanted.kind], .count = 1};
    if ((!wanted.drawing && !read_entry(catalog, &entry)) ||
        !is_within_limit(catalog, entry.first + entry.count, plurals[wanted.kind], wanted.span,
                         is_sheet && catalog->wide.frames, is_sheet ? &catalog->too_many.frames : NULL))
        return NULL;
    catalog->totals[wanted.kind] += entry.count;
    ARRAY_PUSH(catalog->files.arena, &catalog->entries, entry);
    return &ARRAY_LAST(&catalog->entries);
}
