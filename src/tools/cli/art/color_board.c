/* nespas color board. */
#include <stdio.h>

#include "tools/cli/art/board_options.h"
#include "tools/cli/art/color_table.h"

static void print_reason(uint32_t count, const char *reason) {
    if (count) printf("%7u %s\n", count, reason);
}

static int run(Invocation *invocation) {
    LoadedBoard loaded = {0};
    int status = load_board(invocation, &loaded);
    uint32_t count = loaded.board.entry_count;
    if (!status) status = color_table_write(invocation, loaded.name, loaded.colors, count);
    if (status) return status;
    ColorBoardCensus census = color_board_census(&loaded.board, loaded.colors, *invocation->arena);
    if (option_given(invocation, "json")) {
        json_t *report = color_table_json(loaded.colors, count, census.distinct);
        json_object_set_new(report, "entries",
                            json_pack("{si si si si si}", "blanked", (int)census.blanked, "in_copied_rows",
                                      (int)census.in_copied_rows, "unreachable", (int)census.unreachable, "repeated",
                                      (int)census.repeated, "visible", (int)census.visible));
        command_print_json(report, 1);
        return STATUS_DONE;
    }
    if (!option_given(invocation, "output")) color_table_print(loaded.colors, count);
    printf("%s: %u entries, %u distinct colours\n", loaded.name, count, census.distinct);
    print_reason(census.blanked, "entries are read only while the picture is blanked");
    print_reason(census.in_copied_rows, "are in rows of 16 that repeat an earlier row");
    print_reason(census.unreachable, "are never selected by the mixer");
    print_reason(census.repeated, "repeat the colour of another entry");
    print_reason(census.visible, "are left: the colours that the picture can show");
    return STATUS_DONE;
}

const Command color_board_command = {
    .name = "color board",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Compute an arcade board's colours from its PROMs and resistors",
    .example = "nespas color board polepos --prom red.bin green.bin blue.bin -o table.png\n\n"
               "BOARD is a board file, or " COLOR_BOARD_BUILT_IN_NAMES ".",
    .options = {prom_options, color_table_options},
    .run = run,
};
