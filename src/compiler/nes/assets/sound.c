/* nes.audio, nes.tone and nes.sample. A track is played when the program first names it, so the others cost nothing. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "assets/audio/audio_file.h"
#include "assets/audio/recording.h"
#include "assets/audio/tone.h"
#include "assets/catalog/sound_tables.h"
#include "compiler/nes/rules.h"

enum { NOT_ADDED = -2, MOST_NAMES_SHOWN = 24 };

typedef struct {
    const AudioFile *file;
    int *tracks; /* By title: the number, NOT_ADDED, or -1 after a failure. */
} LoadedAudio;

/* A nes.audio constant is a number among `files`. */
typedef struct {
    ARRAY(LoadedAudio) files;
    Soundtrack soundtrack;
    SoundTables tables;
} NesSound;

static NesSound *sound_of(Checker *checker) {
    NesSound *sound = ASSET_STATE(checker, audio, NesSound);
    sound->soundtrack.arena = checker->arena;
    return sound;
}

typedef struct {
    const char *path;
    Span span;
    int hertz;
    const AudioFile *file;
    Recording recording;
} SoundImport;

static bool read_file(Arena *arena, Diags *diags, FileReader reader, SoundImport *import, Bytes *content) {
    import->path = string_format(arena, "%s", import->path);
    int error = reader.read(reader.context, arena, import->path, AUDIO_FILE_LIMIT_BYTES, content);
    if (!error) return true;
    Diag *diag = diag_add(diags, DIAG_FILE_ACCESS, import->span, "cannot read %s: %s", import->path, strerror(error));
    diag_remedy(diag, "check the path, with its letter case; a file of sound may have %d MiB",
                AUDIO_FILE_LIMIT_BYTES >> 20);
    diag->is_access_failure = true;
    return false;
}

static bool import_audio(Arena *arena, Diags *diags, FileReader reader, void *value) {
    SoundImport *import = value;
    Bytes content;
    return read_file(arena, diags, reader, import, &content) &&
           (import->file = audio_file_parse(diags, import->path, content));
}

static bool import_sample(Arena *arena, Diags *diags, FileReader reader, void *value) {
    SoundImport *import = value;
    Bytes content;
    return read_file(arena, diags, reader, import, &content) &&
           recording_read(diags, import->path, content, import->hertz, &import->recording);
}

static bool load(Checker *checker, const char *kind, bool (*run)(Arena *, Diags *, FileReader, void *),
                 SoundImport *import) {
    Diags *diags = checker->diags;
    Span span = import->span;
    uint32_t known_count = diags->list.count;
    const char *key = string_format(checker->arena, "%s %s", kind, import->path);
    bool is_read = import_cached(checker->syntax->imports, checker->arena, diags, checker->syntax->reader,
                                 (Import){key, span, run, import, sizeof *import});
    /* An editor shows the fault there, since the tracker's file is seldom open. */
    for (uint32_t i = known_count; i < diags->list.count && checker->syntax->is_editing; i++)
        if (diags->list.items[i]->span.file != span.file)
            diag_note(diags->list.items[i], span, "the program names it here");
    return is_read;
}

static Expr *make_audio(Checker *checker, const Expr *call) {
    const char *path = asset_path(checker, call);
    NesSound *sound = sound_of(checker);
    ARRAY_FOR (loaded, &sound->files)
        if (!strcmp(loaded->file->path, path))
            return expr_constant(checker, call->type, loaded - sound->files.items, call->span);
    SoundImport import = {path, .span = call->span};
    if (!load(checker, "audio", import_audio, &import)) return expr_error(checker, call->span);
    const AudioFile *file = import.file;
    int *tracks = ARENA_ARRAY(checker->arena, int, file->titles.count);
    for (uint32_t i = 0; i < file->titles.count; i++) tracks[i] = NOT_ADDED;
    ARRAY_PUSH(checker->arena, &sound->files, (LoadedAudio){file, tracks});
    return expr_constant(checker, call->type, sound->files.count - 1, call->span);
}

