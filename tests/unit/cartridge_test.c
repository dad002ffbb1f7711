/* Cuts the power at every instruction of a save, and raises the NMI at every instruction of far reads and calls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "console/probe.h"

enum { MARK = 0x07FF, FOUND = 0x07FE, FAULTS = 0x07FD, LOADED = 1, BEGUN = 2, FINISHED = 3, MOST_STEPS = 2000000 };
enum { AREA_BYTES = 0x2000, TORN_TRIES = 3 };
#ifdef __SANITIZE_ADDRESS__
enum { SAVES = 3 };
#else
enum { SAVES = 260 };
#endif

static const char SAVER[] = "program Saver; {$board %s}\n"
                            "var Mark: byte absolute $07FF; Found: byte absolute $07FE; Faults: byte absolute $07FD;\n"
                            "  Game: byte; [saved]; Notes: array[1..20] of byte; [saved]; I: byte;\n"
                            "begin\n"
                            "  %s\n"
                            "  if nes.load_game <> (Notes[1] or Notes[2] <> 0) then Faults := 1;\n"
                            "  for I := 1 to 20 do if Notes[I] <> byte(Game * I + ord(Game > 0)) then Faults := 1;\n"
                            "  Found := Game; Mark := 1;\n"
                            "  Game := Game mod 200 + 1;\n"
                            "  for I := 1 to 20 do Notes[I] := Game * I + 1;\n"
                            "  Mark := 2; nes.save_game; Mark := 3;\n"
                            "end.";

static const char READER[] =
    "program Reader; {$board %s}\n"
    "const %s\n"
    "  Places: array[0..3] of pbyte = (@T0, @T1, @T2, @T3);\n"
    "var Mark: byte absolute $07FF; Faults: byte absolute $07FD; Turn, I: byte;\n"
    "function Wrong(Which: byte): boolean; noinline;\n"
    "begin Result := Places[Which][0] + Places[Which][9000] <> 3 * Which end;\n"
    "function Third(At: word): byte; noinline; begin Result := T3[At] end;\n"
    "procedure Blank; begin Turn := (Turn + 1) and 3; if Wrong(Turn) then Faults := 1 end;\n"
    "begin\n"
    "  nes.on_vblank(Blank); nes.run; nes.wait_frame; Mark := 2;\n"
    "  for I := 0 to 7 do if Wrong(I and 3) or (Third(I and 1 * 9000) <> 3 + I and 1 * 3) then\n"
    "    Faults := 1;\n"
    "  Mark := 3;\n"
    "end.";

static int read_source(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)path, (void)limit_bytes;
    *content = (Bytes){context, strlen(context)};
    return 0;
}

static Console *build(Arena *arena, const char *source) {
    Sources sources = {.arena = arena};
    Diags diags = {.arena = arena, .sources = &sources};
    CompileOptions options = {.source_path = "game.pas", .reader = {read_source, (void *)source}, .level = OPT_SPEED};
    Compiled compiled;
    Cartridge cartridge;
    if (!compile(arena, &diags, &options, &compiled)) fail_msg("%s", diags.list.items[0]->message);
    Text rom = {.arena = arena};
    emit_rom(&rom, &compiled.image);
    assert_true(cartridge_parse(&diags, "game.nes", text_bytes(&rom), &cartridge));
    return console_create(arena, &cartridge);
}

static void run_to(Console *console, uint8_t mark) {
    for (unsigned steps = 0; console_peek(console, MARK) != mark; steps++) {
        assert_true(steps < MOST_STEPS);
        assert_int_equal(console_step(console), CONSOLE_RUNNING);
    }
}

static uint32_t save_cell(const Console *console) {
    const Board *board = probe_attach(console).board;
    return board->has_flash ? board_first_prg_cell(board) + 0x78000 : CELL_WORK_RAM;
}

static const uint8_t *save_area(const Console *console) { return probe_attach(console).cells + save_cell(console); }

typedef struct {
    const Console *unused;
    Console *spare;
    uint32_t seed;
    unsigned olds, news;
} Bench;

static void power_on(const Bench *bench, Console *console, const uint8_t *area) {
    console_copy(console, bench->unused);
    for (uint32_t at = 0, first = save_cell(console); at < AREA_BYTES; at++)
        console_poke_cell(console, first + at, area[at]);
    run_to(console, LOADED);
    assert_int_equal(console_peek(console, FAULTS), 0);
}

static void expect_old_or_new(Bench *bench, const uint8_t *area, uint8_t old) {
    power_on(bench, bench->spare, area);
    uint8_t found = console_peek(bench->spare, FOUND);
    assert_true(found == old || found == old % 200 + 1);
    *(found == old ? &bench->olds : &bench->news) += 1;
}

static uint8_t random_byte(Bench *bench) {
    bench->seed = bench->seed * 1664525 + 1013904223;
    return (uint8_t)(bench->seed >> 24);
}

/* A write or an erasure that loses its power changes only some of its bits. */
static void cut_everywhere(Bench *bench, Console *console, uint8_t old) {
    uint8_t before[AREA_BYTES], torn[AREA_BYTES];
    const uint8_t *area = save_area(console);
    run_to(console, BEGUN);
    memcpy(before, area, AREA_BYTES);
    while (console_peek(console, MARK) != FINISHED) {
        assert_int_equal(console_step(console), CONSOLE_RUNNING);
        if (!memcmp(before, area, AREA_BYTES)) continue;
        for (unsigned attempt = 0; attempt < TORN_TRIES; attempt++) {
            for (size_t at = 0; at < AREA_BYTES; at++)
                torn[at] = before[at] ^ ((before[at] ^ area[at]) & random_byte(bench));
            expect_old_or_new(bench, torn, old);
        }
        expect_old_or_new(bench, memcpy(before, area, AREA_BYTES), old);
    }
}

