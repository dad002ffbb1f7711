#include "assets/art/formats/other_formats.h"

#include <string.h>

#include "base/array.h"
#include "base/path.h"

enum { ANYWHERE = -1, SEARCHED_BYTES = 400 };

static const char AS_PNG[] = "export it as a PNG";
static const char FROM_TMX[] = "name the map that Tiled saves, a .tmx or .tmj file";
static const char FROM_LDTK[] = "tick 'Save Tiled files' in LDtk's project settings, and name a level's .tmx file";

static const struct {
    const char *extension, *signature; /* Either may be NULL. */
    int offset;                        /* Of the signature. */
    OtherFormat format;
} formats[] = {
    {NULL, "version https://git-lfs", 0, {"a Git LFS pointer", "fetch the file itself with 'git lfs pull'"}},
    {NULL, "\xFF\xD8\xFF", 0, {"a JPEG picture", "export the original as a PNG: JPEG blurs the colours"}},
    {NULL, "WEBP", 8, {"a WebP picture", AS_PNG}},
    {".psd", "8BPS", 0, {"a Photoshop document", AS_PNG}},
    {".xcf", "gimp xcf", 0, {"a GIMP document", "export it as a PNG, with File > Export As"}},
    {NULL, "ASEF", 0, {"a file of Adobe's colour swatches", "name a picture"}},
    {".kra", NULL, 0, {"a Krita document", AS_PNG}},
    {".ora", NULL, 0, {"an OpenRaster document", AS_PNG}},
    {".pdn", "PDN3", 0, {"a Paint.NET document", AS_PNG}},
    {".pcx", NULL, 0, {"a PCX picture", AS_PNG}},
    {".tga", NULL, 0, {"a TGA picture", AS_PNG}},
    {".tif", NULL, 0, {"a TIFF picture", AS_PNG}},
    {".tiff", NULL, 0, {"a TIFF picture", AS_PNG}},
    {".svg", NULL, 0, {"an SVG drawing", AS_PNG}},
    {".gal", "Gale", 0, {"a GraphicsGale document", "export it as a PNG or a GIF"}},
    {".pmp", NULL, 0, {"a Pro Motion project", "export it as a PNG or a GIF"}},
    {".pxo", NULL, 0, {"a Pixelorama project", "export it as a PNG or a GIF"}},
    {".piskel", NULL, 0, {"a Piskel project", "export it as a PNG or a GIF"}},
    {".pyxel", NULL, 0, {"a Pyxel Edit document", AS_PNG}},
    {".chr",
     NULL,
     0,
     {"a file of bare tiles with no colours", "draw it with 'nespas art render FILE -o tiles.png', and name that"}},
    {".ldtk", "\"LDtk", ANYWHERE, {"an LDtk project", FROM_LDTK}},
    {".ldtkl", NULL, 0, {"an LDtk level", FROM_LDTK}},
    {".ogmo", "\"ogmoVersion\"", ANYWHERE, {"a file of Ogmo Editor", "export the level as an image, and name that"}},
    {".oel", NULL, 0, {"a file of Ogmo Editor", "export the level as an image, and name that"}},
    {".fmp", "FMAP", 8, {"a Mappy map", "export the layer as a big picture, and name that BMP"}},
    {".mapfab", "MapFab", 0, {"a MapFab project", "redraw it in Tiled, or name a PNG of the level"}},
    {".csv", NULL, 0, {"a table of numbers with no tiles", FROM_TMX}},
    {".lua", NULL, 0, {"a Lua script", FROM_TMX}},
    {".js", NULL, 0, {"a JavaScript file", FROM_TMX}},
    {".world", NULL, 0, {"a Tiled world", "name each of its maps"}},
    {".tsx", NULL, 0, {"a Tiled tileset", "name a map that uses it, or its image"}},
    {".tsj", NULL, 0, {"a Tiled tileset", "name a map that uses it, or its image"}},
};

bool has_signature(Bytes content, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return content.size >= offset + length && !memcmp(content.data + offset, signature, length);
}

static bool is_signed(Bytes content, int offset, const char *signature) {
    if (offset != ANYWHERE) return has_signature(content, (size_t)offset, signature);
    for (size_t at = 0; at < SEARCHED_BYTES; at++)
        if (has_signature(content, at, signature)) return true;
    return false;
}

const OtherFormat *other_format(const char *path, Bytes content) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].signature && is_signed(content, formats[i].offset, formats[i].signature))
            return &formats[i].format;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].extension && path_has_extension(path, formats[i].extension)) return &formats[i].format;
    return NULL;
}
