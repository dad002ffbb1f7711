/* Cuts the power at every write of a save, and of a game's first start after an update.
 * LARGE=1, as in `make boards`, tries more updates, and all of it on every board. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "console/probe.h"
#include "console/saved_game.h"
#include "hardware/boards.h"
#include "tools/host/file.h"
#include "unit/support/built_game.h"

enum { MARK = 0x07FF, FOUND = 0x07FE, STATUS = 0x07FD, GOOD_NOTES = 0x07FB, LOADED = 1, FINISHED = 2 };
enum { UNREADABLE = 3, MOST_CYCLES = 50000000, MOST_AREA_BYTES = 0x4000, TURNS = 200 };
/* In a large save, the power is cut at the first writes and then at one in so many. */
enum { SMALL_SAVE_BYTES = 200, FIRST_WRITES = 3, SPARSE_WRITES = 2999, SPARSE_WRITES_IF_LARGE = 97 };

/* Each run saves the next turn, with notes that follow from it. */
static const char SAVER[] = "program Saver; {$board %s}\n"
                            "var Mark: byte absolute $07FF; Found: byte absolute $07FE; Status: byte absolute $07FD;\n"
                            "  GoodNotes: word absolute $07FB; Note: byte; I: word;\n"
                            "  Turn: %s; [saved]; Notes: array[1..%u] of byte; [saved]; %s\n"
                            "begin\n"
                            "  %s nes.load_game; Found := lo(word(Turn)); Status := ord(nes.load_status);\n"
                            "  Note := Found; I := 1;\n"
                            "  while (I <= High(Notes)) and (Notes[I] = Note or 1) do begin inc(I); inc(Note, 7) end;\n"
                            "  GoodNotes := I - 1; Mark := 1;\n"
                            "  Turn := Found mod 200 + 1; Note := Found mod 200 + 1;\n"
                            "  for I := 1 to High(Notes) do begin Notes[I] := Note or 1; inc(Note, 7) end;\n"
                            "  nes.save_game; Mark := 2;\n"
                            "end.";

typedef struct {
    unsigned notes, more_saved;
    bool is_wide, fills_ram;
    const Console *game;
} Version;

typedef struct {
    Arena arena;
    const BoardSpec *board;
    uint32_t seed;
    unsigned updates, sparse_writes;
    uint8_t area[MOST_AREA_BYTES]; /* What the cartridge holds between runs. */
    uint8_t turn;
    unsigned notes; /* That its save has. */
    unsigned olds, news;
} Bench;

static unsigned random_below(Bench *bench, unsigned limit) {
    bench->seed = bench->seed * 1664525 + 1013904223;
    return (bench->seed >> 12) % limit;
}

static bool has_flash(const Bench *bench) { return bench->board->saves->medium == SAVES_TO_FLASH; }
static uint32_t area_bytes(const Bench *bench) { return has_flash(bench) ? BANK_BYTES : 0x2000; }

static uint32_t first_cell(const Bench *bench, const Console *console) {
    const BoardSpec *board = bench->board;
    uint32_t offset = board_selector(board, board->saves->flash_bank) * board->banks->selector_bytes;
    return has_flash(bench) ? board_first_prg_cell(probe_attach(console).board) + offset : CELL_WORK_RAM;
}

static Version build(Bench *bench, Version version, const char *start) {
    Text more = {.arena = &bench->arena};
    if (version.more_saved) text_printf(&more, "More: array[1..%u] of byte; [saved];", version.more_saved);
    /* Enough to leave a small save only its two slots. */
    if (version.fills_ram && !has_flash(bench)) text_printf(&more, "Ballast: array[1..7600] of byte;");
    version.game = build_game(&bench->arena, string_format(&bench->arena, SAVER, bench->board->name,
                                                           version.is_wide ? "longword" : "byte", version.notes,
                                                           text_string(&more), start));
    return version;
}

static Console *power_on(const Bench *bench, Arena *arena, const Version *version, const uint8_t *area) {
    Console *console = console_clone(arena, version->game);
    for (uint32_t at = 0, first = first_cell(bench, console); at < area_bytes(bench); at++)
        console_poke_cell(console, first + at, area[at]);
    console_poke(console, MARK, 0);
    return console;
}

static void run_to(Console *console, uint8_t mark) {
    while (console_peek(console, MARK) < mark) {
        assert_true(console_cpu_cycles(console) < MOST_CYCLES);
        console_run_until(console, console_cpu_cycles(console) + 2000);
    }
}

