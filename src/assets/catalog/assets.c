#include "assets/catalog/assets.h"

#include <string.h>
#include <strings.h>

#include "assets/catalog/loader.h"

/* Empty after a failure. */
static Bytes read_sized(AssetLoader *loader, AssetFlag flag, const char *name, size_t size, DiagKind wrong_size,
                        const char *remedy) {
    AssetFile file;
    if (!asset_read(loader, flag, name, &file)) return (Bytes){0};
    if (file.content.size == size) return file.content;
    diag_remedy(diag_add_file(loader->diags, wrong_size, file.path, "%s needs a file of %zu bytes, and this has %zu",
                              flag.flag, size, file.content.size),
                "%s", remedy);
    return (Bytes){0};
}

static Bytes read_nametable_part(AssetLoader *loader, const char *flag, const char *name, size_t size) {
    return read_sized(loader, (AssetFlag){flag, DIAG_NAMETABLE_NOT_FOUND, DIAG_NAMETABLE_UNREADABLE}, name, size,
                      DIAG_NAMETABLE_SIZE,
                      "export it raw: 960 tile numbers, then 64 attribute bytes, in one file or in two");
}

static void load_nametable(AssetLoader *loader, const AssetOptions *options) {
    const char *tiles_name = options->nametable_tiles, *attributes_name = options->nametable_attributes;
    if (options->nametable ? tiles_name || attributes_name : !tiles_name != !attributes_name) {
        Diag *diag = diag_add_file(loader->diags, DIAG_NAMETABLE_FLAGS, loader->source_path, "%s",
                                   options->nametable ? "the background is given both whole and in parts"
                                                      : "only one of the background's two parts is given");
        diag_remedy(diag, "pass --nametable alone, or both --nametable-tiles and --nametable-attributes");
    } else if (options->nametable) {
        loader->assets->nametable =
            read_nametable_part(loader, "--nametable", options->nametable, ASSETS_NAMETABLE_BYTES);
    } else if (tiles_name) {
        Bytes tiles = read_nametable_part(loader, "--nametable-tiles", tiles_name, ASSETS_TILE_BYTES);
        Bytes attributes =
            read_nametable_part(loader, "--nametable-attributes", attributes_name, ASSETS_ATTRIBUTE_BYTES);
        if (!tiles.size || !attributes.size) return;
        Text whole = {.arena = loader->arena};
        text_append(&whole, tiles.data, tiles.size);
        text_append(&whole, attributes.data, attributes.size);
        loader->assets->nametable = text_bytes(&whole);
    }
}

static void load_mirroring(AssetLoader *loader, const char *word) {
    loader->assets->is_mirroring_vertical = !strcasecmp(word, "vertical");
    if (loader->assets->is_mirroring_vertical || !strcasecmp(word, "horizontal")) return;
    diag_remedy(diag_add_file(loader->diags, DIAG_MIRRORING, loader->source_path, "'%s' is not a kind of mirroring",
                              string_printable(loader->arena, word, strlen(word))),
                "pass --mirroring vertical to scroll sideways, or --mirroring horizontal to scroll up and down");
}

bool assets_load(Assets *assets, const AssetOptions *options, const char *source_path, FileReader reader, Diags *diags,
                 Arena *arena) {
    *assets = (Assets){0};
    AssetLoader loader = {assets, source_path, reader, diags, arena};
    uint32_t errors_before = diags->error_count;
    if (options->mirroring) load_mirroring(&loader, options->mirroring);
    if (options->chr) {
        assets->chr = read_sized(&loader, (AssetFlag){"--chr", DIAG_CHR_NOT_FOUND, DIAG_CHR_UNREADABLE}, options->chr,
                                 ASSETS_CHR_BYTES, DIAG_CHR_SIZE,
                                 "export both pattern tables, 512 tiles of 16 bytes, padding with blank tiles");
    } else if (options->metasprites.count) {
        diag_remedy(diag_add_file(diags, DIAG_METASPRITE_CHR, source_path, "--metasprite is given without its tiles"),
                    "add --chr with the file that was exported beside it");
    }
    ARRAY_FOR (name, &options->metasprites) asset_load_metasprites(&loader, *name);
    if (options->collision_map) asset_load_collision_map(&loader, options->collision_map);
    load_nametable(&loader, options);
    return diags->error_count == errors_before;
}
