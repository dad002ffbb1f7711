/* Finds the files that a program is made of. */
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/embedded.h"
#include "syntax/parse.h"

static const char library_prefix[] = "lib/";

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
        const char *path = string_format(syntax->arena, "%s%s", library_prefix, entry->name);
        *file = sources_add(syntax->diags->sources, path, entry->content);
        sources_file(syntax->diags->sources, *file)->is_library = true;
        return 0;
    }
    return ENOENT;
}

static int unchanged(int character) { return character; }

int syntax_read_beside(Syntax *syntax, uint32_t neighbour, const char *name, uint32_t *file) {
    const SourceFile *beside = sources_file(syntax->diags->sources, neighbour);
    const char *slash = strrchr(beside->path, '/');
    size_t folder_length = slash && name[0] != '/' ? (size_t)(slash + 1 - beside->path) : 0;
    int (*const spellings[])(int) = {unchanged, tolower, toupper};
    int error = ENOENT;
    for (size_t i = 0; i < COUNT_OF(spellings) && error == ENOENT; i++) {
        Text path = {.arena = syntax->arena};
        text_append(&path, beside->path, folder_length);
        for (const char *at = name; *at; at++)
            text_printf(&path, "%c", *at == '\\' ? '/' : spellings[i]((unsigned char)*at));
        error = beside->is_library ? syntax_read_library(syntax, text_string(&path) + strlen(library_prefix), file)
                                   : syntax_read(syntax, text_string(&path), file);
    }
    return error;
}
