/* What `art background` and `art sprites` share: the tiles and palettes that the user has settled, and the outputs. */
#pragma once

#include "tools/cli/art/picture_options.h"
#include "tools/host/file.h"

extern const Option art_import_options[];

typedef struct {
    const char *prefix;
    ArtFiles files;
    Palettes fixed;
    PatternTable tables[2];
} ArtImport;

/* Returns a status. */
int art_import_start(Invocation *invocation, ArtImport *import);
OutputFile art_output(const ArtImport *import, const char *extension, Bytes content);
/* Writes them all, unless one of them is the command's input. Returns a status. */
int art_write(Invocation *invocation, const OutputFile *outputs, size_t count);

/* Finished palettes, and how the picture's colours were read, for the plain and the JSON report. */
void art_print_colors(const Palettes *palettes, const Drawing *drawing);
void art_add_colors(json_t *report, const Palettes *palettes, const Drawing *drawing);