static void expect_old_or_new(Bench *bench, const Version *writer, const Version *reader, const uint8_t *area) {
    Arena scratch = bench->arena;
    Console *console = power_on(bench, &scratch, reader, area);
    run_to(console, LOADED);
    uint8_t found = console_peek(console, FOUND);
    bool is_old = found == bench->turn;
    assert_true(is_old || found == bench->turn % TURNS + 1);
    assert_int_not_equal(console_peek(console, STATUS), UNREADABLE);
    unsigned good_notes = console_peek(console, GOOD_NOTES) | console_peek(console, GOOD_NOTES + 1) << 8;
    assert_true(good_notes >= MIN(MIN(writer->notes, reader->notes), is_old ? bench->notes : UINT16_MAX));
    *(is_old ? &bench->olds : &bench->news) += 1;
}

static void note_write(void *context, Console *console, const BusAccess *access) {
    (void)console;
    *(bool *)context |= access->kind == BUS_WRITE && access->address >= 0x6000 && access->address < 0xC000;
}

/* After each write, the same version starts again. Another starts with the write half done, since one that loses its
 * power changes only some of its bits. */
static void play(Bench *bench, const Version *version, const Version *other) {
    Console *console = power_on(bench, &bench->arena, version, bench->area);
    const uint8_t *area = probe_attach(console).cells + first_cell(bench, console);
    bool has_written = false, is_small = MAX(version->notes, bench->notes) < SMALL_SAVE_BYTES;
    if (other)
        console_observe(console, (Observer){.context = &has_written, .access = note_write, .sees_every_access = true});
    for (unsigned writes = 0; other && console_peek(console, MARK) != FINISHED; has_written = false) {
        assert_int_equal(console_step(console), CONSOLE_RUNNING);
        if (!has_written || !memcmp(bench->area, area, area_bytes(bench))) continue;
        if (is_small || ++writes <= FIRST_WRITES || writes % bench->sparse_writes == 0) {
            for (uint32_t at = 0; at < area_bytes(bench); at++)
                if (bench->area[at] != area[at])
                    bench->area[at] ^= (bench->area[at] ^ area[at]) & random_below(bench, 256);
            expect_old_or_new(bench, version, other, bench->area);
            expect_old_or_new(bench, version, version, area);
        }
        memcpy(bench->area, area, area_bytes(bench));
    }
    run_to(console, FINISHED);
    assert_int_equal(console_peek(console, FOUND), bench->turn);
    memcpy(bench->area, area, area_bytes(bench));
    bench->turn = bench->turn % TURNS + 1;
    bench->notes = version->notes;
}

static void insert_blank(Bench *bench) {
    for (uint32_t at = 0; at < area_bytes(bench); at++)
        bench->area[at] = has_flash(bench) ? 0xFF : (uint8_t)random_below(bench, 256);
    bench->turn = 0;
    bench->notes = 0;
}

static Version random_version(Bench *bench) {
    Version version = {.notes = 1 + random_below(bench, 100)};
    version.is_wide = random_below(bench, 2);
    version.fills_ram = random_below(bench, 2);
    if (version.fills_ram) version.notes = 1 + version.notes % 60;
    return build(bench, version, "");
}

static void survives_random_updates(Bench *bench) {
    insert_blank(bench);
    Version version = random_version(bench);
    for (unsigned update = 0; update < bench->updates; update++) {
        Version next = random_version(bench);
        play(bench, &version, &next);
        if (random_below(bench, 2)) play(bench, &version, NULL);
        version = next;
    }
    assert_true(bench->olds > 20 * bench->updates && bench->news >= bench->updates);
}

static bool newest_is_in_first_slot(const Bench *bench) {
    enum { ALIGNMENT = 64, AT_LENGTH = 6, AT_SEQUENCE = 8 };
    const uint8_t *newest = NULL, *end = bench->area + area_bytes(bench);
    for (const uint8_t *copy = bench->area; copy < end; copy += ALIGNMENT)
        if (copy[0] == 0xA2 && !memcmp(copy + 3, "NP", 2) && (!newest || copy[AT_SEQUENCE] > newest[AT_SEQUENCE]))
            newest = copy;
    return newest && end - newest - (newest[AT_LENGTH] | newest[AT_LENGTH + 1] << 8) < ALIGNMENT;
}

/* The newest copy comes to lie under the variables, across both slots, and across all room but its own. */
static void survives_large_updates(Bench *bench) {
    const Version versions[] = {{.notes = 2600},
                                {.notes = 10, .fills_ram = true},
                                {.notes = 1900},
                                {.notes = 2640},
                                {.notes = 1800, .more_saved = 1100},
                                {.notes = 1700, .more_saved = 1400},
                                {.notes = 10, .fills_ram = true}};
    insert_blank(bench);
    for (size_t i = 0; i < (bench->updates > 1 ? COUNT_OF(versions) : 2); i++) {
        Version version = build(bench, versions[i], "");
        play(bench, &version, &version);
        /* The next version is to find it in the second slot, which is the one that moves. */
        if (newest_is_in_first_slot(bench)) play(bench, &version, NULL);
    }
}

