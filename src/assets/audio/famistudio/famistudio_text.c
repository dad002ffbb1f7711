/* FamiStudio's text export: a line for each object, which belongs to the last line of the kind above it. */
#include <string.h>

#include "assets/audio/chips.h"
#include "assets/audio/famistudio/attribute_line.h"
#include "assets/audio/famistudio/famistudio.h"

enum {
    NEWEST_VERSION = 4,
    CHIP_CHANNEL = AUDIO_ALL_CHANNELS, /* Stands for any of them. */
    NO_CHANNEL = -1
};

static const char *const CHANNEL_NAMES[] = {"Square1", "Square2", "Triangle", "Noise", "DPCM"};
static const char *const ENVELOPE_NAMES[] = {"Volume", "Arpeggio", "Pitch", "DutyCycle"};

typedef struct {
    Span name;
    void *thing;
} Named;

typedef ARRAY(Named) Names;

typedef struct {
    WordReader words;
    AttributeLine line;
    Arena *arena;
    FsProject *project;
    Names samples, instruments, arpeggios, patterns;
    FsSong *song;
    int channel;
    Span chips; /* Where the project names them. */
    bool has_chip_channel;
} Reader;

static bool is_within(Reader *reader, bool is_within, const char *outer) {
    if (!is_within) words_refuse(&reader->words, reader->line.keyword, "this line belongs under a %s", outer);
    return is_within;
}

static void *add_named(Reader *reader, Names *names, size_t size) {
    if (names->count == FS_MOST_NAMED)
        words_refuse(&reader->words, reader->line.keyword, "there are more than %d of these", FS_MOST_NAMED);
    ARRAY_PUSH(reader->arena, names,
               (Named){.name = line_need(&reader->line, "Name"), .thing = arena_alloc(reader->arena, 1, size)});
    return ARRAY_LAST(names).thing;
}

static void *find_named(Reader *reader, const Names *names, const char *attribute) {
    Span name = line_find(&reader->line, attribute);
    const char *chars = word_chars(&reader->words, name);
    if (!name.file) return NULL;
    ARRAY_FOR (named, names) {
        if (word_length(named->name) == word_length(name) &&
            !memcmp(word_chars(&reader->words, named->name), chars, word_length(name)))
            return named->thing;
    }
    words_refuse(&reader->words, name, "no %s above is called '%s'", attribute, word_text(&reader->words, name));
    return NULL;
}

static int find_type(const Reader *reader, const char *const *names, int count) {
    while (count-- && !line_says(&reader->line, "Type", names[count])) continue;
    return count;
}

static void read_project(Reader *reader) {
    const AttributeLine *line = &reader->line;
    Span version = line_find(line, "Version");
    if (version.file &&
        word_number(&reader->words, line_take_item(line, &version, '.'), 10, 0, 999, "a version") > NEWEST_VERSION)
        words_unsupported(&reader->words, line_find(line, "Version"),
                          "this version of FamiStudio's format is not known",
                          "export the project as FamiTracker text instead");
    Span chips = line_find(line, line_find(line, "Expansion").file ? "Expansion" : "Expansions");
    reader->chips = chips;
    reader->project->chips = chips_named(word_text(&reader->words, chips));
    if (reader->song) words_refuse(&reader->words, line->keyword, "a file holds one project");
    reader->project->is_pal = line_says(line, "PAL", "True");
    reader->project->has_famitracker_tempo = line_says(line, "TempoMode", "FamiTracker");
    reader->project->tuning_hertz = line_number_or(line, "Tuning", 220, 880, 440);
}

static const FsEnvelope *read_steps(Reader *reader, FsEnvelopeKind kind) {
    const AttributeLine *line = &reader->line;
    FsEnvelope envelope = {.count = line_number(line, "Length", 0, FS_MOST_STEPS)};
    envelope.loop = line_number_or(line, "Loop", -1, FS_MOST_STEPS, -1);
    envelope.release = line_number_or(line, "Release", -1, FS_MOST_STEPS, -1);
    envelope.is_relative = line_says(line, "Relative", "True");
    Span values = line_need(line, "Values");
    for (int i = 0; i < envelope.count; i++)
        envelope.steps[i] =
            (int8_t)word_number(&reader->words, line_take_item(line, &values, ','), 10, INT8_MIN, INT8_MAX, "a step");
    return famistudio_keep_envelope(reader->arena, envelope, kind);
}

