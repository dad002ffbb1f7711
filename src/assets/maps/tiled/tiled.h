/* Maps of the editor Tiled, in its TMX format. */
#pragma once

#include "assets/maps/map.h"

/* `map` has only its path. */
bool tiled_read(ArtFiles *files, Map *map);
