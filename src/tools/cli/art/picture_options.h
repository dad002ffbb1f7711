/* What the art and colour commands share: reading pictures and palettes. */
#pragma once

#include "assets/art/formats/art_files.h"
#include "assets/color/master.h"
#include "tools/cli/command.h"

#define MASTER_OPTION                                                                                                  \
    { "master", 0, "PAL", "the RGB value of each NES colour: an emulator's .pal file" }

/* Each adds a diagnostic when it fails. Without --master, the palette is the 2C02's. */
bool read_master_option(const Invocation *invocation, MasterPalette *master);
bool open_art_files(const Invocation *invocation, ArtFiles *files);
bool read_png_file(const Invocation *invocation, const char *path, Picture *picture);
