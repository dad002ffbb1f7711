#include "unit/support/built_game.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <string.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"

static int read_source(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)path, (void)limit_bytes;
    *content = (Bytes){context, strlen(context)};
    return 0;
}

Console *build_game(Arena *arena, const char *source) {
    Arena building = arena_split(arena);
    Sources sources = {.arena = &building};
    Diags diags = {.arena = &building, .sources = &sources};
    CompileOptions options = {.source_path = "game.pas", .reader = {read_source, (void *)source}, .level = OPT_SPEED};
    Compiled compiled;
    Cartridge cartridge;
    if (!compile(&building, &diags, &options, &compiled)) fail_msg("%s\n%s", ARRAY_LAST(&diags.list)->message, source);
    Text rom = {.arena = arena};
    emit_rom(&rom, &compiled.image);
    assert_true(cartridge_parse(&diags, "game.nes", text_bytes(&rom), &cartridge));
    arena_destroy(&building);
    return console_create(arena, &cartridge);
}