static void survives_power_cuts(void **board) {
    Arena arena = arena_create(MEBIBYTES(256));
    Bench bench = {.unused = build(&arena, string_format(&arena, SAVER, (const char *)*board, "")), .seed = 1};
    Console *console = console_clone(&arena, bench.unused);
    bench.spare = console_clone(&arena, bench.unused);
    uint8_t area[AREA_BYTES];
    for (size_t at = 0; at < AREA_BYTES; at++)
        area[at] = probe_attach(console).board->has_flash ? 0xFF : random_byte(&bench);
    for (unsigned save = 0; save < SAVES; save++) {
        uint8_t old = (uint8_t)(save ? (save - 1) % 200 + 1 : 0);
        power_on(&bench, console, area);
        assert_int_equal(console_peek(console, FOUND), old);
        /* With no copy, with one, with two, and where the sequence number wraps. */
        if (save < 3 || save == 256) cut_everywhere(&bench, console, old);
        run_to(console, FINISHED);
        memcpy(area, save_area(console), AREA_BYTES);
    }
    assert_true(bench.olds > 300 && bench.news >= 3);
    arena_destroy(&arena);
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

/* The flash chip cannot be read while it is busy. */
static void flashes_from_ram_without_nmi(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(256));
    Console *console = build(&arena, string_format(&arena, SAVER, "unrom512", "nes.run;"));
    FlashWatch watch = {0};
    console_observe(console, (Observer){.context = &watch, .access = watch_flash, .sees_every_access = true});
    run_to(console, FINISHED);
    assert_int_equal(watch.writes, 6 + 4 * (10 + 21));
    assert_true(watch.is_nmi_on);
    arena_destroy(&arena);
}

static void survives_any_nmi(void **board) {
    Arena arena = arena_create(MEBIBYTES(256));
    Text tables = {.arena = &arena};
    for (unsigned table = 0; table < 4; table++) {
        text_printf(&tables, "T%u: array[0..9000] of byte = (%u", table, table);
        for (unsigned at = 1; at <= 9000; at++) text_printf(&tables, ",%u", at < 9000 ? 99 : 2 * table);
        text_printf(&tables, ");\n");
    }
    Console *start = build(&arena, string_format(&arena, READER, (const char *)*board, text_string(&tables))),
            *console = console_clone(&arena, start);
    run_to(start, BEGUN);
    unsigned points = 0;
    for (; console_peek(start, MARK) != FINISHED; console_step(start), points++) {
        console_copy(console, start);
        console_raise_nmi(console);
        run_to(console, FINISHED);
        assert_int_equal(console_peek(console, FAULTS), 0);
    }
    assert_true(points > 400);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(survives_power_cuts, "mmc3"),
        cmocka_unit_test_prestate(survives_power_cuts, "unrom512"),
        cmocka_unit_test(flashes_from_ram_without_nmi),
        cmocka_unit_test_prestate(survives_any_nmi, "mmc3"),
        cmocka_unit_test_prestate(survives_any_nmi, "unrom"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
