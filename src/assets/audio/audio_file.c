#include "assets/audio/audio_file.h"

#include <string.h>

#include "assets/audio/words.h"

/* What users pass by mistake, by its first bytes. */
static const struct {
    const char *start, *what, *remedy;
} MISTAKES[] = {
    {"FamiTracker Module", "a FamiTracker module", "choose File, Export text in the tracker, and name that file"},
    {"Dn-FamiTracker Module", "a Dn-FamiTracker module", "choose File, Export text in the tracker, and name that file"},
    {"FMS!", "a FamiStudio project", "export it as FamiStudio Text, and name that file"},
    {"NESM\x1A", "an NSF, which holds a program and no notes", "import it into FamiStudio, and export that as text"},
    {"\xFF\xFE", "text in UTF-16", "save it as UTF-8"},
    {"\xFE\xFF", "text in UTF-16", "save it as UTF-8"},
};

static const AudioFile *refuse(Diags *diags, const char *path, const char *what, const char *remedy) {
    diag_remedy(diag_add_file(diags, DIAG_AUDIO_FORMAT, path, "this is %s", what), "%s", remedy);
    return NULL;
}

static bool is_from_famistudio(Diags *diags, uint32_t source) {
    WordReader words = words_open(diags, source);
    return words_next_line(&words) && word_equals(&words, words_next(&words), "Project");
}

const AudioFile *audio_file_parse(Diags *diags, const char *path, Bytes content) {
    static const char export_remedy[] = "export the music as text from FamiTracker or FamiStudio, and name that file";
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        size_t length = strlen(MISTAKES[i].start);
        if (content.size >= length && !memcmp(content.data, MISTAKES[i].start, length))
            return refuse(diags, path, MISTAKES[i].what, MISTAKES[i].remedy);
    }
    if (content.size && memchr(content.data, 0, content.size))
        return refuse(diags, path, "not a text file", export_remedy);

    Arena *arena = diags->arena;
    AudioFile *file = ARENA_NEW(arena, AudioFile);
    file->path = path;
    uint32_t source = sources_add(diags->sources, path, content);
    if (is_from_famistudio(diags, source)) {
        file->project = famistudio_read(diags, source);
        if (!file->project) return NULL;
        ARRAY_FOR (song, &file->project->songs)
            ARRAY_PUSH(arena, &file->titles, (TrackTitle){(*song)->name, (*song)->span});
    } else {
        file->module = famitracker_read(diags, source);
        if (!file->module) return NULL;
        ARRAY_FOR (track, &file->module->tracks)
            ARRAY_PUSH(arena, &file->titles, (TrackTitle){(*track)->name, (*track)->span});
    }
    return file->titles.count ? file : refuse(diags, path, "a file with no track in it", export_remedy);
}

const Performance *audio_file_play(Arena *arena, Diags *diags, const AudioFile *file, uint32_t track) {
    return file->module ? famitracker_play(arena, diags, file->module, track)
                        : famistudio_play(arena, diags, file->project, track);
}
