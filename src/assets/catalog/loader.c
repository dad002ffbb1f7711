#include "assets/catalog/loader.h"

#include <errno.h>
#include <string.h>

#include "base/path.h"

enum { LIMIT_MEBIBYTES = 16 };

bool asset_read(AssetLoader *loader, AssetFlag flag, const char *name, AssetFile *file) {
    file->path = path_beside(loader->arena, loader->source_path, name);
    int failure = loader->reader.read(loader->reader.context, loader->arena, file->path, MEBIBYTES(LIMIT_MEBIBYTES),
                                      &file->content);
    if (!failure) return true;
    Diag *diag = diag_add_file(loader->diags, failure == ENOENT ? flag.not_found : flag.unreadable, file->path,
                               "cannot read the file given to %s: %s", flag.flag, strerror(failure));
    diag->is_access_failure = true;
    if (failure == EFBIG)
        diag_remedy(diag, "no asset is over %d MiB: check that this is the right file", LIMIT_MEBIBYTES);
    else
        diag_remedy(diag, "check the path: a relative one starts from the source file's folder");
    return false;
}

static bool looks_like_utf16(Bytes text) {
    if (text.size < 2) return false;
    return !memcmp(text.data, "\xFF\xFE", 2) || !memcmp(text.data, "\xFE\xFF", 2) || !text.data[0] != !text.data[1];
}

uint32_t asset_read_text(AssetLoader *loader, AssetFlag flag, const char *name) {
    AssetFile file;
    if (!asset_read(loader, flag, name, &file)) return 0;
    if (!looks_like_utf16(file.content)) return sources_add(loader->diags->sources, file.path, file.content);
    diag_remedy(diag_add_file(loader->diags, flag.unreadable, file.path, "the file given to %s is UTF-16, or not text",
                              flag.flag),
                "save it as UTF-8");
    return 0;
}
