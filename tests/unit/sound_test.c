/* The driver must send the APU exactly what the compiler heard when it played the tune, whatever the packing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "assets/audio/audio_file.h"
#include "assets/audio/packing/hits.h"
#include "assets/audio/packing/soundtrack.h"
#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "console/console.h"
#include "tools/host/file.h"

enum {
    APU_BASE = 0x4000,
    COMMAND_ADDRESS = 0x07FF,
    AS_EFFECT = 0x80,
    CYCLE_LIMIT = 1200,
    CYCLE_LIMIT_WITH_SAMPLES = 1300
};
enum { DMC_RATE = 0x10, DMC_LEVEL, DMC_START, DMC_LENGTH, APU_CHANNELS = 0x4015, SAMPLE_ON = 0x10 };

#ifdef __SANITIZE_ADDRESS__
enum { IS_SLOW_BUILD = true };
#else
enum { IS_SLOW_BUILD = false };
#endif

/* It plays the track that is poked into Command, counting from 1. */
static const char PROGRAM[] =
    "program Jukebox; {$board %s}\n"
    "const Audio = nes.audio('audio.txt'); %s Tracks: array[1..%u] of nes.audio_track = (%s);\n"
    "var Command: byte absolute $07FF; Given: byte;\n"
    "begin nes.run; repeat nes.wait_frame; Given := Command; Command := 0;\n"
    "  if Given > $80 then nes.play_sfx(Tracks[Given - $80])\n"
    "  else if Given > 0 then nes.play_music(Tracks[Given]) until false end.";

typedef struct {
    Arena arena;
    Sources sources;
    Diags diags;
    const char *source, *constants; /* Tracks are packed in the order in which they are first named. */
    OptLevel level;
    Bytes audio;
    const AudioFile *file;
    Console *console;
    uint8_t registers[4 * AUDIO_ALL_CHANNELS];
    bool has_samples;                             /* The random tunes do. */
    bool starts_sample, stops_sample, sets_level; /* In the last frame. */
    bool restarts_wave[2];
    uint64_t nmi_start, longest_nmi;
    uint32_t random;
} Bench;

static int read_file(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    const Bench *bench = context;
    (void)arena, (void)limit_bytes;
    *content = strstr(path, ".txt") ? bench->audio : (Bytes){(const uint8_t *)bench->source, strlen(bench->source)};
    return 0;
}

static void see_access(void *context, Console *console, const BusAccess *access) {
    Bench *bench = context;
    (void)console;
    if (access->kind == BUS_WRITE && access->address >= APU_BASE &&
        access->address < APU_BASE + sizeof bench->registers)
        bench->registers[access->address - APU_BASE] = access->value;
    if (access->kind != BUS_WRITE) return;
    for (int pulse = 0; pulse < 2; pulse++) bench->restarts_wave[pulse] |= access->address == APU_BASE + 4 * pulse + 3;
    bench->sets_level |= access->address == APU_BASE + DMC_LEVEL;
    if (access->address == APU_CHANNELS)
        *(access->value & SAMPLE_ON ? &bench->starts_sample : &bench->stops_sample) = true;
}

static void see_interrupt(void *context, Console *console, InterruptKind kind) {
    Bench *bench = context;
    if (kind == INTERRUPT_NMI) bench->nmi_start = console_cpu_cycles(console);
    bench->longest_nmi = MAX(bench->longest_nmi, console_cpu_cycles(console) - bench->nmi_start);
}

static void start(Bench *bench, const char *board, TvSystem tv_system) {
    Arena *arena = &bench->arena;
    bench->file = audio_file_parse(&bench->diags, "audio.txt", bench->audio);
    assert_non_null(bench->file);
    Text tracks = {.arena = arena}, rom = {.arena = arena};
    for (uint32_t i = 1; i <= bench->file->titles.count; i++)
        text_printf(&tracks, "%sAudio.Track%u", i > 1 ? "," : "", i);
    bench->source =
        string_format(arena, PROGRAM, board, bench->constants, bench->file->titles.count, text_string(&tracks));
    CompileOptions options = {.source_path = "jukebox.pas", .reader = {read_file, bench}, .level = bench->level};
    Compiled compiled;
    Cartridge cartridge;
    if (!compile(arena, &bench->diags, &options, &compiled)) fail_msg("%s", ARRAY_LAST(&bench->diags.list)->message);
    emit_rom(&rom, &compiled.image);
    assert_true(cartridge_parse(&bench->diags, "jukebox.nes", text_bytes(&rom), &cartridge));
    cartridge.tv_system = tv_system;
    bench->console = console_create(arena, &cartridge);
    console_observe(bench->console, (Observer){.context = bench, .access = see_access, .interrupt = see_interrupt});
    for (bench->longest_nmi = 0; !bench->longest_nmi;) console_run_frame(bench->console);
}

