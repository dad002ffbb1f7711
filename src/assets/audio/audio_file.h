/* A file of tunes, from either tracker, as it saves them or as it exports them to text. The content decides which it
 * is. It lives in the arena of the diagnostics, and a text joins their sources. */
#pragma once

#include "assets/audio/famistudio/famistudio.h"
#include "assets/audio/famitracker/famitracker.h"

enum { AUDIO_FILE_LIMIT_BYTES = 64 << 20 };

typedef struct {
    const char *name;
    Span span; /* Nowhere, unless the file is a text. */
} TrackTitle;

typedef struct {
    const char *path;
    ARRAY(TrackTitle) titles;
    const FtModule *module;
    const FsProject *project;
} AudioFile;

/* Each returns NULL after adding diagnostics. The content must outlive the file, and the file its performances. What
 * the console cannot play is found only when a track is played, so no track stands in the way of another. */
const AudioFile *audio_file_parse(Diags *diags, const char *path, Bytes content);
const Performance *audio_file_play(Arena *arena, Diags *diags, const AudioFile *file, uint32_t track, Span named_at);
/* Where to show a fault of a whole track: in its text, or else where the program names it. */
Span audio_file_place(const AudioFile *file, uint32_t track, Span named_at);
