#include "assets/art/formats/art_json.h"

#include <string.h>

json_t *art_parse_json(const Sources *sources, uint32_t file, bool is_lenient, JsonFault *fault) {
    const SourceFile *text = sources_file(sources, file);
    json_error_t error;
    json_t *root = json_loadb(text->chars, text->length,
                              is_lenient ? JSON_DECODE_ANY | JSON_ALLOW_NUL : JSON_REJECT_DUPLICATES, &error);
    if (root) return root;
    uint32_t end = MIN((uint32_t)MAX(error.position, 0), text->length);
    *fault = (JsonFault){{file, end ? end - 1 : 0, end},
                         string_printable(sources->arena, error.text, strlen(error.text)),
                         json_error_code(&error)};
    return NULL;
}

bool art_json_has_key(Arena scratch, Bytes content, const char *key) {
    if (content.size > JSON_FILE_LIMIT_BYTES) return false;
    Sources sources = {.arena = &scratch};
    json_t *root = art_parse_json(&sources, sources_add(&sources, "", content), true, &(JsonFault){0});
    bool has_key = json_object_get(root, key);
    json_decref(root);
    return has_key;
}

json_t *art_read_json(ArtFiles *files, const char *path) {
    Bytes content;
    if (!art_read(files, path, &content)) return NULL;
    if (content.size > JSON_FILE_LIMIT_BYTES) {
        art_refuse(files, path, "check that this is the file you meant",
                   "the file is larger than the limit of %d bytes", JSON_FILE_LIMIT_BYTES);
        return NULL;
    }
    JsonFault fault;
    Sources *sources = files->diags->sources;
    json_t *root = art_parse_json(sources, sources_add(sources, path, content), false, &fault);
    if (root) return root;
    diag_remedy(diag_add(files->diags, DIAG_ART_FILE_FORMAT, fault.span, "this is not valid JSON: %s", fault.text),
                fault.code == json_error_duplicate_key ? "export the frames as an array"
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
