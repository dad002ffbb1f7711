/* JSON files of art: read with jansson, with a fault reported at its line. */
#pragma once

#include <jansson.h>

#include "assets/art/formats/art_files.h"

/* The caller releases the value. NULL after a diagnostic. */
json_t *art_read_json(ArtFiles *files, const char *path);
/* A member that is a whole number in a range. */
bool art_json_integer(const json_t *object, const char *name, int least, int most, int *number);
