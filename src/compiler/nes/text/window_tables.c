/* Tells lib/nes/text what the program uses, and how much RAM its windows get. */
#include <stdlib.h>

#include "assets/catalog/table_text.h"
#include "assets/text/script_tables.h"
#include "compiler/nes/text/text.h"

enum { MOST_TILES = 4096, MOST_WINDOWS = 8, SCREEN_BYTES_BENEATH = 1020 };

/* 0 if the program does not say. */
static uint32_t read_window_tiles(Checker *checker) {
    uint32_t most = 0;
    ARRAY_FOR (module, &checker->program->modules)
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (!name_is(directive->name, "window_tiles")) continue;
            char *end;
            long count = strtol(directive->argument, &end, 10);
            if (*end || count < 16 || count > MOST_TILES)
                diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "this is not a number from 16 to %d",
                                   MOST_TILES),
                            "write how many tiles all the open windows may cover, as in {$window_tiles 400}");
            else
                most = MAX(most, (uint32_t)count);
        }
    return most;
}

/* A narrow window keeps half a byte of palettes for each tile, and a wide one a sixteenth. */
static void write_room(Checker *checker, Text *text) {
    const WindowStacks *stacks = &nes_texts(checker)->stacks;
    uint32_t tiles = read_window_tiles(checker);
    uint32_t open_ended =
        checker->rules->game.board->rom->has_work_ram ? 2 * SCREEN_BYTES_BENEATH : SCREEN_BYTES_BENEATH;
    uint32_t bytes = tiles ? tiles + tiles / 16 + 64 : MIN(stacks->most_bytes, MAX(stacks->sure_bytes, open_ended));
    text_printf(text, "  MostWindows = %u;\n  BeneathBytes = %u;\n", tiles ? MOST_WINDOWS : MAX(stacks->most_depth, 1U),
                MAX(bytes, 1U));
}

bool window_tables_generate(Checker *checker) {
    const Texts *texts = nes_texts(checker);
    if (!texts->alphabet) return true;
    bool is_early = false, has_menus = false, starts_texts = false;
    ARRAY_FOR (call, &checker->rules->calls) {
        is_early |= symbol_attribute(call->callee, ATTRIBUTE_WINDOW) && call->when & WHEN_BEFORE_RUN;
        has_menus |= window_call_is(call->callee, "choose");
        starts_texts |= window_text_parameter(call->callee) == 0 && !symbol_attribute(call->callee, ATTRIBUTE_WAITS);
    }
    Text text = {.arena = checker->arena};
    start_unit(&text, "nes_windows");
    write_flag(&text, "HasWindows", true);
    write_flag(&text, "UsesWindowsBeforeRun", is_early);
    write_flag(&text, "HasMenus", has_menus);
    write_flag(&text, "StartsTexts", starts_texts);
    write_flag(&text, "ReadsPassages", texts->reads_passages && texts->set.texts.count);
    write_flag(&text, "ReadsStrings", texts->reads_strings);
    write_flag(&text, "ReadsLists", texts->reads_lists);
    write_flag(&text, "HasNestedPassages", texts->nests_passages);
    write_room(checker, &text);
    if (!script_tables_write(&text, &texts->set, texts->alphabet, texts->languages ? texts->languages : 1))
        return false;
    nes_generate(checker, finish_unit(&text));
    return !checker->diags->error_count;
}
