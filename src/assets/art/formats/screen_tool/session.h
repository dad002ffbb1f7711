/* A session (.nss) of NES Screen Tool or NEXXT: lines of NAME=VALUE. Bytes are hexadecimal, and XX[N] is N of XX. */
#pragma once

#include "assets/art/formats/art_files.h"

typedef struct {
    ArtFiles *files;
    const char *path;
    uint32_t file;
} Session;

/* Each adds a diagnostic when it fails. */
bool session_open(ArtFiles *files, const char *path, Session *session);
/* Leaves `number` alone if the name is absent. */
bool session_number(const Session *session, const char *name, uint32_t least, uint32_t most, uint32_t *number);
/* Reads at least `least` bytes, and ignores any past `most`. */
bool session_bytes(const Session *session, const char *name, size_t least, size_t most, Bytes *bytes);
/* The same for numbers of four bytes, which come out with the highest byte first. The limits count numbers. */
bool session_longs(const Session *session, const char *name, size_t least, size_t most, Bytes *bytes);
/* NULL if the name is absent. */
const char *session_text(const Session *session, const char *name);
