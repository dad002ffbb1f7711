/* Raises the NMI at every instruction of far reads and calls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hardware/boards.h"
#include "unit/support/built_game.h"

enum { MARK = 0x07FF, FAULTS = 0x07FD, BEGUN = 2, FINISHED = 3, MOST_STEPS = 2000000 };

/* The NMI reads other banks too. */
static const char READER[] = "program Reader; {$board %s}\n"
                             "const Last = %u; %s\n"
                             "  Places: array[0..3] of pbyte = (@T0, @T1, @T2, @T3);\n"
                             "var Mark: byte absolute $07FF; Faults: byte absolute $07FD; Turn, I: byte;\n"
                             "function Wrong(Which: byte): boolean; noinline;\n"
                             "begin Result := Places[Which][0] + Places[Which][Last] <> 3 * Which end;\n"
                             "function Fifth(At: word): byte; noinline; begin Result := T5[At] end;\n"
                             "function Fourth(Which: byte): boolean; noinline;\n"
                             "begin Result := Wrong(Which) or (T4[Which and 1 * 12000] + Fifth(Which and 1 * 12000) <> "
                             "9 + Which and 1 * 9) end;\n"
                             "procedure Blank; begin Turn := (Turn + 1) and 3; if Wrong(Turn) then Faults := 1 end;\n"
                             "begin\n"
                             "  nes.on_vblank(Blank); nes.run; nes.wait_frame;\n"
                             "  repeat\n"
                             "    Mark := 2;\n"
                             "    for I := 0 to 3 do if Wrong(I and 3) or Fourth(3 - I) then Faults := 1;\n"
                             "    Mark := 3; nes.wait_frame;\n"
                             "  until false;\n"
                             "end.";

static void run_to(Console *console, uint8_t mark) {
    for (unsigned steps = 0; console_peek(console, MARK) != mark; steps++) {
        assert_true(steps < MOST_STEPS);
        assert_int_equal(console_step(console), CONSOLE_RUNNING);
    }
}

static void raise_nmi_everywhere(const BoardSpec *board, unsigned last_index) {
    Arena arena = arena_create(MEBIBYTES(256));
    Text tables = {.arena = &arena};
    for (unsigned table = 0; table < 6; table++) {
        unsigned last = table < 4 ? last_index : 12000;
        text_printf(&tables, "T%u: array[0..%u] of byte = (%u", table, last, table);
        for (unsigned at = 1; at <= last; at++) text_printf(&tables, ",%u", at < last ? at % 251 : 2 * table);
        text_printf(&tables, ");\n");
    }
    Console *start = build_game(&arena, string_format(&arena, READER, board->name, last_index, text_string(&tables))),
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

static void survives_any_nmi(void **state) {
    (void)state;
    for (const BoardSpec *const *board = board_specs; *board; board++) {
        if (board_has_banks(*board)) raise_nmi_everywhere(*board, 9000);
        if (board_switches_parts(*board)) raise_nmi_everywhere(*board, 5000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(survives_any_nmi)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
