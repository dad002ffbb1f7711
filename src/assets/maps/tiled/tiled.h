/* Maps of the editor Tiled, saved as XML or as JSON. */
#pragma once

#include "assets/maps/map.h"

/* `map` has only its path. */
bool tiled_read(ArtFiles *files, Map *map);
