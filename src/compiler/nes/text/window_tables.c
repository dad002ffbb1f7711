/* Tells lib/nes/text what the program uses, and how much RAM its windows get. */
#include <stdlib.h>

#include "assets/catalog/table_text.h"
#include "assets/text/script_tables.h"
#include "compiler/nes/text/text.h"

enum { MOST_TILES = 4096, MOST_WINDOWS = 8, LEAST_BYTES = 64, SCREEN_BYTES_BENEATH = 1020 };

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

/* Windows whose sizes are variables get what RAM is left, up to two screens. A row of cells keeps four bytes of
 * palettes. */
static void write_room(Checker *checker, Text *text) {
    const WindowStacks *stacks = &nes_texts(checker)->stacks;
    uint32_t tiles = read_window_tiles(checker), asked = tiles + tiles / 16 + 64;
    uint32_t most =
        tiles ? asked : MAX(MIN(stacks->most_bytes, MAX(stacks->sure_bytes, 2U * SCREEN_BYTES_BENEATH)), 1U);
    checker->rules->game.least_window_bytes = tiles ? asked : MIN(most, MAX(stacks->sure_bytes, (uint32_t)LEAST_BYTES));
    text_printf(text, "  MostWindows = %u;\n  BeneathBytes = %u;\n", tiles ? MOST_WINDOWS : MAX(stacks->most_depth, 1U),
                most);
}

/* A strip ends where a split sets a scroll of its own. One that starts with a band is left out. */
static void write_strips(const Checker *checker, Text *text) {
    Ids tops = {0}, bottoms = {0}, views = {0};
    const Split *above = NULL;
    const Splits *splits = &checker->rules->game.splits;
    for (uint32_t i = 0; i <= splits->list.count; i++) {
        const Split *split = i < splits->list.count ? &splits->list.items[i] : NULL;
        if (split ? !split->has_own_scroll : !above) continue;
        if (!above || !above->band) {
            ARRAY_PUSH(text->arena, &tops, above ? above->line : 0);
            ARRAY_PUSH(text->arena, &bottoms, split ? split->first_line : SCREEN_ROWS * TILE_SIDE - 1);
            ARRAY_PUSH(text->arena, &views, above ? above->view_at : 0);
        }
        above = split;
    }
    text_printf(text, "  StripCount = %u;\n", tops.count);
    write_numbers(text, "StripTops", &tops);
    write_numbers(text, "StripBottoms", &bottoms);
    write_numbers(text, "StripViews", &views);
}

bool window_tables_generate(Checker *checker) {
    const Texts *texts = nes_texts(checker);
    if (!texts->alphabet) return true;
    bool is_early = false, has_menus = false, starts_texts = false;
    ARRAY_FOR (call, &checker->rules->calls) {
        is_early |= symbol_attribute(call->callee, ATTRIBUTE_WINDOW) && call->when & WHEN_BEFORE_RUN;
        has_menus |= window_call_is(call->callee, "choose");
        starts_texts |= window_text_parameter(call->callee) == 0 && !window_call_waits(call->callee);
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
    write_flag(&text, "WritesOnMaps", texts->writes_on_maps);
    write_room(checker, &text);
    write_strips(checker, &text);
    if (!script_tables_write(&text, &texts->set, texts->alphabet, texts->languages ? texts->languages : 1))
        return false;
    nes_generate(checker, finish_unit(&text));
    return !checker->diags->error_count;
}
