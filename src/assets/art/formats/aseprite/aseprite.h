/* The files that Aseprite and LibreSprite save, .aseprite or .ase. Each frame is its visible layers, flattened. */
#pragma once

#include "assets/art/formats/film.h"

/* A failure adds a diagnostic. */
bool aseprite_decode(const PictureFile *file, Film *film);
