/* Whole files, in and out. */
#pragma once

#include "base/diag.h"
#include "base/file_reader.h"

typedef struct {
    const char *path;
    Bytes content;
} OutputFile;

/* Reads from the file system. */
FileReader file_reader(void);

/* The content is allocated in the diagnostics' arena. A failure adds a diagnostic. */
bool file_read(Diags *diags, const char *path, size_t limit_bytes, Bytes *content);

/* Writes every file beside its target and only then renames them, so a failure or an interrupt leaves
 * the old files whole. Makes missing folders. A failure adds a diagnostic. */
bool files_write(Diags *diags, const OutputFile *files, size_t count);
bool file_write(Diags *diags, const char *path, Bytes content);

/* Whether both exist and are the same file. */
bool paths_are_one_file(const char *first, const char *second);
/* Adds a diagnostic, and gives false, if writing `output` would replace `input`. */
bool file_is_spared(Diags *diags, const char *input, const char *output);
/* The last dot of the file's name and what follows, or "" at the path's end. */
const char *path_extension(const char *path);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
