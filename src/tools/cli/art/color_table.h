/* A table of colours, as `color palette` and `color board` print and save it. */
#pragma once

#include "assets/color/rgb.h"
#include "tools/cli/command.h"

/* --output and --json. */
extern const Option color_table_options[];

/* Writes the file that --output names, if any, in the format of its extension. Returns an exit status. */
int color_table_write(Invocation *invocation, const char *name, const Rgb *colors, uint32_t count);
void color_table_print(const Rgb *colors, uint32_t count);
json_t *color_table_json(const Rgb *colors, uint32_t count, uint32_t distinct);
/* "#RRGGBB". */
json_t *color_json(Rgb rgb);
