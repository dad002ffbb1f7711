/* Raises the NMI at every instruction of every palette call. Each NMI must leave the PPU with colours that the program
 * has between two whole calls, and in the end with those of all its calls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "console/console.h"

enum { MARK_ADDRESS = 0x07FF, MARK_BEFORE = 1, MARK_AFTER = 2, SETTLING_NMIS = 4 };

static const char PROGRAM[] = "program Race;\n"
                              "const Table: array[0..6] of byte = ($31, $32, $33, $2C, $35, $36, $37);\n"
                              "var Mark: byte absolute $07FF; N: byte; Done: boolean;\n"
                              "procedure Blank; begin %s end;\n"
                              "begin\n"
                              "  for N := 0 to 31 do nes.set_color(N, nes_color(N));\n"
                              "  nes.on_vblank(Blank);\n"
                              "  nes.run;\n"
                              "  N := Mark + 1;\n"
                              "  nes.set_sprite_palette(3, $1C, $2A, $2B, $2C);\n"
                              "  %s;\n"
                              "  Mark := 1; %s; Mark := 2;\n"
                              "end.";

static const char *const CALLS[] = {
    "nes.set_background_color($21)",
    "nes.set_background_palette(1, $21, $22, $23, $24)",
    "nes.set_background_palette(N, $21, $22, $23, $24)",
    "nes.set_sprite_palette(N, $21, $22, $23, $24)",
    "nes.set_background_palette_color(1, N, $22)",
    "nes.set_sprite_palette_color(3, 2, $22)",
    "nes.set_color(N + 4, $22)",
    "nes.load_palettes(N, Table)",
    "nes.set_brightness(-1)",
    "nes.start_fade(-1, 1)",
};

/* Something that changes colours once, from the NMI. */
typedef struct {
    const char *callback, *beforehand;
} Rival;

typedef struct {
    uint8_t colors[32];
} Palette;

/* An NMI raised in the picture would find the real PPU busy, so its writes go to this one. */
typedef struct {
    Palette palette;
    uint16_t address;
    bool is_in_nmi;
} Ppu;

typedef struct {
    Console *console;
    Ppu ppu;
} Run;

typedef struct {
    Arena *arena;
    const char *source;
    ARRAY(Palette) whole, final;
} Trial;

static void on_access(void *context, Console *console, const BusAccess *access) {
    (void)console;
    Ppu *ppu = context;
    if (access->kind != BUS_WRITE) return;
    if (access->address == 0x2006) ppu->address = (uint16_t)(ppu->address << 8 | access->value);
    if (access->address != 0x2007) return;
    unsigned entry = ppu->address % 32;
    if (ppu->address++ >> 8 == 0x3F && (entry % 4 || entry % 16 == 0))
        ppu->palette.colors[entry % 4 ? entry : 0] = access->value;
}

static void on_interrupt(void *context, Console *console, InterruptKind kind) {
    (void)console;
    ((Ppu *)context)->is_in_nmi = kind != INTERRUPT_RETURN;
}

static void watch(Run *run) {
    console_observe(run->console, (Observer){.context = &run->ppu, .access = on_access, .interrupt = on_interrupt});
}

static void copy_run(Run *to, const Run *from) {
    console_copy(to->console, from->console);
    to->ppu = from->ppu;
    watch(to);
}

static bool has_passed(const Run *run, uint8_t mark) { return console_peek(run->console, MARK_ADDRESS) == mark; }

/* Returns how many instructions that took. */
static uint32_t run_to(Run *run, uint8_t mark) {
    uint32_t steps = 0;
    for (; !has_passed(run, mark); steps++) {
        assert_true(steps < 1000000);
        console_step(run->console);
    }
    return steps;
}

static Palette interrupt(Run *run) {
    console_raise_nmi(run->console);
    do console_step(run->console);
    while (run->ppu.is_in_nmi);
    return run->ppu.palette;
}

static bool is_among(Palette palette, const Palette *items, uint32_t count) {
    for (uint32_t at = 0; at < count; at++)
        if (!memcmp(&palette, &items[at], sizeof palette)) return true;
    return false;
}

/* What NMIs show when they fall only before the call and after it. */
static void learn_whole_palettes(Trial *trial, Run *run, const Run *start) {
    ARRAY_PUSH(trial->arena, &trial->whole, start->ppu.palette);
    for (int before = 0; before <= SETTLING_NMIS; before++) {
        copy_run(run, start);
        for (int count = 0; count < before; count++) ARRAY_PUSH(trial->arena, &trial->whole, interrupt(run));
        run_to(run, MARK_AFTER);
        for (int count = 0; count < SETTLING_NMIS; count++) ARRAY_PUSH(trial->arena, &trial->whole, interrupt(run));
        ARRAY_PUSH(trial->arena, &trial->final, run->ppu.palette);
    }
}

