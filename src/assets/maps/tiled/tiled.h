/* Maps of the editor Tiled, saved as XML or as JSON. */
#pragma once

#include "assets/maps/map.h"

/* `map` has only its path, and the names of the cells that are wanted. */
bool tiled_read(ArtFiles *files, Map *map);
