/* FamiStudio's own file, .fms. After the signature, a version and a size, the project is one deflated stream of
 * little-endian fields. Nothing in it is labelled or sized, so even what is of no use here has to be stepped through,
 * as each version wrote it. Objects refer to one another by number. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "assets/audio/chips.h"
#include "assets/audio/famistudio/famistudio.h"
#include "assets/audio/famistudio/famistudio_sample.h"
#include "assets/audio/fields.h"
#include "base/table.h"

enum {
    OLDEST_VERSION = 5, /* FamiStudio 2.0. */
    NEWEST_VERSION = 19,
    MOST_PLAIN_BYTES = 64 << 20,
    MOST_DEFLATE_RATIO = 1032,
    MOST_SOURCE_VALUES = 1 << 23, /* Of a sample, before it is cut to size: three minutes of a WAV. */
    LONGEST_NAME = 80,
    ID_BYTES = 4,
};

typedef struct {
    FieldReader fields;
    Arena *arena, scratch;
    int version;
    FsProject *project;
    int channel_count;
    Table samples, instruments, arpeggios;
} Reader;

static int number(Reader *reader, int low, int high, const char *what) {
    return field_long(&reader->fields, low, high, what);
}

static int count_of(Reader *reader, const char *what) { return number(reader, 0, FS_MOST_NAMED, what); }
static uint8_t any_byte(Reader *reader) { return cursor_byte(&reader->fields.cursor); }
static uint16_t any_word(Reader *reader) { return cursor_word(&reader->fields.cursor); }
static int any_number(Reader *reader) { return (int32_t)cursor_long(&reader->fields.cursor); }
static Bytes take(Reader *reader, size_t size) { return cursor_take(&reader->fields.cursor, size); }

/* A list that is absent has the length -1. */
static Bytes take_list(Reader *reader, size_t item_size) {
    int count = number(reader, -1, MOST_PLAIN_BYTES, "the length of a list");
    return take(reader, (size_t)MAX(count, 0) * item_size);
}

/* A digit stands for that many bytes, `s` for a string, and `w` for a list of 16-bit numbers. */
static void skip(Reader *reader, const char *layout) {
    for (; *layout; layout++)
        if (*layout == 's' || *layout == 'w')
            take_list(reader, *layout == 's' ? 1 : 2);
        else
            take(reader, (size_t)(*layout - '0'));
}

static void skip_since(Reader *reader, int version, const char *layout) {
    if (reader->version >= version) skip(reader, layout);
}

static void skip_list(Reader *reader, const char *item_layout) {
    int count = number(reader, 0, MOST_PLAIN_BYTES, "the length of a list");
    while (count-- && fields_ok(&reader->fields)) skip(reader, item_layout);
}

static float read_float(Reader *reader, float low, float high, const char *what) {
    uint32_t bits = (uint32_t)any_number(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!fields_ok(&reader->fields)) return low;
    if (value >= low && value <= high) return value;
    fields_damaged(&reader->fields, "%s is not from %g to %g", what, (double)low, (double)high);
    return low;
}

/* Only letters and digits of ASCII name a track, so the rest need not be decoded. */
static const char *read_name(Reader *reader) {
    Bytes bytes = take_list(reader, 1);
    size_t width = reader->version >= 14 ? 2 : 1;
    Text name = {.arena = reader->arena};
    for (size_t at = 0; at + width <= bytes.size && name.length < LONGEST_NAME; at += width) {
        int code = bytes.data[at] | (width == 2 ? bytes.data[at + 1] << 8 : 0);
        if (code) text_printf(&name, "%c", code >= ' ' && code <= '~' ? code : '?');
    }
    return text_string(&name);
}

static void *add_object(Reader *reader, Table *table, size_t size) {
    Bytes id = take(reader, ID_BYTES);
    void *object = arena_alloc(reader->arena, 1, size);
    if (id.size && !table_find(table, id.data, id.size)) table_add(reader->arena, table, id.data, id.size, object);
    return object;
}