static void command(Bench *bench, uint32_t value) {
    console_poke(bench->console, COMMAND_ADDRESS, (uint8_t)value);
    console_run_frame(bench->console);
}

/* Returns the performance, whose first tick the next frame plays. */
static const Performance *play(Bench *bench, uint32_t track, bool as_effect) {
    command(bench, (track + 1) | (as_effect ? AS_EFFECT : 0));
    if (!as_effect) console_run_frame(bench->console);
    return audio_file_play(&bench->arena, &bench->diags, bench->file, track, (Span){0});
}

static Tick tick_at(const Performance *performance, AudioChannel channel, uint32_t at) {
    uint32_t count = performance->ticks[channel].count, start = performance->repeat_start;
    if (at >= count && !start) return (Tick){.control = audio_silence(channel)};
    return performance->ticks[channel].items[at < count ? at : start + (at - start) % (count - start)];
}

static bool is_heard(const Bench *bench, const Performance *performance, AudioChannel channel, uint32_t at) {
    const uint8_t *registers = &bench->registers[(size_t)channel * 4];
    Tick tick = tick_at(performance, channel, at);
    if (registers[0] != tick.control || tick.control == audio_silence(channel)) return registers[0] == tick.control;
    if (!(tick.control & AUDIO_KEEPS_PHASE) && !bench->restarts_wave[channel]) return false;
    if (channel == AUDIO_NOISE) return (registers[2] & (AUDIO_NOISE_MODE | 15)) == tick.note;
    return (registers[2] | registers[3] << 8) == performance->periods[tick.note] + tick.bend;
}

static Hit hit_at(const Performance *performance, uint32_t at) {
    uint32_t count = performance_length(performance), start = performance->repeat_start;
    ARRAY_FOR (hit, &performance->hits)
        if (hits_are_heard(performance) &&
            hit->tick == (at < count || !start ? at : start + (at - start) % (count - start)))
            return *hit;
    return (Hit){.level = AUDIO_SAME_LEVEL};
}

static bool is_hit_heard(const Bench *bench, Hit hit) {
    const uint8_t *registers = bench->registers;
    if (hit.level != (bench->sets_level ? registers[DMC_LEVEL] : AUDIO_SAME_LEVEL)) return false;
    if (!hit.sample.size) return !bench->starts_sample && bench->stops_sample == hit.stops;
    bool is_right = bench->starts_sample && registers[DMC_RATE] == hit.rate &&
                    registers[DMC_LENGTH] * (size_t)DPCM_LENGTH_UNIT + 1 == hit.sample.size;
    for (size_t i = 0; i < hit.sample.size; i++)
        is_right &= console_peek(bench->console, (uint16_t)(0xC000 + registers[DMC_START] * DPCM_ALIGNMENT + i)) ==
                    hit.sample.data[i];
    return is_right;
}

static void expect_ticks(Bench *bench, const Performance *performance, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at < to; at++) {
        bench->starts_sample = bench->stops_sample = bench->sets_level = false;
        memset(bench->restarts_wave, 0, sizeof bench->restarts_wave);
        console_run_frame(bench->console);
        if (!is_hit_heard(bench, hit_at(performance, at))) fail_msg("the DPCM channel is wrong at tick %u", at);
        for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++)
            if (!is_heard(bench, performance, channel, at)) fail_msg("channel %d is wrong at tick %u", channel, at);
    }
}

static uint32_t pick(Bench *bench, uint32_t count) {
    bench->random = bench->random * 1664525 + 1013904223;
    return (bench->random >> 16) % count;
}

