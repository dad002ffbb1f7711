/* All that the language server needs from the machine. The rest of this folder makes no system calls. */
#pragma once

#include "compiler/driver/compile.h"

typedef Strings FileNames;

typedef struct {
    FileReader reader; /* Its context is the first argument of the others. */
    /* Changes whenever the file does. */
    uint64_t (*stamp)(void *context, const char *path);
    /* Sorted. Empty if the folder cannot be read. */
    FileNames (*list)(void *context, Arena *arena, const char *folder);
    /* Sets the options that the words of a `flags` file name. False if one is wrong. */
    bool (*read_flags)(void *context, Arena *arena, const char *words, CompileOptions *options);
    /* Puts the files of lib/ under `library_folder`, so that an editor can show them. */
    bool (*unpack_library)(void *context, Arena scratch);
    const char *library_folder;
    void (*send)(void *context, Bytes message);
} LspHost;
