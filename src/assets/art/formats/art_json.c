#include "assets/art/formats/art_json.h"

enum { JSON_FILE_LIMIT_BYTES = 8 << 20 };

json_t *art_read_json(ArtFiles *files, const char *path) {
    Bytes content;
    if (!art_read(files, path, &content)) return NULL;
    if (content.size > JSON_FILE_LIMIT_BYTES) {
        art_refuse(files, path, "check that this is the file you meant",
                   "the file is larger than the limit of %d bytes", JSON_FILE_LIMIT_BYTES);
        return NULL;
    }
    uint32_t number = sources_add(files->diags->sources, path, content);
    const SourceFile *file = sources_file(files->diags->sources, number);
    json_error_t error;
    /* A repeated key would silently drop a frame. */
    json_t *root = json_loadb(file->chars, file->length, JSON_REJECT_DUPLICATES, &error);
    if (root) return root;
    uint32_t at = MIN(file->length, (uint32_t)MAX(error.position, 1) - 1);
    diag_remedy(
        diag_add(files->diags, DIAG_ART_FILE_FORMAT, (Span){number, at, at}, "this is not valid JSON: %s", error.text),
        json_error_code(&error) == json_error_duplicate_key ? "export the frames as an array"
                                                            : "correct it, or export it again; it must be UTF-8");
    return NULL;
}

bool art_json_integer(const json_t *object, const char *name, int least, int most, int *number) {
    const json_t *member = json_object_get(object, name);
    double value = json_number_value(member);
    if (!json_is_number(member) || value < least || value > most) return false;
    *number = (int)value;
    return *number == value;
}