static void read_instrument(Reader *reader) { add_named(reader, &reader->instruments, sizeof(FsInstrument)); }

/* Expansion chips have other types. */
static void read_envelope(Reader *reader) {
    int kind = find_type(reader, ENVELOPE_NAMES, FS_ENVELOPE_KINDS);
    if (kind < 0 || !is_within(reader, reader->instruments.count, "Instrument")) return;
    FsInstrument *instrument = ARRAY_LAST(&reader->instruments).thing;
    instrument->envelopes[kind] = read_steps(reader, (FsEnvelopeKind)kind);
}

static void read_arpeggio(Reader *reader) {
    FsInstrument *arpeggio = add_named(reader, &reader->arpeggios, sizeof(FsInstrument));
    arpeggio->envelopes[FS_ARPEGGIO] = read_steps(reader, FS_ARPEGGIO);
}

static void read_timing(Reader *reader, FsBar *bar, const char *length_name) {
    const AttributeLine *line = &reader->line;
    bar->note_length =
        reader->project->has_famitracker_tempo ? 1 : (uint32_t)line_number(line, "NoteLength", 1, FS_LONGEST_NOTE);
    int length = (int)bar->note_length;
    bar->rows = (uint32_t)(length * line_number(line, length_name, 1, FS_MOST_ROWS / length));
    bar->padding = line_says(line, "GroovePaddingMode", "Beginning") ? FS_PADS_BEGINNING
                   : line_says(line, "GroovePaddingMode", "End")     ? FS_PADS_END
                                                                     : FS_PADS_MIDDLE;
    bar->groove = (Ids){0};
    Span groove = line_find(line, "Groove");
    while (word_length(groove) && bar->groove.count < FS_MOST_GROOVE_STEPS) {
        Span step = line_take_item(line, &groove, '-');
        ARRAY_PUSH(reader->arena, &bar->groove,
                   (uint32_t)word_number(&reader->words, step, 10, length, length + 1, "a groove's step"));
    }
    if (word_length(groove))
        words_refuse(&reader->words, groove, "a groove has at most %d steps", FS_MOST_GROOVE_STEPS);
    if (!bar->groove.count) ARRAY_PUSH(reader->arena, &bar->groove, bar->note_length);
}

static void read_song(Reader *reader) {
    const AttributeLine *line = &reader->line;
    if (reader->project->songs.count == FS_MOST_NAMED)
        words_refuse(&reader->words, line->keyword, "a project has at most %d songs", FS_MOST_NAMED);
    FsSong *song = reader->song = ARENA_NEW(reader->arena, FsSong);
    reader->channel = NO_CHANNEL;
    reader->patterns.count = 0;
    song->span = line_need(line, "Name");
    song->name = word_text(&reader->words, song->span);
    song->bar_count = (uint32_t)line_number(line, "Length", 1, FS_MOST_BARS);
    song->loop_bar = MIN(line_number(line, "LoopPoint", -1, FS_MOST_BARS), (int)song->bar_count - 1);
    if (reader->project->has_famitracker_tempo) {
        song->tempo = line_number(line, "FamiTrackerTempo", 32, 255);
        song->speed = line_number(line, "FamiTrackerSpeed", 1, 31);
    }
    song->bars = ARENA_ARRAY(reader->arena, FsBar, song->bar_count);
    read_timing(reader, song->bars, "PatternLength");
    for (uint32_t bar = 1; bar < song->bar_count; bar++) song->bars[bar] = song->bars[0];
    ARRAY_PUSH(reader->arena, &reader->project->songs, song);
}

static FsBar *read_bar(Reader *reader) {
    return &reader->song->bars[line_number(&reader->line, "Time", 0, (int)reader->song->bar_count - 1)];
}

