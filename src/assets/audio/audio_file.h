/* A file of tunes, from either tracker. It lives in the arena of the diagnostics, and its text joins their sources. */
#pragma once

#include "assets/audio/famistudio/famistudio.h"
#include "assets/audio/famitracker/famitracker.h"

enum { AUDIO_FILE_LIMIT_BYTES = 64 << 20 };

typedef struct {
    const char *name;
    Span span;
} TrackTitle;

typedef struct {
    const char *path;
    ARRAY(TrackTitle) titles;
    const FtModule *module;
    const FsProject *project;
} AudioFile;

/* Each returns NULL after adding diagnostics. */
const AudioFile *audio_file_parse(Diags *diags, const char *path, Bytes content);
const Performance *audio_file_play(Arena *arena, Diags *diags, const AudioFile *file, uint32_t track);