/* The saves were written by version 1.0.0, from SAVER without its Status, in one run and in two. */
static void migrates_format_1(Bench *bench) {
    Version same = build(bench, (Version){.notes = 20}, ""),
            crowded = build(bench, (Version){20, .fills_ram = true}, "");
    for (uint8_t turn = 1; turn <= 2; turn++)
        for (unsigned is_crowded = 0; is_crowded <= !has_flash(bench); is_crowded++) {
            const char *path =
                string_format(&bench->arena, "library/saves/%s-%u.sav", has_flash(bench) ? "flash" : "battery", turn);
            Diags diags = {.arena = &bench->arena};
            Bytes save;
            Console *console = console_clone(&bench->arena, same.game);
            assert_true(file_read(&diags, path, SAVE_MOST_BYTES, &save) && save_restore(&diags, path, save, console));
            memcpy(bench->area, probe_attach(console).cells + first_cell(bench, console), area_bytes(bench));
            bench->turn = turn;
            bench->notes = same.notes;
            play(bench, is_crowded ? &crowded : &same, &same);
            play(bench, &same, &crowded);
        }
}

typedef struct {
    bool is_nmi_on;
    unsigned writes;
} FlashWatch;

static void watch_flash(void *context, Console *console, const BusAccess *access) {
    (void)console;
    FlashWatch *watch = context;
    if (access->kind == BUS_WRITE && access->address == 0x2000) watch->is_nmi_on = access->value & 0x80;
    if (access->kind != BUS_WRITE || access->address < 0x8000 || access->address >= 0xC000) return;
    assert_true(access->pc < CONSOLE_RAM_BYTES && !watch->is_nmi_on);
    watch->writes++;
}

/* Our console's flash is never busy, and a real one cannot be read meanwhile. */
static void flashes_from_ram_without_nmi(Bench *bench) {
    Version version = build(bench, (Version){.notes = 20}, "nes.run;");
    insert_blank(bench);
    Console *console = power_on(bench, &bench->arena, &version, bench->area);
    FlashWatch watch = {0};
    console_observe(console, (Observer){.context = &watch, .access = watch_flash, .sees_every_access = true});
    run_to(console, FINISHED);
    assert_true(watch.writes > 100 && watch.is_nmi_on);
}

/* Boards with the same medium run the same code, so the first of each is tried hardest. */
static void on_each_board(void (*test)(Bench *), BoardTest *suits) {
    unsigned count = 0, media_tried = 0;
    for (const BoardSpec *const *board = board_specs; *board; board++) {
        if (!suits(*board)) continue;
        Bench bench = {.arena = arena_create(MEBIBYTES(512)),
                       .board = *board,
                       .seed = ++count,
                       .updates = 1,
                       .sparse_writes = SPARSE_WRITES};
#ifndef __SANITIZE_ADDRESS__
        if (!(media_tried >> (*board)->saves->medium & 1)) bench.updates = has_flash(&bench) ? 2 : 4;
#endif
        media_tried |= 1u << (*board)->saves->medium;
        if (getenv("LARGE")) {
            bench.updates = 40;
            bench.sparse_writes = SPARSE_WRITES_IF_LARGE;
        }
        test(&bench);
        arena_destroy(&bench.arena);
    }
    assert_true(media_tried);
}

static bool saves_to_battery(const BoardSpec *board) { return board->saves->medium == SAVES_TO_BATTERY; }
static bool saves_to_flash(const BoardSpec *board) { return board->saves->medium == SAVES_TO_FLASH; }
static bool had_format_1(const BoardSpec *board) {
    return !strcmp(board->name, "mmc3") || !strcmp(board->name, "unrom512");
}

#define ON_EACH_BOARD(test, suits)                                                                                     \
    static void test##_test(void **state) {                                                                            \
        (void)state;                                                                                                   \
        on_each_board(test, suits);                                                                                    \
    }
ON_EACH_BOARD(survives_random_updates, board_can_save)
ON_EACH_BOARD(survives_large_updates, saves_to_battery)
ON_EACH_BOARD(migrates_format_1, had_format_1)
ON_EACH_BOARD(flashes_from_ram_without_nmi, saves_to_flash)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_random_updates_test),
        cmocka_unit_test(survives_large_updates_test),
        cmocka_unit_test(migrates_format_1_test),
        cmocka_unit_test(flashes_from_ram_without_nmi_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