static int add_track(Checker *checker, const Performance *performance, Span span) {
    if (performance && checker->syntax->is_editing) return 0;
    return performance ? soundtrack_add(&sound_of(checker)->soundtrack, performance, checker->diags, span) : -1;
}

static Expr *track_constant(Checker *checker, int number, Span span) {
    return number < 0 ? expr_error(checker, span)
                      : expr_constant(checker, nes_member_type(checker, "tracks", span), number, span);
}

static Expr *make_tone(Checker *checker, const Expr *call) {
    Expr **arguments = call->items.items;
    if (!range_within(arguments[0]->range, (Range){0, AUDIO_CHANNELS - 1}) || arguments[2]->value < 1) {
        diag_remedy(report(checker, DIAG_BAD_TONE, call->span, "this tone has no channel or no length"),
                    "write it as nes.tone(nes.pulse, 'B5 E6', 4)");
        return expr_error(checker, call->span);
    }
    sound_of(checker);
    Arena scratch = arena_split(checker->arena);
    const Performance *tone = tone_play(&scratch, checker->diags, arguments[1]->span, (AudioChannel)arguments[0]->value,
                                        arguments[1]->bytes, (uint32_t)arguments[2]->value);
    int number = add_track(checker, tone, call->span);
    arena_destroy(&scratch);
    return track_constant(checker, number, call->span);
}

static Expr *make_sample(Checker *checker, const Expr *call) {
    SoundImport import = {asset_path(checker, call), call->span, .hertz = (int)call->items.items[1]->value};
    if (!load(checker, string_format(checker->arena, "sample %d", import.hertz), import_sample, &import))
        return expr_error(checker, call->span);
    Sample sample = {import.recording.bytes, import.recording.rate, call->span};
    int number = sample_bank_add(checker->arena, &sound_of(checker)->soundtrack.samples, sample, checker->diags);
    return number < 0 ? expr_error(checker, call->span) : expr_constant(checker, call->type, number, call->span);
}

/* Only letters and digits count, so "Level 1" is Level1 or Level_1. */
static const char *bare_name(Arena *arena, const char *title) {
    Text name = {.arena = arena};
    for (; *title; title++)
        if (isalnum((unsigned char)*title)) text_append(&name, title, 1);
    return text_string(&name);
}

static const char *numbered_name(Arena *arena, uint32_t title) { return string_format(arena, "Track%u", title + 1); }

static const char *member_name(Arena *arena, const AudioFile *file, uint32_t title) {
    const char *bare = bare_name(arena, file->titles.items[title].name);
    return *bare ? string_format(arena, "%s%s", isdigit((unsigned char)*bare) ? "_" : "", bare)
                 : numbered_name(arena, title);
}

static void report_unknown_track(Checker *checker, const AudioFile *file, Identifier name) {
    Text known = {.arena = checker->arena};
    for (uint32_t i = 0; i < MIN(file->titles.count, (uint32_t)MOST_NAMES_SHOWN); i++)
        text_printf(&known, "%s%s", i ? ", " : "", member_name(checker->arena, file, i));
    diag_remedy(
        report(checker, DIAG_UNKNOWN_FIELD, name.span, "%s has no track called '%s'", file->path, name.name->text),
        "it has %s%s", text_string(&known), file->titles.count > MOST_NAMES_SHOWN ? " and more" : "");
}