/* NULL if there is none of that number. */
static void *find_object(Reader *reader, const Table *table) {
    Bytes id = take(reader, ID_BYTES);
    return id.size ? table_find(table, id.data, id.size) : NULL;
}

/* What each of the export dialogs last showed, and the list that ends it. */
static void skip_export_settings(Reader *reader) {
    static const char channel[] = "441444", song[] = "41";
    static const struct {
        const char *layout, *item_layout;
    } dialogs[] = {
        {"4ssss444111", channel},
        {"4sssss44444sss4s11", channel},
        {"sssss", song},
        {"ssss", song},
        {"4114s", "4444"},
        {"4sssssss1", NULL},
        {"1", song},
        {"", song},
        {"s1sss11", song},
        {"ss1", song},
        {"s1sss11", song},
        {"ss1", song},
    };
    for (size_t i = 0; i < COUNT_OF(dialogs); i++) {
        skip(reader, dialogs[i].layout);
        if (dialogs[i].item_layout) skip_list(reader, dialogs[i].item_layout);
    }
}

static void skip_folders_and_mixers(Reader *reader) {
    skip_list(reader, "4s1");
    skip(reader, "111");
    if (any_byte(reader)) skip(reader, "4");
    for (uint8_t mixers = (uint8_t)any_number(reader); mixers; mixers >>= 1)
        if (mixers & 1) skip(reader, reader->version >= 18 ? "4444" : "444");
}

static void read_chips(Reader *reader) {
    const int chips = number(reader, 0, reader->version >= 12 ? 2 * CHIP_EPSM - 1 : 7, "the expansion chips");
    const int channels[] = {3, 6, 1, 2, number(reader, 0, 8, "the number of N163 channels"), 3, 15};
    reader->project->chips = (uint32_t)(reader->version >= 12 ? chips : 1 << chips >> 1);
    reader->channel_count = AUDIO_ALL_CHANNELS;
    for (size_t chip = 0; chip < COUNT_OF(channels); chip++)
        if (reader->project->chips >> chip & 1) reader->channel_count += channels[chip];
}

static void read_settings(Reader *reader) {
    FsProject *project = reader->project;
    skip(reader, "4");
    skip_since(reader, 15, "1111");
    skip(reader, "sss");
    read_chips(reader);
    project->has_famitracker_tempo = number(reader, 0, 1, "the tempo mode");
    project->is_pal = reader->version >= 6 && any_byte(reader);
    if (reader->version >= 19) skip_export_settings(reader);
    project->tuning_hertz = reader->version >= 17 ? number(reader, 220, 880, "the tuning") : 440;
    if (reader->version >= 16) skip_folders_and_mixers(reader);
}

static void read_recipe(Reader *reader, FsSampleRecipe *recipe) {
    if (any_byte(reader)) recipe->wave_hertz = number(reader, 1, INT32_MAX, "a sample's rate");
    recipe->source = take_list(reader, recipe->wave_hertz ? 2 : 1);
    skip(reader, "4");
    skip_since(reader, 15, "4");
    skip_since(reader, 16, "s");
    recipe->rate = number(reader, 0, DPCM_RATES - 1, "a sample's rate");
    skip(reader, "4");
    recipe->volume_percent = number(reader, 0, 10000, "a sample's volume");
    recipe->sizing = number(reader, 0, FS_LAST_SIZING, "a sample's padding");
    recipe->reverses_bits = any_byte(reader);
    recipe->trims_silence = any_byte(reader);
    recipe->is_pal = any_byte(reader);
    for (int i = 0; i < FS_SAMPLE_POINTS; i++) {
        recipe->points[i].at = any_number(reader);
        recipe->points[i].volume = read_float(reader, 0, 100, "a sample's envelope");
    }
    skip_since(reader, 10, "s");
    if (reader->version < 11) return;
    recipe->pitch = read_float(reader, 0.5f, 2, "a sample's fine pitch");
    recipe->level = number(reader, 0, DPCM_STEPS - 1, "a sample's first level");
}

