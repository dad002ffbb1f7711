/* The trackers' text export: a line for each setting, macro, instrument and row. */
#include <ctype.h>
#include <string.h>

#include "assets/audio/chips.h"
#include "assets/audio/famitracker/famitracker.h"
#include "assets/audio/words.h"

enum { LOWEST_TEMPO = 32, FIRST_TEMPO = 32, DETUNE_TABLES = 6, NO_PATTERN = -1 };

typedef struct {
    WordReader words;
    Arena *arena;
    FtModule *module;
    Span keyword;
    FtTrack *track;
    int pattern;
    Span expansion;
    uint8_t *sample; /* Where the next of a sample's bytes goes, */
    int sample_room; /* and how many more it has. */
} Reader;

static int decimal(Reader *reader, int low, int high, const char *what) {
    return word_number(&reader->words, words_next(&reader->words), 10, low, high, what);
}

static int hex(Reader *reader, int high, const char *what) {
    return word_number(&reader->words, words_next(&reader->words), 16, 0, high, what);
}

static void colon(Reader *reader) {
    Span word = words_next(&reader->words);
    if (!word_equals(&reader->words, word, ":")) words_refuse(&reader->words, word, "expected ':'");
}

static bool is_in_track(Reader *reader) {
    if (!reader->track) words_refuse(&reader->words, reader->keyword, "this line stands before the first TRACK");
    return reader->track;
}

static void read_machine(Reader *reader) { reader->module->is_pal = decimal(reader, 0, 1, "a machine"); }
static void read_vibrato(Reader *reader) { reader->module->has_old_vibrato = !decimal(reader, 0, 1, "a style"); }
static void read_split(Reader *reader) { reader->module->first_tempo = decimal(reader, 0, 255, "a split point"); }
static void read_linear_pitch(Reader *reader) { reader->module->has_linear_pitch = decimal(reader, 0, 1, "a switch"); }

static void read_frame_rate(Reader *reader) { reader->module->ticks_per_second = decimal(reader, 0, 1000, "a rate"); }

static void read_expansion(Reader *reader) {
    reader->expansion = reader->keyword;
    reader->module->chips = decimal(reader, 0, 255, "a set of chips");
}

static void read_tuning(Reader *reader) {
    int semitones = decimal(reader, -12, 12, "semitones");
    reader->module->tuning_semitones = semitones + decimal(reader, -100, 100, "cents") / 100.0;
}

static void read_detune(Reader *reader) {
    int table = decimal(reader, 0, DETUNE_TABLES - 1, "a table"), octave = decimal(reader, 0, 7, "an octave");
    int note = octave * 12 + decimal(reader, 0, 11, "a note"),
        offset = decimal(reader, INT16_MIN, INT16_MAX, "an offset");
    if (table < (int)COUNT_OF(reader->module->detune)) reader->module->detune[table][note] = offset;
}

static void read_macro(Reader *reader) {
    int kind = decimal(reader, 0, FT_MACRO_KINDS - 1, "a kind of macro");
    int number = decimal(reader, 0, FT_MOST_MACROS - 1, "a macro's number");
    FtMacro **place = &reader->module->macros[kind][number];
    FtMacro *macro = *place = *place ? *place : ARENA_NEW(reader->arena, FtMacro);
    macro->count = 0;
    macro->loop = decimal(reader, -1, FT_MOST_STEPS, "a loop point");
    macro->release = decimal(reader, -1, FT_MOST_STEPS, "a release point");
    int highest_setting = kind == FT_ARPEGGIO ? FT_ARPEGGIO_SCHEME : kind == FT_PITCH ? FT_PITCH_ABSOLUTE : UINT8_MAX;
    macro->setting = decimal(reader, 0, highest_setting, "a setting");
    colon(reader);
    while (macro->count < FT_MOST_STEPS && !words_at_end(&reader->words))
        macro->steps[macro->count++] = (int8_t)decimal(reader, INT8_MIN, INT8_MAX, "a step");
    if (!words_at_end(&reader->words))
        words_refuse(&reader->words, reader->words.rest, "a macro has at most %d steps", FT_MOST_STEPS);
}

static void read_instrument(Reader *reader) {
    FtInstrument *instrument =
        &reader->module->instruments[decimal(reader, 0, FT_MOST_INSTRUMENTS - 1, "an instrument's number")];
    instrument->is_defined = true;
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++)
        instrument->macros[kind] = decimal(reader, -1, FT_MOST_MACROS - 1, "a macro's number");
}

