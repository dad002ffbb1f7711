// The metasprite and collision files of NES Pascal 0.5.
// Seed: tests/compat/assets/*.json tests/compat/assets/tiles.chr
// Seed: tests/compat/assets/*.cmap
#include <string.h>

#include "assets/catalog/assets.h"
#include "fuzz.h"

void fuzz_one(const Fuzz *fuzz) {
    AssetOptions options = {0};
    if (strstr(fuzz->path, ".json")) {
        options.chr = "tiles.chr";
        ARRAY_PUSH(fuzz->arena, &options.metasprites, fuzz->path);
    } else {
        options.collision_map = fuzz->path;
    }
    Assets assets;
    bool is_loaded = assets_load(&assets, &options, "game.nsp", fuzz->reader, fuzz->diags, fuzz->arena);
    assert(is_loaded == !fuzz->diags->error_count);
}