static void read_sample(Reader *reader) {
    FsSample *sample = add_object(reader, &reader->samples, sizeof *sample);
    FsSampleRecipe recipe = {.rate = DPCM_RATES - 1, .volume_percent = 100, .level = FS_MIDDLE_LEVEL, .pitch = 1};
    for (int i = 0; i < FS_SAMPLE_POINTS; i++) recipe.points[i].volume = 1;
    skip(reader, "s");
    if (reader->version >= 9) {
        read_recipe(reader, &recipe);
    } else {
        recipe.source = take_list(reader, 1);
        recipe.reverses_bits = reader->version == 8 && any_byte(reader);
    }
    if ((recipe.wave_hertz ? recipe.source.size / 2 : recipe.source.size * 8) > MOST_SOURCE_VALUES)
        fields_refuse(&reader->fields, "trim it in the sample editor", "a sample has more than the limit of %d values",
                      MOST_SOURCE_VALUES);
    if (!fields_ok(&reader->fields)) return;
    sample->bytes = dpcm_playable(reader->arena, famistudio_make_sample(reader->arena, &recipe, reader->scratch));
    sample->level = recipe.level;
}

/* FamiStudio counts notes from 1. */
static void read_key(Reader *reader, FsInstrument *instrument, int value) {
    FsKey key = {.sample = find_object(reader, &reader->samples), .level = FS_ABSENT};
    key.rate = any_byte(reader) ? DPCM_LOOPS : 0;
    key.rate |= number(reader, 0, DPCM_RATES - 1, "a key's pitch");
    if (reader->version >= 13) {
        bool has_level = any_byte(reader);
        int level = number(reader, 0, DPCM_STEPS - 1, "a key's first level");
        if (has_level) key.level = level;
    }
    if (value > 0 && value <= AUDIO_NOTES) *famistudio_key(reader->arena, instrument, value - 1) = key;
}

static void read_project_keys(Reader *reader) {
    enum { FIRST_KEY = 12 };
    Bytes mask = take(reader, 8);
    for (size_t key = 0; key < mask.size * 8; key++)
        if (mask.data[key / 8] >> key % 8 & 1) read_key(reader, &reader->project->sample_keys, FIRST_KEY + (int)key);
}

static void read_instrument_keys(Reader *reader, FsInstrument *instrument) {
    size_t count = (size_t)number(reader, 0, UINT8_MAX, "the number of keys");
    Cursor notes = {.rest = take(reader, count * 4)};
    while (count--) read_key(reader, instrument, (int32_t)cursor_long(&notes));
}

/* Kinds past the console's own belong to expansion chips. */
static void read_envelope(Reader *reader, FsInstrument *instrument, int kind) {
    FsEnvelope envelope = {
        .count = number(reader, 0, kind < FS_ENVELOPE_KINDS ? FS_MOST_STEPS : INT32_MAX, "an envelope's length")};
    envelope.loop = any_number(reader);
    envelope.release = any_number(reader);
    envelope.is_relative = any_byte(reader);
    Bytes steps = take_list(reader, 1);
    if (kind >= FS_ENVELOPE_KINDS) return;
    for (size_t i = 0; i < MIN(steps.size, (size_t)envelope.count); i++) envelope.steps[i] = (int8_t)steps.data[i];
    instrument->envelopes[kind] = famistudio_keep_envelope(reader->arena, envelope, (FsEnvelopeKind)kind);
}

