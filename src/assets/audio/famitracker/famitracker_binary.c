/* The trackers' own files: .ftm, .0cc and .dnm. After a header come blocks, each with a name, a version of its own and
 * a size, and then "END". Numbers are little-endian. */
#include <string.h>

#include "assets/audio/chips.h"
#include "assets/audio/famitracker/famitracker.h"
#include "assets/audio/fields.h"
#include "base/path.h"

enum {
    OLDEST_VERSION = 0x0300,
    NEWEST_VERSION = 0x0450,
    BLOCK_NAME_BYTES = 16,
    /* The trackers' own limits, which are below those of their text. */
    INSTRUMENTS = 64,
    MACROS = 128,
    SAMPLES = 64,
    EFFECT_COLUMNS = 4,
};

typedef struct {
    FieldReader fields;
    Arena *arena;
    FtModule *module;
    bool is_from_beta; /* FamiTracker 0.5 numbers its last effects otherwise. */
    int version;       /* Of the block. */
    uint8_t effect_columns[FT_MOST_TRACKS][FT_MOST_COLUMNS];
} Reader;

static int byte(Reader *reader, int low, int high, const char *what) {
    return field_byte(&reader->fields, low, high, what);
}

static int number(Reader *reader, int low, int high, const char *what) {
    return field_long(&reader->fields, low, high, what);
}

static uint8_t any_byte(Reader *reader) { return cursor_byte(&reader->fields.cursor); }
static int any_number(Reader *reader) { return (int32_t)cursor_long(&reader->fields.cursor); }
static void skip(Reader *reader, int bytes) { cursor_take(&reader->fields.cursor, (size_t)bytes); }

static void read_tuning(Reader *reader) {
    int semitones = field_signed_byte(&reader->fields);
    reader->module->tuning_semitones = semitones + field_signed_byte(&reader->fields) / 100.0;
}

static void read_parameters(Reader *reader) {
    enum { CUSTOM_PERIOD = 1, OLD_FIRST_TEMPO = 21 };
    FtModule *module = reader->module;
    int version = reader->version;
    module->chips = any_byte(reader);
    module->columns = number(reader, AUDIO_ALL_CHANNELS, FT_MOST_COLUMNS, "the number of channels");
    if (module->columns == AUDIO_ALL_CHANNELS) module->chips = 0; /* Some files have $FF there. */
    module->is_pal = number(reader, 0, 1, "the machine");
    module->ticks_per_second = number(reader, 0, UINT16_MAX, "the engine speed");
    if (version >= 7) {
        int microseconds = number(reader, 0, UINT16_MAX, "the engine's period");
        bool is_custom = module->ticks_per_second == CUSTOM_PERIOD && microseconds;
        module->ticks_per_second = is_custom ? (1000000 + microseconds / 2) / microseconds : 0;
    }
    module->has_old_vibrato = version < 3 || !any_number(reader);
    if (version >= 9) skip(reader, 4);                 /* A switch for the sweep. */
    if (version >= 4 && version <= 6) skip(reader, 8); /* Rows to highlight. */
    if (version >= 5 && module->chips & CHIP_N163) skip(reader, 4);
    module->first_tempo = version >= 6 ? number(reader, 0, 255, "the split of speed and tempo") : OLD_FIRST_TEMPO;
    if (version == 8) read_tuning(reader);
}

static void read_extra_parameters(Reader *reader) {
    reader->module->has_linear_pitch = any_number(reader);
    if (reader->version >= 2) read_tuning(reader);
}

static const char *read_title(Reader *reader) {
    Bytes rest = reader->fields.cursor.rest;
    const uint8_t *end = rest.size ? memchr(rest.data, 0, rest.size) : NULL;
    Bytes title = cursor_take(&reader->fields.cursor, (end ? (size_t)(end - rest.data) : rest.size) + 1);
    return title.size ? string_printable(reader->arena, (const char *)title.data, MIN(title.size - 1, 80U)) : "";
}