/* The keyword is INST and the chip's name. */
static void read_chip_instrument(Reader *reader) {
    uint8_t chip = (uint8_t)chips_named(word_text(&reader->words, reader->keyword));
    reader->module->instruments[decimal(reader, 0, FT_MOST_INSTRUMENTS - 1, "an instrument's number")].chip = chip;
}

static void read_sample(Reader *reader) {
    Bytes *sample = &reader->module->samples[decimal(reader, 0, FT_MOST_SAMPLES - 1, "a sample's number")];
    if (sample->size) words_refuse(&reader->words, reader->keyword, "there is already a sample with this number");
    reader->sample_room = decimal(reader, 0, INT16_MAX, "a sample's size");
    reader->sample = ARENA_ARRAY(reader->arena, uint8_t, (size_t)reader->sample_room);
    *sample = (Bytes){reader->sample, (size_t)reader->sample_room};
}

static void read_sample_bytes(Reader *reader) {
    colon(reader);
    for (; reader->sample_room && !words_at_end(&reader->words); reader->sample_room--)
        *reader->sample++ = (uint8_t)hex(reader, UINT8_MAX, "a byte");
    if (!words_at_end(&reader->words))
        words_refuse(&reader->words, reader->words.rest, "these bytes are more than the DPCMDEF above says");
}

/* The loop point is one that no tracker lets the user set. */
static void read_key(Reader *reader) {
    FtInstrument *instrument =
        &reader->module->instruments[decimal(reader, 0, FT_MOST_INSTRUMENTS - 1, "an instrument's number")];
    int octave = decimal(reader, 0, 7, "an octave");
    FtKey *key = &instrument->keys[octave * 12 + decimal(reader, 0, 11, "a note")];
    key->is_assigned = true;
    key->sample = (uint8_t)decimal(reader, 0, FT_MOST_SAMPLES - 1, "a sample's number");
    key->rate = (uint8_t)decimal(reader, 0, DPCM_RATES - 1, "a pitch");
    if (decimal(reader, 0, 1, "a switch")) key->rate |= DPCM_LOOPS;
    decimal(reader, 0, 255, "a loop point");
    int level = words_at_end(&reader->words) ? -1 : decimal(reader, -1, INT8_MAX, "a level");
    key->level = (uint8_t)(level < 0 ? AUDIO_SAME_LEVEL : level);
}

static void read_groove(Reader *reader) {
    Ids *groove = &reader->module->grooves[decimal(reader, 0, FT_MOST_GROOVES - 1, "a groove's number")];
    int count = decimal(reader, 1, FT_MOST_STEPS, "a groove's length");
    colon(reader);
    groove->count = 0;
    while (count--) ARRAY_PUSH(reader->arena, groove, (uint32_t)decimal(reader, 1, 255, "a speed"));
}

static void read_groove_users(Reader *reader) {
    colon(reader);
    while (!words_at_end(&reader->words))
        reader->module->speed_is_groove[decimal(reader, 1, FT_MOST_TRACKS, "a track's number") - 1] = true;
}

static void read_track(Reader *reader) {
    if (reader->module->tracks.count == FT_MOST_TRACKS) {
        words_refuse(&reader->words, reader->keyword, "a module has at most %d tracks", FT_MOST_TRACKS);
        return;
    }
    FtTrack *track = reader->track = ARENA_NEW(reader->arena, FtTrack);
    reader->pattern = NO_PATTERN;
    track->span = span_join(reader->keyword, reader->words.rest);
    track->rows = decimal(reader, 1, FT_MOST_ROWS, "the rows of a pattern");
    track->speed = decimal(reader, !reader->module->speed_is_groove[reader->module->tracks.count], 255, "a speed");
    Span tempo = words_next(&reader->words);
    if (!word_equals(&reader->words, tempo, "0"))
        track->tempo =
            word_number(&reader->words, tempo, 10, MIN(LOWEST_TEMPO, reader->module->first_tempo), 255, "a tempo");
    Span name = words_rest(&reader->words);
    if (word_length(name) >= 2 && *word_chars(&reader->words, name) == '"')
        name = (Span){name.file, name.start + 1, name.end - 1};
    track->name = word_text(&reader->words, name);
    ARRAY_PUSH(reader->arena, &reader->module->tracks, track);
}

