#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/arena.h"

static bool fits(Arena arena, size_t bytes) {
    jmp_buf on_full;
    arena.on_full = &on_full;
    if (setjmp(on_full)) return false;
    return arena_alloc(&arena, bytes, 1) != NULL;
}

static void what_is_kept_survives_growth_and_scratch(void **state) {
    (void)state;
    enum { COUNT = 200 };
    Arena arena = arena_create(MEBIBYTES(64));
    uint8_t *kept[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        kept[i] = arena_alloc(&arena, i * i * 5 + 1, 1);
        assert_int_equal(kept[i][0] | kept[i][i * i * 5], 0);
        memset(kept[i], (int)i, i * i * 5 + 1);
        Arena scratch = arena;
        memset(arena_alloc(&scratch, i % 7 * 500000, 1), 0xFF, i % 7 * 500000);
    }
    for (size_t i = 0; i < COUNT; i++) assert_true(kept[i][0] == i && kept[i][i * i * 5] == i);
    arena_destroy(&arena);
}

static void released_blocks_do_not_count_against_the_limit(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(32));
    for (int mebibytes = 1; mebibytes < 32; mebibytes++) assert_true(fits(arena, MEBIBYTES(mebibytes)));
    assert_false(fits(arena, MEBIBYTES(32)));
    assert_false(fits(arena, SIZE_MAX));
    arena_destroy(&arena);
}

static void a_split_shares_the_limit_until_it_is_destroyed(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(32)), split = arena_split(&arena), inner = arena_split(&split);
    arena_alloc(&inner, MEBIBYTES(20), 1);
    assert_false(fits(arena, MEBIBYTES(20)));
    arena_destroy(&split);
    assert_true(fits(arena, MEBIBYTES(20)));
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_kept_survives_growth_and_scratch),
                                       cmocka_unit_test(released_blocks_do_not_count_against_the_limit),
                                       cmocka_unit_test(a_split_shares_the_limit_until_it_is_destroyed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
