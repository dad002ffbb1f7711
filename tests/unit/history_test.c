/* Going back to a moment, and forwards again, gives the same console bit for bit. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>
#include <zlib.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "console/noise.h"
#include "console/probe.h"
#include "examine/debugger/history.h"

enum { MOMENTS = 150, LONGEST_STRIDE = 60000, POKED = 0x07FF };

static const char GAME[] = "{$board unrom512}\n"
                           "var Poked: byte absolute $07FF; Sum: word; [saved];\n"
                           "begin\n"
                           "  if nes.load_game then; nes.run;\n"
                           "  repeat\n"
                           "    nes.wait_frame;\n"
                           "    Sum := Sum * 3 + Poked + ord(nes.controller_down(1, nes.button_a));\n"
                           "    nes.set_scroll(Sum and 7, 0); nes.set_background_color(nes_color(Sum and $1C));\n"
                           "    if Sum and 15 = 0 then nes.save_game;\n"
                           "  until false;\n"
                           "end.";

static int read_source(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)context, (void)arena, (void)path, (void)limit_bytes;
    *content = (Bytes){(const uint8_t *)GAME, strlen(GAME)};
    return 0;
}

static Console *build(Arena *arena) {
    Sources sources = {.arena = arena};
    Diags diags = {.arena = arena, .sources = &sources};
    CompileOptions options = {.source_path = "game.pas", .reader = {read_source, NULL}, .level = OPT_SPEED};
    Compiled compiled;
    Cartridge cartridge;
    if (!compile(arena, &diags, &options, &compiled)) fail_msg("%s", diags.list.items[0]->message);
    Text rom = {.arena = arena};
    emit_rom(&rom, &compiled.image);
    assert_true(cartridge_parse(&diags, "game.nes", text_bytes(&rom), &cartridge));
    return console_create(arena, &cartridge);
}

/* Of all memory, the registers, the PPU and the picture. */
static unsigned long fingerprint(Console *console) {
    Probe probe = probe_attach(console);
    CpuRegisters cpu = console_registers(console);
    const Ppu *ppu = probe.ppu;
    uint16_t words[] = {cpu.pc,    cpu.a,    cpu.x,        cpu.y,       cpu.s,    cpu.p,
                        ppu->line, ppu->dot, ppu->address, ppu->scroll, ppu->mask};
    unsigned long sum = crc32(0, probe.cells, board_cell_count(probe.board));
    sum = crc32(crc32(sum, (const uint8_t *)words, sizeof words), ppu->palette, sizeof ppu->palette);
    return console_frames(console) < 1 ? sum : crc32(sum, (const uint8_t *)ppu->picture, sizeof ppu->picture);
}

static void run_for(History *history, Console *console, uint64_t cycles) {
    for (uint64_t until = console_cpu_cycles(console) + cycles; console_cpu_cycles(console) < until;)
        assert_int_equal(history_run(history, until), CONSOLE_RUNNING);
}

static void every_moment_comes_back(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(256));
    Console *console = build(&arena);
    History *history = history_create(&arena, console, (Passenger){0});
    uint64_t times[MOMENTS];
    unsigned long prints[MOMENTS];
    for (uint32_t i = 0, branches = 0; i < MOMENTS; i++) {
        if (i == MOMENTS - 20 && !branches++) {
            history_seek(history, times[i = MOMENTS / 2]);
            i++;
        }
        history_set_input(history, (FrameInput){{noise_byte(branches, i)}, i == 40});
        run_for(history, console, 1 + noise_byte(2, i) * (LONGEST_STRIDE / 256u));
        if (i % 9 == 0) history_poke(history, POKED, noise_byte(3, i));
        times[i] = console_cpu_cycles(console);
        prints[i] = fingerprint(console);
    }
    for (uint32_t turn = 0; turn < MOMENTS / 3; turn++) {
        uint32_t i = 4 + noise_byte(4, turn) % (MOMENTS - 4u);
        history_seek(history, times[i]);
        assert_int_equal(console_cpu_cycles(console), times[i]);
        assert_int_equal(fingerprint(console), prints[i]);
    }
    history_seek(history, 0);
    run_for(history, console, times[MOMENTS - 1] - console_cpu_cycles(console));
    assert_int_equal(fingerprint(console), prints[MOMENTS - 1]);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_moment_comes_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
