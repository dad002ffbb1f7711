/* GIF pictures and animations. */
#pragma once

#include "assets/art/formats/film.h"

/* A failure adds a diagnostic. */
bool gif_decode(const PictureFile *file, Film *film);
