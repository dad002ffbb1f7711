/* The files of NES Screen Tool and NEXXT: a session (.nss), a nametable (.nam), a packed one (.rle) and a map (.map).
 */
#pragma once

#include "assets/art/sheet.h"

bool screen_tool_owns(const char *path);
bool screen_tool_read_background(ArtFiles *files, const char *path, Drawing *drawing);
/* A session's metasprites, up to the last that is not empty. Each of NEXXT's names is an animation of one frame. */
bool screen_tool_read_sprites(ArtFiles *files, const char *path, Sheet *sheet);
/* A .map file: the tile numbers, the attributes, then the width and the height in tiles. */
Bytes screen_tool_map(Arena *arena, const TileMap *map);