static void read_header(Reader *reader) {
    FtModule *module = reader->module;
    module->tracks.count = 0;
    for (int count = reader->version >= 2 ? any_byte(reader) + 1 : 1; count--;) {
        FtTrack *track = ARENA_NEW(reader->arena, FtTrack);
        track->name = reader->version >= 3 ? read_title(reader) : "";
        ARRAY_PUSH(reader->arena, &module->tracks, track);
    }
    for (int column = 0; column < module->columns; column++) {
        skip(reader, 1);
        for (uint32_t track = 0; track < module->tracks.count; track++)
            reader->effect_columns[track][column] =
                (uint8_t)(1 + byte(reader, 0, EFFECT_COLUMNS - 1, "the number of effect columns"));
    }
}

static void read_macro_numbers(Reader *reader, FtInstrument *instrument) {
    skip(reader, 4);
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++) {
        bool is_on = any_byte(reader);
        int macro = any_byte(reader);
        instrument->macros[kind] = is_on ? macro : -1;
    }
}

static void read_key(Reader *reader, FtKey *key) {
    enum { KEY_LOOPS = 0x80 };
    int sample = any_byte(reader), pitch = any_byte(reader);
    int level = reader->version >= 6 ? field_signed_byte(&reader->fields) : -1;
    *key = (FtKey){.is_assigned = sample && sample <= SAMPLES,
                   .sample = (uint8_t)(sample - 1),
                   .rate = (uint8_t)(pitch % DPCM_RATES | (pitch & KEY_LOOPS ? DPCM_LOOPS : 0)),
                   .level = (uint8_t)(level < 0 ? AUDIO_SAME_LEVEL : level)};
}

static void read_keys(Reader *reader, FtInstrument *instrument) {
    if (reader->version >= 7) {
        for (int count = number(reader, 0, AUDIO_NOTES, "the number of keys"); count--;)
            read_key(reader, &instrument->keys[byte(reader, 0, AUDIO_NOTES - 1, "a key")]);
        return;
    }
    for (int note = 0; note < (reader->version == 1 ? 6 * 12 : AUDIO_NOTES); note++)
        read_key(reader, &instrument->keys[note]);
}

static void skip_fds_instrument(Reader *reader) {
    enum { WAVE_BYTES = 64, MODULATION_BYTES = 32 + 3 * 4, MACRO_HEAD_BYTES = 3 * 4 };
    skip(reader, WAVE_BYTES + MODULATION_BYTES);
    for (int macros = reader->version >= 3 ? 3 : 2; macros--;) skip(reader, MACRO_HEAD_BYTES + any_byte(reader));
}

static void skip_n163_waves(Reader *reader) {
    int size = number(reader, 0, 256, "a wave's size");
    skip(reader, reader->version >= 8 ? 8 : 4);
    skip(reader, size * number(reader, 0, 256, "the number of waves"));
}

/* Nothing gives an instrument's size, so those of other chips have to be stepped through. */
static void read_instruments(Reader *reader) {
    static const uint8_t chips[] = {0, CHIP_VRC6, CHIP_VRC7, CHIP_FDS, CHIP_N163, CHIP_S5B};
    enum { VRC7_PATCH_BYTES = 12 };
    for (int count = number(reader, 0, INSTRUMENTS, "the number of instruments"); count--;) {
        FtInstrument *instrument = &reader->module->instruments[number(reader, 0, INSTRUMENTS - 1, "an instrument")];
        uint8_t chip = chips[byte(reader, 1, COUNT_OF(chips), "an instrument's kind") - 1];
        *instrument = (FtInstrument){.is_defined = !chip, .chip = chip};
        if (chip == CHIP_VRC7)
            skip(reader, VRC7_PATCH_BYTES);
        else if (chip == CHIP_FDS)
            skip_fds_instrument(reader);
        else
            read_macro_numbers(reader, instrument);
        if (chip == CHIP_N163) skip_n163_waves(reader);
        if (!chip) read_keys(reader, instrument);
        skip(reader, number(reader, 0, 256, "the length of a name"));
    }
}

