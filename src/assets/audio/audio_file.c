#include "assets/audio/audio_file.h"

#include <string.h>

#include "assets/audio/words.h"

/* What users pass by mistake, by its first bytes. */
static const struct {
    const char *start, *what, *remedy;
} MISTAKES[] = {
    {"NESM\x1A", "an NSF, which holds a program and no notes", "import it into FamiStudio, and name that project"},
    {"NSFE", "an NSF, which holds a program and no notes", "import it into FamiStudio, and name that project"},
    {"MThd", "a MIDI file", "import it into FamiStudio, and name that project"},
    {"RIFF", "a recording", "name it with nes.sample"},
    {"FTI2", "one FamiTracker instrument", "name the module"},
    {"\xFF\xFE", "text in UTF-16", "save it as UTF-8"},
    {"\xFE\xFF", "text in UTF-16", "save it as UTF-8"},
};
static const char NAME_A_MODULE[] = "name a file that FamiTracker or FamiStudio has saved, or exported as text";

static void refuse(Diags *diags, const char *path, const char *what, const char *remedy) {
    diag_remedy(diag_add_file(diags, DIAG_AUDIO_FORMAT, path, "this is %s", what), "%s", remedy);
}

static bool is_from_famistudio(Diags *diags, uint32_t source) {
    WordReader words = words_open(diags, source);
    return words_next_line(&words) && word_equals(&words, words_next(&words), "Project");
}

static bool starts_with(Bytes content, const char *start) {
    return content.size >= strlen(start) && !memcmp(content.data, start, strlen(start));
}

static void read_text(Diags *diags, AudioFile *file, Bytes content) {
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        if (!starts_with(content, MISTAKES[i].start)) continue;
        refuse(diags, file->path, MISTAKES[i].what, MISTAKES[i].remedy);
        return;
    }
    if (content.size && memchr(content.data, 0, content.size)) {
        refuse(diags, file->path, "not a tracker's file", NAME_A_MODULE);
        return;
    }
    uint32_t source = sources_add(diags->sources, file->path, content);
    if (is_from_famistudio(diags, source))
        file->project = famistudio_read_text(diags, source);
    else
        file->module = famitracker_read_text(diags, source);
}

const AudioFile *audio_file_parse(Diags *diags, const char *path, Bytes content) {
    Arena *arena = diags->arena;
    AudioFile *file = ARENA_NEW(arena, AudioFile);
    file->path = path;
    if (starts_with(content, FT_SIGNATURE) || starts_with(content, FT_DN_SIGNATURE))
        file->module = famitracker_read_binary(diags, path, content);
    else if (starts_with(content, FS_SIGNATURE))
        file->project = famistudio_read_binary(diags, path, content);
    else
        read_text(diags, file, content);

    if (file->project) {
        ARRAY_FOR (song, &file->project->songs)
            ARRAY_PUSH(arena, &file->titles, (TrackTitle){(*song)->name, (*song)->span});
    } else if (file->module) {
        ARRAY_FOR (track, &file->module->tracks)
            ARRAY_PUSH(arena, &file->titles, (TrackTitle){(*track)->name, (*track)->span});
    } else {
        return NULL;
    }
    if (file->titles.count) return file;
    refuse(diags, path, "a file with no track in it", NAME_A_MODULE);
    return NULL;
}

Span audio_file_place(const AudioFile *file, uint32_t track, Span named_at) {
    return file->titles.items[track].span.file ? file->titles.items[track].span : named_at;
}

const Performance *audio_file_play(Arena *arena, Diags *diags, const AudioFile *file, uint32_t track, Span named_at) {
    Span place = audio_file_place(file, track, named_at);
    return file->module ? famitracker_play(arena, diags, file->module, track, place)
                        : famistudio_play(arena, diags, file->project, track, place);
}
