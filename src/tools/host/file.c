#include "tools/host/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "platform/files.h"
#include "platform/process.h"

static int read_listing(Arena *arena, const char *pattern, Bytes *content) {
    const char *folder = path_folder(arena, pattern);
    Strings names;
    int error = folder_list(arena, *folder ? folder : ".", &names);
    Text text = {.arena = arena};
    /* A name that starts with a dot is hidden, as are the copies that macOS leaves. */
    ARRAY_FOR (name, &names)
        if (**name != '.' && path_has_extension(*name, path_extension(pattern)))
            text_append(&text, *name, strlen(*name) + 1);
    *content = text_bytes(&text);
    return error;
}

static int read_from_disk(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)context;
    if (file_name_is_pattern(path_name(path))) return read_listing(arena, path, content);
    /* A pipe has no size, and a file may be growing, so the limit is checked while reading too. */
    FileFacts facts;
    if (platform_file_facts(path, &facts) || facts.kind != FILE_PLAIN) facts.size = 0;
    if (facts.size > limit_bytes) return EFBIG;
    FILE *stream = platform_open(path, false);
    if (!stream) return errno;
    size_t capacity = (size_t)facts.size + 1;
    Text text = {.arena = arena, .chars = ARENA_ARRAY(arena, char, capacity), .capacity = capacity};
    char chunk[1 << 16];
    for (size_t size; text.length <= limit_bytes && (size = fread(chunk, 1, sizeof chunk, stream));)
        text_append(&text, chunk, size);
    int error = ferror(stream) ? errno : text.length > limit_bytes ? EFBIG : 0;
    fclose(stream);
    *content = text_bytes(&text);
    return error;
}

FileReader file_reader(void) { return (FileReader){.read = read_from_disk}; }

bool file_read(Diags *diags, const char *path, size_t limit_bytes, Bytes *content) {
    int error = read_from_disk(NULL, diags->arena, path, limit_bytes, content);
    if (error == EFBIG) {
        Diag *diag =
            diag_add_file(diags, DIAG_FILE_ACCESS, path, "the file is larger than the limit of %zu bytes", limit_bytes);
        diag_remedy(diag, "check that this is the file you meant");
    } else if (error) {
        Diag *diag = diag_add_file(diags, DIAG_FILE_ACCESS, path, "cannot read the file: %s", strerror(error));
        diag_remedy(diag,
                    error == EISDIR ? "name a file inside that folder" : "check the path and the file's permissions");
        diag->is_access_failure = true;
    }
    return !error;
}

/* "" for a path that has none. */
static const char *parent_of(Arena *arena, const char *path) {
    return *path_name(path) ? path_trimmed(arena, path_folder(arena, path)) : "";
}

static void make_parent_folders(Arena *arena, const char *path) {
    const char *parent = parent_of(arena, path);
    if (!*parent || file_exists(parent)) return;
    make_parent_folders(arena, parent);
    platform_make_folder(parent);
}

static int write_stream(const char *path, Bytes content) {
    FILE *stream = platform_open(path, true);
    if (!stream) return errno;
    int error = content.size && fwrite(content.data, 1, content.size, stream) != content.size ? errno : 0;
    return fclose(stream) && !error ? errno : error;
}

/* Renaming over a device or a pipe, such as /dev/null, would replace it. */
static bool is_special(const char *path) {
    FileFacts facts;
    return !platform_file_facts(path, &facts) && facts.kind != FILE_PLAIN;
}

/* A file that is written beside its target, under a short name of its own. */
typedef struct {
    const OutputFile *file;
    const char *path, *target;
} Draft;

typedef struct {
    ARRAY(Draft) drafts;
    const char *failed_path;
    int error;
} Writing;

static Draft draft_for(Arena *arena, const OutputFile *file, size_t number) {
    /* Renaming over a symbolic link would cut it from its file. */
    char *resolved = ARENA_ARRAY(arena, char, PLATFORM_PATH_BYTES);
    const char *target = platform_follow_links(file->path, resolved) ? resolved : file->path;
    const char *name = string_format(arena, ".nespas-%lu-%zu.part", platform_process_number(), number);
    return (Draft){file, path_beside(arena, target, name), target};
}

static void note_result(Writing *writing, const OutputFile *file, int error) {
    writing->error = error;
    writing->failed_path = file->path;
}

