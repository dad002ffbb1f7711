#include "tools/cli/lsp_host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "platform/files.h"
#include "tools/cli/build/build_options.h"
#include "tools/host/file.h"

/* A pipe or a device could wait for ever, or be the editor's own messages. */
static int read_plain_file(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)context;
    FileFacts facts = {.kind = FILE_PLAIN};
    int error = file_name_is_pattern(path_name(path)) ? 0 : platform_file_facts(path, &facts);
    if (error) return error;
    if (facts.kind != FILE_PLAIN) return facts.kind == FILE_FOLDER ? EISDIR : ENOTSUP;
    FileReader disk = file_reader();
    return disk.read(disk.context, arena, path, limit_bytes, content);
}

static uint64_t stamp(void *context, const char *path) {
    (void)context;
    return file_stamp(path);
}

static FileNames list(void *context, Arena *arena, const char *folder) {
    (void)context;
    FileNames names;
    folder_list(arena, folder, &names);
    return names;
}

static unsigned gap_size(const char *chars) { return *chars == '\r' || *chars == '\n' ? 1 : blank_size(chars); }

/* Quotes, at the start or after '=', keep spaces in a word. */
static char *take_word(Arena *arena, const char **at) {
    Text word = {.arena = arena};
    for (char quote = 0; **at && (quote || !gap_size(*at)); ++*at) {
        if (quote && **at == quote)
            quote = 0;
        else if (!quote && (**at == '"' || **at == '\'') && strchr(*at + 1, **at) && (!word.length || (*at)[-1] == '='))
            quote = **at;
        else
            text_append(&word, *at, 1);
    }
    return (char *)text_string(&word);
}

static bool read_flags(void *context, Arena *arena, const char *words, CompileOptions *options) {
    (void)context;
    ARRAY(char *) arguments = {0};
    ARRAY_PUSH(arena, &arguments, "flags");
    while (*words) {
        if (gap_size(words))
            words += gap_size(words);
        else
            ARRAY_PUSH(arena, &arguments, take_word(arena, &words));
    }
    Invocation invocation = {.command = &build_command, .arena = arena};
    return command_parse(&invocation, (int)arguments.count, arguments.items) == STATUS_DONE &&
           build_options_read(&invocation, "", options);
}

static bool unpack_library(void *context, Arena scratch) {
    const LspHost *host = context;
    Diags diags = {.arena = &scratch};
    for (const EmbeddedFile *file = library_files; file->name; file++) {
        const char *path = path_join(&scratch, host->library_folder, file->name);
        if (file_exists(path)) continue;
        if (!file_write(&diags, path, file->content)) return false;
        platform_make_read_only(path);
    }
    return true;
}

/* It is named after the library's content, so that two versions of this program never share one. */
static const char *library_folder(Arena *arena) {
    uint32_t hash = 0;
    for (const EmbeddedFile *file = library_files; file->name; file++)
        for (size_t i = 0; i < file->content.size; i++) hash = hash * 31 + file->content.data[i];
    char cache[PLATFORM_PATH_BYTES];
    return path_normal(arena, string_format(arena, "%s/nespas/lib-%08" PRIx32,
                                            platform_cache_folder(cache) ? cache : "/nonexistent", hash));
}

static void send(void *context, Bytes message) {
    (void)context;
    fwrite(message.data, 1, message.size, stdout);
    fflush(stdout);
}

const LspHost *lsp_host_create(Arena *arena) {
    LspHost *host = ARENA_NEW(arena, LspHost);
    *host = (LspHost){{read_plain_file, host}, stamp, list, read_flags, unpack_library, library_folder(arena), send};
    return host;
}