static void read_release(Reader *reader, FtMacro *macro) {
    int release = any_number(reader), setting = any_number(reader);
    if (!macro) return;
    macro->release = release;
    macro->setting = setting;
}

/* Release points came with version 4. Version 5 lists them afterwards for every number, and later ones for each macro
 * that there is. */
static void read_macros(Reader *reader) {
    FtMacro *listed[MACROS * FT_MACRO_KINDS];
    int count = number(reader, 0, COUNT_OF(listed), "the number of macros");
    for (int i = 0; i < count; i++) {
        int index = number(reader, 0, MACROS - 1, "a macro's number");
        int kind = number(reader, 0, FT_MACRO_KINDS - 1, "a macro's kind");
        FtMacro *macro = listed[i] = reader->module->macros[kind][index] = ARENA_NEW(reader->arena, FtMacro);
        macro->count = any_byte(reader);
        macro->loop = any_number(reader);
        macro->release = -1;
        if (reader->version == 4) read_release(reader, macro);
        for (int step = 0; step < macro->count; step++) macro->steps[step] = (int8_t)any_byte(reader);
    }
    for (int i = 0; reader->version == 5 && i < MACROS * FT_MACRO_KINDS; i++)
        read_release(reader, reader->module->macros[i % FT_MACRO_KINDS][i / FT_MACRO_KINDS]);
    for (int i = 0; reader->version >= 6 && i < count; i++) read_release(reader, listed[i]);
}

static void read_orders(Reader *reader) {
    ARRAY_FOR (each, &reader->module->tracks) {
        FtTrack *track = *each;
        uint32_t count = (uint32_t)number(reader, 1, FT_MOST_ORDERS, "the number of frames");
        track->speed = number(reader, 0, 255, "a speed");
        track->tempo = number(reader, 0, 255, "a tempo");
        track->rows = number(reader, 1, FT_MOST_ROWS, "the number of rows");
        ARRAY_RESERVE(reader->arena, &track->orders, count);
        track->orders.count = count;
        ARRAY_FOR (order, &track->orders)
            for (int column = 0; column < reader->module->columns; column++) order->patterns[column] = any_byte(reader);
    }
}

/* Effects of other chips, whatever their letters there, are all J here. */
static char effect_letter(const Reader *reader, size_t effect) {
    static const char letters[] = "JFBDCE3JHI047PGZ12VYQRASXMJJJWJJJLOTJJJJJJ=KN",
                      beta_letters[] = "JFBDCE3JHI047PGZ12VYQRASXMJJJWJJJJJJLOTJJJ=KN";
    return effect >= sizeof letters - 1 ? '?' : (reader->is_from_beta ? beta_letters : letters)[effect];
}

/* From version 6 every cell has all four columns, even hidden ones, and an empty one takes one byte. */
static void read_effects(Reader *reader, FtCell *cell, int shown) {
    for (int i = 0; i < (reader->version >= 6 ? EFFECT_COLUMNS : shown); i++) {
        uint8_t effect = any_byte(reader), value = effect || reader->version < 6 ? any_byte(reader) : 0;
        if (effect && i < shown) cell->effects[cell->effect_count++] = (FtEffect){effect_letter(reader, effect), value};
    }
}

static uint8_t read_note(Reader *reader, int column) {
    enum { RELEASE = 13, CUT, ECHO, NOISES = 16 };
    int name = any_byte(reader), octave = any_byte(reader);
    if (name == RELEASE || name == CUT) return name == CUT ? FT_CUT : FT_RELEASE;
    if (name == ECHO && octave < FT_ECHOES) return (uint8_t)(FT_ECHO + octave);
    if (!name || name >= ECHO) return FT_NO_NOTE;
    int note = octave * 12 + name - 1;
    return (uint8_t)(column == AUDIO_NOISE ? note % NOISES : MIN(note, AUDIO_NOTES - 1));
}

