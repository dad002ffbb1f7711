/* Windows bitmaps, which NES Screen Tool and NEXXT export. */
#pragma once

#include "assets/art/formats/film.h"

/* A failure adds a diagnostic. */
bool bmp_decode(const PictureFile *file, Film *film);