static bool has_chip_column(Reader *reader, int column) {
    return reader->module->chips && column < FT_MOST_COLUMNS && !words_at_end(&reader->words);
}

static void read_order(Reader *reader) {
    if (!is_in_track(reader)) return;
    uint32_t number = (uint32_t)hex(reader, FT_MOST_ORDERS - 1, "a frame's number");
    colon(reader);
    ARRAY_RESERVE(reader->arena, &reader->track->orders, number + 1);
    reader->track->orders.count = MAX(reader->track->orders.count, number + 1);
    int column = 0;
    while (column < AUDIO_ALL_CHANNELS || has_chip_column(reader, column))
        reader->track->orders.items[number].patterns[column++] =
            (uint8_t)hex(reader, FT_MOST_PATTERNS - 1, "a pattern");
    /* Without the chip's columns there is no telling which tracks use it. */
    if (reader->module->chips && column == AUDIO_ALL_CHANNELS)
        words_unsupported(&reader->words, reader->expansion,
                          chips_refusal(reader->arena, (uint32_t)reader->module->chips),
                          "choose 'NES channels only' in the module's properties");
}

static void read_pattern(Reader *reader) {
    if (is_in_track(reader)) reader->pattern = hex(reader, FT_MOST_PATTERNS - 1, "a pattern");
}

static uint8_t read_note(WordReader *words, Span word, int column) {
    static const char letters[] = "C D EF G A B";
    if (word_equals(words, word, "...")) return FT_NO_NOTE;
    if (word_equals(words, word, "---")) return FT_CUT;
    if (word_equals(words, word, "===")) return FT_RELEASE;
    const char *chars = word_chars(words, word);
    if (word_length(word) == 3) {
        if (chars[0] == '^')
            return (uint8_t)(FT_ECHO + word_number(words, (Span){word.file, word.end - 1, word.end}, 10, 0,
                                                   FT_ECHOES - 1, "an echo"));
        if (column == AUDIO_NOISE)
            return (uint8_t)word_number(words, (Span){word.file, word.start, word.start + 1}, 16, 0, 15, "a noise");
        const char *letter = memchr(letters, toupper((unsigned char)chars[0]), sizeof letters - 1);
        int shift = chars[1] == '#' || chars[1] == '+' ? 1 : chars[1] == 'b' || chars[1] == 'f' ? -1 : 0;
        if (letter && (shift || chars[1] == '-' || chars[1] == '.') && chars[2] >= '0' && chars[2] <= '7')
            return (uint8_t)((chars[2] - '0') * 12 + (letter - letters + shift + 12) % 12);
    }
    words_refuse(words, word, "expected a note such as C#4, and found '%s'", word_text(words, word));
    return FT_NO_NOTE;
}

static void read_effect(WordReader *words, Span word, FtCell *cell) {
    if (word_length(word) != 3) {
        words_refuse(words, word, "expected an effect such as F06, and found '%s'", word_text(words, word));
    } else if (cell->effect_count == FT_MOST_EFFECTS) {
        words_refuse(words, word, "a note has at most %d effects", FT_MOST_EFFECTS);
    } else {
        int value = word_number(words, (Span){word.file, word.start + 1, word.end}, 16, 0, 255, "the effect's value");
        cell->effects[cell->effect_count++] =
            (FtEffect){(char)toupper((unsigned char)*word_chars(words, word)), (uint8_t)value};
    }
}

/* It also takes the colon that follows. COLUMNS is not needed, and FamiStudio does not keep to it. */
static void read_cell(Reader *reader, int row, int column) {
    WordReader *words = &reader->words;
    FtCell cell = {
        .span = words_next(words), .pattern = (uint8_t)reader->pattern, .row = (uint8_t)row, .column = (uint8_t)column};
    cell.note = read_note(words, cell.span, column);
    Span word = words_next(words);
    cell.instrument = (uint8_t)(word_equals(words, word, "..") ? FT_NO_INSTRUMENT
                                : word_equals(words, word, "&&")
                                    ? FT_HOLD_INSTRUMENT
                                    : word_number(words, word, 16, 0, FT_MOST_INSTRUMENTS - 1, "an instrument"));
    word = words_next(words);
    cell.volume =
        (uint8_t)(word_equals(words, word, ".") ? FT_NO_VOLUME : word_number(words, word, 16, 0, 15, "a volume"));
    while (!words_at_end(words)) {
        word = words_next(words);
        if (word_equals(words, word, ":")) break;
        if (!word_equals(words, word, "...")) read_effect(words, word, &cell);
        cell.span.end = word.end;
    }
    if (!famitracker_add_cell(reader->arena, reader->module, reader->track, cell))
        words_refuse(words, cell.span, "a module has at most %d notes and effects", FT_MOST_CELLS);
}