static void write_cell(Bench *bench, Text *text, AudioChannel channel, uint32_t density) {
    static const char effects[] = "012347=AEGHIKLMNPQRSTVX";
    if (pick(bench, 8) >= density) {
        text_printf(text, " : ... .. . ...");
        return;
    }
    uint32_t kind = pick(bench, 10);
    if (kind < 3)
        text_printf(text, " : %s ..", kind == 0 ? "---" : kind == 1 ? "===" : "...");
    else if (channel == AUDIO_NOISE)
        text_printf(text, " : %X-# 0%u", pick(bench, 16), pick(bench, 4));
    else
        text_printf(text, " : %c-%u 0%u", 'A' + pick(bench, 7), pick(bench, 8), pick(bench, 4));
    text_printf(text, " %c", pick(bench, 3) ? '.' : "048CF"[pick(bench, 5)]);
    if (pick(bench, 3))
        text_printf(text, " ...");
    else
        text_printf(text, " %c%u%X", effects[pick(bench, sizeof effects - 1)], pick(bench, 2) * pick(bench, 8),
                    pick(bench, 16));
}

static void write_sample_cell(Bench *bench, Text *text, uint32_t density) {
    static const char *const notes[] = {"C-3 00", "C#3 00", "D-3 00", "D#3 00", "E-3 00", "--- ..", "=== ..", "... .."};
    static const char *const effects[] = {"Z20", "Z00", "Y01", "Y00", "W0C", "X02", "S02", "G01"};
    bool is_there = bench->has_samples && pick(bench, 8) < density;
    text_printf(text, " : %s .", is_there ? notes[pick(bench, 8)] : "... ..");
    text_printf(text, " %s", is_there && !pick(bench, 3) ? effects[pick(bench, 8)] : "...");
}

/* Instrument 0 has them on the keys from C-3. The last one loops. */
static void write_samples(Bench *bench, Text *text) {
    for (uint32_t number = 0; number < 4; number++) {
        uint32_t size = 65 + 16 * pick(bench, 40);
        text_printf(text, "DPCMDEF %u %u \"\"\nDPCM :", number, size);
        while (size--) text_printf(text, " %02X", pick(bench, 256));
        text_printf(text, "\nKEYDPCM 0 3 %u %u %u %d 0 %d\n", number, number, 15 - number % 2, number == 3,
                    number % 2 ? -1 : 64);
    }
}

static void write_track(Bench *bench, Text *text, uint32_t rows, uint32_t speed, uint32_t density,
                        const char *last_effect) {
    uint32_t orders = 1 + pick(bench, 3);
    text_printf(text, "TRACK %u %u %u \"\"\n", rows, speed, pick(bench, 2) ? 150 : 110 + pick(bench, 90));
    for (uint32_t order = 0; order < orders; order++)
        text_printf(text, "ORDER %X : %u %u %u %u %u\n", order, pick(bench, 2), pick(bench, 2), order % 2, order % 2,
                    order + 1 == orders);
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        text_printf(text, "PATTERN %u\n", pattern);
        for (uint32_t row = 0; row < rows; row++) {
            text_printf(text, "ROW %X", row);
            for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++)
                write_cell(bench, text, channel, density);
            write_sample_cell(bench, text, density);
            text_printf(text, " %s\n", pattern && row + 1 == rows ? last_effect : "...");
        }
    }
}

static Text start_module(Bench *bench, bool is_pal) {
    Text text = {.arena = &bench->arena};
    text_printf(&text, "MACHINE %d\n", is_pal);
    for (uint32_t number = 0; number < 4; number++) {
        for (int kind = 0; kind < FT_MACRO_KINDS; kind++) {
            text_printf(&text, "MACRO %d %u %d %d 0 :", kind, number, (int)pick(bench, 8) - 1, (int)pick(bench, 8) - 1);
            for (uint32_t steps = 1 + pick(bench, 9); steps--;)
                text_printf(&text, " %d", kind == FT_VOLUME ? (int)pick(bench, 16) : (int)pick(bench, 9) - 4);
            text_printf(&text, "\n");
        }
        text_printf(&text, "INST2A03 %u %u %d %d -1 %u\n", number, number, number & 1 ? (int)number : -1,
                    number & 2 ? (int)number : -1, number);
    }
    if (bench->has_samples) write_samples(bench, &text);
    return text;
}

