/* The JSON that Aseprite writes beside an exported sheet, as a hash or an array, trimmed or not, with its tags. */
#pragma once

#include "assets/art/sheet.h"

/* Leaves the anchor to the caller. */
bool aseprite_read_export(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet);