static void read_custom_bar(Reader *reader) {
    if (is_within(reader, reader->song, "Song")) read_timing(reader, read_bar(reader), "Length");
}

static void read_channel(Reader *reader) {
    if (!is_within(reader, reader->song, "Song")) return;
    reader->channel = find_type(reader, CHANNEL_NAMES, (int)COUNT_OF(CHANNEL_NAMES));
    reader->patterns.count = 0;
    if (reader->channel != NO_CHANNEL) return;
    if (!reader->chips.file)
        words_refuse(&reader->words, reader->line.keyword, "the console has no channel of this type");
    reader->channel = CHIP_CHANNEL;
    reader->has_chip_channel = true;
}

static void read_pattern(Reader *reader) {
    if (is_within(reader, reader->channel != NO_CHANNEL, "Channel"))
        add_named(reader, &reader->patterns, sizeof(FsPattern));
}

static int read_value(Reader *reader, const char *attribute) {
    static const char *const names[] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    const WordReader *words = &reader->words;
    Span value = line_find(&reader->line, attribute);
    if (!word_length(value)) return FS_ABSENT;
    if (word_equals(words, value, "Stop")) return FS_STOP;
    if (word_equals(words, value, "Release")) return FS_RELEASE;
    int octave = words->source->chars[value.end - 1] - '0';
    for (int i = 0; i < 12 && octave >= 0 && octave < AUDIO_NOTES / 12; i++)
        if (word_equals(words, (Span){value.file, value.start, value.end - 1}, names[i])) return octave * 12 + i;
    words_refuse(&reader->words, value, "expected a note from C0 to B7, and found '%s'", word_text(words, value));
    return FS_ABSENT;
}