static void write_and_rename(void *context) {
    Writing *writing = context;
    ARRAY_FOR (draft, &writing->drafts)
        if (!writing->error) note_result(writing, draft->file, write_stream(draft->path, draft->file->content));
    ARRAY_FOR (draft, &writing->drafts) {
        if (!writing->error) note_result(writing, draft->file, platform_replace(draft->target, draft->path));
        if (writing->error) platform_remove(draft->path);
    }
}

static bool refuse(Diags *diags, const char *path, const char *message, const char *remedy) {
    Diag *diag = diag_add_file(diags, DIAG_FILE_ACCESS, path, "%s", message);
    diag_remedy(diag, "%s", remedy);
    diag->is_access_failure = true;
    return false;
}

static bool refuse_writing(Diags *diags, const char *path, int error) {
    return refuse(diags, path, string_format(diags->arena, "cannot write the file: %s", strerror(error)),
                  error == EISDIR ? "name a file inside that folder"
                                  : "check that its folder can be written and that the disk has room");
}

static bool have_own_names(Diags *diags, const OutputFile *files, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t other = 0; other < i; other++)
            if (!strcmp(files[i].path, files[other].path) && !is_special(files[i].path))
                return refuse(diags, files[i].path, "two outputs have this name", "give each a name of its own");
    return true;
}

bool files_write(Diags *diags, const OutputFile *files, size_t count) {
    if (!have_own_names(diags, files, count)) return false;
    Writing writing = {0};
    /* A pipe can keep us waiting, so it is written while an interrupt still works. */
    for (size_t i = 0; i < count && !writing.error; i++) {
        make_parent_folders(diags->arena, files[i].path);
        if (is_special(files[i].path))
            note_result(&writing, &files[i], write_stream(files[i].path, files[i].content));
        else
            ARRAY_PUSH(diags->arena, &writing.drafts, draft_for(diags->arena, &files[i], i));
    }
    platform_without_interrupts(write_and_rename, &writing);
    return !writing.error || refuse_writing(diags, writing.failed_path, writing.error);
}

bool file_write(Diags *diags, const char *path, Bytes content) {
    return files_write(diags, &(OutputFile){path, content}, 1);
}

bool file_can_be_written(Diags *diags, const char *path) {
    FileFacts facts;
    /* A link is written through, so its own folder tells nothing. */
    if (!platform_file_facts(path, &facts) && (facts.is_link || facts.kind != FILE_PLAIN))
        return facts.kind != FILE_FOLDER || refuse_writing(diags, path, EISDIR);
    const char *folder = parent_of(diags->arena, path);
    while (*folder && platform_file_facts(folder, &facts) == ENOENT) folder = parent_of(diags->arena, folder);
    int error = platform_check_folder(*folder ? path_join(diags->arena, folder, "") : ".");
    return !error || refuse_writing(diags, path, error);
}

bool file_exists(const char *path) { return !platform_file_facts(path, &(FileFacts){0}); }

uint64_t file_stamp(const char *path) {
    FileFacts facts;
    if (platform_file_facts(path, &facts)) return 0;
    uint64_t hash = 0, parts[] = {facts.number, facts.size, facts.modified};
    for (size_t i = 0; i < COUNT_OF(parts); i++) hash = (hash ^ parts[i]) * UINT64_C(0x100000001B3) + 1;
    return hash;
}

typedef struct {
    Arena *arena;
    Strings *names;
} Listing;

static void add_name(void *context, const char *name) {
    Listing *listing = context;
    ARRAY_PUSH(listing->arena, listing->names, string_format(listing->arena, "%s", name));
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

int folder_list(Arena *arena, const char *folder, Strings *names) {
    *names = (Strings){0};
    int error = platform_list(folder, add_name, &(Listing){arena, names});
    if (names->count) sort_stably(names->items, names->count, sizeof *names->items, compare_names);
    return error;
}

static bool paths_are_one_file(const char *first, const char *second) {
    FileFacts a, b;
    return !platform_file_facts(first, &a) && !platform_file_facts(second, &b) && a.volume == b.volume &&
           a.number == b.number;
}

bool file_is_spared(Diags *diags, const char *input, const char *output) {
    return !paths_are_one_file(input, output) || is_special(input) ||
           refuse(diags, output, "writing this would replace one of the command's inputs",
                  "give the output another name");
}
