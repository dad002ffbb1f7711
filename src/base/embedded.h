/* Folders that the build puts into the program. Each list is sorted, and ends with a NULL name. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; /* Relative to the folder. */
    Bytes content;    /* A NUL follows it. */
} EmbeddedFile;

extern const EmbeddedFile library_files[];     /* lib/ */
extern const EmbeddedFile template_files[];    /* template/ */
extern const EmbeddedFile explanation_files[]; /* explanations/ */
extern const EmbeddedFile player_files[];      /* What cmake/player.cmake makes of web/player/ */