static void skip_chip_settings(Reader *reader, int chip) {
    static const struct {
        int chip, since_version;
        const char *layout;
    } settings[] = {
        {CHIP_VRC6, 10, "1"},     {CHIP_VRC7, 5, "18"},  {CHIP_VRC7, 19, "11"},  {CHIP_FDS, 5, "111211"},
        {CHIP_FDS, 18, "1"},      {CHIP_FDS, 16, "111"}, {CHIP_FDS, 14, "441w"}, {CHIP_N163, 5, "111"},
        {CHIP_N163, 14, "1441w"}, {CHIP_N163, 17, "1"},  {CHIP_S5B, 16, "1112"}, {CHIP_EPSM, 5, "8888"},
        {CHIP_EPSM, 16, "1112"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i].chip == chip) skip_since(reader, settings[i].since_version, settings[i].layout);
}

static void read_instrument(Reader *reader) {
    FsInstrument *instrument = add_object(reader, &reader->instruments, sizeof *instrument);
    skip(reader, "s4");
    int chip = 1 << number(reader, 0, 7, "an instrument's chip") >> 1;
    skip_chip_settings(reader, chip);
    int envelopes = reader->version >= 15 ? any_word(reader) : any_byte(reader);
    for (int kind = 0; envelopes >> kind; kind++)
        if (envelopes >> kind & 1) read_envelope(reader, instrument, kind);
    skip_since(reader, 16, "s");
    if (!chip && reader->version >= 15) read_instrument_keys(reader, instrument);
}

static void read_arpeggio(Reader *reader) {
    FsInstrument *arpeggio = add_object(reader, &reader->arpeggios, sizeof *arpeggio);
    skip(reader, "s4");
    skip_since(reader, 16, "s");
    read_envelope(reader, arpeggio, FS_ARPEGGIO);
}

static int note_of(int value) {
    enum { STOP = 0, RELEASE = 0x80 };
    return value == STOP ? FS_STOP : value == RELEASE ? FS_RELEASE : value <= AUDIO_NOTES ? value - 1 : FS_ABSENT;
}

/* A bit of a mask stands for each effect that is there. The values follow in another order. */
static void read_effects(Reader *reader, FsNote *note) {
    enum {
        VOLUME,
        VIBRATO,
        FINE_PITCH = 3,
        SPEED,
        FDS_DEPTH,
        FDS_SPEED,
        DUTY,
        DELAY,
        CUT_DELAY,
        SLIDE,
        COUNTER,
        PHASE,
        PERIOD
    };
    int mask = any_word(reader);
    if (mask >> VOLUME & 1) note->volume = any_byte(reader) & AUDIO_LOUDEST;
    if (mask >> VIBRATO & 3) {
        int vibrato = any_byte(reader);
        note->vibrato_speed = MIN(vibrato >> 4, FS_MOST_VIBRATO_SPEED);
        note->vibrato_depth = vibrato & 15;
    }
    if (mask >> SPEED & 1) note->speed = any_byte(reader);
    if (mask >> FINE_PITCH & 1) note->fine_pitch = field_signed_byte(&reader->fields);
    if (mask >> FDS_SPEED & 1) skip(reader, "2");
    if (mask >> FDS_DEPTH & 1) skip(reader, "1");
    if (mask >> DUTY & 1) note->duty = any_byte(reader);
    if (mask >> DELAY & 1) note->delay = any_byte(reader);
    if (mask >> CUT_DELAY & 1) note->cut_delay = any_byte(reader);
    if (mask >> SLIDE & mask >> VOLUME & 1) note->volume_target = any_byte(reader) & AUDIO_LOUDEST;
    if (mask >> COUNTER & 1) note->delta_counter = any_byte(reader) & INT8_MAX;
    note->resets_phase = mask >> PHASE & 1;
    if (note->resets_phase) skip(reader, "1");
    if (mask >> PERIOD & 1) skip(reader, "2");
}

