/* The JSON files of all assets: read with jansson, with a fault placed at its line. */
#pragma once

#include <jansson.h>

#include "assets/art/formats/art_files.h"

enum { JSON_FILE_LIMIT_BYTES = 8 << 20 };

typedef struct {
    Span span;
    const char *text;
    enum json_error_code code;
} JsonFault;

/* The caller releases the value. NULL after a fault. NES Pascal 0.5 let a later key replace an earlier one, and let
 * strings hold NUL; `is_lenient` does too. */
json_t *art_parse_json(const Sources *sources, uint32_t file, bool is_lenient, JsonFault *fault);
/* Reads the file too, and turns a fault into a diagnostic. */
json_t *art_read_json(ArtFiles *files, const char *path);
/* Whether the content is an object that has this key. */
bool art_json_has_key(Arena scratch, Bytes content, const char *key);
/* A member that is a whole number in a range. */
bool art_json_integer(const json_t *object, const char *name, int least, int most, int *number);