static bool is_known(const Reader *reader, Span attribute) {
    static const char *const known[] = {
        "Time",      "Value",     "Duration",          "Release",      "Instrument",   "Arpeggio", "SlideTarget",
        "Attack",    "Volume",    "VolumeSlideTarget", "VibratoSpeed", "VibratoDepth", "Speed",    "FinePitch",
        "DutyCycle", "NoteDelay", "CutDelay",          "DeltaCounter", "PhaseReset"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (word_equals(&reader->words, attribute, known[i])) return true;
    return false;
}

static int optional(const Reader *reader, const char *name, int low, int high) {
    return line_number_or(&reader->line, name, low, high, FS_ABSENT);
}

static void read_sample(Reader *reader) {
    FsSample *sample = add_named(reader, &reader->samples, sizeof *sample);
    Span data = line_need(&reader->line, "Data");
    size_t size = MIN(word_length(data) / 2, (uint32_t)DPCM_MOST_BYTES);
    uint8_t *bytes = ARENA_ARRAY(reader->arena, uint8_t, size);
    for (uint32_t i = 0, at = data.start; i < size; i++, at += 2)
        bytes[i] = (uint8_t)word_number(&reader->words, (Span){data.file, at, at + 2}, 16, 0, UINT8_MAX, "a byte");
    sample->bytes = dpcm_playable(reader->arena, (Bytes){bytes, size});
    sample->level = line_number_or(&reader->line, "DmcInitialValue", 0, DPCM_STEPS - 1, FS_MIDDLE_LEVEL);
}

static void read_key(Reader *reader) {
    const AttributeLine *line = &reader->line;
    FsInstrument *instrument =
        reader->instruments.count ? ARRAY_LAST(&reader->instruments).thing : &reader->project->sample_keys;
    line_need(line, "Note");
    int note = read_value(reader, "Note");
    if (!famistudio_is_musical(note)) return;
    FsKey *key = famistudio_key(reader->arena, instrument, note);
    key->sample = find_named(reader, &reader->samples, "Sample");
    key->rate = line_number_or(line, "Pitch", 0, DPCM_RATES - 1, DPCM_RATES - 1);
    if (line_says(line, "Loop", "True")) key->rate |= DPCM_LOOPS;
    key->level = optional(reader, "DmcInitialValue", 0, DPCM_STEPS - 1);
}

static void read_note(Reader *reader) {
    if (!is_within(reader, reader->patterns.count, "Pattern")) return;
    FsPattern *pattern = ARRAY_LAST(&reader->patterns).thing;
    FsNote note = {.row = line_number(&reader->line, "Time", 0, UINT16_MAX),
                   .has_attack = !line_says(&reader->line, "Attack", "False")};
    note.value = read_value(reader, "Value");
    note.duration = optional(reader, "Duration", 0, UINT16_MAX);
    note.release = optional(reader, "Release", 0, UINT16_MAX);
    note.slide_target = read_value(reader, "SlideTarget");
    note.volume = optional(reader, "Volume", 0, AUDIO_LOUDEST);
    note.volume_target = optional(reader, "VolumeSlideTarget", 0, AUDIO_LOUDEST);
    note.vibrato_speed = optional(reader, "VibratoSpeed", 0, FS_MOST_VIBRATO_SPEED);
    note.vibrato_depth = optional(reader, "VibratoDepth", 0, 15);
    note.speed = optional(reader, "Speed", 0, 31);
    note.fine_pitch = optional(reader, "FinePitch", INT8_MIN, INT8_MAX);
    note.duty = optional(reader, "DutyCycle", 0, 7);
    note.delay = optional(reader, "NoteDelay", 0, 255);
    note.cut_delay = optional(reader, "CutDelay", 0, 255);
    note.delta_counter = optional(reader, "DeltaCounter", 0, INT8_MAX);
    note.resets_phase = line_find(&reader->line, "PhaseReset").file;
    note.instrument = find_named(reader, &reader->instruments, "Instrument");
    note.arpeggio = find_named(reader, &reader->arpeggios, "Arpeggio");
    for (uint32_t i = 0; i < reader->line.count && !pattern->unknown_effect.file; i++)
        if (!is_known(reader, reader->line.attributes[i].name))
            pattern->unknown_effect = reader->line.attributes[i].name;
    if (!famistudio_add_note(reader->arena, reader->project, pattern, reader->channel, note))
        words_refuse(&reader->words, reader->line.keyword, "a project has at most %d notes", FS_MOST_NOTES);
}

static void read_instance(Reader *reader) {
    if (!is_within(reader, reader->channel != NO_CHANNEL, "Channel")) return;
    line_need(&reader->line, "Pattern");
    const FsPattern *pattern = find_named(reader, &reader->patterns, "Pattern");
    famistudio_place_pattern(reader->song, read_bar(reader), reader->channel, pattern);
}

static const struct {
    const char *keyword;
    void (*read)(Reader *reader);
} OBJECTS[] = {
    {"Note", read_note},
    {"Pattern", read_pattern},
    {"PatternInstance", read_instance},
    {"Channel", read_channel},
    {"Song", read_song},
    {"PatternCustomSettings", read_custom_bar},
    {"Instrument", read_instrument},
    {"Envelope", read_envelope},
    {"Arpeggio", read_arpeggio},
    {"Project", read_project},
    {"DPCMSample", read_sample},
    {"DPCMMapping", read_key},
};

static void read_object(Reader *reader) {
    line_read(&reader->line, &reader->words);
    for (size_t i = 0; i < COUNT_OF(OBJECTS); i++) {
        if (!word_equals(&reader->words, reader->line.keyword, OBJECTS[i].keyword)) continue;
        OBJECTS[i].read(reader);
        return;
    }
    words_refuse(&reader->words, reader->line.keyword, "FamiStudio's text has no line that starts with '%s'",
                 word_text(&reader->words, reader->line.keyword));
}

const FsProject *famistudio_read_text(Diags *diags, uint32_t file) {
    Reader reader = {.words = words_open(diags, file),
                     .arena = diags->arena,
                     .project = ARENA_NEW(diags->arena, FsProject),
                     .channel = NO_CHANNEL};
    while (words_next_line(&reader.words)) read_object(&reader);
    /* Without the chip's channels there is no telling which songs use it. */
    if (reader.chips.file && !reader.has_chip_channel)
        words_unsupported(&reader.words, reader.chips, chips_refusal(diags->arena, reader.project->chips),
                          "turn expansion audio off in the project's properties");
    return reader.words.failed ? NULL : reader.project;
}