static void read_row(Reader *reader) {
    if (reader->pattern == NO_PATTERN) {
        words_refuse(&reader->words, reader->keyword, "this row stands before the track's first PATTERN");
        return;
    }
    int row = hex(reader, FT_MOST_ROWS - 1, "a row's number");
    colon(reader);
    for (int column = 0; column < AUDIO_ALL_CHANNELS || has_chip_column(reader, column); column++)
        read_cell(reader, row, column);
    if (!words_at_end(&reader->words))
        words_refuse(&reader->words, reader->words.rest, "a row has %d channels, and this has more",
                     AUDIO_ALL_CHANNELS);
}

/* Those with no reader do not change what the console plays. */
static const struct {
    const char *keyword;
    void (*read)(Reader *reader);
} COMMANDS[] = {
    {"ROW", read_row},
    {"PATTERN", read_pattern},
    {"ORDER", read_order},
    {"TRACK", read_track},
    {"MACRO", read_macro},
    {"INST2A03", read_instrument},
    {"MACHINE", read_machine},
    {"FRAMERATE", read_frame_rate},
    {"EXPANSION", read_expansion},
    {"VIBRATO", read_vibrato},
    {"SPLIT", read_split},
    {"TUNING", read_tuning},
    {"DETUNE", read_detune},
    {"LINEARPITCH", read_linear_pitch},
    {"GROOVE", read_groove},
    {"USEGROOVE", read_groove_users},
    {"TITLE", NULL},
    {"AUTHOR", NULL},
    {"COPYRIGHT", NULL},
    {"COMMENT", NULL},
    {"COLUMNS", NULL},
    {"BOOKMARK", NULL},
    {"JSON", NULL},
    {"PLAYBACKRATE", NULL},
    {"DPCMDEF", read_sample},
    {"DPCM", read_sample_bytes},
    {"KEYDPCM", read_key},
    {"N163CHANNELS", NULL},
    {"MACROVRC6", NULL},
    {"MACRON163", NULL},
    {"MACROS5B", NULL},
    {"INSTVRC6", read_chip_instrument},
    {"INSTVRC7", read_chip_instrument},
    {"INSTFDS", read_chip_instrument},
    {"INSTN163", read_chip_instrument},
    {"INSTS5B", read_chip_instrument},
    {"FDSWAVE", NULL},
    {"FDSMOD", NULL},
    {"FDSMACRO", NULL},
    {"N163WAVE", NULL},
    {"USEEXTERNALOPLL", NULL},
    {"OPLLPATCH", NULL},
};

static void read_line(Reader *reader) {
    reader->keyword = words_next(&reader->words);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!word_equals(&reader->words, reader->keyword, COMMANDS[i].keyword)) continue;
        if (COMMANDS[i].read) COMMANDS[i].read(reader);
        return;
    }
    words_refuse(&reader->words, reader->keyword, "FamiTracker's text export has no line that starts with '%s'",
                 word_text(&reader->words, reader->keyword));
}

const FtModule *famitracker_read_text(Diags *diags, uint32_t file) {
    static const char original_heading[] = "# FamiTracker text export";
    FtModule *module = ARENA_NEW(diags->arena, FtModule);
    Reader reader = {words_open(diags, file), diags->arena, module, .pattern = NO_PATTERN};
    module->first_tempo = FIRST_TEMPO;
    module->is_from_original = !strncmp(reader.words.source->chars, original_heading, sizeof original_heading - 1);
    while (words_next_line(&reader.words)) read_line(&reader);
    ARRAY_FOR (track, &module->tracks)
        if (!(*track)->orders.count) words_refuse(&reader.words, (*track)->span, "this track has no ORDER line");
    if (reader.words.failed) return NULL;
    famitracker_finish(diags->arena, module);
    return module;
}
