/* What the readers of each asset format share. Private to this folder. */
#pragma once

#include "assets/catalog/assets.h"

typedef struct {
    Assets *assets;
    const char *source_path;
    FileReader reader;
    Diags *diags;
    Arena *arena;
} AssetLoader;

typedef struct {
    const char *flag;
    DiagKind not_found, unreadable;
} AssetFlag;

typedef struct {
    const char *path; /* As opened. */
    Bytes content;
} AssetFile;

/* `name` is relative to the source. Reports a failure itself. */
bool asset_read(AssetLoader *loader, AssetFlag flag, const char *name, AssetFile *file);
/* The same for a text file, which joins the sources. Returns its number, or 0. */
uint32_t asset_read_text(AssetLoader *loader, AssetFlag flag, const char *name);

void asset_load_collision_map(AssetLoader *loader, const char *name);
void asset_load_metasprites(AssetLoader *loader, const char *name);