/* Returns -1 after a report. */
static int find_title(Checker *checker, const AudioFile *file, Identifier name) {
    const char *wanted = bare_name(checker->arena, name.name->text);
    int found = -1, numbered = -1;
    for (uint32_t i = 0; i < file->titles.count; i++) {
        Arena scratch = *checker->arena;
        if (!strcasecmp(numbered_name(&scratch, i), wanted)) numbered = (int)i;
        if (strcasecmp(bare_name(&scratch, file->titles.items[i].name), wanted) != 0) continue;
        if (found >= 0) {
            Diag *diag = report(checker, DIAG_UNKNOWN_FIELD, name.span, "%s has two tracks called '%s'", file->path,
                                name.name->text);
            if (!checker->syntax->imports) diag_note(diag, file->titles.items[i].span, "this is the second");
            diag_remedy(diag, "rename one, or write Track%d or Track%u", found + 1, i + 1);
            return -1;
        }
        found = (int)i;
    }
    if (found < 0 && numbered < 0) report_unknown_track(checker, file, name);
    return found < 0 ? numbered : found;
}

static const LoadedAudio *loaded_as(Checker *checker, const Expr *audio, Span span) {
    NesSound *sound = sound_of(checker);
    if (!sound->files.count || audio->kind != EXPR_CONSTANT || audio->type != nes_member_type(checker, "audio", span) ||
        audio->value < 0 || audio->value >= sound->files.count)
        return NULL;
    return &sound->files.items[audio->value];
}

static void list_tracks(Checker *checker, const Expr *audio, Symbols *members) {
    const LoadedAudio *loaded = loaded_as(checker, audio, (Span){0});
    for (uint32_t i = 0; loaded && i < loaded->file->titles.count; i++)
        query_add_member(checker, members, member_name(checker->arena, loaded->file, i),
                         nes_member_type(checker, "tracks", (Span){0}));
}

static Expr *find_track(Checker *checker, const Expr *audio, Identifier name, Span span) {
    const LoadedAudio *loaded = loaded_as(checker, audio, span);
    if (!loaded) return NULL;
    int title = find_title(checker, loaded->file, name);
    if (title >= 0 && checker->syntax->is_editing) return track_constant(checker, 0, span);
    if (title >= 0 && loaded->tracks[title] == NOT_ADDED) {
        Arena scratch = arena_split(checker->arena);
        const Performance *performance = audio_file_play(&scratch, checker->diags, loaded->file, (uint32_t)title, span);
        loaded->tracks[title] = add_track(checker, performance, audio_file_place(loaded->file, (uint32_t)title, span));
        arena_destroy(&scratch);
    }
    return track_constant(checker, title < 0 ? -1 : loaded->tracks[title], span);
}

static bool pack_tables(Checker *checker, Bytes *text) {
    NesSound *sound = sound_of(checker);
    sound->soundtrack.has_own_samples = nes_may_start_own_samples(checker);
    Arena scratch = arena_split(checker->arena);
    bool is_packed =
        sound_tables(&sound->soundtrack, checker->rules->game.board, checker->diags, &sound->tables, scratch);
    arena_destroy(&scratch);
    *text = sound->tables.unit;
    return is_packed;
}

/* Gives the tables the addresses and the banks that Pascal cannot write. */
static void link_albums(Checker *checker) {
    const SoundTables *tables = &sound_of(checker)->tables;
    for (uint32_t i = 0; i < tables->volume_count; i++)
        nes_find_generated(checker, string_format(checker->arena, "Volume%u", i))->own_bank = FIRST_VOLUME_BANK + i;
    if (tables->volume_count) nes_find_generated(checker, "Volumes"); /* Only an attribute names it. */
    Symbol *lone = tables->addresses.count ? nes_find_generated(checker, "Volume0") : NULL;
    if (!lone || !lone->data) return;
    ARRAY_FOR (offset, &tables->addresses)
        ARRAY_PUSH(checker->arena, &lone->data->addresses, (DataAddress){*offset, lone});
}

static bool generate_tables(Checker *checker) {
    Bytes text;
    if (!pack_tables(checker, &text)) return false;
    nes_generate(checker, text);
    link_albums(checker);
    return true;
}

const AssetKind audio_kind = {
    .make = make_audio, .member = find_track, .list_members = list_tracks, .generate = generate_tables};
const AssetKind tone_kind = {.make = make_tone};
const AssetKind sample_kind = {.make = make_sample};
