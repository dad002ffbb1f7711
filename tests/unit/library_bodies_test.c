/* The compiler checks a library routine only when a program reaches it, so this reaches them all. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/diagnostics/diag_render.h"
#include "base/embedded.h"
#include "base/path.h"
#include "compiler/check/checker.h"
#include "compiler/nes/nes.h"

static int read_program(void *text, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)limit_bytes;
    *content = text_bytes(text);
    return strcmp(path, "all.pas") ? ENOENT : 0;
}

static void every_routine_of_the_library_is_well_typed(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(256));
    Text program = {.arena = &arena};
    text_printf(&program, "uses system");
    for (const EmbeddedFile *file = library_files; file->name; file++)
        if (path_is_module(file->name) && !strncmp(file->name, "rtl/", 4))
            text_printf(&program, ", %s", path_with_extension(&arena, path_name(file->name), ""));
    text_printf(&program, "; {$board mmc3} var Kept: byte; [saved]; begin nes.save_game end.");
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    Syntax syntax = {
        .arena = &arena, .diags = &diags, .reader = {read_program, &program}, .names = names_create(&arena)};
    Checker *checker = nes_check_source(&syntax, "all.pas", NULL);
    assert_non_null(checker);

    uint32_t bodies = 0;
    for (uint32_t i = 0; i < checker->program->modules.count; i++)
        ARRAY_FOR (symbol, &checker->program->modules.items[i]->symbols) {
            symbol_resolve(checker, *symbol);
            if (!(*symbol)->routine) continue;
            routine_reach(checker, (*symbol)->routine);
            routines_check_pending(checker);
            bodies += (*symbol)->routine->body != NULL;
        }
    Text messages = {.arena = &arena};
    ARRAY_FOR (diag, &diags.list) diag_render(&messages, &sources, *diag, false);
    assert_string_equal(text_string(&messages), "");
    assert_true(bodies > 200);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_routine_of_the_library_is_well_typed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