static void test_random_tunes_play_as_heard(void **state) {
    Bench *bench = *state;
    const char *seeds = getenv("SOUND_SEEDS"), *endings[] = {"...", "B01", "C00"};
    for (uint32_t seed = 0; seed < (seeds ? strtoul(seeds, NULL, 10) : IS_SLOW_BUILD ? 1 : 3); seed++) {
        Bench before = *bench;
        bench->random = seed;
        bench->has_samples = seed % 3 != 2;
        Text text = start_module(bench, seed % 2);
        for (uint32_t track = 0; track < 9; track++)
            write_track(bench, &text, 1 + pick(bench, 10), 1 + pick(bench, 2) * pick(bench, 8) + (track ? 0 : 40),
                        1 + pick(bench, 8), endings[track % 3]);
        bench->audio = text_bytes(&text);
        start(bench, "nrom", seed % 2 ? TV_PAL : TV_NTSC);
        for (uint32_t track = 0; track < bench->file->titles.count; track++) {
            const Performance *performance = play(bench, track, false);
            expect_ticks(bench, performance, 0, MIN(performance->ticks[0].count * 3 / 2 + 10, 400U));
        }
        *bench = before;
    }
}

static void test_tunes_in_many_banks(void **state) {
    Bench *bench = *state;
    bench->has_samples = true;
    Text text = start_module(bench, false);
    for (uint32_t track = 0; track < 8; track++) write_track(bench, &text, 128, 5, 7, "...");
    bench->audio = text_bytes(&text);
    const char *boards[] = {"unrom512", "mmc3"};
    for (size_t i = IS_SLOW_BUILD; i < COUNT_OF(boards); i++) {
        bench->level = i ? OPT_SIZE : OPT_NONE;
        start(bench, boards[i], TV_NTSC);
        assert_true(console_prg_offset(bench->console, 0xFFFF) > 0xFFFF);
        for (uint32_t track = 0; track < bench->file->titles.count; track++)
            expect_ticks(bench, play(bench, track, false), 0, 40);
    }
}

static void test_a_channel_may_outgrow_the_mmc3s_window(void **state) {
    Bench *bench = *state;
    if (IS_SLOW_BUILD) skip();
    Text text = start_module(bench, false);
    text_printf(&text, "TRACK 256 3 150 \"\"\n");
    for (uint32_t pattern = 0; pattern < 11; pattern++) {
        text_printf(&text, "ORDER %X : %X %X 0 0 0\nPATTERN %X\n", pattern, pattern, 10 - pattern, pattern);
        for (uint32_t row = 0; row < 256; row++) {
            text_printf(&text, "ROW %X", row);
            for (uint32_t pulse = 0; pulse < 2; pulse++)
                text_printf(&text, " : %c-%u .. %X ...", 'A' + pick(bench, 7), 1 + pick(bench, 6), 1 + pick(bench, 15));
            text_printf(&text, " : ... .. . ... : ... .. . ... : ... .. . ...\n");
        }
    }
    bench->audio = text_bytes(&text);
    start(bench, "mmc3", TV_NTSC);
    const Performance *performance = play(bench, 0, false);
    expect_ticks(bench, performance, 0, 40);
    Soundtrack soundtrack = {.arena = &bench->arena};
    soundtrack_add(&soundtrack, performance, &bench->diags, (Span){0});
    assert_true(soundtrack_pack(&soundtrack, 0, 0x2000, &bench->diags, arena_split(&bench->arena)));
    assert_int_equal(soundtrack.album_bytes, SOUNDTRACK_ALBUM_BYTES);
}

/* The music must be in its place, to the tick, after four channels of effects at the highest speed. */
static void test_music_keeps_time_under_effects(void **state) {
    Bench *bench = *state;
    bench->has_samples = true;
    Text text = start_module(bench, false);
    write_track(bench, &text, 256, 3, 8, "...");
    write_track(bench, &text, 100, 3, 8, "C00");
    bench->audio = text_bytes(&text);
    start(bench, "nrom", TV_NTSC);
    const Performance *music = play(bench, 0, false);
    for (uint32_t frame = 0; frame < 20; frame++) command(bench, AS_EFFECT | 2);
    const Performance *effect = play(bench, 1, true);
    uint32_t frames = effect->ticks[0].count + 30;
    for (uint32_t frame = 0; frame < frames; frame++) console_run_frame(bench->console);
    expect_ticks(bench, music, 21 + frames, 121 + frames);
}

enum { THEME = 1, FIRST_EFFECT = 4, FRAMES_BETWEEN = 23 };

/* Returns the number of its tracks. */
static uint32_t load_example(Bench *bench, const char *game) {
    const char *path = string_format(&bench->arena, "../examples/%s/audio.txt", game);
    FileReader disk = file_reader();
    assert_int_equal(disk.read(disk.context, &bench->arena, path, AUDIO_FILE_LIMIT_BYTES, &bench->audio), 0);
    return audio_file_parse(&bench->diags, path, bench->audio)->titles.count;
}

