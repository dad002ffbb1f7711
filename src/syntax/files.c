/* Finds the files that a program is made of. */
#include <ctype.h>
#include <errno.h>
#include <strings.h>

#include "base/embedded.h"
#include "base/path.h"
#include "syntax/parse.h"

int syntax_read(Syntax *syntax, const char *path, uint32_t *file) {
    Bytes content;
    int error = syntax->reader.read(syntax->reader.context, syntax->arena, path, SOURCE_SIZE_LIMIT - syntax->bytes_read,
                                    &content);
    if (error) return error;
    syntax->bytes_read += content.size;
    *file = sources_add(syntax->diags->sources, path, content);
    return 0;
}

int syntax_read_library(Syntax *syntax, const char *name, uint32_t *file) {
    for (const EmbeddedFile *entry = library_files; entry->name; entry++) {
        if (strcasecmp(entry->name, name) != 0) continue;
        const char *path = string_format(syntax->arena, "lib/%s", entry->name);
        *file = sources_add(syntax->diags->sources, path, entry->content);
        sources_file(syntax->diags->sources, *file)->is_library = true;
        return 0;
    }
    return ENOENT;
}

static int unchanged(int character) { return character; }

int syntax_read_beside(Syntax *syntax, uint32_t neighbour, const char *name, uint32_t *file) {
    const SourceFile *beside = sources_file(syntax->diags->sources, neighbour);
    int (*const spellings[])(int) = {unchanged, tolower, toupper};
    int error = ENOENT;
    for (size_t i = 0; i < COUNT_OF(spellings) && error == ENOENT; i++) {
        char *spelt = (char *)string_format(syntax->arena, "%s", name);
        for (char *at = spelt; *at; at++) *at = (char)(*at == '\\' ? '/' : spellings[i]((unsigned char)*at));
        error = beside->is_library ? syntax_read_library(syntax, spelt, file)
                                   : syntax_read(syntax, path_beside(syntax->arena, beside->path, spelt), file);
    }
    return error;
}
