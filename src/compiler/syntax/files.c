/* Finds the files that a program is made of. */
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/embedded.h"
#include "base/path.h"
#include "compiler/syntax/parse.h"

int syntax_read(Syntax *syntax, const char *path, uint32_t *file) {
    Bytes content;
    int error = syntax->reader.read(syntax->reader.context, syntax->arena, path, SOURCE_SIZE_LIMIT - syntax->bytes_read,
                                    &content);
    if (error) return error;
    syntax->bytes_read += content.size;
    *file = sources_add(syntax->diags->sources, path, content);
    return 0;
}

static int add_library_file(Syntax *syntax, const EmbeddedFile *entry, uint32_t *file) {
    if (!entry->name) return ENOENT;
    *file = sources_add(syntax->diags->sources, string_format(syntax->arena, "lib/%s", entry->name), entry->content);
    sources_file(syntax->diags->sources, *file)->is_library = true;
    return 0;
}

int syntax_read_library(Syntax *syntax, const char *folder, const char *name, uint32_t *file) {
    const EmbeddedFile *entry = library_files;
    while (entry->name &&
           (strncmp(entry->name, folder, strlen(folder)) != 0 || strcasecmp(path_name(entry->name), name) != 0))
        entry++;
    return add_library_file(syntax, entry, file);
}

static int read_library_path(Syntax *syntax, const char *path, uint32_t *file) {
    const EmbeddedFile *entry = library_files;
    while (entry->name && strcmp(entry->name, path + strlen("lib/")) != 0) entry++;
    return add_library_file(syntax, entry, file);
}

static int unchanged(int character) { return character; }

int syntax_read_beside(Syntax *syntax, uint32_t neighbour, const char *name, uint32_t *file) {
    const SourceFile *beside = sources_file(syntax->diags->sources, neighbour);
    int (*const spellings[])(int) = {unchanged, tolower, toupper};
    int error = ENOENT;
    for (size_t i = 0; i < COUNT_OF(spellings) && error == ENOENT; i++) {
        char *spelt = (char *)string_format(syntax->arena, "%s", name);
        for (char *at = spelt; *at; at++) *at = (char)spellings[i]((unsigned char)*at);
        const char *path = path_beside(syntax->arena, beside->path, spelt);
        error = beside->is_library ? read_library_path(syntax, path, file) : syntax_read(syntax, path, file);
    }
    return error;
}
