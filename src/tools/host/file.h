/* Whole files, in and out. */
#pragma once

#include "base/diagnostics/diag.h"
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
 * the old files whole. Makes missing folders, and keeps an old file's permissions. A failure adds a diagnostic. */
bool files_write(Diags *diags, const OutputFile *files, size_t count);
bool file_write(Diags *diags, const char *path, Bytes content);
/* Tells before a long job whether its output's folder will refuse it, and then adds a diagnostic. */
bool file_can_be_written(Diags *diags, const char *path);

bool file_exists(const char *path);
/* A number that changes with the file's size, time or identity. */
uint64_t file_stamp(const char *path);
/* The names in it, sorted. Returns 0 or an errno value. */
int folder_list(Arena *arena, const char *folder, Strings *names);
/* Adds a diagnostic, and gives false, if writing `output` would replace `input`. */
bool file_is_spared(Diags *diags, const char *input, const char *output);