static void read_pattern(Reader *reader) {
    enum { HOLD = 0xFF };
    FtModule *module = reader->module;
    int track = number(reader, 0, (int)module->tracks.count - 1, "a pattern's track");
    int column = number(reader, 0, module->columns - 1, "a pattern's channel");
    int pattern = number(reader, 0, FT_MOST_PATTERNS - 1, "a pattern's number");
    for (int count = number(reader, 0, FT_MOST_ROWS, "the number of a pattern's rows"); count--;) {
        FtCell cell = {.pattern = (uint8_t)pattern, .column = (uint8_t)column};
        cell.row = reader->version >= 6 ? any_byte(reader) : (uint8_t)number(reader, 0, FT_MOST_ROWS - 1, "a row");
        cell.note = read_note(reader, column);
        uint8_t instrument = any_byte(reader), volume = any_byte(reader);
        cell.instrument = instrument == HOLD         ? FT_HOLD_INSTRUMENT
                          : instrument < INSTRUMENTS ? instrument
                                                     : FT_NO_INSTRUMENT;
        cell.volume = MIN(volume, (uint8_t)FT_NO_VOLUME);
        read_effects(reader, &cell, reader->effect_columns[track][column]);
        if (fields_ok(&reader->fields) &&
            !famitracker_add_cell(reader->arena, module, module->tracks.items[track], cell))
            fields_refuse(&reader->fields, "split the module", "a module has at most %d notes and effects",
                          FT_MOST_CELLS);
    }
}

static void read_patterns(Reader *reader) {
    while (reader->fields.cursor.rest.size && fields_ok(&reader->fields)) read_pattern(reader);
}

static void read_samples(Reader *reader) {
    for (int count = byte(reader, 0, SAMPLES, "the number of samples"); count--;) {
        Bytes *sample = &reader->module->samples[byte(reader, 0, SAMPLES - 1, "a sample's number")];
        skip(reader, number(reader, 0, 256, "the length of a name"));
        *sample = cursor_take(&reader->fields.cursor, (size_t)number(reader, 0, INT16_MAX, "a sample's size"));
    }
}

static void read_detune(Reader *reader) {
    for (int tables = any_byte(reader); tables--;) {
        size_t table = any_byte(reader);
        for (int notes = any_byte(reader); notes--;) {
            int note = byte(reader, 0, AUDIO_NOTES - 1, "a note"),
                offset = number(reader, INT16_MIN, INT16_MAX, "a note's offset");
            if (table < COUNT_OF(reader->module->detune)) reader->module->detune[table][note] = offset;
        }
    }
}

static void read_grooves(Reader *reader) {
    for (int count = byte(reader, 0, FT_MOST_GROOVES, "the number of grooves"); count--;) {
        Ids *groove = &reader->module->grooves[byte(reader, 0, FT_MOST_GROOVES - 1, "a groove's number")];
        groove->count = 0;
        for (int steps = byte(reader, 1, 255, "a groove's length"); steps--;)
            ARRAY_PUSH(reader->arena, groove, (uint32_t)byte(reader, 1, 255, "a groove's speed"));
    }
    for (int track = 0, count = any_byte(reader); track < count; track++)
        reader->module->speed_is_groove[track] = any_byte(reader) == 1;
}

