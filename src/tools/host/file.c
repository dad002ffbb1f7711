#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath */
#include "tools/host/file.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

static int read_from_disk(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)context;
    FILE *stream = fopen(path, "rb");
    if (!stream) return errno;
    Text text = {.arena = arena};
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

static void make_parent_folders(Arena *arena, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (slash != path) mkdir(string_format(arena, "%.*s", (int)(slash - path), path), 0777);
}

static int write_stream(const char *path, Bytes content) {
    FILE *stream = fopen(path, "wb");
    if (!stream) return errno;
    int error = content.size && fwrite(content.data, 1, content.size, stream) != content.size ? errno : 0;
    return fclose(stream) && !error ? errno : error;
}

/* Renaming over a device or a pipe, such as /dev/null, would replace it. */
static bool is_special(const char *path) {
    struct stat status;
    return !stat(path, &status) && !S_ISREG(status.st_mode);
}

/* A file that is written beside its target, under a short name of its own. */
typedef struct {
    const char *path, *target;
} Draft;

static Draft draft_for(Arena *arena, const char *path, size_t number) {
    /* Renaming over a symbolic link would cut it from its file. */
    const char *resolved = realpath(path, ARENA_ARRAY(arena, char, PATH_MAX)), *target = resolved ? resolved : path;
    return (Draft){string_format(arena, "%s.nespas-%ld-%zu.part", path_folder(arena, target), (long)getpid(), number),
                   target};
}

static int write_draft(Draft draft, Bytes content) {
    int error = write_stream(draft.path, content);
    struct stat old;
    if (!error && !stat(draft.target, &old)) chmod(draft.path, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return error;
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

static sigset_t block_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) sigaddset(&interrupts, numbers[i]);
    sigprocmask(SIG_BLOCK, &interrupts, &before);
    return before;
}

bool files_write(Diags *diags, const OutputFile *files, size_t count) {
    if (!have_own_names(diags, files, count)) return false;
    Draft *drafts = ARENA_ARRAY(diags->arena, Draft, count);
    const char *failed_path = NULL;
    int error = 0;
    /* A pipe can keep us waiting, so it is written while an interrupt still works. */
    for (size_t i = 0; i < count && !error; i++) {
        make_parent_folders(diags->arena, failed_path = files[i].path);
        if (is_special(files[i].path))
            error = write_stream(files[i].path, files[i].content);
        else
            drafts[i] = draft_for(diags->arena, files[i].path, i);
    }
    sigset_t before = block_interrupts();
    for (size_t i = 0; i < count && !error; i++)
        if (drafts[i].path && (error = write_draft(drafts[i], files[i].content))) failed_path = files[i].path;
    for (size_t i = 0; i < count; i++) {
        if (!drafts[i].path) continue;
        if (!error && rename(drafts[i].path, drafts[i].target)) {
            error = errno;
            failed_path = files[i].path;
        }
        if (error) remove(drafts[i].path);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return !error || refuse_writing(diags, failed_path, error);
}

bool file_write(Diags *diags, const char *path, Bytes content) {
    return files_write(diags, &(OutputFile){path, content}, 1);
}

bool file_can_be_written(Diags *diags, const char *path) {
    const char *folder = path_folder(diags->arena, path);
    while (*folder && access(folder, F_OK) && errno == ENOENT)
        folder = path_folder(diags->arena, string_format(diags->arena, "%.*s", (int)strlen(folder) - 1, folder));
    /* A link is written through, so its own folder tells nothing. */
    struct stat status;
    if (!lstat(path, &status) && !S_ISREG(status.st_mode))
        return !S_ISDIR(status.st_mode) || refuse_writing(diags, path, EISDIR);
    return !access(*folder ? folder : ".", W_OK) || refuse_writing(diags, path, errno);
}

bool file_exists(const char *path) {
    struct stat status;
    return !stat(path, &status);
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status)) return 0;
    uint64_t hash = 0, facts[] = {status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec,
                                  (uint64_t)status.st_mtim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(facts); i++) hash = (hash ^ facts[i]) * UINT64_C(0x100000001B3) + 1;
    return hash;
}

static bool paths_are_one_file(const char *first, const char *second) {
    struct stat a, b;
    return !stat(first, &a) && !stat(second, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool file_is_spared(Diags *diags, const char *input, const char *output) {
    return !paths_are_one_file(input, output) || is_special(input) ||
           refuse(diags, output, "writing this would replace one of the command's inputs",
                  "give the output another name");
}
