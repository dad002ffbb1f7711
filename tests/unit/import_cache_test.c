/* An asset is imported once for each content of its files. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/import_cache.h"

typedef struct {
    int *run_count;
    size_t size;
} Value;

static int read_text(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)path, (void)limit_bytes;
    const char *text = *(const char **)context;
    if (!text) return ENOENT;
    *content = (Bytes){(const uint8_t *)text, strlen(text)};
    return 0;
}

static bool measure(Arena *arena, Diags *diags, FileReader reader, void *place) {
    Value *value = place;
    ++*value->run_count;
    Bytes content;
    if (reader.read(reader.context, arena, "tune.txt", 100, &content)) return false;
    value->size = content.size;
    Diag *diag = diag_add(diags, DIAG_UNUSED, (Span){sources_add(diags->sources, "tune.txt", content), 0, 1}, "odd");
    diag_note(diag, (Span){1, 0, 0}, "named here");
    return true;
}

static void imports_again_only_after_a_change(void **state) {
    (void)state;
    Arena memory = arena_create(MEBIBYTES(4));
    ImportCache *cache = import_cache_create(arena_split(&memory), MEBIBYTES(1));
    const char *const texts[] = {"ab", "ab", "ba", NULL, NULL, "abc", "abc"};
    const int run_counts[] = {1, 1, 2, 3, 3, 4, 4};
    int run_count = 0;
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        Arena arena = memory;
        Sources sources = {.arena = &arena};
        Diags diags = {.arena = &arena, .sources = &sources};
        for (uint32_t file = 0; file <= i; file++) sources_add(&sources, "game.pas", (Bytes){(const uint8_t *)"", 0});
        Value value = {&run_count, 0};
        bool is_read = import_cached(cache, &arena, &diags, (FileReader){read_text, (void *)&texts[i]},
                                     (Import){"tune", {1, i, i}, measure, &value, sizeof value});
        assert_int_equal(run_count, run_counts[i]);
        assert_int_equal(is_read, texts[i] != NULL);
        if (!texts[i]) continue;
        assert_int_equal(value.size, strlen(texts[i]));
        assert_int_equal(diags.warning_count, 1);
        assert_string_equal(sources_file(&sources, diags.list.items[0]->span.file)->chars, texts[i]);
        assert_int_equal(diags.list.items[0]->notes.items[0].span.start, i);
    }
    arena_destroy(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(imports_again_only_after_a_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