/* In the order in which they are read. The blocks that are not listed do not change what the console plays. */
static const struct {
    const char *name;
    void (*read)(Reader *reader);
    int oldest, newest;
    enum { NEEDED, OPTIONAL, ONLY_IN_SUCCESSORS } presence;
} BLOCKS[] = {
    {"PARAMS", read_parameters, 2, 10, NEEDED},
    {"HEADER", read_header, 1, 4, NEEDED},
    {"FRAMES", read_orders, 3, 3, NEEDED},
    {"PATTERNS", read_patterns, 3, 6, OPTIONAL},
    {"INSTRUMENTS", read_instruments, 1, 9, OPTIONAL},
    {"SEQUENCES", read_macros, 3, 7, OPTIONAL},
    {"DPCM SAMPLES", read_samples, 1, 1, OPTIONAL},
    {"TUNING", read_tuning, 1, 1, OPTIONAL},
    {"PARAMS_EXTRA", read_extra_parameters, 1, 3, ONLY_IN_SUCCESSORS},
    {"DETUNETABLES", read_detune, 1, 1, ONLY_IN_SUCCESSORS},
    {"GROOVES", read_grooves, 1, 1, ONLY_IN_SUCCESSORS},
};

typedef struct {
    bool is_found;
    int version;
    Bytes content;
} Block;

static void refuse_version(Reader *reader, bool is_too_old) {
    fields_refuse(&reader->fields,
                  is_too_old ? "open it in a newer FamiTracker, and save it again"
                             : "choose File, Export text in the tracker, and name that file",
                  "this module is in a format that is too %s", is_too_old ? "old" : "new");
}

static void find_blocks(Reader *reader, Block *blocks) {
    Cursor *cursor = &reader->fields.cursor;
    while (fields_ok(&reader->fields) && !(cursor->rest.size >= 3 && !memcmp(cursor->rest.data, "END", 3))) {
        Bytes name = cursor_take(cursor, BLOCK_NAME_BYTES);
        Block block = {.is_found = true, .version = any_number(reader)};
        block.content = cursor_take(cursor, cursor_long(cursor));
        for (size_t i = 0; name.size && i < COUNT_OF(BLOCKS); i++)
            if (!strncmp((const char *)name.data, BLOCKS[i].name, name.size)) blocks[i] = block;
    }
}

const FtModule *famitracker_read_binary(Diags *diags, const char *path, Bytes content) {
    Reader *reader = ARENA_NEW(diags->arena, Reader);
    FtModule *module = ARENA_NEW(diags->arena, FtModule);
    *reader = (Reader){.fields = {diags, path, .cursor = {.rest = content}}, .arena = diags->arena, .module = module};
    bool is_from_dn = *content.data == 'D';
    skip(reader, (int)strlen(is_from_dn ? FT_DN_SIGNATURE : FT_SIGNATURE));
    int version = any_number(reader);
    if (fields_ok(&reader->fields) && (version < OLDEST_VERSION || version > NEWEST_VERSION))
        refuse_version(reader, version < OLDEST_VERSION);
    reader->is_from_beta = version == NEWEST_VERSION && !is_from_dn;
    module->is_from_original = !is_from_dn && !path_has_extension(path, ".0cc") && !path_has_extension(path, ".dnm");

    Block blocks[COUNT_OF(BLOCKS)] = {0};
    find_blocks(reader, blocks);
    for (size_t i = 0; i < COUNT_OF(BLOCKS) && fields_ok(&reader->fields); i++) {
        if (!blocks[i].is_found && BLOCKS[i].presence == NEEDED)
            fields_damaged(&reader->fields, "it has no %s block", BLOCKS[i].name);
        if (!blocks[i].is_found) continue;
        reader->version = blocks[i].version;
        reader->fields.cursor = (Cursor){.rest = blocks[i].content};
        reader->fields.part = string_format(diags->arena, "%s block", BLOCKS[i].name);
        module->is_from_original &= BLOCKS[i].presence != ONLY_IN_SUCCESSORS;
        if (reader->version < BLOCKS[i].oldest || reader->version > BLOCKS[i].newest)
            refuse_version(reader, reader->version < BLOCKS[i].oldest);
        else
            BLOCKS[i].read(reader);
    }
    if (!fields_ok(&reader->fields)) return NULL;
    famitracker_finish(diags->arena, module);
    return module;
}