/* Before version 10 a note has no duration, and lasts until a stop. */
static FsNote read_note(Reader *reader) {
    enum { NO_ATTACK = 1 };
    FsNote note = FS_BLANK_NOTE;
    note.row = any_word(reader);
    note.value = note_of(any_byte(reader));
    note.has_attack = !(any_byte(reader) & NO_ATTACK);
    bool is_musical = famistudio_is_musical(note.value);
    if (is_musical || reader->version < 10) {
        int target = note_of(any_byte(reader));
        if (famistudio_is_musical(target)) note.slide_target = target;
        note.instrument = find_object(reader, &reader->instruments);
    }
    if (is_musical && reader->version >= 10) {
        note.duration = any_word(reader);
        note.release = any_word(reader);
    }
    read_effects(reader, &note);
    if (reader->version >= 7) note.arpeggio = find_object(reader, &reader->arpeggios);
    return note;
}

static void read_channel(Reader *reader, FsSong *song, int channel) {
    Table patterns = {0};
    skip(reader, "4");
    int count = count_of(reader, "the number of patterns");
    skip(reader, "4");
    while (count--) {
        FsPattern *pattern = add_object(reader, &patterns, sizeof *pattern);
        skip(reader, "s444");
        for (int notes = number(reader, 0, FS_MOST_ROWS, "the number of a pattern's notes"); notes--;)
            if (!famistudio_add_note(reader->arena, reader->project, pattern, channel, read_note(reader)))
                fields_refuse(&reader->fields, "split the project", "a project has at most %d notes", FS_MOST_NOTES);
    }
    for (uint32_t bar = 0; bar < FS_MOST_BARS; bar++) {
        const FsPattern *pattern = find_object(reader, &patterns);
        if (bar < song->bar_count) famistudio_place_pattern(song, &song->bars[bar], channel, pattern);
    }
}

/* As it is saved. What the tempo mode does not use, or a bar that has no settings of its own, may hold anything. */
typedef struct {
    int rows, note_length, padding;
    Bytes groove;
} Timing;

static FsBar bar_of(Reader *reader, Timing timing) {
    FsBar bar = {.rows = (uint32_t)timing.rows, .note_length = 1, .padding = (FsPadding)timing.padding};
    bool is_sound = timing.rows >= 1 && timing.rows <= FS_MOST_ROWS;
    if (!reader->project->has_famitracker_tempo) {
        bar.note_length = (uint32_t)timing.note_length;
        is_sound &= timing.note_length >= 1 && timing.note_length <= FS_LONGEST_NOTE && timing.padding >= 0 &&
                    timing.padding <= FS_PADS_END && timing.groove.size <= (size_t)4 * FS_MOST_GROOVE_STEPS;
        for (Cursor groove = {.rest = timing.groove}; is_sound && groove.rest.size;) {
            ARRAY_PUSH(reader->arena, &bar.groove, cursor_long(&groove));
            is_sound = ARRAY_LAST(&bar.groove) - bar.note_length <= 1;
        }
    }
    if (!bar.groove.count) ARRAY_PUSH(reader->arena, &bar.groove, bar.note_length);
    if (!is_sound && fields_ok(&reader->fields))
        fields_damaged(&reader->fields, "a pattern's length or groove is not one that FamiStudio allows");
    return bar;
}

static void read_bars(Reader *reader, FsSong *song, int rows) {
    Timing usual = {.rows = rows, .note_length = any_number(reader), .padding = FS_PADS_MIDDLE};
    if (reader->version >= 10) usual.groove = take_list(reader, 4);
    if (reader->version >= 19) usual.padding = any_number(reader);
    FsBar usual_bar = bar_of(reader, usual);
    song->bars = ARENA_ARRAY(reader->arena, FsBar, song->bar_count);
    for (uint32_t i = 0; i < song->bar_count; i++) {
        bool is_custom = any_byte(reader);
        Timing custom = {.rows = any_number(reader), .padding = FS_PADS_MIDDLE};
        custom.note_length = any_number(reader);
        skip(reader, "4");
        if (reader->version >= 10) {
            custom.groove = take_list(reader, 4);
            custom.padding = any_number(reader);
        }
        song->bars[i] = is_custom ? bar_of(reader, custom) : usual_bar;
    }
}

