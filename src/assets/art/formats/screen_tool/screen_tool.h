/* The files of NES Screen Tool and NEXXT: a session (.nss), a nametable (.nam, or packed .rle), a map (.map, or packed
 * .mrle) and a bank of metasprites (.msb). All but a session hold only tile numbers. */
#pragma once

#include "assets/art/sheet.h"

/* By the extension: whether it may hold a background, and metasprites. */
bool screen_tool_owns(const char *path);
bool screen_tool_has_sprites(const char *path);

/* Each adds a diagnostic when it fails. */
bool screen_tool_read_background(ArtFiles *files, const char *path, Drawing *drawing);
/* The metasprites up to the last that is not empty. Each of NEXXT's names is an animation of one frame. */
bool screen_tool_read_sprites(ArtFiles *files, const char *path, Sheet *sheet);
/* A .map file: the tile numbers, the attributes, then the width and the height in tiles. */
Bytes screen_tool_map(Arena *arena, const TileMap *map);