static void expect_whole(const Trial *trial, Run *run, uint32_t step) {
    if (!is_among(interrupt(run), trial->whole.items, trial->whole.count))
        fail_msg("torn by an NMI at instruction %u of:\n%s", step, trial->source);
}

static void finish(const Trial *trial, Run *run, uint32_t step) {
    run_to(run, MARK_AFTER);
    for (int count = 0; count < SETTLING_NMIS; count++) expect_whole(trial, run, step);
    if (!is_among(run->ppu.palette, trial->final.items, trial->final.count))
        fail_msg("lost to an NMI at instruction %u of:\n%s", step, trial->source);
}

static int read_source(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)path, (void)limit_bytes;
    *content = (Bytes){context, strlen(context)};
    return 0;
}

static Console *build(Arena *arena, const char *source, OptLevel level) {
    Sources sources = {.arena = arena};
    Diags diags = {.arena = arena, .sources = &sources};
    CompileOptions options = {.source_path = "race.pas", .reader = {read_source, (void *)source}, .level = level};
    Compiled compiled;
    Cartridge cartridge;
    assert_true(compile(arena, &diags, &options, &compiled));
    Text rom = {.arena = arena};
    emit_rom(&rom, &compiled.image);
    assert_true(cartridge_parse(&diags, "race.nes", text_bytes(&rom), &cartridge));
    return console_create(arena, &cartridge);
}

static void race(Arena arena, const char *call, Rival rival, OptLevel level) {
    Trial trial = {&arena, string_format(&arena, PROGRAM, rival.callback, rival.beforehand, call), {0}, {0}};
    Run start = {.console = build(&arena, trial.source, level)};
    Run run = {.console = console_clone(&arena, start.console)};
    watch(&start);
    run_to(&start, MARK_BEFORE);
    learn_whole_palettes(&trial, &run, &start);
    assert_false(is_among(start.ppu.palette, trial.final.items, trial.final.count));
    for (uint32_t step = 0; !has_passed(&start, MARK_AFTER); step++) {
        copy_run(&run, &start);
        expect_whole(&trial, &run, step);
        finish(&trial, &run, step);
        console_step(start.console);
    }
}

#ifdef __SANITIZE_ADDRESS__
enum { STRIDE = 5 };
#else
enum { STRIDE = 1 };
#endif

static void race_every_call(Rival rival) {
    Arena arena = arena_create(MEBIBYTES(512));
    for (size_t call = 0; call < COUNT_OF(CALLS); call += STRIDE) {
        race(arena, CALLS[call], rival, OPT_SPEED);
        race(arena, CALLS[call], rival, call % 2 ? OPT_NONE : OPT_SIZE);
    }
    arena_destroy(&arena);
}

static void alone(void **state) {
    (void)state;
    race_every_call((Rival){"", ""});
}

static void against_a_callback_on_the_same_palette(void **state) {
    (void)state;
    race_every_call((Rival){"if not Done then nes.set_background_palette(1, $11, $12, $13, $14); Done := true", ""});
}

static void against_a_callback_on_another_palette(void **state) {
    (void)state;
    race_every_call((Rival){"if not Done then nes.set_sprite_palette_color(2, 1, $30); Done := true", ""});
}

static void against_a_fade(void **state) {
    (void)state;
    race_every_call((Rival){"", "nes.start_fade(2, 1)"});
}

static void against_a_cycle(void **state) {
    (void)state;
    race_every_call(
        (Rival){"if nes.get_color(11) <> $0B then nes.cycle_colors(1, 11, 0)", "nes.cycle_colors(1, 11, 1)"});
}

static uint64_t cycles_of_nmi(Run *run) {
    uint64_t before = console_cpu_cycles(run->console);
    interrupt(run);
    return console_cpu_cycles(run->console) - before;
}

/* Beyond the few cycles that find the palettes clean, the uploader may take the rest of 290. */
static void a_full_upload_is_within_its_budget(void **state) {
    (void)state;
    enum { CLEAN_CYCLES = 8, BUDGET_CYCLES = 290 };
    Arena arena = arena_create(MEBIBYTES(512));
    const char *source = string_format(&arena, PROGRAM, "", "", "for N := 0 to 31 do nes.set_color(N, $21)");
    for (OptLevel level = OPT_SIZE; level <= OPT_SPEED; level++) {
        Run run = {.console = build(&arena, source, level)};
        watch(&run);
        run_to(&run, MARK_AFTER);
        uint64_t dirty = cycles_of_nmi(&run), clean = cycles_of_nmi(&run);
        assert_in_range(dirty - clean + CLEAN_CYCLES, 32 * 4, BUDGET_CYCLES);
    }
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alone),
        cmocka_unit_test(against_a_callback_on_the_same_palette),
        cmocka_unit_test(against_a_callback_on_another_palette),
        cmocka_unit_test(against_a_fade),
        cmocka_unit_test(against_a_cycle),
        cmocka_unit_test(a_full_upload_is_within_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
