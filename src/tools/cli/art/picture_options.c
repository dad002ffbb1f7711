#include "tools/cli/art/picture_options.h"

#include "tools/host/file.h"

bool read_master_option(const Invocation *invocation, MasterPalette *master) {
    const char *path = option_value(invocation, "master", NULL);
    Bytes content;
    *master = master_palette(PPU_2C02);
    return !path || (file_read(invocation->diags, path, MASTER_FILE_LIMIT_BYTES, &content) &&
                     master_palette_parse(invocation->diags, path, content, master));
}

bool read_png_file(const Invocation *invocation, const char *path, Picture *picture) {
    PictureFile file = {.arena = invocation->arena, .diags = invocation->diags, .path = path};
    Film film;
    if (!file_read(file.diags, path, PICTURE_FILE_LIMIT_BYTES, &file.content) || !film_decode(&file, &film))
        return false;
    *picture = film.picture;
    return true;
}

bool open_art_files(const Invocation *invocation, ArtFiles *files) {
    MasterPalette master;
    if (!read_master_option(invocation, &master)) return false;
    *files = art_files(invocation->arena, invocation->diags, file_reader(),
                       option_given(invocation, "master") ? &master : NULL);
    files->sources.chr_path = option_value(invocation, "chr", NULL);
    files->sources.palette_path = option_value(invocation, "pal", NULL);
    return true;
}