static void read_song(Reader *reader) {
    FsSong *song = ARENA_NEW(reader->arena, FsSong);
    bool has_speed = reader->project->has_famitracker_tempo;
    skip(reader, "4");
    int rows = any_number(reader);
    song->bar_count = (uint32_t)number(reader, 1, FS_MOST_BARS, "a song's length");
    skip(reader, "4");
    song->name = read_name(reader);
    song->tempo = has_speed ? number(reader, 32, 255, "a song's tempo") : any_number(reader);
    song->speed = has_speed ? number(reader, 1, 255, "a song's speed") : any_number(reader);
    skip(reader, "4");
    int loop_bar = any_number(reader);
    song->loop_bar = MIN(loop_bar, (int)song->bar_count - 1);
    read_bars(reader, song, rows);
    skip_since(reader, 16, "s");
    for (int channel = 0; channel < reader->channel_count; channel++) read_channel(reader, song, channel);
    ARRAY_PUSH(reader->arena, &reader->project->songs, song);
}

static void read_each(Reader *reader, const char *part, void (*read)(Reader *reader)) {
    if (!fields_ok(&reader->fields)) return;
    reader->fields.part = string_format(reader->arena, "list of %s", part);
    int count = count_of(reader, string_format(reader->arena, "the number of %s", part));
    while (count-- && fields_ok(&reader->fields)) read(reader);
}

static bool inflate_project(Reader *reader) {
    FieldReader *fields = &reader->fields;
    int size = number(reader, 1, INT32_MAX, "the project's size");
    if (size > MOST_PLAIN_BYTES)
        fields_refuse(fields, "split the project, or trim its samples", "the project has more than the limit of %d MiB",
                      MOST_PLAIN_BYTES >> 20);
    Bytes packed = fields->cursor.rest;
    fields->cursor.is_cut |= (size_t)size / MOST_DEFLATE_RATIO > packed.size;
    if (!fields_ok(fields)) return false;
    uint8_t *plain = ARENA_ARRAY(reader->arena, uint8_t, (size_t)size);
    z_stream stream = {
        .next_in = packed.data, .avail_in = (uInt)packed.size, .next_out = plain, .avail_out = (uInt)size};
    int result = inflateInit2(&stream, -MAX_WBITS) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    inflateEnd(&stream);
    bool is_cut = result == Z_BUF_ERROR && !stream.avail_in;
    if (!is_cut && (result != Z_STREAM_END || stream.avail_out)) fields_damaged(fields, "it cannot be unpacked");
    fields->cursor = (Cursor){{plain, (size_t)size}, is_cut};
    return fields_ok(fields);
}

const FsProject *famistudio_read_binary(Diags *diags, const char *path, Bytes content) {
    Reader reader = {.fields = {diags, path, .cursor = {.rest = content}},
                     .arena = diags->arena,
                     .project = ARENA_NEW(diags->arena, FsProject)};
    take(&reader, strlen(FS_SIGNATURE));
    reader.version = any_number(&reader);
    if (fields_ok(&reader.fields) && reader.version < OLDEST_VERSION)
        fields_refuse(&reader.fields, "open it in a newer FamiStudio, and save it again",
                      "this project is from before FamiStudio 2");
    if (reader.version > NEWEST_VERSION)
        fields_refuse(&reader.fields, "export it as FamiStudio Text, and name that file",
                      "this project is from a FamiStudio newer than 4.5");
    if (!inflate_project(&reader)) return NULL;

    reader.fields.part = "list of settings";
    read_settings(&reader);
    reader.scratch = arena_split(diags->arena);
    read_each(&reader, "samples", read_sample);
    arena_destroy(&reader.scratch);
    if (reader.version < 15) read_project_keys(&reader);
    read_each(&reader, "instruments", read_instrument);
    if (reader.version >= 7) read_each(&reader, "arpeggios", read_arpeggio);
    read_each(&reader, "songs", read_song);
    return fields_ok(&reader.fields) ? reader.project : NULL;
}