/* The game's main theme, under each of its effects in turn. The figure includes the rest of a bare NMI. */
static void expect_quick_frames(Bench *bench, const char *game, uint32_t track_count, const char *board, bool is_pal) {
    start(bench, board, is_pal ? TV_PAL : TV_NTSC);
    command(bench, THEME + 1);
    for (uint32_t frame = 0; frame < 600; frame++) {
        uint32_t effect = FIRST_EFFECT + frame / FRAMES_BETWEEN % (track_count - FIRST_EFFECT);
        command(bench, frame % FRAMES_BETWEEN ? 0 : AS_EFFECT | (effect + 1));
    }
    print_message("%s, %u tracks%s, %s, %s: %d cycles\n", game, bench->file->titles.count,
                  bench->has_samples ? " and drums" : "", board, is_pal ? "PAL" : "NTSC", (int)bench->longest_nmi);
    assert_in_range(bench->longest_nmi, CYCLE_LIMIT * 3 / 4,
                    bench->has_samples ? CYCLE_LIMIT_WITH_SAMPLES : CYCLE_LIMIT);
}

static void test_worst_frame(void **state) {
    const char *games[] = {"breakout", "racer", "platformer"};
    for (size_t i = 0; i < (IS_SLOW_BUILD ? 1 : 2 * COUNT_OF(games)); i++)
        expect_quick_frames(*state, games[i / 2], load_example(*state, games[i / 2]), "nrom", i % 2);
}

/* Strikes a sample on every row of the tunes, with a level. */
static void add_drums(Bench *bench, Text *text) {
    static const char empty[] = "... .. . ...";
    const char *tracks = text_string(text);
    for (int track = 0; track <= FIRST_EFFECT; track++) tracks = strstr(tracks + 1, "\nTRACK");
    for (char *row = strstr(text->chars, "\nROW"); row < tracks; row = strstr(row + 1, "\nROW")) {
        char *cell = strchr(row + 1, '\n') - strlen(empty);
        if (!strncmp(cell, empty, strlen(empty))) memcpy(cell, pick(bench, 2) ? "C-3 00" : "C#3 00", 6);
    }
    write_samples(bench, text);
}

/* The dearest of those again, with about 20 KiB of other tunes between the theme and the effects. */
static void expect_quick_frames_among_many_tunes(Bench *bench, bool has_drums) {
    uint32_t count = load_example(bench, "platformer");
    Text text = {.arena = &bench->arena}, constants = text;
    text_append(&text, bench->audio.data, bench->audio.size);
    text_printf(&constants, "Theme = Audio.Track%d;", THEME + 1);
    for (uint32_t track = count + 1; track <= count + 2; track++) {
        write_track(bench, &text, 128, 5, 7, "...");
        text_printf(&constants, "Other%u = Audio.Track%u;", track, track);
    }
    if ((bench->has_samples = has_drums)) add_drums(bench, &text);
    bench->audio = text_bytes(&text);
    bench->constants = text_string(&constants);
    const char *boards[] = {"nrom", "unrom512", "mmc3"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        expect_quick_frames(bench, "platformer", count, boards[i], true);
        assert_true(!i || console_prg_offset(bench->console, 0xFFFF) >= 0xFFFF);
    }
}

static void test_worst_frame_among_many_tunes(void **state) {
    if (IS_SLOW_BUILD) skip();
    expect_quick_frames_among_many_tunes(*state, false);
}

static void test_worst_frame_with_samples(void **state) {
    if (IS_SLOW_BUILD) skip();
    expect_quick_frames_among_many_tunes(*state, true);
}

static int set_up(void **state) {
    Bench *bench = *state = test_calloc(1, sizeof *bench);
    bench->arena = arena_create(MEBIBYTES(4096));
    bench->sources.arena = &bench->arena;
    bench->constants = "";
    bench->level = OPT_SPEED;
    bench->diags = (Diags){.arena = &bench->arena, .sources = &bench->sources};
    return 0;
}

static int tear_down(void **state) {
    arena_destroy(&((Bench *)*state)->arena);
    test_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_random_tunes_play_as_heard, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_tunes_in_many_banks, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_channel_may_outgrow_the_mmc3s_window, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_music_keeps_time_under_effects, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_worst_frame, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_worst_frame_among_many_tunes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_worst_frame_with_samples, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
